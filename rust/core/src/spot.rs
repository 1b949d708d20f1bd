//! A spot: what is known of a deal, and what is still to come.

use crate::cards::{self, Card, Deck, Face};
use crate::counts::Question;
use crate::error::require;
use crate::evaluate::{Layout, Table};
use crate::lanes::{Backend, LANES, Row};
use crate::limits::{MOST_HELD, MOST_SEATS};
use crate::plan::Plan;
use crate::tally::Sheet;
use crate::{Error, Result};

/// Two cards, and how likely a seat is to play them when it gets them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Combo {
    pub cards: [Card; 2],
    pub weight: f64,
}

impl Combo {
    /// The ways to take its cards from a deck.
    pub(crate) fn ways(&self, deck: &Deck) -> u32 {
        let [a, b] = self.cards.map(|card| deck[card as usize] as u32);
        if self.cards[0] == self.cards[1] { a * a.saturating_sub(1) / 2 } else { a * b }
    }
}

#[derive(Clone, Debug)]
pub enum Holding {
    /// A card for each place, or none where it is still to be dealt.
    Cards(Vec<Option<Card>>),
    Range(Vec<Combo>),
}

/// A seat whose two cards come from a range. Weights are scaled so that the largest is 1.
#[derive(Clone, Debug)]
pub(crate) struct RangeSeat {
    pub slot: usize,
    pub combos: Vec<Combo>,
}

#[derive(Clone, Debug)]
pub struct Spot {
    pub(crate) plan: Plan,
    pub(crate) layout: Layout,
    /// The card in each slot, where it is known.
    pub(crate) known: Vec<Option<Card>>,
    pub(crate) ranges: Vec<RangeSeat>,
    /// The slots that are dealt at random, once the ranges have their cards.
    pub(crate) open: Vec<usize>,
    /// The deck without the known and dead cards.
    pub(crate) deck: Deck,
}

impl Spot {
    pub fn new(
        plan: &Plan,
        seats: &[Holding],
        board: &[Option<Card>],
        dead: &[Card],
    ) -> Result<Spot> {
        require!((1..=MOST_SEATS).contains(&seats.len()), "A table has 1 to {MOST_SEATS} seats.");
        let (mut known, mut ranges, mut sizes) = (board.to_vec(), Vec::new(), Vec::new());
        for seat in seats {
            let slot = known.len();
            match seat {
                Holding::Cards(cards) => known.extend(cards),
                Holding::Range(combos) => {
                    ranges.push(RangeSeat { slot, combos: range(plan, combos)? });
                    known.extend([None; 2]);
                }
            }
            let size = known.len() - slot;
            require!(
                size + board.len() <= MOST_HELD && (size + board.len() > 0 || !sizes.is_empty()),
                "A hand holds 1 to {MOST_HELD} cards."
            );
            sizes.push(size);
        }
        let deck = plan.deck_without(known.iter().flatten().chain(dead).copied())?;
        let (wanted, left) =
            (known.iter().filter(|card| card.is_none()).count(), cards::size(&deck));
        require!(wanted <= left, "{wanted} cards are to be dealt, but only {left} are left.");
        for seat in &mut ranges {
            // Only now, so that a heavy combo which cannot be dealt does not dwarf the rest.
            seat.combos.retain(|combo| combo.ways(&deck) > 0);
            let most = seat.combos.iter().map(|combo| combo.weight).fold(0.0, f64::max);
            seat.combos.iter_mut().for_each(|combo| combo.weight /= most);
            if seat.combos.is_empty() {
                return Err(Error::RangesClash);
            }
        }
        let layout = Layout::new(board.len(), sizes).with_pool(plan, &known, left - wanted);
        known.resize(layout.slots(), None);
        let in_range = |slot: usize| ranges.iter().any(|seat| slot.wrapping_sub(seat.slot) < 2);
        let open = (0..known.len()).filter(|&s| known[s].is_none() && !in_range(s)).collect();
        Ok(Spot { plan: plan.clone(), layout, known, ranges, open, deck })
    }

    /// A table with the known cards in place.
    pub(crate) fn table(&self, backend: Backend) -> Table<'_> {
        let mut table = Table::new(&self.plan, backend, self.layout.clone());
        for (row, card) in table.cards.iter_mut().zip(&self.known) {
            *row = Row([card.map_or(0, |card| self.plan.faces[card as usize]); LANES]);
        }
        table
    }

    pub(crate) fn sheet(&self, question: Question) -> Sheet {
        Sheet::new(question, self.layout.hands.len(), &self.plan)
    }

    /// The faces left to deal: natural cards a deck at a time, so that they run in fours where
    /// they can, and then the wilds.
    pub(crate) fn faces(&self) -> Vec<Face> {
        let most = self.deck.iter().copied().max().unwrap_or(0);
        let layer = |copy| (0..cards::KINDS).filter(move |&card| self.deck[card] > copy);
        let mut faces: Vec<Face> = (0..most).flat_map(layer).map(|c| self.plan.faces[c]).collect();
        faces.sort_by_key(|&face| face.max(0xF0));
        faces
    }
}

fn range(plan: &Plan, combos: &[Combo]) -> Result<Vec<Combo>> {
    let sound = |combo: &Combo| {
        combo.weight > 0.0
            && combo.weight.is_finite()
            && combo.cards.iter().all(|&card| (card as usize) < cards::KINDS)
    };
    require!(
        (1..=cards::KINDS.pow(2)).contains(&combos.len()) && combos.iter().all(sound),
        "A range needs pairs of cards with positive weights."
    );
    let mut all = Vec::new();
    for &Combo { cards: [a, b], weight } in combos {
        // Where it matters which card is face up, either may be.
        let both_ways =
            plan.reads_the_deal && plan.dealing.face_up.len() == 1 || plan.dealing.reads_up_cards();
        all.push(Combo {
            cards: [a, b],
            weight: weight * (1 + (both_ways && a == b) as u8) as f64,
        });
        if both_ways && a != b {
            all.push(Combo { cards: [b, a], weight });
        }
    }
    Ok(all)
}
