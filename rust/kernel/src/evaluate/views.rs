//! How the seats see one board: whole, or a line at a time.

use std::ops::Range;

use super::layout::Layout;
use super::seats::Seat;
use super::table_wilds;
use super::value::Values;
use crate::evaluate::Plan;
use crate::kernel;

/// The rows that each seat plays from.
#[derive(Clone)]
pub struct View {
    pub seats: Vec<Seat>,
    /// As `ValueSeats` wants them.
    pub sizes: (usize, usize),
}

impl View {
    fn of(seats: Vec<Seat>) -> View {
        let sizes = |seat: &Seat| (seat.board.len(), seat.own.len());
        let alike = seats.iter().all(|seat| sizes(seat) == sizes(&seats[0]));
        View { sizes: if alike { sizes(&seats[0]) } else { (0, 0) }, seats }
    }

    pub fn end(&self) -> usize {
        self.seats.last().map_or(0, |seat| seat.own.end)
    }
}

/// A line is valued as a board of its own, from a copy of its cards and the seats'.
#[derive(Clone)]
pub struct Line {
    /// Which of the board's cards it has, counted from the board's first.
    pub cards: Vec<usize>,
    /// The row that each row of the copy comes from.
    pub sources: Vec<usize>,
    pub view: View,
}

impl Line {
    fn new(cards: Vec<usize>, whole: &[Seat]) -> Line {
        let (mut sources, mut seats) = (Vec::new(), Vec::<Seat>::new());
        let mut copy = |rows: &mut dyn Iterator<Item = usize>| {
            let start = sources.len();
            sources.extend(rows);
            start..sources.len()
        };
        for seat in whole {
            let board = match seats.first() {
                Some(first) if seat.board == whole[0].board => first.board.clone(),
                _ => copy(&mut cards.iter().map(|at| seat.board.start + at)),
            };
            seats.push(Seat { board, own: copy(&mut seat.own.clone()) });
        }
        Line { cards, sources, view: View::of(seats) }
    }
}

#[derive(Clone)]
pub struct BoardViews {
    pub whole: View,
    pub lines: Vec<Line>,
}

impl BoardViews {
    /// Where rules read the deal, its rows are resolved ones, from `start` on.
    pub fn new(plan: &Plan, layout: &Layout, slots: &Range<usize>, start: usize) -> BoardViews {
        let seat = |own: &Range<usize>| Seat { board: slots.clone(), own: own.clone() };
        let whole = View::of(match plan.reads_the_deal {
            true => table_wilds::seats(plan, layout, slots, start),
            false => layout.hands.iter().map(seat).collect(),
        });
        let line = |places: &Vec<usize>| {
            let is_in = |at: &usize| places.contains(&layout.places[slots.start + at]);
            Line::new((0..slots.len()).filter(is_in).collect(), &whole.seats)
        };
        BoardViews { lines: plan.dealing.lines.iter().map(line).collect(), whole }
    }

    pub fn views(&self) -> impl Iterator<Item = &View> {
        self.lines.iter().map(|line| &line.view).chain(self.lines.is_empty().then_some(&self.whole))
    }
}

kernel!(
    /// Each seat keeps the better of its values so far and those for another line.
    pub fn keep_better<V>(best: &mut [Values], found: &[Values]) {
        for (best, found) in best.iter_mut().zip(found) {
            best.keep_better::<V>([found.get(0), found.get(1)]);
        }
    }
);
