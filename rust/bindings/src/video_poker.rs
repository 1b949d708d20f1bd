//! A video poker machine.

use pyo3::prelude::*;
use wildodds_core::cards::{Card, KINDS};
use wildodds_core::video_poker::{self as engine, PayLine};

use crate::call::{Checked, guarded};

/// The fields of a `PayLine`, in order.
type Line = (f64, Option<usize>, u16, u16, u8);

#[pyclass(frozen, module = "wildodds._core")]
pub struct Machine(engine::Machine);

#[pymethods]
impl Machine {
    #[new]
    fn new(
        lines: Checked<Vec<Line>>,
        wild: Checked<[bool; KINDS]>,
        jokers: Checked<usize>,
    ) -> PyResult<Self> {
        let line = |(pays, category, ranks, kickers, wilds)| PayLine {
            pays,
            category,
            ranks,
            kickers,
            wilds,
        };
        let lines = lines.0.into_iter().map(line).collect();
        guarded(|| engine::Machine::new(lines, wild.0, jokers.0)).map(Machine)
    }

    fn holds(&self, py: Python<'_>, hand: Checked<[Card; 5]>) -> PyResult<Vec<Vec<u128>>> {
        py.detach(|| guarded(|| self.0.holds(hand.0)))
    }

    fn perfect_play(&self, py: Python<'_>) -> PyResult<Vec<Vec<u64>>> {
        py.detach(|| guarded(|| Ok(self.0.perfect_play())))
    }
}
