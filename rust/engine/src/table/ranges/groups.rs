//! The ways that a seat, or a few together, can be dealt from their ranges, and drawing among them.

use wildodds_kernel::{Bound, CardPlaces, Lanes, Stream, VectorStream, Words};

use super::alias::rounded_aliases;
use crate::table::Combo;

/// Tries are made so many at once: 16 vectors of 16 words.
pub const ROUND: usize = 256;
/// The most seats that one table deals, its most entries, and the most pairs tried to build it.
const MOST_JOINED: usize = 4;
const MOST_ENTRIES: usize = 1 << 17;
const MOST_PAIRINGS: usize = 1 << 21;
/// Up to here, 16 random bits are enough for a draw.
const SMALL: usize = 1 << 11;
/// A ring has at least so many entries, and a draw takes so many in a row.
const RING: usize = 1 << 16;
const RUN: usize = 16;

/// The places in the deck of a seat's two cards, a byte each.
pub type Pair = u16;
type Mask = [u64; 4];

#[derive(Default)]
pub struct JointHands {
    seats: usize,
    pairs: Vec<[Pair; MOST_JOINED]>,
    masks: Vec<Mask>,
    weights: Vec<f64>,
}

impl JointHands {
    pub fn of(combos: &[Combo], places: &CardPlaces) -> JointHands {
        let mut ways = JointHands { seats: 1, ..JointHands::default() };
        for combo in combos {
            let [firsts, seconds] = combo.cards.map(|card| &places[card]);
            let pairs = firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| [a, b]));
            for pair in pairs.filter(|[a, b]| combo.cards[0] != combo.cards[1] || a < b) {
                let mut mask = Mask::default();
                pair.iter().for_each(|&place| mask[place as usize / 64] |= 1 << (place % 64));
                ways.pairs.push([Pair::from_le_bytes(pair), 0, 0, 0]);
                ways.masks.push(mask);
                ways.weights.push(combo.weight);
            }
        }
        ways
    }

    /// With one more seat, unless that is too large.
    pub fn and(&self, seat: &JointHands) -> Option<JointHands> {
        if self.seats == MOST_JOINED || self.masks.len() * seat.masks.len() > MOST_PAIRINGS {
            return None;
        }
        let fit =
            |a: &Mask, b: &Mask| (0..4).fold(0, |shared, word| shared | a[word] & b[word]) == 0;
        let mut fitting = self.masks.iter().scan(0, |sum, a| {
            *sum += seat.masks.iter().filter(|b| fit(a, b)).count();
            Some(*sum)
        });
        if fitting.any(|entries| entries > MOST_ENTRIES) {
            return None;
        }
        let mut ways = JointHands { seats: self.seats + 1, ..JointHands::default() };
        for (first, a) in self.masks.iter().enumerate() {
            for (second, b) in seat.masks.iter().enumerate().filter(|(_, b)| fit(a, b)) {
                let mut pairs = self.pairs[first];
                pairs[self.seats] = seat.pairs[second][0];
                ways.pairs.push(pairs);
                ways.masks.push(std::array::from_fn(|word| a[word] | b[word]));
                ways.weights.push(self.weights[first] * seat.weights[second]);
            }
        }
        Some(ways)
    }
}

/// `JointHands`, laid out to be drawn from.
pub struct Group {
    pub seats: usize,
    pairs: Vec<[Pair; MOST_JOINED]>,
    /// The same, for one seat with few ways that all weigh alike.
    small: Option<(Bound, Box<[Pair; SMALL]>)>,
    /// As `rounded_aliases` gives them.
    aliases: Vec<(u32, u32)>,
    /// For each seat, if `shuffle` made them. The first entries come again at the end.
    rings: Vec<Vec<Pair>>,
}

#[inline(always)]
fn fill<V: Lanes>(random: &mut VectorStream<V>, numbers: &mut [u32]) {
    for eight in numbers.as_chunks_mut::<8>().0 {
        let bytes = random.next_bits().row().0;
        for (number, &bytes) in eight.iter_mut().zip(bytes.as_chunks::<4>().0) {
            *number = u32::from_le_bytes(bytes);
        }
    }
}

/// Lemire's method. One of the few numbers that would bias it redraws them all.
#[inline(always)]
fn below<V: Lanes, const N: usize>(random: &mut VectorStream<V>, bound: u32) -> [u32; N] {
    loop {
        let (mut drawn, mut lowest) = ([0; N], u32::MAX);
        fill(random, &mut drawn);
        for number in &mut drawn {
            lowest = lowest.min(number.wrapping_mul(bound));
            *number = ((*number as u64 * bound as u64) >> 32) as u32;
        }
        if lowest >= bound || lowest >= bound.wrapping_neg() % bound {
            return drawn;
        }
    }
}

impl Group {
    pub fn of(JointHands { seats, pairs, weights, .. }: JointHands) -> Option<Group> {
        // No entry is left, or weights so small that their products are lost.
        if weights.iter().sum::<f64>() < 1e-290 {
            return None;
        }
        let aliases = rounded_aliases(&weights);
        let small = (aliases.is_empty() && seats == 1 && pairs.len() <= SMALL).then(|| {
            let pair = |at: usize| pairs.get(at).map_or(0, |pairs| pairs[0]);
            (Bound::new(pairs.len()), Box::new(std::array::from_fn(pair)))
        });
        Some(Group { seats, small, aliases, pairs, rings: Vec::new() })
    }

    /// Where all ways weigh alike, shuffles as many copies of each into a ring. A run from a random
    /// place in it is one load, and each of its tries is just as fair as if it were drawn alone. Two
    /// of them are correlated by about one part in 256, and seldom do both succeed.
    pub fn shuffle(&mut self, random: &mut Stream) {
        if self.aliases.is_empty() {
            let mut ring = self.pairs.repeat(RING.div_ceil(self.pairs.len()));
            (1..ring.len()).for_each(|at| ring.swap(at, random.below(at + 1)));
            ring.extend_from_within(..RUN - 1);
            let of_seat = |seat: usize| ring.iter().map(|pairs| pairs[seat]).collect();
            self.rings = (0..self.seats).map(of_seat).collect();
        }
    }

    /// Roughly the nanoseconds for one try.
    pub fn cost(&self) -> f64 {
        if !self.rings.is_empty() {
            return 0.05 + 0.1 * self.seats as f64;
        }
        let far = if self.pairs.len() > 4096 { 1.5 } else { 1.0 };
        let weighing = 0.8 * f64::from(!self.aliases.is_empty());
        if self.small.is_some() { 0.4 } else { far * (0.4 + 0.4 * self.seats as f64 + weighing) }
    }

    /// Draws a round, into its seats' rows from `first` on. A try whose word of `spoilt` it sets must
    /// be dropped, or the rest would be biased.
    #[inline(always)]
    pub fn draw<V: Lanes, const ROOM: usize>(
        &self,
        random: &mut VectorStream<V>,
        rows: &mut [[Pair; ROOM]],
        first: usize,
        spoilt: &mut [V; ROUND / 16],
    ) {
        if let Some(ring) = self.rings.first() {
            let starts: [_; ROUND / RUN] = below(random, (ring.len() + 1 - RUN) as u32);
            for (row, ring) in rows.iter_mut().zip(&self.rings) {
                let runs = row[first..][..ROUND].as_chunks_mut::<RUN>().0;
                for at in 0..ROUND / RUN {
                    runs[at].copy_from_slice(&ring[starts[at] as usize..][..RUN]);
                }
            }
            return;
        }
        if let Some((bound, pairs)) = &self.small {
            let mut drawn = [Words([0; 16]); ROUND / 16];
            for block in 0..ROUND / 16 {
                let (words, biased) = random.below_or_biased(*bound);
                (drawn[block], spoilt[block]) = (words.words(), spoilt[block] | biased);
            }
            for (row, drawn) in
                rows[0][first..][..ROUND].as_chunks_mut::<16>().0.iter_mut().zip(&drawn)
            {
                for at in 0..16 {
                    row[at] = pairs[drawn.0[at] as usize % SMALL];
                }
            }
            return;
        }
        let mut drawn: [_; ROUND] = below(random, self.pairs.len() as u32);
        if !self.aliases.is_empty() {
            let mut numbers = [0; ROUND];
            fill(random, &mut numbers);
            for at in 0..ROUND {
                let (keep, other) = self.aliases[drawn[at] as usize];
                drawn[at] = std::hint::select_unpredictable(numbers[at] < keep, drawn[at], other);
            }
        }
        for (seat, row) in rows.iter_mut().enumerate() {
            for (pair, &drawn) in row[first..].iter_mut().zip(&drawn) {
                *pair = self.pairs[drawn as usize][seat % MOST_JOINED];
            }
        }
    }
}
