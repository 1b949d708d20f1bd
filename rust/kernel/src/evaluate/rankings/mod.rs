//! The value of one set of cards under each ranking, put together from the parts.

pub mod badugi;
mod flushes;
mod groups;
mod lows;
pub mod omaha;
mod sources;
mod straights;
pub mod use_hole;

use wildodds_rules::category::{FLUSH, STRAIGHT};

use super::held::{self, Held, Ranks};
use super::masks::ACE_BIT;
use super::style::Style;
use super::value::Value;
use crate::lanes::{Lanes, Row};
use sources::Source;

/// `cards` is the board's part and the seat's part, and `held` has counted both.
#[derive(Clone, Copy)]
pub struct Hand<'a, V> {
    pub held: Held<V>,
    pub cards: [&'a [Row]; 2],
}

/// The same cards, of which the compiler knows only how many they are.
#[inline(always)]
fn hidden(cards: &[Row]) -> &[Row] {
    if cards.is_empty() { cards } else { &std::hint::black_box(cards)[..cards.len()] }
}

impl<V: Lanes> Hand<'_, V> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.cards[0].len() + self.cards[1].len()
    }

    /// The best that one side of the batch makes from equal ranks.
    #[inline(always)]
    fn grouped<const K: u8>(&self, style: Style<K>, naturals: &Ranks<V>, side: usize) -> Value<V> {
        let (wilds, bugs) = (self.held.wilds.widen(side), self.held.bugs.widen(side));
        let (size, played) = (self.size(), self.size().min(style.played()));
        let ranks = if style.bugs() { naturals.with_copies(ACE_BIT, bugs) } else { *naturals };
        let ranks = if style.ranks_exceed_four() { ranks } else { ranks.up_to_four() };
        let groups = match style.largest_group_wins() {
            true => groups::largest(&ranks, wilds, size, played),
            false => {
                let sources = Source::whole(ranks, wilds);
                groups::best_reading(style.0, &sources, played, V::all(u16::MAX)).led()
            }
        };
        let value = groups.value(style.0.group_strength);
        match style.natural_wins() {
            true => value.with_wilds_played(groups.lacking(naturals)),
            false => value,
        }
    }

    #[inline(always)]
    pub fn high<const K: u8>(&self, style: Style<K>) -> [Value<V>; 2] {
        let (held, all_play) = (&self.held, self.size() <= style.played());
        let mut suits = held.long_suits(style.played());
        let fill = held.wilds.add8(held.bugs);
        let naturals = held.ranks.sides();
        let present = [naturals[0].0[0], naturals[1].0[0]];
        let mut values =
            [self.grouped(style, &naturals[0], 0), self.grouped(style, &naturals[1], 1)];
        // A flush pass finds the straights of the lanes with no flush. The others need theirs only
        // where a straight is the better hand.
        if !suits.any() || style.0.strength[STRAIGHT] > style.0.strength[FLUSH] {
            for side in 0..2 {
                let sources = Source::whole(naturals[side], fill.widen(side));
                let straight = straights::best(style, &sources, V::zero());
                values[side] = values[side].or_better(straight);
            }
        }
        // One pass for each suit that can flush in some lane, which is seldom more than one.
        while suits.any() {
            let suit = suits & V::zero().sub8(suits);
            // Hidden, or the compiler prepares each card for every pass, and runs out of registers.
            let cards = [hidden(self.cards[0]), hidden(self.cards[1])];
            // Where every card plays, a flush in any suit is the same cards.
            let ranks = if all_play { present } else { held::suited(cards, suit) };
            suits = if all_play { V::zero() } else { suits ^ suit };
            let flushes = flushes::best(style, cards, suit, ranks, fill);
            for side in 0..2 {
                let suited = Source::whole(Ranks::singles(ranks[side]), fill.widen(side));
                let run = straights::best(style, &suited, suit.widen(side));
                values[side] = values[side].or_better(flushes[side]).or_better(run);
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
            let ranks = if style.bugs() { naturals.with_copies(ACE_BIT, bugs) } else { *naturals };
            values[side] = if qualified {
                let (value, short) = lows::lowest::<V, K, 1>(style, &ranks, naturals, wilds, 5);
                value.as_low().unless(short.exceeds(0) | (value.major >> 8).exceeds(8))
            } else {
                lows::lowest::<V, K, 5>(style, &ranks, naturals, wilds, self.size().min(5))
                    .0
                    .as_low()
            };
        }
        values
    }

    /// For more than five cards. It is no value where a straight or a flush may be unavoidable.
    #[inline(always)]
    pub fn deuce_to_seven_of_many<const K: u8>(&self, style: Style<K>) -> [Value<V>; 2] {
        let (held, mut played) = (&self.held, [V::zero(); 2]);
        let ranks = held.ranks.sides();
        let mut values = style.each_side(
            #[inline(always)]
            |side| {
                let mut naturals = Source::whole(ranks[side], held.wilds.widen(side));
                let groups = lows::best(style, &mut naturals, [held.bugs.widen(side)]);
                // A wild that plays breaks any suit.
                played[side] =
                    lows::turned(groups.ranks()) & groups.wilds_played(&naturals).is_zero();
                lows::value(style, groups, &naturals)
            },
        );
        let mut suits = held.long_suits(5);
        while suits.any() {
            let suit = suits & V::zero().sub8(suits);
            suits = suits ^ suit;
            let breaking = held::off_suit(self.cards, suit);
            for side in 0..2 {
                let cannot = played[side].is_zero() | suit.widen(side).is_zero();
                let may_flush = (played[side] & breaking[side]).is_zero().without(cannot);
                values[side] = values[side].unless(may_flush);
            }
        }
        values
    }

    /// For five cards at most.
    #[inline(always)]
    pub fn deuce_to_seven<const K: u8>(&self, style: Style<K>) -> [Value<V>; 2] {
        let held = &self.held;
        let fill = held.wilds.add8(held.bugs);
        let suit = held.long_suits(5) & fill.eq8(V::zero());
        let naturals = held.ranks.sides();
        let mut values = [Value::none(); 2];
        if suit.any() {
            let present = [naturals[0].0[0], naturals[1].0[0]];
            values = flushes::best(style, self.cards, suit, present, V::zero());
        }
        for side in 0..2 {
            let ranks = naturals[side].with_copies(ACE_BIT, held.bugs.widen(side));
            let (wilds, suit) = (held.wilds.widen(side), suit.widen(side));
            let by_rank = lows::deuce_to_seven(style, ranks, wilds, suit, self.size());
            values[side] = values[side].or_better(by_rank).as_low();
            values[side].minor = values[side].minor & V::all(0xFFF8);
            if style.natural_wins() {
                values[side] = values[side].with_wilds_played(fill.widen(side));
            }
        }
        values
    }
}
