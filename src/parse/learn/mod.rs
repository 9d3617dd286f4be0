//! What a learner sends: their working, and their game's whole log.

mod event;
mod lines;
mod log_reader;
#[cfg(test)]
mod tests;

pub use lines::MAX_LINE;
pub use log_reader::{LogError, LogReader, MAX_BOMBS, MAX_MODULES, MAX_PRESSES};
