//! Dealing from large decks: a partial Fisher-Yates shuffle, with a deck of its own in each lane.

use crate::kernel;
use crate::lanes::{LANES, Row, Words};
use crate::random::{Bound, Streams, VectorStream};

#[derive(Clone)]
pub struct Shuffle {
    fresh: Vec<u8>,
    /// A row for each place. Any order is as good as another to shuffle from, so the decks are kept
    /// between deals. Every word is an index into this, which spares each swap a bounds check.
    decks: Box<[u8; 1 << 16]>,
    indices: Vec<[Words; 2]>,
    bounds: Vec<Bound>,
}

impl Shuffle {
    pub fn new(deck: &[u8], dealt: usize) -> Shuffle {
        Shuffle {
            fresh: deck.to_vec(),
            decks: Box::new([0; 1 << 16]),
            indices: vec![Default::default(); dealt],
            bounds: (0..dealt).map(|dealt| Bound::new(deck.len() - dealt)).collect(),
        }
    }

    pub fn reset(&mut self) {
        for (row, &face) in self.decks.chunks_exact_mut(LANES).zip(&self.fresh) {
            row.fill(face);
        }
    }
}

/// Swaps the card at each index with the one that its lane has in row `last`. It reads eight cards
/// before it writes any: a read that follows a write to a computed place must wait for that place.
#[inline(never)]
fn swap(decks: &mut [u8; 1 << 16], indices: &[Words; 2], last: usize) {
    let last = last % (decks.len() / LANES) * LANES;
    for eight in 0..LANES / 8 {
        let indices = indices[eight / 2].0.as_chunks::<8>().0[eight % 2];
        let start = last + 8 * eight;
        let mut left = [0; 8];
        left.copy_from_slice(&decks[start..start + 8]);
        let (left, mut dealt) = (u64::from_le_bytes(left), 0);
        for lane in 0..8 {
            dealt |= (decks[indices[lane] as usize] as u64) << (8 * lane);
        }
        for lane in 0..8 {
            decks[indices[lane] as usize] = (left >> (8 * lane)) as u8;
        }
        decks[start..start + 8].copy_from_slice(&dealt.to_le_bytes());
    }
}

kernel!(
    pub fn deal<V>(
        shuffle: &mut Shuffle,
        slots: &[usize],
        streams: &mut Streams,
        cards: &mut [Row],
    ) {
        let mut random = VectorStream::<V>::resume(streams);
        let lanes = V::load_words(Words([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]));
        // Hidden, or the compiler folds it into the draw's multiplication, in slow 32-bit lanes.
        let row = V::all(std::hint::black_box(LANES as u16));
        // All the draws first: a swap that waits for its draw stalls the swaps behind it.
        for (indices, &bound) in shuffle.indices.iter_mut().zip(&shuffle.bounds) {
            let [low, high] = random.below(bound);
            *indices =
                [(low.mul(row) + lanes).words(), (high.mul(row) + lanes + V::all(16)).words()];
        }
        let size = shuffle.fresh.len();
        for (dealt, indices) in shuffle.indices.iter().enumerate() {
            swap(&mut shuffle.decks, indices, size - 1 - dealt);
        }
        let rows = shuffle.decks.as_chunks::<LANES>().0[..size].iter().rev();
        for (&row, &slot) in rows.zip(slots) {
            cards[slot] = Row(row);
        }
        *streams = random.rest();
    }
);
