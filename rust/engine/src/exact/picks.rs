//! Every two-card seat as a list of hands, whether it is a range, known, half known or random.

use wildodds_kernel::{Backend, Face, Table};
use wildodds_rules::{Card, Deck, KINDS};

use crate::table::Spot;

/// What a known card takes from the deck: nothing, since it is out already.
pub(crate) const NOTHING: Card = Card::at(KINDS);

/// The copies left of each card. There is always one of `NOTHING`.
#[derive(Clone, Copy)]
pub(crate) struct Stock(pub [i32; 64]);

impl Stock {
    pub fn of(deck: &Deck) -> Stock {
        Stock(std::array::from_fn(|card| deck.get(card).map_or(1, |&copies| copies.into())))
    }

    #[inline(always)]
    pub fn copies(&self, card: Card) -> i32 {
        self.0[card.index() % 64]
    }

    /// Takes a card out, or with -1, puts it back.
    #[inline(always)]
    pub fn take(&mut self, card: Card, copies: i32) {
        self.0[card.index() % 64] -= copies * (card != NOTHING) as i32;
    }
}

/// One hand that a seat may hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pick {
    pub cards: [Card; 2],
    pub takes: [Card; 2],
    /// 1 if it takes two copies of one card, and otherwise 0.
    pub twice: i32,
    pub weight: f64,
}

impl Pick {
    fn new(cards: [Card; 2], takes: [Card; 2], weight: f64) -> Pick {
        Pick { cards, takes, twice: (takes[0] == takes[1] && takes[0] != NOTHING) as i32, weight }
    }

    pub fn any_two() -> Vec<Pick> {
        let pairs = Card::all().flat_map(|b| (0..=b.0).map(move |a| [Card(a), b]));
        pairs.map(|cards| Pick::new(cards, cards, 1.0)).collect()
    }

    /// Each seat's, heaviest first. None unless there are several seats of two cards, each worth the
    /// same whatever the others hold and whichever card came first.
    pub fn all(spot: &Spot) -> Option<Vec<Vec<Pick>>> {
        let hands = &spot.layout.hands;
        if hands.len() < 2
            || hands.iter().any(|hand| hand.len() != 2)
            || spot.plan.orders_two_cards()
            || !spot.out.is_empty()
        {
            return None;
        }
        let stock = Stock::of(&spot.deck);
        let seat = |slot: usize| {
            let range = spot.ranges.iter().find(|range| range.slot == slot);
            let mut picks: Vec<Pick> = match (range, spot.known[slot], spot.known[slot + 1]) {
                (Some(range), ..) => {
                    range.combos.iter().map(|c| Pick::new(c.cards, c.cards, c.weight)).collect()
                }
                (_, Some(a), Some(b)) => vec![Pick::new([a, b], [NOTHING; 2], 1.0)],
                (_, Some(a), _) | (_, _, Some(a)) => {
                    Card::all().map(|b| Pick::new([a, b], [NOTHING, b], 1.0)).collect()
                }
                _ => Pick::any_two(),
            };
            picks.retain(|pick| pick.ways(&stock) > 0);
            picks.sort_by(|a, b| b.weight.total_cmp(&a.weight));
            picks
        };
        Some(hands.iter().map(|hand| seat(hand.start)).collect())
    }

    #[inline(always)]
    pub fn ways(&self, stock: &Stock) -> i32 {
        (stock.copies(self.takes[0]) * (stock.copies(self.takes[1]) - self.twice)) >> self.twice
    }
}

/// A table that seats all these hands at once, at the spot's board as far as it is known.
pub(crate) fn seated<'a>(spot: &'a Spot, backend: Backend, hands: &[[Face; 2]]) -> Table<'a> {
    let board = spot.layout.board.clone();
    let mut table = Table::new(&spot.plan, backend, spot.layout.reseated(hands.len()));
    let face = |card: &Option<Card>| card.map_or(Face::default(), |card| spot.plan.faces[card]);
    let faces = spot.known[board].iter().map(face).chain(hands.as_flattened().iter().copied());
    table.cards.iter_mut().zip(faces).for_each(|(row, face)| *row = face.row());
    table
}

/// Roughly the nanoseconds to value one hand on one board.
pub(crate) fn cost_of_hand(spot: &Spot) -> f64 {
    let resolving = if spot.plan.reads_the_deal { 2.0 } else { 0.0 };
    resolving + seated(spot, Backend::best(), &[[Face::default(); 2]]).cost()
}
