//! What a kernel knows of its game when it is compiled.
//!
//! The evaluator is written once and asks a `Style` which rules are in play. The common games get
//! styles whose answers are constants, so the compiler drops every rule that they do not use.

use crate::plan::{Plan, Ranking};

#[derive(Clone, Copy)]
pub struct Style<'a, const KIND: u8>(pub &'a Plan);

/// Any game at all.
pub const ANY: u8 = 0;
/// The best five cards win, from a deck with each card once and none wild.
pub const NATURAL: u8 = 1;
/// The same with wilds, which copy no card in a flush.
pub const WILD: u8 = 2;
/// The same with any number of each card, and any wilds as aces in a flush.
pub const COPIES: u8 = 3;

pub fn style_of(plan: &Plan) -> u8 {
    let rules = &plan.rules;
    let plain = matches!(rules.ranking, Ranking::High | Ranking::HighLow)
        && rules.cards_played == 5
        && plan.largest_group_wins
        && !(plan.has_bugs || rules.natural_wins);
    match (plain, plan.most_copies, plan.has_wilds, rules.double_ace_flush) {
        (true, ..=1, false, _) => NATURAL,
        (true, ..=1, true, false) => WILD,
        (true, _, false, _) | (true, _, _, true) => COPIES,
        _ => ANY,
    }
}

impl<const KIND: u8> Style<'_, KIND> {
    #[inline(always)]
    pub fn wilds(self) -> bool {
        if KIND == ANY { self.0.has_wilds } else { KIND != NATURAL }
    }

    #[inline(always)]
    pub fn double_ace_flush(self) -> bool {
        if KIND == ANY { self.0.rules.double_ace_flush } else { KIND == COPIES }
    }

    #[inline(always)]
    pub fn flushes_repeat_ranks(self) -> bool {
        if KIND == ANY { self.0.most_copies > 1 || self.double_ace_flush() } else { KIND == COPIES }
    }

    #[inline(always)]
    pub fn bugs(self) -> bool {
        KIND == ANY && self.0.has_bugs
    }

    #[inline(always)]
    pub fn natural_wins(self) -> bool {
        KIND == ANY && self.0.rules.natural_wins
    }

    #[inline(always)]
    pub fn largest_group_wins(self) -> bool {
        KIND != ANY || self.0.largest_group_wins && !self.0.rules.natural_wins
    }

    #[inline(always)]
    pub fn played(self) -> usize {
        if KIND == ANY { self.0.rules.cards_played } else { 5 }
    }

    #[inline(always)]
    pub fn ranks_by(self, ranking: Ranking) -> bool {
        KIND == ANY && self.0.rules.ranking == ranking
    }
}
