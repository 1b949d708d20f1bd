//! Dealing for a sample: each lane shuffles its deck once, and each batch picks places that all lanes use.
//!
//! A card then costs one copy of a row for 32 deals. Any two deals are independent: in two lanes they come
//! from two shuffles, and in one lane from two picks. So a sample has the mean and the variance that
//! separate shuffles would give it, and the same margins hold. Four deals need not be independent, so this
//! is for counting, and never for deals that a user is handed.

use std::ops::{Range, RangeInclusive};

use crate::kernel;
use crate::lanes::{Backend, LANES, Row};
use crate::random::Stream;
use crate::shuffle::{Dealer, DeckDealer};

pub struct RowDealer {
    fresh: Vec<u8>,
    /// The slots to fill, as runs: a read that follows a write to a computed place must wait for it.
    runs: Vec<Range<usize>>,
    /// A row for each place in the deck, and the two numbers that they were shuffled from.
    decks: Box<[Row; 256]>,
    shuffled: Option<(u64, u64)>,
    /// It deals places, for 32 batches at a time: a lane of `picks` is a batch.
    picker: DeckDealer,
    picks: Vec<Row>,
    batch: usize,
}

impl RowDealer {
    /// The sizes of deck that it is for. With fewer cards, the error of one chunk would have longer tails
    /// than a normal curve.
    pub const CARDS: RangeInclusive<usize> = 24..=256;

    /// `slots` are in rising order.
    pub fn new(deck: Vec<u8>, slots: &[usize]) -> RowDealer {
        let places: Vec<u8> = (0..=u8::MAX).take(deck.len()).collect();
        RowDealer {
            fresh: deck,
            runs: slots
                .chunk_by(|a, b| a + 1 == *b)
                .map(|run| run[0]..run[0] + run.len())
                .collect(),
            decks: Box::new([Row::default(); 256]),
            shuffled: None,
            picker: DeckDealer::new(&places, (0..slots.len()).collect()),
            picks: vec![Row::default(); slots.len()],
            batch: 0,
        }
    }
}

impl Dealer for RowDealer {
    fn start(&mut self, seed: u64, chunk: u64) {
        if self.shuffled.replace((seed, chunk)) != Some((seed, chunk)) {
            let mut random = Stream::new(seed, !chunk);
            for (place, &card) in self.fresh.iter().enumerate() {
                let others: [usize; LANES] = std::array::from_fn(|_| random.below(place + 1) % 256);
                let moved = std::array::from_fn(|lane| self.decks[others[lane]].0[lane]);
                self.decks[place] = Row(moved);
                (0..LANES).for_each(|lane| self.decks[others[lane]].0[lane] = card);
            }
        }
        self.picker.start(seed, chunk);
        self.batch = 0;
    }

    fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        if self.batch == 0 {
            self.picker.deal(backend, &mut self.picks);
        }
        copy_rows(backend, self, cards);
        self.batch = (self.batch + 1) % LANES;
    }
}

kernel!(
    fn copy_rows<V>(dealer: &RowDealer, cards: &mut [Row]) {
        let (mut picks, decks, batch) = (&dealer.picks[..], &*dealer.decks, dealer.batch % LANES);
        for run in &dealer.runs {
            for (row, pick) in cards[run.clone()].iter_mut().zip(picks) {
                *row = V::load(decks[pick.0[batch] as usize]).row();
            }
            picks = &picks[run.len()..];
        }
    }
);
