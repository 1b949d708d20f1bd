//! A showdown of cards that the caller has: each seat's scores, and the cards that make them.

use serde::Serialize;
use wildodds_rules::{Card, Rank, Result, SPADES};

use super::seats::{Seat, ValueSeats};
use crate::combinations::{Pile, each_draw};
use crate::evaluate::{Layout, Plan, Reading, Score, Scoring, Table, Values};
use crate::face::Face;
use crate::lanes::{Backend, LANES, Row};

/// A seat's hand for one share of the pot.
#[derive(Clone, Debug, Serialize)]
pub struct Shown {
    pub score: Score,
    pub reading: Reading,
    /// The cards that play as themselves, and the wilds and bugs that play beside them.
    pub naturals: Vec<Card>,
    pub wilds: Vec<Card>,
}

impl Plan {
    /// With the card in each slot.
    fn judged(
        &self,
        backend: Backend,
        hands: &[Vec<Card>],
        board: &[Card],
        pool: &[Card],
    ) -> Result<(Table<'_>, Vec<Card>)> {
        let places = |cards: &[Card]| cards.iter().copied().map(Some).collect::<Vec<_>>();
        let hands: Vec<_> = hands.iter().map(|hand| places(hand)).collect();
        let board = places(board);
        let (layout, known) = Layout::new(self, &board, &hands)?;
        let cards: Vec<Card> = known.iter().flatten().chain(pool).copied().collect();
        let own = cards[layout.board.end..].iter().copied();
        self.deck_without(self.dealing.on_boards(&board).chain(own))?;
        let mut table = Table::new(self, backend, layout.with_pool(self, &known, pool.len()));
        table.lay(&cards);
        table.judge();
        Ok((table, cards))
    }

    /// For each seat, its score for each share. `pool` is the rest of the deck from the top, for
    /// any extra cards that are earned.
    pub fn scores(
        &self,
        backend: Backend,
        hands: &[Vec<Card>],
        board: &[Card],
        pool: &[Card],
    ) -> Result<Vec<Vec<Score>>> {
        let (table, _) = self.judged(backend, hands, board, pool)?;
        let scores = |seat: usize| table.values.iter().map(|share| share[seat].score(0)).collect();
        Ok((0..hands.len()).map(scores).collect())
    }

    /// For each seat, its hand for each share, or None where it does not qualify.
    pub fn show(
        &self,
        backend: Backend,
        hands: &[Vec<Card>],
        board: &[Card],
    ) -> Result<Vec<Vec<Option<Shown>>>> {
        let (table, cards) = self.judged(backend, hands, board, &[])?;
        let shown = |seat: usize, share: usize| {
            let (scoring, score) = (&self.scorings[share], table.values[share][seat].score(0));
            let (reading, board) = (scoring.read(score)?, scoring.share.board);
            if self.spade == Some(share) {
                let naturals = vec![Card::new(reading.ranks[0], SPADES)];
                return Some(Shown { score, reading, naturals, wilds: Vec::new() });
            }
            let (faces, own) = (table.faces_of(seat, board), table.layout.hands[seat].clone());
            let played = scoring.share.cards_played;
            let (least, most) = scoring.share.use_hole.unwrap_or((0, played));
            let is_allowed = |choice: &[u8]| {
                let shared = choice.iter().filter_map(|&at| (at as usize).checked_sub(own.len()));
                (choice.len().saturating_sub(most)..=played - least)
                    .contains(&shared.clone().count())
                    && table.lines_up(board, shared)
            };
            let places = playing(scoring, backend, &faces, &is_allowed, score, &reading.ranks);
            let slots: Vec<usize> = own.clone().chain(table.layout.boards[board].clone()).collect();
            let cards = |wild: bool| {
                let places =
                    places.iter().map(|&at| at as usize).filter(|&at| faces[at].is_wild() == wild);
                places.map(|at| cards[slots[at]]).collect()
            };
            Some(Shown { score, reading, naturals: cards(false), wilds: cards(true) })
        };
        let seat = |seat: usize| (0..self.shares()).map(|share| shown(seat, share)).collect();
        Ok((0..hands.len()).map(seat).collect())
    }
}

/// The places of the cards that make `score`, with as few wilds as can be. No rule is restated to
/// find them: the kernel values each choice of cards, a choice to a lane, until one scores the same.
fn playing(
    scoring: &Scoring,
    backend: Backend,
    faces: &[Face],
    is_allowed: &dyn Fn(&[u8]) -> bool,
    score: Score,
    ranks: &[Rank],
) -> Vec<u8> {
    let useful = |face: Face| {
        face.is_wild() || face != Face::BLANK && ranks.iter().any(|&r| r == face.rank())
    };
    let places: Pile<u8> =
        (0..faces.len()).map(|at| (at as u8, useful(faces[at]) as u16)).collect();
    let (size, mut choices, mut scoring) = (ranks.len(), Vec::new(), scoring.clone());
    scoring.share.use_hole = None;
    each_draw(&places, size, &mut Vec::new(), 1, &mut |choice, _| {
        if is_allowed(choice) {
            choices.push(choice.clone());
        }
        true
    });
    choices.sort_by_key(|choice| choice.iter().filter(|&&at| faces[at as usize].is_wild()).count());
    let (scoring, seats, sizes) = (&scoring, &[Seat { own: 0..size, board: 0..0 }], (0, size));
    let found = choices.chunks(LANES).find_map(|batch| {
        let (mut cards, mut values) = ([Row::default(); 5], [Values::default()]);
        for (lane, choice) in batch.iter().enumerate() {
            cards.iter_mut().zip(choice).for_each(|(row, &at)| row.set(lane, faces[at as usize]));
        }
        ValueSeats { scoring, seats, sizes, cards: &cards, values: &mut values, lows: &mut [] }
            .on(backend);
        (0..batch.len()).find(|&lane| values[0].score(lane) == score).map(|lane| &batch[lane])
    });
    found.expect("some choice of cards makes the best hand").clone()
}
