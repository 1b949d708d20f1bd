//! The hands that one seat may hold, and drawing one: from a range of any size, or from a list.

use std::sync::Arc;

use wildodds_kernel::Stream;
use wildodds_rules::limits::MOST_HELD;
use wildodds_rules::{Card, Deck, KINDS};

use super::alias::rounded_aliases;
use crate::table::{Combo, HandList, Patterns, rank_of, ways_of};

/// Nanoseconds: a hand drawn whole, and each card of one that is drawn a card at a time.
const WHOLE_COST: f64 = 4.0;
const CARD_COST: f64 = 10.0;
/// More entries than this take about twice as long to reach.
const IN_CACHE: usize = 4096;

/// Where a card lies in the deck. Each copy has its own, so a clash is two places that are equal.
pub type Place = u16;
pub type Places = [Place; MOST_HELD];

/// The cards that are left to deal.
pub struct Stock {
    pub cards: Vec<Card>,
    /// The places of each card, and of each rank.
    copies: [Vec<Place>; KINDS],
    ranks: [Vec<Place>; 15],
}

impl Stock {
    pub fn new(cards: Vec<Card>) -> Stock {
        let (mut copies, mut ranks) = ([const { Vec::new() }; KINDS], [const { Vec::new() }; 15]);
        for (place, &card) in (0..).zip(&cards) {
            copies[card].push(place);
            ranks[rank_of(card)].push(place);
        }
        Stock { cards, copies, ranks }
    }
}

/// Its entries are the listed hands, and then the shapes that are not listed.
#[derive(Default)]
pub struct Hands {
    pub size: usize,
    pub patterns: Option<Arc<Patterns>>,
    /// The listed hands, end to end.
    pub listed: Vec<Card>,
    pub shapes: Vec<usize>,
    /// For each entry, of all the ways to deal it.
    pub weights: Vec<f64>,
    /// As `rounded_aliases` gives them.
    aliases: Vec<(u32, u32)>,
    /// Where no card has a copy: the places of the listed hands, and each hand's as bits.
    pub placed: Vec<Place>,
    pub masks: Vec<u64>,
}

impl Hands {
    pub fn of_combos(combos: &[Combo], deck: &Deck, stock: &Stock) -> Hands {
        let listed = combos.iter().flat_map(|combo| combo.cards).collect();
        let weights = combos.iter().map(|combo| combo.weight * combo.ways(deck) as f64).collect();
        Hands { size: 2, listed, weights, ..Hands::default() }.in_stock(stock)
    }

    pub fn of_list(list: &HandList, stock: &Stock) -> Hands {
        let (listed, weights) = (list.cards.clone(), list.weights.clone());
        Hands { size: list.places.len(), listed, weights, ..Hands::default() }.in_stock(stock)
    }

    pub fn of_patterns(patterns: &Arc<Patterns>, stock: &Stock) -> Hands {
        let Patterns { size, deck, shapes: all, heaviest, .. } = &**patterns;
        let shapes: Vec<_> = (0..all.len()).filter(|&at| !all[at].is_listed).collect();
        let hands = patterns.listed.iter().map(|(hand, weight)| (&hand[..*size], *weight));
        let listed = hands.clone().flat_map(|(hand, _)| hand).copied().collect();
        let weights = hands
            .map(|(hand, weight)| (ways_of(hand, deck), weight))
            .chain(shapes.iter().map(|&at| (all[at].ways, all[at].heaviest)))
            .map(|(ways, weight)| ways as f64 * (weight / heaviest))
            .collect();
        let patterns = Some(patterns.clone());
        Hands { size: *size, patterns, listed, shapes, weights, ..Hands::default() }.in_stock(stock)
    }

    fn in_stock(mut self, stock: &Stock) -> Hands {
        self.aliases = rounded_aliases(&self.weights);
        if stock.copies.iter().all(|copies| copies.len() <= 1) {
            self.placed = self.listed.iter().map(|&card| stock.copies[card][0]).collect();
            let mask = |places: &[Place]| places.iter().map(|place| 1 << place).sum::<u64>();
            self.masks = self.placed.chunks(self.size).map(mask).collect();
        }
        self
    }

    pub fn is_placed(&self) -> bool {
        self.masks.len() == self.weights.len()
    }

    /// Roughly the nanoseconds for `places`.
    pub fn cost(&self) -> f64 {
        let far = if self.weights.len() > IN_CACHE { 2.0 } else { 1.0 };
        far * if self.is_placed() { WHOLE_COST } else { CARD_COST * self.size as f64 }
    }

    /// An entry, by its weight.
    #[inline(always)]
    pub fn entry(&self, random: &mut Stream) -> usize {
        let entry = random.below(self.weights.len());
        match self.aliases.get(entry) {
            Some(&(keep, other)) if (random.next_bits() >> 32) as u32 >= keep => other as usize,
            _ => entry,
        }
    }

    /// One way to deal an entry. None if it is a shape, in suits that the seat does not play.
    #[inline(always)]
    pub fn places<'a>(
        &'a self,
        entry: usize,
        stock: &Stock,
        random: &mut Stream,
        spare: &'a mut Places,
    ) -> Option<&'a [Place]> {
        if entry < self.masks.len() {
            return Some(&self.placed[entry * self.size..][..self.size]);
        }
        let places = &mut spare[..self.size];
        // With a copy, the caller's stream can stay in registers.
        let mut copy = random.clone();
        let is_played = self.pick(entry, stock, &mut copy, places);
        *random = copy;
        is_played.then_some(places)
    }

    /// The same a card at a time. It says whether the seat plays them.
    #[inline(never)]
    pub fn pick(
        &self,
        entry: usize,
        stock: &Stock,
        random: &mut Stream,
        places: &mut [Place],
    ) -> bool {
        let unlisted = (entry + self.shapes.len()).checked_sub(self.weights.len());
        let shape = self.patterns.as_ref().zip(unlisted).map(|(p, at)| &p.shapes[self.shapes[at]]);
        let mut cards = [Card::default(); MOST_HELD];
        for at in 0..self.size {
            let among = match shape {
                Some(shape) => &stock.ranks[shape.ranks[at] as usize],
                None => &stock.copies[self.listed[entry * self.size + at]],
            };
            places[at] = loop {
                let place = among[random.below(among.len())];
                if places[..at].iter().all(|&earlier| earlier != place) {
                    break place;
                }
            };
            cards[at] = stock.cards[places[at] as usize];
        }
        let chance = shape.map_or(1.0, |shape| shape.weight(&cards[..self.size]) / shape.heaviest);
        chance >= 1.0 || random.fraction() < chance
    }

    /// How likely the seat is to play the cards at these places. A list cannot tell, and says 0.
    pub fn chance(&self, places: &[Place], stock: &Stock) -> f64 {
        let mut cards = [Card::default(); MOST_HELD];
        cards.iter_mut().zip(places).for_each(|(card, &at)| *card = stock.cards[at as usize]);
        let chance = |all: &Arc<Patterns>| all.weight_of_dealt(&cards[..self.size]) / all.heaviest;
        self.patterns.as_ref().map_or(0.0, chance)
    }
}
