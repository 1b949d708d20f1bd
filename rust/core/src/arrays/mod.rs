//! Questions with a row for each hand, deal or spot. They work in the caller's own arrays.

mod deals;
mod equities;
mod scores;

use std::sync::Mutex;

use crate::Result;
use crate::lanes::Lanes;
use crate::run::{Control, Stop};
pub use equities::{Common, Spots};
pub use scores::{Number, as_card, as_cards};

impl Control<'_> {
    /// Cuts `output` into parts of `size`, and runs `work` on each, with the part's number.
    fn fill<T: Send, S: Send>(
        &mut self,
        output: &mut [T],
        size: usize,
        cost: f64,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, usize, &mut [T], &Stop) + Sync,
    ) -> Result<Vec<S>> {
        let tasks = output.len().div_ceil(size) as u64;
        let parts = Mutex::new(output.chunks_mut(size).enumerate());
        let task = |state: &mut S, _, stop: &Stop| {
            let next = parts.lock().ok().and_then(|mut parts| parts.next());
            if let Some((number, part)) = next {
                work(state, number, part, stop);
            }
        };
        self.run(tasks, cost, start, task)?.whole()
    }
}

/// A perfect shuffle of eight vectors' bytes. It turns a byte's address, the vector's three bits and
/// then the place's four, left by one bit; so a few of them swap rows for columns.
#[inline(always)]
fn riffled<V: Lanes>(before: [V; 8]) -> [V; 8] {
    let mut after = before;
    for at in 0..4 {
        after[2 * at] = before[at].zip_low(before[at + 4]);
        after[2 * at + 1] = before[at].zip_high(before[at + 4]);
    }
    after
}
