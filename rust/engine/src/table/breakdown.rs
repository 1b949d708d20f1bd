//! The keys that the first seat's equity is broken down by, and the sums that are kept for each.

use serde::Deserialize;
use wildodds_rules::cards::{CLUBS, DIAMONDS};
use wildodds_rules::{Card, KINDS, Result, require};

use crate::table::{POT, Spot};

/// What the first seat's equity is broken down by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    /// Its two cards.
    Combo,
    /// Their ranks, and whether they are suited.
    Class,
    /// The next shared card.
    Card,
}

impl By {
    pub(crate) fn check(by: Option<By>, spot: &Spot) -> Result<()> {
        let sound = match by {
            Some(By::Card) => spot.next_shared().is_some(),
            Some(_) => spot.layout.hands[0].len() == 2,
            None => true,
        };
        require!(sound, "That needs a hand of two cards, or a shared card still to come.");
        Ok(())
    }

    /// How many keys there are. Classes are kept by combo until the end.
    pub(crate) fn keys(by: Option<By>) -> usize {
        by.map_or(0, |by| if by == By::Card { KINDS } else { KINDS * KINDS })
    }

    pub(crate) fn combo_key([a, b]: [Card; 2]) -> usize {
        a.max(b).index() * KINDS + a.min(b).index()
    }

    /// The cards of a key, the higher first.
    pub(crate) fn cards(self, key: usize) -> Vec<Card> {
        let [high, low] = [key / KINDS, key % KINDS].map(Card::at);
        if self == By::Card { vec![low] } else { vec![high, low] }
    }

    /// A class goes by one of its combos: clubs, with a diamond if they are not suited.
    pub(crate) fn shown_as(self, key: usize) -> usize {
        let (By::Class, &[high, low]) = (self, &self.cards(key)[..]) else { return key };
        let apart = high.suit() != low.suit() || high.rank() == low.rank();
        By::combo_key([high.with_suit(if apart { DIAMONDS } else { CLUBS }), low.with_suit(CLUBS)])
    }
}

/// Sums over the deals with one key: of their weights, and of those times the first seat's part of
/// the pot and its square. The last is needed only for the margin of a sample.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key {
    pub weight: f64,
    pub taken: f64,
    pub squared: f64,
}

impl Key {
    pub fn new(weight: f64, taken: f64) -> Key {
        Key { weight, taken, squared: 0.0 }
    }

    /// From a sample's sums of the units taken.
    pub fn of_counters(&[deals, units, squares]: &[u128; 3]) -> Key {
        let pot = f64::from(POT);
        Key { weight: deals as f64, taken: units as f64 / pot, squared: squares as f64 / pot / pot }
    }

    #[inline]
    pub fn add(&mut self, other: Key, times: f64) {
        self.weight += other.weight * times;
        self.taken += other.taken * times;
        self.squared += other.squared * times;
    }
}
