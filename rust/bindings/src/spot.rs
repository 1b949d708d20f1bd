//! Questions about a deal: sampled, enumerated or counted.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use wildodds_core::cards::Card;
use wildodds_core::{self as engine, Combo, Holding, Question};

use crate::call::{Checked, Run, guarded, named, stoppable, to_the_end};
use crate::plan::Plan;

/// Known cards, and the combos of a range, which take their place if there are any.
type Seat = (Vec<Option<Card>>, Vec<(Card, Card, f64)>);

fn question(word: &str) -> PyResult<Question> {
    let questions = [
        ("win_table", Question::WinTable),
        ("shares", Question::Shares),
        ("cells", Question::Cells),
        ("pair", Question::Pair),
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
        seats: Checked<Vec<Seat>>,
        board: Checked<Vec<Option<Card>>>,
        dead: Checked<Vec<Card>>,
    ) -> PyResult<Self> {
        let combo = |(a, b, weight)| Combo { cards: [a, b], weight };
        let holding = |(cards, combos): Seat| match combos.is_empty() {
            true => Holding::Cards(cards),
            false => Holding::Range(combos.into_iter().map(combo).collect()),
        };
        let seats: Vec<Holding> = seats.0.into_iter().map(holding).collect();
        guarded(|| engine::Spot::new(&plan.plan, &seats, &board.0, &dead.0)).map(Spot)
    }

    fn enumerator(&self, py: Python<'_>, budget: Checked<f64>) -> PyResult<Enumerator> {
        py.detach(|| guarded(|| Ok(Enumerator(engine::Enumerator::new(self.0.clone(), budget.0)))))
    }

    fn fold(&self, py: Python<'_>, run: Run) -> PyResult<Option<Vec<u128>>> {
        to_the_end(py, run, |control| self.0.fold(control))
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

    fn count(
        &self,
        py: Python<'_>,
        asked: Checked<String>,
        run: Run,
    ) -> PyResult<(u128, Vec<u128>)> {
        let question = question(&asked.0)?;
        to_the_end(py, run, |control| self.0.count(question, control))
    }

    fn scores(&self, py: Python<'_>, run: Run) -> PyResult<Vec<Vec<(engine::Score, u128)>>> {
        to_the_end(py, run, |control| self.0.scores(control))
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
    ) -> PyResult<(u64, Vec<u128>, Vec<u128>, bool)> {
        let chunks = chunks.0.0..chunks.0.1;
        match stoppable(py, run, |control| self.0.run(seed.0, deals.0, chunks, control)) {
            (_, Some(raised)) if !raised.is_instance_of::<PyKeyboardInterrupt>(py) => Err(raised),
            (sample, raised) => sample.map(|s| (s.chunks, s.counts, s.squares, raised.is_some())),
        }
    }
}
