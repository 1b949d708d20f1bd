//! From a batch's values to counts. Lanes work out which counter each hand belongs to, and plain
//! additions do the rest, so sampling and enumeration share all of it.

use std::ops::AddAssign;

use crate::cards::category;
use crate::evaluate::{Table, Value, Values};
use crate::lanes::{Kernel, Lanes, Words, deal_at};
use crate::plan::Plan;

/// Neighbouring lanes add to different copies of a counter, so that they need not wait in turn.
const COPIES: usize = 4;
/// The ten categories by 13 ranks.
pub const CELLS: usize = category::COUNT * 13;
/// A cell's byte, by lost, won and tied, and one spare.
const OUTCOME_SLOTS: usize = 256 * 4;

/// What is counted, and so what the list of counts means. A cell is `13 * category + rank`.
/// *Splits* are counted at `high * (seats + 2) + low`: each is the number of seats that share
/// that half of the pot, or 0 for a seat that lost it, and `low` is `seats + 1` if nobody has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// For each half and cell: lost, won, tied. Then, in high-low, the splits of all seats.
    WinTable,
    /// For each seat: its ten categories, then its splits.
    Shares,
    /// For each half and cell, the first seat's hands.
    Cells,
    /// The first seat's category by the second's, which is 10 if that has no cards.
    Pair,
}

/// The counters for one question at one table.
#[derive(Clone)]
pub(crate) struct Tally<C> {
    question: Question,
    seats: usize,
    halves: usize,
    /// For each row of slots, where its counters start.
    starts: Vec<usize>,
    slots: Vec<[Words; 2]>,
    counts: Vec<C>,
}

impl<C: Copy + Default + AddAssign + Into<u128>> Tally<C> {
    pub fn new(question: Question, table: &Table) -> Self {
        let (seats, halves) = (table.values.len(), table.plan.halves());
        let splits = (seats + 1) * (seats + 2) * (halves - 1);
        let each_seat = |parts: &[usize], stride: usize| -> Vec<usize> {
            (0..seats).flat_map(|seat| parts.iter().map(move |at| seat * stride + at)).collect()
        };
        let (starts, size) = match question {
            Question::WinTable => {
                let parts = [0, OUTCOME_SLOTS, 2 * OUTCOME_SLOTS];
                (each_seat(&parts[..2 * halves - 1], 0), halves * OUTCOME_SLOTS + splits)
            }
            Question::Shares => {
                let stride = 16 * (seats + 1) + splits;
                (each_seat(&[0, 16 * (seats + 1)][..halves], stride), seats * stride)
            }
            Question::Cells => ([0, 256][..halves].to_vec(), 512),
            Question::Pair => (vec![0], 16 * 256),
        };
        let (slots, counts) =
            (vec![Default::default(); starts.len()], vec![C::default(); size * COPIES]);
        Tally { question, seats, halves, starts, slots, counts }
    }

    /// Counts the judged batch. `weight` gives each deal's.
    #[inline(never)]
    pub fn add(&mut self, table: &Table, weight: impl Fn(usize) -> C) {
        let Tally { question, halves, .. } = *self;
        table.backend.run(Slots {
            question,
            halves,
            values: &table.values,
            slots: &mut self.slots,
        });
        for (slots, &start) in self.slots.iter().zip(&self.starts) {
            let counts = &mut self.counts[start * COPIES..];
            for (side, slots) in slots.iter().enumerate() {
                for (index, &slot) in slots.0.iter().enumerate() {
                    counts[slot as usize] += weight(deal_at(side, index));
                }
            }
        }
    }

    fn count(&self, slot: usize) -> u128 {
        self.counts[slot * COPIES..][..COPIES].iter().map(|&count| count.into()).sum()
    }

    /// The counts so far, laid out as `Question` says.
    pub fn counts(&self, plan: &Plan) -> Vec<u128> {
        let Tally { seats, halves, .. } = *self;
        let splits = (seats + 1) * (seats + 2);
        let by_cell = |width: usize, stride: usize| {
            let mut counts = vec![0; halves * CELLS * width];
            for (half, byte) in (0..halves).flat_map(|half| (0..=255).map(move |b| (half, b))) {
                if let Some((category, rank)) = plan.read_cell(byte, half) {
                    for i in 0..width {
                        counts[(half * CELLS + 13 * category + rank) * width + i] =
                            self.count((half * 256 + byte as usize) * stride + i);
                    }
                }
            }
            counts
        };
        // Any lead will do to read a category from a strength.
        let category = |strength: usize| Some(plan.read_cell((strength << 4 | 7) as u8, 0)?.0);
        match self.question {
            Question::WinTable => {
                let splits = (0..splits * (halves - 1)).map(|i| self.count(2 * OUTCOME_SLOTS + i));
                by_cell(3, 4).into_iter().chain(splits).collect()
            }
            Question::Cells => by_cell(1, 1),
            Question::Shares => {
                let mut counts = vec![0; seats * (category::COUNT + splits)];
                for (seat, counts) in counts.chunks_mut(category::COUNT + splits).enumerate() {
                    let (categories, shares) = counts.split_at_mut(category::COUNT);
                    let starts = &self.starts[seat * halves..];
                    for slot in 0..16 * (seats + 1) {
                        let Some(category) = category(slot % 16) else { continue };
                        categories[category] += self.count(starts[0] + slot);
                        shares[slot / 16 * (seats + 2) + seats + 1] += self.count(starts[0] + slot);
                    }
                    if halves == 2 {
                        (0..splits).for_each(|slot| shares[slot] = self.count(starts[1] + slot));
                    }
                }
                counts
            }
            Question::Pair => {
                let mut counts = vec![0; category::COUNT * 11];
                for slot in 0..16 * 256 {
                    let second = plan.read_cell(slot as u8, 0).map_or(10, |cell| cell.0);
                    if let Some(first) = category(slot / 256) {
                        counts[first * 11 + second] += self.count(slot);
                    }
                }
                counts
            }
        }
    }
}

pub(crate) fn summed(lists: impl IntoIterator<Item = Vec<u128>>) -> Vec<u128> {
    let add = |a: Vec<u128>, b: Vec<u128>| a.iter().zip(b).map(|(a, b)| a + b).collect();
    lists.into_iter().reduce(add).unwrap_or_default()
}

/// One half of the pot: the best value, and how many seats hold it.
#[derive(Clone, Copy)]
struct Pot<V> {
    best: Value<V>,
    winners: V,
}

impl<V: Lanes> Pot<V> {
    #[inline(always)]
    fn of(values: &[[Values; 2]], half: usize, side: usize) -> Self {
        let (mut best, mut winners) = (Value::none(), V::zero());
        for seat in values {
            best.major = seat[half].get::<V>(side).major.max(best.major);
        }
        for seat in values {
            let value = seat[half].get::<V>(side);
            best.minor = best.minor.max(value.minor & value.major.eq(best.major));
        }
        for seat in values {
            winners = winners - seat[half].get(side).ties(best);
        }
        Pot { best, winners }
    }

    /// How many seats share the pot with this value, or 0 if it lost.
    #[inline(always)]
    fn sharers(&self, value: Value<V>) -> V {
        self.winners & value.ties(self.best)
    }

    #[inline(always)]
    fn outcome(&self, value: Value<V>) -> V {
        ((value.major >> 8) << 2) + self.sharers(value).min(V::all(2))
    }
}

struct Slots<'a> {
    question: Question,
    halves: usize,
    values: &'a [[Values; 2]],
    slots: &'a mut [[Words; 2]],
}

#[inline(always)]
fn spread<V: Lanes>(slot: V) -> Words {
    ((slot << COPIES.ilog2() as i32) + V::table([0, 0, 1, 0, 2, 0, 3, 0, 0, 0, 1, 0, 2, 0, 3, 0]))
        .words()
}

impl Slots<'_> {
    #[inline(always)]
    fn showdown<V: Lanes>(&mut self, side: usize) {
        let (values, by_cell) = (self.values, self.question == Question::WinTable);
        let high = Pot::<V>::of(values, 0, side);
        let rows = if by_cell { 2 * self.halves - 1 } else { self.halves };
        for (seat, value) in values.iter().enumerate() {
            let value = value[0].get(side);
            self.slots[seat * rows][side] = spread(match by_cell {
                true => high.outcome(value),
                false => (high.sharers(value) << 4) | (value.major >> 12),
            });
        }
        if self.halves == 1 {
            return;
        }
        let (low, seats) = (Pot::<V>::of(values, 1, side), values.len() as u16);
        for (value, slots) in values.iter().zip(self.slots.chunks_exact_mut(rows)) {
            if by_cell {
                slots[1][side] = spread(low.outcome(value[1].get(side)));
            }
            let sharers = low.sharers(value[1].get(side));
            let of_low = low.best.major.is_zero().pick(V::all(seats + 1), sharers);
            let of_high = high.sharers(value[0].get(side));
            slots[rows - 1][side] = spread(of_high.mul(V::all(seats + 2)) + of_low);
        }
    }
}

impl Kernel for Slots<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        for side in 0..2 {
            match self.question {
                Question::WinTable | Question::Shares => self.showdown::<V>(side),
                Question::Cells => {
                    for half in 0..self.halves {
                        self.slots[half][side] =
                            spread(self.values[0][half].get::<V>(side).major >> 8);
                    }
                }
                Question::Pair => {
                    let first = self.values[0][0].get::<V>(side).major >> 12;
                    let second = self.values[self.values.len() - 1][0].get::<V>(side).major >> 8;
                    self.slots[0][side] = spread((first << 8) | second);
                }
            }
        }
    }
}
