//! The weight of each way that a pot goes, and the equities that follow from them.

use crate::Result;
use crate::cards::{Card, JOKER, KINDS, category};
use crate::counts::Counts;
use crate::error::require;
use crate::spot::Spot;

const Z_95: f64 = 1.959964;

/// What the first seat's equity is broken down by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        a.max(b) as usize * KINDS + a.min(b) as usize
    }

    /// The cards of a key, the higher first.
    pub(crate) fn cards(self, key: usize) -> Vec<Card> {
        let [high, low] = [key / KINDS, key % KINDS].map(|card| card as Card);
        if self == By::Card { vec![low] } else { vec![high, low] }
    }

    /// A class goes by one of its combos: clubs, with a diamond if they are not suited.
    fn shown_as(self, key: usize) -> usize {
        let (By::Class, &[high, low]) = (self, &self.cards(key)[..]) else { return key };
        let club = |card: Card| if card < JOKER { card & !3 } else { card };
        let apart = high < JOKER && (high % 4 != low % 4 || high / 4 == low / 4);
        By::combo_key([club(high) + apart as Card, club(low)])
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
    #[inline]
    pub fn add(&mut self, other: Key, times: f64) {
        self.weight += other.weight * times;
        self.taken += other.taken * times;
        self.squared += other.squared * times;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SeatWeights {
    pub categories: [f64; category::COUNT],
    /// At `Weights::split`.
    pub splits: Vec<f64>,
}

/// With no weights on the ranges these are whole numbers, and exact up to 2^53.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    pub deals: u128,
    pub seats: Vec<SeatWeights>,
    pub keys: Vec<Key>,
    shares: usize,
}

/// Of the whole pot, or of one share: `win` takes all of it and `tie` some. `margin` is that of
/// `equity` at 95%, and 0 if it is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Part {
    pub win: f64,
    pub tie: f64,
    pub equity: f64,
    pub margin: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatEquity {
    pub pot: Part,
    pub shares: Vec<Part>,
    /// The chance of just a quarter of the pot.
    pub quarter: f64,
    pub categories: [f64; category::COUNT],
    /// How many hands it could hold, and the same by their weights.
    pub combos: u128,
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyEquity {
    pub cards: Vec<Card>,
    /// The chance of these cards, among all the deals.
    pub weight: f64,
    pub equity: f64,
    pub margin: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Equities {
    pub deals: u128,
    pub seats: Vec<SeatEquity>,
    /// For each share, the chance that nobody qualifies.
    pub unclaimed: Vec<f64>,
    pub by: Vec<KeyEquity>,
}

/// The second term allows for an outcome too rare to have been dealt yet.
fn margin(variance: f64, deals: f64) -> f64 {
    let (seen, unseen) = (Z_95 * (variance.max(0.0) / deals).sqrt(), Z_95 * Z_95 / deals);
    (seen * seen + unseen * unseen).sqrt().min(1.0)
}

/// A part of a pot, as its numerator and denominator.
type Fraction = (usize, usize);

/// From the weight of each fraction. It is added up over a common denominator and divided once, so
/// that an exact answer is the nearest float.
fn part(fractions: impl Iterator<Item = (Fraction, f64)> + Clone, sampled: bool) -> Part {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let multiple =
        |of: usize, ((_, below), _): (Fraction, f64)| (of / gcd(of, below) * below).min(1 << 40);
    let common = fractions.clone().fold(1, multiple) as f64;
    let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
        fractions.clone().fold(0.0, |sum, ((above, below), weight)| {
            sum + weight * term(above as f64, below as f64)
        })
    };
    let total = sum(&|_, _| 1.0);
    let equity = (sum(&|above, below| above * (common / below)) / (total * common)).min(1.0);
    let variance =
        || sum(&|above, below| (above / below - equity) * (above / below - equity)) / total;
    Part {
        win: sum(&|above, below| f64::from(above == below)) / total,
        tie: sum(&|above, below| f64::from(0.0 < above && above < below)) / total,
        equity,
        margin: if sampled { margin(variance(), total) } else { 0.0 },
    }
}

impl Weights {
    pub fn none(spot: &Spot, by: Option<By>) -> Weights {
        let (seats, shares) = (spot.layout.hands.len(), spot.plan.shares());
        let splits = vec![0.0; (seats + 1) * if shares > 1 { seats + 2 } else { 1 }];
        Weights {
            deals: 0,
            seats: vec![SeatWeights { categories: [0.0; category::COUNT], splits }; seats],
            keys: vec![Key::default(); By::keys(by)],
            shares,
        }
    }

    pub fn of(spot: &Spot, counts: &Counts) -> Weights {
        let mut weights = Weights { deals: counts.deals, ..Weights::none(spot, None) };
        for (seat, found) in counts.seats.iter().enumerate() {
            weights.seats[seat].categories = found.categories.map(|count| count as f64);
            for split in &found.splits {
                let at = weights
                    .split(split.takers[0].unwrap_or(0), split.takers.get(1).copied().flatten());
                weights.seats[seat].splits[at] += split.count as f64;
            }
        }
        weights
    }

    /// Where a split is kept, from the takers of each share as `counts::Split` has them.
    pub fn split(&self, first: usize, later: Option<usize>) -> usize {
        let seats = self.seats.len();
        if self.shares > 1 { first * (seats + 2) + later.unwrap_or(seats + 1) } else { first }
    }

    fn takers(&self, split: usize) -> [Option<usize>; 2] {
        let seats = self.seats.len();
        match self.shares {
            1 => [Some(split), None],
            _ => [Some(split / (seats + 2)), Some(split % (seats + 2)).filter(|&n| n <= seats)],
        }
    }

    /// The part of the whole pot that a split gives.
    pub fn fraction(&self, split: usize) -> Fraction {
        let claimed = self.takers(split).into_iter().flatten();
        let add = |(above, below): Fraction, takers: usize| match takers {
            0 => (above, below),
            _ => (above * takers + below, below * takers),
        };
        let (above, below) = claimed.clone().fold((0, 1), add);
        (above, below * claimed.count())
    }

    /// Adds weights that are kept by the top nibble of a score.
    pub fn add_strengths(&mut self, spot: &Spot, seat: usize, strengths: &[f64; 16]) {
        for (strength, weight) in strengths.iter().enumerate() {
            if let Some(category) = spot.plan.scorings[0].read_category(strength) {
                self.seats[seat].categories[category] += weight;
            }
        }
    }

    pub fn total(&self) -> f64 {
        self.seats[0].splits.iter().sum()
    }

    /// The first seat's, over all deals.
    pub fn first_seat(&self) -> Key {
        let mut key = Key::default();
        for (split, &weight) in self.seats[0].splits.iter().enumerate() {
            let (above, below) = self.fraction(split);
            key.add(Key { weight: 1.0, taken: above as f64 / below as f64, squared: 0.0 }, weight);
        }
        key
    }

    pub fn plus(mut self, other: Weights) -> Weights {
        self.deals += other.deals;
        for (sum, more) in self.seats.iter_mut().zip(&other.seats) {
            sum.categories.iter_mut().zip(more.categories).for_each(|(sum, more)| *sum += more);
            sum.splits.iter_mut().zip(&more.splits).for_each(|(sum, more)| *sum += more);
        }
        self.keys.iter_mut().zip(other.keys).for_each(|(sum, more)| sum.add(more, 1.0));
        self
    }

    fn seat(&self, spot: &Spot, seat: usize, sampled: bool) -> SeatEquity {
        let SeatWeights { categories, splits } = &self.seats[seat];
        let used = splits.iter().copied().enumerate().filter(|split| split.1 > 0.0);
        let pot = used.clone().map(|(split, weight)| (self.fraction(split), weight));
        let share = |share: usize| {
            let takers = move |split: usize| self.takers(split)[share].unwrap_or(0);
            let fraction = move |split: usize| (takers(split).min(1), takers(split).max(1));
            part(used.clone().map(move |(split, weight)| (fraction(split), weight)), sampled)
        };
        let quarters = pot.clone().filter(|((above, below), _)| 4 * above == *below);
        let (total, (combos, weight)) = (categories.iter().sum::<f64>(), spot.hands_of(seat));
        let whole = part(pot.clone(), sampled);
        SeatEquity {
            pot: whole,
            shares: if self.shares > 1 {
                (0..self.shares).map(share).collect()
            } else {
                vec![whole]
            },
            quarter: quarters.fold(0.0, |sum, quarter| sum + quarter.1)
                / splits.iter().sum::<f64>(),
            categories: categories.map(|weight| weight / total),
            combos,
            weight,
        }
    }

    fn by(&self, by: By, sampled: bool) -> Vec<KeyEquity> {
        let mut keys = vec![Key::default(); self.keys.len()];
        for (at, &key) in self.keys.iter().enumerate().filter(|(_, key)| key.weight > 0.0) {
            keys[by.shown_as(at)].add(key, 1.0);
        }
        let total: f64 = keys.iter().map(|key| key.weight).sum();
        let equity = |(at, key): (usize, &Key)| {
            let equity = (key.taken / key.weight).min(1.0);
            let variance = key.squared / key.weight - equity * equity;
            let margin = if sampled { margin(variance, key.weight) } else { 0.0 };
            KeyEquity { cards: by.cards(at), weight: key.weight / total, equity, margin }
        };
        keys.iter().enumerate().rev().filter(|(_, key)| key.weight > 0.0).map(equity).collect()
    }

    pub fn equities(&self, spot: &Spot, by: Option<By>, sampled: bool) -> Equities {
        let unclaimed = |share: usize| {
            let splits = self.seats[0].splits.iter().enumerate();
            let nobody = splits.filter(|(split, _)| self.takers(*split)[share].is_none());
            nobody.fold(0.0, |sum, (_, weight)| sum + weight) / self.total()
        };
        Equities {
            deals: self.deals,
            seats: (0..self.seats.len()).map(|seat| self.seat(spot, seat, sampled)).collect(),
            unclaimed: (0..self.shares).map(unclaimed).collect(),
            by: by.map_or(Vec::new(), |by| self.by(by, sampled)),
        }
    }
}
