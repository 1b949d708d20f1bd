//! Dealing ranges that block one another so much that hardly any try succeeds.
//!
//! The seats then need to know of one another. So the most contested cards are *tracked*: for each seat and each count of them
//! already taken, a table has the weight of all that can follow. Seats are drawn by that table and
//! never clash on a tracked card. Only a clash on another card starts the deal over.

use wildodds_kernel::{Backend, Dealer, LANES, Row, Stream};
use wildodds_rules::{Card, Deck, Error, KINDS, Result};

use super::alias::alias_table;
use crate::table::{Combo, Control, Pace, RangeMethod, Spot};

/// The table sizes to try, in states for all seats together.
const TABLE_SIZES: [usize; 4] = [0, 1 << 15, 1 << 19, 1 << 23];
/// A larger table is worth building while a deal takes more tries than this, at each size.
const TRIES_WORTH_SAVING: [f64; 4] = [4.0, 8.0, 40.0, 20_000.0];
const PILOT_TRIES: usize = 400_000;
const PILOT_DEALS: usize = 50;
/// A try, or the weighing of a state, is so many steps of a `Pace`.
const TRY_STEPS: usize = 16;

/// The combos of one seat that take the same tracked cards.
struct Bucket {
    tracked: Vec<Card>,
    combos: Vec<Combo>,
    /// As `alias_table` gives them.
    aliases: Vec<(f64, usize)>,
    weight: f64,
}

struct SeatBuckets {
    slot: usize,
    buckets: Vec<Bucket>,
    /// By state: the weight of all the ways to deal the later seats.
    later: Vec<f64>,
}

pub struct TrackedTables {
    deck: Deck,
    bytes: [u8; KINDS],
    /// A state counts each tracked card in mixed radix. Other cards have a stride of 0.
    strides: [usize; KINDS],
    seats: Vec<SeatBuckets>,
    open: Vec<usize>,
    /// The deck, a card to a place.
    cards: Vec<Card>,
    tries: f64,
}

impl TrackedTables {
    pub fn new(spot: &Spot, bytes: &[u8; KINDS], control: &mut Control) -> Result<TrackedTables> {
        let pace = &mut Pace::unmeasured(control);
        for (size, worth_saving) in TABLE_SIZES.into_iter().zip(TRIES_WORTH_SAVING) {
            let mut dealer = Self::tracking(spot, bytes, size / spot.ranges.len());
            if dealer.weigh(pace)? == 0.0 {
                return Err(Error::RangesClash);
            }
            let (mut random, mut deals) = (Stream::new(0, 0), 0);
            let mut cards = vec![Row::default(); spot.layout.slots()];
            let most = PILOT_TRIES.min(PILOT_DEALS * worth_saving as usize);
            let mut tries = 0;
            // With no deal by a quarter of the way, the rest of the tries will not be enough.
            while tries < if deals == 0 { most / 4 } else { most } && deals < PILOT_DEALS {
                deals += dealer.try_seats(&mut random, &mut cards, 0).is_some() as usize;
                tries += 1;
                pace.advance(TRY_STEPS)?;
            }
            dealer.tries = tries as f64 / deals as f64;
            if dealer.tries <= worth_saving {
                return Ok(dealer);
            }
        }
        Err(Error::RangesNearlyClash)
    }

    /// Tracks the most contested cards that fit in `states`.
    pub(super) fn tracking(spot: &Spot, bytes: &[u8; KINDS], states: usize) -> TrackedTables {
        let deck = spot.deck;
        let ways = |combo: &Combo| combo.ways(&deck) as f64;
        let mut demand = [0.0; KINDS];
        for seat in &spot.ranges {
            let total: f64 = seat.combos.iter().map(|combo| combo.weight * ways(combo)).sum();
            for combo in seat.combos.iter().filter(|combo| ways(combo) > 0.0) {
                for card in combo.cards {
                    demand[card] += combo.weight * ways(combo) / total / deck[card] as f64;
                }
            }
        }
        let mut contested: Vec<usize> = (0..KINDS).filter(|&card| demand[card] > 0.0).collect();
        contested.sort_by(|&a, &b| demand[b].total_cmp(&demand[a]));
        let (mut strides, mut size) = ([0; KINDS], 1);
        for card in contested {
            if size * (deck[card] as usize + 1) <= states {
                (strides[card], size) = (size, size * (deck[card] as usize + 1));
            }
        }
        let seat = |slot: usize, combos: &[Combo]| {
            let mut by_tracked = std::collections::BTreeMap::<Vec<Card>, Vec<Combo>>::new();
            for &Combo { cards, weight } in combos.iter().filter(|combo| ways(combo) > 0.0) {
                let mut tracked: Vec<Card> = cards.to_vec();
                tracked.retain(|&card| strides[card] > 0);
                tracked.sort();
                // A tracked card weighs what is left of it; another weighs all its copies here,
                // and is kept by the share of them that is left.
                let copies = |card: Card| if tracked.contains(&card) { 1 } else { deck[card] };
                let orders = 1.0 + f64::from(cards[0] == cards[1]);
                let weight = weight * copies(cards[0]) as f64 * copies(cards[1]) as f64 / orders;
                by_tracked.entry(tracked).or_default().push(Combo { cards, weight });
            }
            let bucket = |(tracked, combos): (Vec<Card>, Vec<Combo>)| {
                let weights: Vec<f64> = combos.iter().map(|combo| combo.weight).collect();
                Bucket {
                    tracked,
                    combos,
                    aliases: alias_table(&weights),
                    weight: weights.iter().sum(),
                }
            };
            SeatBuckets {
                slot,
                buckets: by_tracked.into_iter().map(bucket).collect(),
                later: vec![0.0; size],
            }
        };
        TrackedTables {
            deck,
            bytes: *bytes,
            strides,
            seats: spot.ranges.iter().map(|range| seat(range.slot, &range.combos)).collect(),
            open: spot.open.clone(),
            cards: Card::all().flat_map(|card| vec![card; deck[card] as usize]).collect(),
            tries: 1.0,
        }
    }

    /// A bucket's weight given the cards `left`, and the state that it leads to.
    #[inline]
    fn step(&self, bucket: &Bucket, left: &Deck, mut state: usize) -> (f64, usize) {
        let mut weight = bucket.weight;
        for (at, &card) in bucket.tracked.iter().enumerate() {
            let copies = left[card] - (at == 1 && bucket.tracked[0] == card) as u16;
            if copies == 0 {
                return (0.0, 0);
            }
            (weight, state) = (weight * copies as f64, state + self.strides[card]);
        }
        (weight, state)
    }

    /// Fills in `later` for every state that can be reached, and returns the weight of all deals.
    pub(super) fn weigh(&mut self, pace: &mut Pace) -> Result<f64> {
        let mut later: Vec<Vec<f64>> =
            self.seats.iter().map(|s| vec![-1.0; s.later.len()]).collect();
        later.last_mut().into_iter().for_each(|last| last.fill(1.0));
        let total = self.weigh_from(0, &self.deck, 0, &mut later, pace)?;
        self.seats.iter_mut().zip(later).for_each(|(seat, later)| seat.later = later);
        Ok(total)
    }

    fn weigh_from(
        &self,
        seat: usize,
        left: &Deck,
        state: usize,
        later: &mut [Vec<f64>],
        pace: &mut Pace,
    ) -> Result<f64> {
        pace.advance(TRY_STEPS)?;
        let mut total = 0.0;
        for bucket in &self.seats[seat].buckets {
            let (weight, next) = self.step(bucket, left, state);
            if weight > 0.0 {
                if later[seat][next] < 0.0 {
                    let mut left = *left;
                    bucket.tracked.iter().for_each(|&card| left[card] -= 1);
                    later[seat][next] = self.weigh_from(seat + 1, &left, next, later, pace)?;
                }
                total += weight * later[seat][next];
            }
        }
        Ok(total)
    }

    /// Deals every range into one lane, and returns what is left of the deck; or fails at a clash.
    #[inline]
    fn try_seats(&self, random: &mut Stream, cards: &mut [Row], lane: usize) -> Option<Deck> {
        let (mut left, mut state, mut total) = (self.deck, 0, None);
        for seat in &self.seats {
            let mut bucket = &seat.buckets[0];
            if seat.buckets.len() > 1 {
                let weigh = |bucket: &Bucket| {
                    let (weight, next) = self.step(bucket, &left, state);
                    if weight > 0.0 { weight * seat.later[next] } else { 0.0 }
                };
                let sum = total.unwrap_or_else(|| seat.buckets.iter().map(weigh).sum());
                let mut target = random.fraction() * sum;
                bucket = seat.buckets.iter().find(|bucket| {
                    target -= weigh(bucket);
                    target < 0.0
                })?;
            }
            let first = random.below(bucket.aliases.len());
            let (keep, other) = bucket.aliases[first];
            let drawn = if keep >= 1.0 || random.fraction() < keep { first } else { other };
            for (place, card) in bucket.combos[drawn].cards.into_iter().enumerate() {
                if self.strides[card] == 0 && !self.is_left(random, &left, card) {
                    return None;
                }
                (left[card], state) = (left[card] - 1, state + self.strides[card]);
                cards[seat.slot + place].0[lane] = self.bytes[card];
            }
            total = Some(seat.later[state]);
        }
        Some(left)
    }

    /// Whether a copy of the card, picked from all that the deck held, is still there.
    #[inline]
    fn is_left(&self, random: &mut Stream, left: &Deck, card: Card) -> bool {
        let (left, copies) = (left[card] as usize, self.deck[card] as usize);
        left == copies || left > 0 && random.below(copies) < left
    }
}

impl RangeMethod for TrackedTables {
    fn cost(&self) -> f64 {
        let seats: usize = self.seats.iter().map(|seat| 10 + 4 * seat.buckets.len()).sum();
        self.tries * seats as f64 + 5.0 * self.open.len() as f64
    }

    fn dealer(&self) -> Box<dyn Dealer + '_> {
        Box::new(TrackedDealer(self, Stream::new(0, 0)))
    }
}

struct TrackedDealer<'a>(&'a TrackedTables, Stream);

impl Dealer for TrackedDealer<'_> {
    fn start(&mut self, seed: u64, chunk: u64) {
        self.1 = Stream::new(seed, chunk);
    }

    fn deal(&mut self, _: Backend, cards: &mut [Row]) {
        let TrackedDealer(tables, random) = self;
        for lane in 0..LANES {
            let mut left = loop {
                if let Some(left) = tables.try_seats(random, cards, lane) {
                    break left;
                }
            };
            for &slot in &tables.open {
                let card = loop {
                    let card = tables.cards[random.below(tables.cards.len())];
                    if tables.is_left(random, &left, card) {
                        break card;
                    }
                };
                left[card] -= 1;
                cards[slot].0[lane] = tables.bytes[card];
            }
        }
    }
}
