//! Dealing from large decks: a partial Fisher-Yates shuffle, with a deck of its own in each lane.

use super::Draws;
use super::random::Vector;
use crate::cards::Face;
use crate::lanes::{Kernel, LANES, Lanes, Row};

#[derive(Clone)]
pub struct Shuffle {
    fresh: Vec<Face>,
    /// Any order is as good as another to shuffle from, so the decks are kept between deals.
    /// The length is a power of two: a mask then spares each swap its bounds check.
    decks: Box<[Row; ROWS]>,
}

const ROWS: usize = 1024;

impl Shuffle {
    pub fn new(deck: &[Face]) -> Shuffle {
        Shuffle { fresh: deck.to_vec(), decks: Box::new([Row::default(); ROWS]) }
    }

    pub fn reset(&mut self) {
        for (row, &face) in self.decks.iter_mut().zip(&self.fresh) {
            *row = Row([face; LANES]);
        }
    }
}

pub struct Deal<'a> {
    pub shuffle: &'a mut Shuffle,
    pub(super) draws: &'a mut Draws,
    pub cards: &'a mut [Row],
}

impl Kernel for Deal<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Deal { shuffle, draws, cards } = self;
        let mut random = Vector::<V>::resume(&draws.streams);
        let (decks, mut left) = (&mut *shuffle.decks, shuffle.fresh.len());
        for (&slot, &bound) in draws.slots.iter().zip(&draws.bounds) {
            let [low, high] = random.below(bound);
            // Through memory, since picking words out of a register is slower than loading them.
            let places = std::hint::black_box([low.words(), high.words()]);
            left -= 1;
            let (last, dealt) = (decks[left], &mut cards[slot]);
            for side in 0..2 {
                for index in 0..LANES / 2 {
                    let (place, lane) = (places[side].0[index] as usize % ROWS, 16 * side + index);
                    dealt.0[lane] = std::mem::replace(&mut decks[place].0[lane], last.0[lane]);
                }
            }
        }
        for (row, &slot) in decks[left..shuffle.fresh.len()].iter_mut().rev().zip(&draws.slots) {
            *row = cards[slot];
        }
        draws.streams = random.rest();
    }
}
