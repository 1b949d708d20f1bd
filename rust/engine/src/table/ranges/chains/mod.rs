//! Dealing ranges that block one another so much that hardly any try succeeds: each lane of a chunk
//! is a Markov chain of its own, which changes a hand or a card at a time.
//!
//! A chain starts from a try that succeeded, where one can be had, and then every deal comes up by
//! just its weight. Otherwise it starts from a deal of the pilot's, and first forgets that.

mod chain;
mod pilot;

use std::sync::Arc;

use wildodds_kernel::{Backend, Dealer, LANES, Row, Stream};
use wildodds_rules::Result;

use super::seats::{Filler, Seats};
use crate::table::{Pace, RangeMethod};
use chain::Chain;
use pilot::{Tuning, tuned};

/// Spans, each of which leaves under a quarter of what a chain remembered: those before its first
/// deal, and those between deals that are taken as independent.
const BURN_IN: usize = 6;
pub const SPANS_APART: usize = 3;
/// Tries start the chains if so many succeed in the time of as many burn-ins.
const PILOT_STARTS: usize = 16;

pub struct ChainTables {
    seats: Arc<Seats>,
    tuning: Tuning,
    pub(super) starts_by_trying: bool,
    /// None for deals that are taken as independent.
    deals_a_span: Option<usize>,
}

struct ChainDealer<'a> {
    tables: &'a ChainTables,
    filler: Filler<'a>,
    chains: Vec<Chain>,
    /// The steps that are due, times the deals in a span.
    due: usize,
}

impl ChainTables {
    /// None if no deal is found, or if a span would take over `longest` nanoseconds.
    pub fn new(
        seats: &Arc<Seats>,
        deals_a_span: Option<usize>,
        longest: f64,
        pace: &mut Pace,
    ) -> Result<Option<ChainTables>> {
        let Some(tuning) = tuned(seats, longest, pace)? else { return Ok(None) };
        let (mut chain, mut random, mut starts) = (tuning.chains[0].clone(), Stream::new(0, 1), 0);
        let mut budget = (PILOT_STARTS * BURN_IN) as f64 * tuning.cost;
        while starts < PILOT_STARTS && budget > 0.0 {
            budget -= chain.draw(seats, &mut random, 0);
            starts += usize::from(chain.clashes == 0);
            pace.step()?;
        }
        let starts_by_trying = starts == PILOT_STARTS;
        Ok(Some(ChainTables { seats: seats.clone(), tuning, starts_by_trying, deals_a_span }))
    }
}

impl RangeMethod for ChainTables {
    fn cost(&self) -> f64 {
        let spans = self.deals_a_span.map_or(SPANS_APART as f64, |deals| 1.0 / deals as f64);
        spans * self.tuning.cost + self.seats.cost_of_filling()
    }

    fn cost_of_starting(&self) -> f64 {
        (LANES * BURN_IN) as f64 * self.tuning.cost
    }

    fn deals_alike(&self) -> Option<usize> {
        self.deals_a_span
    }

    fn dealer(&self) -> Box<dyn Dealer + '_> {
        let (filler, chains) = (self.seats.filler(), self.tuning.chains.clone());
        Box::new(ChainDealer { tables: self, filler, chains, due: 0 })
    }
}

impl ChainDealer<'_> {
    fn advance(&mut self, steps: usize) {
        let ChainTables { seats, tuning, .. } = self.tables;
        for (lane, chain) in self.chains.iter_mut().enumerate() {
            let mut left = steps;
            while left > 0 {
                chain.sweep(seats, &tuning.penalty, &mut self.filler.random);
                left -= usize::from(chain.clashes == 0);
            }
            let rows = self.filler.places.iter_mut();
            rows.zip(&chain.places).for_each(|(row, &place)| row[lane] = place);
        }
    }
}

impl Dealer for ChainDealer<'_> {
    fn start(&mut self, seed: u64, chunk: u64) {
        let ChainTables { seats, tuning, starts_by_trying, .. } = self.tables;
        self.filler.start(seed, chunk);
        self.due = 0;
        if !starts_by_trying {
            self.chains.clone_from(&tuning.chains);
            return self.advance(BURN_IN * tuning.span);
        }
        for chain in &mut self.chains {
            chain.draw(seats, &mut self.filler.random, 0);
            while chain.clashes > 0 {
                chain.draw(seats, &mut self.filler.random, 0);
            }
        }
        self.advance(0);
    }

    fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        let ChainTables { tuning: Tuning { span, .. }, deals_a_span, .. } = self.tables;
        let (steps, deals) = deals_a_span.map_or((SPANS_APART * span, 1), |deals| (*span, deals));
        if self.due >= deals {
            self.advance(self.due / deals);
        }
        self.due = self.due % deals + steps;
        // Seats with one range are as likely to hold each other's hands, so they pass them round.
        for same in self.tables.seats.each.chunk_by(|a, b| Arc::ptr_eq(&a.hands, &b.hands)) {
            let cards = same[0].cards.start..same[same.len() - 1].cards.end;
            let seats = self.filler.random.below(same.len());
            self.filler.places[cards].rotate_left(seats * same[0].cards.len());
        }
        self.filler.deal(backend, cards);
    }
}
