//! The suits that are alike in a spot.

use std::ops::Range;

use wildodds_rules::{ACE, Card, KINDS, SPADES, Suit};

use crate::table::{Combo, Spot};

/// All 24 ways to rename the suits, each as the suit that each becomes.
pub(crate) fn renamings() -> impl Iterator<Item = [Suit; 4]> {
    let maps = (0..256).map(|code| [0, 2, 4, 6].map(|at| Suit::at(code >> at & 3)));
    maps.filter(|to| Suit::all().all(|suit| to.contains(&suit)))
}

/// The ways to rename suits that change nothing about a spot, each as a map of cards.
pub(crate) struct Symmetry(Vec<[Card; KINDS]>);

impl Symmetry {
    pub fn of(spot: &Spot) -> Symmetry {
        let maps = renamings().map(|to| {
            let renamed = |card: Card| card.suit().map_or(card, |suit| card.with_suit(to[suit]));
            std::array::from_fn(|card| renamed(Card::at(card)))
        });
        Symmetry(maps.filter(|map| Self::keeps(spot, map)).collect())
    }

    fn keeps(spot: &Spot, map: &[Card; KINDS]) -> bool {
        let (plan, wild) = (&spot.plan, &spot.plan.dealing.wild);
        let in_order = plan.reads_the_deal || plan.dealing.divides_board();
        let to = |card: Card| map[card];
        let keeps_cards = |known: &[Option<Card>]| {
            let mut sides = [known.to_vec(), known.iter().map(|card| card.map(to)).collect()];
            sides.iter_mut().filter(|_| !in_order).for_each(|cards| cards.sort());
            sides[0] == sides[1]
        };
        let keeps_range = |combos: &[Combo]| {
            let mut weights = [[0.0; KINDS]; KINDS];
            for combo in combos {
                let [a, b] = combo.cards;
                weights[a.min(b)][a.max(b)] += combo.weight;
            }
            let weight = |[a, b]: [Card; 2]| weights[a.min(b)][a.max(b)];
            combos.iter().all(|combo| weight(combo.cards) == weight(combo.cards.map(to)))
        };
        let mut parts = spot.layout.hands.iter().chain([&spot.layout.board]);
        Card::all().all(|c| (spot.deck[c], wild[c]) == (spot.deck[map[c]], wild[map[c]]))
            && (plan.spade.is_none() || to(Card::new(ACE, SPADES)).suit() == Some(SPADES))
            && parts.all(|slots| keeps_cards(&spot.known[slots.clone()]))
            && spot.ranges.iter().all(|seat| keeps_range(&seat.combos))
            && spot.patterns.iter().all(|(_, patterns)| patterns.keeps(map))
    }

    /// What stands for all the renamings of these cards: the least, with each of `sets` in order.
    pub fn least(&self, cards: &[Card], sets: &[Range<usize>]) -> Vec<Card> {
        let (mut least, mut renamed) = (Vec::new(), cards.to_vec());
        for map in self.maps() {
            renamed.iter_mut().zip(cards).for_each(|(to, &card)| *to = map[card]);
            sets.iter().for_each(|set| renamed[set.clone()].sort_unstable());
            if least.is_empty() || renamed < least {
                least.clone_from(&renamed);
            }
        }
        least
    }

    pub fn none() -> Symmetry {
        Symmetry(vec![std::array::from_fn(Card::at)])
    }

    pub fn maps(&self) -> &[[Card; KINDS]] {
        &self.0
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }
}
