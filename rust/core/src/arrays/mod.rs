//! Questions with a row for each hand, deal or spot. They work in the caller's own arrays.

mod scores;

use std::sync::Mutex;

use crate::Result;
use crate::run::{Control, Stop};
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
