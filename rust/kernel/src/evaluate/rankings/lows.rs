//! Lows. Each picks its cards, values them as a high hand, and turns that value over.

use wildodds_rules::rules::Ranking;

use super::super::held::Ranks;
use super::super::masks::{ACE_BIT, ALL_RANKS, Masks};
use super::super::style::{DEUCE_TO_SEVEN, Style};
use super::super::value::Value;
use super::groups::{self, Groups, STANDARD};
use super::sources::{Partial, Source, with_bugs};
use super::straights;
use crate::lanes::Lanes;

/// From ace, king .. two at bits 0 to 12, to ace, two .. king.
#[inline(always)]
pub fn ascending<V: Lanes>(mask: V) -> V {
    let reversed = mask.reversed();
    // Reversed, the two is at bit 3 and the ace at 15. Shifting left drops the ace, to come in at 0.
    ((reversed << 1) >> 3) | (reversed >> 15)
}

/// The 13 ranks in the opposite order.
#[inline(always)]
pub fn turned<V: Lanes>(mask: V) -> V {
    mask.reversed() >> 3
}

/// The best ace-to-five low, looking at up to `LEVELS` cards of each rank; and how many cards it
/// is short. It takes the lowest different ranks, and then as few repeats as it must, lowest first.
#[inline(always)]
pub fn lowest<V: Lanes, const K: u8, const LEVELS: usize>(
    style: Style<K>,
    ranks: &Ranks<V>,
    naturals: &Ranks<V>,
    wilds: V,
    played: usize,
) -> (Value<V>, V) {
    let mut chosen = Ranks::singles(V::zero());
    let (mut short, mut wilds_played) = (V::all(played as u16), V::zero());
    for level in 0..LEVELS {
        let mut choices = ascending(ranks.0[level]);
        if level == 0 && style.wilds() {
            choices = choices.filled(wilds, 5);
        }
        let taken = choices.first_few(short, 5 / (level + 1));
        short = short - taken.count();
        chosen.0[level] = turned(taken);
        if style.natural_wins() {
            wilds_played = wilds_played + taken.without(ascending(naturals.0[level])).count();
        }
        if !short.any() {
            break;
        }
    }
    let mut value = groups::largest(&chosen, V::zero(), played, played).value(STANDARD);
    if style.natural_wins() {
        value = value.with_wilds_played(wilds_played);
    }
    (value, short)
}

/// The value of a low whose ranks ascend, as do those of the natural cards that it is made from.
#[inline(always)]
pub fn value<V: Lanes, const K: u8, const N: usize>(
    style: Style<K>,
    groups: Groups<V>,
    naturals: &[Source<V>; N],
) -> Value<V> {
    let (lead, second) = (turned(groups.lead), turned(groups.second));
    let descending = Groups { lead, second, kickers: turned(groups.kickers), ..groups }.led();
    let mut value = descending.value(STANDARD).as_low();
    if style.natural_wins() {
        value = value.with_wilds_played(groups.wilds_played(naturals));
    }
    value.unless(descending.lead.is_zero())
}

/// The best low of five cards, flushes aside, with its ranks ascending. It turns `naturals` the same
/// way. In deuce-to-seven it is none where only a straight or worse can be made.
#[inline(always)]
pub fn best<V: Lanes, const K: u8, const N: usize>(
    style: Style<K>,
    naturals: &mut [Source<V>; N],
    bugs: [V; N],
) -> Groups<V> {
    let aces_low = K != DEUCE_TO_SEVEN && style.0.share.ranking == Ranking::AceToFive;
    for source in naturals.iter_mut() {
        for ranks in &mut source.ranks.0 {
            *ranks = if aces_low { ascending(*ranks) } else { turned(*ranks) };
        }
    }
    let sources = with_bugs(style, *naturals, bugs, if aces_low { ACE_BIT } else { 1 << 12 });
    let mut five = Partial::new(&sources).unpaired(V::all(ALL_RANKS), 5);
    if !aces_low {
        five = past_straights(Partial::new(&sources), five);
    }
    if !five.is_zero().any() {
        return Groups::unpaired(five);
    }
    let groups = groups::best_reading(style.0, &sources, 5, five.is_zero());
    Groups { kickers: groups.kickers | five, ..groups }
}

/// The lowest five different ranks that are no straight, or none, given the lowest `five` of all.
#[inline(always)]
fn past_straights<V: Lanes, const N: usize>(empty: Partial<V, N>, mut five: V) -> V {
    let mut tops = empty.fitting(1).without(five | (five - V::all(1)));
    loop {
        let straight = five & five.eq(five.first().mul(V::all(0x1F)));
        if !straight.any() {
            return five;
        }
        // Where the lowest five are a straight, no others have that top card.
        let top = tops.first();
        let rest = empty.with(top, V::all(1), 1).unpaired(top - V::all(1), 4);
        five = straight.is_zero().pick(five, (top | rest).without(top.is_zero()));
        tops = tops ^ top;
    }
}

/// Eight or better, from exactly two of the natural ranks in the hole and three on the board. No more
/// than two can be the hole's alone, or three the board's, and any five such ranks can be played.
#[inline(always)]
pub fn of_two_and_three<V: Lanes>(hole: V, board: V) -> Value<V> {
    let (hole, board) = (ascending(hole) & V::all(0xFF), ascending(board) & V::all(0xFF));
    let alone =
        hole.without(board).first_few(V::all(2), 2) | board.without(hole).first_few(V::all(3), 3);
    let five = (alone | (hole & board)).first_few(V::all(5), 5);
    let ranks = turned(five);
    let value = groups::value(V::zero(), ranks.first(), V::zero(), ranks ^ ranks.first());
    value.as_low().unless(V::all(5).gt(five.count()))
}

/// The least that at most five cards can make, flushes aside, as a high value. `suit` is not 0
/// where they are natural cards of one suit.
#[inline(always)]
pub fn deuce_to_seven<V: Lanes, const K: u8>(
    style: Style<K>,
    mut ranks: Ranks<V>,
    wilds: V,
    suit: V,
    size: usize,
) -> Value<V> {
    if style.wilds() {
        // Wilds take the lowest ranks missing. The only straight that can make is 2-3-4-5-6:
        // then the last wild moves up to the seven, or to the eight past 3-4-5-6.
        let held = turned(ranks.0[0]);
        let mut filled = held.filled(wilds, 5);
        let last = filled ^ held.filled(wilds - V::all(1), 4);
        let next = last.eq(V::all(1)).pick(V::all(0x40), V::all(0x20));
        filled = filled ^ ((last | next) & filled.eq(V::all(0x1F)) & wilds.exceeds(0));
        ranks.0[0] = turned(filled);
    }
    let grouped = groups::largest(&ranks, V::zero(), size, size).value(STANDARD);
    grouped.or_better(straights::best(style, &Source::whole(ranks, V::zero()), suit))
}
