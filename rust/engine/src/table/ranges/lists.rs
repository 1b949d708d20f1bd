//! Dealing lists of hands by trying: each seat picks a hand, and a try with a clash is dropped whole.

use wildodds_kernel::{Backend, Dealer, LANES, Row, Stream};
use wildodds_rules::{Card, Error, KINDS, Result};

use super::alias::alias_table;
use crate::table::{Placer, RangeMethod, Spot};

/// The pilot, which measures how many tries a deal takes, ends at so many deals or tries.
const PILOT_DEALS: usize = 200;
const PILOT_TRIES: usize = 2_000_000;

pub struct ListTables {
    spot: Spot,
    bytes: [u8; KINDS],
    aliases: Vec<Vec<(f64, usize)>>,
    /// For the spot's ranges, which are dealt first.
    ranges: Option<Box<dyn RangeMethod>>,
    cost: f64,
}

struct ListDealer<'a> {
    tables: &'a ListTables,
    rest: Box<dyn Dealer + 'a>,
    placer: Placer,
    random: Stream,
    picked: Vec<Card>,
    tried: Vec<Row>,
}

impl ListTables {
    pub fn new(
        spot: &Spot,
        bytes: &[u8; KINDS],
        ranges: Option<Box<dyn RangeMethod>>,
    ) -> Result<Self> {
        let aliases = spot.lists.iter().map(|list| alias_table(&list.hands.weights)).collect();
        let rest = ranges.as_ref().map_or(0.5 * spot.open.len() as f64, |ranges| ranges.cost());
        let mut tables =
            ListTables { spot: spot.clone(), bytes: *bytes, aliases, ranges, cost: 0.0 };
        let mut pilot = tables.list_dealer();
        let (mut deals, mut tries) = (0, 0);
        while deals < PILOT_DEALS && tries < PILOT_TRIES {
            (deals, tries) = (deals + usize::from(pilot.picks()), tries + 1);
        }
        let (mut fitted, mut rounds) = (0, 0);
        pilot.start(0, 0);
        // A few lucky tries are no measure.
        while deals >= 5 && fitted < PILOT_DEALS / 10 && rounds < PILOT_DEALS {
            let clashed = pilot.round(Backend::best(), [true; LANES]);
            (fitted, rounds) =
                (fitted + clashed.0.iter().filter(|&&lane| lane == 0).count(), rounds + 1);
        }
        drop(pilot);
        // A batch waits for the last of its lanes, which takes about four times as long as most.
        let rounds = 4.0 * (rounds * LANES) as f64 / fitted as f64 - 3.0;
        tables.cost = rounds * (rest + 10.0 + 80.0 * tries as f64 / deals as f64);
        if fitted >= 5 { Ok(tables) } else { Err(Error::RangesNearlyClash) }
    }

    fn list_dealer(&self) -> ListDealer<'_> {
        let ListTables { spot, bytes, ranges, .. } = self;
        let slots: Vec<usize> = spot.lists.iter().flat_map(|list| list.slots.clone()).collect();
        ListDealer {
            tables: self,
            rest: spot.dealer_by(ranges.as_deref(), bytes),
            placer: Placer::new(spot, &slots, bytes),
            random: Stream::new(0, 0),
            picked: Vec::new(),
            tried: vec![Row::default(); spot.known.len()],
        }
    }
}

impl RangeMethod for ListTables {
    fn cost(&self) -> f64 {
        self.cost
    }

    fn dealer(&self) -> Box<dyn Dealer + '_> {
        Box::new(self.list_dealer())
    }
}

impl ListDealer<'_> {
    /// One try at a hand from each list. A card clashes if the copy that it takes is an earlier seat's.
    fn picks(&mut self) -> bool {
        let ListDealer { tables, random, picked, .. } = self;
        picked.clear();
        tables.spot.lists.iter().zip(&tables.aliases).all(|(list, aliases)| {
            let (entry, earlier) = (random.below(aliases.len()), picked.len());
            let (chance, other) = aliases[entry];
            let hand = list.hands.hand(if random.fraction() < chance { entry } else { other });
            hand.iter().all(|&card| {
                let copies = |cards: &[Card]| cards.iter().filter(|&&one| one == card).count();
                let (theirs, own) = (copies(&picked[..earlier]), copies(&picked[earlier..]));
                picked.push(card);
                theirs == 0 || random.below(tables.spot.deck[card] as usize - own) >= theirs
            })
        })
    }

    /// Deals a batch with new hands in these lanes, and says where one clashed with a range.
    fn round(&mut self, backend: Backend, is_wanted: [bool; LANES]) -> Row {
        for lane in (0..LANES).filter(|&lane| is_wanted[lane]) {
            while !self.picks() {}
            self.placer.choose(lane, &self.picked);
        }
        self.rest.deal(backend, &mut self.tried);
        self.placer.place(backend, &mut self.tried, &mut self.random)
    }
}

impl Dealer for ListDealer<'_> {
    fn start(&mut self, seed: u64, chunk: u64) {
        self.rest.start(seed, chunk);
        self.random = Stream::new(seed, !chunk ^ 1 << 62);
    }

    fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        let mut is_wanted = [true; LANES];
        while is_wanted.contains(&true) {
            let clashed = self.round(backend, is_wanted);
            for &slot in &self.placer.slots {
                let (old, new) = (cards[slot].0, self.tried[slot].0);
                cards[slot].0 =
                    std::array::from_fn(|at| if is_wanted[at] { new[at] } else { old[at] });
            }
            is_wanted = std::array::from_fn(|lane| is_wanted[lane] && clashed.0[lane] != 0);
        }
    }
}
