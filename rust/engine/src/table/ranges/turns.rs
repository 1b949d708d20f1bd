//! Dealing any ranges and lists by trying: seat after seat, and a try that fails is dropped whole.
//!
//! A narrow range draws one of its own hands, and fails if a card is taken. A wide one that comes
//! late is dealt from the cards left, and fails if it does not play them. Either way a deal comes
//! up by the product of its weights, since the number of cards left is always the same.

use std::sync::Arc;

use wildodds_kernel::{Backend, Dealer, LANES, Row, Stream, choose};
use wildodds_rules::limits::MOST_CARDS;

use super::hands::{Place, Places};
use super::seats::{Filler, Seat, Seats};
use crate::table::RangeMethod;

/// The pilot, which measures what a deal costs, ends at so many deals.
const PILOT_DEALS: usize = 200;
/// Nanoseconds for a hand from the cards left.
const FROM_DECK_COST: f64 = 100.0;

/// A bit for each place in the deck.
type TakenPlaces = [u64; MOST_CARDS / 64];

pub struct TurnTables {
    seats: Arc<Seats>,
    is_from_deck: Vec<bool>,
    cost: f64,
}

struct TurnDealer<'a> {
    tables: &'a TurnTables,
    filler: Filler<'a>,
    spare: Places,
}

/// Marks a place, and says whether it was free.
fn take(taken: &mut TakenPlaces, place: Place) -> bool {
    let (word, bit) = (&mut taken[place as usize / 64], 1 << (place % 64));
    std::mem::replace(word, *word | bit) & bit == 0
}

impl TurnTables {
    /// None if a pilot of so many nanoseconds makes hardly a deal.
    pub fn new(seats: &Arc<Seats>, budget: f64) -> Option<TurnTables> {
        let is_from_deck = |Seat { hands, cards }: &Seat| {
            let ways = |dealt: usize| choose(seats.stock.cards.len() - dealt, hands.size) as f64;
            hands.patterns.as_ref().is_some_and(|p| p.weight / p.heaviest > 2.0 * ways(cards.start))
        };
        let is_from_deck: Vec<_> = seats.each.iter().map(is_from_deck).collect();
        let costs = seats.each.iter().zip(&is_from_deck).scan(0.0, |sum, (seat, &is_from_deck)| {
            *sum += if is_from_deck { FROM_DECK_COST } else { seat.hands.cost() };
            Some(*sum)
        });
        let costs: Vec<f64> = costs.collect();
        let mut tables = TurnTables { seats: seats.clone(), is_from_deck, cost: 0.0 };
        let (mut pilot, mut deals, mut spent) = (tables.turn_dealer(), 0, 0.0);
        while deals < PILOT_DEALS && spent < budget {
            let clashed = pilot.tries(0).err();
            deals += usize::from(clashed.is_none());
            spent += costs[clashed.unwrap_or(costs.len() - 1)];
        }
        tables.cost = spent / deals as f64 + seats.cost_of_filling();
        // A few lucky tries are no measure.
        (deals >= 5).then_some(tables)
    }

    fn turn_dealer(&self) -> TurnDealer<'_> {
        TurnDealer { tables: self, filler: self.seats.filler(), spare: Places::default() }
    }

    /// Draws a hand a card at a time, and takes it unless the try fails.
    #[inline(never)]
    fn loose<'a>(
        &'a self,
        seat: usize,
        mut entry: usize,
        random: &mut Stream,
        taken: &mut TakenPlaces,
        spare: &'a mut Places,
    ) -> Option<&'a [Place]> {
        let (stock, hands) = (&self.seats.stock, &*self.seats.each[seat].hands);
        let places = &mut spare[..hands.size];
        if self.is_from_deck[seat] {
            for place in places.iter_mut() {
                *place = loop {
                    let place = random.below(stock.cards.len()) as Place;
                    if take(taken, place) {
                        break place;
                    }
                };
            }
            let chance = hands.chance(places, stock);
            return (chance >= 1.0 || random.fraction() < chance).then_some(places);
        }
        // A suiting that is not played says nothing of the other seats, so only it is redrawn.
        while !hands.pick(entry, stock, random, places) {
            entry = hands.entry(random);
        }
        places.iter().all(|&place| take(taken, place)).then_some(places)
    }
}

impl RangeMethod for TurnTables {
    fn cost(&self) -> f64 {
        self.cost
    }

    fn dealer(&self) -> Box<dyn Dealer + '_> {
        Box::new(self.turn_dealer())
    }
}

impl TurnDealer<'_> {
    /// One try at a lane's hands. The error is the seat that failed.
    #[inline(always)]
    fn tries(&mut self, lane: usize) -> Result<(), usize> {
        let TurnDealer { tables, filler: Filler { places: rows, random, .. }, spare } = self;
        let mut taken = TakenPlaces::default();
        let seats = tables.seats.each.iter().zip(&tables.is_from_deck);
        for (seat, (Seat { hands, cards }, &is_from_deck)) in seats.enumerate() {
            let entry = if is_from_deck { usize::MAX } else { hands.entry(random) };
            let rows = &mut rows[cards.clone()];
            let places = match hands.masks.get(entry) {
                Some(mask) if taken[0] & mask != 0 => return Err(seat),
                Some(mask) => {
                    taken[0] |= mask;
                    &hands.placed[entry * rows.len()..]
                }
                None => tables.loose(seat, entry, random, &mut taken, spare).ok_or(seat)?,
            };
            places.iter().zip(rows).for_each(|(&place, row)| row[lane] = place);
        }
        Ok(())
    }
}

impl Dealer for TurnDealer<'_> {
    fn start(&mut self, seed: u64, chunk: u64) {
        self.filler.start(seed, chunk);
    }

    fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        for lane in 0..LANES {
            while self.tries(lane).is_err() {}
        }
        self.filler.deal(backend, cards);
    }
}
