//! Exact counts of one hand's cells, where there are far too many hands to enumerate.

mod automata;
mod highs;
mod lows;

use crate::Result;
use crate::cards::{ACE, BUG, KINDS, MOST_HELD, category};
use crate::plan::{Plan, Ranking};
use crate::run::Control;
use crate::spot::Spot;
use crate::tally::{CELLS, summed};
use crate::ways::choose;
use highs::Fold;

/// By the number of cards drawn, the ways to draw them.
type Ways = [u128; MOST_HELD + 1];

/// The ways to draw from both, up to `most` cards in all.
fn times(a: &Ways, b: &Ways, most: usize) -> Ways {
    let mut product = [0; MOST_HELD + 1];
    for (drawn, &step) in b[..=most].iter().enumerate().filter(|term| *term.1 > 0) {
        product[drawn..=most].iter_mut().zip(a).for_each(|(sum, ways)| *sum += ways * step);
    }
    product
}

/// Cards that count alike: some in the hand already, and some left to draw.
#[derive(Clone, Copy, Default, PartialEq)]
struct Alike {
    held: usize,
    left: usize,
}

impl Alike {
    fn and(self, other: Alike) -> Alike {
        Alike { held: self.held + other.held, left: self.left + other.left }
    }

    fn draws(self, most: usize) -> impl Iterator<Item = (usize, u128)> {
        (0..=self.left.min(most)).map(move |drawn| (drawn, choose(self.left, drawn)))
    }

    /// The ways to end up with each number of them, where `cap` stands for that many or more.
    fn by_count(self, cap: usize, most: usize) -> Vec<(usize, Ways)> {
        let mut all: Vec<(usize, Ways)> = Vec::new();
        for (drawn, ways) in self.draws(most) {
            let count = (self.held + drawn).min(cap);
            if all.last().is_none_or(|last| last.0 != count) {
                all.push((count, [0; MOST_HELD + 1]));
            }
            all.last_mut().into_iter().for_each(|last| last.1[drawn] = ways);
        }
        all
    }
}

/// Where one hand's cards come from.
struct Source<'a> {
    plan: &'a Plan,
    naturals: [[Alike; 4]; 13],
    wilds: Alike,
    bugs: Alike,
    size: usize,
    drawn: usize,
}

impl<'a> Source<'a> {
    fn of(spot: &'a Spot) -> Self {
        let (plan, wild) = (&spot.plan, &spot.plan.rules.wild);
        let kind = |card: usize| Alike {
            held: spot.known.iter().filter(|&&known| known == Some(card as u8)).count(),
            left: spot.deck[card] as usize,
        };
        let natural = |card: usize| if wild[card] { Alike::default() } else { kind(card) };
        Source {
            plan,
            naturals: std::array::from_fn(|rank| {
                std::array::from_fn(|suit| natural(4 * rank + suit))
            }),
            wilds: (0..KINDS)
                .filter(|&card| wild[card])
                .map(kind)
                .fold(Alike::default(), Alike::and),
            bugs: kind(BUG as usize),
            size: spot.known.len(),
            drawn: spot.open.len(),
        }
    }

    fn highs(&self, control: &mut Control) -> Result<Vec<u128>> {
        let rules = &self.plan.rules;
        let mut starts = Vec::new();
        for (wilds, wild_ways) in self.wilds.by_count(5, self.drawn) {
            for (bugs, bug_ways) in self.bugs.by_count(5, self.drawn) {
                starts.push((wilds, bugs, times(&wild_ways, &bug_ways, self.drawn)));
            }
        }
        starts.retain(|start| start.2[..=self.drawn].iter().any(|&ways| ways > 0));
        // A task is a number of wilds and bugs, a category, and a set of suits whose aces are held.
        let ranks = 13 - rules.ace_below;
        let work = |sums: &mut Vec<u128>, task: u64, stop: &_| {
            let (aces, target) = (task as u8 % 16, task as usize / 16 % category::COUNT);
            let (wilds, bugs, start) = &starts[task as usize / 16 / category::COUNT];
            let splits = Fold::splits_by_aces(self.plan, target) && wilds + bugs < 3;
            if splits || aces == 0 {
                let fold = Fold::new(self, start, *wilds, *bugs, target);
                let avoiding = fold.avoiding(splits.then_some(aces), stop);
                sums[14 * target..].iter_mut().zip(avoiding).for_each(|(sum, hands)| *sum += hands);
            }
        };
        let tasks = (starts.len() * category::COUNT * 16) as u64;
        let sums = control.run(tasks, f64::INFINITY, || vec![0; 14 * category::COUNT], work)?;
        let avoiding = summed(sums.whole()?);

        let (mut counts, mut below) = (vec![0; CELLS], 0);
        for &target in &rules.order {
            let avoiding = &avoiding[14 * target..];
            let runs = matches!(target, category::STRAIGHT | category::STRAIGHT_FLUSH);
            let above = if runs { rules.cards_played - 1 } else { 0 };
            for i in 0..ranks {
                counts[13 * target + ACE.min(ACE - i + above)] += avoiding[i] - avoiding[i + 1];
            }
            // What is left is led by no rank that was read: the run that ends in a low ace.
            counts[13 * target + rules.ace_below + above.saturating_sub(1)] +=
                avoiding[ranks] - below;
            below = avoiding[0];
        }
        Ok(counts)
    }
}

impl Spot {
    /// The counts of `Question::Cells`, by a fold. None unless there is one seat, which plays any
    /// of its cards, with the same wilds in every deal.
    pub fn fold(&self, control: &mut Control) -> Result<Option<Vec<u128>>> {
        let rules = &self.plan.rules;
        if self.layout.hands.len() > 1
            || !self.ranges.is_empty()
            || self.plan.reads_the_deal
            || rules.use_hole.is_some()
        {
            return Ok(None);
        }
        let source = Source::of(self);
        let has_high = matches!(rules.ranking, Ranking::High | Ranking::HighLow);
        let mut counts = if has_high { source.highs(control)? } else { Vec::new() };
        if rules.ranking != Ranking::High {
            counts.extend(lows::count(&source, control)?);
        }
        Ok(Some(counts))
    }
}

#[cfg(test)]
mod tests;
