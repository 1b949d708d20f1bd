//! How a range of larger hands hits a board, and which cards block it.

use std::collections::BTreeMap;

use wildodds_kernel::{LANES, Plan, Row, Score, Table, cell_of, strength_of};
use wildodds_rules::category::{FLUSH, STRAIGHT, STRAIGHT_FLUSH};
use wildodds_rules::{BUG, Card, KINDS, Result, require};

use crate::table::{Control, PatternHand, Patterns, add_each, padded};

/// Shapes that one task takes.
const TASK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// For the first share.
    pub score: Score,
    /// Whether it has a hand for the second.
    pub has_second: bool,
    /// Whether a next card makes a flush, and how many ranks make a straight, up to two. Each must
    /// come to more than the board alone.
    pub draws_flush: bool,
    pub straight_ranks: u8,
}

pub struct Hits {
    pub weights: BTreeMap<Hit, f64>,
    /// For each card, the weight of the hands that hold it, once for each copy in them.
    pub holding: [f64; KINDS],
}

/// Values hands on a board, and on that board with each next card.
struct Judge<'a> {
    now: Table<'a>,
    then: Table<'a>,
    /// The next cards, each with the score of the board alone.
    coming: &'a [(Card, Score)],
    patterns: &'a Patterns,
}

impl Judge<'_> {
    fn add(&mut self, hands: &[(PatternHand, f64)], hits: &mut Hits) {
        let (plan, size) = (self.now.plan, self.patterns.size);
        for table in [&mut self.now, &mut self.then] {
            for (at, slot) in table.layout.hands[0].clone().enumerate() {
                let face = |lane: usize| plan.faces[hands[lane % hands.len()].0[at]].0;
                table.cards[slot] = Row(std::array::from_fn(face));
            }
        }
        self.now.judge();
        let categories: [_; 16] = std::array::from_fn(|top| plan.scorings[0].read_category(top));
        let (mut flushes, mut straights, mut scores) = ([false; LANES], [0_u16; LANES], [0; LANES]);
        for &(card, alone) in self.coming {
            self.then.cards[self.then.layout.board.end - 1] = plan.faces[card].row();
            self.then.judge();
            self.then.values[0][0].write(self.then.backend, &mut scores);
            for (lane, (hand, _)) in hands.iter().enumerate() {
                let Some(made @ (FLUSH | STRAIGHT | STRAIGHT_FLUSH)) =
                    categories[strength_of(scores[lane])]
                else {
                    continue;
                };
                let held = hand[..size].iter().filter(|&&one| one == card).count();
                if scores[lane] > alone && self.patterns.deck[card] as usize > held {
                    flushes[lane] |= made != STRAIGHT;
                    straights[lane] |= u16::from(made != FLUSH) << (card.0 / 4);
                }
            }
        }
        for (lane, (_, weight)) in hands.iter().enumerate() {
            let second = self.now.values.get(1).map(|seats| seats[0].score(lane));
            let hit = Hit {
                score: self.now.values[0][0].score(lane),
                has_second: second
                    .is_some_and(|score| plan.scorings[1].read_cell(cell_of(score)).is_some()),
                draws_flush: flushes[lane],
                straight_ranks: straights[lane].count_ones().min(2) as u8,
            };
            *hits.weights.entry(hit).or_default() += weight;
        }
    }
}

impl Patterns {
    /// With no board, only `holding` is filled in. `coming` has the cards that count as outs.
    pub fn hits(
        &self,
        plan: &Plan,
        board: &[Card],
        coming: &[(Card, Score)],
        control: &mut Control,
    ) -> Result<Hits> {
        let mut cards = board.iter().chain(coming.iter().map(|(card, _)| card));
        require!(cards.all(|&card| card <= BUG), "That is no card.");
        let mut now = Table::of_sizes(plan, control.backend, board.len(), self.size)?;
        let next = board.len() + coming.len().min(1);
        let mut then = Table::of_sizes(plan, control.backend, next, self.size)?;
        now.lay(board);
        then.lay(board);
        let start = || Judge { now: now.clone(), then: then.clone(), coming, patterns: self };
        let cost = self.hands as f64 * (20.0 + 5.0 * coming.len() as f64);
        let tasks = self.shapes.len().div_ceil(TASK).max(1);
        let none = || Hits { weights: BTreeMap::new(), holding: [0.0; KINDS] };
        let found = control.gather(tasks, cost, start, |judge, task, _| {
            let (mut hits, mut hands) = (none(), Vec::new());
            for shape in self.shapes.iter().skip(task * TASK).take(TASK) {
                shape.each(self.size, &self.deck, &mut |hand, ways, weight| {
                    let weight = weight * ways as u64 as f64;
                    hand.iter().for_each(|&card| hits.holding[card] += weight);
                    hands.extend((!board.is_empty()).then(|| (padded(hand), weight)));
                    true
                });
            }
            hands.chunks(LANES).for_each(|hands| judge.add(hands, &mut hits));
            hits
        })?;
        let mut all = none();
        for hits in found {
            add_each(&mut all.holding, &hits.holding);
            hits.weights.into_iter().for_each(|(hit, w)| *all.weights.entry(hit).or_default() += w);
        }
        Ok(all)
    }
}
