//! Cards as callers number them, and as the kernel sees them.
//!
//! A card is `4 * rank + suit`, with the two as rank 0; a joker is 52 and a bug 53.
//! Its *face* is the byte that sits in a lane:
//!
//! ```text
//!   7 6 5 4   3 2 1 0
//!   s h d c   0 ace, 1 king .. 12 two, 13 wild, 14 bug, 15 blank
//! ```
//!
//! Wilds and bugs carry all four suit bits, so counting a suit counts them too. A face with no
//! suit bit stands for "any suit that makes no flush".

pub type Card = u8;
pub(crate) type Face = u8;
/// How many copies there are of each card.
pub type Deck = [u16; KINDS];

pub(crate) const JOKER: Card = 52;
pub(crate) const BUG: Card = 53;
pub const KINDS: usize = 54;
/// Stands in a hand or on a board for a place that has no card, so that later ones keep theirs.
pub const GAP: Card = 255;
pub(crate) const ACE: usize = 12;
pub(crate) const SPADES: usize = 3;
pub const RANK_LETTERS: &[u8; 13] = b"23456789TJQKA";

pub(crate) const WILD_FACE: Face = 0xFD;
pub(crate) const BUG_FACE: Face = 0xFE;
pub(crate) const BLANK_FACE: Face = 0x0F;

/// The four suit bits of a face.
pub(crate) const SUIT_BITS: Face = 0xF0;

/// Whether it is a wild or a bug. `Plan::is_always_wild` also knows those that keep a printed face.
#[inline(always)]
pub(crate) const fn is_wild(face: Face) -> bool {
    face >= SUIT_BITS
}

/// A natural face without its suit, unless that is among the suit bits of `kept`.
#[inline(always)]
pub(crate) const fn forgetting(face: Face, kept: u8) -> Face {
    if is_wild(face) { face } else { face & (kept | !SUIT_BITS) }
}

/// A byte for each suit, which is 1 if the face is of it, so that a sum of these counts each suit.
#[inline(always)]
pub(crate) const fn suit_bytes(face: Face) -> u32 {
    // The product has four copies of the nibble, seven bits apart, so bit `n` of copy `n` starts byte `n`.
    ((face as u32 >> 4) * 0x0020_4081) & 0x0101_0101
}

pub(crate) const fn unsuited_face(rank: usize) -> Face {
    (ACE - rank) as u8
}

/// The face of a card before any rule makes it wild.
pub(crate) const fn printed_face(card: Card) -> Face {
    match card {
        JOKER => WILD_FACE,
        BUG => BUG_FACE,
        _ => unsuited_face(card as usize / 4) | 16 << (card % 4),
    }
}

pub(crate) fn size(deck: &Deck) -> usize {
    deck.iter().map(|&copies| copies as usize).sum()
}

/// The ten categories of poker in their standard order, lowest first, and then those of other rankings.
pub mod category {
    pub const HIGH_CARD: usize = 0;
    pub const ONE_PAIR: usize = 1;
    pub const TWO_PAIR: usize = 2;
    pub const TRIPS: usize = 3;
    pub const STRAIGHT: usize = 4;
    pub const FLUSH: usize = 5;
    pub const FULL_HOUSE: usize = 6;
    pub const QUADS: usize = 7;
    pub const STRAIGHT_FLUSH: usize = 8;
    pub const FIVE_OF_A_KIND: usize = 9;
    pub const COUNT: usize = 10;
    /// The first of badugi's four.
    pub const ONE_CARD: usize = 10;
    pub const SPADE: usize = 14;
    pub const ALL: usize = 15;

    pub const NAMES: [&str; ALL] = [
        "high_card",
        "one_pair",
        "two_pair",
        "three_of_a_kind",
        "straight",
        "flush",
        "full_house",
        "four_of_a_kind",
        "straight_flush",
        "five_of_a_kind",
        "one_card",
        "two_cards",
        "three_cards",
        "four_cards",
        "spade",
    ];

    /// The categories made of equal ranks, with the sizes of their first and second groups.
    /// The second is 0 where only kickers follow.
    pub(crate) const GROUPED: [(usize, usize, usize); 7] = [
        (HIGH_CARD, 1, 0),
        (ONE_PAIR, 2, 0),
        (TWO_PAIR, 2, 2),
        (TRIPS, 3, 0),
        (FULL_HOUSE, 3, 2),
        (QUADS, 4, 0),
        (FIVE_OF_A_KIND, 5, 0),
    ];
}
