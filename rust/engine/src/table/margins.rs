//! How sure a sampled figure is. A margin is half the width of a 95% interval.

use crate::table::Outcomes;

pub(crate) const Z_95: f64 = 1.959964;

/// Wilson's score interval, which stays honest for rare outcomes and small samples.
pub(crate) fn wilson(rate: f64, tries: f64, z: f64) -> (f64, f64) {
    let centre = (rate * tries + z * z / 2.0) / (tries + z * z);
    let half_width = z * (rate * (1.0 - rate) * tries + z * z / 4.0).sqrt() / (tries + z * z);
    (centre - half_width, centre + half_width)
}

/// How far the interval reaches from the rate, on its longer side.
pub fn of_rate(rate: f64, tries: f64) -> f64 {
    let (low, high) = wilson(rate, tries, Z_95);
    (rate - low).max(high - rate)
}

/// For the mean of a figure from 0 to 1. The second term allows for one too rare to have come yet.
pub(crate) fn of_mean(variance: f64, tries: f64) -> f64 {
    let (seen, unseen) = (Z_95 * (variance.max(0.0) / tries).sqrt(), Z_95 * Z_95 / tries);
    (seen * seen + unseen * unseen).sqrt().min(1.0)
}

/// How many times as much a cell's rate varies as it would among independent hands.
fn clustering(cell: &Outcomes, seats: f64) -> f64 {
    let Some(sums) = cell.scatter else { return 1.0 };
    let (lost, unbeaten) = (cell.lost as f64, (cell.won + cell.tied) as f64);
    // At worst every seat falls in the cell and fares alike, as with four of a kind on the board.
    // That may not have been dealt yet, so it stands in until enough hands have gone each way.
    let (seen, rate, doubt) = (unbeaten.min(lost), unbeaten / (lost + unbeaten), seats / 2.0);
    if seen == 0.0 {
        return seats;
    }
    let [dealt_squared, product, unbeaten_squared] = sums.map(|sum| sum as f64);
    let scatter = unbeaten_squared - 2.0 * product * rate + dealt_squared * rate * rate;
    ((scatter / (rate * lost) * seen + seats * doubt) / (seen + doubt)).max(1.0)
}

/// How many independent hands would tell as much as those of these cells, at a table of so many.
pub(crate) fn as_independent(cells: &[&Outcomes], seats: usize) -> f64 {
    let dealt = |cell: &&Outcomes| cell.dealt() as f64;
    let spread: f64 = cells.iter().map(|cell| dealt(cell) * clustering(cell, seats as f64)).sum();
    let all: f64 = cells.iter().map(dealt).sum();
    all * all / spread
}

/// Sums over independent tries of a whole number, such as the units of the pot that a seat took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub tries: u64,
    pub total: u64,
    pub squares: u128,
}

impl Sums {
    #[inline(always)]
    pub fn add(&mut self, figure: u16) {
        self.tries += 1;
        self.total += u64::from(figure);
        self.squares += u128::from(u32::from(figure) * u32::from(figure));
    }

    pub fn plus(self, more: Sums) -> Sums {
        Sums {
            tries: self.tries + more.tries,
            total: self.total + more.total,
            squares: self.squares + more.squares,
        }
    }

    /// As a sample keeps them.
    pub fn counters(&self) -> [u128; 3] {
        [self.tries.into(), self.total.into(), self.squares]
    }

    pub fn of_counters(&[tries, total, squares]: &[u128; 3]) -> Sums {
        Sums { tries: tries as u64, total: total as u64, squares }
    }

    /// As a part of `whole`, which no figure is above.
    pub fn mean(&self, whole: u16) -> f64 {
        self.total as f64 / f64::from(whole) / self.tries.max(1) as f64
    }

    pub fn variance(&self, whole: u16) -> f64 {
        let (mean, whole) = (self.mean(whole), f64::from(whole));
        self.squares as f64 / (whole * whole) / self.tries.max(1) as f64 - mean * mean
    }

    pub fn margin(&self, whole: u16) -> f64 {
        if self.tries == 0 { 1.0 } else { of_mean(self.variance(whole), self.tries as f64) }
    }
}
