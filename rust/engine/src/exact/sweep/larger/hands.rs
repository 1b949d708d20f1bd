//! Listing each seat's hands. Copies of a card are told apart, so a hand is dealt in just one way.

use std::ops::Range;

use wildodds_kernel::{each_draw, pile};
use wildodds_rules::{Card, KINDS, Result};

use super::subsets::HandNumbers;
use crate::exact::sweep::sides::{tiers_of, units_of_heaviest};
use crate::table::{Pace, Patterns, Spot};

/// A longer tier is cut up, which bounds the memory that a sweep works in.
pub const LONGEST_TIER: usize = 1 << 21;

#[derive(Clone, Copy)]
pub struct Listed {
    pub numbers: HandNumbers,
    pub weight: f64,
}

/// The cards that the hands may hold, numbered: those of the deck, and then the seats' known ones.
pub struct Numbers {
    /// Of a hand.
    pub size: usize,
    pub cards: Vec<Card>,
    /// The copies of each card in the deck.
    pub copies: [Range<u8>; KINDS],
    known: [Range<u8>; 2],
}

pub fn patterns_of(spot: &Spot, seat: usize) -> Option<&Patterns> {
    let slot = spot.layout.hands[seat].start;
    spot.patterns.iter().find(|found| found.0 == slot).map(|found| &*found.1)
}

impl Numbers {
    pub fn new(spot: &Spot) -> Numbers {
        let mut cards = Vec::new();
        let mut number = |more: Vec<Card>| {
            let start = cards.len() as u8;
            cards.extend(more);
            start..cards.len() as u8
        };
        let copies = std::array::from_fn(|at| number(vec![Card::at(at); spot.deck[at].into()]));
        let known = |seat: usize| spot.known[spot.layout.hands[seat].clone()].iter().flatten();
        let known = [0, 1].map(|seat| number(known(seat).copied().collect()));
        Numbers { size: spot.layout.hands[0].len(), cards, copies, known }
    }

    /// Lists each choice of copies for these cards, which go in the hand from `at` on.
    fn list(&self, cards: &[Card], at: usize, mut hand: Listed, hands: &mut Vec<Listed>) {
        let Some(&card) = cards.get(at) else { return hands.push(hand) };
        let least = at.checked_sub(1).map_or(0, |last| hand.numbers[last] + 1);
        for number in self.copies[card].start.max(least)..self.copies[card].end {
            hand.numbers[at] = number;
            self.list(cards, at + 1, hand, hands);
        }
    }

    /// Heaviest first, with a weight of 1.
    pub fn hands_of(&self, spot: &Spot, seat: usize, pace: &mut Pace) -> Result<Vec<Listed>> {
        let open = self.size - self.known[seat].len();
        let mut numbers = HandNumbers::default();
        numbers[open..].iter_mut().zip(self.known[seat].clone()).for_each(|(to, one)| *to = one);
        let mut hands = Vec::with_capacity(spot.hands_of(seat).0 as usize);
        let mut list = |cards: &[Card], weight: f64| {
            self.list(cards, 0, Listed { numbers, weight }, &mut hands);
            pace.step().is_ok()
        };
        match patterns_of(spot, seat) {
            Some(range) => {
                range.each(&spot.deck, &mut |cards, _, weight| list(cards, weight / range.heaviest))
            }
            None => each_draw(&pile(&spot.deck), open, &mut Vec::new(), 1, &mut |cards, _| {
                list(cards, 1.0)
            }),
        };
        pace.step()?;
        hands.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight));
        Ok(hands)
    }
}

/// Hands of like weights, which count as whole numbers of one unit.
#[derive(Clone, Copy)]
pub struct Tier<'a> {
    pub hands: &'a [Listed],
    /// The units of the heaviest.
    most: f64,
}

impl<'a> Tier<'a> {
    pub fn all(hands: &'a [Listed]) -> Vec<Tier<'a>> {
        let tier = |hands: &'a [Listed]| {
            let most = units_of_heaviest(hands.iter().map(|hand| hand.weight / hands[0].weight));
            // All its units together must fit in a total.
            Tier { hands, most: most.min(((1_u64 << 62) / hands.len() as u64) as f64) }
        };
        let alike = tiers_of(hands, |hand| hand.weight);
        alike.flat_map(|hands| hands.chunks(LONGEST_TIER)).map(tier).collect()
    }

    /// The weight of a unit.
    pub fn unit(&self) -> f64 {
        self.hands[0].weight / self.most
    }

    #[inline]
    pub fn units(&self, hand: &Listed) -> i64 {
        (hand.weight / self.hands[0].weight * self.most + 0.5) as i64
    }

    /// No total of its hands is more.
    pub fn largest(&self) -> f64 {
        self.most * self.hands.len() as f64
    }
}
