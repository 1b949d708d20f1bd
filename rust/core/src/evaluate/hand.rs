//! The value of one set of cards, put together from the parts.

use super::held::{self, Held, Ranks};
use super::style::Style;
use super::value::Value;
use super::{flushes, groups, lows, straights};
use crate::cards::category::STRAIGHT;
use crate::lanes::{Lanes, Row};

/// `cards` is the board's part and the seat's part, and `held` has counted both.
#[derive(Clone, Copy)]
pub struct Hand<'a, V> {
    pub held: Held<V>,
    pub cards: [&'a [Row]; 2],
}

impl<V: Lanes> Hand<'_, V> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.cards[0].len() + self.cards[1].len()
    }

    /// The best that one side of the batch makes without a flush.
    #[inline(always)]
    fn unsuited<const K: u8>(&self, style: Style<K>, naturals: &Ranks<V>, side: usize) -> Value<V> {
        let (wilds, bugs) = (self.held.wilds.widen(side), self.held.bugs.widen(side));
        let (size, played) = (self.size(), self.size().min(style.played()));
        let ranks = if style.bugs() { naturals.with_aces(bugs) } else { *naturals };
        let grouped = if style.largest_group_wins() {
            groups::largest(&ranks, wilds, size, played, style.0.group_strength)
        } else {
            groups::best_reading(style, &ranks, naturals, wilds, played)
        };
        grouped.or_better(straights::best(style, STRAIGHT, naturals.0[0], wilds + bugs))
    }

    #[inline(always)]
    pub fn high<const K: u8>(&self, style: Style<K>) -> [Value<V>; 2] {
        let (held, size) = (&self.held, self.size());
        let played = size.min(style.played());
        let mut suits = held.long_suits(style.played());
        let fill = held.wilds.add8(held.bugs);
        let naturals = held.ranks.sides();
        let mut values =
            [self.unsuited(style, &naturals[0], 0), self.unsuited(style, &naturals[1], 1)];
        // One pass for each suit that can flush in some lane, which is seldom more than one.
        while suits.any() {
            let suit = suits & V::zero().sub8(suits);
            // Where every card plays, a flush in any suit is the same cards.
            let ranks =
                if size == played { naturals } else { held::suited(style, self.cards, suit) };
            suits = if size == played { V::zero() } else { suits ^ suit };
            let flushes = [
                flushes::best(style, &ranks[0], fill.widen(0)),
                flushes::best(style, &ranks[1], fill.widen(1)),
            ];
            for side in 0..2 {
                values[side] =
                    values[side].or_better(flushes[side].unless(suit.widen(side).is_zero()));
            }
        }
        values
    }

    /// The ace-to-five low; with `qualified`, only if it is eight or better.
    #[inline(always)]
    pub fn ace_to_five<const K: u8>(&self, style: Style<K>, qualified: bool) -> [Value<V>; 2] {
        let naturals = self.held.ranks.sides();
        let mut values = [Value::none(); 2];
        for side in 0..2 {
            let (naturals, wilds) = (&naturals[side], self.held.wilds.widen(side));
            let bugs = self.held.bugs.widen(side);
            let ranks = if style.bugs() { naturals.with_aces(bugs) } else { *naturals };
            values[side] = match qualified {
                true => lows::eight_or_better(style, &ranks, naturals, wilds),
                false => lows::ace_to_five(style, &ranks, naturals, wilds, self.size().min(5)),
            };
        }
        values
    }

    /// For five cards at most: more are tried five at a time.
    #[inline(always)]
    pub fn deuce_to_seven<const K: u8>(&self, style: Style<K>) -> [Value<V>; 2] {
        let held = &self.held;
        let fill = held.wilds.add8(held.bugs);
        let suited = held.long_suits(5) & fill.eq8(V::zero());
        let naturals = held.ranks.sides();
        let mut values = [Value::none(); 2];
        for side in 0..2 {
            let ranks = naturals[side].with_aces(held.bugs.widen(side));
            let (wilds, suited) = (held.wilds.widen(side), suited.widen(side));
            values[side] = lows::deuce_to_seven(style, ranks, wilds, suited, self.size());
            values[side].minor = values[side].minor & V::all(0xFFF8);
            if style.natural_wins() {
                values[side] = values[side].with_wilds_played(fill.widen(side));
            }
        }
        values
    }
}
