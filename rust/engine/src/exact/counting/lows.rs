//! Lows of any number of cards. Only the lowest few ranks held matter, and how often each is held
//! matters only where there are fewer. The kernel values one hand of each such class.
//!
//! Deuce-to-seven reads a sixth rank, which can break a straight. It also minds whether the ranks so
//! far are all of one suit: one card of another, wherever it comes, is the way out of a flush.

use wildodds_kernel::{Backend, Face, LANES, Table, cell_of, lay_lane};
use wildodds_rules::cards::CLUBS;
use wildodds_rules::limits::MOST_HELD;
use wildodds_rules::rules::Ranking;
use wildodds_rules::{ACE, Rank, Result};

use super::{Alike, COUNTED_CELLS, Source, Ways, times};
use crate::table::{Control, add_each, summed};

/// By how many lower ranks a flush holds: the cards up to this rank that could lower its top card.
const FLUSH_ROOM: [usize; 6] = [3, 4, 5, 5, 6, 0];

const NO_WAYS: Ways = [0; MOST_HELD + 1];

/// Values hands a batch at a time, and adds their ways to their cells.
struct CellCounter<'a> {
    /// By the number of cards, less one: a table, and the ways of each hand that waits on it.
    batches: Vec<(Table<'a>, Vec<u128>)>,
    share: usize,
    counts: Vec<u128>,
}

impl<'a> CellCounter<'a> {
    fn new(source: &'a Source, backend: Backend) -> Self {
        let table = |size| Table::of_sizes(source.plan, backend, 0, size).expect("part of a hand");
        CellCounter {
            batches: (1..=source.size).map(|size| (table(size), Vec::new())).collect(),
            share: source.share,
            counts: vec![0; COUNTED_CELLS],
        }
    }

    fn add(&mut self, faces: &[Face], ways: u128) {
        if ways > 0 {
            let (table, waiting) = &mut self.batches[faces.len() - 1];
            lay_lane(&mut table.cards, waiting.len(), faces);
            waiting.push(ways);
            if waiting.len() == LANES {
                self.judge(faces.len() - 1);
            }
        }
    }

    fn judge(&mut self, batch: usize) {
        let (table, waiting) = &mut self.batches[batch];
        table.judge();
        for (lane, ways) in waiting.drain(..).enumerate() {
            let cell = cell_of(table.values[self.share][0].score(lane));
            if let Some((category, rank)) = table.plan.scorings[self.share].read_cell(cell) {
                self.counts[13 * category + rank.index()] += ways;
            }
        }
    }

    fn counts(mut self) -> Vec<u128> {
        (0..self.batches.len()).for_each(|batch| self.judge(batch));
        self.counts
    }
}

/// `Alike::by_count` for each cap. With a cap of 0, it is the ways to draw any number.
type ByCap = [Vec<(usize, Ways)>; 6];

struct RankLeft {
    face: Face,
    all: ByCap,
    /// For each suit, the ways to hold no other: none if the hand has another already.
    alone: [ByCap; 4],
    /// The ways to draw from this rank and all above it.
    upward: Ways,
}

/// The hands whose lowest ranks are `held`, a bit each from the lowest.
struct LowestRanks<'a, 'b> {
    ranks: &'b [RankLeft],
    drawn: usize,
    held: u16,
    /// Whether that is enough ranks for the hand to hold any above them.
    open: bool,
    /// The most copies of a rank that matter, flushes aside.
    copies: usize,
    faces: Vec<Face>,
    classes: &'b mut CellCounter<'a>,
}

/// For each suit, the ways in which every card so far is of that suit.
type BySuit = [Ways; 4];

impl LowestRanks<'_, '_> {
    /// The ways that stay in one suit with `count` cards of a rank, and their sum.
    fn stay(&self, by_suit: &BySuit, rank: &RankLeft, cap: usize, count: usize) -> (BySuit, Ways) {
        let (mut stayed, mut sum) = ([NO_WAYS; 4], NO_WAYS);
        for suit in 0..4 {
            if let Some((_, step)) = rank.alone[suit][cap].iter().find(|step| step.0 == count) {
                stayed[suit] = times(&by_suit[suit], step, self.drawn);
                add_each(&mut sum, &stayed[suit]);
            }
        }
        (stayed, sum)
    }

    /// From rank `low` on. `by_suit` is given while the cards so far are all of one suit.
    fn from(&mut self, low: usize, ways: &Ways, by_suit: Option<&BySuit>) {
        let (drawn, before) = (self.drawn, self.faces.len());
        let next = low + (self.held >> low).trailing_zeros() as usize;
        if ways[..=drawn].iter().all(|&ways| ways == 0) {
            return;
        }
        if self.held >> low == 0 && self.open {
            return self.end(low, ways, by_suit);
        }
        if self.ranks[low..next.min(13)].iter().any(|skipped| skipped.all[1][0].0 > 0) {
            return;
        }
        let Some(rank) = self.ranks.get(next) else {
            return self.classes.add(&self.faces, ways[drawn]);
        };
        let lower = (self.held & ((1 << next) - 1)).count_ones() as usize;
        let room = by_suit.map_or(0, |_| FLUSH_ROOM[lower].saturating_sub(before));
        let cap = self.copies.max(room);
        for (count, step) in rank.all[cap].iter().filter(|step| step.0 > 0) {
            let mut mixed = times(ways, step, drawn);
            if let Some(by_suit) = by_suit {
                let (by_suit, suited) = self.stay(by_suit, rank, cap, *count);
                mixed = less(mixed, &suited);
                self.faces.resize(before + count, rank.face.with_suit(CLUBS));
                self.from(next + 1, &suited, Some(&by_suit));
                self.faces.truncate(before);
            }
            self.faces.resize(before + count, rank.face);
            self.from(next + 1, &mixed, None);
            self.faces.truncate(before);
        }
    }

    /// The ranks from `low` on matter only as the first to hold a card of another suit.
    fn end(&mut self, low: usize, ways: &Ways, by_suit: Option<&BySuit>) {
        let (ranks, drawn) = (self.ranks, self.drawn);
        let with_any = |ways: &Ways, low: usize| match ranks.get(low) {
            Some(rank) => (0..=drawn).map(|here| ways[here] * rank.upward[drawn - here]).sum(),
            None => ways[drawn],
        };
        let (Some(by_suit), Some(rank)) = (by_suit, ranks.get(low)) else {
            return self.classes.add(&self.faces, with_any(ways, low));
        };
        let (by_suit, suited) = self.stay(by_suit, rank, 0, 0);
        self.faces.push(rank.face);
        self.classes.add(&self.faces, with_any(ways, low) - with_any(&suited, low + 1));
        self.faces.pop();
        self.end(low + 1, &suited, Some(&by_suit));
    }
}

fn less(mut a: Ways, b: &Ways) -> Ways {
    a.iter_mut().zip(b).for_each(|(a, b)| *a -= b);
    a
}

/// The ranks from the lowest up. Bugs are aces of no suit.
fn ranks(source: &Source, aces_low: bool) -> Vec<RankLeft> {
    let steps = |kind: Alike| std::array::from_fn(|cap| kind.by_count(cap, source.drawn));
    let (mut ranks, mut upward) = (Vec::new(), Alike::default());
    for rank in (0..13).rev().map(|low| Rank::at((low + ACE.index() * aces_low as usize) % 13)) {
        let bugs = if rank == ACE { source.bugs } else { Alike::default() };
        let all = source.naturals[rank].into_iter().fold(bugs, Alike::and);
        let alone =
            |suit: Alike| if suit.held == all.held { steps(suit) } else { ByCap::default() };
        upward = upward.and(all);
        ranks.push(RankLeft {
            face: Face::unsuited(rank),
            all: steps(all),
            alone: source.naturals[rank].map(alone),
            upward: upward.by_count(0, source.drawn)[0].1,
        });
    }
    ranks.reverse();
    ranks
}

/// The count of each cell of a low.
pub fn count(source: &Source, control: &mut Control) -> Result<Vec<u128>> {
    let deuces = source.scoring.share.ranking == Ranking::DeuceToSeven;
    let ranks = ranks(source, !deuces);
    let (starts, backend) = (source.wilds.by_count(5, source.drawn), control.backend);
    let enough = 5 + deuces as usize;
    let work = |classes: &mut CellCounter, held: u64, _: &_| {
        for &(wilds, ways) in &starts {
            let different = held.count_ones() as usize + wilds;
            let straight = deuces && held > 0 && held >> held.trailing_zeros() == 0b11111;
            if different <= enough {
                let mut walk = LowestRanks {
                    ranks: &ranks,
                    drawn: source.drawn,
                    held: held as u16,
                    open: different == enough,
                    copies: 6 - different.clamp(1, 5) + straight as usize,
                    faces: vec![Face::WILD; wilds],
                    classes,
                };
                walk.from(0, &ways, (deuces && wilds == 0).then_some(&[ways; 4]));
            }
        }
    };
    let cost = if deuces { 1e8 } else { 1e6 };
    let finished = control.run(1 << 13, cost, || CellCounter::new(source, backend), work)?;
    Ok(summed(finished.whole()?.into_iter().map(CellCounter::counts)))
}
