//! Two known cards against a two-card range, or any two. An ending deals only the board. Every hand
//! that the opponent may hold has a seat, and counts by the ways that a lane's cards leave for it.
//!
//! Suits matter only to flushes, and a board allows few of those. So against any two cards, endings
//! are batched by the suits that can flush, and all other suits are one: a board with no flush has 91
//! hands to meet, and one with a flush 351, rather than 1,326.

use wildodds_kernel::{Backend, Face, LANES, Lanes, Scoring, Table, Values, kernel, place_of};
use wildodds_rules::limits::MOST_SHARES;
use wildodds_rules::{Card, KINDS};

use super::Spots;
use super::endings::{EndingJudge, Endings, Waiting};
use crate::exact::{Pick, Stock, cost_of_hand, seated};
use crate::table::{Key, Spot};

/// The sets of suits, by their bits in a face.
const SUIT_SETS: usize = 16;
const EVERY_SUIT: usize = SUIT_SETS - 1;

pub struct HeadsUp<'a> {
    spot: &'a Spot,
    pub endings: Endings,
    /// Heaviest first. It is empty for any two cards.
    range: Vec<Pick>,
    /// Roughly the nanoseconds for a row.
    pub cost: f64,
}

impl<'a> HeadsUp<'a> {
    pub fn new(spots: &Spots, rest: &'a Spot) -> Option<Self> {
        let [mine, theirs] = &rest.layout.hands[..] else { return None };
        let is_unknown = |slot: usize| rest.known[slot].is_none() && !spots.slots.contains(&slot);
        if mine.clone().any(is_unknown) || !theirs.clone().all(is_unknown) {
            return None;
        }
        let mut range = Pick::all(rest)?.pop()?;
        if rest.ranges.is_empty() && rest.plan.suits_only_flush() {
            range.clear();
        }
        let mut board = Spot { ranges: Vec::new(), ..rest.clone() };
        board.open.retain(|slot| !theirs.contains(slot));
        let endings = Endings::new(spots, &board);
        let hands = if range.is_empty() { 200.0 } else { range.len() as f64 };
        let cost = endings.count * (40.0 + 0.5 * hands * cost_of_hand(rest));
        Some(HeadsUp { spot: rest, endings, range, cost })
    }

    /// The suits in which the board has so many cards that two more could make a flush.
    #[inline]
    fn suits_that_count(&self, cards: &[Card]) -> usize {
        if !self.range.is_empty() {
            return EVERY_SUIT;
        }
        let Spot { plan, layout, .. } = self.spot;
        let spread = |card: Card| plan.faces[card].suit_bytes();
        let dealt =
            self.endings.slots.iter().zip(cards).filter(|card| layout.board.contains(card.0));
        let known = self.spot.known[layout.board.clone()].iter().flatten();
        let held: u32 = dealt.map(|card| card.1).chain(known).copied().map(spread).sum();
        let needed = plan.scorings[0].share.cards_played as u8 - 2;
        (0..4).map(|suit| usize::from(held.to_le_bytes()[suit] >= needed) << suit).sum()
    }

    pub fn batches(&self, backend: Backend) -> SuitBatches<'_> {
        SuitBatches { heads_up: self, backend, by_suits: Default::default() }
    }

    fn batch(&self, suits: usize, backend: Backend) -> SuitBatch<'a> {
        let (plan, deck) = (&self.spot.plan, &self.spot.deck);
        let face = |card: Card| plan.faces[card].forgetting((suits as u8) << 4);
        // A kind of card goes by the first that looks the same. A range tells every card apart.
        let kinds: [Card; KINDS] = std::array::from_fn(Card::at).map(|card| {
            let is_alike = |&other: &Card| self.range.is_empty() && face(other) == face(card);
            Card::all().find(is_alike).unwrap_or(card)
        });
        let mut stock = Stock([0; 64]);
        Card::all().for_each(|card| stock.take(kinds[card], -i32::from(deck[card])));
        let mut hands = if self.range.is_empty() { Pick::any_two() } else { self.range.clone() };
        hands.retain(|hand| hand.ways(&stock) > 0);
        let theirs = hands.iter().map(|hand| hand.cards.map(face));
        let mine = self.spot.layout.hands[0].start;
        let known =
            |slot: usize| self.spot.known[slot].map_or(Face::default(), |card| plan.faces[card]);
        let faces: Vec<[Face; 2]> =
            [[known(mine), known(mine + 1)]].into_iter().chain(theirs).collect();
        let table = seated(self.spot, backend, &faces);
        let left = stock.0.map(|copies| [copies; LANES]);
        SuitBatch { table, hands, kinds, stock, left, waiting: Waiting::default() }
    }
}

pub struct SuitBatch<'a> {
    /// The first seat is mine, and then comes one for each of `hands`.
    table: Table<'a>,
    hands: Vec<Pick>,
    /// Each card's kind, and the copies of each kind: in the deck, and left in each lane. Lanes are
    /// in the order of a value's words.
    kinds: [Card; KINDS],
    stock: Stock,
    left: [[i32; LANES]; 64],
    waiting: Waiting,
}

impl SuitBatch<'_> {
    fn settle(&mut self, rows: &mut [Key]) {
        self.table.judge();
        let [weight, taken] = meet(self.table.backend, &self.table, &self.hands, &self.left);
        let whole = 2.0 * self.table.plan.parts() as f64;
        let found = |at: usize| Key::new(weight[at] * whole, taken[at]);
        self.waiting.settle(rows, |lane| found(place_of(lane)));
        self.left.iter_mut().zip(self.stock.0).for_each(|(left, copies)| left.fill(copies));
    }
}

pub struct SuitBatches<'a> {
    heads_up: &'a HeadsUp<'a>,
    backend: Backend,
    by_suits: [Option<Box<SuitBatch<'a>>>; SUIT_SETS],
}

impl EndingJudge for SuitBatches<'_> {
    #[inline]
    fn add(&mut self, row: usize, cards: &[Card], weight: f64, rows: &mut [Key]) {
        let SuitBatches { heads_up, backend, by_suits } = self;
        let suits = heads_up.suits_that_count(cards);
        let batch = by_suits[suits].get_or_insert_with(|| heads_up.batch(suits, *backend).into());
        let lane = batch.waiting.push(row, weight);
        for (&slot, &card) in heads_up.endings.slots.iter().zip(cards) {
            batch.table.cards[slot].set(lane, heads_up.spot.plan.faces[card]);
            batch.left[batch.kinds[card]][place_of(lane)] -= 1;
        }
        if batch.waiting.size == LANES {
            batch.settle(rows);
        }
    }

    fn finish(&mut self, rows: &mut [Key]) {
        let waiting = self.by_suits.iter_mut().flatten().filter(|batch| batch.waiting.size > 0);
        waiting.for_each(|batch| batch.settle(rows));
    }
}

/// The half parts of the pot that I take against this seat.
#[inline(always)]
fn halves<V: Lanes>(Table { plan, values, .. }: &Table, seat: usize, side: usize) -> V {
    if let [values] = &values[..] {
        return outcome::<V>(values, seat, side).0.mul(V::all(plan.parts() as u16));
    }
    // Later shares first, since earlier ones inherit from them.
    let (mut halves, mut unclaimed) = (V::zero(), [V::zero(); MOST_SHARES]);
    for (at, Scoring { share, .. }) in plan.scorings.iter().enumerate().rev() {
        let (outcome, best) = outcome::<V>(&values[at], seat, side);
        if share.qualified {
            unclaimed[at] = best.is_zero();
        }
        let taken = outcome.mul(V::all(share.parts as u16)).without(unclaimed[at]);
        let doubled = if let Some(from) = share.inherits { unclaimed[from] } else { V::zero() };
        halves = halves + taken + (taken & doubled);
    }
    halves
}

/// 2 for a win, 1 for a tie and 0 for a loss; and the major word of the better hand.
#[inline(always)]
fn outcome<V: Lanes>(values: &[Values], seat: usize, side: usize) -> (V, V) {
    let (mine, theirs) = (values[0].get::<V>(side), values[seat].get::<V>(side));
    let best = mine.or_better(theirs);
    (V::all(1) - mine.ties(best) + theirs.ties(best), best.major)
}

kernel!(
    /// For each lane: the weight of the opponent's hands, and the same times the half parts that I take.
    fn meet<V>(table: &Table<'_>, hands: &[Pick], left: &[[i32; LANES]; 64]) -> [[f64; LANES]; 2] {
        // Hands of one weight are added up as integers, which is far quicker.
        let (mut sums, mut counts) = ([[0.0; LANES]; 2], [[0; LANES]; 2]);
        for (at, hand) in hands.iter().enumerate() {
            let halves =
                [halves::<V>(table, at + 1, 0).words().0, halves::<V>(table, at + 1, 1).words().0];
            let (halves, twice) = (halves.as_flattened(), hand.twice);
            let (first, second) = (&left[hand.cards[0]], &left[hand.cards[1]]);
            for lane in 0..LANES {
                // Both orders of the two cards count, so that two copies of one need no division.
                let ways = (first[lane] * (second[lane] - twice)) << (1 - twice);
                counts[0][lane] += ways;
                counts[1][lane] += ways * i32::from(halves[lane]);
            }
            if hands.get(at + 1).is_none_or(|next| next.weight != hand.weight) {
                for (sum, count) in
                    sums.as_flattened_mut().iter_mut().zip(counts.as_flattened_mut())
                {
                    (*sum, *count) = (*sum + f64::from(*count) * hand.weight, 0);
                }
            }
        }
        sums
    }
);
