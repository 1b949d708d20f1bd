//! Dealing the open slots in lanes, around cards that each lane has been given.

use super::lehmer::{BIAS, Lehmer, code, places};
use super::random::{Bound, Streams, Vector};
use crate::Result;
use crate::cards::{Card, Face, KINDS};
use crate::error::require;
use crate::lanes::{Backend, Kernel, LANES, Lanes, Row};
use crate::limits::MOST_PATTERN_DECK;
use crate::spot::Spot;

/// Open cards are decoded so many together.
const BLOCK: usize = 4;

#[derive(Clone)]
pub struct AroundDealer {
    /// For each slot that is given, the place of its card in the deck. Each copy has its own.
    pub given: Vec<Row>,
    /// The places of each card's copies.
    pub copies: Vec<Vec<u8>>,
    /// The slots that are given, and then the open ones.
    slots: Vec<usize>,
    bounds: Vec<Bound>,
    deck: Vec<Face>,
    pages: Option<Lehmer>,
    codes: Vec<Row>,
    streams: Streams,
}

impl AroundDealer {
    /// `faces` is what is dealt for each card.
    pub fn new(
        spot: &Spot,
        faces: &[Face; KINDS],
        given: Vec<usize>,
        open: Vec<usize>,
    ) -> Result<AroundDealer> {
        let (cards, mut copies) = (spot.cards(), vec![Vec::new(); KINDS]);
        require!(
            cards.len() <= MOST_PATTERN_DECK,
            "Ranges of three or more cards are dealt from decks of up to {MOST_PATTERN_DECK} cards."
        );
        cards.iter().enumerate().for_each(|(place, &card)| copies[card as usize].push(place as u8));
        let deck: Vec<Face> = cards.iter().map(|&card| faces[card as usize]).collect();
        let bound = |dealt| Bound::new(deck.len() - given.len() - dealt);
        Ok(AroundDealer {
            given: vec![Row::default(); given.len()],
            copies,
            bounds: (0..open.len()).map(bound).collect(),
            codes: vec![Row::default(); given.len() + open.len()],
            slots: [given, open].concat(),
            pages: Lehmer::new(&deck, 0),
            deck,
            streams: Streams::default(),
        })
    }

    pub fn start(&mut self, seed: u64, chunk: u64) {
        self.streams = Streams::new(seed, chunk);
    }

    /// Gives every lane the same cards, lowest first.
    pub fn hold(&mut self, hand: &[Card]) {
        for (at, &card) in hand.iter().enumerate() {
            let copy = hand[..at].iter().filter(|&&one| one == card).count();
            self.given[at] = Row([self.copies[card as usize][copy]; LANES]);
        }
    }

    /// Roughly the nanoseconds for a deal.
    pub fn cost(&self) -> f64 {
        0.4 * self.slots.len() as f64
    }

    #[inline]
    pub fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        backend.run(Deal(self, cards));
    }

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
}

struct Deal<'a>(&'a mut AroundDealer, &'a mut [Row]);

impl Kernel for Deal<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let (Deal(around, cards), mut given) = (self, 0);
        while let Some(&row) = around.given.get(given) {
            let mut drawn = V::load(row) ^ V::all8(BIAS);
            around.lay([drawn.add8(V::all8(1))], given, cards);
            // As if it had been drawn: its place among the cards that the earlier ones left.
            for &earlier in &around.codes[..given] {
                drawn = drawn.add8(drawn.gt8(V::load(earlier)));
            }
            (around.codes[given], given) = (drawn.row(), given + 1);
        }
        let mut random = Vector::<V>::resume(&around.streams);
        for (open, &bound) in around.codes[given..].iter_mut().zip(&around.bounds) {
            *open = code(random.below([bound])[0]);
        }
        around.streams = random.rest();
        let odd = given + around.bounds.len() % BLOCK;
        for start in given..odd {
            around.lay(places::<V, 1>(&around.codes, start), start, cards);
        }
        for block in 0..around.bounds.len() / BLOCK {
            let start = odd + block * BLOCK;
            around.lay(places::<V, BLOCK>(&around.codes, start), start, cards);
        }
    }
}
