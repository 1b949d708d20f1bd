//! A compiled game, and the scoring of cards that the caller has.

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use wildodds_core::cards::{Card, Deck, KINDS, category};
use wildodds_core::{self as engine, Backend, Lowest, Number, Ranking, Rules, Score};

use crate::call::{Checked, Run, guarded, named, to_the_end};

#[pyclass(frozen, module = "wildodds._core")]
pub struct Plan {
    pub plan: engine::Plan,
    /// Looked up once, for `score`.
    pub backend: Backend,
}

type Scored<'py> = (Bound<'py, PyArray1<Score>>, Option<usize>);

#[pymethods]
impl Plan {
    #[new]
    #[pyo3(signature = (
        *, deck, wild, hand_size, board_size, use_hole, cards_played, ranking, order,
        double_ace_flush, natural_wins, ace_below, face_up, wild_lowest, wild_board, follow,
        extra_card
    ))]
    #[allow(clippy::too_many_arguments)]
    fn new(
        deck: Checked<Deck>,
        wild: Checked<[bool; KINDS]>,
        hand_size: Checked<usize>,
        board_size: Checked<usize>,
        use_hole: Checked<Option<usize>>,
        cards_played: Checked<usize>,
        ranking: Checked<String>,
        order: Checked<[usize; category::COUNT]>,
        double_ace_flush: bool,
        natural_wins: bool,
        ace_below: Checked<usize>,
        face_up: Checked<Vec<usize>>,
        wild_lowest: Checked<Option<String>>,
        wild_board: Checked<Option<usize>>,
        follow: Checked<Option<usize>>,
        extra_card: Checked<Option<usize>>,
    ) -> PyResult<Self> {
        let rankings = [
            ("high", Ranking::High),
            ("ace-to-five", Ranking::AceToFive),
            ("deuce-to-seven", Ranking::DeuceToSeven),
            ("high-low", Ranking::HighLow),
        ];
        let lowests = [("hand", Lowest::Hand), ("hole", Lowest::Hole)];
        let rules = Rules {
            deck: deck.0,
            wild: wild.0,
            hand_size: hand_size.0,
            board_size: board_size.0,
            use_hole: use_hole.0,
            cards_played: cards_played.0,
            ranking: named(&ranking.0, &rankings)?,
            order: order.0,
            double_ace_flush,
            natural_wins,
            ace_below: ace_below.0,
            face_up: face_up.0,
            wild_lowest: wild_lowest.0.map(|word| named(&word, &lowests)).transpose()?,
            wild_board: wild_board.0,
            follow: follow.0,
            extra_card: extra_card.0,
        };
        Ok(Plan { plan: guarded(|| engine::Plan::new(rules))?, backend: Backend::best() })
    }

    fn showdown(
        &self,
        hands: Checked<Vec<Vec<Card>>>,
        board: Checked<Vec<Card>>,
        pool: Checked<Vec<Card>>,
        backend: Checked<String>,
    ) -> PyResult<Vec<(Vec<Score>, Vec<bool>)>> {
        let shown = guarded(|| {
            self.plan.showdown(Backend::named(&backend.0)?, &hands.0, &board.0, &pool.0)
        })?;
        Ok(shown.into_iter().map(|seat| (seat.scores, seat.wild)).collect())
    }

    fn read(&self, score: Checked<Score>, half: Checked<usize>) -> Option<(usize, Vec<usize>)> {
        self.plan.read(score.0, half.0).map(|reading| (reading.category, reading.ranks))
    }

    fn score_many<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        half: Checked<usize>,
        run: Run,
    ) -> PyResult<Scored<'py>> {
        macro_rules! try_each {
            ($($number:ty),*) => {$(
                if let Ok(hands) = hands.cast::<PyArray2<$number>>() {
                    return self.score_array(hands, half.0, run);
                }
            )*};
        }
        try_each!(u8, i64, i8, i32, u32, i16, u16, u64);
        Err(PyTypeError::new_err("hands must be a two-dimensional array of native integers."))
    }
}

impl Plan {
    fn score_array<'py, T: Element + Number + Sync>(
        &self,
        hands: &Bound<'py, PyArray2<T>>,
        half: usize,
        run: Run,
    ) -> PyResult<Scored<'py>> {
        if !hands.is_aligned() {
            return Err(PyTypeError::new_err("hands must be an aligned array."));
        }
        let (py, borrowed) = (hands.py(), hands.try_readonly()?);
        let hands = borrowed.as_array();
        let (rows, size) = hands.dim();
        // numpy's own call, so that too large an array is a MemoryError rather than a panic.
        let scores = py.import("numpy")?.call_method1("empty", (rows, "uint32"))?;
        let scores = scores.cast_into::<PyArray1<Score>>()?;
        let mut writable = scores.try_readwrite()?;
        let out = writable.as_slice_mut()?;
        let bad = to_the_end(py, run, |control| {
            let (backend, in_order) = (control.backend, hands.as_slice());
            let read = |first: usize, cards: &mut [Card]| match in_order {
                Some(numbers) => {
                    engine::as_cards(backend, &numbers[first * size..][..cards.len()], cards);
                }
                None => {
                    for (row, hand) in cards.chunks_exact_mut(size).enumerate() {
                        for (place, card) in hand.iter_mut().enumerate() {
                            *card = engine::as_card(hands[[first + row, place]]);
                        }
                    }
                }
            };
            self.plan.score_many(size, half, &read, out, control)
        })?;
        drop(writable);
        Ok((scores, bad))
    }
}
