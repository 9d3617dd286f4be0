//! What a player saw of a round.

pub(crate) mod seen;
mod sentence;

pub use sentence::seen_in_text;
