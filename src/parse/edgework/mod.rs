//! A bomb as people and Twitch Plays write it.
//!
//! A text goes through five steps:
//! 1. [`word`] classifies each token by looking it up in a table.
//! 2. [`scanner`] groups words into [`term`]s. It tries a recognizer for each subject: [`serial`],
//!    [`aside`], [`plate`], [`indicator`], [`every_port`], [`count`], and last [`fallback`].
//! 3. [`retraction`] drops what the writer took back with "no wait" or "I mean".
//! 4. [`scope`] decides which items each count, "no", "lit" and heading applies to.
//! 5. [`free_text`], or [`listed`] for a field with one input, adds up the [`ports`] and the
//!    [`lights`]. [`unique`] picks the serial number, the limits and the color.
//!
//! Whatever is unknown, left over or ambiguous after that becomes a doubt.

mod aside;
mod count;
mod every_port;
mod fallback;
pub(super) mod free_text;
mod indicator;
mod lights;
pub mod listed;
mod plate;
mod ports;
mod retraction;
mod scan;
mod scanner;
mod scope;
mod serial;
mod spelling;
mod term;
#[cfg(test)]
pub mod tests;
mod unique;
mod word;

pub use term::Topic;
pub use word::label;

/// The letter or digit at the cursor, in lower case. It may be spelled out, as in `delta` or `six`.
pub fn character(cursor: super::token::Cursor<'_>) -> Option<char> {
    spelling::character(&word::classify(cursor.get(..1)?), cursor).map(|(character, _)| character)
}
