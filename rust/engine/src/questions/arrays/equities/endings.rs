//! Batches whose lanes come from different rows. A lane is an ending: one way for the unknown cards
//! of one row to fall.

use wildodds_kernel::{Backend, LANES};
use wildodds_rules::{Card, Deck, Result};

use super::{Spots, rows_a_task};
use crate::exact::{Prefix, Step};
use crate::table::{Control, Key, Spot};

/// The endings that wait in a batch: for each, its row within the task, and its weight.
#[derive(Default)]
pub struct Waiting {
    lanes: [(usize, f64); LANES],
    pub size: usize,
}

impl Waiting {
    /// Returns the lane that it takes.
    #[inline]
    pub fn push(&mut self, row: usize, weight: f64) -> usize {
        self.lanes[self.size] = (row, weight);
        self.size += 1;
        self.size - 1
    }

    /// Empties the batch into its rows.
    #[inline]
    pub fn settle(&mut self, rows: &mut [Key], found: impl Fn(usize) -> Key) {
        for (lane, &(row, weight)) in self.lanes[..self.size].iter().enumerate() {
            rows[row].add(found(lane), weight);
        }
        self.size = 0;
    }
}

/// The steps that an ending takes, and the slots of a row's cards followed by theirs.
pub struct Endings {
    steps: Vec<Step>,
    pub slots: Vec<usize>,
    /// About how many a row has.
    pub count: f64,
}

impl Endings {
    /// `rest` has open only what an ending deals.
    pub fn new(spots: &Spots, rest: &Spot) -> Endings {
        let mut steps = Step::all(rest);
        steps.retain(|step| !step.slots.is_empty());
        let deck = spots.deck_of(0).unwrap_or(rest.deck);
        Endings {
            slots: spots.slots.iter().chain(steps.iter().flat_map(|s| &s.slots)).copied().collect(),
            count: steps.iter().map(|step| step.options(&deck)).product(),
            steps,
        }
    }
}

/// Visits every way to extend the prefix, whose cards have not yet left the deck.
fn each(steps: &[Step], prefix: &Prefix, deck: &Deck, visit: &mut impl FnMut(&[Card], f64)) {
    let Some((step, later)) = steps.split_first() else {
        return visit(&prefix.cards, prefix.weight);
    };
    step.extend(prefix, deck, &mut |longer| {
        each(later, longer, deck, visit);
        true
    });
}

/// One thread's room to judge endings in.
pub trait EndingJudge: Send {
    /// `cards` are for `Endings::slots`. A batch is judged as it fills.
    fn add(&mut self, row: usize, cards: &[Card], weight: f64, rows: &mut [Key]);
    fn finish(&mut self, rows: &mut [Key]);
}

impl Spots<'_> {
    /// Each task begins with empty batches, so the order of a row's sums never depends on the threads.
    /// `cost` is that of one row.
    pub(super) fn share_lanes<J: EndingJudge>(
        &self,
        endings: &Endings,
        cost: f64,
        judge: impl Fn(Backend) -> J + Sync,
        equities: &mut [f64],
        control: &mut Control,
    ) -> Result<()> {
        let (size, backend) = (rows_a_task(cost), control.backend);
        let work = |judge: &mut J, task: usize, equities: &mut [f64], _: &_| {
            let mut rows = vec![Key::default(); equities.len()];
            let mut prefix = Prefix { cards: Vec::new(), ways: 1, weight: 1.0 };
            for row in 0..rows.len() {
                prefix.cards.clear();
                prefix.cards.extend(self.row(task * size + row));
                let visit = &mut |cards: &[Card], weight| judge.add(row, cards, weight, &mut rows);
                each(&endings.steps, &prefix, &self.blank.deck, visit);
            }
            judge.finish(&mut rows);
            for (equity, row) in equities.iter_mut().zip(rows) {
                *equity = row.taken / row.weight;
            }
        };
        let all = cost * equities.len() as f64;
        control.fill(equities, size, all, || judge(backend), work)?;
        self.fill_gaps(equities, control)
    }
}
