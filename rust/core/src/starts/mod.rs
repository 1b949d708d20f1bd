//! Each starting hand's share of the pot.
//!
//! One run tallies every seat of every deal. That leaves the rarest starts short of their margin long
//! after the rest have reached it, so the table is then dealt around each of those.

mod classes;
mod index;
mod kinds;
mod tally;

use std::collections::BTreeMap;

use crate::Result;
use crate::around::Around;
use crate::cards::{self, Card};
use crate::counts::POT;
use crate::error::require;
use crate::lanes::{Backend, LANES};
use crate::limits::MOST_STARTS;
use crate::margins::{Sums, of_mean};
use crate::run::{Control, Stop};
use crate::spot::Spot;
use crate::ways::choose;
use classes::{Classes, each_start, pile};
use index::{MOST_LISTED, sets};
pub use kinds::Kind;
use kinds::{KINDS, Kinds};
pub(crate) use tally::StartTally;

/// The run goes on until no more than this part of all starts is short of its margin.
const RARE: f64 = 0.05;

/// A start, or a kind of them: the ways to be dealt it, and its share of the pot.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing<T> {
    pub hand: T,
    pub ways: u128,
    pub equity: f64,
    pub margin: f64,
}

/// Any listed start that is short of `margin`, or was hardly dealt, gets deals of its own.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub margin: f64,
    pub seed: u64,
    /// One start to look at more closely, whose margin is no wider than the rest's.
    pub hand: Option<Vec<Card>>,
    pub hand_margin: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OneStart {
    pub equity: f64,
    pub margin: f64,
    /// The share of all starts that is as good or better.
    pub top: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StartTable {
    pub hand: Option<OneStart>,
    /// Best first. There are none for more than four cards.
    pub hands: Vec<Standing<Vec<Card>>>,
    pub kinds: Vec<Standing<Kind>>,
    /// The share of starts at or above a fair share: by hand where those are listed, or else by kind.
    pub playable: f64,
    /// Whether the kinds' `ways` were counted, and not estimated from the sample.
    pub is_counted: bool,
    /// Whether all four suits are alike, and the order of the cards is of no account.
    pub is_plain: bool,
    /// Those that were dealt around rare starts.
    pub more_deals: u64,
}

pub(crate) struct Starts {
    cards: usize,
    classes: Option<Classes>,
    kinds: Kinds,
}

impl Starts {
    pub fn new(spot: &Spot, cards: usize) -> Result<Starts> {
        require!(
            spot.is_random() && (1..=spot.plan.dealing.hand_size).contains(&cards),
            "A start is some of a random hand's cards."
        );
        let classes = (cards <= MOST_LISTED).then(|| Classes::new(spot, cards)).transpose()?;
        Ok(Starts { cards, classes, kinds: Kinds::new(&spot.plan, cards) })
    }

    /// How many sums a sample has.
    pub fn keys(&self) -> usize {
        self.classes.as_ref().map_or(KINDS, |classes| classes.firsts.len())
    }

    /// Roughly the nanoseconds that a seat adds to a deal.
    pub fn cost(&self) -> f64 {
        if self.classes.is_some() { 1.0 } else { 25.0 }
    }

    fn group_ways(classes: &Classes) -> Vec<u128> {
        let mut ways = vec![0; classes.firsts.len()];
        classes.each.iter().for_each(|class| ways[class.group] += class.ways);
        ways
    }

    /// The margin that all but the rarest starts have reached. It leans on how often each should have
    /// come, and on the scatter of all, so that a small sample already tells how many deals it takes.
    pub fn reach(&self, sums: &[Sums]) -> f64 {
        let all = sums.iter().copied().fold(Sums::default(), Sums::plus);
        let ways = self
            .classes
            .as_ref()
            .map_or_else(|| sums.iter().map(|one| one.tries.into()).collect(), Self::group_ways);
        let total = ways.iter().sum::<u128>() as f64;
        let margin = |(sums, &ways): (&Sums, &u128)| {
            let (tries, share) = (sums.tries as f64, ways as f64 / total);
            let variance =
                (sums.variance(POT) * tries + all.variance(POT) * 300.0) / (tries + 300.0);
            (of_mean(variance, share * all.tries as f64), share)
        };
        let mut margins: Vec<(f64, f64)> =
            sums.iter().zip(&ways).filter(|one| *one.1 > 0).map(margin).collect();
        margins.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut wider = 0.0;
        let passes = |&&(_, share): &&(f64, f64)| {
            wider += share;
            wider > RARE
        };
        margins.iter().find(passes).map_or(1.0, |found| found.0)
    }

    /// Deals around a start until its margin is reached. Where the seat matters, it takes each in turn.
    fn deal_around(
        &self,
        (spot, around): (&Spot, &mut Around),
        cards: &[Card],
        mut sums: Sums,
        goal: Goal,
        stop: &Stop,
    ) -> Sums {
        let takes_turns = spot.plan.dealing.reads_up_cards() || spot.draws.is_some();
        let seats = &spot.layout.hands[..if takes_turns { spot.layout.hands.len() } else { 1 }];
        let (mut stream, mut batches) = (goal.number << 32, 1);
        while (sums.tries < LANES as u64 || sums.margin(POT) > goal.margin) && !stop.asked() {
            for (seat, hand) in seats.iter().enumerate() {
                let faces = cards.iter().map(|&card| spot.plan.faces[card as usize]);
                stream += 1;
                around.fix(hand.clone().zip(faces), goal.seed, stream);
                for _ in 0..batches {
                    around.deal().units[seat]
                        .iter()
                        .flat_map(|side| side.0)
                        .for_each(|units| sums.add(units));
                }
            }
            batches = (sums.tries as usize / (16 * LANES * seats.len())).clamp(1, 256);
        }
        sums
    }

    /// The sums of one start, once it has the margin that is asked for it.
    fn of_hand(
        &self,
        spot: &Spot,
        cards: &[Card],
        sums: Sums,
        goal: Goal,
        control: &mut Control,
    ) -> Result<Sums> {
        let backend = control.backend;
        let work = |sums: &mut Sums, _, stop: &Stop| {
            *sums =
                self.deal_around((spot, &mut Around::new(spot, backend)), cards, *sums, goal, stop);
        };
        Ok(control.run(1, f64::INFINITY, || sums, work)?.whole()?[0])
    }

    fn top_up(
        &self,
        spot: &Spot,
        classes: &Classes,
        sums: &mut [Sums],
        (margin, seed): (f64, u64),
        control: &mut Control,
    ) -> Result<()> {
        let is_short =
            |&group: &usize| sums[group].tries < LANES as u64 || sums[group].margin(POT) > margin;
        let (short, backend): (Vec<usize>, _) =
            ((0..sums.len()).filter(is_short).collect(), control.backend);
        let work = |(around, found): &mut (Around, Vec<_>), task: u64, stop: &Stop| {
            let group = short[task as usize];
            let (cards, goal) = (
                &classes.each[classes.firsts[group]].cards,
                Goal { margin, seed, number: group as u64 },
            );
            found.push((group, self.deal_around((spot, around), cards, sums[group], goal, stop)));
        };
        let start = || (Around::new(spot, backend), Vec::new());
        let found =
            control.run(short.len() as u64, 1e6 * short.len() as f64, start, work)?.whole()?;
        let found: Vec<(usize, Sums)> = found.into_iter().flat_map(|state| state.1).collect();
        found.into_iter().for_each(|(group, more)| sums[group] = more);
        Ok(())
    }

    /// Visits the number of each hand's kind, in turn, as `each` gives the hands.
    fn with_kinds<T>(
        &self,
        spot: &Spot,
        backend: Backend,
        each: impl FnOnce(&mut dyn FnMut(&[Card], T)),
        mut visit: impl FnMut(usize, T),
    ) {
        let (mut table, mut waiting, mut numbers) =
            (self.kinds.table(backend), Vec::new(), [0; LANES]);
        let mut empty = |table: &mut _, waiting: &mut Vec<T>| {
            self.kinds.numbers(table, &mut numbers);
            numbers
                .iter()
                .zip(waiting.drain(..))
                .for_each(|(&number, item)| visit(number as usize, item));
        };
        each(&mut |cards, item| {
            for (row, &card) in table.cards.iter_mut().zip(cards) {
                row.0[waiting.len()] = spot.plan.faces[card as usize];
            }
            waiting.push(item);
            if waiting.len() == LANES {
                empty(&mut table, &mut waiting);
            }
        });
        empty(&mut table, &mut waiting);
    }

    fn kinds_of_classes(
        &self,
        spot: &Spot,
        classes: &Classes,
        sums: &[Sums],
        backend: Backend,
    ) -> Vec<Standing<Kind>> {
        let (mut kinds, ways) =
            (BTreeMap::<usize, (u128, f64, f64)>::new(), Self::group_ways(classes));
        let each = |add: &mut dyn FnMut(&[Card], usize)| {
            classes
                .firsts
                .iter()
                .enumerate()
                .for_each(|(group, &class)| add(&classes.each[class].cards, group))
        };
        self.with_kinds(spot, backend, each, |number, group| {
            let (kind, weight) = (kinds.entry(number).or_default(), ways[group] as f64);
            let (taken, reach) = (weight * sums[group].mean(POT), weight * sums[group].margin(POT));
            *kind = (kind.0 + ways[group], kind.1 + taken, kind.2 + reach * reach);
        });
        let standing = |(number, (ways, taken, squares)): (usize, (u128, f64, f64))| Standing {
            hand: self.kinds.read(number),
            ways,
            equity: (taken / ways as f64).min(1.0),
            margin: squares.sqrt() / ways as f64,
        };
        kinds.into_iter().map(standing).collect()
    }

    /// With whether their ways were counted, which takes too long past five cards.
    fn kinds_of_sample(
        &self,
        spot: &Spot,
        sums: &[Sums],
        backend: Backend,
    ) -> (Vec<Standing<Kind>>, bool) {
        let (sets, hands) =
            (sets(&spot.plan, self.cards), sums.iter().map(|one| one.tries as f64).sum::<f64>());
        let (is_counted, all) = (
            self.cards == 5 && sets.len() == 1,
            choose(cards::size(&spot.deck), self.cards) as f64,
        );
        let mut ways: Vec<u128> =
            sums.iter().map(|one| (all * one.tries as f64 / hands).ceil() as u128).collect();
        if is_counted {
            ways.fill(0);
            let each = |add: &mut dyn FnMut(&[Card], u128)| {
                each_start(&pile(spot), &sets, &mut [0; 5], 1, add)
            };
            self.with_kinds(spot, backend, each, |number, more| ways[number] += more);
        }
        let standing = |number: usize| Standing {
            hand: self.kinds.read(number),
            ways: ways[number],
            equity: sums[number].mean(POT),
            margin: sums[number].margin(POT),
        };
        ((0..KINDS).filter(|&number| sums[number].tries > 0).map(standing).collect(), is_counted)
    }

    pub fn table(
        &self,
        spot: &Spot,
        mut sums: Vec<Sums>,
        asked: &Wanted,
        control: &mut Control,
    ) -> Result<StartTable> {
        let (&Wanted { margin, seed, .. }, backend) = (asked, control.backend);
        require!(margin > 0.0 && asked.hand_margin > 0.0, "A margin is more than 0.");
        let tries = |sums: &[Sums]| sums.iter().map(|one| one.tries).sum::<u64>();
        let (dealt, mut hands, mut own) = (tries(&sums), Vec::new(), None);
        if let Some(cards) = &asked.hand {
            require!(cards.len() == self.cards, "That hand is no start of this size.");
            spot.plan.deck_without(cards.iter().copied())?;
            let goal = Goal { margin: asked.hand_margin, seed, number: MOST_STARTS as u64 * 2 };
            let faces = cards.iter().map(|&card| spot.plan.faces[card as usize]);
            own = Some(match &self.classes {
                Some(classes) => {
                    let group = classes.group_of[classes.index.number(faces)] as usize;
                    sums[group] = self.of_hand(spot, cards, sums[group], goal, control)?;
                    sums[group]
                }
                None => self.of_hand(spot, cards, Sums::default(), goal, control)?,
            });
        }
        let (mut kinds, is_counted) = match &self.classes {
            Some(classes) => {
                self.top_up(spot, classes, &mut sums, (margin, seed), control)?;
                hands.extend(classes.each.iter().map(|class| Standing {
                    hand: class.cards.clone(),
                    ways: class.ways,
                    equity: sums[class.group].mean(POT),
                    margin: sums[class.group].margin(POT),
                }));
                (self.kinds_of_classes(spot, classes, &sums, backend), true)
            }
            None => self.kinds_of_sample(spot, &sums, backend),
        };
        hands.sort_by(|a, b| b.equity.total_cmp(&a.equity));
        kinds.sort_by(|a, b| b.equity.total_cmp(&a.equity));
        let top = |least: f64| {
            if hands.is_empty() { at_least(&kinds, least) } else { at_least(&hands, least) }
        };
        let hand = own.zip(asked.hand.as_ref()).map(|(own, cards)| {
            let (equity, mut least) = (own.mean(POT), own.mean(POT));
            // Where hands are not listed, its own kind is among the top, whatever its average.
            let each = |add: &mut dyn FnMut(&[Card], ())| add(cards, ());
            self.with_kinds(spot, backend, each, |number, ()| {
                let kind = kinds
                    .iter()
                    .find(|kind| hands.is_empty() && kind.hand == self.kinds.read(number));
                least = kind.map_or(least, |kind| least.min(kind.equity));
            });
            OneStart { equity, margin: own.margin(POT), top: top(least) }
        });
        Ok(StartTable {
            playable: top(1.0 / spot.layout.hands.len() as f64),
            hand,
            hands,
            kinds,
            is_counted,
            is_plain: self.classes.as_ref().is_some_and(|classes| classes.is_plain),
            more_deals: tries(&sums) - dealt,
        })
    }
}

/// When to stop dealing around a start, and the streams to deal it from.
#[derive(Clone, Copy)]
struct Goal {
    margin: f64,
    seed: u64,
    number: u64,
}

/// The share of all starts that has this equity or more.
fn at_least<T>(standings: &[Standing<T>], equity: f64) -> f64 {
    let ways = |least: f64| {
        standings.iter().filter(|one| one.equity >= least).map(|one| one.ways).sum::<u128>()
    };
    ways(equity) as f64 / ways(0.0).max(1) as f64
}
