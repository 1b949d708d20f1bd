//! Dealing ranges by trying: each seat draws alone, and a try with a clash is dropped whole. That is
//! unbiased, and it is quick where a failed try is cheap.
//!
//! Every copy of a card has its own place in the deck, so a clash is two places that are equal.
//! Tries are made in rounds, a step at a time for the whole round, with no branch on any of them.
//! Where most would fail, seats draw together from a table of the ways that they fit.
//!
//! The other cards are then dealt in lanes, as in `lehmer`.

use std::sync::Arc;

use super::groups::{Group, Pair, ROUND, Ways};
use super::lehmer::{BIAS, Lehmer, code, places};
use super::random::{Bound, Streams, Vector};
use crate::cards::{Face, KINDS};
use crate::lanes::{Backend, Kernel, LANES, Lanes, Row, Words};
use crate::spot::Spot;

/// Open cards are decoded so many together.
const BOARD: usize = 5;
/// A place is a byte.
const MOST_PLACES: usize = 255;
/// The pilot, which measures how many tries a deal takes, ends at so many deals or rounds.
const PILOT_DEALS: usize = 200;
const PILOT_ROUNDS: usize = 400;

pub struct Tables {
    /// Seats with the same ranges share a table, which keeps it in the cache.
    groups: Vec<Arc<Group>>,
    /// The slots that the groups fill, in turn, and then the open ones.
    slots: Vec<usize>,
    ranged: usize,
    bounds: Vec<Bound>,
    deck: Vec<Face>,
    /// The deck again, where it is short enough for byte shuffles to look faces up.
    pages: Option<Lehmer>,
    tries: f64,
}

impl Tables {
    /// None if the deck is too large, or if no try of the pilot succeeded.
    pub fn new(
        spot: &Spot,
        faces: &[Face; KINDS],
        joined: bool,
        backend: Backend,
    ) -> Option<Tables> {
        let cards = Some(spot.cards()).filter(|cards| cards.len() <= MOST_PLACES)?;
        let mut copies = vec![Vec::new(); KINDS];
        cards.iter().enumerate().for_each(|(place, &card)| copies[card as usize].push(place as u8));
        let mut seats: Vec<_> = spot.ranges.iter().collect();
        seats.sort_by_key(|seat| seat.combos.len());

        let (mut groups, mut first) = (Vec::<Arc<Group>>::new(), 0);
        while first < seats.len() {
            let repeats = |last: &&Arc<Group>| {
                let mut again = first..first + last.seats;
                again.all(|at| {
                    seats.get(at).is_some_and(|s| s.combos == seats[at - last.seats].combos)
                })
            };
            let group = match groups.last().filter(repeats) {
                Some(last) => last.clone(),
                None => {
                    let mut ways = Ways::of(&seats[first].combos, &copies);
                    for seat in seats[first + 1..].iter().take_while(|_| joined) {
                        let Some(more) = ways.and(&Ways::of(&seat.combos, &copies)) else { break };
                        ways = more;
                    }
                    Arc::new(Group::of(ways)?)
                }
            };
            first += group.seats;
            groups.push(group);
        }
        let (ranged, deck): (_, Vec<Face>) =
            (2 * seats.len(), cards.iter().map(|&card| faces[card as usize]).collect());
        let mut tables = Tables {
            groups,
            slots: seats
                .iter()
                .flat_map(|seat| [seat.slot, seat.slot + 1])
                .chain(spot.open.clone())
                .collect(),
            ranged,
            bounds: (0..spot.open.len())
                .map(|dealt| Bound::new(deck.len() - ranged - dealt))
                .collect(),
            pages: Lehmer::new(&deck, 0),
            deck,
            tries: 0.0,
        };
        let (mut pilot, mut deals, mut rounds) = (TryDealer::new(&tables), 0, 0);
        pilot.start(0, 0);
        while deals < PILOT_DEALS && rounds < PILOT_ROUNDS {
            backend.run(Round(&mut pilot));
            (deals, rounds) = (deals + std::mem::take(&mut pilot.ready).len(), rounds + 1);
        }
        tables.tries = (rounds * ROUND) as f64 / deals as f64;
        // A few lucky tries are no measure.
        (deals >= 5).then_some(tables)
    }

    /// Puts the faces at some places, as `lehmer::places` gives them, in the slots from `start` on.
    #[inline(always)]
    fn lay<V: Lanes, const N: usize>(&self, places: [V; N], start: usize, cards: &mut [Row]) {
        let slots = &self.slots[start..start + N];
        if let Some(pages) = &self.pages {
            return pages.lay(places, slots, cards);
        }
        for at in 0..N {
            let face = |place: u8| self.deck[place.wrapping_add(BIAS - 1) as usize];
            cards[slots[at]] = Row(places[at].row().0.map(face));
        }
    }

    /// Roughly the nanoseconds for a deal.
    pub fn cost(&self) -> f64 {
        let compared = 0.02 * (self.ranged * self.ranged / 4) as f64;
        self.tries * (0.1 + compared + self.groups.iter().map(|group| group.cost()).sum::<f64>())
            + 0.5 * self.slots.len() as f64
    }
}

pub struct TryDealer<'a> {
    tables: &'a Tables,
    streams: Streams,
    /// For each seat, its cards in each try that succeeded, and which of those are yet to be dealt.
    pairs: Vec<[Pair; ROUND + LANES]>,
    ready: std::ops::Range<usize>,
    /// A batch's cards, as `lehmer` draws them.
    codes: Vec<Row>,
}

impl<'a> TryDealer<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        TryDealer {
            tables,
            streams: Streams::default(),
            pairs: vec![[0; ROUND + LANES]; tables.ranged / 2],
            ready: 0..0,
            codes: vec![Row::default(); tables.slots.len()],
        }
    }

    pub fn start(&mut self, seed: u64, chunk: u64) {
        (self.streams, self.ready) = (Streams::new(seed, chunk), 0..0);
    }

    #[inline]
    pub fn deal(&mut self, backend: Backend, cards: &mut [Row]) {
        while self.ready.len() < LANES {
            backend.run(Round(self));
        }
        backend.run(DealAround { dealer: self, cards });
    }
}

#[inline(always)]
fn sixteen<V: Lanes>(pairs: &[Pair]) -> V {
    let mut words = Words([0; 16]);
    words.0.copy_from_slice(&pairs[..16]);
    V::load_words(words)
}

/// Lists the tries whose bits are set. Try `16 * block + lane` is bit `block` of word `lane`.
#[inline(always)]
fn listed(bits: [u16; 16], tries: &mut [u8; ROUND]) -> usize {
    let mut count = 0;
    for (quarter, words) in bits.as_chunks::<4>().0.iter().enumerate() {
        let mut bits = (0..4).fold(0, |bits, at| bits | (words[at] as u64) << (16 * at));
        while bits != 0 {
            tries[count % ROUND] =
                (64 * quarter as u8 + bits.trailing_zeros() as u8).rotate_left(4);
            (count, bits) = (count + 1, bits & (bits - 1));
        }
    }
    count
}

struct Round<'a, 'b>(&'a mut TryDealer<'b>);

impl Kernel for Round<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let TryDealer { tables, streams, pairs, ready, .. } = self.0;
        let (mut random, waiting) = (Vector::<V>::resume(streams), ready.len());
        pairs.iter_mut().for_each(|row| row.copy_within(ready.clone(), 0));
        let (mut failed, mut seated) = ([V::zero(); ROUND / 16], 0);
        for group in &tables.groups {
            let (earlier, rows) = pairs[..seated + group.seats].split_at_mut(seated);
            group.draw(&mut random, rows, waiting, &mut failed);
            for (row, other) in
                rows.iter().flat_map(|row| earlier.iter().map(move |other| (row, other)))
            {
                let (row, other) = (&row[waiting..][..ROUND], &other[waiting..][..ROUND]);
                for block in 0..ROUND / 16 {
                    let (mine, theirs) =
                        (sixteen::<V>(&row[16 * block..]), sixteen(&other[16 * block..]));
                    failed[block] =
                        failed[block] | mine.eq8(theirs) | (mine << 8 | mine >> 8).eq8(theirs);
                }
            }
            seated += group.seats;
        }
        *streams = random.rest();
        let mut sound = V::zero();
        for block in 0..ROUND / 16 {
            sound = sound | failed[block].eq(V::zero()) & V::all(1 << block);
        }
        // The failures among the first tries are replaced by the successes among the rest.
        let sound = sound.words().0;
        let count = sound.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let first = |lane: usize| ((1_u32 << ((count + 15 - lane) / 16)) - 1) as u16;
        let (mut gaps, mut spares) = ([0; ROUND], [0; ROUND]);
        let moves = listed(std::array::from_fn(|lane| first(lane) & !sound[lane]), &mut gaps);
        listed(std::array::from_fn(|lane| sound[lane] & !first(lane)), &mut spares);
        for row in pairs.iter_mut() {
            let row = &mut row[waiting..][..ROUND];
            for (&gap, &spare) in gaps[..moves].iter().zip(&spares) {
                row[gap as usize] = row[spare as usize];
            }
        }
        *ready = 0..waiting + count;
    }
}

/// Lays out a batch of the tries that succeeded, and deals the open slots around them.
struct DealAround<'a, 'b> {
    dealer: &'a mut TryDealer<'b>,
    cards: &'a mut [Row],
}

impl Kernel for DealAround<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let (DealAround { dealer, cards }, byte) = (self, V::all(0xFF));
        let TryDealer { tables, streams, pairs, ready, codes } = dealer;
        let (ranged, open) = codes.split_at_mut(tables.ranged);
        for (seat, pairs) in pairs.iter().enumerate() {
            let pairs = &pairs[ready.start..][..LANES];
            let (a, b) = (sixteen::<V>(pairs), sixteen::<V>(&pairs[16..]));
            let (first, second) =
                (V::load(code([a & byte, b & byte])), V::load(code([a >> 8, b >> 8])));
            tables.lay([first.add8(V::all8(1)), second.add8(V::all8(1))], 2 * seat, cards);
            // As if they had been drawn: each is its place among the cards that the earlier ones left.
            let mut drawn = [first, second];
            for &earlier in &ranged[..if open.is_empty() { 0 } else { 2 * seat }] {
                for at in 0..2 {
                    drawn[at] = drawn[at].add8(drawn[at].gt8(V::load(earlier)));
                }
            }
            ranged[2 * seat] = drawn[0].row();
            ranged[2 * seat + 1] = drawn[1].add8(drawn[1].gt8(drawn[0])).row();
        }
        let mut random = Vector::<V>::resume(streams);
        for (open, &bound) in open.iter_mut().zip(&tables.bounds) {
            *open = code(random.below([bound])[0]);
        }
        (*streams, ready.start) = (random.rest(), ready.start + LANES);
        let odd = tables.ranged + tables.bounds.len() % BOARD;
        for start in tables.ranged..odd {
            tables.lay(places::<V, 1>(codes, start), start, cards);
        }
        for block in 0..tables.bounds.len() / BOARD {
            let start = odd + block * BOARD;
            tables.lay(places::<V, BOARD>(codes, start), start, cards);
        }
    }
}
