//! All the seats that have a range or a list, and dealing the open slots around their hands.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use wildodds_kernel::{Backend, Dealer, FillDealer, LANES, Row, Stream};
use wildodds_rules::limits::MOST_CARDS;
use wildodds_rules::{Card, Deck, KINDS, Result};

use super::hands::{Hands, Place, Stock};
use crate::table::Spot;

/// The search for a proof that there is no deal gives up after so many hands.
const MOST_SEARCHED: usize = 20_000_000;

pub struct Seat {
    /// Seats with the same range share these, which keeps them in the cache.
    pub hands: Arc<Hands>,
    /// Its part of `Seats::given`.
    pub cards: Range<usize>,
}

pub struct Seats {
    pub stock: Stock,
    /// The narrowest first, since they are the likeliest to clash.
    pub each: Vec<Seat>,
    /// The slots that the seats fill, in turn.
    pub given: Vec<usize>,
    open: Vec<usize>,
    bytes: [u8; KINDS],
    /// None if the deck is too large for lanes, which patterns do not allow.
    fill: Option<FillDealer>,
}

impl Seats {
    /// `bytes` is what is dealt for each card.
    pub fn new(spot: &Spot, bytes: &[u8; KINDS]) -> Result<Seats> {
        let stock = Stock::new(spot.cards());
        let mut seats: Vec<(Arc<Hands>, Vec<usize>, u128)> = Vec::new();
        for (slot, patterns) in &spot.patterns {
            let same =
                spot.patterns[..seats.len()].iter().position(|p| Arc::ptr_eq(&p.1, patterns));
            let hands = same.map(|seat| seats[seat].0.clone());
            let hands = hands.unwrap_or_else(|| Hands::of_patterns(patterns, &stock).into());
            seats.push((hands, (*slot..slot + patterns.size).collect(), patterns.combos));
        }
        for range in &spot.ranges {
            let same = spot.ranges[..seats.len()].iter().position(|r| r.combos == range.combos);
            let hands = same.map(|seat| seats[seat].0.clone());
            let hands =
                hands.unwrap_or_else(|| Hands::of_combos(&range.combos, &spot.deck, &stock).into());
            seats.push((hands, vec![range.slot, range.slot + 1], range.combos.len() as _));
        }
        for list in &spot.lists {
            let hands = Hands::of_list(&list.hands, &stock);
            seats.push((hands.into(), list.slots.clone(), list.hands.weights.len() as _));
        }
        seats.sort_by_key(|seat| seat.2);
        let (mut each, mut given) = (Vec::new(), Vec::new());
        for (hands, slots, _) in seats {
            each.push(Seat { hands, cards: given.len()..given.len() + slots.len() });
            given.extend(slots);
        }
        let open: Vec<_> = spot.open.iter().copied().filter(|slot| !given.contains(slot)).collect();
        let fill = FillDealer::new(&stock.cards, bytes, &given, &open);
        let fill = if spot.patterns.is_empty() { fill.ok() } else { Some(fill?) };
        Ok(Seats { stock, each, given, open, bytes: *bytes, fill })
    }

    pub fn filler(&self) -> Filler<'_> {
        let places = vec![[0; LANES]; self.given.len()];
        Filler { seats: self, places, fill: self.fill.clone(), random: Stream::new(0, 0) }
    }

    /// Roughly the nanoseconds that a `Filler` takes for a deal.
    pub fn cost_of_filling(&self) -> f64 {
        let slots = self.given.len() + self.open.len();
        self.fill.as_ref().map_or(5.0 * slots as f64, FillDealer::cost)
    }

    /// Whether a search of the listed hands shows that there is no deal.
    pub fn surely_clash(&self, deck: &Deck) -> bool {
        fn may_fit(
            seats: &[&Hands],
            left: &Deck,
            seen: &mut FxHashSet<Deck>,
            budget: &mut usize,
        ) -> bool {
            let Some((hands, later)) = seats.split_first() else { return true };
            // Keeping a deck costs about as much as trying so many hands.
            *budget = budget.saturating_sub(hands.weights.len() + 100);
            *budget == 0
                || hands.listed.chunks(hands.size).any(|hand| {
                    let mut left = *left;
                    let take = |&card: &Card| left[card].checked_sub(1).map(|n| left[card] = n);
                    hand.iter().try_for_each(take).is_some()
                        && seen.insert(left)
                        && may_fit(later, &left, seen, budget)
                })
        }
        let all = self.each.iter().map(|seat| &*seat.hands);
        let listed: Vec<_> = all.filter(|hands| hands.shapes.is_empty()).collect();
        !may_fit(&listed, deck, &mut FxHashSet::default(), &mut { MOST_SEARCHED })
    }
}

/// Lays out a batch of the seats' hands, and deals the open slots around them.
pub struct Filler<'a> {
    seats: &'a Seats,
    /// For each slot that is given.
    pub places: Vec<[Place; LANES]>,
    fill: Option<FillDealer>,
    /// Another stream than the lanes are seeded from, for drawing the hands too.
    pub random: Stream,
}

impl Dealer for Filler<'_> {
    fn start(&mut self, seed: u64, chunk: u64) {
        self.fill.iter_mut().for_each(|fill| fill.start(seed, chunk));
        self.random = Stream::new(seed, !chunk);
    }

    fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        if let Some(fill) = &mut self.fill {
            for (row, &places) in fill.given.iter_mut().zip(&self.places) {
                *row = Row(std::array::from_fn(|lane| places[lane] as u8));
            }
            return fill.deal(backend, cards);
        }
        let Seats { stock, given, open, bytes, .. } = self.seats;
        for lane in 0..LANES {
            let mut is_taken = [false; MOST_CARDS];
            for (at, &slot) in given.iter().chain(open).enumerate() {
                let mut place = self.places.get(at).map(|places| places[lane] as usize);
                let place = loop {
                    match place.filter(|&place| !is_taken[place]) {
                        Some(place) => break place,
                        None => place = Some(self.random.below(stock.cards.len())),
                    }
                };
                (is_taken[place], cards[slot].0[lane]) = (true, bytes[stock.cards[place]]);
            }
        }
    }
}
