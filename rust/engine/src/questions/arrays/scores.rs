//! Scoring a great many hands from an array, checks included.

use std::array::from_fn;
use std::ops::BitOr;

use wildodds_kernel::{Kernel, LANES, Lanes, Layout, Plan, Row, Score, Table, kernel};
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
                    for (seat, rows) in table.cards.chunks_exact_mut(size).enumerate() {
                        let start = (deal * seats + seat) * LANES;
                        let cards = &cards[start * pitch..];
                        let load = Load { lookup: &lookup, cards, pitch, own, rows };
                        let is_hand = |lane: &usize| seat * LANES + lane < scores.len();
                        let lane = table.backend.run(load).filter(is_hand);
                        *bad = bad.or(lane.map(|lane| first + start + lane));
                    }
                    table.judge();
                    for (values, scores) in table.values[share].iter().zip(scores.chunks_mut(LANES))
                    {
                        values.write(scores);
                    }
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
enum Lookup {
    /// Where a rank's four suits are alike: its face without a suit, and its copies.
    ByRank([u8; 16], [u8; 16]),
    /// In pages that XOR together, as the dealer's do.
    ByCard([[u8; 16]; 4], [[u8; 16]; 4]),
}

const SUITS: [u8; 16] = [16, 32, 64, 128, 16, 32, 64, 128, 16, 32, 64, 128, 16, 32, 64, 128];

impl Lookup {
    fn of(plan: &Plan) -> Lookup {
        let face = |card: usize| plan.faces.get(card).map_or(0, |face| face.0);
        let copies = |card: usize| {
            plan.dealing.deck.get(card).map_or(0, |&copies| copies.min(WIDEST as u16) as u8)
        };
        let faces = from_fn(|rank| face(4 * rank) & !SUITS[0] | face(4 * rank + 1) & SUITS[0]);
        let by_rank = |card: usize| {
            copies(card) == copies(card & !3)
                && (copies(card) == 0 || face(card) == faces[card / 4] | SUITS[card % 4])
        };
        if (0..=NO_CARD as usize).all(by_rank) {
            return Lookup::ByRank(faces, from_fn(|rank| copies(4 * rank)));
        }
        let pages = |entry: &dyn Fn(usize) -> u8| {
            let chained = |card: usize| entry(card) ^ entry(card.wrapping_sub(16));
            from_fn(|page| from_fn(|i| chained(16 * page + i)))
        };
        Lookup::ByCard(pages(&face), pages(&copies))
    }

    #[inline(always)]
    fn face_and_copies<V: Lanes>(&self, mut cards: V) -> (V, V) {
        match *self {
            Lookup::ByRank(faces, copies) => {
                let ranks = (cards >> 2) & V::all8(15);
                let face = V::table(faces).look(ranks) | V::table(SUITS).look(cards);
                (face, V::table(copies).look(ranks))
            }
            Lookup::ByCard(faces, copies) => {
                let (mut face, mut left) = (V::zero(), V::zero());
                for page in 0..4 {
                    face = face ^ V::table(faces[page]).look(cards);
                    left = left ^ V::table(copies[page]).look(cards);
                    cards = cards.sub8(V::all8(16));
                }
                (face, left)
            }
        }
    }
}

/// Turns 32 hands, one after another, into a row of faces for each place. It returns the first
/// lane that holds a card more often than the deck does.
struct Load<'a> {
    lookup: &'a Lookup,
    cards: &'a [u8],
    pitch: usize,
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
        match (self.rows.len(), self.pitch) {
            (5, 5) => self.load::<V, 8>(5, 5),
            (7, 7) => self.load::<V, 8>(7, 7),
            (5, pitch) => self.load::<V, 8>(5, pitch),
            (7, pitch) => self.load::<V, 8>(7, pitch),
            (size @ ..=16, pitch) => self.load::<V, 16>(size, pitch),
            (size, pitch) => self.load::<V, WIDEST>(size, pitch),
        }
    }
}

impl Load<'_> {
    #[inline(always)]
    fn load<V: Lanes, const ROOM: usize>(self, size: usize, pitch: usize) -> Option<usize> {
        let (hands, mut cards) = (&self.cards[..LANES * pitch + SLACK], [V::zero(); ROOM]);
        for eight in 0..size.div_ceil(8) {
            cards[8 * eight..][..8].copy_from_slice(&transposed(&hands[8 * eight..], pitch));
        }
        let mut bad = V::zero();
        for place in 0..size {
            let (face, mut left) = self.lookup.face_and_copies(cards[place].min8(V::all8(NO_CARD)));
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
