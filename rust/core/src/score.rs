//! Scoring cards that the caller already has: one hand, or a showdown.

use crate::Result;
use crate::cards::{Card, MOST_HELD, MOST_SEATS};
use crate::error::require;
use crate::evaluate::{Layout, Score, Seat, Table, ValueSeats, Values};
use crate::lanes::{Backend, LANES, Row};
use crate::plan::Plan;

/// One seat at a showdown.
#[derive(Clone, Debug)]
pub struct Shown {
    /// For each half of the pot.
    pub scores: Vec<Score>,
    /// Which of its own cards, then the board's, are wild for this seat.
    pub wild: Vec<bool>,
}

impl Plan {
    /// How many of a bare list of cards are the player's own. Any after them are the board.
    pub fn own_of(&self, cards: usize) -> usize {
        if self.rules.board_size > 0 { cards.min(self.rules.hand_size) } else { cards }
    }

    /// `pool` is the rest of the deck from the top, for any extra cards that are earned.
    pub fn showdown(
        &self,
        backend: Backend,
        hands: &[Vec<Card>],
        board: &[Card],
        pool: &[Card],
    ) -> Result<Vec<Shown>> {
        require!((1..=MOST_SEATS).contains(&hands.len()), "A table has 1 to {MOST_SEATS} seats.");
        require!(
            hands.iter().all(|hand| (1..=MOST_HELD).contains(&(hand.len() + board.len()))),
            "A hand holds 1 to {MOST_HELD} cards."
        );
        let cards = board.iter().chain(hands.iter().flatten()).chain(pool).copied();
        self.deck_without(cards.clone())?;
        let known: Vec<_> = cards.clone().map(Some).collect();
        let layout = Layout::new(board.len(), hands.iter().map(Vec::len));
        let mut table = Table::new(self, backend, layout.with_pool(self, &known, pool.len()));
        for (row, card) in table.cards.iter_mut().zip(cards) {
            *row = Row([self.faces[card as usize]; LANES]);
        }
        table.judge();
        let shown = |seat: usize| Shown {
            scores: table.values[seat][..self.halves()].iter().map(|v| v.score(0)).collect(),
            wild: table.wilds_of(seat),
        };
        Ok((0..hands.len()).map(shown).collect())
    }

    /// The score of one hand for the first half of the pot, with nothing allocated.
    /// None if the cards are no hand of this game.
    pub fn score(&self, backend: Backend, cards: &[Card]) -> Option<Score> {
        let own = self.own_of(cards.len());
        if self.reads_the_deal {
            let shown = self.showdown(backend, &[cards[..own].to_vec()], &cards[own..], &[]);
            return Some(shown.ok()?[0].scores[0]);
        }
        match cards.len() {
            1..=7 => self.score_in::<7>(backend, cards, own),
            8..=MOST_HELD => self.score_in::<MOST_HELD>(backend, cards, own),
            _ => None,
        }
    }

    #[inline(always)]
    fn score_in<const ROWS: usize>(
        &self,
        backend: Backend,
        cards: &[Card],
        own: usize,
    ) -> Option<Score> {
        let (mut seen, mut repeated, mut rows) = (0_u64, 0, [Row::default(); ROWS]);
        for (row, &card) in rows.iter_mut().zip(cards) {
            let copies = *self.rules.deck.get(card as usize)?;
            repeated |= seen & 1 << card | (copies == 0) as u64;
            seen |= 1 << card;
            *row = Row([self.faces[card as usize]; LANES]);
        }
        let copies = |card: &Card| cards.iter().filter(|&other| other == card).count() as u16;
        if repeated != 0 && cards.iter().any(|card| copies(card) > self.rules.deck[*card as usize])
        {
            return None;
        }
        let (seats, sizes) =
            (&[Seat { own: 0..own, board: own..cards.len() }], (cards.len() - own, own));
        let mut values = [[Values::default(); 2]];
        ValueSeats { plan: self, seats, sizes, cards: &rows, values: &mut values }.on(backend);
        Some(values[0][0].score(0))
    }
}
