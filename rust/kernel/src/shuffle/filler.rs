//! Dealing the open slots in lanes, around cards that each lane has been given.

use std::sync::Arc;

use wildodds_rules::limits::MOST_PLACES;
use wildodds_rules::{Card, KINDS, Result, require};

use super::lehmer::{BIAS, Lehmer, code, places};
use crate::kernel;
use crate::lanes::{Backend, LANES, Lanes, Row};
use crate::random::{Bound, Streams, VectorStream};
use crate::shuffle::Dealer;

/// Open cards are decoded so many together.
const BLOCK: usize = 4;

/// The places of each card's copies in a deck.
pub type CardPlaces = [Vec<u8>; KINDS];

/// A deck of up to `MOST_PLACES` cards, and the slots that it fills. A batch has a code for each
/// slot, as `lehmer` draws them: `give` makes the first ones in turn, and `deal_open` the rest.
/// As a `Dealer` it does both, from `given`. Each thread has a clone, which shares the tables.
#[derive(Clone)]
pub struct FillDealer {
    /// For each slot that is given, the place of its card in the deck. Each copy has its own.
    pub given: Vec<Row>,
    pub copies: Arc<CardPlaces>,
    /// The slots that are given, and then the open ones.
    pub slots: Arc<[usize]>,
    pub streams: Streams,
    codes: Vec<Row>,
    /// For each open slot.
    bounds: Arc<[Bound]>,
    deck: Arc<[u8]>,
    /// The deck again, where it is short enough for byte shuffles to look faces up.
    pages: Option<Arc<Lehmer>>,
}

impl FillDealer {
    /// `bytes` is what is dealt for each card.
    pub fn new(cards: &[Card], bytes: &[u8], given: &[usize], open: &[usize]) -> Result<Self> {
        require!(
            cards.len() <= MOST_PLACES,
            "Ranges of three or more cards are dealt from decks of up to {MOST_PLACES} cards."
        );
        let mut copies = [const { Vec::new() }; KINDS];
        cards.iter().enumerate().for_each(|(place, &card)| copies[card].push(place as u8));
        let deck: Arc<[u8]> = cards.iter().map(|&card| bytes[card.index()]).collect();
        let bound = |dealt| Bound::new(deck.len() - given.len() - dealt);
        Ok(FillDealer {
            given: vec![Row::default(); given.len()],
            copies: copies.into(),
            slots: [given, open].concat().into(),
            streams: Streams::default(),
            codes: vec![Row::default(); given.len() + open.len()],
            bounds: (0..open.len()).map(bound).collect(),
            pages: Lehmer::new(&deck, 0).map(Arc::new),
            deck,
        })
    }

    /// Puts the faces at some places, as `lehmer::places` gives them, in the slots from `start` on.
    #[inline(always)]
    fn lay<V: Lanes, const N: usize>(&self, places: [V; N], start: usize, cards: &mut [Row]) {
        let slots = &self.slots[start..start + N];
        if let Some(pages) = &self.pages {
            return pages.lay(places, slots, cards);
        }
        for at in 0..N {
            let face = |place: u8| self.deck[place.wrapping_add(BIAS - 1) as usize];
            cards[slots[at]] = Row(places[at].row().0.map(face));
        }
    }

    /// Gives the slots from `start` on the cards at these places, which are biased.
    #[inline(always)]
    pub fn give<V: Lanes, const N: usize>(
        &mut self,
        mut places: [V; N],
        start: usize,
        cards: &mut [Row],
    ) {
        let mut next = places;
        for at in 0..N {
            next[at] = places[at].add8(V::all8(1));
        }
        self.lay(next, start, cards);
        if self.bounds.is_empty() {
            return;
        }
        // As if they had been drawn: each is its place among the cards that the earlier ones left.
        let (earlier, codes) = self.codes[..start + N].split_at_mut(start);
        for &code in &*earlier {
            for at in 0..N {
                places[at] = places[at].add8(places[at].gt8(V::load(code)));
            }
        }
        for at in 0..N {
            for before in 0..at {
                places[at] = places[at].add8(places[at].gt8(places[before]));
            }
            codes[at] = places[at].row();
        }
    }

    /// Draws the open slots, and decodes them `N` at a time.
    #[inline(always)]
    pub fn deal_open<V: Lanes, const N: usize>(&mut self, cards: &mut [Row]) {
        let (given, mut random) = (self.given.len(), VectorStream::<V>::resume(&self.streams));
        for (open, &bound) in self.codes[given..].iter_mut().zip(&*self.bounds) {
            *open = code(random.below(bound));
        }
        self.streams = random.rest();
        let odd = given + self.bounds.len() % N;
        for start in given..odd {
            self.lay(places::<V, 1>(&self.codes, start), start, cards);
        }
        for block in 0..self.bounds.len() / N {
            let start = odd + block * N;
            self.lay(places::<V, N>(&self.codes, start), start, cards);
        }
    }

    /// Gives every lane the same cards, lowest first.
    pub fn hold(&mut self, hand: &[Card]) {
        for (at, &card) in hand.iter().enumerate() {
            let copy = hand[..at].iter().filter(|&&one| one == card).count();
            self.given[at] = Row([self.copies[card][copy]; LANES]);
        }
    }

    /// Roughly the nanoseconds for a deal.
    pub fn cost(&self) -> f64 {
        0.4 * self.slots.len() as f64
    }
}

impl Dealer for FillDealer {
    fn start(&mut self, seed: u64, chunk: u64) {
        self.streams = Streams::new(seed, chunk);
    }

    fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        deal(backend, self, cards);
    }
}

kernel!(
    fn deal<V>(dealer: &mut FillDealer, cards: &mut [Row]) {
        for at in 0..dealer.given.len() {
            dealer.give([V::load(dealer.given[at]) ^ V::all8(BIAS)], at, cards);
        }
        dealer.deal_open::<V, BLOCK>(cards);
    }
);
