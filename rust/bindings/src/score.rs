//! `wildodds.score`, where the cost of the call itself is what counts.
//!
//! It takes only the easy cases: a list or tuple of ints, or tidy text. All else, and every
//! error, goes to the Python function, which reads cards as people type them.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};
use wildodds_core::Score;
use wildodds_core::cards::{Card, MOST_HELD};

use crate::plan::Plan;

#[derive(Default)]
struct Hand {
    cards: [Card; MOST_HELD],
    size: usize,
}

impl Hand {
    #[inline]
    fn push(&mut self, card: usize) -> Option<()> {
        *self.cards.get_mut(self.size)? = card.try_into().ok()?;
        self.size += 1;
        Some(())
    }

    #[inline]
    fn push_number(&mut self, number: &Bound<'_, PyAny>) -> Option<()> {
        self.push(number.cast_exact::<PyInt>().ok()?.extract::<i64>().ok()? as usize)
    }

    #[inline]
    fn read(&mut self, cards: &Bound<'_, PyAny>) -> Option<()> {
        if let Ok(list) = cards.cast_exact::<PyList>() {
            return list.iter().try_for_each(|number| self.push_number(&number));
        }
        if let Ok(tuple) = cards.cast_exact::<PyTuple>() {
            return tuple.iter_borrowed().try_for_each(|number| self.push_number(&number));
        }
        let mut text = cards.cast_exact::<PyString>().ok()?.to_str().ok()?.as_bytes();
        while let [rank, suit, rest @ ..] = text {
            let rank = b"23456789TJQKA".iter().position(|letter| letter == rank)?;
            self.push(4 * rank + b"cdhs".iter().position(|letter| letter == suit)?)?;
            text = rest.strip_prefix(b" ").unwrap_or(rest);
        }
        text.is_empty().then_some(())
    }
}

#[inline]
fn quickly(cards: &Bound<'_, PyAny>, game: Option<&Bound<'_, PyAny>>) -> Option<Score> {
    static PLAIN: PyOnceLock<Option<Py<Plan>>> = PyOnceLock::new();
    let py = cards.py();
    let plan_of = |game: &Bound<'_, PyAny>| {
        Some(game.getattr(intern!(py, "_plan")).ok()?.cast_into_exact::<Plan>().ok()?.unbind())
    };
    let mut hand = Hand::default();
    hand.read(cards)?;
    let score =
        |plan: &Py<Plan>| plan.get().plan.score(plan.get().backend, &hand.cards[..hand.size]);
    match game {
        Some(game) => score(plan_of(game)?.into_bound(py).as_unbound()),
        None => {
            let plain = || plan_of(&py.import("wildodds.game").ok()?.getattr("PLAIN").ok()?);
            score(PLAIN.get_or_init(py, plain).as_ref()?)
        }
    }
}

/// A hand's worth as a bare int: of two hands in one game, the larger score wins.
///
/// `cards` is text or a list of card numbers. In a game with a board, any cards past `hand_size`
/// are the board. `half="low"` scores the low half of a high-low game, where 0 is no low.
#[pyfunction]
#[pyo3(signature = (cards, game=None, *, half=None))]
pub fn score(
    cards: &Bound<'_, PyAny>,
    game: Option<&Bound<'_, PyAny>>,
    half: Option<&Bound<'_, PyAny>>,
) -> PyResult<Score> {
    if let Some(score) = half.is_none().then(|| quickly(cards, game)).flatten() {
        return Ok(score);
    }
    cards
        .py()
        .import("wildodds.hands")?
        .call_method1("score_slowly", (cards, game, half))?
        .extract()
}
