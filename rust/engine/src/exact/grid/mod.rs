//! Any number of two-card seats, with at most two shared cards to come.
//!
//! Every hand is valued once on every kind of board (`sections`), which makes a grid of scores. The
//! seats are then dealt in turn, each carrying the best score so far on each kind of board, and who
//! holds it. The largest range goes last, where one of its hands costs just a pass along its row.
//!
//! Boards of one kind differ in which cards they take, so how many there are depends on the hands.
//! That number is kept for each kind, and put right as cards leave the deck (`BoardCounts::take`).

mod sections;

use wildodds_kernel::{Backend, LANES, Score, kernel, strength_of};
use wildodds_rules::{Card, Result, cards};

use crate::exact::{Boards, NOTHING, Pick, Stock, Weights, cost_of_hand, in_order, tasks_for};
use crate::table::{By, Control, Key, Spot, Stop};
use sections::{BoardCounts, Section, WIDE};

/// There is a counter for each set of the seats before the last.
const MOST_GRID_SEATS: usize = 11;
/// The ways to deal a hand and two more cards then fit in 31 bits.
const MOST_GRID_CARDS: usize = 255;

/// The order in which the seats are dealt. What is broken down by the first seat deals it first.
fn order(seats: &[Vec<Pick>], by: Option<By>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..seats.len()).collect();
    order.sort_by_key(|&seat| if seat == 0 && by.is_some() { 0 } else { seats[seat].len() });
    order
}

pub fn cost(spot: &Spot, seats: &[Vec<Pick>], by: Option<By>) -> Option<f64> {
    let boards = Boards::to_come(spot);
    if boards.slots.len() > 2
        || boards.read > 0
        || spot.plan.shares() > 1
        || seats.len() > MOST_GRID_SEATS
        || cards::size(&spot.deck) > MOST_GRID_CARDS
    {
        return None;
    }
    let listed = boards.count(spot)?;
    let (sections, usual) = [(1.0, 8.0), (2.0, 32.0), (4.0, 330.0)][boards.slots.len()];
    let kinds = if by == Some(By::Card) || !spot.plan.suits_only_flush() {
        listed.max(usual)
    } else {
        usual
    };
    let in_order: Vec<&[Pick]> = order(seats, by).iter().map(|&seat| &seats[seat][..]).collect();
    let lists = in_order.iter().map(|picks| picks.iter().map(|pick| pick.takes).collect());
    let counts = super::estimate_branches(&spot.deck, lists);
    let (last, before) = (in_order[seats.len() - 1], &counts[..seats.len() - 1]);
    let weights = last.chunk_by(|a, b| a.weight == b.weight).count() as f64;
    let hands = seats.iter().map(Vec::len).sum::<usize>() as f64;
    Some(
        5.0 * listed
            + hands * (kinds + sections * LANES as f64) * 0.25 * cost_of_hand(spot)
            + before.iter().sum::<f64>() * (0.6 * kinds + 60.0 * sections)
            + before[seats.len() - 2] * (weights * 2.5 * kinds + last.len() as f64 * sections)
            + counts[seats.len() - 1] * (0.35 * kinds + 8.0 * sections),
    )
}

/// On each kind of board: the best score of the seats dealt so far, and a bit for each that holds it.
#[derive(Clone)]
struct Lead {
    best: Vec<Score>,
    holders: Vec<u32>,
}

/// By the number of takers that the last seat has, up to 2: its losses, wins and ties.
type Against<T> = [T; 3];

/// One task's way through the seats, on the boards of one section.
struct Dealt<'a> {
    backend: Backend,
    section: &'a Section,
    seats: &'a [&'a [Pick]],
    by: Option<By>,
    stock: Stock,
    kinds: BoardCounts,
    /// Before each seat is dealt.
    leads: Vec<Lead>,
    /// The row of each seat's present hand.
    rows: Vec<usize>,
    /// The weight of each row's deals on each kind of board, from which the categories come.
    seen: Vec<f64>,
    /// The last seat's ways on each kind of board, since they were last settled.
    ways: Against<Vec<i32>>,
    /// By who held the lead before the last seat.
    by_holders: Vec<Against<f64>>,
    by_kind: Vec<Key>,
    deals: u128,
}

/// The first seat's part of the pot, where these seats held the lead before the last one.
fn first_seat(holders: u32, [lost, won, tied]: Against<f64>) -> Key {
    let takers = holders.count_ones() as f64;
    let taken = if holders & 1 == 1 { lost / takers + tied / (takers + 1.0) } else { 0.0 };
    Key::new(lost + won + tied, taken)
}

impl Dealt<'_> {
    fn take(&mut self, pick: &Pick, copies: i32) {
        for card in pick.takes.into_iter().filter(|&card| card != NOTHING) {
            self.stock.take(card, copies);
            self.kinds.take(self.section, card, copies);
        }
    }

    /// Gives a seat one of its hands, and deals all the seats after it.
    fn deal(&mut self, seat: usize, hand: usize, ways: u128, weight: f64, stop: &Stop) {
        let pick = &self.seats[seat][hand];
        let more = pick.ways(&self.stock);
        if more == 0 || stop.asked() {
            return;
        }
        let (ways, weight) = (ways * more as u128, weight * more as f64 * pick.weight);
        self.take(pick, 1);
        self.rows[seat] = self.section.rows[seat][hand];
        let next = &self.seats[seat + 1];
        if next.iter().any(|pick| pick.ways(&self.stock) > 0) {
            let is_last = seat + 2 == self.seats.len();
            join(self.backend, self, seat, is_last.then_some((ways, weight)));
            if !is_last {
                (0..next.len()).for_each(|hand| self.deal(seat + 1, hand, ways, weight, stop));
            }
        }
        self.take(pick, -1);
    }

    #[inline(always)]
    fn join(&mut self, seat: usize) {
        let scores = self.section.row(self.rows[seat]);
        let (before, after) = self.leads.split_at_mut(seat + 1);
        let (before, after, size) = (&before[seat], &mut after[0], scores.len());
        let (best, holders) = (&before.best[..size], &before.holders[..size]);
        let (new_best, new_holders) = (&mut after.best[..size], &mut after.holders[..size]);
        for kind in 0..size {
            new_best[kind] = best[kind].max(scores[kind]);
            new_holders[kind] = holders[kind] & all_if(best[kind] >= scores[kind]) as u32
                | (1 << seat) & all_if(scores[kind] >= best[kind]) as u32;
        }
    }

    /// Every hand of the last seat. Those of one weight are added up as integers, and settled once.
    #[inline(always)]
    fn finish(&mut self, ways: u128, weight: f64) {
        let (last, width) = (self.seats.len() - 1, self.section.width);
        let picks = self.seats[last];
        let mut unsettled = false;
        for (hand, pick) in picks.iter().enumerate() {
            let times = pick.ways(&self.stock);
            if times > 0 {
                let row = self.section.rows[last][hand];
                let [a, b] = pick.takes.map(|card| self.section.sort_of[card]);
                // The board of just these two cards is taken away twice.
                let both = self.section.kind_of(a, b);
                self.kinds.boards[both] += 1;
                let [lost, won, tied] = &mut self.ways;
                pass(
                    [&self.kinds.boards, self.kinds.taken_by(a), self.kinds.taken_by(b)],
                    [self.section.row(row), &self.leads[last].best],
                    (times, weight * pick.weight),
                    (lost, won, tied),
                    &mut self.seen[row * width..][..width],
                );
                self.kinds.boards[both] -= 1;
                unsettled = true;
            }
            if unsettled && picks.get(hand + 1).is_none_or(|next| next.weight != pick.weight) {
                self.settle(ways, weight * pick.weight);
                unsettled = false;
            }
        }
    }

    #[inline(always)]
    fn settle(&mut self, ways: u128, weight: f64) {
        let (last, width) = (self.seats.len() - 1, self.section.width);
        let [lost, won, tied] = &mut self.ways;
        let (lost, won, tied) = (&mut lost[..width], &mut won[..width], &mut tied[..width]);
        for &row in &self.rows[..last] {
            let seen = &mut self.seen[row * width..][..width];
            for kind in 0..width {
                seen[kind] += weight * (lost[kind] + won[kind] + tied[kind]) as f64;
            }
        }
        let mut total = 0;
        for (kind, &holders) in self.leads[last].holders[..self.section.kinds].iter().enumerate() {
            let found = [lost[kind], won[kind], tied[kind]];
            total += (found[0] + found[1] + found[2]) as u64;
            let (sums, found) =
                (&mut self.by_holders[holders as usize], found.map(|ways| ways as f64 * weight));
            (0..3).for_each(|takers| sums[takers] += found[takers]);
            if self.by == Some(By::Card) {
                self.by_kind[kind].add(first_seat(holders, found), 1.0);
            }
        }
        self.deals += ways * total as u128;
        [lost, won, tied].into_iter().for_each(|ways| ways.fill(0));
    }
}

#[inline(always)]
fn all_if(condition: bool) -> i32 {
    -(condition as i32)
}

/// One hand of the last seat against the lead, on every kind of board.
#[inline(always)]
fn pass(
    [boards, first, second]: [&[i32]; 3],
    [scores, best]: [&[Score]; 2],
    (times, weight): (i32, f64),
    (lost, won, tied): (&mut [i32], &mut [i32], &mut [i32]),
    seen: &mut [f64],
) {
    // Whole blocks, read before any is written: the compiler then needs no proof that they are apart.
    fn block<T: Copy>(all: &[T], at: usize) -> [T; WIDE] {
        all.as_chunks::<WIDE>().0[at]
    }
    for at in 0..seen.len() / WIDE {
        let (boards, first, second) = (block(boards, at), block(first, at), block(second, at));
        let (scores, best, mut sums) = (block(scores, at), block(best, at), block(seen, at));
        let mut found = [block(lost, at), block(won, at), block(tied, at)];
        for kind in 0..WIDE {
            let ways = (boards[kind] - first[kind] - second[kind]) * times;
            found[0][kind] += ways & all_if(scores[kind] < best[kind]);
            found[1][kind] += ways & all_if(scores[kind] > best[kind]);
            found[2][kind] += ways & all_if(scores[kind] == best[kind]);
            sums[kind] += ways as f64 * weight;
        }
        lost.as_chunks_mut().0[at] = found[0];
        won.as_chunks_mut().0[at] = found[1];
        tied.as_chunks_mut().0[at] = found[2];
        seen.as_chunks_mut().0[at] = sums;
    }
}

kernel!(
    /// A kernel only so that its plain loops are compiled for the back end's instructions. `last` has
    /// the ways and weight so far, if only the last seat is left.
    fn join<V>(dealt: &mut Dealt<'_>, seat: usize, last: Option<(u128, f64)>) {
        dealt.join(seat);
        if let Some((ways, weight)) = last {
            dealt.finish(ways, weight);
        }
    }
);

/// Turns the weights by who held the lead into each seat's takers, and clears them.
fn hand_out(by_holders: &mut [Against<f64>], order: &[usize], weights: &mut Weights) -> Key {
    let (mut key, last) = (Key::default(), order.len() - 1);
    for (holders, found) in
        by_holders.iter_mut().enumerate().filter(|(_, found)| **found != [0.0; 3])
    {
        let (found, leaders) = (std::mem::take(found), holders.count_ones() as usize);
        key.add(first_seat(holders as u32, found), 1.0);
        for (at, &seat) in order.iter().enumerate() {
            let takers = match (at == last, holders >> at & 1 == 1) {
                (true, _) => [0, 1, leaders + 1],
                (_, true) => [leaders, 0, leaders + 1],
                _ => [0; 3],
            };
            (0..3)
                .for_each(|way| weights.seats[seat].shares[0].takers[0][takers[way]] += found[way]);
        }
    }
    key
}

pub fn solve(
    spot: &Spot,
    seats: &[Vec<Pick>],
    by: Option<By>,
    cost: f64,
    control: &mut Control,
) -> Result<Weights> {
    let (order, backend) = (order(seats, by), control.backend);
    let seats: Vec<&[Pick]> = order.iter().map(|&seat| &seats[seat][..]).collect();
    let sections = Section::all(spot, &seats, by == Some(By::Card), backend);
    let parts = tasks_for(cost / sections.len() as f64, seats[0].len());
    let work = |task: usize, stop: &Stop| {
        let (section, mut weights) = (&sections[task / parts], Weights::none(spot, by));
        let width = section.width;
        let mut dealt = Dealt {
            backend,
            section,
            seats: &seats,
            by,
            stock: Stock::of(&spot.deck),
            kinds: BoardCounts::new(section),
            leads: vec![Lead { best: vec![0; width], holders: vec![0; width] }; seats.len()],
            rows: vec![0; seats.len()],
            seen: vec![0.0; section.scores.len()],
            ways: std::array::from_fn(|_| vec![0; width]),
            by_holders: vec![[0.0; 3]; 1 << (seats.len() - 1)],
            by_kind: vec![Key::default(); if by == Some(By::Card) { width } else { 0 }],
            deals: 0,
        };
        for hand in (task % parts..seats[0].len()).step_by(parts) {
            dealt.deal(0, hand, 1, 1.0, stop);
            let key = hand_out(&mut dealt.by_holders, &order, &mut weights);
            if matches!(by, Some(By::Combo | By::Class)) {
                weights.keys[By::combo_key(seats[0][hand].cards)].add(key, 1.0);
            }
        }
        for (rows, &seat) in section.rows_of_seats.iter().zip(&order) {
            let at = rows.start * width..rows.end * width;
            let strengths = by_strength(&section.scores[at.clone()], &dealt.seen[at]);
            weights.add_strengths(spot, seat, 0, &strengths);
        }
        for (&key, cards) in dealt.by_kind.iter().zip(&section.sorts) {
            let shared = cards.iter().filter(|&&card: &&Card| card != NOTHING);
            shared.for_each(|&card| weights.keys[card.index()].add(key, 1.0));
        }
        weights.deals = dealt.deals;
        weights
    };
    in_order(control, sections.len() * parts, cost, work)
}

/// Neighbours are mostly of one category, so each adds to a sum of its own, and none waits.
fn by_strength(scores: &[Score], weights: &[f64]) -> [f64; 16] {
    let mut sums = [[0.0; 16]; WIDE];
    for (scores, weights) in scores.as_chunks::<WIDE>().0.iter().zip(weights.as_chunks::<WIDE>().0)
    {
        (0..WIDE).for_each(|kind| sums[kind][strength_of(scores[kind])] += weights[kind]);
    }
    std::array::from_fn(|strength| sums.iter().map(|sums| sums[strength]).sum())
}
