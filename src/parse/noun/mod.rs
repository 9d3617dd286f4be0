//! One reader for each kind of thing that people name. Every grammar calls these, so a noun reads
//! the same in every field and in a chat.

pub mod amount;
pub mod card;
pub mod color;
pub mod limits;
pub mod outcome;
pub mod placard;
pub mod port;
pub mod serial;
pub mod side;

use std::ops::Range;

use super::token::{Cursor, Token, tokens_within};
use crate::bomb::{Color, Limits, Port, Serial};
use crate::game::Side;

/// The most tokens in a field that holds one noun, with the marks around it.
const MAX_TOKENS: usize = 100;

/// Reads a text that holds one noun and nothing else but marks, such as quotes or a full stop.
pub fn alone<T>(text: &str, read: impl FnOnce(&mut Cursor<'_>) -> Option<T>) -> Option<T> {
    let is_mark = |token: &Token<'_>| "\"'.,!()-_\r\n".contains(token.text);
    let mut tokens = tokens_within(text, MAX_TOKENS).ok()?;
    tokens.retain(|token| !is_mark(token));
    Cursor::new(&tokens).peek(read).filter(|(_, length)| *length == tokens.len()).map(|(it, _)| it)
}

/// A noun in a sentence that no grammar reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Serial(Serial),
    Limits(Limits),
    Port(Port),
    Color(Color),
    Side(Side),
    Amount(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub noun: Noun,
    pub tokens: Range<usize>,
    /// The word is only a typo or two from the noun's name.
    pub is_mistyped: bool,
}

/// The nouns of a sentence, in order.
pub fn mentions(tokens: &[Token<'_>]) -> Vec<Mention> {
    let ranges = placard::find(tokens).unwrap_or_default();
    let (mut mentions, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let here = Cursor::new(&tokens[at..]);
        let range = ranges.iter().find(|range| range.start == at);
        let exact = (range.and_then(|it| Some((Noun::Limits(it.limits()?), it.end - at))))
            .or_else(|| Some((Noun::Serial(serial::usual(token.text)?), 1)))
            .or_else(|| here.peek(|it| port::read(it).map(Noun::Port)))
            .or_else(|| here.peek(|it| color::read(it).map(Noun::Color)))
            .or_else(|| here.peek(|it| side::read(it).map(Noun::Side)))
            .or_else(|| here.peek(|it| amount::read(it).map(Noun::Amount)));
        let mistyped = || {
            let port = port::near_miss(token.text).map(Noun::Port);
            Some((port.or_else(|| color::near_miss(token.text).map(Noun::Color))?, 1))
        };
        let Some((noun, length)) = exact.or_else(mistyped) else {
            at += 1;
            continue;
        };
        mentions.push(Mention { noun, tokens: at..at + length, is_mistyped: exact.is_none() });
        at += length;
    }
    mentions
}
