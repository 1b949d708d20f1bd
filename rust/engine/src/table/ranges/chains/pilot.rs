//! Tuning the chains of a spot: the penalty for a clash, and how soon a chain forgets its hands.

use wildodds_kernel::{LANES, Stream};
use wildodds_rules::Result;

use super::chain::{Chain, Penalty, cost_of_sweep};
use crate::table::ranges::seats::{Seat, Seats};
use crate::table::{Pace, rank_of};

/// The penalty is a power of this, from 1 up to where floats end. It is raised or lowered after each
/// of so many rounds, towards leaving so much of the time without a clash.
const NOTCH: f64 = 0.6;
const MOST_NOTCHES: i32 = 1300;
const ROUNDS: usize = 24;
const WITHOUT_CLASH: f64 = 0.7;
/// A chain has forgotten when each seat's hand differs from its earlier one by this part of what two
/// chains differ by, over so many spans.
const FORGOTTEN: f64 = 0.75;
const SPANS: usize = 4;
/// Nanoseconds: the longest span in which to look for a first deal.
const LONGEST_SEARCH: f64 = 1e6;

pub struct Tuning {
    pub penalty: Penalty,
    /// The steps in which a chain forgets, and their nanoseconds. A step ends at a table with no clash.
    pub span: usize,
    pub cost: f64,
    /// A deal for each lane.
    pub chains: Vec<Chain>,
}

struct Pilot<'a, 'b, 'c> {
    seats: &'a Seats,
    pace: &'a mut Pace<'b, 'c>,
    random: Stream,
    chains: Vec<Chain>,
    notches: i32,
}

/// Doubles the span until the chains forget within one. None if that costs over `longest` nanoseconds.
pub fn tuned(seats: &Seats, longest: f64, pace: &mut Pace) -> Result<Option<Tuning>> {
    let mut random = Stream::new(0, 0);
    let chains = (0..LANES).map(|_| Chain::new(seats, &mut random)).collect();
    let mut pilot = Pilot { seats, pace, random, chains, notches: 2 };
    let (mut span, sweep) = (2_usize, cost_of_sweep(seats));
    while span as f64 * sweep <= longest {
        pilot.tune(span.div_ceil(8))?;
        let found: Vec<_> = pilot.chains.iter().filter(|one| one.clashes == 0).cloned().collect();
        if found.len() >= LANES / 4 {
            // Neighbours are compared, so they must not be copies of one chain.
            pilot.chains = found.into_iter().cycle().take(LANES).collect();
            if let Some(sweeps) = pilot.sweeps_to_forget(span)? {
                let (penalty, chains) = (pilot.penalty(), pilot.chains);
                return Ok(Some(Tuning { penalty, span, cost: sweeps * sweep, chains }));
            }
        } else if found.is_empty() && span as f64 * sweep > LONGEST_SEARCH {
            break;
        } else {
            pilot.notches = 2;
        }
        span *= 2;
    }
    Ok(None)
}

impl Pilot<'_, '_, '_> {
    fn penalty(&self) -> Penalty {
        Penalty::new((0..self.notches).fold(1.0, |power, _| power * NOTCH), self.seats)
    }

    /// Says whether the lane is left without a clash.
    fn sweep(&mut self, lane: usize, penalty: &Penalty) -> Result<bool> {
        self.chains[lane].sweep(self.seats, penalty, &mut self.random);
        self.pace.advance(self.seats.given.len()).map(|()| self.chains[lane].clashes == 0)
    }

    /// Each round has so many sweeps. Changes grow while they go one way, for weights far apart.
    fn tune(&mut self, sweeps: usize) -> Result<()> {
        let (mut streak, mut last) = (0_u32, 0);
        for _ in 0..ROUNDS {
            let (penalty, mut sound) = (self.penalty(), 0);
            for turn in 0..LANES * sweeps {
                sound += usize::from(self.sweep(turn / sweeps, &penalty)?);
            }
            let way = if (sound as f64) < WITHOUT_CLASH * (LANES * sweeps) as f64 { 1 } else { -1 };
            (streak, last) = (if way == last { streak + 1 } else { streak.saturating_sub(2) }, way);
            self.notches =
                (self.notches + (way << streak.saturating_sub(10))).clamp(1, MOST_NOTCHES);
        }
        Ok(())
    }

    /// The sweeps that a span takes, if the chains forget within it.
    fn sweeps_to_forget(&mut self, span: usize) -> Result<Option<f64>> {
        let (penalty, steps, mut sweeps) = (self.penalty(), SPANS * LANES * span, 0);
        let mut differences = vec![(0, 0); self.seats.each.len()];
        for _ in 0..SPANS {
            let earlier = self.chains.clone();
            for step in 0..LANES * span {
                sweeps += 1;
                while !self.sweep(step / span, &penalty)? {
                    sweeps += 1;
                    if sweeps > 4 * steps {
                        return Ok(None);
                    }
                }
            }
            for (seat, (own, other)) in self.seats.each.iter().zip(&mut differences) {
                for (lane, chain) in self.chains.iter().enumerate() {
                    *own += self.difference(seat, chain, &earlier[lane]);
                    *other += self.difference(seat, chain, &earlier[(lane + 1) % LANES]);
                }
            }
        }
        let forgot = differences.iter().all(|&(own, other)| own as f64 >= FORGOTTEN * other as f64);
        Ok(forgot.then_some(sweeps as f64 / (SPANS * LANES) as f64))
    }

    /// How many of a seat's cards, and of their ranks, it holds in one chain and not in the other.
    fn difference(&self, seat: &Seat, one: &Chain, other: &Chain) -> usize {
        let [ours, theirs] = [one, other].map(|chain| {
            let places = chain.places[seat.cards.clone()].iter();
            let cards = places.map(|&place| self.seats.stock.cards[place as usize]);
            cards.fold(0_u128, |bits, card| bits | 1 << card.0 | 1 << (64 + rank_of(card)))
        });
        (ours ^ theirs).count_ones() as usize
    }
}
