//! The wildodds engine: it evaluates, deals and counts poker hands, and knows nothing of Python.
//!
//! [`Rules`] compile to a [`Plan`]. A [`Spot`] adds the cards that are known, and a [`Sampler`]
//! or an [`Enumerator`] answers a [`Question`] about it in integer counts.
//! docs/engine.md has the method.

pub mod cards;
mod count;
mod deal;
mod enumerate;
mod error;
mod evaluate;
mod lanes;
mod plan;
mod run;
mod sample;
mod score;
mod score_many;
mod spot;
mod tally;
pub mod video_poker;
mod ways;

pub use enumerate::Enumerator;
pub use error::{Error, Result};
pub use evaluate::{Reading, Score};
pub use lanes::Backend;
pub use plan::{Lowest, Plan, Ranking, Rules};
pub use run::Control;
pub use sample::{Sample, Sampler};
pub use score::Shown;
pub use score_many::{Number, as_card, as_cards};
pub use spot::{Combo, Holding, Spot};
pub use tally::Question;

#[cfg(test)]
mod tests;
