//! The evaluator: 32 deals at a time, with no sort, no large table and no trial of substitutions.

mod flushes;
mod groups;
mod hand;
mod held;
mod lows;
mod masks;
mod seats;
mod straights;
mod style;
mod table_wilds;
mod value;

use std::ops::Range;

use crate::cards::{Card, WILD_FACE};
use crate::lanes::{Backend, Row};
use crate::plan::Plan;
pub(crate) use seats::{Seat, ValueSeats};
pub(crate) use straights::Windows;
pub(crate) use style::style_of;
pub use value::{Reading, Score};
pub(crate) use value::{Value, Values};

/// Where each card of a deal lies: the board, each seat in turn, then a pool of extra cards.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub board: Range<usize>,
    pub hands: Vec<Range<usize>>,
    pub pool: Range<usize>,
}

impl Layout {
    pub fn new(board: usize, hands: impl IntoIterator<Item = usize>) -> Layout {
        let mut end = board;
        let hands: Vec<_> = hands
            .into_iter()
            .map(|size| {
                end += size;
                end - size..end
            })
            .collect();
        Layout { board: 0..board, hands, pool: end..end }
    }

    /// Sets aside as many cards as face-up cards could earn, of the `spare` that are left over.
    /// `known` has the card in each slot, where it is known.
    pub fn with_pool(mut self, plan: &Plan, known: &[Option<Card>], spare: usize) -> Layout {
        if let Some(rank) = plan.rules.extra_card {
            let earners: u16 = plan.rules.deck[4 * rank..][..4].iter().sum();
            let places = &plan.rules.face_up;
            let shown = self
                .hands
                .iter()
                .flat_map(|hand| places.iter().filter_map(|&at| hand.clone().nth(at)));
            let could_earn =
                shown.filter(|&slot| known[slot].is_none_or(|card| card as usize / 4 == rank));
            self.pool.end += could_earn.count().min(earners as usize).min(spare);
        }
        self
    }

    pub fn slots(&self) -> usize {
        self.pool.end
    }
}

/// A table with a batch of deals on it. Fill `cards`, call `judge`, and read `values`.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub plan: &'a Plan,
    pub backend: Backend,
    pub layout: Layout,
    /// A row of faces for each slot of the layout.
    pub cards: Vec<Row>,
    /// For each seat, its high (or only) hand and its low.
    pub values: Vec<[Values; 2]>,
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
            values: vec![Default::default(); seats.len()],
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
        ValueSeats { plan, seats, sizes: self.sizes, cards, values: &mut self.values }
            .on(self.backend);
    }

    /// After `judge`: which of a seat's own cards, then the board's, were wild in the first deal.
    pub fn wilds_of(&self, seat: usize) -> Vec<bool> {
        let cards = if self.plan.reads_the_deal { &self.resolved } else { &self.cards };
        let Seat { board, own } = self.seats[seat].clone();
        own.chain(board).map(|slot| cards[slot].0[0] == WILD_FACE).collect()
    }

    /// Roughly the nanoseconds that one deal takes. It sizes chunks and decides what is worth
    /// enumerating, so it depends on the game alone and never on the machine.
    pub fn cost(&self) -> f64 {
        self.seats.iter().map(|seat| seat.cost(self.plan)).sum()
    }
}
