//! Dealing the table around one start, until it has its margin.

use super::Starts;
use super::classes::Classes;
use crate::Result;
use crate::around::Around;
use crate::cards::Card;
use crate::counts::POT;
use crate::lanes::LANES;
use crate::margins::Sums;
use crate::run::{Control, Stop};
use crate::spot::Spot;

/// When to stop dealing around a start, and the streams to deal it from.
#[derive(Clone, Copy)]
pub struct Goal {
    pub margin: f64,
    pub seed: u64,
    pub number: u64,
}

impl Starts {
    /// Deals around a start until its margin is reached. Where the seat matters, it takes each in turn.
    fn deal_around(
        &self,
        (spot, around): (&Spot, &mut Around),
        cards: &[Card],
        mut sums: Sums,
        goal: Goal,
        stop: &Stop,
    ) -> Sums {
        let takes_turns = spot.plan.dealing.reads_up_cards() || spot.draws.is_some();
        let seats = &spot.layout.hands[..if takes_turns { spot.layout.hands.len() } else { 1 }];
        let (mut stream, mut batches) = (goal.number << 32, 1);
        while (sums.tries < LANES as u64 || sums.margin(POT) > goal.margin) && !stop.asked() {
            for (seat, hand) in seats.iter().enumerate() {
                let faces = cards.iter().map(|&card| spot.plan.faces[card as usize]);
                stream += 1;
                around.fix(hand.clone().zip(faces), goal.seed, stream);
                for _ in 0..batches {
                    around.deal().units[seat]
                        .iter()
                        .flat_map(|side| side.0)
                        .for_each(|units| sums.add(units));
                }
            }
            batches = (sums.tries as usize / (16 * LANES * seats.len())).clamp(1, 256);
        }
        sums
    }

    /// The sums of one start, once it has the margin that is asked for it.
    pub(super) fn of_hand(
        &self,
        spot: &Spot,
        cards: &[Card],
        sums: Sums,
        goal: Goal,
        control: &mut Control,
    ) -> Result<Sums> {
        let backend = control.backend;
        let work = |sums: &mut Sums, _, stop: &Stop| {
            *sums =
                self.deal_around((spot, &mut Around::new(spot, backend)), cards, *sums, goal, stop);
        };
        Ok(control.run(1, f64::INFINITY, || sums, work)?.whole()?[0])
    }

    pub(super) fn top_up(
        &self,
        spot: &Spot,
        classes: &Classes,
        sums: &mut [Sums],
        (margin, seed): (f64, u64),
        control: &mut Control,
    ) -> Result<()> {
        let is_short =
            |&group: &usize| sums[group].tries < LANES as u64 || sums[group].margin(POT) > margin;
        let (short, backend): (Vec<usize>, _) =
            ((0..sums.len()).filter(is_short).collect(), control.backend);
        let work = |around: &mut Around, task: usize, stop: &Stop| {
            let group = short[task];
            let (cards, goal) = (
                &classes.each[classes.firsts[group]].cards,
                Goal { margin, seed, number: group as u64 },
            );
            self.deal_around((spot, around), cards, sums[group], goal, stop)
        };
        let (start, cost) = (|| Around::new(spot, backend), 1e6 * short.len() as f64);
        let found = control.gather(short.len(), cost, start, work)?;
        short.into_iter().zip(found).for_each(|(group, more)| sums[group] = more);
        Ok(())
    }
}
