//! The slots of a deal.

use std::ops::Range;

use crate::cards::Card;
use crate::plan::Plan;

/// Where each card of a deal lies: the board, each seat in turn, then a pool of extra cards.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub board: Range<usize>,
    pub hands: Vec<Range<usize>>,
    pub pool: Range<usize>,
}

impl Layout {
    pub fn new(board: usize, hands: impl IntoIterator<Item = usize>) -> Layout {
        let mut end = board;
        let hands: Vec<_> = hands
            .into_iter()
            .map(|size| {
                end += size;
                end - size..end
            })
            .collect();
        Layout { board: 0..board, hands, pool: end..end }
    }

    /// Sets aside as many cards as face-up cards could earn, of the `spare` that are left over.
    /// `known` has the card in each slot, where it is known.
    pub fn with_pool(mut self, plan: &Plan, known: &[Option<Card>], spare: usize) -> Layout {
        if let Some(rank) = plan.dealing.extra_card {
            let earners: u16 = plan.dealing.deck[4 * rank..][..4].iter().sum();
            let places = &plan.dealing.face_up;
            let shown = self
                .hands
                .iter()
                .flat_map(|hand| places.iter().filter_map(|&at| hand.clone().nth(at)));
            let could_earn =
                shown.filter(|&slot| known[slot].is_none_or(|card| card as usize / 4 == rank));
            self.pool.end += could_earn.count().min(earners as usize).min(spare);
        }
        self
    }

    pub fn slots(&self) -> usize {
        self.pool.end
    }
}
