//! How much of some hands shares no card with another hand, by inclusion and exclusion.
//!
//! There is a total for each set of cards: the units of the hands that hold all of them. A hand leaves
//! the whole, less the total of each of its cards, plus that of each two of them, and so on.

use wildodds_kernel::choose;
use wildodds_rules::limits::MOST_PATTERN_CARDS;

use crate::exact::sweep::sides::Total;

/// Each copy of a card has a number of its own, below this.
pub const MOST_NUMBERS: usize = 128;

/// In rising order. Those past the hand's size mean nothing.
pub type HandNumbers = [u8; MOST_PATTERN_CARDS];

/// The sets of up to `size` of so many cards.
pub fn count(cards: usize, size: usize) -> usize {
    (0..=size).map(|size| choose(cards, size) as usize).sum()
}

/// Only these steps are compiled for each size of hand and of total, which keeps the page small.
pub trait Subsets {
    fn add(&mut self, hand: &HandNumbers, units: i64);

    /// The units of the hands that hold none of these cards.
    fn left_by(&self, hand: &HandNumbers) -> i64;

    /// Takes out all the hands that were added, which are these.
    fn clear(&mut self, hands: &mut dyn ExactSizeIterator<Item = (&HandNumbers, i64)>);
}

/// For hands of `size` of so many cards, whose units come to at most `largest`.
pub fn subsets(cards: usize, size: usize, largest: f64) -> Box<dyn Subsets> {
    fn of<T: Total + 'static>(cards: usize, size: usize) -> Box<dyn Subsets> {
        match size {
            3 => Totals::<T, 3>::boxed(cards),
            4 => Totals::<T, 4>::boxed(cards),
            5 => Totals::<T, 5>::boxed(cards),
            _ => Totals::<T, 6>::boxed(cards),
        }
    }
    if largest <= i32::MAX.into() { of::<i32>(cards, size) } else { of::<i64>(cards, size) }
}

/// How far a set of so many cards moves along the totals when a higher card joins it.
type Steps = [[u32; MOST_NUMBERS]; MOST_PATTERN_CARDS];

fn steps(cards: usize) -> Steps {
    let step = |size: usize, card| (choose(cards, size) + choose(card, size + 1)) as u32;
    std::array::from_fn(|size| std::array::from_fn(|card| step(size, card)))
}

struct Totals<T, const SIZE: usize> {
    /// Smaller sets first, and those of one size by the combinatorial number system.
    totals: Vec<T>,
    steps: Steps,
}

impl<T: Total + 'static, const SIZE: usize> Totals<T, SIZE> {
    fn boxed(cards: usize) -> Box<dyn Subsets> {
        Box::new(Self { totals: vec![T::default(); count(cards, SIZE)], steps: steps(cards) })
    }

    /// Visits each subset of a hand: its place in `totals`, and whether its size is odd.
    #[inline(always)]
    fn each(steps: &Steps, hand: &HandNumbers, mut visit: impl FnMut(usize, bool)) {
        // Written out for each card, since the compiler will not unroll loops over 64 subsets.
        macro_rules! subsets {
            ($place:expr, $size:expr;) => { visit($place as usize, $size % 2 == 1) };
            ($place:expr, $size:expr; $at:literal $($later:literal)*) => {{
                subsets!($place, $size; $($later)*);
                if let (Some(&card), Some(steps)) = (hand[..SIZE].get($at), steps.get($size)) {
                    let place = $place + steps[card as usize % MOST_NUMBERS];
                    subsets!(place, $size + 1; $($later)*);
                }
            }};
        }
        const { assert!(MOST_PATTERN_CARDS == 6) };
        subsets!(0, 0; 0 1 2 3 4 5);
    }
}

impl<T: Total + 'static, const SIZE: usize> Subsets for Totals<T, SIZE> {
    #[inline(never)]
    fn add(&mut self, hand: &HandNumbers, units: i64) {
        let (totals, units) = (&mut self.totals[..], T::narrowed(units));
        Self::each(
            &self.steps,
            hand,
            #[inline(always)]
            |place, _| totals[place] = totals[place] + units,
        );
    }

    fn left_by(&self, hand: &HandNumbers) -> i64 {
        let mut left = 0_i64;
        Self::each(
            &self.steps,
            hand,
            #[inline(always)]
            |place, is_odd| {
                let total: i64 = self.totals[place].into();
                left = if is_odd { left.wrapping_sub(total) } else { left.wrapping_add(total) };
            },
        );
        left
    }

    fn clear(&mut self, hands: &mut dyn ExactSizeIterator<Item = (&HandNumbers, i64)>) {
        // Filling is some eight times as quick for each total.
        if 8 * (hands.len() << SIZE) > self.totals.len() {
            return self.totals.fill(T::default());
        }
        hands.for_each(|(hand, units)| self.add(hand, -units));
    }
}
