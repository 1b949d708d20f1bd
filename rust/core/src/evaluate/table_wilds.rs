//! The rules that read the deal: extra cards, and ranks made wild by what fell where.
//!
//! They turn printed faces into the faces that play, so the evaluator needs to know none of them.

use super::layout::Layout;
use super::seats::Seat;
use crate::cards::{BLANK_FACE, WILD_FACE, unsuited_face};
use crate::lanes::{Kernel, Lanes, Row};
use crate::plan::Plan;
use crate::rules::Lowest;

/// Equals the low nibble of no face.
const NO_RANK: u8 = 16;

/// Each seat gets its own copy of the board, its cards, and room for extra ones.
pub fn seats(plan: &Plan, layout: &Layout) -> Vec<Seat> {
    let extras = layout.pool.len().min(plan.dealing.face_up.len());
    let mut end = 0;
    let mut next = |size: usize| {
        end += size;
        end - size..end
    };
    let sizes = layout.hands.iter().map(|hand| hand.len() + extras * !hand.is_empty() as usize);
    sizes.map(|own| Seat { board: next(layout.board.len()), own: next(own) }).collect()
}

pub struct Resolve<'a> {
    pub plan: &'a Plan,
    pub layout: &'a Layout,
    pub seats: &'a [Seat],
    pub cards: &'a [Row],
    pub resolved: &'a mut [Row],
}

#[inline(always)]
fn rank<V: Lanes>(card: Row) -> V {
    V::load(card) & V::all8(15)
}

#[inline(always)]
fn is_natural<V: Lanes>(card: Row) -> V {
    V::all8(13).gt8(rank(card))
}

#[inline(always)]
fn make_wild<V: Lanes>(card: &mut Row, mask: V) {
    *card = (mask & is_natural(*card)).pick(V::all8(WILD_FACE), V::load(*card)).row();
}

impl Resolve<'_> {
    /// The rank dealt face up next after the last face-up `leader`. Up cards go round by round.
    #[inline(always)]
    fn followed<V: Lanes>(&self, leader: usize) -> V {
        let (mut followed, mut just_shown) = (V::all8(NO_RANK), V::zero());
        for &place in &self.plan.dealing.face_up {
            for hand in &self.layout.hands {
                if place < hand.len() {
                    let rank = rank::<V>(self.cards[hand.start + place]);
                    let shown = rank.eq8(V::all8(unsuited_face(leader)));
                    followed = shown.pick(V::all8(NO_RANK), just_shown.pick(rank, followed));
                    just_shown = shown;
                }
            }
        }
        followed
    }

    /// Hands out the pool, in the order that cards of rank `earner` showed.
    #[inline(always)]
    fn deal_extras<V: Lanes>(&mut self, earner: usize) {
        let mut handed_out = [V::zero(); 2];
        for &place in &self.plan.dealing.face_up {
            for (hand, seat) in self.layout.hands.iter().zip(self.seats) {
                if place >= hand.len() {
                    continue;
                }
                let earned =
                    rank::<V>(self.cards[hand.start + place]).eq8(V::all8(unsuited_face(earner)));
                let mut extra = V::all8(BLANK_FACE);
                for (turn, &card) in self.cards[self.layout.pool.clone()].iter().enumerate() {
                    let due = handed_out[0].eq8(V::all8(turn as u8))
                        & handed_out[1].eq8(V::all8((turn >> 8) as u8));
                    extra = (earned & due).pick(V::load(card), extra);
                }
                handed_out[0] = handed_out[0].sub8(earned);
                handed_out[1] = handed_out[1].sub8(earned & handed_out[0].eq8(V::zero()));
                for slot in &mut self.resolved[seat.own.start + hand.len()..seat.own.end] {
                    let free = V::load(*slot).eq8(V::all8(BLANK_FACE));
                    *slot = free.pick(extra, V::load(*slot)).row();
                    extra = free.pick(V::all8(BLANK_FACE), extra);
                }
            }
        }
    }
}

impl Kernel for Resolve<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let dealing = &self.plan.dealing;
        let board = &self.cards[self.layout.board.clone()];
        for (hand, seat) in self.layout.hands.iter().zip(self.seats) {
            self.resolved[seat.board.clone()].copy_from_slice(board);
            let (dealt, extras) = self.resolved[seat.own.clone()].split_at_mut(hand.len());
            dealt.copy_from_slice(&self.cards[hand.clone()]);
            extras.fill(V::all8(BLANK_FACE).row());
        }
        if let Some(earner) = dealing.extra_card {
            self.deal_extras::<V>(earner);
        }
        let followed = match dealing.follow {
            Some(leader) => self.followed(leader),
            None => V::all8(NO_RANK),
        };
        let turned = match dealing.wild_board {
            Some(place) if place < board.len() => rank(board[place]),
            _ => V::all8(NO_RANK),
        };
        for card in self.resolved.iter_mut() {
            let rank = rank::<V>(*card);
            let tame = (V::table(self.plan.wild_suits).look(rank) & V::load(*card)).eq8(V::zero());
            make_wild(card, tame.eq8(V::zero()) | rank.eq8(followed) | rank.eq8(turned));
        }
        let Some(among) = dealing.wild_lowest else { return };
        for seat in self.seats {
            // Faces number ranks from the ace down, so the lowest is the largest. 0 is none.
            let mut lowest = V::zero();
            for (place, &card) in self.resolved[seat.own.clone()].iter().enumerate() {
                if among == Lowest::Hand || !dealing.face_up.contains(&place) {
                    lowest = lowest.max8(rank::<V>(card).add8(V::all8(1)) & is_natural(card));
                }
            }
            for card in &mut self.resolved[seat.board.start..seat.own.end] {
                make_wild(card, rank::<V>(*card).add8(V::all8(1)).eq8(lowest));
            }
        }
    }
}
