//! What a seat takes against each hand of a list, from as many deals for each.

use wildodds_kernel::{Dealer, LANES, Row, Stream};
use wildodds_rules::Result;

use crate::table::{Batch, Control, POT, Placer, Question, Spot, Stop, cheapest_method};

/// Keeps these deals apart from those of the run that they go with.
const OTHER_SEED: u64 = 0x6A09_E667_F3BC_C908;
/// Nanoseconds: the work of one task.
const TASK_COST: f64 = 1e6;

#[derive(Clone, Copy, Default)]
pub struct Takings {
    /// Those that count. The fewer there are, the more often the other seats' ranges hold its cards.
    pub deals: f64,
    /// In pots.
    pub taken: f64,
}

/// For each hand in `seat`'s list, what `taker` takes. There are about so many `deals` in all, and
/// with `is_alike` every hand has the same ones.
pub fn takings(
    spot: &Spot,
    seat: usize,
    taker: usize,
    deals: u64,
    (seed, is_alike): (u64, bool),
    control: &mut Control,
) -> Result<Vec<Takings>> {
    let (mut rest, bytes, backend) = (spot.clone(), spot.plan.bytes(), control.backend);
    let list = rest.lists.extract_if(.., |list| list.seat == seat).next().expect("it has a list");
    let ranges =
        rest.has_ranges().then(|| cheapest_method(&rest, &bytes, false, control)).transpose()?;
    let mut found = vec![Takings::default(); list.hands.weights.len()];
    let dealing = ranges.as_ref().map_or(0.5 * spot.open.len() as f64, |ranges| ranges.cost());
    let batches = deals.div_ceil((found.len() * LANES) as u64).max(2);
    let starting = ranges.as_ref().map_or(0.0, |ranges| ranges.cost_of_starting());
    let cost = starting + (batches * LANES as u64) as f64 * (dealing + spot.cost_of_playing());
    let size = ((TASK_COST / cost) as usize).max(1);

    type Worker<'a> = (Batch<'a>, Box<dyn Dealer + 'a>, Placer);
    let start = || {
        let batch = Batch::new(spot, Question::Takings, true, backend);
        (batch, rest.dealer_by(ranges.as_deref(), &bytes), Placer::new(&rest, &list.slots, &bytes))
    };
    let work =
        |(batch, dealer, placer): &mut Worker, task: usize, found: &mut [Takings], stop: &Stop| {
            for (number, found) in (task * size..).zip(found) {
                let (seed, stream) = (seed ^ OTHER_SEED, if is_alike { 0 } else { number as u64 });
                let mut random = Stream::new(!seed, stream);
                if is_alike || number == task * size {
                    dealer.start(seed, stream);
                    batch.start(seed, stream);
                }
                (0..LANES).for_each(|lane| placer.choose(lane, list.hands.hand(number)));
                let (mut counted, mut units) = (0, 0);
                for _ in (0..batches).take_while(|_| !stop.asked()) {
                    let mut clashed = Row::default();
                    let tally = batch.play(|table| {
                        dealer.deal(backend, &mut table.cards);
                        clashed = placer.place(backend, &mut table.cards, &mut random);
                    });
                    for lane in 0..LANES {
                        let counts = u64::from(clashed.0[lane] == 0);
                        counted += counts;
                        units += counts * u64::from(tally.taken(taker, lane));
                    }
                }
                *found = Takings { deals: counted as f64, taken: units as f64 / f64::from(POT) };
            }
        };
    let all = cost * found.len() as f64;
    control.fill(&mut found, size, all, start, work)?;
    Ok(found)
}
