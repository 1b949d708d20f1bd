//! When the run that tallies every start may stop.

use super::Starts;
use crate::table::{POT, Sums, of_mean};

/// The run goes on until no more than this part of all starts is short of its margin.
const RARE: f64 = 0.05;

impl Starts {
    /// The margin that all but the rarest starts have reached. It leans on how often each should have
    /// come, and on the scatter of all, so that a small sample already tells how many deals it takes.
    pub fn worst_margin(&self, sums: &[Sums]) -> f64 {
        let all = sums.iter().copied().fold(Sums::default(), Sums::plus);
        let ways: Vec<u128> = match &self.classes {
            Some(classes) => classes.groups.iter().map(|group| group.1).collect(),
            None => sums.iter().map(|one| one.tries.into()).collect(),
        };
        let total = ways.iter().sum::<u128>() as f64;
        let margin = |(sums, &ways): (&Sums, &u128)| {
            let (tries, share) = (sums.tries as f64, ways as f64 / total);
            let variance =
                (sums.variance(POT) * tries + all.variance(POT) * 300.0) / (tries + 300.0);
            (of_mean(variance, share * all.tries as f64), share)
        };
        let mut margins: Vec<(f64, f64)> =
            sums.iter().zip(&ways).filter(|one| *one.1 > 0).map(margin).collect();
        margins.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut wider = 0.0;
        let passes = |&&(_, share): &&(f64, f64)| {
            wider += share;
            wider > RARE
        };
        margins.iter().find(passes).map_or(1.0, |found| found.0)
    }
}
