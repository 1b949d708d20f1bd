//! `wildodds.score`, where the cost of the call itself is what counts.
//!
//! It takes only the easy cases: a list or tuple of ints, or tidy text. All else, and every
//! error, goes to the Python function, which reads cards as people type them.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple};
use pyo3::{ffi, intern};
use wildodds_core::Score;
use wildodds_core::cards::{Card, MOST_HELD};

use crate::plan::Plan;

#[derive(Default)]
struct Typed {
    cards: [Card; MOST_HELD],
    size: usize,
}

impl Typed {
    #[inline]
    fn push(&mut self, card: usize) -> Option<()> {
        *self.cards.get_mut(self.size)? = card.try_into().ok()?;
        self.size += 1;
        Some(())
    }

    /// Reads a list or tuple through its C functions. PyO3's iterators add three calls into the
    /// interpreter for each item, which took longer than evaluating the hand.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn read_items(
        &mut self,
        cards: &Bound<'_, PyAny>,
        size: usize,
        item: unsafe extern "C" fn(*mut ffi::PyObject, ffi::Py_ssize_t) -> *mut ffi::PyObject,
    ) -> Option<()> {
        (0..size).try_for_each(|at| {
            // SAFETY: `item` suits the type of `cards`, and `at` is within its size. The GIL is held
            // and no Python code runs, so the borrowed item stays alive. An exact int cannot raise.
            let number = unsafe {
                let item = item(cards.as_ptr(), at as ffi::Py_ssize_t);
                (ffi::PyLong_CheckExact(item) != 0)
                    .then(|| ffi::PyLong_AsLongAndOverflow(item, &mut 0))
            };
            self.push(number? as usize)
        })
    }

    #[inline]
    fn read(&mut self, cards: &Bound<'_, PyAny>) -> Option<()> {
        if let Ok(list) = cards.cast_exact::<PyList>() {
            return self.read_items(cards, list.len(), ffi::PyList_GetItem);
        }
        if let Ok(tuple) = cards.cast_exact::<PyTuple>() {
            return self.read_items(cards, tuple.len(), ffi::PyTuple_GetItem);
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
    let mut hand = Typed::default();
    hand.read(cards)?;
    let score =
        |plan: &Py<Plan>| plan.get().plan.score(plan.get().backend, &hand.cards[..hand.size]);
    match game {
        Some(game) => score(plan_of(game)?.into_bound(py).as_unbound()),
        None => {
            let plain = || plan_of(&py.import("wildodds.game.game").ok()?.getattr("PLAIN").ok()?);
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
        .import("wildodds.engine.scores")?
        .call_method1("score_slowly", (cards, game, half))?
        .extract()
}
