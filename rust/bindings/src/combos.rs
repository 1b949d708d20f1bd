//! Ranges of two-card hands, in the two forms that Python keeps them in.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyTuple};
use wildodds_engine::{self as engine, Combo};
use wildodds_rules::cards::{Card, Deck, JOKER, KINDS};

use crate::call::guarded;

/// In one order however it was typed, so that a seed deals it the same.
pub fn combos(range: &Bound<'_, PyAny>) -> PyResult<Vec<Combo>> {
    match range.is_instance_of::<PyTuple>() || range.is_instance_of::<PyList>() {
        true => from_masks(&range.extract::<Vec<_>>()?),
        false => Ok(from_packed(range.getattr(intern!(range.py(), "packed"))?.extract()?)),
    }
}

/// From a float for each of `itertools.combinations(range(52), 2)`.
fn from_packed(packed: &[u8]) -> Vec<Combo> {
    let (weights, cards) = (packed.as_chunks().0, JOKER.index());
    let mut combos = Vec::with_capacity(weights.len());
    for high in 0..cards {
        for low in 0..high {
            let place = low * (2 * cards - low - 1) / 2 + high - low - 1;
            let weight = weights.get(place).map_or(0.0, |&bytes| f64::from_ne_bytes(bytes));
            if weight > 0.0 {
                combos.push(Combo { cards: [low, high].map(Card::at), weight });
            }
        }
    }
    combos
}

/// None unless each is a plain number that is 0, or from `least` to 1.
#[pyfunction]
pub fn pack_weights<'py>(weights: &Bound<'py, PyList>, least: f64) -> Option<Bound<'py, PyBytes>> {
    let mut packed = Vec::with_capacity(8 * weights.len());
    for item in weights {
        let is_plain = item.is_instance_of::<PyFloat>() || item.is_instance_of::<PyInt>();
        let weight: f64 = is_plain.then(|| item.extract().ok())??;
        (weight == 0.0 || (least..=1.0).contains(&weight)).then_some(())?;
        packed.extend(weight.abs().to_ne_bytes());
    }
    Some(PyBytes::new(weights.py(), &packed))
}

#[pyfunction]
pub fn short_form(range: &Bound<'_, PyAny>, deck: Deck) -> PyResult<String> {
    let combos = combos(range)?;
    guarded(|| Ok(engine::short_form(combos, &deck)))
}

/// From weights, each with the mask of its combos: cards `a <= b` are bit `b * (b + 1) / 2 + a`.
fn from_masks(groups: &[(f64, Bound<'_, PyAny>)]) -> PyResult<Vec<Combo>> {
    const BITS: usize = KINDS * (KINDS + 1) / 2;
    let mut places = Vec::new();
    for (weight, mask) in groups {
        let py = mask.py();
        let bytes = mask.call_method1(
            intern!(py, "to_bytes"),
            (BITS.div_ceil(64) * 8, intern!(py, "little")),
        )?;
        for (word, &bytes) in
            bytes.cast::<PyBytes>()?.as_bytes().as_chunks::<8>().0.iter().enumerate()
        {
            let mut bits = u64::from_le_bytes(bytes);
            while bits != 0 {
                places.push((64 * word + bits.trailing_zeros() as usize, *weight));
                bits &= bits - 1;
            }
        }
    }
    places.sort_by_key(|place| place.0);
    let mut high = 0;
    let combo = |(place, weight): (usize, f64)| {
        while place > high * (high + 3) / 2 {
            high += 1;
        }
        Combo { cards: [place - high * (high + 1) / 2, high].map(Card::at), weight }
    };
    Ok(places.into_iter().map(combo).collect())
}
