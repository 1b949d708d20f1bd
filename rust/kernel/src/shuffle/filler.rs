//! Dealing the open slots in lanes, around cards that each lane has been given.

use wildodds_rules::limits::MOST_PLACES;
use wildodds_rules::{Card, KINDS, Result, require};

use super::lehmer::{BIAS, Lehmer, code, places};
use crate::kernel;
use crate::lanes::{Backend, Kernel, LANES, Lanes, Row};
use crate::random::{Bound, Streams, VectorStream};
use crate::shuffle::Dealer;

/// Open cards are decoded so many together.
const BLOCK: usize = 4;

/// The places of each card's copies in a deck.
pub type CardPlaces = [Vec<u8>; KINDS];

pub fn places_of(cards: &[Card]) -> CardPlaces {
    let mut copies = [const { Vec::new() }; KINDS];
    cards.iter().enumerate().for_each(|(place, &card)| copies[card].push(place as u8));
    copies
}

/// A deck of up to `MOST_PLACES` cards, and the slots that it fills. A batch has a code for each
/// slot, as `lehmer` draws them: `give` makes the first ones in turn, and `deal_open` the rest.
#[derive(Clone)]
pub struct Filler {
    /// The slots that are given, and then the open ones.
    pub slots: Vec<usize>,
    /// For each open slot.
    bounds: Vec<Bound>,
    deck: Vec<u8>,
    /// The deck again, where it is short enough for byte shuffles to look faces up.
    pages: Option<Lehmer>,
}

impl Filler {
    /// `bytes` is what is dealt for each card.
    pub fn new(cards: &[Card], bytes: &[u8; KINDS], given: &[usize], open: &[usize]) -> Filler {
        let deck: Vec<u8> = cards.iter().map(|&card| bytes[card]).collect();
        let bound = |dealt| Bound::new(deck.len() - given.len() - dealt);
        Filler {
            slots: [given, open].concat(),
            bounds: (0..open.len()).map(bound).collect(),
            pages: Lehmer::new(&deck, 0),
            deck,
        }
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
        &self,
        mut places: [V; N],
        start: usize,
        codes: &mut [Row],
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
        let (earlier, codes) = codes[..start + N].split_at_mut(start);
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
    pub fn deal_open<V: Lanes, const N: usize>(
        &self,
        streams: &mut Streams,
        codes: &mut [Row],
        cards: &mut [Row],
    ) {
        let (given, mut random) =
            (self.slots.len() - self.bounds.len(), VectorStream::<V>::resume(streams));
        for (open, &bound) in codes[given..].iter_mut().zip(&self.bounds) {
            *open = code(random.below([bound])[0]);
        }
        *streams = random.rest();
        let odd = given + self.bounds.len() % N;
        for start in given..odd {
            self.lay(places::<V, 1>(codes, start), start, cards);
        }
        for block in 0..self.bounds.len() / N {
            let start = odd + block * N;
            self.lay(places::<V, N>(codes, start), start, cards);
        }
    }
}

/// A dealer whose caller sets the given cards.
#[derive(Clone)]
pub struct FillDealer {
    /// For each slot that is given, the place of its card in the deck. Each copy has its own.
    pub given: Vec<Row>,
    pub copies: CardPlaces,
    filler: Filler,
    codes: Vec<Row>,
    streams: Streams,
}

impl FillDealer {
    /// `bytes` is what is dealt for each card.
    pub fn new(
        cards: &[Card],
        bytes: &[u8; KINDS],
        given: Vec<usize>,
        open: Vec<usize>,
    ) -> Result<FillDealer> {
        require!(
            cards.len() <= MOST_PLACES,
            "Ranges of three or more cards are dealt from decks of up to {MOST_PLACES} cards."
        );
        Ok(FillDealer {
            given: vec![Row::default(); given.len()],
            copies: places_of(cards),
            filler: Filler::new(cards, bytes, &given, &open),
            codes: vec![Row::default(); given.len() + open.len()],
            streams: Streams::default(),
        })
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
        0.4 * self.filler.slots.len() as f64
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
        let FillDealer { given, filler, codes, streams, .. } = dealer;
        for (at, &row) in given.iter().enumerate() {
            filler.give([V::load(row) ^ V::all8(BIAS)], at, codes, cards);
        }
        filler.deal_open::<V, BLOCK>(streams, codes, cards);
    }
);
