//! Random numbers in lanes: four streams side by side.

use crate::lanes::{Lanes, Row, Words};
use crate::random::Stream;

/// Four scalar streams side by side, at rest.
#[derive(Clone, Default)]
pub struct Streams([Row; 4]);

impl Streams {
    pub fn new(seed: u64, chunk: u64) -> Self {
        let mut rows = [Row::default(); 4];
        for lane in 0..4 {
            let state = Stream::new(seed, chunk * 4 + lane as u64).0;
            for (row, word) in rows.iter_mut().zip(state) {
                row.0[8 * lane..][..8].copy_from_slice(&word.to_le_bytes());
            }
        }
        Streams(rows)
    }
}

/// A bound for `VectorStream::below`, and the remainder under which a draw would be biased.
#[derive(Clone, Copy)]
pub struct Bound(Words, Words);

impl Bound {
    pub fn new(bound: usize) -> Self {
        Bound(Words([bound as u16; 16]), Words([(65536 % bound) as u16; 16]))
    }
}

/// Two draws that share their random words: what the first leaves of a word is the second's. That is
/// unbiased by the same rejection as one draw below the product (Brackett-Rozinsky and Lemire, 2024).
#[derive(Clone, Copy)]
pub struct BoundPair {
    bounds: [Words; 2],
    remainder: Words,
    /// Which cards of the deal they are for.
    pub cards: [u8; 2],
}

impl BoundPair {
    /// With a larger remainder, over a fifth of the batches would be drawn again.
    const MOST_REMAINDER: u32 = 400;

    /// The draws for so many cards from a deck of at most 255: in twos, and those left on their own.
    /// Draws are independent, so any two may go together. Those of the least remainder do.
    pub fn all(deck: usize, dealt: u8) -> (Vec<BoundPair>, Vec<(Bound, u8)>) {
        let bound = |card: u8| deck as u32 - card as u32;
        let twos = (0..dealt).flat_map(|b| (0..b).map(move |a| [a, b]));
        let twos = twos.map(|cards| (65536 % (bound(cards[0]) * bound(cards[1])), cards));
        let mut twos: Vec<_> = twos.filter(|two| two.0 <= Self::MOST_REMAINDER).collect();
        twos.sort_unstable();
        let (mut is_taken, mut all) = ([false; 256], Vec::new());
        for (remainder, cards) in twos {
            if !cards.iter().any(|&card| is_taken[card as usize]) {
                cards.iter().for_each(|&card| is_taken[card as usize] = true);
                let bounds = cards.map(|card| Words([bound(card) as u16; 16]));
                all.push(BoundPair { bounds, remainder: Words([remainder as u16; 16]), cards });
            }
        }
        let alone = (0..dealt).filter(|&card| !is_taken[card as usize]);
        (all, alone.map(|card| (Bound::new(bound(card) as usize), card)).collect())
    }
}

/// The same four streams, in registers.
pub struct VectorStream<V>([V; 4]);

impl<V: Lanes> VectorStream<V> {
    #[inline(always)]
    pub fn resume(streams: &Streams) -> Self {
        let [a, b, c, counter] = streams.0;
        VectorStream([V::load(a), V::load(b), V::load(c), V::load(counter)])
    }

    #[inline(always)]
    pub fn rest(self) -> Streams {
        let [a, b, c, counter] = self.0;
        Streams([a.row(), b.row(), c.row(), counter.row()])
    }

    #[inline(always)]
    pub fn next_bits(&mut self) -> V {
        let [a, b, c, counter] = self.0;
        let out = a.add64(b).add64(counter);
        // Moving whole bytes turns each 64 bits left by 24.
        let rotated = c.look(V::table([5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12]));
        let one = V::table([1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
        self.0 = [b ^ b.shr64(11), c.add64(c.shl64(3)), rotated.add64(out), counter.add64(one)];
        out
    }

    /// 16 words below the bound, and words that are not 0 where those are biased.
    #[inline(always)]
    pub fn below_or_biased(&mut self, bound: Bound) -> (V, V) {
        let (words, below) = (self.next_bits(), V::load_words(bound.0));
        (words.mul_high(below), V::load_words(bound.1).sub_to_zero(words.mul(below)))
    }

    /// 16 unbiased words, each below a bound of its own, or 0 where that is 0.
    #[inline(always)]
    pub fn each_below(&mut self, bounds: V) -> V {
        loop {
            let words = self.next_bits();
            // Lemire's rejection. The remainder is less than the bound, so it is seldom worked out.
            let low = words.mul(bounds);
            let is_biased =
                |(low, bound): (u16, u16)| low < bound && low < bound.wrapping_neg() % bound;
            if !bounds.sub_to_zero(low).any()
                || !low.words().0.into_iter().zip(bounds.words().0).any(is_biased)
            {
                return words.mul_high(bounds);
            }
        }
    }

    /// For each of the two, 32 unbiased words below its bound.
    #[inline(always)]
    pub fn two_below(&mut self, two: &BoundPair) -> [[V; 2]; 2] {
        let (first, second) = (V::load_words(two.bounds[0]), V::load_words(two.bounds[1]));
        loop {
            let (a, b) = (self.next_bits(), self.next_bits());
            let (rest_a, rest_b) = (a.mul(first), b.mul(first));
            let least = rest_a.mul(second).min(rest_b.mul(second));
            if !V::load_words(two.remainder).sub_to_zero(least).any() {
                return [
                    [a.mul_high(first), b.mul_high(first)],
                    [rest_a.mul_high(second), rest_b.mul_high(second)],
                ];
            }
        }
    }

    /// 32 unbiased words below the bound, by Lemire's rejection. One biased lane redraws them all.
    #[inline(always)]
    pub fn below(&mut self, bound: Bound) -> [V; 2] {
        loop {
            let (a, b, below) = (self.next_bits(), self.next_bits(), V::load_words(bound.0));
            if !V::load_words(bound.1).sub_to_zero(a.mul(below).min(b.mul(below))).any() {
                return [a.mul_high(below), b.mul_high(below)];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::chi_squared::assert_fits;
    use crate::{Backend, kernel};

    kernel!(
        fn third<V>(streams: &Streams) -> Row {
            let mut random = VectorStream::<V>::resume(streams);
            [random.next_bits(), random.next_bits(), random.next_bits()][2].row()
        }
    );

    kernel!(
        fn joint<V>(two: &BoundPair) -> Vec<usize> {
            let (mut random, mut found) =
                (VectorStream::<V>::resume(&Streams::new(1, 0)), Vec::new());
            for _ in 0..60_000 {
                let [first, second] = random.two_below(two);
                for side in 0..2 {
                    let joint = first[side].mul(V::load_words(two.bounds[1])) + second[side];
                    found.extend(joint.words().0.map(usize::from));
                }
            }
            found
        }
    );

    /// With no rejection, some of these would come over a tenth too often, which so many draws show.
    #[test]
    fn two_draws_from_one_word_are_even() {
        let (twos, ones) = BoundPair::all(104, 40);
        let mut cards: Vec<u8> = twos.iter().flat_map(|two| two.cards).collect();
        cards.extend(ones.iter().map(|one| one.1));
        cards.sort_unstable();
        assert!(cards.into_iter().eq(0..40));
        let worst = twos[twos.len() - 1];
        let ways = worst.cards.map(|card| 104 - card as usize).iter().product();
        let found = joint(Backend::best(), &worst);
        assert_fits(found.into_iter(), &vec![1.0 / ways as f64; ways], "two");
    }

    #[test]
    fn the_scalar_stream_is_sfc64() {
        // From numpy.random.SFC64 with its state set to [1, 2, 3, 4].
        let mut random = Stream([1, 2, 3, 4]);
        assert_eq!((0..10).map(|_| random.next_bits()).last(), Some(17713508104007409768));
    }

    #[test]
    fn vector_lanes_are_scalar_streams() {
        for backend in Backend::available() {
            let row = third(backend, &Streams::new(7, 3));
            for lane in 0..4 {
                let mut random = Stream::new(7, 12 + lane as u64);
                let third = [random.next_bits(), random.next_bits(), random.next_bits()][2];
                assert_eq!(row.0[8 * lane..][..8], third.to_le_bytes());
            }
        }
    }
}
