//! Dealing ranges jointly: every way that the seats fit together comes up by its own weight.

mod alias;
mod chains;
mod groups;
mod hands;
mod seats;
mod tries;
mod turns;

use std::sync::Arc;

use wildodds_kernel::Dealer;
use wildodds_rules::{Error, KINDS, Result};

use crate::table::{Control, Pace, Spot};
use chains::{ChainTables, SPANS_APART};
use seats::Seats;
use tries::TryTables;
use turns::TurnTables;

/// Nanoseconds a deal, above which larger tables are worth building, and then chains worth tuning.
const WORTH_JOINING: f64 = 12.0;
const WORTH_CHAINS: f64 = 300.0;
/// Nanoseconds: for a first pilot of tries, for one that is the last hope, and for a chain to forget.
const SHORT_PILOT: f64 = 1e6;
const LONG_PILOT: f64 = 200e6;
const LONGEST_SPAN: f64 = 8e6;

/// A way to deal a spot's ranges, and the open slots beside them.
pub(crate) trait RangeMethod: Send + Sync {
    /// Roughly the nanoseconds for a deal.
    fn cost(&self) -> f64;
    /// The same for `Dealer::start`.
    fn cost_of_starting(&self) -> f64 {
        0.0
    }
    /// Where the deals in one lane of a chunk are not independent: about how many in a row are alike.
    fn deals_alike(&self) -> Option<usize> {
        None
    }
    fn dealer(&self) -> Box<dyn Dealer + '_>;
}

/// It follows from the spot, so that a seed deals the same anywhere. `bytes` is what is dealt for each
/// card. Deals are independent, unless the caller `measures_lanes` for its margins.
pub(crate) fn cheapest_method(
    spot: &Spot,
    bytes: &[u8; KINDS],
    measures_lanes: bool,
    control: &mut Control,
) -> Result<Box<dyn RangeMethod>> {
    let mut best: Option<Box<dyn RangeMethod>> = None;
    let cost = |best: &Option<Box<dyn RangeMethod>>| best.as_ref().map_or(f64::MAX, |b| b.cost());
    for joined in [false, true] {
        if spot.patterns.is_empty() && spot.lists.is_empty() && cost(&best) > WORTH_JOINING {
            let tables = TryTables::new(spot, bytes, joined, control.backend);
            best = tables.filter(|new| new.cost() < cost(&best)).map(boxed).or(best);
        }
    }
    if let Some(best) = best.take_if(|best| best.cost() <= WORTH_CHAINS) {
        return Ok(best);
    }
    let seats = Arc::new(Seats::new(spot, bytes)?);
    best = best.or_else(|| TurnTables::new(&seats, SHORT_PILOT).map(boxed));
    if cost(&best) > WORTH_CHAINS {
        // The more of the board is to come, the less it matters that hands repeat: so many deals go
        // to a span, and they tell about as much as one independent deal for each so many spans.
        let to_come = spot.layout.board.clone().filter(|&slot| spot.known[slot].is_none()).count();
        let (deals, spans) = match to_come {
            _ if !measures_lanes => (None, 4.0 * SPANS_APART as f64),
            0 => (Some(2), 2.0),
            1..=2 => (Some(8), 0.75),
            _ => (Some(32), 0.15),
        };
        let longest = LONGEST_SPAN.min(cost(&best) / spans);
        let chains = ChainTables::new(&seats, deals, longest, &mut Pace::unmeasured(control))?;
        best = chains.map(boxed).or(best);
    }
    match best {
        None if seats.surely_clash(&spot.deck) => Err(Error::RangesClash),
        None => TurnTables::new(&seats, LONG_PILOT).map(boxed).ok_or(Error::RangesNearlyClash),
        Some(best) => Ok(best),
    }
}

fn boxed(method: impl RangeMethod + 'static) -> Box<dyn RangeMethod> {
    Box::new(method)
}

#[cfg(test)]
mod tests;
