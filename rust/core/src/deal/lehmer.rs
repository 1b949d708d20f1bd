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
/// Draws decoded together, in registers. In WebAssembly each takes two.
const BLOCK: usize = if cfg!(target_arch = "wasm32") { 5 } else { 8 };
/// Makes signed comparison order bytes as unsigned.
pub const BIAS: u8 = 0x80;

#[derive(Clone)]
pub struct Lehmer {
    /// The deck, 16 entries a page. Each page is XORed with the one before it, so that the pages
    /// up to a place XOR to its entry, while the later ones give 0.
    pages: Vec<Row>,
    /// Where the deck runs in fours of one rank, an entry stands for four cards.
    by_fours: bool,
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
            Row(std::array::from_fn(|i| {
                entry(Some(start + i % 16)) ^ entry((start + i % 16).checked_sub(16))
            }))
        };
        Some(Lehmer {
            pages: (0..entries.len()).step_by(16).map(page).collect(),
            by_fours: fours.is_some(),
            codes: vec![Row::default(); dealt],
        })
    }

    /// The face at a place, given as one more than the place, biased.
    #[inline(always)]
    fn face<V: Lanes>(pages: &[Row], by_fours: bool, place: V) -> Row {
        let (mut index, mut face) = (place.add8(V::all8(BIAS - 1)), V::zero());
        if by_fours {
            let suits = V::table([16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
            face = suits.look(index & V::all8(3));
            index = (index >> 2) & V::all8(63);
        }
        let mut entry = V::zero();
        for &page in pages {
            entry = entry ^ V::load(page).look(index);
            index = index.sub8(V::all8(16));
        }
        (face | entry).row()
    }

    /// Decodes the `N` draws from `start` on, and puts their faces in their slots.
    #[inline(always)]
    fn decode<V: Lanes, const N: usize>(&self, start: usize, slots: &[usize], cards: &mut [Row]) {
        self.lay(places::<V, N>(&self.codes, start), &slots[start..start + N], cards);
    }

    /// Puts the faces at these places in their slots.
    #[inline(always)]
    pub fn lay<V: Lanes, const N: usize>(
        &self,
        places: [V; N],
        slots: &[usize],
        cards: &mut [Row],
    ) {
        // The usual decks have their own loops, with the pages in registers.
        match (&self.pages[..], self.by_fours) {
            (&[page], true) => Self::place(&[page], true, places, slots, cards),
            (&[a, b], true) => Self::place(&[a, b], true, places, slots, cards),
            (pages, by_fours) => Self::place(pages, by_fours, places, slots, cards),
        }
    }

    #[inline(always)]
    fn place<V: Lanes, const N: usize>(
        pages: &[Row],
        by_fours: bool,
        places: [V; N],
        slots: &[usize],
        cards: &mut [Row],
    ) {
        for i in 0..N {
            cards[slots[i]] = Self::face(pages, by_fours, places[i]);
        }
    }
}

/// The places in the deck of the `N` draws from `start` on, each as one more than the place, biased.
#[inline(always)]
pub fn places<V: Lanes, const N: usize>(codes: &[Row], start: usize) -> [V; N] {
    let (earlier, codes) = codes[..start + N].split_at(start);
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
    places
}

#[inline(always)]
pub fn code<V: Lanes>([low, high]: [V; 2]) -> Row {
    (low.pack(high) ^ V::all8(BIAS)).row()
}

pub struct DealByCodes<'a> {
    pub lehmer: &'a mut Lehmer,
    pub(super) draws: &'a mut Draws,
    pub cards: &'a mut [Row],
}

impl Kernel for DealByCodes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let DealByCodes { lehmer, draws, cards } = self;
        let mut random = Vector::<V>::resume(&draws.streams);
        let (pairs, last) = lehmer.codes.as_chunks_mut::<2>();
        for (codes, &bounds) in pairs.iter_mut().zip(draws.bounds.as_chunks::<2>().0) {
            let [first, second] = random.below(bounds);
            *codes = [code(first), code(second)];
        }
        if let ([last], Some(&bound)) = (last, draws.bounds.last()) {
            *last = code(random.below([bound])[0]);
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
