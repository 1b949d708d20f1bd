//! Dealing in byte lanes, with no gather and no swap.
//!
//! Card `i` is drawn as its place among the cards still left: a Lehmer code. Stepping each draw
//! past the earlier ones gives its place in the whole deck, and byte shuffles give its face.

use crate::kernel;
use crate::lanes::{Lanes, Row};
use crate::random::{Bound, BoundPair, Streams, VectorStream};

/// Decoding is quadratic. Past this many cards, swapping is faster.
const MOST_DEALT: usize = 128;
/// A shuffle reads 16 entries, and its indices end at 127.
const MOST_PAGES: usize = 8;
/// Draws decoded together, in registers. In WebAssembly each takes two.
const BLOCK: usize = if cfg!(target_arch = "wasm32") { 5 } else { 8 };
const IN_TURN: [usize; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
/// Makes signed comparison order bytes as unsigned.
pub const BIAS: u8 = 0x80;

#[derive(Clone)]
pub struct Lehmer {
    /// The deck, 16 entries a page. Each page is XORed with the one before it, so that the pages
    /// up to a place XOR to its entry, while the later ones give 0.
    pages: Vec<Row>,
    /// Where the deck runs in fours or eights of one rank, an entry stands for a run: this is its
    /// length, as a power of two.
    run: i32,
    twos: Vec<BoundPair>,
    ones: Vec<(Bound, u8)>,
    /// Every byte is an index into this, which spares each draw a bounds check.
    codes: Box<[Row; 256]>,
}

/// One entry for each four faces, if every four are a rank's suits or are wilds.
fn in_fours(deck: &[u8]) -> Option<Vec<u8>> {
    let entry = |four: &[u8]| {
        let natural = four.iter().enumerate().all(|(suit, &f)| f == four[0] & 15 | 16 << suit);
        let wild = four.iter().all(|&face| face == four[0] && face >= 0xF0);
        (natural || wild).then_some(if wild { four[0] } else { four[0] & 15 })
    };
    deck.chunks(4).map(entry).collect()
}

impl Lehmer {
    pub fn new(deck: &[u8], dealt: usize) -> Option<Lehmer> {
        let (run, entries) = match in_fours(deck) {
            Some(fours)
                if fours.len() > 16 && fours.chunks(2).all(|two| two[0] == two[two.len() - 1]) =>
            {
                (3, fours.into_iter().step_by(2).collect())
            }
            Some(fours) => (2, fours),
            None => (0, deck.to_vec()),
        };
        if deck.len() > 255 || dealt > MOST_DEALT || entries.len() > 16 * MOST_PAGES {
            return None;
        }
        let entry = |at: Option<usize>| at.and_then(|at| entries.get(at)).map_or(0, |&face| face);
        let page = |start: usize| {
            Row(std::array::from_fn(|i| {
                entry(Some(start + i % 16)) ^ entry((start + i % 16).checked_sub(16))
            }))
        };
        let (twos, ones) = BoundPair::all(deck.len(), dealt as u8);
        Some(Lehmer {
            pages: (0..entries.len()).step_by(16).map(page).collect(),
            run,
            twos,
            ones,
            codes: Box::new([Row::default(); 256]),
        })
    }

    /// The face at a place, given as one more than the place, biased.
    #[inline(always)]
    fn face<V: Lanes>(pages: &[Row], run: i32, place: V) -> Row {
        let (mut index, mut face) = (place.add8(V::all8(BIAS - 1)), V::zero());
        if run > 0 {
            let suits =
                V::table([16, 32, 64, 128, 16, 32, 64, 128, 16, 32, 64, 128, 16, 32, 64, 128]);
            // A shuffle gives 0 for a place past 127.
            face = suits.look(if (16 * pages.len()) << run > 128 {
                index & V::all8(3)
            } else {
                index
            });
            index = (index >> run) & V::all8(255 >> run);
        }
        let mut entry = V::zero();
        for &page in pages {
            entry = entry ^ V::load(page).look(index);
            index = index.sub8(V::all8(16));
        }
        (face | entry).row()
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
        match (&self.pages[..], self.run) {
            (&[page], 2) => Self::place(&[page], 2, places, slots, cards),
            (&[page], 3) => Self::place(&[page], 3, places, slots, cards),
            (&[a, b], 2) => Self::place(&[a, b], 2, places, slots, cards),
            (pages, run) => Self::place(pages, run, places, slots, cards),
        }
    }

    #[inline(always)]
    fn place<V: Lanes, const N: usize>(
        pages: &[Row],
        run: i32,
        places: [V; N],
        slots: &[usize],
        cards: &mut [Row],
    ) {
        for i in 0..N {
            cards[slots[i]] = Self::face(pages, run, places[i]);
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
    // Four at a time, to spare the loop's own instructions.
    let (odd, fours) = earlier.as_rchunks::<4>();
    for &[a, b, c, d] in fours.iter().rev() {
        places = past(past(past(past(places, d), c), b), a);
    }
    for &code in odd.iter().rev() {
        places = past(places, code);
    }
    places
}

#[inline(always)]
fn past<V: Lanes, const N: usize>(mut places: [V; N], code: Row) -> [V; N] {
    for i in 0..N {
        places[i] = places[i].sub8(places[i].gt8(V::load(code)));
    }
    places
}

#[inline(always)]
pub fn code<V: Lanes>([low, high]: [V; 2]) -> Row {
    (low.pack(high) ^ V::all8(BIAS)).row()
}

kernel!(
    /// `fills_all` says that the slots are the first ones, in turn.
    pub fn deal<V>(
        lehmer: &mut Lehmer,
        slots: &[usize],
        fills_all: bool,
        streams: &mut Streams,
        cards: &mut [Row],
    ) {
        let mut random = VectorStream::<V>::resume(streams);
        let codes = &mut *lehmer.codes;
        for two in &lehmer.twos {
            let [first, second] = random.two_below(two);
            codes[two.cards[0] as usize] = code(first);
            codes[two.cards[1] as usize] = code(second);
        }
        for &(bound, card) in &lehmer.ones {
            codes[card as usize] = code(random.below(bound));
        }
        *streams = random.rest();
        // The odd draws go first, where there is little to step past.
        let odd = slots.len() % BLOCK;
        for start in 0..odd {
            lehmer.lay(places::<V, 1>(&*lehmer.codes, start), &slots[start..][..1], cards);
        }
        for block in 0..slots.len() / BLOCK {
            let start = odd + block * BLOCK;
            let places = places::<V, BLOCK>(&*lehmer.codes, start);
            if fills_all {
                lehmer.lay(places, &IN_TURN, &mut cards[start..][..BLOCK]);
            } else {
                lehmer.lay(places, &slots[start..][..BLOCK], cards);
            }
        }
    }
);
