//! Endings that deal every card, and so are plain showdowns. This covers any game.

use wildodds_kernel::{Backend, LANES};
use wildodds_rules::Card;

use super::endings::{EndingJudge, Endings, Waiting};
use crate::table::{Batch, Key, POT, Question, Spot};

pub struct Showdowns<'a> {
    batch: Batch<'a>,
    slots: &'a [usize],
    waiting: Waiting,
}

impl<'a> Showdowns<'a> {
    /// Roughly the nanoseconds for a row. None if some tie would not split the pot into whole units.
    pub fn cost(rest: &Spot, endings: &Endings) -> Option<f64> {
        let is_whole = |takers: usize| (POT as usize).is_multiple_of(rest.plan.parts() * takers);
        let each = 10.0 + endings.slots.len() as f64 + rest.table(Backend::best()).cost();
        (1..=rest.layout.hands.len()).all(is_whole).then_some(20.0 + endings.count * each)
    }

    pub fn new(rest: &'a Spot, endings: &'a Endings, backend: Backend) -> Self {
        let batch = Batch::new(rest, Question::Takings, true, backend);
        Showdowns { batch, slots: &endings.slots, waiting: Waiting::default() }
    }
}

impl EndingJudge for Showdowns<'_> {
    #[inline]
    fn add(&mut self, row: usize, cards: &[Card], weight: f64, rows: &mut [Key]) {
        let lane = self.waiting.push(row, weight);
        let table = &mut self.batch.table;
        for (&slot, &card) in self.slots.iter().zip(cards) {
            table.cards[slot].set(lane, table.plan.faces[card]);
        }
        if self.waiting.size == LANES {
            self.finish(rows);
        }
    }

    fn finish(&mut self, rows: &mut [Key]) {
        let tally = self.batch.play(|_| {});
        let taken = |lane| Key::new(POT.into(), tally.taken(0, lane).into());
        self.waiting.settle(rows, taken);
    }
}
