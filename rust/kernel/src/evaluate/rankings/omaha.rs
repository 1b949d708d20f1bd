//! Exactly two own cards and three shared ones, with no wilds, and no choice tried.
//!
//! Each kind of hand is read off the masks of the hole and of the board, so the cost hardly depends on
//! how many cards the hole has. A kind need only be right where no better one is there to take over.

use wildodds_rules::category::FIVE_OF_A_KIND;

use super::super::held::{self, Held, Ranks};
use super::super::masks::Masks;
use super::super::seats::ValueSeats;
use super::super::style::{NATURAL, Style};
use super::super::value::Value;
use super::straights::full_windows;
use super::{flushes, groups, lows, straights};
use crate::lanes::{Kernel, Lanes, Row};

/// A mask where `condition` is not 0, and nothing elsewhere.
#[inline(always)]
fn given<V: Lanes>(mask: V, condition: V) -> V {
    mask.without(condition.is_zero())
}

/// The first of two masks that is not empty.
#[inline(always)]
fn or_else<V: Lanes>(first: V, second: V) -> V {
    first | (second & first.is_zero())
}

/// From high card to four of a kind. Once a group's rank is chosen, the hole's copies of it say how
/// many of the two own cards it takes, and that says where the rest must come from.
#[inline(always)]
fn grouped<V: Lanes>(hole: &Ranks<V>, board: &Ranks<V>, strengths: [u8; 16]) -> Value<V> {
    let ([own, own_pairs, ..], [shared, shared_pairs, shared_trips, ..]) = (hole.0, board.0);
    let matched = own & shared;
    let matched_twice = matched ^ matched.first();
    let quads = (own_pairs & shared_pairs) | (own & shared_trips);
    let (sets, fills) = (own_pairs & shared, own & shared_pairs);
    let trips = shared_trips | sets | fills;
    let houses =
        given(shared_trips, own_pairs) | given(sets, shared_pairs) | given(fills, matched_twice);
    // A pair in the hole goes with none but one on the board, so two matched cards may beat it.
    let pairs = matched | shared_pairs | given(own_pairs, shared_pairs | matched_twice.is_zero());
    let lead = or_else(quads, or_else(houses, or_else(trips, pairs))).first();
    let (no_quads, no_trips) = (quads.is_zero(), trips.is_zero());
    let size = V::all(4) + no_quads + no_trips + lead.is_zero();

    // These are all ones, and so -1, where the lead takes no own card, and where it takes under two.
    let (takes_none, under_two) = ((lead & own).is_zero(), (lead & own_pairs).is_zero());
    let takes_one = under_two.without(takes_none);
    let in_any = (own_pairs & takes_none) | (matched & takes_one) | shared_pairs.without(under_two);
    let in_two_pair = (matched & takes_none) | (shared_pairs & takes_one);
    let second = ((in_any | (in_two_pair & no_trips)).without(lead) & no_quads).first();
    let unpaired = second.is_zero();

    let from_second = V::all(2) + (second & own).is_zero() + (second & own_pairs).is_zero();
    let own_left = (V::zero() - takes_none - under_two).sub_to_zero(from_second);
    let left = V::all(5) - size - V::all(2).without(unpaired) - lead.is_zero();
    let grouped = lead | second;
    let kickers = own.without(grouped).first_few(own_left, 2)
        | shared.without(grouped).first_few(left - own_left, 3);
    // With no group, the best of the five leads.
    let lead = or_else(lead, kickers.first());
    let strength = V::table(strengths).look(size + size + V::all(1) + unpaired);
    groups::value(strength, lead, second, kickers.without(lead))
}

/// The ranks that top a window of five in which at least two are held, and at least three.
#[inline(always)]
fn windows<V: Lanes>(ranks: V) -> [V; 2] {
    let [ones, first, second] = straights::in_windows(ranks, 5);
    [first | second, straights::majority(first, second, ones)]
}

/// What is worked out once for a board.
struct OmahaBoard<V> {
    ranks: [Ranks<V>; 2],
    /// The one suit of which it has three, if any, and its ranks in that suit.
    suit: V,
    suited: [V; 2],
    /// The windows of which it has three ranks.
    threes: [V; 2],
}

impl<V: Lanes> OmahaBoard<V> {
    #[inline(always)]
    fn of(style: Style<NATURAL>, cards: &[Row]) -> Self {
        let held = Held::<V>::nothing().and(style, cards);
        let (ranks, suit) = (held.ranks.sides(), held.long_suits(3));
        let (mut suited, mut threes) = (held::suited([cards, &[]], suit), [V::zero(); 2]);
        for side in 0..2 {
            suited[side] = given(suited[side], suit.widen(side));
            threes[side] = windows(straights::with_low_ace(style, ranks[side].0[0]))[1];
        }
        OmahaBoard { ranks, suit, suited, threes }
    }
}

/// With the size of the hole known to the compiler, and no card twice in the deck, unless `OWN` is 0.
pub struct Omaha<'a, const OWN: usize>(pub ValueSeats<'a>);

impl<const OWN: usize> Kernel for Omaha<'_, OWN> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let ValueSeats { scoring, seats, cards, values, lows, .. } = self.0;
        let style = Style::<NATURAL>(scoring);
        let has_copies = OWN == 0 && scoring.most_copies > 1;
        let mut counted = seats[0].board.start;
        let mut board = OmahaBoard::<V>::of(style, &cards[seats[0].board.clone()]);
        for (at, (seat, values)) in seats.iter().zip(values).enumerate() {
            if seat.board.start != counted {
                (counted, board) =
                    (seat.board.start, OmahaBoard::of(style, &cards[seat.board.clone()]));
            }
            let own =
                if OWN == 0 { &cards[seat.own.clone()] } else { &cards[seat.own.start..][..OWN] };
            let hole = Held::<V>::nothing().and(style, own).ranks.sides();
            let suited = held::suited([own, &[]], board.suit);
            let (mut best, mut low, mut five) =
                ([Value::none(); 2], [Value::none(); 2], [V::zero(); 2]);
            for side in 0..2 {
                let (ranks, shared) = (hole[side].0[0], board.ranks[side].0[0]);
                let own = straights::with_low_ace(style, ranks);
                let tops = full_windows(own | straights::with_low_ace(style, shared))
                    & windows(own)[0]
                    & board.threes[side];
                let straight = straights::topped(style, tops, V::zero());
                best[side] = grouped(&hole[side], &board.ranks[side], scoring.group_strength)
                    .or_better(straight);
                if has_copies {
                    let lead = (hole[side].0[1] & board.ranks[side].0[2]).first();
                    let strength = V::all(scoring.strength[FIVE_OF_A_KIND] as u16);
                    let fives = groups::value(strength, lead, V::zero(), V::zero());
                    best[side] = best[side].or_better(fives.unless(lead.is_zero()));
                }

                let (own, shared) = (suited[side], board.suited[side]);
                let two = given(own.first_few(V::all(2), 2), shared);
                five[side] = given(two | shared.first_few(V::all(3), 3), two ^ two.first());
                let own = straights::with_low_ace(style, given(own, shared));
                let shared = straights::with_low_ace(style, shared);
                if full_windows(own | shared).any() {
                    let tops = full_windows(own | shared) & windows(own)[0] & windows(shared)[1];
                    best[side] = best[side].or_better(straights::topped(style, tops, V::all(1)));
                }
                if !lows.is_empty() {
                    low[side] = lows::of_two_and_three(ranks, board.ranks[side].0[0]);
                }
            }
            let flushes = match has_copies {
                true => flushes::limited_with_copies(
                    style,
                    [&cards[seat.board.clone()], own],
                    [3, 2],
                    board.suit,
                ),
                false => flushes::of_five(style, five),
            };
            values.set([best[0].or_better(flushes[0]), best[1].or_better(flushes[1])]);
            if let Some(values) = lows.get_mut(at) {
                values.set(low);
            }
        }
    }
}
