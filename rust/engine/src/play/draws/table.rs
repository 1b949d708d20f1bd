//! The hold of every hand, laid out for the dealer to look up.
//!
//! A table with a place for each hand would not fit in the cache. So a hand is sorted by rank, and
//! found by its ranks and by the pattern of its suits, of which one plain deck has only 51.

use wildodds_kernel::{Face, choose};
use wildodds_rules::limits::MOST_DRAWN;
use wildodds_rules::{Result, Suit};

use super::hands::{DrawHand, Hands, renamed, sort};
use crate::table::Pace;

/// Two bits for each card's suit.
const SUITINGS: usize = 1 << (2 * MOST_DRAWN);

/// A face with its rank on top, which is the order of cards in a mask.
pub fn key(face: Face) -> u8 {
    face.0.rotate_left(4)
}

pub struct HoldTable {
    /// By a card's place and key: what it adds to the number of the ranks, and below that its suit.
    adds: Box<[[u32; 256]; MOST_DRAWN]>,
    pattern_of: Box<[u16; SUITINGS]>,
    patterns: usize,
    /// By the draws to come, from one: the mask of cards to keep.
    pub rounds: Vec<Vec<u8>>,
}

impl HoldTable {
    /// `holds` has, for each round, a mask for each class.
    pub fn new<const SIZE: usize>(
        hands: &Hands,
        classes: &[DrawHand],
        holds: &[Vec<u8>],
        pace: &mut Pace,
    ) -> Result<Self> {
        let (renamings, mut pattern_of, mut patterns) =
            (hands.renamings(), Box::new([0; SUITINGS]), 0);
        for suits in 0..1 << (2 * SIZE) {
            let rename = |to: &[Suit; 4]| {
                (0..SIZE).map(|at| to[suits >> (2 * at) & 3].index() << (2 * at)).sum()
            };
            let first = renamings.iter().map(rename).fold(suits, usize::min);
            pattern_of[suits] = if first < suits { pattern_of[first] } else { patterns as u16 };
            patterns += usize::from(first == suits);
        }
        let adds = |place: usize, key: usize| {
            let suit = Face((key as u8).rotate_right(4)).suit().map_or(0, Suit::index);
            (choose(key / 16 + place, place + 1) as usize * SUITINGS + (suit << (2 * place))) as u32
        };
        let mut table = HoldTable {
            adds: Box::new(std::array::from_fn(|place| {
                std::array::from_fn(|key| adds(place, key))
            })),
            pattern_of,
            patterns,
            rounds: vec![vec![0; choose(14 + SIZE, SIZE) as usize * patterns]; holds.len()],
        };
        let keys = |renaming| std::array::from_fn(|face| key(renamed(Face(face as u8), renaming)));
        let renamed_keys: Vec<[u8; 256]> = renamings.iter().map(keys).collect();
        for (class, hand) in classes.iter().enumerate() {
            // A card takes along through the sort, below its key, a byte for each round: 1 if it is kept.
            let kept = |place| {
                let by_round = holds.iter().rev().map(|holds| u32::from(holds[class] >> place & 1));
                by_round.fold(0, |bits, is_kept| bits << 8 | is_kept)
            };
            let kept: [u32; SIZE] = std::array::from_fn(kept);
            // Only the order of equal ranks, or the suit that stands in for a wild's, makes another pattern.
            let is_plain = (0..SIZE).all(|a| {
                !hand[a].is_wild() && (0..a).all(|b| hand[a].nibble() != hand[b].nibble())
            });
            for keys in &renamed_keys[..if is_plain { 1 } else { renamed_keys.len() }] {
                let mut cards: [u32; SIZE] =
                    std::array::from_fn(|at| (keys[hand[at].index()] as u32) << 24 | kept[at]);
                sort(&mut cards);
                let number = table.number(&cards.map(|card| (card >> 24) as u8));
                let masks = cards.iter().rev().fold(0, |masks, card| masks << 1 | card & 0x01_0101);
                for (round, mask) in table.rounds.iter_mut().zip(masks.to_le_bytes()) {
                    round[number] = mask;
                }
            }
            pace.step()?;
        }
        Ok(table)
    }

    #[inline(always)]
    pub fn adds(&self, place: usize, key: u8) -> u32 {
        self.adds[place][key as usize]
    }

    /// From the sum of what a hand's cards add.
    #[inline(always)]
    pub fn number_of_sum(&self, sum: u32) -> usize {
        sum as usize / SUITINGS * self.patterns + self.pattern_of[sum as usize % SUITINGS] as usize
    }

    #[inline(always)]
    pub fn number(&self, keys: &[u8]) -> usize {
        self.number_of_sum(keys.iter().enumerate().map(|(place, &key)| self.adds(place, key)).sum())
    }
}
