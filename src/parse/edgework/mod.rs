//! A bomb as people and Twitch Plays write it.
//!
//! A text goes through five steps:
//! 1. [`word`] looks each token up in a table.
//! 2. [`scan`] makes runs of words into [`term`]s, with a recognizer for each subject: [`serial`],
//!    [`plate`], [`count`], [`indicator`], [`aside`] and [`single`].
//! 3. [`retraction`] drops what the writer took back with "no wait" or "I mean".
//! 4. [`scope`] decides which things each count, "no", "lit" and heading applies to.
//! 5. [`typed`] or [`listed`] adds up the [`ports`] and the [`lights`].
//!
//! Whatever is unknown, left over or ambiguous after that becomes a doubt.

mod aside;
mod candidates;
mod count;
mod every_port;
mod indicator;
mod lights;
pub mod listed;
mod plate;
mod ports;
mod retraction;
mod scan;
mod scope;
mod serial;
mod single;
mod spelling;
mod term;
#[cfg(test)]
pub mod tests;
pub(super) mod typed;
mod word;

pub use term::Topic;
pub use word::label;

/// The letter or digit at the cursor, in lower case. It may be spelled out, as in `delta` or `six`.
pub fn character(cursor: super::token::Cursor<'_>) -> Option<char> {
    spelling::character(&word::classify(cursor.get(..1)?), cursor).map(|(character, _)| character)
}
