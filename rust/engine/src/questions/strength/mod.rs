//! How strong an opponent is: the hands that a seat could hold now, put in order by their own equity,
//! and what the first seat takes against the best so many of them.

mod holdings;
mod ranked;
mod takings;

pub use holdings::Opponent;
pub use ranked::Strength;

#[cfg(test)]
mod tests;
