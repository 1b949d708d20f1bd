//! `wildodds.score`, where the cost of the call itself is what counts.
//!
//! It takes only the easy cases: a list or tuple of ints, or tidy text. All else, and every
//! error, goes to the Python function, which reads cards as people type them.

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyList, PyString, PyTuple};
use pyo3::{ffi, intern};
use wildodds_core::Score;
use wildodds_core::cards::{Card, RANK_LETTERS};
use wildodds_core::limits::MOST_HELD;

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
            // SAFETY: `item` suits the type of `cards`, and `at` is within its size. A tuple
            // cannot change, a list is locked, and no Python code runs, so the borrowed item stays
            // alive. An exact int cannot raise.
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
            // A user can force the GIL off. In a Python that always has it, this lock is no code.
            return with_critical_section(cards, || {
                self.read_items(cards, list.len(), ffi::PyList_GetItem)
            });
        }
        if let Ok(tuple) = cards.cast_exact::<PyTuple>() {
            return self.read_items(cards, tuple.len(), ffi::PyTuple_GetItem);
        }
        let mut text = cards.cast_exact::<PyString>().ok()?.to_str().ok()?.as_bytes();
        while let [rank, suit, rest @ ..] = text {
            let rank = RANK_LETTERS.iter().position(|letter| letter == rank)?;
            self.push(4 * rank + b"cdhs".iter().position(|letter| letter == suit)?)?;
            text = rest.strip_prefix(b" ").unwrap_or(rest);
        }
        text.is_empty().then_some(())
    }
}

/// What Python hands over as it loads: the default game's plan, and the function for hard cases.
struct Helpers {
    plain: Py<Plan>,
    slowly: Py<PyAny>,
}

static HELPERS: PyOnceLock<Helpers> = PyOnceLock::new();

#[pyfunction]
pub fn prepare_score(py: Python<'_>, plain: Py<Plan>, slowly: Py<PyAny>) {
    HELPERS.get_or_init(py, || Helpers { plain, slowly });
}

#[inline]
fn quickly(
    cards: &Bound<'_, PyAny>,
    game: Option<&Bound<'_, PyAny>>,
    plain: &Plan,
) -> Option<Score> {
    let mut hand = Typed::default();
    hand.read(cards)?;
    let score = |plan: &Plan| plan.plan.score(plan.backend, &hand.cards[..hand.size]);
    let Some(game) = game else { return score(plain) };
    // Where `plan_of` keeps it. The first call for a game goes the slow way, which puts it there.
    score(game.getattr(intern!(cards.py(), "_plan_of")).ok()?.cast_exact::<Plan>().ok()?.get())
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
    let helpers =
        HELPERS.get(cards.py()).ok_or_else(|| PyImportError::new_err("Use wildodds.score."))?;
    if let Some(score) = half.is_none().then(|| quickly(cards, game, helpers.plain.get())).flatten()
    {
        return Ok(score);
    }
    helpers.slowly.bind(cards.py()).call1((cards, game, half))?.extract()
}
