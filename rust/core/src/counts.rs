//! What the engine can be asked to count, and the records that it answers with.

use crate::cards::category;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// How each cell fares: `outcomes`, and with several shares, `splits`.
    WinTable,
    /// What each seat ends with and takes: `seats`.
    Takings,
    /// How often each cell is dealt: `cells`.
    Cells,
    /// The first seat's category beside the last seat's: `pairs`.
    Pairs,
}

/// The lists that the `Question` names are filled in. What never happened is left out of them.
/// Where ranges have weights, the counts of an enumeration are scaled, but `deals` is not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts {
    pub deals: u128,
    pub cells: Vec<CellCount>,
    pub outcomes: Vec<Outcomes>,
    /// Over all seats.
    pub splits: Vec<Split>,
    pub seats: Vec<SeatCount>,
    pub pairs: Vec<PairCount>,
}

/// A category and its leading rank, for one share of the pot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub share: usize,
    pub category: usize,
    pub rank: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellCount {
    pub cell: Cell,
    pub hands: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcomes {
    pub cell: Cell,
    pub lost: u128,
    pub won: u128,
    pub tied: u128,
    /// Given where seats share a board, and so do not win or lose independently.
    pub scatter: Option<Scatter>,
}

/// Sums over independent groups of deals, of a cell's hands dealt and unbeaten in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scatter {
    pub dealt_squared: u128,
    pub product: u128,
    pub unbeaten_squared: u128,
}

/// One way that a pot goes for a seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Split {
    /// For each share: how many seats take it, this one among them; 0 if this one lost it; and
    /// None if nobody qualified.
    pub takers: Vec<Option<usize>>,
    pub count: u128,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeatCount {
    /// Of its hand for the first share.
    pub categories: [u128; category::COUNT],
    pub splits: Vec<Split>,
}

/// Two seats' categories for the first share. A seat with no cards at all has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PairCount {
    pub first: usize,
    pub last: Option<usize>,
    pub count: u128,
}

/// Adds up lists of counters, place by place.
pub(crate) fn summed(lists: impl IntoIterator<Item = Vec<u128>>) -> Vec<u128> {
    let add = |a: Vec<u128>, b: Vec<u128>| a.iter().zip(b).map(|(a, b)| a + b).collect();
    lists.into_iter().reduce(add).unwrap_or_default()
}
