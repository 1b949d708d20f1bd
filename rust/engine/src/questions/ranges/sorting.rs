//! Putting the classes of an order best first, by dealing tables around each.

use wildodds_kernel::{Dealer, FillDealer, LANES};
use wildodds_rules::{Card, Result, require};

use crate::table::{Batch, Control, Order, Question, Spot};

/// Classes that one task values.
const TASK: usize = 16;

impl Order {
    /// Its hands, best first by what each takes in the first seat of a random table. All get the
    /// same random numbers, so that the order is the same every time.
    pub fn sorted(&self, spot: &Spot, deals: usize, control: &mut Control) -> Result<Vec<Card>> {
        let own = spot.layout.hands[0].clone();
        require!(
            own.len() == self.size && spot.deck == self.deck && !spot.plan.reads_places(),
            "That table does not deal these hands."
        );
        let open: Vec<_> = spot.open.iter().copied().filter(|slot| !own.contains(slot)).collect();
        let fill = FillDealer::new(&spot.cards(), &spot.plan.bytes(), &Vec::from_iter(own), &open)?;
        let hands: Vec<&[Card]> = self.hands.chunks(self.size).collect();
        let backend = control.backend;
        let start = || (Batch::new(spot, Question::Takings, true, backend), fill.clone());
        let cost = hands.len() as f64 * deals as f64 * (spot.table(backend).cost() + fill.cost());
        let tasks = hands.len().div_ceil(TASK);
        let found = control.gather(tasks, cost, start, |(batch, fill), task, stop| {
            let mut found = Vec::new();
            for (class, hand) in hands.iter().enumerate().skip(task * TASK).take(TASK) {
                fill.start(0, 0);
                batch.start(0, 0);
                fill.hold(hand);
                let mut units = 0;
                for _ in (0..deals).step_by(LANES).take_while(|_| !stop.asked()) {
                    let tally = batch.play(|table| fill.deal(backend, &mut table.cards));
                    let sum = |words: &[u16; 16]| words.iter().map(|&one| one as u32).sum::<u32>();
                    units += u64::from(sum(&tally.units[0][0].0) + sum(&tally.units[0][1].0));
                }
                found.push((std::cmp::Reverse(units), class as u32));
            }
            found
        })?;
        let mut found = found.concat();
        found.sort_unstable();
        Ok(found.iter().flat_map(|&(_, class)| hands[class as usize]).copied().collect())
    }
}
