//! What a kernel knows of its game when it is compiled.
//!
//! The evaluator is written once and asks a `Style` which rules are in play. The common games get
//! styles whose answers are constants, so the compiler drops every rule that they do not use.

use crate::plan::{Plan, Ranking};

#[derive(Clone, Copy)]
pub struct Style<'a, const KIND: u8>(pub &'a Plan);

/// Any game at all.
pub const ANY: u8 = 0;
/// The best five cards win, from a deck that may have wilds and two of each card.
pub const WILD: u8 = 1;
/// The same, with each card once and none wild.
pub const NATURAL: u8 = 2;

pub fn style_of(plan: &Plan) -> u8 {
    let rules = &plan.rules;
    let plain = matches!(rules.ranking, Ranking::High | Ranking::HighLow)
        && rules.cards_played == 5
        && plan.largest_group_wins
        && plan.most_copies <= 2
        && !(plan.has_bugs || rules.natural_wins);
    match (plain, plan.has_wilds || plan.most_copies > 1) {
        (false, _) => ANY,
        (true, true) => WILD,
        (true, false) => NATURAL,
    }
}

impl<const KIND: u8> Style<'_, KIND> {
    #[inline(always)]
    pub fn wilds(self) -> bool {
        KIND != NATURAL && self.0.has_wilds
    }

    /// How many copies of one card a flush must be ready for.
    #[inline(always)]
    pub fn copies(self) -> usize {
        match KIND {
            NATURAL => 1,
            WILD => 2,
            _ => 5,
        }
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
