//! Any limit on the cards from the hole and from the board, with any deck and no choice tried.

use wildodds_rules::rules::Ranking;

use super::super::held::{self, Held, Ranks};
use super::super::masks::ACE_BIT;
use super::super::seats::ValueSeats;
use super::super::style::{ANY, Style};
use super::super::value::Value;
use super::groups::{self, Groups};
use super::sources::{Partial, Source, with_bugs};
use super::{flushes, lows, straights};
use crate::lanes::{Kernel, Lanes, Row};

/// A seat's cards. Each array has the board, then the hole, and then any entry for both together.
struct Limited<'a, V, const K: u8> {
    style: Style<'a, K>,
    cards: [&'a [Row]; 2],
    most: [usize; 2],
    /// For each side of the batch.
    naturals: [[Source<V>; 3]; 2],
    bugs: [[V; 3]; 2],
    /// The suits of which each has enough for a flush.
    suits: [V; 3],
}

impl<'a, V: Lanes, const K: u8> Limited<'a, V, K> {
    #[inline(always)]
    fn new(style: Style<'a, K>, most: [usize; 2]) -> Self {
        let (zero, cards) = (V::zero(), [&[][..]; 2]);
        let naturals = [[Source::whole(Ranks::singles(zero), zero)[0]; 3]; 2];
        Limited { style, cards, most, naturals, bugs: [[zero; 3]; 2], suits: [zero; 3] }
    }

    /// Counts one of the three, as these cards beside those `held`.
    #[inline(always)]
    fn set(&mut self, part: usize, held: &Held<V>, cards: &[Row]) -> Held<V> {
        let style = self.style;
        let held = style.run::<V, _>(
            #[inline(always)]
            || held.and(style, cards),
        );
        let (ranks, others) = (held.ranks.sides(), [self.most[1], self.most[0], 0][part]);
        self.suits[part] = held.long_suits(self.style.played() - others);
        for side in 0..2 {
            let (wilds, others) = (held.wilds.widen(side), V::all(others as u16));
            self.naturals[side][part] = Source { ranks: ranks[side], wilds, others };
            self.bugs[side][part] = held.bugs.widen(side);
        }
        held
    }

    /// These ranks of the board and of the hole, for a straight or a flush, in which bugs are wild.
    #[inline(always)]
    fn singles(&self, board: V, own: V, side: usize) -> [Source<V>; 3] {
        let mut sources = self.naturals[side];
        for at in 0..3 {
            sources[at].ranks = Ranks::singles([board, own, board | own][at]);
            if self.style.bugs() {
                sources[at].wilds = sources[at].wilds + self.bugs[side][at];
            }
        }
        sources
    }

    #[inline(always)]
    fn flush_suits(&self) -> V {
        self.suits[0] & self.suits[1] & self.suits[2]
    }

    #[inline(always)]
    fn grouped(&self, side: usize) -> Value<V> {
        let (style, naturals) = (self.style, &self.naturals[side]);
        let with_aces;
        let sources = if style.bugs() {
            with_aces = with_bugs(style, *naturals, self.bugs[side], ACE_BIT);
            &with_aces
        } else {
            naturals
        };
        let groups = match K {
            ANY => groups::best_reading(style.0, sources, style.played(), V::all(u16::MAX)),
            _ => groups::search::<V, 3, true>(style.0, sources, 5, V::all(u16::MAX)),
        }
        .led();
        let mut value = groups.value(style.0.group_strength);
        if style.natural_wins() {
            value = value.with_wilds_played(groups.wilds_played(naturals));
        }
        value.unless(groups.lead.is_zero())
    }

    #[inline(always)]
    fn straight(&self, board: V, own: V, side: usize, suit: V) -> Value<V> {
        self.style.run::<V, _>(
            #[inline(always)]
            move || straights::best(self.style, &self.singles(board, own, side), suit),
        )
    }

    #[inline(always)]
    fn high(&self) -> [Value<V>; 2] {
        let style = self.style;
        let mut values = style.each_side(
            #[inline(always)]
            |side| {
                let [board, own, _] = &self.naturals[side];
                let straight = self.straight(board.ranks.0[0], own.ranks.0[0], side, V::zero());
                self.grouped(side).or_better(straight)
            },
        );
        let mut suits = self.flush_suits();
        while suits.any() {
            let suit = suits & V::zero().sub8(suits);
            suits = suits ^ suit;
            let board = held::suited([self.cards[0], &[]], suit);
            let own = held::suited([self.cards[1], &[]], suit);
            let flushes = if style.flushes_repeat_ranks() {
                flushes::limited_with_copies(style, self.cards, self.most, suit)
            } else {
                let suited = [self.singles(board[0], own[0], 0), self.singles(board[1], own[1], 1)];
                flushes::limited(style, &suited, suit)
            };
            for side in 0..2 {
                // With no ranks in the lanes that have no suit, the search can often stop early.
                let (suit, none) = (suit.widen(side), suit.widen(side).is_zero());
                let run =
                    self.straight(board[side].without(none), own[side].without(none), side, suit);
                values[side] = values[side].or_better(flushes[side]).or_better(run);
            }
        }
        values
    }

    #[inline(always)]
    fn eight_or_better(&self, side: usize) -> Value<V> {
        let mut naturals = self.naturals[side];
        for source in &mut naturals {
            source.ranks = Ranks::singles(lows::ascending(source.ranks.0[0]));
        }
        let mut sources = naturals;
        for at in 0..3 {
            sources[at].ranks.0[0] =
                sources[at].ranks.0[0] | self.bugs[side][at].min(V::all(ACE_BIT));
        }
        let five = Partial::new(&sources).unpaired(V::all(0xFF), 5);
        lows::value(self.style, Groups::unpaired(five), &naturals)
    }

    /// In deuce-to-seven, it is no value where a straight or a flush may be unavoidable.
    #[inline(always)]
    fn low(&self, side: usize) -> Value<V> {
        let mut naturals = self.naturals[side];
        let groups = lows::best(self.style, &mut naturals, self.bugs[side]);
        let value = lows::value(self.style, groups, &naturals);
        match self.style.0.share.ranking {
            Ranking::DeuceToSeven => value.unless(self.may_flush(groups, &naturals, side)),
            _ => value,
        }
    }

    /// The lanes where this deuce-to-seven hand needs no wild, and no card is sure to break its suit.
    #[inline(always)]
    fn may_flush(&self, groups: Groups<V>, naturals: &[Source<V>; 3], side: usize) -> V {
        let (mut suits, mut may_flush) = (self.flush_suits(), V::zero());
        if !suits.any() {
            return may_flush;
        }
        // A card can play if the other part lacks its rank, or leaves room for one more.
        let mut playable = [groups.ranks(); 2];
        for at in 0..2 {
            let other = &naturals[1 - at];
            let has_room = other.others.gt(groups.lacking(&other.ranks));
            playable[at] = lows::turned(playable[at].without(other.ranks.0[0].without(has_room)));
        }
        while suits.any() {
            let suit = suits & V::zero().sub8(suits);
            suits = suits ^ suit;
            let breaking = (held::off_suit([self.cards[0], &[]], suit)[side] & playable[0])
                | (held::off_suit([self.cards[1], &[]], suit)[side] & playable[1]);
            may_flush = may_flush | breaking.is_zero().without(suit.widen(side).is_zero());
        }
        may_flush & groups.wilds_played(naturals).is_zero()
    }
}

/// `LOW` is for ace-to-five with no qualifier, and deuce-to-seven.
pub struct UseHole<'a, const K: u8, const LOW: bool>(pub ValueSeats<'a>);

impl<const K: u8, const LOW: bool> Kernel for UseHole<'_, K, LOW> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let ValueSeats { scoring, seats, sizes, cards, values, lows } = self.0;
        let (style, share) = (Style::<K>(scoring), &scoring.share);
        let most = scoring.most_played(sizes);
        let (mut counted, mut shared) = (usize::MAX, Held::<V>::nothing());
        let mut hand = Limited::new(style, most);
        for (at, (seat, values)) in seats.iter().zip(values).enumerate() {
            let (board, own) = (&cards[seat.board.clone()], &cards[seat.own.clone()]);
            if seat.board.start != counted {
                (counted, shared) = (seat.board.start, hand.set(0, &Held::nothing(), board));
            }
            hand.cards = [board, own];
            hand.set(1, &Held::nothing(), own);
            hand.set(2, &shared, own);
            let eights = if LOW {
                values.set(style.each_side(
                    #[inline(always)]
                    |side| hand.low(side),
                ));
                None
            } else if share.qualified {
                Some(values)
            } else {
                values.set(hand.high());
                lows.get_mut(at)
            };
            if let Some(values) = eights {
                values.set(style.each_side(
                    #[inline(always)]
                    |side| hand.eight_or_better(side),
                ));
            }
        }
    }
}
