//! The game's log, read a line at a time. [`Line`] knows a few tags and passes over every other
//! line, since the game and other modules write of ports and serial numbers too.

mod bombs;
mod event;
mod line;
pub(super) mod piece;
#[cfg(test)]
mod tests;
mod widgets;

pub use bombs::{Bombs, LoggedBomb};
pub use line::{Line, STAMP_WORDS, Tag, line_starts, may_be_tag};
