//! Flushes: the five best cards of one suit, as rank numbers in byte lanes.

use wildodds_rules::category::FLUSH;

use super::super::held::if_suited;
use super::super::masks::{ALL_RANKS, Masks};
use super::super::style::Style;
use super::super::value::Value;
use super::groups::Groups;
use super::sources::Source;
use crate::lanes::{Lanes, Row};

/// By the low nibble of a face: its rank's number, with wilds and bugs as aces or as nothing.
const fn numbers(wild: u8) -> [u8; 16] {
    [13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, wild, wild, 0]
}

/// Five rank numbers, best first.
struct Five<V>([V; 5]);

impl<V: Lanes> Five<V> {
    /// The best five ranks in the masks of both sides of the batch.
    #[inline(always)]
    fn of([mut a, mut b]: [V; 2]) -> Self {
        let mut five = [V::zero(); 5];
        for number in &mut five {
            *number = a.first().number().pack(b.first().number());
            (a, b) = (a ^ a.first(), b ^ b.first());
        }
        Five(five)
    }

    /// Lets a card sink to its place, and drops the worst.
    #[inline(always)]
    fn insert(&mut self, mut number: V) {
        for kept in &mut self.0 {
            (*kept, number) = (kept.max8(number), kept.min8(number));
        }
    }
}

/// The best flush in each lane's `suit`, which is 0 where there is none. `ranks` are the ranks held
/// in that suit, and `fill` counts the wilds and bugs.
#[inline(always)]
pub fn best<V: Lanes, const K: u8>(
    style: Style<K>,
    cards: [&[Row]; 2],
    suit: V,
    ranks: [V; 2],
    fill: V,
) -> [Value<V>; 2] {
    // A wild is another ace where that is allowed, and otherwise the best card missing.
    let (played, any_wild) = (style.played(), style.wilds() || style.bugs());
    let as_aces = any_wild && style.double_ace_flush();
    let mut missing = [V::zero(); 2];
    if any_wild && !as_aces {
        for side in 0..2 {
            let filled = ranks[side].filled(fill.widen(side), 5);
            missing[side] = filled.without(ranks[side]) & V::all(ALL_RANKS);
        }
    }
    let (mut five, mut aces) = (Five([V::zero(); 5]), V::zero());
    if style.flushes_repeat_ranks() {
        if any_wild && !as_aces {
            five = Five::of(missing);
        }
        let numbers = V::table(if as_aces { numbers(13) } else { numbers(0) });
        for part in cards {
            for &card in part {
                five.insert(numbers.look(if_suited(card, suit)));
                aces = aces.sub8(V::load(card).eq8(suit));
            }
        }
    } else {
        five = Five::of([ranks[0] | missing[0], ranks[1] | missing[1]]);
    }
    let [first, second, third, mut fourth, mut fifth] = five.0;
    if played < 5 {
        (fourth, fifth) = (if played == 4 { fourth } else { V::zero() }, V::zero());
    }
    let mut naturals = V::zero();
    if style.natural_wins() {
        naturals = V::all8(7);
        if as_aces {
            let room = V::all8(played as u8).max8(aces).sub8(aces);
            naturals = naturals.sub8(fill.min8(room));
        } else {
            for number in Five::of(missing).0 {
                naturals = naturals.add8(number.add8(V::all8(1)).gt8(five.0[played - 1]));
            }
        }
    }
    valued(style, [first, second, third, fourth, fifth], naturals, suit.eq8(V::zero()))
}

/// The same where `most` of each part of `cards` may play, ranks may repeat, and any wilds are aces.
#[inline(always)]
pub fn limited_with_copies<V: Lanes, const K: u8>(
    style: Style<K>,
    cards: [&[Row]; 2],
    most: [usize; 2],
    suit: V,
) -> [Value<V>; 2] {
    // A wild sinks below a natural ace, and both are 13 in the end.
    let numbers = V::table([15, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 14, 14, 0]);
    let mut five = Five([V::zero(); 5]);
    for at in 0..2 {
        let mut part = Five([V::zero(); 5]);
        for &card in cards[at] {
            part.insert(numbers.look(if_suited(card, suit)));
        }
        for &number in &part.0[..most[at]] {
            five.insert(number);
        }
    }
    let (mut naturals, mut none) = (V::all8(7), suit.eq8(V::zero()));
    for at in 0..5 {
        if at < style.played() {
            naturals = naturals.add8(five.0[at].eq8(V::all8(14)));
            none = none | five.0[at].eq8(V::zero());
        }
        five.0[at] = if at < style.played() { five.0[at].min8(V::all8(13)) } else { V::zero() };
    }
    valued(style, five.0, if style.natural_wins() { naturals } else { V::zero() }, none)
}

/// The same where no rank repeats, from the ranks that the board, the hole and both hold in the suit.
#[inline(always)]
pub fn limited<V: Lanes, const K: u8>(
    style: Style<K>,
    suited: &[[Source<V>; 3]; 2],
    suit: V,
) -> [Value<V>; 2] {
    let (mut ranks, mut naturals) = ([V::zero(); 2], [V::zero(); 2]);
    for side in 0..2 {
        // A wild is worth at least the card that it keeps out, so each part plays its wilds first.
        let mut wilds = V::zero();
        for at in 0..2 {
            let (part, most) = (&suited[side][at], suited[side][1 - at].others);
            ranks[side] = ranks[side] | part.ranks.0[0].first_few(most - part.wilds, 5);
            wilds = wilds + part.wilds.min(most);
        }
        ranks[side] = ranks[side].filled(wilds, 5);
        if style.natural_wins() || style.played() < 5 {
            ranks[side] = ranks[side].first_few(V::all(style.played() as u16), 5);
        }
        if style.natural_wins() {
            naturals[side] = V::all(7) - Groups::unpaired(ranks[side]).wilds_played(&suited[side]);
        }
    }
    valued(style, Five::of(ranks).0, naturals[0].pack(naturals[1]), suit.eq8(V::zero()))
}

/// The flush of the five natural ranks in each lane's mask, which is empty where there is none.
#[inline(always)]
pub fn of_five<V: Lanes, const K: u8>(style: Style<K>, ranks: [V; 2]) -> [Value<V>; 2] {
    let five = Five::of(ranks).0;
    valued(style, five, V::zero(), five[0].eq8(V::zero()))
}

#[inline(always)]
fn valued<V: Lanes, const K: u8>(
    style: Style<K>,
    five: [V; 5],
    naturals: V,
    none: V,
) -> [Value<V>; 2] {
    let [first, second, third, fourth, fifth] = five;
    let cell = (V::all8(style.0.strength[FLUSH]) | first).without(none);
    let (upper, lower) = ((second << 4 | third).without(none), (fourth << 4 | fifth).without(none));
    let naturals = naturals.without(none);
    [
        Value { major: upper.zip_low(cell), minor: naturals.zip_low(lower) },
        Value { major: upper.zip_high(cell), minor: naturals.zip_high(lower) },
    ]
}
