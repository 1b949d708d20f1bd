//! Whole deals, as card numbers.

use wildodds_kernel::{Dealer, DeckDealer, LANES, Row, kernel};
use wildodds_rules::{Result, require};

use super::riffled;
use crate::table::{Control, Spot};

/// The cards that one stream deals, roughly. It is fixed, so that more rows begin with the same ones.
const CHUNK_CARDS: usize = 1 << 18;

impl Spot {
    /// Fills `cards` with deals of a spot in which nothing is known: each seat, and then the board.
    pub fn deal_many(&self, seed: u64, cards: &mut [u8], control: &mut Control) -> Result<()> {
        let (size, backend) = (self.layout.pool.start, control.backend);
        require!(
            self.open.len() == self.known.len() && cards.len().is_multiple_of(size),
            "Only whole deals can be dealt into an array."
        );

        let dealer = DeckDealer::new(
            &self.cards().iter().map(|card| card.0).collect::<Vec<_>>(),
            (0..size).collect(),
        );
        let blank = vec![Row::default(); size.next_multiple_of(8)];
        let start = || (dealer.clone(), blank.clone(), vec![0; LANES * size + 8]);
        let work = |state: &mut (DeckDealer, Vec<Row>, Vec<u8>), chunk, cards: &mut [u8], _: &_| {
            let (dealer, rows, deals) = state;
            dealer.start(seed, chunk as u64);
            for batch in cards.chunks_mut(LANES * size) {
                dealer.deal(backend, rows);
                transpose(backend, rows, size, deals);
                batch.copy_from_slice(&deals[..batch.len()]);
            }
        };
        let chunk = (CHUNK_CARDS / size).next_multiple_of(LANES) * size;
        control.fill(cards, chunk, cards.len() as f64, start, work).map(drop)
    }
}

kernel!(
    /// Turns a row for each place into 32 deals, one after another.
    fn transpose<V>(rows: &[Row], size: usize, deals: &mut [u8]) {
        // Eight cards are written at a time. The last eight may run into the next deal, so they go first.
        for (eight, rows) in rows.as_chunks::<8>().0.iter().enumerate().rev() {
            let mut vectors = [V::zero(); 8];
            for at in 0..8 {
                vectors[at] = V::load(rows[at]);
            }
            let vectors = riffled(riffled(riffled(vectors)));
            for lane in 0..LANES {
                let cards = &vectors[lane % 16 / 2].row().0[lane / 16 * 16 + lane % 2 * 8..][..8];
                deals[lane * size + 8 * eight..][..8].copy_from_slice(cards);
            }
        }
    }
);
