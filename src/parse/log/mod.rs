//! The game's log, as one stream of [`event`]s for both a pasted [`piece`] and the review of a
//! [`whole`] file. A few tags are known and every other line is passed over, since the game and
//! other modules write of ports and serial numbers too.

mod bombs;
mod event;
mod line;
mod lines;
mod module;
pub(super) mod piece;
mod shuffle;
#[cfg(test)]
mod tests;
mod whole;
mod widgets;

pub use line::{STAMP_WORDS, line_starts};
pub use lines::MAX_LINE;
pub use shuffle::LoggedShuffle;
pub use whole::{LogError, LogReader, MAX_BOMBS, MAX_MODULES, MAX_PRESSES};
