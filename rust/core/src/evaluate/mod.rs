//! The evaluator: 32 deals at a time, with no sort, no large table and no trial of substitutions.

mod flushes;
mod groups;
mod hand;
mod held;
mod layout;
mod lows;
mod masks;
mod reading;
mod seats;
mod straights;
mod style;
mod table_wilds;
mod value;

use std::ops::Range;

use crate::cards::Face;
use crate::lanes::{Backend, Row};
use crate::plan::Plan;
pub(crate) use layout::Layout;
pub use reading::Reading;
pub(crate) use seats::{Seat, ValueSeats};
pub use value::Score;
pub(crate) use value::{Value, Values};

/// A table with a batch of deals on it. Fill `cards`, call `judge`, and read `values`.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub plan: &'a Plan,
    pub backend: Backend,
    pub layout: Layout,
    /// A row of faces for each slot of the layout.
    pub cards: Vec<Row>,
    /// For each share of the pot, each seat's hands.
    pub values: Vec<Vec<Values>>,
    seats: Vec<Seat>,
    sizes: (usize, usize),
    /// Where the deal decides what is wild: each seat's cards and its own view of the board.
    resolved: Vec<Row>,
}

impl<'a> Table<'a> {
    pub fn new(plan: &'a Plan, backend: Backend, layout: Layout) -> Self {
        let seats: Vec<Seat> = match plan.reads_the_deal {
            true => table_wilds::seats(plan, &layout),
            false => {
                let seat =
                    |own: &Range<usize>| Seat { board: layout.board.clone(), own: own.clone() };
                layout.hands.iter().map(seat).collect()
            }
        };
        let resolved = if plan.reads_the_deal { seats.last().map_or(0, |s| s.own.end) } else { 0 };
        let sizes = |seat: &Seat| (seat.board.len(), seat.own.len());
        let alike = seats.iter().all(|seat| sizes(seat) == sizes(&seats[0]));
        Table {
            sizes: if alike { sizes(&seats[0]) } else { (0, 0) },
            plan,
            backend,
            cards: vec![Row::default(); layout.slots()],
            values: vec![vec![Values::default(); seats.len()]; plan.shares()],
            resolved: vec![Row::default(); resolved],
            seats,
            layout,
        }
    }

    #[inline]
    pub fn judge(&mut self) {
        let (plan, seats) = (self.plan, &self.seats[..]);
        let mut cards = &self.cards[..];
        if plan.reads_the_deal {
            let (layout, resolved) = (&self.layout, &mut self.resolved[..]);
            self.backend.run(table_wilds::Resolve { plan, layout, seats, cards, resolved });
            cards = &self.resolved;
        }
        for (share, scoring) in plan.passes() {
            let (values, later) =
                self.values[share..].split_first_mut().expect("a pass has a share");
            let lows = if scoring.brings_low { &mut later[0][..] } else { &mut [] };
            ValueSeats { scoring, seats, sizes: self.sizes, cards, values, lows }.on(self.backend);
        }
    }

    /// After `judge`: a seat's own cards and then the board's, as they played in the first deal.
    pub fn faces_of(&self, seat: usize) -> Vec<Face> {
        let cards = if self.plan.reads_the_deal { &self.resolved } else { &self.cards };
        let Seat { board, own } = self.seats[seat].clone();
        own.chain(board).map(|slot| cards[slot].0[0]).collect()
    }

    /// Roughly the nanoseconds that one deal takes. It sizes chunks and decides what is worth
    /// enumerating, so it depends on the game alone and never on the machine.
    pub fn cost(&self) -> f64 {
        let pass = |scoring| self.seats.iter().map(|seat| seat.cost(scoring)).sum::<f64>();
        self.plan.passes().map(|(_, scoring)| pass(scoring)).sum()
    }
}
