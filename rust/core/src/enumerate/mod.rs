//! Exact answers about a spot: every way that the unknown cards can fall, through the kernel.

mod blocks;
mod steps;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::cards::{Deck, Face, MOST_HELD};
use crate::error::require;
use crate::evaluate::{Score, Table};
use crate::lanes::{Backend, LANES, Row};
use crate::plan::Ranking;
use crate::run::{Control, Stop};
use crate::spot::Spot;
use crate::tally::{Question, Tally, summed};
use crate::ways::{Pile, each_draw};
use blocks::{Block, List, Needs};
use steps::{Prefix, Step, Symmetry};

/// Counts stay below this, with room to add.
const MOST_WAYS: f64 = 8e37;
const MOST_PREFIXES: f64 = 300_000.0;
/// Enough tasks to keep threads busy and a progress bar moving.
const ENOUGH_TASKS: usize = 256;
/// Nanoseconds: what merging one prefix costs, and the least work worth a task of its own.
const MERGE_COST: f64 = 4e3;
const PART_COST: f64 = 15e6;

pub struct Enumerator {
    spot: Spot,
    steps: Vec<Step>,
    /// The first `listed` steps, with equivalent ones merged. The rest are walked by each task.
    prefixes: Vec<Prefix>,
    listed: usize,
    /// Where ranges have weights: what turns a prefix's weight into an integer.
    scale: Option<f64>,
    cost: f64,
}

/// Where judged batches go.
trait Sink: Send {
    fn add(&mut self, table: &Table, ways: &[u128; LANES], weight: u128);
}

impl Sink for Tally<u128> {
    fn add(&mut self, table: &Table, ways: &[u128; LANES], weight: u128) {
        let mut weighted = *ways;
        weighted.iter_mut().for_each(|ways| *ways *= weight);
        Tally::add(self, table, |deal| weighted[deal]);
    }
}

/// The first seat's scores, for each half.
impl Sink for Vec<FxHashMap<Score, u128>> {
    fn add(&mut self, table: &Table, ways: &[u128; LANES], weight: u128) {
        for (scores, values) in self.iter_mut().zip(&table.values[0]) {
            for deal in (0..LANES).filter(|&deal| ways[deal] > 0) {
                *scores.entry(values.score(deal)).or_default() += ways[deal] * weight;
            }
        }
    }
}

impl Enumerator {
    /// Plans the work. What is sure to take over `budget` seconds is only estimated.
    pub fn new(spot: Spot, budget: f64) -> Enumerator {
        let steps = Step::all(&spot);
        let sizes: Vec<(f64, f64)> = steps.iter().map(|step| step.size(&spot.deck)).collect();
        let most_ways: f64 = sizes.iter().map(|size| size.1).product();
        let weighted = spot.ranges.iter().flat_map(|seat| &seat.combos).any(|c| c.weight < 1.0);
        let start = Prefix { cards: Vec::new(), ways: 1, weight: 1.0 };
        let scale = weighted.then(|| (MOST_WAYS / most_ways).log2().floor().exp2());
        let mut enumerator = Enumerator {
            spot,
            steps,
            prefixes: vec![start],
            listed: 0,
            scale,
            cost: f64::INFINITY,
        };
        if most_ways * if weighted { 1e9 } else { 1.0 } > MOST_WAYS {
            return enumerator;
        }
        let (last, leaf, symmetry) =
            (sizes.len() - 1, enumerator.leaf_cost(), Symmetry::of(&enumerator.spot));
        // Each step has fewer cards to choose from than the one before.
        let (cards, mut dealt) = (crate::cards::size(&enumerator.spot.deck) as f64, 0.0);
        let mut options = Vec::new();
        for (step, size) in enumerator.steps[..last].iter().zip(&sizes) {
            let (taken, kinds_go) =
                (step.slots.len(), (enumerator.spot.plan.most_copies <= 1) as u8 as f64);
            options.push((size.0 * (1.0 - kinds_go * dealt / cards).powi(taken as i32)).max(1.0));
            dealt += taken as f64;
        }
        let after = |listed: usize| leaf * options[listed..].iter().product::<f64>();
        let merges = |listed: usize| symmetry.size() > 1 && after(listed) > MERGE_COST;
        enumerator.cost =
            after(0) / if last > 0 && merges(1) { symmetry.size() as f64 } else { 1.0 };
        if enumerator.cost > budget * 1e9 {
            return enumerator;
        }
        while enumerator.listed < last
            && enumerator.prefixes.len() as f64 * sizes[enumerator.listed].0 <= MOST_PREFIXES
            && (enumerator.prefixes.len() < ENOUGH_TASKS || merges(enumerator.listed + 1))
        {
            let mut longer = Vec::new();
            for prefix in &enumerator.prefixes {
                enumerator.steps[enumerator.listed].extend(
                    prefix,
                    &enumerator.spot.deck,
                    &mut |prefix| {
                        longer.push(prefix.clone());
                        true
                    },
                );
            }
            enumerator.listed += 1;
            enumerator.prefixes = match merges(enumerator.listed) {
                true => {
                    symmetry.merge(&enumerator.spot, &enumerator.steps[..enumerator.listed], longer)
                }
                false => longer,
            };
        }
        enumerator.cost = enumerator.prefixes.len() as f64 * after(enumerator.listed);
        enumerator
    }

    /// Roughly the seconds on one thread, from the spot alone. Infinite if counts would overflow.
    pub fn seconds(&self) -> f64 {
        self.cost / 1e9
    }

    /// The cost of the last step, after a typical choice for the others.
    fn leaf_cost(&self) -> f64 {
        let (last, others) = self.steps.split_last().expect("there is always a last step");
        let mut prefix = self.prefixes[0].clone();
        for step in others {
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
        let kinds = (0..left.len()).map(|card| (card as u8, left[card])).collect::<Pile>();
        let draws = crate::ways::different_draws(&kinds, last.slots.len());
        if draws > 1e11 {
            return draws * each_deal; // too many to be worth cutting into blocks just to count them
        }
        let blocks = Block::all(&self.spot.plan, &left, last.slots.len(), needs);
        blocks.iter().map(|block| block.cost(each_deal)).sum::<f64>() + 500.0
    }

    /// Puts a prefix on the table. Returns the deck that is left, and what flushes still need.
    fn lay_out(&self, prefix: &Prefix, table: &mut Table) -> (Deck, Option<Needs>) {
        let (plan, last) = (&self.spot.plan, &self.steps[self.steps.len() - 1].slots);
        for (&slot, &card) in self.steps.iter().flat_map(|step| &step.slots).zip(&prefix.cards) {
            table.cards[slot] = Row([plan.faces[card as usize]; LANES]);
        }
        let (played, never) = (plan.rules.cards_played, 2 * MOST_HELD + 1);
        let held = |slots: &std::ops::Range<usize>, suit: usize| {
            let dealt = slots.clone().filter(|slot| !last.contains(slot));
            dealt.filter(|&slot| table.cards[slot].0[0] & 16 << suit != 0).count()
        };
        let board = &table.layout.board;
        let to_board = last.first().is_some_and(|slot| board.contains(slot));
        let need = |suit: usize| {
            let hands = table.layout.hands.iter();
            let drawing = hands.filter(|hand| to_board || last.iter().any(|s| hand.contains(s)));
            let needs = drawing.map(|hand| {
                match (plan.rules.use_hole, held(hand, suit), held(board, suit)) {
                    (None, own, shared) => played.saturating_sub(own + shared),
                    (Some(hole), own, shared) if to_board && own >= hole => {
                        (played - hole).saturating_sub(shared)
                    }
                    (Some(hole), own, shared) if !to_board && shared + hole >= played => {
                        hole.saturating_sub(own)
                    }
                    _ => never,
                }
            });
            needs.min().filter(|_| plan.rules.ranking != Ranking::AceToFive).unwrap_or(never)
        };
        let needs = (!plan.reads_the_deal && last.len() > 2).then(|| [0, 1, 2, 3].map(need));
        (prefix.left_of(&self.spot.deck), needs)
    }

    /// The number of deals, and the counts, which are scaled where ranges have weights.
    pub fn count(&self, question: Question, control: &mut Control) -> Result<(u128, Vec<u128>)> {
        let (deals, tallies) = self.run(control, |table| Tally::<u128>::new(question, table))?;
        Ok((deals, summed(tallies.iter().map(|tally| tally.counts(&self.spot.plan)))))
    }

    /// For each half, the first seat's scores from worst to best, with the ways to make each.
    pub fn scores(&self, control: &mut Control) -> Result<Vec<Vec<(Score, u128)>>> {
        let halves = self.spot.plan.halves();
        let (_, found) = self.run(control, |_| vec![FxHashMap::default(); halves])?;
        let sorted = |half: usize| {
            let mut all: Vec<(Score, u128)> = found.iter().flat_map(|f| f[half].clone()).collect();
            all.sort_unstable();
            let alike = all.chunk_by(|a, b| a.0 == b.0);
            alike.map(|same| (same[0].0, same.iter().map(|one| one.1).sum())).collect()
        };
        Ok((0..halves).map(sorted).collect())
    }

    fn run<S: Sink>(
        &self,
        control: &mut Control,
        sink: impl Fn(&Table) -> S + Sync,
    ) -> Result<(u128, Vec<S>)> {
        require!(self.cost < 1e15, "There are too many deals to enumerate.");
        let prefixes = self.prefixes.len();
        let parts =
            ((self.cost / PART_COST) as usize).min(ENOUGH_TASKS).div_ceil(prefixes.max(1)).max(1);
        let backend = control.backend;
        let start = || {
            let table = self.spot.table(backend);
            Walker { enumerator: self, sink: sink(&table), table, deals: 0, parts, turn: 0 }
        };
        let work = |walker: &mut Walker<S>, task: u64, stop: &Stop| {
            walker.turn = task as usize % parts;
            walker.from(self.listed, &self.prefixes[task as usize / parts], stop);
        };
        let walkers = control.run((prefixes * parts) as u64, self.cost, start, work)?.whole()?;
        let deals = walkers.iter().map(|walker| walker.deals).sum();
        require!(deals > 0, "The ranges cannot all be dealt together.");
        Ok((deals, walkers.into_iter().map(|walker| walker.sink).collect()))
    }
}

/// One thread's way through its tasks. Each `bool` that it returns is false once told to stop.
struct Walker<'a, S> {
    enumerator: &'a Enumerator,
    table: Table<'a>,
    sink: S,
    deals: u128,
    /// A prefix may be shared by several tasks, which take its branches in turn.
    parts: usize,
    turn: usize,
}

impl<S: Sink> Walker<'_, S> {
    fn takes_branch(&mut self, depth: usize) -> bool {
        if depth == self.enumerator.listed {
            self.turn = (self.turn + 1) % self.parts;
        }
        depth != self.enumerator.listed || self.turn == 0
    }

    fn from(&mut self, depth: usize, prefix: &Prefix, stop: &Stop) -> bool {
        let (spot, step) = (&self.enumerator.spot, &self.enumerator.steps[depth]);
        if depth + 1 < self.enumerator.steps.len() {
            let visit = &mut |longer: &Prefix| {
                !self.takes_branch(depth) || self.from(depth + 1, longer, stop)
            };
            return step.extend(prefix, &spot.deck, visit) && !stop.asked();
        }
        let weight =
            self.enumerator.scale.map_or(prefix.ways, |scale| (prefix.weight * scale) as u128);
        let (left, needs) = self.enumerator.lay_out(prefix, &mut self.table);
        Block::all(&spot.plan, &left, step.slots.len(), needs).iter().all(|block| {
            let mut list = None;
            stream(&block.streamed, &mut Vec::new(), 1, &mut |faces, ways| {
                if !self.takes_branch(depth) {
                    return true;
                }
                let list = list.get_or_insert_with(|| block.list(&spot.plan, &left));
                self.deals += prefix.ways * ways * list.total;
                self.judge(&step.slots, faces, list, weight * ways, stop)
            })
        })
    }

    fn judge(
        &mut self,
        slots: &[usize],
        faces: &[Face],
        list: &List,
        weight: u128,
        stop: &Stop,
    ) -> bool {
        let (fixed, listed) = slots.split_at(faces.len());
        for (&slot, &face) in fixed.iter().zip(faces) {
            self.table.cards[slot] = Row([face; LANES]);
        }
        for (batch, ways) in list.ways.iter().enumerate() {
            for (&slot, &row) in listed.iter().zip(&list.rows[batch * list.cards..]) {
                self.table.cards[slot] = row;
            }
            self.table.judge();
            self.sink.add(&self.table, ways, weight);
            if stop.asked() {
                return false;
            }
        }
        true
    }
}

/// Visits each way to draw from all of these piles.
fn stream(
    parts: &[(Pile, usize)],
    faces: &mut Vec<Face>,
    ways: u128,
    visit: &mut dyn FnMut(&[Face], u128) -> bool,
) -> bool {
    match parts {
        [] => visit(faces, ways),
        [(pile, count), rest @ ..] => each_draw(pile, *count, faces, ways, &mut |faces, ways| {
            stream(rest, faces, ways, visit)
        }),
    }
}
