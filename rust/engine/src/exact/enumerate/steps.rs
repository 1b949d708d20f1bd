//! The order in which a spot's unknown cards are enumerated.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wildodds_kernel::{choose, different_draws, each_draw, pile};
use wildodds_rules::rules::Lowest;
use wildodds_rules::{Card, Deck, cards};

use crate::exact::Symmetry;
use crate::table::{Combo, Patterns, Spot};

/// Slots that are filled together: from a range, or with any cards in no particular order.
pub struct Step {
    pub slots: Vec<usize>,
    range: Vec<Combo>,
    patterns: Option<Arc<Patterns>>,
}

/// The cards of the first few steps. `weight` is `ways` times the ranges' weights.
#[derive(Clone)]
pub struct Prefix {
    pub cards: Vec<Card>,
    pub ways: u128,
    pub weight: f64,
}

impl Prefix {
    pub fn left_of(&self, deck: &Deck) -> Deck {
        let mut left = *deck;
        self.cards.iter().for_each(|&card| left[card] -= 1);
        left
    }
}

impl Step {
    /// The ranges come first. Last is the largest set of open slots, which may be empty.
    pub fn all(spot: &Spot) -> Vec<Step> {
        let (dealing, layout) = (&spot.plan.dealing, &spot.layout);
        // Open slots with one role can be dealt as a set. A slot that a rule reads has its own.
        // A seat on its own may as well hold the board, unless a rule tells them apart.
        let any_cards_play = !dealing.divides_board()
            && spot.plan.scorings.iter().all(|scoring| scoring.share.use_hole.is_none());
        let up = 2 * spot.plan.reads_down_cards() as u32;
        let board_role = |slot: usize| match &layout.hands[..] {
            [hand] if any_cards_play && dealing.wild_lowest != Some(Lowest::Hand) => {
                (hand.start, up)
            }
            _ => {
                let on = |lines: u32, line: &Vec<usize>| {
                    lines << 1 | line.contains(&layout.places[slot]) as u32
                };
                let board = layout.boards.partition_point(|board| board.end <= slot);
                (usize::MAX - board, dealing.lines.iter().fold(0, on))
            }
        };
        let role = |slot: usize| match layout.hands.iter().find(|hand| hand.contains(&slot)) {
            Some(hand) if !dealing.face_up.contains(&layout.places[slot]) => (hand.start, 0),
            Some(_) if dealing.reads_up_cards() => (slot, 1),
            Some(hand) => (hand.start, up),
            None if layout.pool.contains(&slot) || layout.is_turned(&spot.plan, slot) => (slot, 1),
            None => board_role(slot),
        };
        let mut open = spot.open.clone();
        open.sort_by_key(|&slot| role(slot));
        let mut sets: Vec<Vec<usize>> =
            open.chunk_by(|&a, &b| role(a) == role(b)).map(<[_]>::to_vec).collect();
        sets.sort_by_key(Vec::len);
        sets.resize(sets.len().max(1), Vec::new());
        let any = |slots| Step { slots, range: Vec::new(), patterns: None };
        let pair = |slot: usize| any(vec![slot, slot + 1]);
        let ranges =
            spot.ranges.iter().map(|it| Step { range: it.combos.clone(), ..pair(it.slot) });
        let patterns = spot.patterns.iter().map(|(slot, patterns)| Step {
            patterns: Some(patterns.clone()),
            ..any((*slot..slot + patterns.size).collect())
        });
        ranges.chain(patterns).chain(sets.into_iter().map(any)).collect()
    }

    /// At most how many different ways it can go.
    pub fn options(&self, deck: &Deck) -> f64 {
        match (self.range.len(), &self.patterns) {
            (_, Some(patterns)) => patterns.hands as f64,
            (0, _) => different_draws(&pile(deck), self.slots.len()),
            (combos, _) => combos as f64,
        }
    }

    /// The same with copies told apart. A range may list each combo in both orders.
    pub fn most_ways(&self, deck: &Deck) -> f64 {
        let orders = if self.range.is_empty() { 1.0 } else { 2.0 };
        orders * choose(cards::size(deck), self.slots.len()) as f64
    }

    /// Visits each way to extend the prefix, until the visitor returns false.
    pub fn extend(
        &self,
        prefix: &Prefix,
        deck: &Deck,
        visit: &mut dyn FnMut(&Prefix) -> bool,
    ) -> bool {
        let (left, mut longer) = (prefix.left_of(deck), prefix.clone());
        let mut add = |cards: &[Card], ways: u128, weight: f64| {
            longer.cards.truncate(prefix.cards.len());
            longer.cards.extend(cards);
            (longer.ways, longer.weight) =
                (prefix.ways * ways, prefix.weight * ways as f64 * weight);
            ways == 0 || visit(&longer)
        };
        if let Some(patterns) = &self.patterns {
            return patterns.each(&left, &mut |hand, ways, weight| {
                add(hand, ways, weight / patterns.heaviest)
            });
        }
        if self.range.is_empty() {
            let visit = &mut |cards: &mut Vec<Card>, ways| add(cards, ways, 1.0);
            return each_draw(&pile(&left), self.slots.len(), &mut Vec::new(), 1, visit);
        }
        self.range.iter().all(|combo| add(&combo.cards, combo.ways(&left) as u128, combo.weight))
    }
}

impl Symmetry {
    /// Adds up the prefixes that differ only by a renaming. `steps` are the ones that they hold.
    pub fn merge(&self, spot: &Spot, steps: &[Step], prefixes: Vec<Prefix>) -> Vec<Prefix> {
        let (mut merged, mut places) = (Vec::<Prefix>::new(), FxHashMap::default());
        let (mut sets, mut start) = (Vec::new(), 0);
        for step in steps {
            let is_set = step.range.is_empty() || !spot.plan.reads_the_deal;
            sets.extend(is_set.then_some(start..start + step.slots.len()));
            start += step.slots.len();
        }
        for prefix in prefixes {
            let place = *places.entry(self.least(&prefix.cards, &sets)).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(same) => {
                    (same.ways, same.weight) =
                        (same.ways + prefix.ways, same.weight + prefix.weight)
                }
                None => merged.push(prefix),
            }
        }
        merged
    }
}
