//! Each seat's hands, with their weights as whole numbers.
//!
//! Totals are integers, since a difference of floats could be all rounding. Weights far apart cannot
//! share a unit, so a range is cut into tiers of like weights, and each is swept on its own.

use std::ops::{Add, Sub};

use wildodds_kernel::Face;
use wildodds_rules::{Card, KINDS};

use crate::exact::{NOTHING, Pick, Stock};
use crate::table::{By, Spot};

/// What the heaviest weight of a tier may count as. The first that makes every weight whole is used,
/// or else the last, which leaves 18 bits for the ways to deal two of 640 cards.
const UNITS: [f64; 5] = [1.0, 4.0, 100.0, 1e5, (1_u64 << 44) as f64];
/// The lightest of a tier is at least this part of the heaviest.
const TIER_SPAN: f64 = 1.0 / 1024.0;
/// More than there are hands of two ranks.
const STRIDE: usize = 17;

/// The sweep is bound by the cache, so its totals are the narrowest integers that hold them.
pub trait Total: Copy + Default + Into<i64> + Add<Output = Self> + Sub<Output = Self> {
    fn narrowed(units: i64) -> Self;
}

macro_rules! totals {
    ($($kind:ty),*) => {$(
        impl Total for $kind {
            #[inline(always)]
            fn narrowed(units: i64) -> Self {
                units as Self
            }
        }
    )*};
}
totals!(i16, i32, i64);

/// A total for each card, and then the three below.
pub type Totals<T> = [T; 64];
/// Always 0: what a known card blocks. `NOTHING` is where one is added, and is never read.
const UNBLOCKED: Card = Card::at(KINDS + 1);
pub const WHOLE: usize = KINDS + 2;

#[derive(Clone, Copy)]
pub struct SweptHand {
    /// Its weight in the units of its tier.
    pub units: i64,
    /// Its seat at the table that values the hands.
    pub seat: u16,
    takes: [Card; 2],
    /// Which totals it blocks.
    blocks: [Card; 2],
    twice: u8,
}

impl SweptHand {
    #[inline(always)]
    pub fn ways(&self, stock: &Stock) -> i64 {
        let [a, b] = self.takes;
        ((stock.copies(a) * (stock.copies(b) - self.twice as i32)) >> self.twice) as i64
    }

    #[inline(always)]
    pub fn add_to<T: Total>(&self, totals: &mut Totals<T>, stock: &Stock, units: i64) {
        let ([a, b], twice) = (self.takes, self.twice as i32);
        // The mask is 0 for two copies of one card, whose total must be added to only once.
        let (with_a, with_b) = (stock.copies(b) - twice, stock.copies(a) & (twice - 1));
        for (at, ways) in
            [(WHOLE, self.ways(stock)), (a.index(), with_a as i64), (b.index(), with_b as i64)]
        {
            totals[at % 64] = totals[at % 64] + T::narrowed(units * ways);
        }
    }

    /// What this hand leaves of some totals, but for its twin.
    #[inline(always)]
    pub fn leaves<T: Total>(&self, totals: &Totals<T>) -> i64 {
        let [a, b] = self.blocks;
        totals[WHOLE].into() - totals[a.index() % 64].into() - totals[b.index() % 64].into()
    }
}

pub struct Tier {
    pub hands: Vec<SweptHand>,
    /// The weight of a unit.
    pub unit: f64,
    /// The units of its lightest hand.
    pub lightest: f64,
    /// For each seat, the units of this tier's hand there, if it takes both its cards from the deck.
    twins: Vec<i64>,
    /// Of its hands before the board comes, and the units of the hand with each two cards.
    totals: Totals<i64>,
    with_card: Vec<Totals<i64>>,
}

impl Tier {
    fn new(picks: &[Pick], seats: &Seats, stock: &Stock) -> Tier {
        let heaviest = picks[0].weight;
        let most = units_of_heaviest(picks.iter().map(|pick| pick.weight / heaviest));
        let mut tier = Tier {
            hands: Vec::with_capacity(picks.len()),
            unit: heaviest / most,
            lightest: picks[picks.len() - 1].weight / heaviest * most,
            twins: vec![0; seats.faces.len()],
            totals: [0; 64],
            with_card: vec![[0; 64]; KINDS + 1],
        };
        // Neighbours mostly have one value, and each would wait for the last to be added to its totals.
        for pick in (0..STRIDE).flat_map(|start| picks.iter().skip(start).step_by(STRIDE)) {
            let hand = SweptHand {
                units: (pick.weight / heaviest * most + 0.5) as i64,
                seat: seats.of(pick.cards),
                takes: pick.takes,
                blocks: pick.takes.map(|card| if card == NOTHING { UNBLOCKED } else { card }),
                twice: pick.twice as u8,
            };
            let [a, b] = pick.takes;
            (tier.with_card[a.index()][b], tier.with_card[b.index()][a]) = (hand.units, hand.units);
            hand.add_to(&mut tier.totals, stock, hand.units);
            tier.twins[hand.seat as usize] = if hand.blocks == hand.takes { hand.units } else { 0 };
            tier.hands.push(hand);
        }
        tier
    }

    /// The units of the hand here that has the same two cards as one of the other seat's.
    #[inline(always)]
    pub fn twin_of(&self, hand: &SweptHand) -> i64 {
        self.twins[hand.seat as usize] * (hand.blocks == hand.takes) as i64
    }

    /// No total of its hands is more.
    pub fn largest(&self) -> i64 {
        self.totals.into_iter().fold(0, i64::max)
    }

    /// Its totals once these cards are out of the deck.
    #[inline(always)]
    pub fn totals_without(&self, cards: &[Card]) -> Totals<i64> {
        let mut totals = self.totals;
        for &card in cards {
            totals[WHOLE] -= totals[card];
            for other in 0..WHOLE {
                totals[other] -= self.with_card[card.index()][other];
            }
        }
        totals
    }
}

/// The hands that either side may hold, each seated once to be valued.
pub struct Seats {
    pub faces: Vec<[Face; 2]>,
    /// For each, its `By::combo_key`; and the reverse.
    pub keys: Vec<usize>,
    of_key: Vec<u16>,
}

impl Seats {
    pub fn new(spot: &Spot, sides: &[Vec<Pick>]) -> Seats {
        let of_key = vec![u16::MAX; KINDS * KINDS];
        let mut seats = Seats { faces: Vec::new(), keys: Vec::new(), of_key };
        for pick in sides.iter().flatten() {
            let key = By::combo_key(pick.cards);
            if seats.of_key[key] == u16::MAX {
                seats.of_key[key] = seats.keys.len() as u16;
                seats.faces.push(pick.cards.map(|card| spot.plan.faces[card]));
                seats.keys.push(key);
            }
        }
        seats
    }

    pub fn of(&self, cards: [Card; 2]) -> u16 {
        self.of_key[By::combo_key(cards)]
    }

    pub fn tiers(&self, picks: &[Pick], stock: &Stock) -> Vec<Tier> {
        tiers_of(picks, |pick| pick.weight).map(|alike| Tier::new(alike, self, stock)).collect()
    }
}

/// The hands come heaviest first.
pub fn tiers_of<H>(mut hands: &[H], weight: impl Fn(&H) -> f64) -> impl Iterator<Item = &[H]> {
    std::iter::from_fn(move || {
        let lightest = weight(hands.first()?) * TIER_SPAN;
        hands.split_off(..hands.partition_point(|hand| weight(hand) >= lightest))
    })
}

/// What the heaviest weight of a tier counts as, from each weight as a part of it.
pub fn units_of_heaviest(parts: impl Iterator<Item = f64> + Clone) -> f64 {
    let is_whole = |units: f64| (units - (units + 0.5) as u64 as f64).abs() < units * 1e-15;
    let fits = |most: &f64| parts.clone().all(|part| is_whole(part * most));
    UNITS.into_iter().find(fits).unwrap_or(UNITS[UNITS.len() - 1])
}

/// The ways to deal both hands, whatever their weights.
pub fn ways_together([mine, theirs]: &[Vec<Tier>; 2], stock: &Stock) -> u128 {
    let against = |tier: &Tier| -> u128 {
        let mut totals = [0_i64; 64];
        tier.hands.iter().for_each(|hand| hand.add_to(&mut totals, stock, 1));
        let left = |hand: &SweptHand| hand.leaves(&totals) + tier.twin_of(hand).min(1);
        mine.iter().flat_map(|tier| &tier.hands).map(|h| (left(h) * h.ways(stock)) as u128).sum()
    };
    theirs.iter().map(against).sum()
}
