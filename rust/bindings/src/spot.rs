//! Questions about a deal: sampled, enumerated or counted.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyType;
use wildodds_core::cards::Card;
use wildodds_core::{self as engine, Combo, Holding, Question};

use crate::call::{Checked, Run, field, guarded, named, stoppable, to_the_end};
use crate::plan::Plan;
use crate::records::{Counts, ScoreCount, each};

/// A seat's known cards, or the combos of a range, which take their place if there are any.
fn holding(seat: &Bound<'_, PyAny>) -> PyResult<Holding> {
    let combos: Vec<(Card, Card, f64)> = field(seat, "combos")?;
    let combo = |(a, b, weight)| Combo { cards: [a, b], weight };
    Ok(match combos.is_empty() {
        true => Holding::Cards(field(seat, "cards")?),
        false => Holding::Range(combos.into_iter().map(combo).collect()),
    })
}

fn question(word: &str) -> PyResult<Question> {
    let questions = [
        ("win_table", Question::WinTable),
        ("takings", Question::Takings),
        ("cells", Question::Cells),
        ("pairs", Question::Pairs),
    ];
    named(word, &questions)
}

#[pyclass(frozen, module = "wildodds._core")]
pub struct Spot(engine::Spot);

#[pymethods]
impl Spot {
    #[new]
    fn new(
        plan: &Plan,
        seats: Vec<Bound<'_, PyAny>>,
        board: Checked<Vec<Option<Card>>>,
        dead: Checked<Vec<Card>>,
    ) -> PyResult<Self> {
        let seats = seats.iter().map(holding).collect::<PyResult<Vec<_>>>()?;
        guarded(|| engine::Spot::new(&plan.plan, &seats, &board.0, &dead.0)).map(Spot)
    }

    fn enumerator(&self, py: Python<'_>, budget: Checked<f64>) -> PyResult<Enumerator> {
        py.detach(|| guarded(|| Ok(Enumerator(engine::Enumerator::new(self.0.clone(), budget.0)))))
    }

    fn fold(&self, py: Python<'_>, run: Run) -> PyResult<Option<Counts>> {
        Ok(to_the_end(py, run, |control| self.0.fold(control))?.map(Counts::from))
    }

    fn sampler(&self, py: Python<'_>, asked: Checked<String>, run: Run) -> PyResult<Sampler> {
        let question = question(&asked.0)?;
        to_the_end(py, run, |control| engine::Sampler::new(self.0.clone(), question, control))
            .map(Sampler)
    }
}

#[pyclass(frozen, module = "wildodds._core")]
pub struct Enumerator(engine::Enumerator);

#[pymethods]
impl Enumerator {
    #[getter]
    fn seconds(&self) -> f64 {
        self.0.seconds()
    }

    fn count(&self, py: Python<'_>, asked: Checked<String>, run: Run) -> PyResult<Counts> {
        let question = question(&asked.0)?;
        to_the_end(py, run, |control| self.0.count(question, control)).map(Counts::from)
    }

    fn scores(&self, py: Python<'_>, run: Run) -> PyResult<Vec<Vec<ScoreCount>>> {
        Ok(to_the_end(py, run, |control| self.0.scores(control))?.into_iter().map(each).collect())
    }
}

#[pyclass(frozen, module = "wildodds._core")]
pub struct Sampler(engine::Sampler);

#[pymethods]
impl Sampler {
    #[getter]
    fn chunk_size(&self) -> u64 {
        self.0.chunk_size()
    }

    #[getter]
    fn chunk_seconds(&self) -> f64 {
        self.0.chunk_seconds()
    }

    fn run(
        &self,
        py: Python<'_>,
        seed: Checked<u64>,
        deals: Checked<u64>,
        chunks: Checked<(u64, u64)>,
        run: Run,
    ) -> PyResult<Sample> {
        let chunks = chunks.0.0..chunks.0.1;
        match stoppable(py, run, |control| self.0.run(seed.0, deals.0, chunks, control)) {
            (_, Some(raised)) if !raised.is_instance_of::<PyKeyboardInterrupt>(py) => Err(raised),
            (sample, raised) => Ok(Sample { sample: sample?, interrupted: raised.is_some() }),
        }
    }

    fn read(&self, sample: &Sample) -> PyResult<Counts> {
        guarded(|| self.0.read(&sample.sample)).map(Counts::from)
    }
}

/// Chunks that were dealt. Python only adds these up and carries them between processes.
#[pyclass(frozen, module = "wildodds._core")]
pub struct Sample {
    sample: engine::Sample,
    /// Whether Ctrl-C stopped it.
    #[pyo3(get)]
    interrupted: bool,
}

type Pickled = (bool, u64, u64, Vec<u128>);

#[pymethods]
impl Sample {
    #[new]
    #[pyo3(signature = (interrupted=false, chunks=0, deals=0, counters=Vec::new()))]
    fn new(interrupted: bool, chunks: u64, deals: u64, counters: Vec<u128>) -> Self {
        Sample { sample: engine::Sample { chunks, deals, counters }, interrupted }
    }

    #[getter]
    fn chunks(&self) -> u64 {
        self.sample.chunks
    }

    #[getter]
    fn deals(&self) -> u64 {
        self.sample.deals
    }

    fn plus(&self, other: &Sample) -> Sample {
        let mut sample = self.sample.clone();
        sample.add(&other.sample);
        Sample { sample, interrupted: self.interrupted || other.interrupted }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Pickled) {
        let engine::Sample { chunks, deals, counters } = self.sample.clone();
        (py.get_type::<Sample>(), (self.interrupted, chunks, deals, counters))
    }
}
