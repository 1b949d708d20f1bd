//! Sampling a spot. A run is cut into chunks, each dealt from the seed and its own number, so
//! any threads or machines that share the chunks out arrive at the same counts.

use std::ops::Range;

use crate::Result;
use crate::deal::{Dealer, RangeDealer, Stream};
use crate::error::require;
use crate::evaluate::Table;
use crate::lanes::{Backend, LANES};
use crate::run::Control;
use crate::spot::Spot;
use crate::tally::{CELLS, Question, Tally, summed};

/// With 64 seats this is 2^56 hands, well within the 64-bit counters.
pub const MOST_DEALS: u64 = 1_000_000_000_000_000;
/// A chunk is about this many nanoseconds: long enough to pay for its seeding, and short enough
/// to stop at once.
const CHUNK_COST: f64 = 400e3;

pub struct Sampler {
    spot: Spot,
    question: Question,
    ranges: Option<RangeDealer>,
    cost: f64,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Sample {
    /// The first this many of the chunks asked for were dealt.
    pub chunks: u64,
    /// As `Question` lays them out.
    pub counts: Vec<u128>,
    /// Seats that share a board do not win or lose independently. So for the win table of such a
    /// game, each half and cell has the sums over chunks of dealt², dealt × unbeaten and unbeaten².
    pub squares: Vec<u128>,
}

struct Worker<'a> {
    table: Table<'a>,
    dealer: Dealer,
    tally: Tally<u64>,
    before: Vec<u128>,
    squares: Vec<u128>,
}

impl Sampler {
    pub fn new(spot: Spot, question: Question, control: &mut Control) -> Result<Sampler> {
        let ranges =
            (!spot.ranges.is_empty()).then(|| RangeDealer::new(&spot, control)).transpose()?;
        let dealing = ranges.as_ref().map_or(0.5 * spot.open.len() as f64, RangeDealer::cost);
        let cost = spot.table(control.backend).cost() + dealing;
        Ok(Sampler { spot, question, ranges, cost })
    }

    pub fn chunk_size(&self) -> u64 {
        1 << ((CHUNK_COST / self.cost) as u64).max(LANES as u64).ilog2()
    }

    /// Roughly the seconds that a chunk takes on one thread.
    pub fn chunk_seconds(&self) -> f64 {
        self.chunk_size() as f64 * self.cost / 1e9
    }

    /// Deals these chunks of a run of `deals`, or the first few if it is stopped.
    pub fn run(
        &self,
        seed: u64,
        deals: u64,
        chunks: Range<u64>,
        control: &mut Control,
    ) -> Result<Sample> {
        let size = self.chunk_size();
        require!((1..=MOST_DEALS).contains(&deals), "deals must be from 1 to {MOST_DEALS}.");
        require!(!chunks.is_empty() && chunks.end <= deals.div_ceil(size), "No such chunks.");
        let (tasks, backend) = (chunks.end - chunks.start, control.backend);
        let cost = (tasks * size).min(deals) as f64 * self.cost;
        let work = |worker: &mut Worker, task: u64, _: &_| {
            let chunk = chunks.start + task;
            self.deal_chunk(worker, seed, chunk, size.min(deals - chunk * size) as usize);
        };
        let finished = control.run(tasks, cost, || self.worker(backend), work)?;
        Ok(Sample {
            chunks: finished.started,
            counts: summed(finished.states.iter().map(|w| w.tally.counts(&self.spot.plan))),
            squares: summed(finished.states.into_iter().map(|worker| worker.squares)),
        })
    }

    fn worker(&self, backend: Backend) -> Worker<'_> {
        let table = self.spot.table(backend);
        let shares_cards =
            self.question == Question::WinTable && !self.spot.layout.board.is_empty();
        let squares = vec![0; 3 * CELLS * self.spot.plan.halves() * shares_cards as usize];
        Worker {
            dealer: Dealer::new(&self.spot.faces(), self.spot.open.clone()),
            tally: Tally::new(self.question, &table),
            table,
            before: squares.clone(),
            squares,
        }
    }

    fn deal_chunk(&self, worker: &mut Worker, seed: u64, chunk: u64, deals: usize) {
        let Worker { table, dealer, tally, before, squares } = worker;
        let mut random = Stream::new(seed, chunk);
        dealer.start(seed, chunk);
        for left in (1..=deals).rev().step_by(LANES) {
            match &self.ranges {
                Some(ranges) => ranges.deal(&mut random, &mut table.cards),
                None => dealer.deal(table.backend, &mut table.cards),
            }
            table.judge();
            if left >= LANES {
                tally.add(table, |_| 1);
            } else {
                tally.add(table, |deal| (deal < left) as u64);
            }
        }
        if !squares.is_empty() {
            let now = tally.counts(&self.spot.plan);
            for (cell, squares) in squares.chunks_mut(3).enumerate() {
                let [lost, won, tied] = [0, 1, 2].map(|i| now[3 * cell + i] - before[3 * cell + i]);
                let (dealt, unbeaten) = (lost + won + tied, won + tied);
                squares[0] += dealt * dealt;
                squares[1] += dealt * unbeaten;
                squares[2] += unbeaten * unbeaten;
            }
            *before = now;
        }
    }
}
