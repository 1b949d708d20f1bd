//! A game's fields, compiled.

use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};
use wildodds_rules::{Card, DealingView, Error, Fields, NAMES, ShareView};

use crate::call::{Checked, guarded};
use crate::records::Record;

#[pyclass(frozen, eq, hash, module = "wildodds._core")]
#[derive(PartialEq, Hash)]
pub struct Rules(pub wildodds_rules::Rules);

#[pymethods]
impl Rules {
    #[new]
    fn new(fields: &Bound<'_, PyAny>) -> PyResult<Self> {
        let fields = depythonize(fields).map_err(|error| Error::Invalid(error.to_string()));
        guarded(|| Fields::compile(&fields?)).map(Rules)
    }

    fn dealing<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &DealingView::new(&self.0))?)
    }

    fn shares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &ShareView::all(&self.0))?)
    }

    fn earned(&self, hand: Checked<Vec<Option<Card>>>) -> usize {
        self.0.dealing().earners(&hand.0).count()
    }

    fn on_boards(&self, board: Checked<Vec<Option<Card>>>) -> Record<Vec<Card>> {
        Record(self.0.dealing().on_boards(&board.0).collect())
    }

    #[pyo3(signature = (seats, dead = Checked(0)))]
    fn check_seats(&self, seats: Checked<usize>, dead: Checked<usize>) -> PyResult<()> {
        guarded(|| self.0.dealing().check_seats(seats.0, dead.0))
    }
}

#[pyfunction]
pub fn card_names(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    Ok(pythonize(py, &*NAMES)?)
}
