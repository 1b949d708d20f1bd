//! The rules that read the deal: extra cards, spades in the hole, and ranks made wild by what fell where.
//!
//! They turn printed faces into the faces that play, so the evaluator needs to know none of them.

use std::ops::Range;

use wildodds_rules::rules::{Lowest, Ranking};
use wildodds_rules::{Rank, SPADES};

use super::follow::{NO_RANK, followed};
use super::layout::Layout;
use super::seats::Seat;
use super::value::{Value, Values};
use crate::evaluate::Plan;
use crate::face::{Face, suit_bit};
use crate::lanes::{Kernel, Lanes, Row};

/// Each seat gets its own copy of a board, its cards, and room for extra ones, from row `end` on.
pub fn seats(plan: &Plan, layout: &Layout, board: &Range<usize>, mut end: usize) -> Vec<Seat> {
    let extras = layout.pool.len().min(plan.dealing.face_up.len());
    let mut next = |size: usize| {
        end += size;
        end - size..end
    };
    let sizes = layout.hands.iter().map(|hand| hand.len() + extras * !hand.is_empty() as usize);
    sizes.map(|own| Seat { board: next(board.len()), own: next(own) }).collect()
}

pub struct Resolve<'a> {
    pub plan: &'a Plan,
    pub layout: &'a Layout,
    pub board: Range<usize>,
    /// As `Layout::shown` has them.
    pub shown: &'a [(usize, usize)],
    pub seats: &'a [Seat],
    pub cards: &'a [Row],
    pub resolved: &'a mut [Row],
    /// For the share that goes to a spade, or else empty.
    pub spades: &'a mut [Values],
}

#[inline(always)]
pub fn rank<V: Lanes>(card: Row) -> V {
    V::load(card) & V::all8(15)
}

#[inline(always)]
fn is_natural<V: Lanes>(card: Row) -> V {
    V::all8(13).gt8(rank(card))
}

#[inline(always)]
fn make_wild<V: Lanes>(card: &mut Row, mask: V) {
    *card = (mask & is_natural(*card)).pick(V::all8(Face::WILD.0), V::load(*card)).row();
}

impl Resolve<'_> {
    /// Hands out the pool, in the order that cards of rank `earner` showed.
    #[inline(always)]
    fn deal_extras<V: Lanes>(&mut self, earner: Rank) {
        let mut handed_out = [V::zero(); 2];
        for &(seat, slot) in self.shown {
            if self.layout.paid.contains(&slot) {
                continue;
            }
            let earned = rank::<V>(self.cards[slot]).eq8(V::all8(Face::unsuited(earner).0));
            let mut extra = V::all8(Face::BLANK.0);
            for (turn, &card) in self.cards[self.layout.pool.clone()].iter().enumerate() {
                let due = handed_out[0].eq8(V::all8(turn as u8))
                    & handed_out[1].eq8(V::all8((turn >> 8) as u8));
                extra = (earned & due).pick(V::load(card), extra);
            }
            handed_out[0] = handed_out[0].sub8(earned);
            handed_out[1] = handed_out[1].sub8(earned & handed_out[0].eq8(V::zero()));
            let (own, dealt) = (self.seats[seat].own.clone(), self.layout.hands[seat].len());
            for slot in &mut self.resolved[own][dealt..] {
                let free = V::load(*slot).eq8(V::all8(Face::BLANK.0));
                *slot = free.pick(extra, V::load(*slot)).row();
                extra = free.pick(V::all8(Face::BLANK.0), extra);
            }
        }
    }

    /// Whether one of a seat's cards is face down, as any extra one is.
    #[inline(always)]
    fn is_down(&self, seat: usize, at: usize) -> bool {
        let hand = &self.layout.hands[seat];
        at >= hand.len()
            || !self.plan.dealing.face_up.contains(&self.layout.places[hand.start + at])
    }

    /// Each seat's best spade face down, while the cards are still as printed.
    #[inline(always)]
    fn value_spades<V: Lanes>(&mut self, ranking: Ranking) {
        // By the low nibble of a face: its cell, with a strength of 1.
        let cells = V::table(match ranking {
            Ranking::HighSpade => [29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 0, 0, 0],
            _ => [17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 0, 0, 0],
        });
        for seat in 0..self.spades.len() {
            let (mut best, spade) = (V::zero(), V::all8(suit_bit(SPADES)));
            for (at, &card) in self.resolved[self.seats[seat].own.clone()].iter().enumerate() {
                if self.is_down(seat, at) {
                    best = best.max8(cells.look(rank(card)) & (V::load(card) & spade).eq8(spade));
                }
            }
            self.spades[seat].set([
                Value { major: V::zero().zip_low(best), minor: V::zero() },
                Value { major: V::zero().zip_high(best), minor: V::zero() },
            ]);
        }
    }
}

impl Kernel for Resolve<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let dealing = &self.plan.dealing;
        let board = &self.cards[self.board.clone()];
        for (hand, seat) in self.layout.hands.iter().zip(self.seats) {
            self.resolved[seat.board.clone()].copy_from_slice(board);
            let (dealt, extras) = self.resolved[seat.own.clone()].split_at_mut(hand.len());
            dealt.copy_from_slice(&self.cards[hand.clone()]);
            extras.fill(V::all8(Face::BLANK.0).row());
        }
        if let Some(earner) = dealing.extra_card {
            self.deal_extras::<V>(earner);
        }
        if let Some(share) = self.plan.spade {
            self.value_spades::<V>(self.plan.scorings[share].share.ranking);
        }
        let followed = match dealing.follow {
            Some(leader) => followed(self.plan, self.layout, self.shown, self.cards, leader),
            None => V::all8(NO_RANK),
        };
        let turned = match dealing.wild_board.and_then(|at| self.layout.slot(&self.board, at)) {
            Some(slot) => rank(self.cards[slot]),
            None => V::all8(NO_RANK),
        };
        let rows = self.seats[0].board.start..self.seats[self.seats.len() - 1].own.end;
        for card in &mut self.resolved[rows] {
            let rank = rank::<V>(*card);
            let tame = (V::table(self.plan.wild_suits).look(rank) & V::load(*card)).eq8(V::zero());
            make_wild(card, tame.eq8(V::zero()) | rank.eq8(followed) | rank.eq8(turned));
        }
        let Some(among) = dealing.wild_lowest else { return };
        for (number, seat) in self.seats.iter().enumerate() {
            // Faces number ranks from the ace down, so the lowest is the largest. 0 is none.
            let mut lowest = V::zero();
            for (at, &card) in self.resolved[seat.own.clone()].iter().enumerate() {
                if among == Lowest::Hand || self.is_down(number, at) {
                    lowest = lowest.max8(rank::<V>(card).add8(V::all8(1)) & is_natural(card));
                }
            }
            for card in &mut self.resolved[seat.board.start..seat.own.end] {
                make_wild(card, rank::<V>(*card).add8(V::all8(1)).eq8(lowest));
            }
        }
    }
}
