//! Readers for what people type and what the game logs.
//!
//! Typed text first loses its [`markup`] and is split into [`token`]s. Each grammar then walks the
//! tokens with a cursor, and calls the shared [`noun`] readers. Whatever could change an answer and
//! cannot be read for certain comes back as a typed [`Doubt`], which `wording` puts into a sentence.
//! Every reader is linear in its input.

pub mod bets;
pub mod command;
mod doubt;
pub mod edgework;
pub mod line;
pub mod log;
pub mod markup;
pub mod noun;
mod port_names;
pub mod report;
pub mod results;
pub mod round;
pub mod table;
#[cfg(test)]
mod tests;
pub mod text;
pub mod token;

pub use doubt::{Candidate, Choice, Doubt, DoubtKind, Doubts, Unit};
