//! Hands made of equal ranks: from high card to five of a kind.

use wildodds_rules::category::{
    FIVE_OF_A_KIND, FULL_HOUSE, GROUPED, HIGH_CARD, ONE_PAIR, QUADS, TRIPS, TWO_PAIR,
};
use wildodds_rules::rules::Ranking;

use super::super::held::Ranks;
use super::super::masks::{ALL_RANKS, Masks};
use super::super::value::Value;
use super::sources::{Partial, Source};
use crate::evaluate::Scoring;
use crate::lanes::Lanes;

/// `Scoring::group_strength` under the standard order.
pub const STANDARD: [u8; 16] = {
    let (mut table, mut at) = ([0; 16], 0);
    while at < GROUPED.len() {
        let (category, first, second) = GROUPED[at];
        table[2 * first + second / 2] = (category as u8) << 4;
        at += 1;
    }
    table
};

#[inline(always)]
pub fn value<V: Lanes>(strength: V, lead: V, second: V, kickers: V) -> Value<V> {
    Value { major: ((strength | lead.number()) << 8) | second.number(), minor: kickers.reversed() }
}

/// The ranks that play, as masks: `size` cards of the lead, any second pair, and the kickers.
#[derive(Clone, Copy)]
pub struct Groups<V> {
    pub lead: V,
    pub size: V,
    pub second: V,
    pub kickers: V,
}

impl<V: Lanes> Groups<V> {
    #[inline(always)]
    pub fn unpaired(kickers: V) -> Self {
        Groups { lead: V::zero(), size: V::zero(), second: V::zero(), kickers }
    }

    #[inline(always)]
    pub fn ranks(self) -> V {
        self.lead | self.second | self.kickers
    }

    /// With no group, the first kicker leads.
    #[inline(always)]
    pub fn led(self) -> Self {
        let top = self.kickers.first() & self.lead.is_zero();
        let size = self.size.max(V::all(1));
        Groups { lead: self.lead | top, size, second: self.second, kickers: self.kickers ^ top }
    }

    #[inline(always)]
    pub fn value(self, strengths: [u8; 16]) -> Value<V> {
        let kind = self.size + self.size + V::all(1) + self.second.is_zero();
        value(V::table(strengths).look(kind), self.lead, self.second, self.kickers)
    }

    /// How many of its cards are not among these.
    #[inline(always)]
    pub fn lacking(self, ranks: &Ranks<V>) -> V {
        let once = (self.second | self.kickers).without(ranks.0[0]).count();
        let twice = self.second.without(ranks.0[1]).min(V::all(1));
        self.size.sub_to_zero(ranks.times(self.lead, 5)) + once + twice
    }

    /// The fewest wilds and bugs that make it, beside these natural cards.
    #[inline(always)]
    pub fn wilds_played<const N: usize>(self, naturals: &[Source<V>; N]) -> V {
        let mut wilds = V::zero();
        for source in naturals {
            wilds = wilds.max(source.wilds_for(self.lacking(&source.ranks)));
        }
        wilds
    }
}

/// The best `played` of `size` cards, where the largest group wins: every wild joins it.
#[inline(always)]
pub fn largest<V: Lanes>(ranks: &Ranks<V>, wilds: V, size: usize, played: usize) -> Groups<V> {
    let (mut leaders, mut group) = (ranks.0[0], wilds + V::all(5));
    for level in 1..5 {
        let empty = ranks.0[level].is_zero();
        leaders = (leaders & empty) | ranks.0[level];
        group = group + empty;
    }
    let spare = group.exceeds(played);
    if size <= played {
        // Only wilds with no rank to join come to too many. They are aces.
        (leaders, group) = (leaders - spare, group + spare);
    } else if spare.any() {
        // With cards to spare, a higher rank that is held less often may fill the hand too.
        let mut full = V::zero();
        for level in 0..5 {
            full = full | (ranks.0[level] & (wilds + V::all(level as u16 + 1)).exceeds(played - 1));
        }
        leaders = spare.pick(full | wilds.exceeds(played - 1), leaders);
        group = group.min(V::all(played as u16));
    }
    let lead = leaders.first();
    let room = V::all(played as u16) - group;
    let second = (ranks.0[1].without(lead) & room.exceeds(1)).first();
    let unpaired = second.is_zero();
    let mut kickers = ranks.0[0].without(lead | second);
    if size > played {
        kickers = kickers.first_few(room - V::all(2).without(unpaired), 4);
    }
    Groups { lead, size: group, second, kickers }
}

/// The best reading under any order of categories, in each of `lanes`. A hand with no group has
/// only kickers. For a low, the ranks of `sources` ascend.
#[inline(always)]
pub fn best_reading<V: Lanes, const N: usize>(
    scoring: &Scoring,
    sources: &[Source<V>; N],
    played: usize,
    lanes: V,
) -> Groups<V> {
    V::outlined(
        #[inline(always)]
        || search::<V, N, false>(scoring, sources, played, lanes),
    )
}

/// Each lane takes the best groups that it can, and then its kickers. Under an unusual order there may
/// be too few ranks left for those, and it then strikes out a group and starts again.
/// `LARGEST_WINS` tells the compiler of a high hand whose groups are in the usual order.
#[inline(always)]
pub fn search<V: Lanes, const N: usize, const LARGEST_WINS: bool>(
    scoring: &Scoring,
    sources: &[Source<V>; N],
    played: usize,
    lanes: V,
) -> Groups<V> {
    let (empty, all, is_high) = (
        Partial::new(sources),
        V::all(ALL_RANKS),
        LARGEST_WINS || scoring.share.ranking == Ranking::High,
    );
    let priority =
        if LARGEST_WINS { &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10] } else { &scoring.group_priority };
    // By the size of the group. Where there is none, a bit that is no rank stands in for the lead.
    let mut leads = [
        V::all(ALL_RANKS + 1),
        V::zero(),
        empty.fitting(2),
        empty.fitting(3),
        empty.fitting(4),
        empty.fitting(5),
    ];
    // Two groups that are not from two pairs held would make one larger group, which is usually better.
    let pairs = sources[N - 1].ranks.0[1];
    let in_twos = pairs.without(pairs.eq(pairs.first()));
    let mut two_pairs = leads[2] & if priority[TRIPS] > priority[TWO_PAIR] { in_twos } else { all };
    let mut houses = leads[3] & if priority[QUADS] > priority[FULL_HOUSE] { in_twos } else { all };
    let mut seconds = all;
    if is_high && priority[HIGH_CARD].max(priority[ONE_PAIR]) > priority[TWO_PAIR] {
        // Most of the starting again is spared by seeing that there are too few different ranks.
        let most = sources[N - 1].ranks.0[0].count() + sources[N - 1].wilds;
        for size in [0, 2, 3] {
            leads[size] = leads[size] & most.exceeds(played.saturating_sub(size.max(1)));
        }
        two_pairs = two_pairs & most.exceeds(played.saturating_sub(3));
    }
    loop {
        let mut leader = Leader { priority: V::zero(), groups: Groups::unpaired(V::zero()) };
        leader.offer(priority[HIGH_CARD], 0, leads[0] & lanes);
        for size in 2..6 {
            if size <= played {
                leader.offer(
                    priority[[ONE_PAIR, TRIPS, QUADS, FIVE_OF_A_KIND][size - 2]],
                    size,
                    leads[size] & lanes,
                );
            }
        }
        // A low seldom comes to two groups.
        let is_wanted = is_high || (lanes & leader.is_below(priority[TWO_PAIR])).any();
        if played >= 4 && is_wanted {
            // In a low, the higher of two pairs leads, but comes later in the mask.
            let open = lanes & leader.is_below(priority[TWO_PAIR]);
            let second = second_pair(empty, 2, !is_high, open, &mut two_pairs, &mut seconds);
            leader.offer_two(priority[TWO_PAIR], 2, two_pairs & open, second);
        }
        if played >= 5 && is_wanted {
            let open = lanes & leader.is_below(priority[FULL_HOUSE]);
            let second = second_pair(empty, 3, false, open, &mut houses, &mut { all });
            leader.offer_two(priority[FULL_HOUSE], 3, houses & open, second);
        }
        let mut best = leader.groups;
        best.lead = best.lead.first() & all;
        let unpaired = best.second.is_zero();
        let paired = V::all(2).without(unpaired);
        let room = (V::all(played as u16) - best.size - paired) & leader.priority.exceeds(0);
        let grouped = empty.with(best.lead, best.size, 4).with(best.second, paired, 2);
        let (kickers, short) = grouped.kickers(all ^ best.lead ^ best.second, room);
        if LARGEST_WINS || !short.any() {
            return Groups { kickers, ..best };
        }
        let struck = V::all(u16::MAX) ^ empty.commoner(best.second | (best.lead & unpaired), 4);
        seconds = seconds.without(struck & short.without(unpaired));
        for size in 0..5 {
            let fails = short & unpaired & best.size.eq(V::all(size as u16));
            leads[size] = leads[size].without(struck & fails);
        }
    }
}

/// The best category offered so far, with all the leads that it could have.
struct Leader<V> {
    priority: V,
    groups: Groups<V>,
}

impl<V: Lanes> Leader<V> {
    #[inline(always)]
    fn is_below(&self, priority: u16) -> V {
        V::all(priority).gt(self.priority)
    }

    /// Returns the lanes that take it.
    #[inline(always)]
    fn offer(&mut self, priority: u16, size: usize, leads: V) -> V {
        let takes = self.is_below(priority).without(leads.is_zero());
        self.priority = self.priority.max(V::all(priority) & takes);
        self.groups.size = takes.pick(V::all(size as u16), self.groups.size);
        self.groups.lead = takes.pick(leads, self.groups.lead);
        takes
    }

    /// The same with a second pair. These come last.
    #[inline(always)]
    fn offer_two(&mut self, priority: u16, size: usize, leads: V, second: V) {
        self.groups.second = self.offer(priority, size, leads).pick(second, self.groups.second);
    }
}

/// The first of `seconds` that makes a pair beside `size` cards of the first of `leads`, in the `open`
/// lanes. It strikes out each lead that has none, and the next starts with all the seconds.
#[inline(always)]
fn second_pair<V: Lanes, const N: usize>(
    empty: Partial<V, N>,
    size: usize,
    leads_later: bool,
    open: V,
    leads: &mut V,
    seconds: &mut V,
) -> V {
    loop {
        let lead = leads.first() & open;
        let others = if leads_later { lead - V::all(1) } else { V::all(ALL_RANKS) ^ lead };
        let pairs = empty.with(lead, V::all(size as u16), size).fitting(2) & others & *seconds;
        let fails = pairs.is_zero().without(lead.is_zero());
        (*leads, *seconds) = (*leads ^ (lead & fails), *seconds | fails);
        if size == 2 && !leads_later {
            // The lower of two pairs is among the leads too, so the last of them has no second.
            *leads = leads.without(fails & leads.eq(leads.first()));
        }
        if !leads_later && (N == 1 || (*leads & fails).any()) {
            *leads = leads.without(fails.without(empty.commoner(lead, size)));
        }
        if !(*leads & fails).any() {
            return pairs.first().without(lead.is_zero());
        }
    }
}
