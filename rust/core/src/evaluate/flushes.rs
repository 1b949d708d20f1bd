//! Flushes and straight flushes within one suit.

use super::held::Ranks;
use super::masks::{ACE_BIT, Masks};
use super::straights;
use super::style::Style;
use super::value::Value;
use crate::cards::category::{FLUSH, STRAIGHT_FLUSH};
use crate::lanes::Lanes;

/// The best hand in a suit, in lanes where its `ranks` and `fill` wilds are enough for a flush.
#[inline(always)]
pub fn best<V: Lanes, const K: u8>(style: Style<K>, ranks: &Ranks<V>, fill: V) -> Value<V> {
    let (played, any_wild) = (style.played(), style.wilds() || style.bugs());
    // A wild is another ace where that is allowed, and otherwise the best card missing.
    let as_aces = any_wild && style.double_ace_flush();
    let mut left = ranks.0;
    if any_wild && !as_aces {
        left[0] = left[0].filled(fill, 5);
    }
    let mut cards = [V::zero(); 5];
    for place in 0..5 {
        let mut card = left[0].first();
        cards[place] = card;
        if as_aces {
            let wild = fill.exceeds(place);
            card = card.without(wild);
            cards[place] = card | (wild >> 15);
        }
        for level in 0..style.copies().min(4 - place) {
            let last_copy =
                if level + 1 < style.copies() { card.without(left[level + 1]) } else { card };
            left[level] = left[level].without(last_copy);
        }
    }
    if played < 5 {
        (cards[3], cards[4]) = (if played == 4 { cards[3] } else { V::zero() }, V::zero());
    }
    let cell = V::all(style.0.strength[FLUSH] as u16) | cards[0].number();
    let mut flush = Value {
        major: (cell << 8) | (cards[1].number() << 4) | cards[2].number(),
        minor: (cards[3].number() << 12) | (cards[4].number() << 8),
    };
    if style.natural_wins() {
        flush = flush.with_wilds_played(if as_aces {
            fill.min(V::all(played as u16).sub_to_zero(ranks.times(V::all(ACE_BIT), 5)))
        } else {
            (cards[0] | cards[1] | cards[2] | cards[3] | cards[4]).without(ranks.0[0]).count()
        });
    }
    flush.or_better(straights::best(style, STRAIGHT_FLUSH, ranks.0[0], fill))
}
