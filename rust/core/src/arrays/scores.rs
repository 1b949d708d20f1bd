//! Scoring a great many hands from an array, checks included.

use std::ops::BitOr;

use super::riffled;
use crate::Result;
use crate::cards::{Card, KINDS};
use crate::error::require;
use crate::evaluate::{Layout, Score, Table};
use crate::lanes::{Backend, Kernel, LANES, Lanes, Row};
use crate::limits::{MOST_BOARDS, MOST_HELD};
use crate::plan::Plan;
use crate::run::Control;

/// Rows of an array that one task takes, at most.
const MOST_ROWS: usize = 1 << 14;
/// No row has more cards, even with several boards.
const WIDEST: usize = MOST_HELD * MOST_BOARDS;
/// Rows read at a time.
const READ_AHEAD: usize = 8 * LANES;
/// Room past the last hand, which is read 16 cards at a time.
const SLACK: usize = 32;
/// Stands for any number that is no card.
const NO_CARD: Card = 63;

impl Plan {
    /// Scores hands of `size` cards. `read(first, cards)` fills `cards` with whole hands from number
    /// `first` on, by way of [`as_card`] or [`as_cards`]. Returns the first hand that is bad.
    pub fn score_many(
        &self,
        size: usize,
        share: usize,
        read: &(dyn Fn(usize, &mut [Card]) + Sync),
        scores: &mut [Score],
        control: &mut Control,
    ) -> Result<Option<usize>> {
        require!((1..=WIDEST).contains(&size), "A hand holds 1 to {MOST_HELD} cards.");
        require!(share < self.shares(), "This pot has no such share.");
        let own = self.own_of(size);
        let table = Table::new(self, control.backend, Layout::of_sizes(self, size - own, own)?);
        let cost = table.cost() * scores.len() as f64;
        let rows = ((1e6 / table.cost()) as usize).clamp(1, MOST_ROWS).next_multiple_of(LANES);
        let lookup = Lookup::of(self);
        let work = |(table, bad): &mut (Table, Option<usize>), part, scores: &mut [_], _: &_| {
            let (mut cards, length) = ([0; READ_AHEAD * WIDEST + SLACK], scores.len());
            for (batch, scores) in scores.chunks_mut(LANES).enumerate() {
                let (first, ahead) = (part * rows + batch * LANES, batch * LANES % READ_AHEAD);
                if ahead == 0 {
                    read(first, &mut cards[..READ_AHEAD.min(length - batch * LANES) * size]);
                }
                let cards = &cards[ahead * size..];
                let load = Load { lookup: &lookup, cards, own, rows: &mut table.cards };
                let lane = table.backend.run(load).filter(|&lane| lane < scores.len());
                *bad = bad.or(lane.map(|lane| first + lane));
                table.judge();
                table.values[share][0].write(scores);
            }
        };
        let states = control.fill(scores, rows, cost, || (table.clone(), None), work)?;
        Ok(states.into_iter().filter_map(|state| state.1).min())
    }
}

/// Any integer type of up to 64 bits.
pub trait Number: Copy + Default + Into<i128> + BitOr<Output = Self> {}
impl<T: Copy + Default + Into<i128> + BitOr<Output = T>> Number for T {}

/// A number, or one that no deck holds if it is too large to be a card.
#[inline(always)]
pub fn as_card(number: impl Into<i128>) -> Card {
    (number.into() as u64).min(NO_CARD as u64) as Card
}

/// [`as_card`] for many numbers, compiled for the back end's instructions.
#[inline]
pub fn as_cards<T: Number>(backend: Backend, numbers: &[T], cards: &mut [Card]) {
    backend.run(Narrow(numbers, cards));
}

struct Narrow<'a, T>(&'a [T], &'a mut [Card]);

impl<T: Number> Kernel for Narrow<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Narrow(numbers, cards) = self;
        let mut bits = T::default();
        for (card, &number) in cards.iter_mut().zip(numbers) {
            (*card, bits) = (number.into() as Card, bits | number);
        }
        if bits.into() as u64 > NO_CARD as u64 {
            cards.iter_mut().zip(numbers).for_each(|(card, &number)| *card = as_card(number));
        }
    }
}

/// Each card's face and copies, in pages that XOR together as the dealer's do.
struct Lookup {
    faces: [[u8; 16]; 4],
    copies: [[u8; 16]; 4],
}

impl Lookup {
    fn of(plan: &Plan) -> Lookup {
        let pages = |entry: &dyn Fn(usize) -> u8| {
            let entry = |card: usize| if card < KINDS { entry(card) } else { 0 };
            let chained = |card: usize| entry(card) ^ entry(card.wrapping_sub(16));
            std::array::from_fn(|page| std::array::from_fn(|i| chained(16 * page + i)))
        };
        Lookup {
            faces: pages(&|card| plan.faces[card]),
            copies: pages(&|card| plan.dealing.deck[card].min(WIDEST as u16) as u8),
        }
    }
}

/// Turns 32 hands, one after another, into a row of faces for each place. It returns the first
/// lane that holds a card more often than the deck does.
struct Load<'a> {
    lookup: &'a Lookup,
    cards: &'a [Card],
    own: usize,
    rows: &'a mut [Row],
}

/// A hand in the low half of a vector, and the one 16 later in the high half.
#[inline(always)]
fn two_hands<V: Lanes>(cards: &[Card], size: usize, hand: usize) -> V {
    let mut row = Row::default();
    row.0[..16].copy_from_slice(&cards[hand * size..][..16]);
    row.0[16..].copy_from_slice(&cards[(hand + 16) * size..][..16]);
    V::load(row)
}

/// Eight cards from each of 32 hands, as eight rows: four perfect shuffles transpose them.
#[inline(always)]
fn transposed<V: Lanes>(cards: &[Card], size: usize) -> [V; 8] {
    let mut rows = [V::zero(); 8];
    for at in 0..8 {
        rows[at] = two_hands::<V>(cards, size, at).zip_low(two_hands(cards, size, at + 8));
    }
    riffled(riffled(riffled(rows)))
}

impl Kernel for Load<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Option<usize> {
        // The usual sizes have their own copies, with the loops unrolled.
        match self.rows.len() {
            5 => self.load::<V, 8>(5),
            7 => self.load::<V, 8>(7),
            size @ ..=16 => self.load::<V, 16>(size),
            size => self.load::<V, WIDEST>(size),
        }
    }
}

impl Load<'_> {
    #[inline(always)]
    fn load<V: Lanes, const ROOM: usize>(self, size: usize) -> Option<usize> {
        let (hands, mut cards) = (&self.cards[..LANES * size + SLACK], [V::zero(); ROOM]);
        for eight in 0..size.div_ceil(8) {
            cards[8 * eight..][..8].copy_from_slice(&transposed(&hands[8 * eight..], size));
        }
        let mut bad = V::zero();
        for place in 0..size {
            let (mut index, mut face, mut left) = (cards[place], V::zero(), V::zero());
            for page in 0..4 {
                face = face ^ V::table(self.lookup.faces[page]).look(index);
                left = left ^ V::table(self.lookup.copies[page]).look(index);
                index = index.sub8(V::all8(16));
            }
            for &earlier in &cards[..place] {
                left = left.add8(earlier.eq8(cards[place]));
            }
            bad = bad | V::all8(1).gt8(left);
            // The table lays the board first.
            self.rows[if place < self.own { place + size - self.own } else { place - self.own }] =
                face.row();
        }
        if bad.any() { bad.row().0.iter().position(|&lane| lane != 0) } else { None }
    }
}
