//! Dealing in byte lanes, with no gather and no swap.
//!
//! Card `i` is drawn as its place among the cards still left: a Lehmer code. Stepping each draw
//! past the earlier ones gives its place in the whole deck, and byte shuffles give its face.

use super::Draws;
use super::random::Vector;
use crate::cards::Face;
use crate::lanes::{Kernel, Lanes, Row};

/// Decoding is quadratic. Past this many cards, swapping is faster.
const MOST_DEALT: usize = 128;
/// A shuffle reads 16 entries, and its indices end at 127.
const MOST_PAGES: usize = 8;
/// Draws decoded together, in registers.
const BLOCK: usize = 8;
/// Makes signed comparison order bytes as unsigned.
const BIAS: u8 = 0x80;

#[derive(Clone)]
pub struct Lehmer {
    /// The deck, 16 entries a page. Each page is XORed with the one before it, so that the pages
    /// up to a place XOR to its entry, while the later ones give 0.
    pages: Vec<[u8; 16]>,
    /// Where the deck runs in fours of one rank, an entry stands for four cards. Then these are
    /// the suit bits that each of the four adds.
    by_fours: Option<[u8; 16]>,
    codes: Vec<Row>,
}

/// One entry for each four faces, if every four are a rank's suits or are wilds.
fn in_fours(deck: &[Face]) -> Option<Vec<u8>> {
    let entry = |four: &[Face]| {
        let natural = four.iter().enumerate().all(|(suit, &f)| f == four[0] & 15 | 16 << suit);
        let wild = four.iter().all(|&face| face == four[0] && face >= 0xF0);
        (natural || wild).then_some(if wild { four[0] } else { four[0] & 15 })
    };
    deck.chunks(4).map(entry).collect()
}

impl Lehmer {
    pub fn new(deck: &[Face], dealt: usize) -> Option<Lehmer> {
        let fours = in_fours(deck);
        let entries = fours.as_deref().unwrap_or(deck);
        if deck.len() > 255 || dealt > MOST_DEALT || entries.len() > 16 * MOST_PAGES {
            return None;
        }
        let entry = |at: Option<usize>| at.and_then(|at| entries.get(at)).map_or(0, |&face| face);
        let page = |start: usize| {
            std::array::from_fn(|i| entry(Some(start + i)) ^ entry((start + i).checked_sub(16)))
        };
        Some(Lehmer {
            pages: (0..entries.len()).step_by(16).map(page).collect(),
            by_fours: fours.as_ref().map(|_| std::array::from_fn(|place| 16 << (place % 4))),
            codes: vec![Row::default(); dealt],
        })
    }

    /// The faces at some places, each given as one more than the place, biased.
    #[inline(always)]
    fn faces<V: Lanes, const N: usize>(&self, mut places: [V; N]) -> [V; N] {
        let (mut faces, mut suits) = ([V::zero(); N], [V::zero(); N]);
        for i in 0..N {
            places[i] = places[i].add8(V::all8(BIAS - 1));
            if let Some(suit_bits) = self.by_fours {
                suits[i] = V::table(suit_bits).look(places[i] & V::all8(3));
                places[i] = (places[i] >> 2) & V::all8(63);
            }
        }
        for &page in &self.pages {
            for i in 0..N {
                faces[i] = faces[i] ^ V::table(page).look(places[i]);
                places[i] = places[i].sub8(V::all8(16));
            }
        }
        for i in 0..N {
            faces[i] = faces[i] | suits[i];
        }
        faces
    }

    /// Decodes the `N` draws from `start` on, and puts their faces in their slots.
    #[inline(always)]
    fn decode<V: Lanes, const N: usize>(&self, start: usize, slots: &[usize], cards: &mut [Row]) {
        let (earlier, codes) = self.codes[..start + N].split_at(start);
        // Held as one more than the place, "at or past an earlier draw" is a single comparison.
        let mut places = [V::zero(); N];
        for i in (0..N).rev() {
            let code = V::load(codes[i]);
            places[i] = code.add8(V::all8(1));
            for later in i + 1..N {
                places[later] = places[later].sub8(places[later].gt8(code));
            }
        }
        for &code in earlier.iter().rev() {
            for i in 0..N {
                places[i] = places[i].sub8(places[i].gt8(V::load(code)));
            }
        }
        let (faces, slots) = (self.faces(places), &slots[start..start + N]);
        for i in 0..N {
            cards[slots[i]] = faces[i].row();
        }
    }
}

pub struct Deal<'a> {
    pub lehmer: &'a mut Lehmer,
    pub(super) draws: &'a mut Draws,
    pub cards: &'a mut [Row],
}

impl Kernel for Deal<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Deal { lehmer, draws, cards } = self;
        let mut random = Vector::<V>::resume(&draws.streams);
        for (code, &bound) in lehmer.codes.iter_mut().zip(&draws.bounds) {
            let [low, high] = random.below(bound);
            *code = (low.pack(high) ^ V::all8(BIAS)).row();
        }
        draws.streams = random.rest();
        // The odd draws go first, where there is little to step past.
        let odd = draws.slots.len() % BLOCK;
        for start in 0..odd {
            lehmer.decode::<V, 1>(start, &draws.slots, cards);
        }
        for block in 0..draws.slots.len() / BLOCK {
            lehmer.decode::<V, BLOCK>(odd + block * BLOCK, &draws.slots, cards);
        }
    }
}
