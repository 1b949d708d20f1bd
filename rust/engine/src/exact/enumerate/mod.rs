//! Exact answers about a spot: every way that the unknown cards can fall, through the kernel.
//!
//! The unknown cards are cut into *steps*: each range, and each set of slots whose order no rule
//! reads. The steps form a tree, with a deal at each leaf, and it is gone through in three ways:
//!
//! 1. The first steps are *listed* as prefixes, in memory. Only a list can be searched for prefixes
//!    that differ just by suits, and merging those saves up to 24 times the work below them. The
//!    list is also what threads share out.
//! 2. The middle steps are *walked* (`walker`), since a list of them would not fit.
//! 3. The last step, which is the largest, fills the lanes (`blocks`).
//!
//! Copies of a card are never told apart. A deal stands for all the ways to deal it, and carries
//! their number as its weight, which is why twelve decks cost little more than two.

mod blocks;
mod steps;
mod walker;

use std::ops::Range;

use rustc_hash::FxHashMap;
use wildodds_kernel::{Backend, Layout, Score, Table, different_draws, pile};
use wildodds_rules::limits::MOST_HELD;
use wildodds_rules::rules::{Ranking, Share};
use wildodds_rules::{Deck, Error, Result, cards, require};

use crate::exact::{Symmetry, estimate_branches};
use crate::table::{Control, Counts, Question, Spot, Stop, Tally, summed};
use blocks::{Block, Needs};
pub(crate) use steps::{Prefix, Step};
pub(crate) use walker::Sink;
use walker::Walker;

/// Counts stay below this, with room to add.
const MOST_WAYS: f64 = 8e37;
/// A weight becomes an integer by scaling, and the mean weight must come to at least this.
const LEAST_SCALE: f64 = 1e12;
const MOST_PREFIXES: f64 = 300_000.0;
/// Enough tasks to keep threads busy and a progress bar moving.
const ENOUGH_TASKS: usize = 256;
/// Nanoseconds: what merging one prefix costs, and the least work worth a task of its own.
const MERGE_COST: f64 = 4e3;
const PART_COST: f64 = 15e6;

pub struct Enumerator {
    spot: Spot,
    forgets_suits: bool,
    steps: Vec<Step>,
    /// The first `listed` steps, with equivalent ones merged. The rest are walked by each task.
    prefixes: Vec<Prefix>,
    listed: usize,
    /// Where ranges have weights: what turns a prefix's weight into an integer. Sums of integers do
    /// not depend on their order, so every number of threads gives the same answer.
    scale: Option<f64>,
    /// Rough nanoseconds on one thread.
    cost: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreCount {
    pub score: Score,
    pub hands: u128,
}

impl Enumerator {
    /// Plans the work. What is sure to take over `budget` seconds is only estimated.
    pub fn new(spot: Spot, budget: f64) -> Enumerator {
        let forgets_suits = spot.plan.suits_only_flush();
        Enumerator::plan(spot, budget, forgets_suits)
    }

    /// One whose deals are real cards, never a class of them.
    pub(crate) fn of_real_cards(spot: Spot, budget: f64) -> Enumerator {
        Enumerator::plan(spot, budget, false)
    }

    /// The sets of slots that are dealt in no particular order.
    pub(crate) fn sets(&self) -> impl Iterator<Item = &[usize]> {
        self.steps.iter().map(|step| &step.slots[..])
    }

    fn plan(spot: Spot, budget: f64, forgets_suits: bool) -> Enumerator {
        let steps = Step::all(&spot);
        // Some counters take a hand from every seat.
        let seats = spot.layout.hands.len() as f64;
        let most_ways =
            seats * steps.iter().map(|step| step.most_ways(&spot.deck)).product::<f64>();
        let weighted = spot.ranges.iter().flat_map(|seat| &seat.combos).any(|c| c.weight < 1.0)
            || spot.patterns.iter().any(|(_, patterns)| !patterns.is_even);
        // The largest power of two that cannot overflow, so that scaling rounds nothing.
        let scale = weighted.then(|| (MOST_WAYS / most_ways).log2().floor().exp2());
        let prefixes = vec![Prefix { cards: Vec::new(), ways: 1, weight: 1.0 }];
        let (listed, cost) = (0, f64::INFINITY);
        let mut enumerator =
            Enumerator { spot, forgets_suits, steps, prefixes, listed, scale, cost };
        if most_ways * if weighted { LEAST_SCALE } else { 1.0 } <= MOST_WAYS {
            enumerator.list_prefixes(budget);
        }
        enumerator
    }

    /// Roughly the seconds on one thread, from the spot alone. Infinite if counts would overflow.
    pub fn seconds(&self) -> f64 {
        self.cost / 1e9
    }

    /// For each step but the last, about how many ways it goes after those before it.
    fn branches(&self) -> Vec<f64> {
        // With one copy of each card, a step loses the options that hold a card dealt before it.
        let single = self.spot.plan.scorings[0].most_copies <= 1;
        let (cards, mut dealt) = (cards::size(&self.spot.deck) as f64, 0.0);
        let branches = self.steps[..self.steps.len() - 1].iter().map(|step| {
            let free = if single { 1.0 - dealt / cards } else { 1.0_f64 };
            dealt += step.slots.len() as f64;
            (step.options(&self.spot.deck) * free.powi(step.slots.len() as i32)).max(1.0)
        });
        let mut branches: Vec<f64> = branches.collect();
        if self.spot.ranges.len() > 2 {
            // Ranges crowd into the same few cards, and so block one another far more than that.
            let lists =
                self.spot.ranges.iter().map(|seat| seat.combos.iter().map(|c| c.cards).collect());
            let (counts, mut before) = (estimate_branches(&self.spot.deck, lists), 1.0);
            for (branches, counts) in branches.iter_mut().zip(counts) {
                (*branches, before) = (counts.max(1.0) / before, counts.max(1.0));
            }
        }
        branches
    }

    /// Lists steps while that gives more tasks or saves work, and settles the cost.
    fn list_prefixes(&mut self, budget: f64) {
        let (branches, leaf) = (self.branches(), self.leaf_cost());
        let symmetry = Symmetry::of(&self.spot);
        let cost_after = |listed: usize| leaf * branches[listed..].iter().product::<f64>();
        let merges = |listed: usize| symmetry.size() > 1 && cost_after(listed) > MERGE_COST;
        // At best, every renaming merges. If even that is too slow, nothing need be listed to know.
        let saving = if !branches.is_empty() && merges(1) { symmetry.size() as f64 } else { 1.0 };
        self.cost = cost_after(0) / saving;
        if self.cost > budget * 1e9 {
            return;
        }
        let deck = &self.spot.deck;
        while self.listed < branches.len()
            && self.prefixes.len() as f64 * self.steps[self.listed].options(deck) <= MOST_PREFIXES
            && (self.prefixes.len() < ENOUGH_TASKS || merges(self.listed + 1))
        {
            let mut longer = Vec::new();
            for prefix in &self.prefixes {
                self.steps[self.listed].extend(prefix, deck, &mut |prefix| {
                    longer.push(prefix.clone());
                    true
                });
            }
            self.listed += 1;
            self.prefixes = match merges(self.listed) {
                true => symmetry.merge(&self.spot, &self.steps[..self.listed], longer),
                false => longer,
            };
        }
        self.cost = self.prefixes.len() as f64 * cost_after(self.listed);
    }

    /// The cost of the last step, after a typical choice for the others.
    fn leaf_cost(&self) -> f64 {
        let (last, others) = self.steps.split_last().expect("there is always a last step");
        let mut prefix = self.prefixes[0].clone();
        for step in others {
            // The ninth option: the first few are all of one rank, and could make no flush.
            let (mut some, mut seen) = (None, 0);
            step.extend(&prefix, &self.spot.deck, &mut |longer| {
                (some, seen) = (Some(longer.clone()), seen + 1);
                seen < 9
            });
            let Some(longer) = some else { break };
            prefix = longer;
        }
        let mut table = self.spot.table(Backend::best());
        let each_deal = table.cost() + 1.0;
        let (left, needs) = self.lay_out(&prefix, &mut table);
        let draws = different_draws(&pile(&left), last.slots.len());
        if draws > 1e11 {
            return draws * each_deal; // too many to be worth cutting into blocks just to count them
        }
        let blocks = Block::all(&self.spot.plan, &left, last.slots.len(), needs);
        blocks.iter().map(|block| block.cost(each_deal)).sum::<f64>() + 500.0
    }

    /// Puts a prefix on the table. Returns the deck that is left, and for each suit, the fewest cards
    /// of the last step that give anybody a flush: with fewer, `blocks` may forget their suits.
    fn lay_out(&self, prefix: &Prefix, table: &mut Table) -> (Deck, Option<Needs>) {
        let (plan, last) = (&self.spot.plan, &self.steps[self.steps.len() - 1].slots);
        for (&slot, &card) in self.steps.iter().flat_map(|step| &step.slots).zip(&prefix.cards) {
            table.cards[slot] = plan.faces[card].row();
        }
        let held = |slots: &Range<usize>, suit: usize| {
            let dealt = slots.clone().filter(|slot| !last.contains(slot));
            dealt.filter(|&slot| table.cards[slot].0[0] & 16 << suit != 0).count()
        };
        let Layout { board, boards, hands, .. } = &table.layout;
        let comes_to = |slots: &Range<usize>| last.iter().any(|slot| slots.contains(slot));
        let to_board = comes_to(board);
        let need = |suit: usize| {
            let drawing = hands.iter().filter(|hand| to_board || comes_to(hand));
            let needs = drawing.flat_map(|hand| {
                let shares = plan.scorings.iter().map(|scoring| &scoring.share);
                let open = shares.filter(|share| !to_board || comes_to(&boards[share.board]));
                open.filter_map(move |share| {
                    let shared = held(&boards[share.board], suit);
                    flush_need(share, held(hand, suit), shared, to_board)
                })
            });
            needs.min().unwrap_or(2 * MOST_HELD + 1)
        };
        // Two cards are not worth it.
        let needs = (self.forgets_suits && last.len() > 2).then(|| [0, 1, 2, 3].map(need));
        (prefix.left_of(&self.spot.deck), needs)
    }

    pub fn count(&self, question: Question, control: &mut Control) -> Result<Counts> {
        Ok(self.count_scaled(question, control)?.0)
    }

    /// With what a weight of 1 counts as.
    pub(crate) fn count_scaled(
        &self,
        question: Question,
        control: &mut Control,
    ) -> Result<(Counts, f64)> {
        let sheet = self.spot.sheet(question);
        let (deals, scale, tallies) =
            self.run(control, || Tally::<u128>::new(&self.spot, question, false))?;
        let totals = summed(tallies.iter().map(Tally::totals));
        Ok((sheet.read(&self.spot.plan, deals, &totals, &[]), scale))
    }

    /// For each share, the first seat's scores from worst to best.
    pub fn scores(&self, control: &mut Control) -> Result<Vec<Vec<ScoreCount>>> {
        let shares = self.spot.plan.shares();
        let (.., found) = self.run(control, || vec![FxHashMap::default(); shares])?;
        let sorted = |share: usize| {
            let mut all: Vec<(Score, u128)> = found.iter().flat_map(|f| f[share].clone()).collect();
            all.sort_unstable();
            let count = |same: &[(Score, u128)]| ScoreCount {
                score: same[0].0,
                hands: same.iter().map(|one| one.1).sum(),
            };
            all.chunk_by(|a, b| a.0 == b.0).map(count).collect()
        };
        Ok((0..shares).map(sorted).collect())
    }

    /// The number of deals, the scale of their weights, and what each thread gathered.
    pub(crate) fn run<S: Sink>(
        &self,
        control: &mut Control,
        sink: impl Fn() -> S + Sync,
    ) -> Result<(u128, f64, Vec<S>)> {
        self.spot.require_exact()?;
        require!(self.cost < 1e15, "There are too many deals to enumerate.");
        let mut scale = self.scale;
        loop {
            let walkers = self.walk(control, scale, &sink)?;
            let deals: u128 = walkers.iter().map(|walker| walker.deals).sum();
            let weight = walkers.iter().map(|walker| walker.weight).sum::<u128>() as f64;
            if deals == 0 {
                return Err(Error::RangesClash);
            }
            if scale.is_none() || weight >= LEAST_SCALE * deals as f64 {
                let sinks = walkers.into_iter().map(|walker| walker.sink).collect();
                return Ok((deals, scale.unwrap_or(1.0), sinks));
            }
            // The heavy combos blocked one another, and the light ones were rounded away. Each deal
            // lost less than 1 by that, which bounds how far the scale can safely rise.
            let room = MOST_WAYS / self.spot.layout.hands.len() as f64 / (weight + deals as f64);
            scale = scale.map(|scale| scale * room.log2().floor().exp2());
            if room < 2.0 || scale > Some(1e290) {
                return Err(Error::WeightsTooFarApart);
            }
        }
    }

    fn walk<S: Sink>(
        &self,
        control: &mut Control,
        scale: Option<f64>,
        sink: &(impl Fn() -> S + Sync),
    ) -> Result<Vec<Walker<'_, S>>> {
        // Few prefixes with much work below them, as for one hand, are each cut into parts.
        let prefixes = self.prefixes.len();
        let parts =
            ((self.cost / PART_COST) as usize).min(ENOUGH_TASKS).div_ceil(prefixes.max(1)).max(1);
        let backend = control.backend;
        let start = || Walker {
            enumerator: self,
            sink: sink(),
            table: self.spot.table(backend),
            scale,
            deals: 0,
            weight: 0,
            parts,
            turn: 0,
        };
        let work = |walker: &mut Walker<S>, task: u64, stop: &Stop| {
            walker.sink.start(task);
            walker.turn = task as usize % parts;
            walker.from(self.listed, &self.prefixes[task as usize / parts], stop);
        };
        control.run((prefixes * parts) as u64, self.cost, start, work)?.whole()
    }
}

/// How many more cards of a suit make a flush for a seat with `own` of it and `shared` on the board,
/// where they all come to the board or all to the seat. None if no number would. It may
/// say too few, as it does where a line leaves out some of the board.
fn flush_need(share: &Share, own: usize, shared: usize, to_board: bool) -> Option<usize> {
    let played = share.cards_played;
    let (least, most) = share.use_hole.unwrap_or((0, played));
    let (own, shared) = (own.min(most), shared.min(played - least));
    let room = if to_board { played - least - shared } else { most - own };
    let need = played.saturating_sub(own + shared);
    (share.ranking != Ranking::AceToFive && need <= room).then_some(need)
}

#[cfg(test)]
mod tests;
