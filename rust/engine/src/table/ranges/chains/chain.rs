//! One Markov chain: the seats' hands, and the Metropolis moves that change them.
//!
//! Seats may clash for a while, and each clash multiplies a table's weight by a penalty. So every
//! deal can be reached from every other, even where no seat can move alone. The tables without a
//! clash still come up by their own weights, and only those are dealt.

use std::hint::select_unpredictable as select;

use wildodds_kernel::Stream;

use crate::table::ranges::hands::{Hands, Place, Places};
use crate::table::ranges::seats::{Seat, Seats};

/// Nanoseconds: for a seat's turn, and for a try at changing one card.
const TURN_COST: f64 = 25.0;
const CARD_COST: f64 = 80.0;

/// How many times a seat's turn tries a new hand, and a new card. Hands of more cards fit less often.
fn tries(hands: &Hands) -> (usize, usize) {
    match (hands.size, hands.is_placed(), hands.patterns.is_some()) {
        (..=2, _, false) => (4, 0),
        (_, _, false) => (16, 0),
        (_, true, true) => (16, 2),
        (_, false, true) => (1, 4),
    }
}

/// Roughly the nanoseconds for `Chain::sweep`.
pub fn cost_of_sweep(seats: &Seats) -> f64 {
    let turn = |Seat { hands, .. }: &Seat| {
        let (whole, cards) = tries(hands);
        TURN_COST + whole as f64 * hands.cost() + cards as f64 * CARD_COST
    };
    seats.each.iter().map(turn).sum()
}

/// The powers of the penalty for one clash.
#[derive(Clone)]
pub struct Penalty(Vec<f64>);

impl Penalty {
    /// Only by multiplying, which every machine does alike.
    pub fn new(penalty: f64, seats: &Seats) -> Penalty {
        let powers = |base: f64| std::iter::successors(Some(1.0), move |power| Some(power * base));
        let most = seats.given.len();
        let mut all: Vec<f64> = powers(1.0 / penalty).skip(1).take(most).collect();
        all.reverse();
        Penalty(all.into_iter().chain(powers(penalty).take(most + 1)).collect())
    }

    /// How many times as much a table weighs once so many clashes become so many.
    #[inline(always)]
    fn of(&self, before: usize, after: usize) -> f64 {
        self.0[self.0.len() / 2 + after - before]
    }
}

/// How many seats hold a place, and the xor of their numbers, which names the seat if there is one.
#[derive(Clone, Copy, Default)]
struct Holders {
    count: u8,
    seats: u8,
}

/// Each returns how many other seats hold the place.
impl Holders {
    #[inline(always)]
    fn hold(&mut self, seat: usize) -> usize {
        *self = Holders { count: self.count + 1, seats: self.seats ^ seat as u8 };
        self.count as usize - 1
    }

    #[inline(always)]
    fn release(&mut self, seat: usize) -> usize {
        *self = Holders { count: self.count - 1, seats: self.seats ^ seat as u8 };
        self.count as usize
    }
}

#[derive(Clone)]
pub struct Chain {
    /// For each of `Seats::given`.
    pub places: Vec<Place>,
    /// For each seat, what `proposal` gave with its hand.
    weights: Vec<f64>,
    /// For each place in the deck.
    holders: Vec<Holders>,
    /// The pairs of seats that hold one place, for each such place.
    pub clashes: usize,
}

/// An entry, and its weight over its chance of being proposed. A listed hand that weighs little may
/// be the only one that fits, so all are proposed alike. Patterns reach theirs a card at a time.
#[inline(always)]
fn proposal(hands: &Hands, random: &mut Stream) -> (usize, f64) {
    let entry = match hands.patterns {
        Some(_) => hands.entry(random),
        None => random.below(hands.weights.len()),
    };
    (entry, weight(hands, entry))
}

#[inline(always)]
fn weight(hands: &Hands, entry: usize) -> f64 {
    if hands.patterns.is_some() { 1.0 } else { hands.weights[entry] }
}

impl Chain {
    /// With each seat's hand drawn alone.
    pub fn new(seats: &Seats, random: &mut Stream) -> Chain {
        let mut chain = Chain {
            places: vec![0; seats.given.len()],
            weights: vec![1.0; seats.each.len()],
            holders: vec![Holders::default(); seats.stock.cards.len()],
            clashes: 0,
        };
        chain.draw(seats, random, usize::MAX);
        chain
    }

    /// Draws each seat's hand alone, and stops at more than `most_clashes`. Returns the cost.
    pub fn draw(&mut self, seats: &Seats, random: &mut Stream, most_clashes: usize) -> f64 {
        self.holders.fill(Holders::default());
        self.clashes = 0;
        let (mut spare, mut cost) = (Places::default(), 0.0);
        for (seat, Seat { hands, cards }) in seats.each.iter().enumerate() {
            let places = loop {
                let entry = hands.entry(random);
                (self.weights[seat], cost) = (weight(hands, entry), cost + 2.0 * hands.cost());
                if let Some(places) = hands.places(entry, &seats.stock, random, &mut spare) {
                    break places;
                }
            };
            for (own, &place) in self.places[cards.clone()].iter_mut().zip(places) {
                (*own, self.clashes) =
                    (place, self.clashes + self.holders[place as usize].hold(seat));
            }
            if self.clashes > most_clashes {
                break;
            }
        }
        cost
    }

    /// Gives each seat a turn.
    pub fn sweep(&mut self, seats: &Seats, penalty: &Penalty, random: &mut Stream) {
        for (seat, Seat { hands, .. }) in seats.each.iter().enumerate() {
            // The common sizes get copies in which the loops are unrolled.
            match (hands.is_placed(), hands.size) {
                (true, 2) => self.change_hand::<2>(seats, seat, penalty, random),
                (true, 4) => self.change_hand::<4>(seats, seat, penalty, random),
                (true, 5) => self.change_hand::<5>(seats, seat, penalty, random),
                _ => self.change_hand::<0>(seats, seat, penalty, random),
            }
            (0..tries(hands).1).for_each(|_| self.change_card(seats, seat, penalty, random));
        }
    }

    /// Tries other hands in place of the seat's. `PLACED` is their size if all are placed, or else 0.
    #[inline(never)]
    fn change_hand<const PLACED: usize>(
        &mut self,
        seats: &Seats,
        seat: usize,
        penalty: &Penalty,
        stream: &mut Stream,
    ) {
        let Seat { hands, cards } = &seats.each[seat];
        let size = if PLACED > 0 { PLACED } else { hands.size };
        let (own, holders) = (&mut self.places[cards.start..][..size], &mut self.holders[..]);
        let before: usize = own.iter().map(|&place| holders[place as usize].release(seat)).sum();
        let (mut clashes, mut held, mut chosen) = (before, self.weights[seat], None);
        // A copy can stay in registers.
        let (mut random, mut spare) = (stream.clone(), Places::default());
        for _ in 0..tries(hands).0 {
            let (entry, weight) = proposal(hands, &mut random);
            let places = match PLACED {
                0 => hands.places(entry, &seats.stock, &mut random, &mut spare),
                _ => Some(&hands.placed[entry * size..][..size]),
            };
            let Some(places) = places else { continue };
            let more = places.iter().map(|&place| holders[place as usize].count as usize).sum();
            let is_taken = random.fraction() * held < weight * penalty.of(clashes, more);
            (clashes, held) = (select(is_taken, more, clashes), select(is_taken, weight, held));
            chosen = select(is_taken, Some(entry), chosen);
            if PLACED == 0 && is_taken {
                own.copy_from_slice(places);
            }
        }
        if let Some(entry) = chosen.filter(|_| PLACED > 0) {
            own.copy_from_slice(&hands.placed[entry * size..][..size]);
        }
        let after: usize = own.iter().map(|&place| holders[place as usize].hold(seat)).sum();
        (self.clashes, self.weights[seat], *stream) = (self.clashes + after - before, held, random);
    }

    /// Tries any card in place of one of the seat's. Where that would clash, two seats may swap.
    #[inline(always)]
    fn change_card(&mut self, seats: &Seats, seat: usize, penalty: &Penalty, random: &mut Stream) {
        let cards = seats.each[seat].cards.clone();
        let at = cards.start + random.below(cards.len());
        let (old, new) = (self.places[at], random.below(self.holders.len()) as Place);
        if self.places[cards].contains(&new) {
            return;
        }
        let [ours, theirs] = [old, new].map(|place| self.holders[place as usize]);
        let (before, after) = (ours.count as usize - 1, theirs.count as usize);
        // The penalty and the weights are tested apart, so a swap is as likely to be tried as its reverse.
        let is_allowed = random.fraction() < penalty.of(before, after);
        if is_allowed {
            if random.fraction() < self.gain(seats, seat, at, new) {
                self.holders[old as usize].release(seat);
                self.holders[new as usize].hold(seat);
                (self.places[at], self.clashes) = (new, self.clashes + after - before);
            }
        } else if (before, after) == (0, 1) {
            let (other, gain) = (theirs.seats as usize, self.gain(seats, seat, at, new));
            let mut theirs = seats.each[other].cards.clone();
            if gain > 0.0
                && let Some(theirs) = theirs.find(|&at| self.places[at] == new)
                && random.fraction() < gain * self.gain(seats, other, theirs, old)
            {
                self.places.swap(at, theirs);
                self.holders.swap(old.into(), new.into());
            }
        }
    }

    /// How many times as much the seat's hand would weigh with this card.
    fn gain(&mut self, seats: &Seats, seat: usize, at: usize, new: Place) -> f64 {
        let Seat { hands, cards } = &seats.each[seat];
        let old = std::mem::replace(&mut self.places[at], new);
        let chance = hands.chance(&self.places[cards.clone()], &seats.stock);
        self.places[at] = old;
        if chance == 0.0 || hands.patterns.as_ref().is_some_and(|patterns| patterns.is_even) {
            return chance;
        }
        chance / hands.chance(&self.places[cards.clone()], &seats.stock)
    }
}
