//! A seat's hands from best to worst, and sums over the best so many.

use serde::Serialize;
use wildodds_rules::{Error, Result, require};

use super::takings::Takings;
use crate::table::{HandList, Z_95};

/// Equities that differ by less than this are equal but for rounding.
const ROUNDING: f64 = 1e-12;
/// The share of the hands, on each side of a cut, that stands for those at the cut.
const NEAR: f64 = 0.025;

pub struct RankedHands {
    pub(super) hands: HandList,
    /// How many hands there are in each run of equal ones. A cut takes as much of each in its run.
    ties: Vec<usize>,
}

/// The first seat's equity against the `best` share of a seat's hands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Strength {
    pub best: f64,
    pub equity: f64,
    pub margin: f64,
}

impl RankedHands {
    pub(super) fn new(list: HandList, equities: &[f64]) -> RankedHands {
        let mut order: Vec<usize> = (0..equities.len()).collect();
        order.sort_by(|&a, &b| equities[b].total_cmp(&equities[a]));
        let ties = order.chunk_by(|&a, &b| equities[a] - equities[b] < ROUNDING).map(<[_]>::len);
        let cards = order.iter().flat_map(|&at| list.hand(at)).copied().collect();
        let weights = order.iter().map(|&at| list.weights[at]).collect();
        RankedHands { hands: HandList { cards, weights, ..list }, ties: ties.collect() }
    }

    fn runs(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.ties.iter().scan(0, |end, size| Some(std::mem::replace(end, *end + size)..*end))
    }

    pub fn best(&self, share: f64) -> Result<HandList> {
        require!(
            share > 1e-9 && share <= 1.0,
            "A share of the best hands is over 0%, and up to 100%."
        );
        let HandList { places, weights, is_sample, .. } = self.hands.clone();
        let mut left = share * weights.iter().sum::<f64>();
        let mut best = HandList { places, is_sample, ..HandList::default() };
        for run in self.runs() {
            let weight: f64 = weights[run.clone()].iter().sum();
            let part = (left / weight).min(1.0);
            left -= weight;
            for at in run.filter(|_| part > ROUNDING) {
                best.cards.extend(self.hands.hand(at));
                best.weights.push(weights[at] * if part < 1.0 - 1e-9 { part } else { 1.0 });
            }
        }
        Ok(best)
    }

    /// For each whole percent, from what the first seat took against each hand.
    pub(super) fn strength(&self, found: &[Takings]) -> Result<Vec<Strength>> {
        // Running totals: of the hands' weights; of those times the deals that count; of that times
        // the hand's equity, and times its square; and of what the luck of its deals can add.
        let mut totals = vec![[0.0; 5]];
        for run in self.runs() {
            let mut sums = totals[totals.len() - 1];
            for (weight, Takings { deals, taken }) in
                run.map(|at| (self.hands.weights[at], found[at]))
            {
                let (dealt, equity) = (weight * deals, taken / deals.max(1.0));
                let luck = weight * dealt * equity * (1.0 - equity);
                let more = [weight, dealt, dealt * equity, dealt * equity * equity, luck];
                sums = std::array::from_fn(|at| sums[at] + more[at]);
            }
            totals.push(sums);
        }
        let up_to = |share: f64| -> [f64; 5] {
            let weight = share.clamp(0.0, 1.0) * totals[totals.len() - 1][0];
            let end = totals.partition_point(|sums| sums[0] < weight).clamp(1, totals.len() - 1);
            let (from, to) = (totals[end - 1], totals[end]);
            let part = (weight - from[0]) / (to[0] - from[0]);
            std::array::from_fn(|at| from[at] + part * (to[at] - from[at]))
        };
        let against = |best: f64| {
            let [_, dealt, taken, squares, luck] = up_to(best);
            let (before, after, equity) = (up_to(best - NEAR), up_to(best + NEAR), taken / dealt);
            // A sample of hands is lucky in those that it has, and so in where the cut falls.
            let at_cut = ((after[2] - before[2]) / (after[1] - before[1])).max(0.0);
            let spread =
                squares / dealt - equity.powi(2) + (1.0 - best) * (equity - at_cut).powi(2);
            let variance = match self.hands.is_sample {
                true => spread / (best * found.len() as f64),
                false => luck / (dealt * dealt),
            };
            (dealt > 0.0).then(|| (equity.clamp(0.0, 1.0), Z_95 * variance.max(0.0).sqrt()))
        };
        let (mut rows, mut wider) = (Vec::new(), against(1.0).ok_or(Error::RangesNearlyClash)?);
        for best in (1..=100).rev().map(|percent| f64::from(percent) / 100.0) {
            // The other seats' ranges may leave nothing of the very best hands.
            wider = against(best).unwrap_or(wider);
            rows.push(Strength { best, equity: wider.0, margin: wider.1 });
        }
        Ok(rows)
    }
}
