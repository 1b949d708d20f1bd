//! The ways that the rest of a board can come, with those that differ only by suits merged.

use wildodds_kernel::{choose, different_draws, each_draw, pile, pile_without};
use wildodds_rules::{Card, cards};

use crate::exact::Symmetry;
use crate::table::Spot;

/// Three bits count the copies of a card in `suits`.
const MOST_OPEN: usize = 7;
const MOST_LISTED_BOARDS: f64 = 6e6;

pub(crate) struct Boards {
    /// The open slots. If a rule reads one, it comes first, and the order of the rest is of no account.
    pub slots: Vec<usize>,
    /// How many a rule reads: 0 or 1.
    pub read: usize,
    cards: Vec<Card>,
    pub ways: Vec<f64>,
}

impl Boards {
    /// With no board listed yet.
    pub fn to_come(spot: &Spot) -> Boards {
        let is_read = |slot: &usize| spot.layout.is_turned(&spot.plan, *slot);
        let mut slots: Vec<usize> =
            spot.layout.board.clone().filter(|&slot| spot.known[slot].is_none()).collect();
        slots.sort_by_key(|slot| !is_read(slot));
        let read = slots.iter().filter(|slot| is_read(slot)).count();
        Boards { read, slots, cards: Vec::new(), ways: Vec::new() }
    }

    /// How many there are before merging, unless they are too many to list.
    pub fn count(&self, spot: &Spot) -> Option<f64> {
        let draws = |count: usize| match spot.deck.iter().all(|&copies| copies <= 1) {
            true => choose(cards::size(&spot.deck), count) as f64,
            false => different_draws(&pile(&spot.deck), count),
        };
        let boards = draws(self.read) * draws(self.slots.len() - self.read);
        // Boards and lines tell every place apart.
        let most_open = if spot.plan.dealing.divides_board() { 1 } else { MOST_OPEN };
        (self.slots.len() <= most_open && boards <= MOST_LISTED_BOARDS).then_some(boards)
    }

    /// The ways to deal it once the hands have taken so many cards, copies told apart.
    pub fn deals(&self, spot: &Spot, taken: usize) -> u128 {
        let left = cards::size(&spot.deck) - taken;
        choose(left, self.read) * choose(left - self.read, self.slots.len() - self.read)
    }

    pub fn get(&self, board: usize) -> &[Card] {
        &self.cards[board * self.slots.len()..][..self.slots.len()]
    }

    /// For each suit, a nibble for each rank: its copies, and 8 if it is the card that is read.
    fn suits(&self, board: &[Card]) -> [u64; 4] {
        let mut suits = [0; 4];
        for (place, card) in board.iter().enumerate() {
            let Some((rank, suit)) = card.rank().zip(card.suit()) else { continue };
            suits[suit] += if place < self.read { 8 } else { 1 } << (4 * rank.index());
        }
        suits
    }

    /// Of the boards that renaming turns into one another, the one whose suits sort last stands for
    /// them all. Each can tell so by itself, and nothing need be looked up.
    pub fn list(&mut self, spot: &Spot, symmetry: &Symmetry) {
        let (renamings, pile) = (symmetry.maps(), pile(&spot.deck));
        each_draw(&pile, self.read, &mut Vec::new(), 1, &mut |first, ways| {
            let (rest, open) = (pile_without(&pile, first), self.slots.len() - self.read);
            each_draw(&rest, open, first, ways, &mut |board, ways| {
                let (suits, mut unchanged) = (self.suits(board), 0);
                let stands = renamings.iter().all(|renaming| {
                    // The first four cards are the twos, each numbered as its suit is.
                    let renamed = [0, 1, 2, 3].map(|two| suits[renaming[two].index() % 4]);
                    unchanged += (renamed == suits) as usize;
                    renamed <= suits
                });
                if stands {
                    self.cards.extend(&*board);
                    self.ways.push(ways as f64 * (renamings.len() / unchanged) as f64);
                }
                true
            })
        });
    }
}
