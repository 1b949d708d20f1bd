//! What a seat takes of a pot of several shares, all together.
//!
//! A counter for each way that the shares can go together would multiply with their number. So each
//! share is counted on its own, and beside them only the sum, in units, sorted into a few classes.

use wildodds_kernel::{Lanes, Plan};

use crate::table::POT;

pub const PAYOUTS: usize = 256;
const QUARTER: u16 = 254;
const WHOLE: u16 = 255;

/// For one share, by how many seats take it: the units that each gets. Any byte is an index into
/// this, which spares each lane a bounds check.
pub type Prizes = [u16; 256];

pub fn prizes(plan: &Plan, seats: usize) -> Vec<Prizes> {
    let mut all = vec![[0; 256]; plan.shares()];
    for (prizes, scoring) in all.iter_mut().zip(&plan.scorings) {
        let units = POT as usize * scoring.share.parts / plan.parts();
        (1..=seats).for_each(|takers| prizes[takers] = (units / takers) as u16);
    }
    all
}

#[inline(always)]
pub fn classes<V: Lanes>(units: V) -> V {
    let rounded = units.eq(V::all(POT / 4)).pick(V::all(QUARTER), (units + V::all(255)) >> 8);
    units.eq(V::all(POT)).pick(V::all(WHOLE), rounded)
}

/// The same, for one seat.
pub fn class(units: u16) -> usize {
    usize::from(match units {
        POT => WHOLE,
        _ if units == POT / 4 => QUARTER,
        _ => units.div_ceil(256),
    })
}

/// The units that a class stands for.
pub fn units(class: usize) -> u16 {
    match class as u16 {
        WHOLE => POT,
        QUARTER => POT / 4,
        class => (256 * class).saturating_sub(127).min(POT - 1),
    }
}
