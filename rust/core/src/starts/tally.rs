//! What every seat of a sample takes, by the cards that it started with.

use super::Starts;
use super::index::Numbers;
use crate::evaluate::Table;
use crate::lanes::{Backend, LANES, deal_at};
use crate::margins::Sums;
use crate::tally::Tally;

pub(crate) struct StartTally<'a> {
    starts: &'a Starts,
    /// Where starts are too many to list, the table that tells their kinds.
    alone: Table<'a>,
    /// For each seat, the number of its start in each deal of the batch.
    numbers: Vec<[u32; LANES]>,
    pub sums: Vec<Sums>,
}

impl<'a> StartTally<'a> {
    pub fn new(starts: &'a Starts, seats: usize, backend: Backend) -> Self {
        let (numbers, sums) = (vec![[0; LANES]; seats], vec![Sums::default(); starts.keys()]);
        StartTally { starts, alone: starts.kinds.table(backend), numbers, sums }
    }

    /// Notes the starts of a batch, before any draw.
    pub fn read(&mut self, table: &Table) {
        for (numbers, hand) in self.numbers.iter_mut().zip(&table.layout.hands) {
            let cards = &table.cards[hand.start..][..self.starts.cards];
            match &self.starts.classes {
                Some(classes) => table.backend.run(Numbers(&classes.index, cards, numbers)),
                None => {
                    self.alone.cards.copy_from_slice(cards);
                    self.starts.kinds.numbers(&mut self.alone, numbers);
                }
            }
        }
    }

    /// After the tally has settled the batch, of which so many deals count.
    pub fn add(&mut self, tally: &Tally<u64>, deals: usize) {
        match (&self.starts.classes, deals >= LANES) {
            (Some(classes), true) => self.add_by(tally, LANES, |number| classes.group_of[number]),
            (Some(classes), false) => self.add_by(tally, deals, |number| classes.group_of[number]),
            (None, _) => self.add_by(tally, deals, |number| number as u32),
        }
    }

    #[inline(always)]
    fn add_by(&mut self, tally: &Tally<u64>, deals: usize, key: impl Fn(usize) -> u32) {
        let sums = &mut self.sums[..];
        for (numbers, units) in self.numbers.iter().zip(&tally.units) {
            for side in 0..2 {
                for index in (0..LANES / 2).filter(|&index| deal_at(side, index) < deals) {
                    sums[key(numbers[deal_at(side, index)] as usize) as usize]
                        .add(units[side].0[index]);
                }
            }
        }
    }
}
