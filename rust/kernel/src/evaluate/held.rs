//! Counting what a hand holds: each rank, each suit and the wilds, in byte lanes.

use super::style::Style;
use crate::face::Face;
use crate::lanes::{Lanes, Row};

/// Counts each of a byte's eight bits apart, in binary. Past 3 it only knows "4" and "8 or more"
/// by sticky bits, which is enough to tell five from four.
#[derive(Clone, Copy)]
struct BitCounter<V> {
    ones: V,
    twos: V,
    four: V,
    eight: V,
}

impl<V: Lanes> BitCounter<V> {
    #[inline(always)]
    fn of(ones: V) -> Self {
        BitCounter { ones, twos: V::zero(), four: V::zero(), eight: V::zero() }
    }

    /// A full adder takes two cards for little more than the price of one.
    #[inline(always)]
    fn add(&mut self, a: V, b: V) {
        let two = (a & b) | (self.ones & (a ^ b));
        let four = self.twos & two;
        self.ones = self.ones ^ a ^ b;
        self.twos = self.twos ^ two;
        self.eight = self.eight | (self.four & four);
        self.four = self.four | four;
    }

    /// Item `k` has the bits counted more than `k` times.
    #[inline(always)]
    fn levels(self) -> [V; 5] {
        let BitCounter { ones, twos, four, eight } = self;
        let some = ones | twos;
        [some | four, twos | four, (ones & twos) | four, four, (some & four) | eight]
    }
}

/// A face's rank bit, as its low and its high byte. Wilds, bugs and blanks have none.
#[inline(always)]
fn rank_bytes<V: Lanes>(card: Row) -> [V; 2] {
    rank_at(V::load(card) & V::all8(15))
}

#[inline(always)]
fn rank_at<V: Lanes>(index: V) -> [V; 2] {
    [
        V::table([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]).look(index),
        V::table([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 0, 0, 0]).look(index),
    ]
}

/// `ranks.0[k]` is the mask of the ranks held more than `k` times.
#[derive(Clone, Copy)]
pub struct Ranks<V>(pub [V; 5]);

impl<V: Lanes> Ranks<V> {
    #[inline(always)]
    pub fn singles(mask: V) -> Self {
        Ranks([mask, V::zero(), V::zero(), V::zero(), V::zero()])
    }

    /// The same, where no rank is held five times. The compiler then drops the counting of that.
    #[inline(always)]
    pub fn up_to_four(mut self) -> Self {
        self.0[4] = V::zero();
        self
    }

    /// How often the rank of `bit` is held, up to `most`.
    #[inline(always)]
    pub fn times(&self, bit: V, most: usize) -> V {
        let mut times = V::all(most as u16);
        for level in 0..most {
            times = times + (self.0[level] & bit).is_zero();
        }
        times
    }

    /// With more cards of one rank, as bugs are aces.
    #[inline(always)]
    pub fn with_copies(mut self, bit: u16, copies: V) -> Self {
        let copies = copies + self.times(V::all(bit), 5);
        for level in 0..5 {
            self.0[level] = self.0[level] | (copies.exceeds(level) & V::all(bit));
        }
        self
    }
}

/// The counts of every rank over a batch.
#[derive(Clone, Copy)]
pub struct RankCounts<V>([BitCounter<V>; 2]);

impl<V: Lanes> RankCounts<V> {
    #[inline(always)]
    fn none() -> Self {
        RankCounts([BitCounter::of(V::zero()); 2])
    }

    #[inline(always)]
    fn add(&mut self, cards: &[Row]) {
        let (pairs, odd) = cards.as_chunks::<2>();
        if let [card] = *odd {
            let card = rank_bytes(card);
            self.0[0].add(card[0], V::zero());
            self.0[1].add(card[1], V::zero());
        }
        for &[a, b] in pairs {
            let (a, b) = (rank_bytes(a), rank_bytes(b));
            self.0[0].add(a[0], b[0]);
            self.0[1].add(a[1], b[1]);
        }
    }

    #[inline(always)]
    pub fn sides(&self) -> [Ranks<V>; 2] {
        let (low, high) = (self.0[0].levels(), self.0[1].levels());
        let mut sides = [Ranks(low); 2];
        for level in 0..5 {
            sides[0].0[level] = low[level].zip_low(high[level]);
            sides[1].0[level] = low[level].zip_high(high[level]);
        }
        sides
    }
}

/// A card as an index for `look`: its rank where it has the lane's `suit`, or that is 0; and else none.
///
/// With the other suits' bits set, the top nibble is full just where the card has this one. Adding 1
/// then clears it, and otherwise leaves the top bit set.
#[inline(always)]
pub fn if_suited<V: Lanes>(card: Row, suit: V) -> V {
    (V::load(card) | (suit ^ V::all8(0xF0))).add8(V::all8(0x10))
}

/// The ranks held in each lane's own `suit`, or in any suit where that is 0, for both sides of the
/// batch.
#[inline(always)]
pub fn suited<V: Lanes>(cards: [&[Row]; 2], suit: V) -> [V; 2] {
    ranks_where(cards, suit, 0)
}

/// The ranks held in any other suit.
#[inline(always)]
pub fn off_suit<V: Lanes>(cards: [&[Row]; 2], suit: V) -> [V; 2] {
    ranks_where(cards, suit, 0x80)
}

#[inline(always)]
fn ranks_where<V: Lanes>(cards: [&[Row]; 2], suit: V, flip: u8) -> [V; 2] {
    let (mut low, mut high) = (V::zero(), V::zero());
    for part in cards {
        for &card in part {
            let bytes = rank_at(if_suited(card, suit) ^ V::all8(flip));
            (low, high) = (low | bytes[0], high | bytes[1]);
        }
    }
    [low.zip_low(high), low.zip_high(high)]
}

/// Everything counted so far. A board is counted once, and each seat adds to a copy.
#[derive(Clone, Copy)]
pub struct Held<V> {
    pub ranks: RankCounts<V>,
    suits: BitCounter<V>,
    pub wilds: V,
    pub bugs: V,
}

impl<V: Lanes> Held<V> {
    #[inline(always)]
    pub fn nothing() -> Self {
        let zero = V::zero();
        Held { ranks: RankCounts::none(), suits: BitCounter::of(zero), wilds: zero, bugs: zero }
    }

    #[inline(always)]
    pub fn and<const K: u8>(mut self, style: Style<K>, cards: &[Row]) -> Self {
        let (pairs, odd) = cards.as_chunks::<2>();
        if let [card] = *odd {
            self.suits.add(V::load(card), V::zero());
        }
        for &[a, b] in pairs {
            self.suits.add(V::load(a), V::load(b));
        }
        if style.wilds() {
            self.wilds = self.wilds.add8(copies(cards, Face::WILD));
        }
        if style.bugs() {
            self.bugs = self.bugs.add8(copies(cards, Face::BUG));
        }
        self.ranks.add(cards);
        self
    }

    /// The suit bits in which `length` cards are held, with wilds and bugs in every suit.
    #[inline(always)]
    pub fn long_suits(&self, length: usize) -> V {
        let [one, two, three, four, five] = self.suits.levels();
        V::all8(0xF0)
            & match length {
                5 => five,
                4 => four,
                3 => three,
                2 => two,
                1 => one,
                _ => V::all8(0xF0),
            }
    }
}

#[inline(always)]
pub fn copies<V: Lanes>(cards: &[Row], face: Face) -> V {
    let mut copies = V::zero();
    for &card in cards {
        copies = copies.sub8(V::load(card).eq8(V::all8(face.0)));
    }
    copies
}
