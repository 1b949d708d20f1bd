//! The dealer: 32 independent, unbiased deals at a time.

mod filler;
mod lehmer;
mod rows;
mod swaps;

use crate::lanes::{Backend, Row};
use crate::random::Streams;
pub use filler::{CardPlaces, FillDealer};
use lehmer::Lehmer;
pub use lehmer::code;
pub use rows::RowDealer;
use swaps::Shuffle;

/// Fills some of a table's slots, a batch at a time.
pub trait Dealer: Send {
    /// What follows depends on these two numbers alone.
    fn start(&mut self, seed: u64, chunk: u64);
    fn deal(&mut self, backend: Backend, cards: &mut [Row]);
}

#[derive(Clone)]
enum Shuffler {
    Lehmer(Lehmer),
    Shuffle(Shuffle),
}

#[derive(Clone)]
pub struct DeckDealer {
    method: Shuffler,
    slots: Vec<usize>,
    fills_all: bool,
    streams: Streams,
}

impl DeckDealer {
    /// It deals any bytes: faces, or the numbers of cards.
    /// The method follows from the game, never the processor, so that a seed deals the same anywhere.
    pub fn new(deck: &[u8], slots: Vec<usize>) -> DeckDealer {
        let method = match Lehmer::new(deck, slots.len()) {
            Some(lehmer) => Shuffler::Lehmer(lehmer),
            None => Shuffler::Shuffle(Shuffle::new(deck, slots.len())),
        };
        let fills_all = slots.iter().copied().eq(0..slots.len());
        DeckDealer { method, slots, fills_all, streams: Streams::default() }
    }
}

impl Dealer for DeckDealer {
    fn start(&mut self, seed: u64, chunk: u64) {
        self.streams = Streams::new(seed, chunk);
        if let Shuffler::Shuffle(shuffle) = &mut self.method {
            shuffle.reset();
        }
    }

    fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        let DeckDealer { method, slots, fills_all, streams } = self;
        match method {
            Shuffler::Lehmer(lehmer) => {
                lehmer::deal(backend, lehmer, slots, *fills_all, streams, cards)
            }
            Shuffler::Shuffle(shuffle) => swaps::deal(backend, shuffle, slots, streams, cards),
        }
    }
}

#[cfg(test)]
mod tests;
