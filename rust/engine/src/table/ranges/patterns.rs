//! Dealing ranges of larger hands by trying: seat after seat, and a try that fails is dropped whole.
//!
//! A narrow range draws one of its own hands, and fails if a card is taken. A wide one that comes
//! late is dealt from the cards left, and fails if it does not play them. Either way a deal comes
//! up by the product of its weights, since the number of cards left is always the same.

use std::sync::Arc;

use wildodds_kernel::{Backend, Dealer, FillDealer, LANES, Row, Stream, choose};
use wildodds_rules::limits::MOST_PATTERN_CARDS;
use wildodds_rules::{Card, Error, KINDS, Result, cards};

use super::alias::rounded_aliases;
use crate::table::{PatternHand, Patterns, RangeMethod, Spot, rank_of, ways_of};

/// The pilot, which measures what a deal costs, ends at so many deals or picks.
const PILOT_DEALS: usize = 200;
const PILOT_PICKS: u64 = 10_000_000;
/// Nanoseconds: a hand drawn whole, and one drawn a card at a time.
const LISTED_COST: f64 = 3.0;
const LOOSE_COST: f64 = 60.0;

/// A bit for each place in the deck.
type TakenPlaces = [u64; 4];

/// Where a hand's cards lie in the deck.
type DeckPlaces = [u8; MOST_PATTERN_CARDS];

struct PatternSeat {
    patterns: Arc<Patterns>,
    is_from_deck: bool,
    /// Its entries are the listed hands, and then these shapes.
    shapes: Vec<usize>,
    /// As `rounded_aliases` gives them.
    aliases: Vec<(u32, u32)>,
    /// Where no card has a copy: each listed hand's places, and their bits.
    placed: Vec<(DeckPlaces, u64)>,
}

pub struct PatternTables {
    seats: Vec<PatternSeat>,
    fill: FillDealer,
    cards: Vec<Card>,
    /// The places of each rank.
    ranks: Vec<Vec<u8>>,
    cost: f64,
}

struct PatternDealer<'a> {
    tables: &'a PatternTables,
    fill: FillDealer,
    random: Stream,
    /// How many hands were drawn whole, and how many a card at a time.
    picks: [u64; 2],
}

impl PatternSeat {
    fn new(patterns: &Arc<Patterns>, spot: &Spot, fill: &FillDealer, dealt: usize) -> PatternSeat {
        let (cards, size) = (cards::size(&spot.deck), patterns.size);
        let all = choose(cards, size) as f64;
        let (plays, fits) =
            (patterns.weight / patterns.heaviest / all, choose(cards - dealt, size) as f64 / all);
        let shapes: Vec<_> =
            (0..patterns.shapes.len()).filter(|&at| !patterns.shapes[at].is_listed).collect();
        let listed = patterns
            .listed
            .iter()
            .map(|(hand, weight)| (ways_of(&hand[..size], &spot.deck), *weight));
        let unlisted =
            shapes.iter().map(|&at| (patterns.shapes[at].ways, patterns.shapes[at].heaviest));
        let weights: Vec<f64> = listed
            .chain(unlisted)
            .map(|(ways, weight)| ways as f64 * (weight / patterns.heaviest))
            .collect();
        let place = |(hand, _): &(PatternHand, f64)| {
            let places = hand.map(|card| fill.copies[card].first().copied().unwrap_or(0));
            (places, places[..size].iter().map(|place| 1 << place).sum())
        };
        let is_single = spot.deck.iter().all(|&copies| copies <= 1);
        PatternSeat {
            patterns: patterns.clone(),
            is_from_deck: plays > 2.0 * fits,
            shapes,
            aliases: rounded_aliases(&weights),
            placed: patterns.listed.iter().take_while(|_| is_single).map(place).collect(),
        }
    }

    #[inline(always)]
    fn entry(&self, random: &mut Stream) -> usize {
        let entry = random.below(self.patterns.listed.len() + self.shapes.len());
        match self.aliases.get(entry) {
            Some(&(keep, other)) if (random.next_bits() >> 32) as u32 >= keep => other as usize,
            _ => entry,
        }
    }
}

/// Marks a place, and says whether it was free.
fn take(taken: &mut TakenPlaces, place: u8) -> bool {
    let (word, bit) = (&mut taken[place as usize / 64], 1 << (place % 64));
    std::mem::replace(word, *word | bit) & bit == 0
}

impl PatternTables {
    /// `bytes` is what is dealt for each card.
    pub fn new(spot: &Spot, bytes: &[u8; KINDS]) -> Result<PatternTables> {
        let mut seats: Vec<_> = spot.patterns.iter().collect();
        seats.sort_by_key(|(_, patterns)| patterns.combos);
        let given = seats.iter().flat_map(|(slot, patterns)| *slot..slot + patterns.size);
        let fill = FillDealer::new(&spot.cards(), bytes, &Vec::from_iter(given), &spot.open)?;
        let (cards, mut ranks, mut dealt) = (spot.cards(), vec![Vec::new(); 15], 0);
        cards.iter().enumerate().for_each(|(place, &card)| ranks[rank_of(card)].push(place as u8));
        let seat = |(_, patterns): &&(usize, Arc<Patterns>)| {
            dealt += patterns.size;
            PatternSeat::new(patterns, spot, &fill, dealt - patterns.size)
        };
        let seats = seats.iter().map(seat).collect();
        let mut tables = PatternTables { seats, fill, cards, ranks, cost: 0.0 };
        let (mut pilot, mut deals) = (tables.pattern_dealer(), 0);
        while deals < PILOT_DEALS && pilot.picks[0] + 10 * pilot.picks[1] < PILOT_PICKS {
            deals += usize::from(pilot.tries(0));
        }
        let [listed, loose] = pilot.picks.map(|picks| picks as f64 / deals as f64);
        tables.cost = LISTED_COST * listed + LOOSE_COST * loose + tables.fill.cost();
        // A few lucky tries are no measure.
        if deals >= 5 { Ok(tables) } else { Err(Error::RangesNearlyClash) }
    }

    fn pattern_dealer(&self) -> PatternDealer<'_> {
        PatternDealer {
            tables: self,
            fill: self.fill.clone(),
            random: Stream::new(0, 0),
            picks: [0; 2],
        }
    }

    /// The places of a hand drawn a card at a time, or None if the seat does not play it.
    #[inline(never)]
    fn loose(
        &self,
        seat: &PatternSeat,
        entry: usize,
        random: &mut Stream,
        taken: &TakenPlaces,
    ) -> Option<DeckPlaces> {
        let (patterns, size) = (&*seat.patterns, seat.patterns.size);
        let shape =
            entry.checked_sub(patterns.listed.len()).map(|at| &patterns.shapes[seat.shapes[at]]);
        let (mut places, mut cards) = (DeckPlaces::default(), PatternHand::default());
        let mut own = if seat.is_from_deck { *taken } else { TakenPlaces::default() };
        for at in 0..size {
            let among = match shape {
                _ if seat.is_from_deck => None,
                Some(shape) => Some(&self.ranks[shape.ranks[at] as usize]),
                None => Some(&self.fill.copies[patterns.listed[entry].0[at]]),
            };
            places[at] = loop {
                let place = match among {
                    Some(among) => among[random.below(among.len())],
                    None => random.below(self.cards.len()) as u8,
                };
                if take(&mut own, place) {
                    break place;
                }
            };
            cards[at] = self.cards[places[at] as usize];
        }
        let chance = match shape {
            _ if seat.is_from_deck => patterns.weight_of(&cards[..size]) / patterns.heaviest,
            Some(shape) => shape.weight(&cards[..size]) / shape.heaviest,
            None => 1.0,
        };
        (chance >= 1.0 || random.fraction() < chance).then_some(places)
    }
}

impl RangeMethod for PatternTables {
    fn cost(&self) -> f64 {
        self.cost
    }

    fn dealer(&self) -> Box<dyn Dealer + '_> {
        Box::new(self.pattern_dealer())
    }
}

impl PatternDealer<'_> {
    /// One try at a lane's ranged hands.
    #[inline(always)]
    fn tries(&mut self, lane: usize) -> bool {
        let (mut taken, mut rows) = (TakenPlaces::default(), self.fill.given.iter_mut());
        for seat in &self.tables.seats {
            let places = loop {
                let entry = if seat.is_from_deck { 0 } else { seat.entry(&mut self.random) };
                if let Some(&(places, bits)) = seat.placed.get(entry).filter(|_| !seat.is_from_deck)
                {
                    let is_free = taken[0] & bits == 0;
                    (taken[0], self.picks[0]) = (taken[0] | bits, self.picks[0] + 1);
                    break is_free.then_some(places);
                }
                self.picks[1] += 1;
                // A suiting that is not played says nothing of the other seats, so only it is redrawn.
                let places = self.tables.loose(seat, entry, &mut self.random, &taken);
                if places.is_some() || seat.is_from_deck {
                    let size = seat.patterns.size;
                    break places
                        .filter(|places| places[..size].iter().all(|&at| take(&mut taken, at)));
                }
            };
            let Some(places) = places else { return false };
            for (&place, row) in places[..seat.patterns.size].iter().zip(&mut rows) {
                row.0[lane] = place;
            }
        }
        true
    }
}

impl Dealer for PatternDealer<'_> {
    fn start(&mut self, seed: u64, chunk: u64) {
        self.fill.start(seed, chunk);
        // Another stream than the lanes are seeded from.
        self.random = Stream::new(seed, !chunk);
    }

    fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        for lane in 0..LANES {
            while !self.tries(lane) {}
        }
        self.fill.deal(backend, cards);
    }
}
