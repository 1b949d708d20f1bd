//! Calling the engine: its errors and panics become `WildoddsError`, and Ctrl-C stops it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use wildodds_core::{Backend, Control};

pyo3::import_exception!(wildodds.errors, WildoddsError);

pub fn guarded<T>(work: impl FnOnce() -> wildodds_core::Result<T>) -> PyResult<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| WildoddsError::new_err(error.to_string())),
        Err(_) => {
            Err(WildoddsError::new_err("The engine failed. This is a bug; please report it."))
        }
    }
}

/// An argument for which a number out of range, or a list of the wrong length, is bad input.
pub struct Checked<T>(pub T);

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Checked<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        value.extract::<T>().map(Checked).map_err(|error| {
            let (error, py): (PyErr, _) = (error.into(), value.py());
            let bad = error.is_instance_of::<PyOverflowError>(py)
                || error.is_instance_of::<pyo3::exceptions::PyValueError>(py);
            if bad { WildoddsError::new_err(error.value(py).to_string()) } else { error }
        })
    }
}

/// How to run a job: threads, back end, a progress callback and a limit in seconds.
pub type Run = Checked<(usize, String, Option<Py<PyAny>>, Option<f64>)>;

/// Runs `work` without the GIL. With its result comes whatever a signal handler or the progress
/// callback raised, which also stopped it.
pub fn stoppable<T: Send>(
    py: Python<'_>,
    Checked((threads, backend, progress, seconds)): Run,
    work: impl FnOnce(&mut Control) -> wildodds_core::Result<T> + Send,
) -> (PyResult<T>, Option<PyErr>) {
    py.detach(|| {
        let (started, mut raised) = (Instant::now(), None);
        let mut poll = |done: f64| {
            let polled = Python::attach(|py| {
                py.check_signals()?;
                progress.as_ref().map(|progress| progress.call1(py, (done,)).map(drop)).transpose()
            });
            raised = raised.take().or(polled.err());
            raised.is_none() && seconds.is_none_or(|most| started.elapsed().as_secs_f64() < most)
        };
        let result = guarded(|| {
            work(&mut Control { threads, backend: Backend::named(&backend)?, poll: &mut poll })
        });
        (result, raised)
    })
}

/// The same, for work that is of no use unless it ends.
pub fn to_the_end<T: Send>(
    py: Python<'_>,
    run: Run,
    work: impl FnOnce(&mut Control) -> wildodds_core::Result<T> + Send,
) -> PyResult<T> {
    let (result, raised) = stoppable(py, run, work);
    raised.map_or(result, Err)
}

/// The value that a word names.
pub fn named<T: Copy>(word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1);
    found.ok_or_else(|| WildoddsError::new_err(format!("Unknown choice {word:?}.")))
}
