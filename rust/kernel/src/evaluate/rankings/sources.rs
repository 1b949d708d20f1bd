//! Whether a hand can be played from the cards held, with no choice of cards tried.
//!
//! A hand can be played if the cards held lack no more of it than they have wilds. Under `use_hole`,
//! the same must be true of the board alone and of the hole alone, each with as many more as the
//! other may play. By Hall's theorem those three tests are enough. The hands that pass them are the
//! bases of a matroid, so kickers can be taken greedily.

use super::super::held::Ranks;
use super::super::masks::{ALL_RANKS, Masks};
use super::super::style::Style;
use crate::lanes::Lanes;

/// The board, the hole, or both together.
#[derive(Clone, Copy)]
pub struct Source<V> {
    pub ranks: Ranks<V>,
    pub wilds: V,
    /// The most cards that may come from elsewhere.
    pub others: V,
}

impl<V: Lanes> Source<V> {
    /// Cards of which any may play.
    #[inline(always)]
    pub fn whole(ranks: Ranks<V>, wilds: V) -> [Self; 1] {
        [Source { ranks, wilds, others: V::zero() }]
    }

    /// The fewest wilds that play, by this source, in a hand of which it lacks so many cards.
    #[inline(always)]
    pub fn wilds_for(&self, lacking: V) -> V {
        lacking.sub_to_zero(self.others)
    }
}

/// With each source's bugs as aces, which are at this bit.
#[inline(always)]
pub fn with_bugs<V: Lanes, const K: u8, const N: usize>(
    style: Style<K>,
    mut sources: [Source<V>; N],
    bugs: [V; N],
    ace: u16,
) -> [Source<V>; N] {
    if style.bugs() {
        for at in 0..N {
            sources[at].ranks = sources[at].ranks.with_copies(ace, bugs[at]);
        }
    }
    sources
}

/// A hand part way through being chosen.
#[derive(Clone, Copy)]
pub struct Partial<'a, V, const N: usize> {
    sources: &'a [Source<V>; N],
    /// How many more of its cards each source may lack.
    slack: [V; N],
}

impl<'a, V: Lanes, const N: usize> Partial<'a, V, N> {
    #[inline(always)]
    pub fn new(sources: &'a [Source<V>; N]) -> Self {
        let mut slack = [V::zero(); N];
        for at in 0..N {
            slack[at] = sources[at].wilds + sources[at].others;
        }
        Partial { sources, slack }
    }

    /// The ranks of which it could take so many cards.
    #[inline(always)]
    pub fn fitting(&self, copies: usize) -> V {
        let mut ranks = V::all(ALL_RANKS);
        for level in 0..copies {
            for at in 0..N {
                let can_lack = self.slack[at].exceeds(copies - 1 - level);
                ranks = ranks & (self.sources[at].ranks.0[level] | can_lack);
            }
        }
        ranks
    }

    /// The hand with so many cards of `rank`, where no lane's `copies` matters above `most`.
    #[inline(always)]
    pub fn with(mut self, rank: V, copies: V, most: usize) -> Self {
        for at in 0..N {
            let held = self.sources[at].ranks.times(rank, most);
            self.slack[at] = self.slack[at] - copies.sub_to_zero(held);
        }
        self
    }

    /// The ranks that some source holds more often than `rank`, counting up to `most`. Where a
    /// group of this rank leads to no hand, only a group of one of those can.
    #[inline(always)]
    pub fn commoner(&self, rank: V, most: usize) -> V {
        let mut commoner = V::zero();
        for source in self.sources {
            for level in 0..most {
                let held = source.ranks.0[level];
                commoner = commoner | (held & (held & rank).is_zero());
            }
        }
        commoner
    }

    /// The first `count` ranks of `among` that it can take one of each; and the lanes with too few.
    #[inline(always)]
    pub fn kickers(mut self, mut among: V, count: V) -> (V, V) {
        let mut kickers = V::zero();
        for taken in 0..5 {
            among = among & self.fitting(1) & count.exceeds(taken);
            let kicker = among.first();
            for at in 0..N {
                self.slack[at] = self.slack[at] + (self.sources[at].ranks.0[0] & kicker).is_zero();
            }
            (kickers, among) = (kickers | kicker, among ^ kicker);
        }
        (kickers, count.gt(kickers.count()))
    }

    /// The first `count` different ranks of `among` that can play together, or none.
    #[inline(always)]
    pub fn unpaired(self, among: V, count: usize) -> V {
        let (ranks, short) = self.kickers(among, V::all(count as u16));
        ranks.without(short)
    }
}
