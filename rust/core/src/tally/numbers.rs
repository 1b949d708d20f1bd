//! The showdown in lanes: from every seat's values to the numbers of their counters, as `sheet` lays
//! them out. A comparison gives all ones, which is -1, so subtracting it counts and AND selects.

use super::COPIES;
use super::hauls::{self, Prizes};
use crate::counts::Question;
use crate::evaluate::{Value, Values};
use crate::lanes::{Kernel, Lanes, Words};
use crate::limits::MOST_SHARES;
use crate::plan::Scoring;

/// For one share of the pot: the best value, and how many seats hold it.
#[derive(Clone, Copy)]
struct Best<V> {
    value: Value<V>,
    holders: V,
}

impl<V: Lanes> Best<V> {
    /// A value is two words, and lanes compare only one. So the best major word is found first, and
    /// then the best minor word among the seats that hold it; the others are masked to 0.
    #[inline(always)]
    fn of(seats: &[Values], side: usize) -> Self {
        let (mut best, mut holders) = (Value::none(), V::zero());
        for seat in seats {
            best.major = seat.get::<V>(side).major.max(best.major);
        }
        for seat in seats {
            let value = seat.get::<V>(side);
            best.minor = best.minor.max(value.minor & value.major.eq(best.major));
        }
        for seat in seats {
            holders = holders - seat.get(side).ties(best);
        }
        Best { value: best, holders }
    }

    /// How many seats take the share, for one with this value, or 0 if it lost.
    #[inline(always)]
    fn takers(&self, value: Value<V>) -> V {
        self.holders & value.ties(self.value)
    }

    /// What each seat that takes the share gets.
    #[inline(always)]
    fn prize(&self, prizes: &Prizes) -> V {
        let mut words = self.holders.words();
        for word in &mut words.0 {
            *word = prizes[*word as usize];
        }
        V::load_words(words)
    }

    /// No takers is a loss, one is a win, and more is a tie: so the outcome is the takers, up to 2.
    #[inline(always)]
    fn outcome(&self, value: Value<V>) -> V {
        ((value.major >> 8) << 2) + self.takers(value).min(V::all(2))
    }
}

/// From the number of a counter to that of its copy for each lane.
#[inline(always)]
fn spread<V: Lanes>(number: V) -> Words {
    let copy = V::table([0, 0, 1, 0, 2, 0, 3, 0, 0, 0, 1, 0, 2, 0, 3, 0]);
    ((number << COPIES.ilog2() as i32) + copy).words()
}

pub struct Numbering<'a> {
    pub question: Question,
    /// For each share, each seat's hands.
    pub values: &'a [Vec<Values>],
    pub scorings: &'a [Scoring],
    pub prizes: &'a [Prizes],
    /// For each block, a row for each seat.
    pub rows: &'a mut [[Words; 2]],
    /// What each seat takes of the whole pot. It is empty where that is not wanted.
    pub units: &'a mut [[Words; 2]],
}

impl Numbering<'_> {
    #[inline(always)]
    fn one_share<V: Lanes>(&mut self, side: usize) {
        let (seats, by_cell) = (&self.values[0][..], self.question == Question::WinTable);
        let best = Best::<V>::of(seats, side);
        for (row, seat) in self.rows.iter_mut().zip(seats) {
            let value = seat.get(side);
            row[side] = spread(match by_cell {
                true => best.outcome(value),
                false => (best.takers(value) << 4) | (value.major >> 12),
            });
        }
        if !self.units.is_empty() {
            let prize = best.prize(&self.prizes[0]);
            for (units, seat) in self.units.iter_mut().zip(seats) {
                units[side] = (prize & seat.get(side).ties(best.value)).words();
            }
        }
    }

    #[inline(always)]
    fn several_shares<V: Lanes>(&mut self, side: usize) {
        let (size, by_cell) = (self.values[0].len(), self.question == Question::WinTable);
        for units in self.units.iter_mut() {
            units[side] = Words::default();
        }
        // Later shares first, since earlier ones inherit from them.
        let mut unclaimed = [V::zero(); MOST_SHARES];
        for (share, seats) in self.values.iter().enumerate().rev() {
            let (best, rules) = (Best::<V>::of(seats, side), &self.scorings[share].share);
            if rules.qualified {
                // A hand that does not qualify is worth 0, so where that is the best, nobody does.
                unclaimed[share] = best.value.major.is_zero();
            }
            let doubled = if let Some(from) = rules.inherits { unclaimed[from] } else { V::zero() };
            let prize = best.prize(&self.prizes[share]).without(unclaimed[share]);
            let (prize, row) = (prize + (prize & doubled), V::all(size as u16 + 1));
            let times = row + (row & doubled);
            for seat in 0..size {
                let (value, units) = (seats[seat].get(side), &mut self.units[seat][side]);
                *units = (V::load_words(*units) + (prize & value.ties(best.value))).words();
                if by_cell {
                    self.rows[share * size + seat][side] = spread(best.outcome(value));
                    continue;
                }
                let claim = (times + best.takers(value)).without(unclaimed[share]);
                self.rows[share * size + seat][side] = spread(claim);
                self.rows[(self.values.len() + share) * size + seat][side] =
                    spread(value.major >> 12);
            }
        }
        let hauls = self.rows.len() - size;
        for (row, units) in self.rows[hauls..].iter_mut().zip(&*self.units) {
            row[side] = spread(hauls::classes(V::load_words(units[side])));
        }
    }
}

impl Kernel for Numbering<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        for side in 0..2 {
            match self.question {
                Question::WinTable | Question::Takings => match self.values.len() {
                    1 => self.one_share::<V>(side),
                    _ => self.several_shares::<V>(side),
                },
                Question::Cells => {
                    for (share, seats) in self.values.iter().enumerate() {
                        for (row, seat) in self.rows[share * seats.len()..].iter_mut().zip(seats) {
                            row[side] = spread(seat.get::<V>(side).major >> 8);
                        }
                    }
                }
                Question::Pairs => {
                    let seats = &self.values[0];
                    let first = seats[0].get::<V>(side).major >> 12;
                    let last = seats[seats.len() - 1].get::<V>(side).major >> 8;
                    self.rows[0][side] = spread((first << 8) | last);
                }
            }
        }
    }
}
