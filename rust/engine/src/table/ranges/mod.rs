//! Dealing ranges jointly: every way that the seats fit together comes up by its own weight.

mod alias;
mod groups;
mod lists;
mod patterns;
mod tracked;
mod tries;

use wildodds_kernel::Dealer;
use wildodds_rules::{Error, KINDS, Result};

use crate::table::{Control, Spot};
use lists::ListTables;
use patterns::PatternTables;
use tracked::TrackedTables;
use tries::TryTables;

/// Nanoseconds a deal, above which larger tables are worth building, and then tracking worth trying.
const WORTH_JOINING: f64 = 12.0;
const WORTH_TRACKING: f64 = 300.0;

/// A way to deal a spot's ranges, and the open slots beside them.
pub(crate) trait RangeMethod: Send + Sync {
    /// Roughly the nanoseconds for a deal.
    fn cost(&self) -> f64;
    fn dealer(&self) -> Box<dyn Dealer + '_>;
}

/// It follows from the spot, so that a seed deals the same anywhere. `bytes` is what is dealt for each card.
pub(crate) fn cheapest_method(
    spot: &Spot,
    bytes: &[u8; KINDS],
    control: &mut Control,
) -> Result<Box<dyn RangeMethod>> {
    if !spot.lists.is_empty() {
        let rest = Spot { lists: Vec::new(), ..spot.clone() };
        let ranges = rest.has_ranges().then(|| cheapest_method(&rest, bytes, control));
        return Ok(Box::new(ListTables::new(spot, bytes, ranges.transpose()?)?));
    }
    if !spot.patterns.is_empty() {
        return Ok(Box::new(PatternTables::new(spot, bytes)?));
    }
    let mut best: Option<TryTables> = None;
    for joined in [false, true] {
        if best.as_ref().is_none_or(|best| best.cost() > WORTH_JOINING) {
            let tables = TryTables::new(spot, bytes, joined, control.backend);
            best = best.into_iter().chain(tables).min_by(|a, b| a.cost().total_cmp(&b.cost()));
        }
    }
    let to_beat = best.as_ref().map_or(f64::INFINITY, TryTables::cost);
    let tracked = (to_beat > WORTH_TRACKING).then(|| TrackedTables::new(spot, bytes, control));
    match (tracked, best) {
        (Some(Ok(tracked)), _) if tracked.cost() < to_beat => Ok(Box::new(tracked)),
        (Some(Err(Error::Stopped)), _) => Err(Error::Stopped),
        (_, Some(tables)) => Ok(Box::new(tables)),
        (tracked, None) => Err(tracked.and_then(Result::err).unwrap_or(Error::RangesClash)),
    }
}

#[cfg(test)]
mod tests;
