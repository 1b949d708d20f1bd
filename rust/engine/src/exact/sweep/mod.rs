//! Two seats of any ranges, with no pairing of hands: the work on a board is their sum, not product.
//!
//! On each board the distinct values are sorted, and swept upwards with a running total of the
//! opponent's weight, and one for each card. A hand beats the total below its value, less the totals
//! of its own two cards, which the opponent cannot hold.
//!
//! That holds with several decks too. An opponent's hand `(c, d)` has `n[c] * n[d]` ways, and my card
//! `c` takes one copy away, and so `n[d]` ways: that is what the total for `c` adds up. Only the very
//! hand that I hold loses by both of my cards, which takes away one way too many. It is added back.

mod board;
mod places;
mod sides;

use std::ops::Range;

use wildodds_kernel::{Backend, LANES, Plan};
use wildodds_rules::Result;

use crate::exact::{
    Boards, NOTHING, Pick, Stock, Symmetry, Weights, cost_of_hand, in_order, seated, tasks_for,
};
use crate::table::{By, Control, Key, Spot, Stop, add_each};
use board::{NOBODY, PARTS, Splits, Sweep, SweptBoard, on_board};
use sides::{Seats, Tier, Total, tiers_of, ways_together};

pub fn cost(spot: &Spot, seats: &[Vec<Pick>]) -> Option<f64> {
    let ([mine, theirs], ..=2) = (seats, spot.plan.shares()) else { return None };
    // `PARTS` takes two shares for halves.
    if spot.plan.parts() != spot.plan.shares() * spot.plan.scorings[0].share.parts {
        return None;
    }
    let boards = Boards::to_come(spot);
    let (listed, hands) = (boards.count(spot)?, (mine.len() + theirs.len()) as f64);
    let merged =
        if boards.slots.len() > 2 { listed / Symmetry::of(spot).size() as f64 } else { listed };
    // There is a sweep for each value that the later share has on a board.
    let sweeps = match spot.plan.scorings.get(1) {
        Some(later) if later.share.qualified => 6.0,
        Some(_) => 6.0 + (mine.len() as f64).min(60.0),
        None => 1.0,
    };
    let [my_tiers, their_tiers] = [mine, theirs].map(|picks| tiers_of(picks).count() as f64);
    let places =
        hands.min(100.0) * if theirs.first()?.weight > theirs.last()?.weight { 2.0 } else { 1.0 };
    let each_of_theirs =
        6.0 * mine.len() as f64 + 20.0 * places + my_tiers * (150.0 + 5.0 * places);
    let sweep = 3.0 * theirs.len() as f64 + their_tiers * each_of_theirs;
    let valuing = (merged / LANES as f64).ceil() * LANES as f64 * hands * cost_of_hand(spot);
    Some(20.0 * listed + valuing + merged * sweeps * sweep + 40.0 * hands)
}

/// A merged board stood for all its renamings, so each key gets the mean of its own renamings.
fn unmerged(keys: &[Key], by: By, symmetry: &Symmetry) -> Vec<Key> {
    let mut even = vec![Key::default(); keys.len()];
    for (at, &key) in keys.iter().enumerate().filter(|(_, key)| key.weight > 0.0) {
        let cards = by.cards(at);
        for renamed in symmetry.maps() {
            let card = |at: usize| renamed[cards[at]];
            let to =
                if by == By::Card { card(0).index() } else { By::combo_key([card(0), card(1)]) };
            even[to].add(key, 1.0 / symmetry.size() as f64);
        }
    }
    even
}

/// Adds the first seat's splits to both seats.
fn add_splits(weights: &mut Weights, plan: &Plan, splits: &Splits) {
    // What one seat wins the other loses; a tie, or no low, is the same for both.
    const OTHER: [usize; 4] = [1, 0, 2, NOBODY];
    for (later, first) in (0..4).flat_map(|later| (0..3).map(move |first| (later, first))) {
        let weight = splits[later][first];
        for (seat, first, later) in [(0, first, later), (1, OTHER[first], OTHER[later])] {
            weights.add(plan, seat, &[Some(first), (later != NOBODY).then_some(later)], weight);
        }
    }
}

/// The first seat's sums.
fn key_of(splits: &Splits) -> Key {
    let mut key = Key::default();
    for (&weight, &taken) in splits.as_flattened().iter().zip(PARTS.as_flattened()) {
        key.add(Key::new(1.0, taken), weight);
    }
    key
}

struct Job<'a> {
    spot: &'a Spot,
    by: Option<By>,
    backend: Backend,
    seats: Seats,
    sides: [Vec<Tier>; 2],
    boards: Boards,
}

impl Job<'_> {
    /// The next card is the one that a rule reads, or else any of the others alike.
    fn next(&self) -> Range<usize> {
        let Boards { slots, read, .. } = &self.boards;
        let read_is_next = *read > 0 && self.spot.next_shared() == slots.first().copied();
        if read_is_next { 0..*read } else { *read..slots.len() }
    }

    fn sweep<T: Total>(&self, batches: impl Iterator<Item = usize>) -> Weights {
        let &Job { spot, by, backend, ref seats, ref sides, ref boards } = self;
        let (mut table, mut weights) =
            (seated(spot, backend, &seats.faces), Weights::none(spot, None));
        let (mut sweep, hands) = (Sweep::<T>::new(sides, seats, by), seats.faces.len());
        // A second sweep finds what the hands for the later share end as.
        let mut later = (spot.plan.shares() > 1).then(|| Sweep::<T>::new(sides, seats, None));
        let mut splits = Splits::default();
        let (whole, next) = (Stock::of(&spot.deck), self.next());
        // For each board of the batch, the scores of each share in turn.
        let width = hands * spot.plan.shares();
        let mut scores = vec![0; width * boards.ways.len().min(LANES)];
        for batch in batches {
            let lanes = (batch * LANES..boards.ways.len()).take(LANES).enumerate();
            for (lane, board) in lanes.clone() {
                for (&slot, &card) in boards.slots.iter().zip(boards.get(board)) {
                    table.cards[slot].set(lane, spot.plan.faces[card]);
                }
            }
            table.judge();
            for (at, values) in table.values.iter().flatten().enumerate() {
                let mut each = [0; LANES];
                values.write(table.backend, &mut each);
                scores.chunks_exact_mut(width).zip(each).for_each(|(row, score)| row[at] = score);
            }
            for (lane, board) in lanes {
                let (mut stock, cards, ways) = (whole, boards.get(board), boards.ways[board]);
                cards.iter().for_each(|&card| stock.take(card, 1));
                let (scores, lows) = scores[lane * width..][..width].split_at(hands);
                let board = SweptBoard { cards, stock: &stock, ways, scores, lows };
                let found = on_board(backend, &mut sweep, board);
                add_each(splits.as_flattened_mut(), found.as_flattened());
                if let Some(later) = later.as_mut().filter(|_| lows.iter().any(|&low| low > 0)) {
                    on_board(backend, later, SweptBoard { scores: lows, lows: &[], ..board });
                }
                if by == Some(By::Card) {
                    for &card in &cards[next.clone()] {
                        sweep.keys[card.index()].add(key_of(&found), 1.0);
                    }
                }
            }
        }
        add_splits(&mut weights, &spot.plan, &splits);
        for (share, sweep) in [&sweep].into_iter().chain(&later).enumerate() {
            for (seat, strengths) in sweep.strengths.iter().enumerate() {
                weights.add_strengths(spot, seat, share, strengths);
            }
        }
        weights.keys = sweep.keys;
        weights
    }
}

pub fn solve(
    spot: &Spot,
    picks: &[Vec<Pick>],
    by: Option<By>,
    cost: f64,
    control: &mut Control,
) -> Result<Weights> {
    let (seats, stock) = (Seats::new(spot, picks), Stock::of(&spot.deck));
    let sides = [0, 1].map(|side| seats.tiers(&picks[side], &stock));
    let mut boards = Boards::to_come(spot);
    let symmetry = if boards.slots.len() > 1 { Symmetry::of(spot) } else { Symmetry::none() };
    boards.list(spot, &symmetry);
    let batches = boards.ways.len().div_ceil(LANES);
    let tasks = tasks_for(cost, batches);
    let largest = sides[1].iter().map(Tier::largest).fold(0, i64::max);
    let job = Job { spot, by, backend: control.backend, seats, sides, boards };
    let mut weights = in_order(control, tasks, cost, |task: usize, stop: &Stop| {
        let batches = (task..batches).step_by(tasks).take_while(|_| !stop.asked());
        match largest {
            ..=0x7FFF => job.sweep::<i16>(batches),
            0x8000..=0x7FFF_FFFF => job.sweep::<i32>(batches),
            _ => job.sweep::<i64>(batches),
        }
    })?;
    let taken =
        picks.iter().flat_map(|picks| picks[0].takes).filter(|&card| card != NOTHING).count();
    weights.deals = ways_together(&job.sides, &stock) * job.boards.deals(spot, taken);
    if let Some(by) = by {
        weights.keys = unmerged(&weights.keys, by, &symmetry);
    }
    Ok(weights)
}
