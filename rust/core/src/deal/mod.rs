//! The dealer: 32 independent, unbiased deals at a time.

mod around;
mod draws;
mod lehmer;
mod patterns;
mod random;
mod ranges;
mod shuffle;
mod tracked;
mod tries;

use crate::cards::Face;
use crate::lanes::{Backend, Row};
pub(crate) use around::Around;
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

/// Walker's alias table, for drawing by weight: an entry is picked evenly, and then kept by its chance
/// or else given up for its other.
fn alias_table(weights: &[f64]) -> Vec<(f64, usize)> {
    let scale = weights.len() as f64 / weights.iter().sum::<f64>();
    let mut table: Vec<_> =
        weights.iter().enumerate().map(|(at, weight)| (weight * scale, at)).collect();
    let (mut light, mut heavy): (Vec<_>, Vec<_>) =
        (0..table.len()).partition(|&i| table[i].0 < 1.0);
    while let (Some(&giver), Some(taker)) = (heavy.last(), light.pop()) {
        table[taker].1 = giver;
        table[giver].0 -= 1.0 - table[taker].0;
        if table[giver].0 < 1.0 {
            light.extend(heavy.pop());
        }
    }
    table
}

#[cfg(test)]
mod tests;
