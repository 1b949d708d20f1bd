//! Writing a range of two-card hands in the usual notation, such as `QQ+,A5s-A2s,7h6h:0.5`.

use std::cmp::Reverse;
use std::fmt::Write;

use wildodds_rules::{ACE, Card, Deck, KINDS, NAMES, Rank};

use crate::table::Combo;

const SUFFIXES: [&str; 3] = ["", "s", "o"];
/// Above any `Class::index`.
const CLASSES: usize = 3 * 13 * 13;

/// A square of the 13 by 13 grid. They sort as they are written: pairs, suited, offsuit, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    /// A place in `SUFFIXES`.
    suffix: usize,
    high: Reverse<Rank>,
    low: Reverse<Rank>,
}

impl Class {
    /// A joker has none.
    fn of([low, high]: [Card; 2]) -> Option<Class> {
        let is_suited = high.suit() == low.suit();
        let (high, low) = (Reverse(high.rank()?), Reverse(low.rank()?));
        Some(Class { suffix: if high == low { 0 } else { 2 - is_suited as usize }, high, low })
    }

    fn index(self) -> usize {
        (self.suffix * 13 + self.high.0.index()) * 13 + self.low.0.index()
    }

    /// Whether a plus or a dash runs from this one down to the other.
    fn is_above(&self, next: &Class) -> bool {
        self.suffix == next.suffix
            && (self.suffix == 0 || self.high == next.high)
            && self.low.0.index() == next.low.0.index() + 1
    }

    fn is_top(self) -> bool {
        self.low.0 == ACE || (self.suffix > 0 && self.low.0.index() + 1 == self.high.0.index())
    }

    fn name(self) -> String {
        format!("{}{}{}", char::from(self.high.0), char::from(self.low.0), SUFFIXES[self.suffix])
    }
}

/// What follows each part of a weight, with the number as Python writes it.
fn write_weight(text: &mut String, weight: f64) {
    text.clear();
    if weight != 1.0 {
        write!(text, ":{weight:?}").expect("a string takes any text");
    }
    if text.as_bytes().iter().rev().nth(1) == Some(&b'-') {
        text.insert(text.len() - 1, '0');
    }
}

/// Text that reads back as these combos, which the deck can deal. Each has its lower card first.
pub fn short_form(mut combos: Vec<Combo>, deck: &Deck) -> String {
    let (mut sizes, mut dealable) = ([0; CLASSES], 0);
    for cards in Card::all().flat_map(|high| (0..=high.0).map(move |low| [Card(low), high])) {
        if (Combo { cards, weight: 1.0 }).ways(deck) > 0 {
            dealable += 1;
            Class::of(cards).into_iter().for_each(|class| sizes[class.index()] += 1);
        }
    }
    // Positive floats sort as their bits do.
    combos.sort_unstable_by_key(|it| Reverse((it.weight.to_bits(), it.cards[1], it.cards[0])));
    let (mut text, mut weight, mut whole) = (String::new(), String::new(), Vec::new());
    let (mut held, names) = ([0; CLASSES], &NAMES[NAMES.len() - KINDS..]);
    for alike in combos.chunk_by(|a, b| a.weight == b.weight) {
        write_weight(&mut weight, alike[0].weight);
        let mut write = |first: &str, second: &str| text.extend([first, second, &weight, ","]);
        if alike.len() == dealable {
            write("random", "");
            break;
        }
        let classes = alike.iter().filter_map(|combo| Class::of(combo.cards));
        classes.clone().for_each(|class| held[class.index()] += 1);
        let is_whole = |class: &Class| held[class.index()] == sizes[class.index()];
        whole.extend(classes.clone().filter(is_whole));
        whole.sort_unstable();
        whole.dedup();
        for run in whole.chunk_by(Class::is_above) {
            match *run {
                [top, .., last] if top.is_top() => write(&last.name(), "+"),
                [top, .., last] => write(&(top.name() + "-"), &last.name()),
                _ => write(&run[0].name(), ""),
            }
        }
        for combo in alike.iter().filter(|it| !Class::of(it.cards).is_some_and(|it| is_whole(&it)))
        {
            let [low, high] = combo.cards.map(|card| &names[card.index()].0);
            write(high, low);
        }
        classes.for_each(|class| held[class.index()] = 0);
        whole.clear();
    }
    text.pop();
    text
}
