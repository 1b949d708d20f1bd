//! Scoring a great many hands from an array, checks included.

use std::array::from_fn;
use std::ops::BitOr;

use wildodds_kernel::{Kernel, LANES, Lanes, Layout, Plan, Row, Score, Table, kernel, write_all};
use wildodds_rules::limits::{MOST_BOARDS, MOST_HELD};
use wildodds_rules::{Result, require};

use super::riffled;
use crate::table::Control;

/// Rows of an array that one task takes, at most.
const MOST_ROWS: usize = 1 << 14;
/// No row has more cards, even with several boards.
const WIDEST: usize = MOST_HELD * MOST_BOARDS;
/// Rows read at a time.
const READ_AHEAD: usize = 8 * LANES;
/// Room past the last hand, which is read 16 cards at a time.
const SLACK: usize = 32;
/// Stands for any number that is no card.
const NO_CARD: u8 = 63;

/// An array of hands, of `size` cards each.
pub struct HandArray<'a> {
    pub rows: usize,
    pub size: usize,
    /// `read(first, cards)` fills `cards` with whole hands from number `first` on, by way of
    /// [`as_card`] or [`as_cards`].
    pub read: &'a (dyn Fn(usize, &mut [u8]) + Sync),
    /// Bytes that need no copy, and how far apart the hands start in them.
    pub in_place: Option<(&'a [u8], usize)>,
}

impl HandArray<'_> {
    /// So many hands from `first` on, with room to read past them, and how far apart they start.
    #[inline]
    fn some<'a>(&'a self, first: usize, rows: usize, room: &'a mut [u8]) -> (&'a [u8], usize) {
        if let Some((bytes, pitch)) = self.in_place
            && let Some(cards) = bytes.get(first * pitch..(first + READ_AHEAD) * pitch + SLACK)
        {
            return (cards, pitch);
        }
        (self.read)(first, &mut room[..rows * self.size]);
        (room, self.size)
    }

    /// Returns the first hand that is bad.
    pub fn score(
        &self,
        plan: &Plan,
        share: usize,
        scores: &mut [Score],
        control: &mut Control,
    ) -> Result<Option<usize>> {
        let size = self.size;
        require!((1..=WIDEST).contains(&size), "A hand holds 1 to {MOST_HELD} cards.");
        require!(scores.len() == self.rows, "There must be a score for each hand.");
        require!(share < plan.shares(), "This pot has no such share.");
        let own = plan.own_of(size);
        // Hands that owe nothing to the rest of the table are judged several batches at once, as seats.
        let seats = if own == size && !plan.reads_the_deal { READ_AHEAD / LANES } else { 1 };
        let layout = Layout::new(plan, &vec![None; size - own], &vec![vec![None; own]; seats])?.0;
        let table = Table::new(plan, control.backend, layout);
        let each = table.cost() / seats as f64;
        let cost = each * scores.len() as f64;
        let rows = ((1e6 / each) as usize).clamp(1, MOST_ROWS).next_multiple_of(seats * LANES);
        let lookup = Lookup::of(plan);
        let work = |(table, bad): &mut (Table, Option<usize>), part, scores: &mut [_], _: &_| {
            let mut room = [0; READ_AHEAD * WIDEST + SLACK];
            for (block, scores) in scores.chunks_mut(READ_AHEAD).enumerate() {
                let first = part * rows + block * READ_AHEAD;
                let (cards, pitch) = self.some(first, scores.len(), &mut room);
                for (deal, scores) in scores.chunks_mut(seats * LANES).enumerate() {
                    let (start, rows) = (deal * seats * LANES, &mut table.cards[..]);
                    let load = Load {
                        lookup: &lookup,
                        cards: &cards[start * pitch..],
                        pitch,
                        size,
                        own,
                        rows,
                    };
                    let hand = table.backend.run(load).filter(|&hand| hand < scores.len());
                    *bad = bad.or(hand.map(|hand| first + start + hand));
                    table.judge();
                    write_all(table.backend, &table.values[share], scores);
                }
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
pub fn as_card(number: impl Into<i128>) -> u8 {
    (number.into() as u64).min(NO_CARD as u64) as u8
}

kernel!(
    /// [`as_card`] for many numbers, compiled for the back end's instructions.
    pub fn as_cards<V, T: Number>(numbers: &[T], cards: &mut [u8]) {
        let mut bits = T::default();
        for (card, &number) in cards.iter_mut().zip(numbers) {
            (*card, bits) = (number.into() as u8, bits | number);
        }
        if bits.into() as u64 > NO_CARD as u64 {
            cards.iter_mut().zip(numbers).for_each(|(card, &number)| *card = as_card(number));
        }
    }
);

/// Each card's face and copies.
struct Lookup {
    /// Whether a rank's four suits are alike. One page then has its face without a suit, and its copies.
    /// Otherwise there are four, by card, which XOR together as the dealer's do.
    is_by_rank: bool,
    faces: [Row; 4],
    copies: [Row; 4],
}

const SUITS: [u8; 16] = [16, 32, 64, 128, 16, 32, 64, 128, 16, 32, 64, 128, 16, 32, 64, 128];

impl Lookup {
    fn of(plan: &Plan) -> Lookup {
        let face = |card: usize| plan.faces.get(card).map_or(0, |face| face.0);
        let copies = |card: usize| {
            plan.dealing.deck.get(card).map_or(0, |&copies| copies.min(WIDEST as u16) as u8)
        };
        let unsuited = |rank: usize| face(4 * rank) & !SUITS[0] | face(4 * rank + 1) & SUITS[0];
        let by_rank = |card: usize| {
            copies(card) == copies(card & !3)
                && (copies(card) == 0 || face(card) == unsuited(card / 4) | SUITS[card % 4])
        };
        let is_by_rank = (0..=NO_CARD as usize).all(by_rank);
        let pages = |entry: &dyn Fn(usize) -> u8| {
            let chained = |card: usize| entry(card) ^ entry(card.wrapping_sub(16));
            from_fn(|page| Row(from_fn(|at| chained(16 * page + at % 16))))
        };
        let (faces, copies) = match is_by_rank {
            true => (
                pages(&|rank| if rank < 16 { unsuited(rank) } else { 0 }),
                pages(&|rank| copies(rank.saturating_mul(4))),
            ),
            false => (pages(&face), pages(&copies)),
        };
        Lookup { is_by_rank, faces, copies }
    }

    #[inline(always)]
    fn face_and_copies<V: Lanes, const BY_RANK: bool>(&self, mut cards: V) -> (V, V) {
        if BY_RANK {
            let ranks = (cards >> 2) & V::all8(15);
            let face = V::load(self.faces[0]).look(ranks) | V::table(SUITS).look(cards);
            return (face, V::load(self.copies[0]).look(ranks));
        }
        let (mut face, mut left) = (V::zero(), V::zero());
        for page in 0..4 {
            face = face ^ V::load(self.faces[page]).look(cards);
            left = left ^ V::load(self.copies[page]).look(cards);
            cards = cards.sub8(V::all8(16));
        }
        (face, left)
    }
}

/// Turns hands, one after another, into a row of faces for each place of each 32. It returns the first
/// hand that holds a card more often than the deck does.
struct Load<'a> {
    lookup: &'a Lookup,
    cards: &'a [u8],
    pitch: usize,
    size: usize,
    own: usize,
    rows: &'a mut [Row],
}

/// A hand in the low half of a vector, and the one 16 later in the high half.
#[inline(always)]
fn two_hands<V: Lanes>(cards: &[u8], pitch: usize, hand: usize) -> V {
    let mut row = Row::default();
    row.0[..16].copy_from_slice(&cards[hand * pitch..][..16]);
    row.0[16..].copy_from_slice(&cards[(hand + 16) * pitch..][..16]);
    V::load(row)
}

/// Eight cards from each of 32 hands, as eight rows: four perfect shuffles transpose them.
#[inline(always)]
fn transposed<V: Lanes>(cards: &[u8], pitch: usize) -> [V; 8] {
    let mut rows = [V::zero(); 8];
    for at in 0..8 {
        rows[at] = two_hands::<V>(cards, pitch, at).zip_low(two_hands(cards, pitch, at + 8));
    }
    riffled(riffled(riffled(rows)))
}

impl Kernel for Load<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Option<usize> {
        // The usual sizes have their own copies, with the loops unrolled.
        let Load { size, pitch, own, lookup: &Lookup { is_by_rank, .. }, .. } = self;
        match (size, pitch, is_by_rank) {
            (5, 5, true) if own == 5 => self.load::<V, 8, true>(5, 5, 5),
            (7, 7, true) if own == 7 => self.load::<V, 8, true>(7, 7, 7),
            (7, _, true) => self.load::<V, 8, true>(7, pitch, own),
            (7, _, false) => self.load::<V, 8, false>(7, pitch, own),
            (..=16, _, true) => self.load::<V, 16, true>(size, pitch, own),
            (..=16, _, false) => self.load::<V, 16, false>(size, pitch, own),
            (_, _, true) => self.load::<V, WIDEST, true>(size, pitch, own),
            (_, _, false) => self.load::<V, WIDEST, false>(size, pitch, own),
        }
    }
}

impl Load<'_> {
    #[inline(always)]
    fn load<V: Lanes, const ROOM: usize, const BY_RANK: bool>(
        self,
        size: usize,
        pitch: usize,
        own: usize,
    ) -> Option<usize> {
        let (mut first_bad, mut cards) = (None, [V::zero(); ROOM]);
        for (batch, rows) in self.rows.chunks_exact_mut(size).enumerate() {
            let hands = &self.cards[batch * LANES * pitch..][..LANES * pitch + SLACK];
            for eight in 0..size.div_ceil(8) {
                cards[8 * eight..][..8].copy_from_slice(&transposed(&hands[8 * eight..], pitch));
            }
            let mut fewest = V::all8(1);
            for place in 0..size {
                let card = cards[place].min8(V::all8(NO_CARD));
                let (face, mut left) = self.lookup.face_and_copies::<V, BY_RANK>(card);
                for earlier in 0..place {
                    left = left.add8(cards[earlier].eq8(cards[place]));
                }
                // The count passes through 0 before it could wrap round.
                fewest = fewest.min8(left);
                // The table lays the board first.
                rows[if place < own { place + size - own } else { place - own }] = face.row();
            }
            let bad = fewest.eq8(V::zero());
            if bad.any() && first_bad.is_none() {
                first_bad =
                    bad.row().0.iter().position(|&lane| lane != 0).map(|lane| batch * LANES + lane);
            }
        }
        first_bad
    }
}
