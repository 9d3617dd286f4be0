//! The game's log, as one stream of [`event`]s for both a pasted [`piece`] and the review of a
//! [`whole`] file. A few tags are known and every other line is passed over, since the game and
//! other modules write of ports and serial numbers too.

mod bombs;
mod event;
mod lines;
mod module;
pub(super) mod piece;
mod shuffle;
mod tag;
#[cfg(test)]
mod tests;
mod whole;
mod widgets;

pub use lines::MAX_LINE;
pub use shuffle::LoggedShuffle;
pub use tag::{STAMP_WORDS, line_starts};
pub use whole::{LogReader, MAX_BOMBS, MAX_MODULES, MAX_PRESSES};

/// Why a log is not reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogError {
    /// It has no line that the game or the module writes.
    NotALog,
    /// The line with this number is over [`MAX_LINE`].
    LineTooLong(usize),
    TooManyBombs,
    TooManyModules,
    TooManyPresses,
}
