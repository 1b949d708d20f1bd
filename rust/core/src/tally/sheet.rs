//! Which counters a question has, and what they mean.
//!
//! Counters come in blocks. Within one, a counter's number is made of pieces that the lanes have at
//! hand, so many numbers are never used:
//!
//! ```text
//!   block      number                               for
//!   cells      cell                                 each share
//!   outcomes   4 * cell + (0 lost, 1 won, 2 tied)   each share
//!   takings    16 * takers + strength               each seat, of the first share
//!   splits     (seats + 2) * takers + later takers  two shares together; seats + 1 is "nobody"
//!   pairs      256 * strength + the last seat's cell
//! ```
//!
//! A cell is the top byte of a score, and a strength its top nibble. `takers` is how many seats take
//! a share, or 0 for a seat that lost it.

use crate::cards::category;
use crate::counts::{
    Cell, CellCount, Counts, Outcomes, PairCount, Question, Scatter, SeatCount, Split,
};
use crate::plan::Plan;

pub const CELLS: usize = 256;
const STRENGTHS: usize = 16;
/// Three outcomes and a spare, so that a shift makes room for them.
pub const OUTCOMES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub question: Question,
    pub seats: usize,
    pub shares: usize,
}

impl Sheet {
    pub fn new(question: Question, seats: usize, plan: &Plan) -> Sheet {
        Sheet { question, seats, shares: plan.shares() }
    }

    fn takings(&self) -> usize {
        STRENGTHS * (self.seats + 1)
    }

    /// One share needs no splits: its takers say it all.
    fn splits(&self) -> usize {
        if self.shares > 1 { (self.seats + 1) * (self.seats + 2) } else { 0 }
    }

    /// The sizes of the blocks that one seat adds to.
    fn blocks(&self) -> Vec<usize> {
        let mut blocks = match self.question {
            Question::Cells => vec![CELLS; self.shares],
            Question::WinTable => {
                [vec![CELLS * OUTCOMES; self.shares], vec![self.splits()]].concat()
            }
            Question::Takings => vec![self.takings(), self.splits()],
            Question::Pairs => vec![STRENGTHS * CELLS],
        };
        blocks.retain(|&size| size > 0);
        blocks
    }

    /// How many seats add to the blocks, and how many sets of them there are.
    fn sets(&self) -> (usize, usize) {
        match self.question {
            Question::Cells | Question::WinTable => (self.seats, 1),
            Question::Takings => (self.seats, self.seats),
            Question::Pairs => (1, 1),
        }
    }

    pub fn size(&self) -> usize {
        self.sets().1 * self.blocks().iter().sum::<usize>()
    }

    /// For each block and then each seat, the first counter.
    pub fn starts(&self) -> Vec<usize> {
        let (blocks, (seats, sets)) = (self.blocks(), self.sets());
        let stride: usize = blocks.iter().sum();
        let before = |block: usize| blocks[..block].iter().sum::<usize>();
        let rows = (0..blocks.len()).flat_map(|block| (0..seats).map(move |seat| (block, seat)));
        rows.map(|(block, seat)| seat % sets * stride + before(block)).collect()
    }

    /// In the takings: the row that has the first seat's split, and the bits below it in a number.
    pub fn first_seats_split(&self) -> (usize, u32) {
        if self.shares > 1 { (self.seats, 0) } else { (0, STRENGTHS.ilog2()) }
    }

    pub fn cells(&self) -> usize {
        self.shares * CELLS
    }

    /// A win table's counters of lost, won and tied, for each share and cell.
    pub fn outcomes<'a>(&self, totals: &'a [u128]) -> &'a [[u128; OUTCOMES]] {
        &totals.as_chunks().0[..self.cells()]
    }

    /// `scatter` is empty, or has an entry for each of `outcomes`.
    pub fn read(&self, plan: &Plan, deals: u128, totals: &[u128], scatter: &[[u128; 3]]) -> Counts {
        let cell = |number: usize| {
            let share = number / CELLS;
            let (category, rank) = plan.scorings[share].read_cell(number as u8)?;
            Some(Cell { share, category, rank })
        };
        let mut counts = Counts { deals, ..Counts::default() };
        match self.question {
            Question::Cells => {
                let count = |(number, hands)| Some(CellCount { cell: cell(number)?, hands });
                counts.cells = used(totals).filter_map(count).collect();
                counts.cells.sort();
            }
            Question::WinTable => {
                for (number, &[lost, won, tied, _]) in self.outcomes(totals).iter().enumerate() {
                    let scatter =
                        scatter.get(number).map(|&[dealt_squared, product, unbeaten_squared]| {
                            Scatter { dealt_squared, product, unbeaten_squared }
                        });
                    let cell = cell(number).filter(|_| lost + won + tied > 0);
                    counts.outcomes.extend(cell.map(|cell| Outcomes {
                        cell,
                        lost,
                        won,
                        tied,
                        scatter,
                    }));
                }
                counts.splits = self.read_splits(&totals[totals.len() - self.splits()..]);
            }
            Question::Takings => {
                let seats = totals.chunks(self.takings() + self.splits());
                counts.seats = seats.map(|totals| self.read_seat(plan, totals)).collect();
            }
            Question::Pairs => {
                let scoring = &plan.scorings[0];
                let pair = |(number, count): (usize, u128)| {
                    let last = scoring.read_cell(number as u8).map(|cell| cell.0);
                    Some(PairCount { first: scoring.read_category(number / CELLS)?, last, count })
                };
                counts.pairs = used(totals).filter_map(pair).collect();
            }
        }
        counts
    }

    fn read_splits(&self, totals: &[u128]) -> Vec<Split> {
        let split = |(number, count): (usize, u128)| {
            let (first, later) = (number / (self.seats + 2), number % (self.seats + 2));
            Split { takers: vec![Some(first), (later <= self.seats).then_some(later)], count }
        };
        used(totals).map(split).collect()
    }

    fn read_seat(&self, plan: &Plan, totals: &[u128]) -> SeatCount {
        let (takings, splits) = totals.split_at(self.takings());
        let mut categories = [0; category::COUNT];
        for (number, count) in used(takings) {
            if let Some(category) = plan.scorings[0].read_category(number % STRENGTHS) {
                categories[category] += count;
            }
        }
        if self.shares > 1 {
            return SeatCount { categories, splits: self.read_splits(splits) };
        }
        let by_takers: Vec<u128> = takings.chunks(STRENGTHS).map(|row| row.iter().sum()).collect();
        let splits =
            used(&by_takers).map(|(takers, count)| Split { takers: vec![Some(takers)], count });
        SeatCount { categories, splits: splits.collect() }
    }
}

/// The counters that are not 0, with their numbers.
fn used(totals: &[u128]) -> impl Iterator<Item = (usize, u128)> {
    totals.iter().copied().enumerate().filter(|counter| counter.1 > 0)
}
