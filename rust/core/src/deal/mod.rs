//! The dealer: 32 independent, unbiased deals at a time.

mod alias;
mod around;
mod groups;
mod lehmer;
mod patterns;
mod random;
mod ranges;
mod shuffle;
mod tracked;
mod tries;

use crate::cards::Face;
use crate::lanes::{Backend, Row};
pub(crate) use around::AroundDealer;
use lehmer::Lehmer;
pub(crate) use random::{Streams, Vector};
pub(crate) use ranges::{RangeDealer, RangeMethod};
use shuffle::Shuffle;

#[derive(Clone)]
enum Method {
    Lehmer(Lehmer),
    Shuffle(Shuffle),
}

#[derive(Clone)]
pub(crate) struct Dealer {
    method: Method,
    draws: Draws,
}

/// What both methods share: the slots to fill, and the random numbers.
#[derive(Clone)]
struct Draws {
    slots: Vec<usize>,
    /// Whether those are the first slots, in turn.
    fills_all: bool,
    streams: Streams,
}

impl Dealer {
    /// The method follows from the game, never the processor, so that a seed deals the same anywhere.
    pub fn new(deck: &[Face], slots: Vec<usize>) -> Dealer {
        let method = match Lehmer::new(deck, slots.len()) {
            Some(lehmer) => Method::Lehmer(lehmer),
            None => Method::Shuffle(Shuffle::new(deck, slots.len())),
        };
        let fills_all = slots.iter().copied().eq(0..slots.len());
        Dealer { method, draws: Draws { slots, fills_all, streams: Streams::default() } }
    }

    /// What follows depends on these two numbers alone.
    pub fn start(&mut self, seed: u64, chunk: u64) {
        self.draws.streams = Streams::new(seed, chunk);
        if let Method::Shuffle(shuffle) = &mut self.method {
            shuffle.reset();
        }
    }

    #[inline]
    pub fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        let draws = &mut self.draws;
        match &mut self.method {
            Method::Lehmer(lehmer) => backend.run(lehmer::DealByCodes { lehmer, draws, cards }),
            Method::Shuffle(shuffle) => backend.run(shuffle::DealBySwaps { shuffle, draws, cards }),
        }
    }
}

#[cfg(test)]
mod tests;
