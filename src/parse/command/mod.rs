//! A chat message, into a command, in two stages.
//!
//! The exact grammar takes the documented commands and bare inputs, and only where it understands
//! every word. Anything else is a [`sentence`], whose intent a classifier guesses.

mod cards;
mod channel;
mod deck;
mod exact;
mod inputs;
mod phrases;
pub mod sentence;
#[cfg(test)]
mod tests;

pub use self::channel::without_address;
use self::phrases::{CLOSERS, OPENERS};
use super::markup::Plain;
use super::noun::amount;
use super::token::{Cursor, Token, tokens};
use crate::chat::{Command, Query};

/// No command or sentence has more bytes. What does can only be pasted edgework.
const LONGEST_COMMAND: usize = 300;

pub fn read(message: &str) -> Command {
    let message = channel::without_own_replies(message);
    let Some(message) = message.as_deref().map(without_address) else {
        return Command::Chatter;
    };
    if message.is_empty() {
        return Command::Ask(Query::Again);
    }
    if message.len() > 2 * LONGEST_COMMAND {
        return inputs::pasted(message);
    }
    let text = Plain::new(message);
    if text.len() > LONGEST_COMMAND {
        return inputs::pasted(message);
    }
    let tokens = tokens(&text);
    let whole = Words { text: &text, tokens: &tokens };
    channel::twitch_line(whole)
        .or_else(|| exact::read(whole.without_fillers()))
        .unwrap_or_else(|| inputs::read(whole))
}

/// Some of a message's tokens, with the text that they lie in.
#[derive(Clone, Copy)]
struct Words<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
}

impl<'a> Words<'a> {
    fn cursor(self) -> Cursor<'a> {
        Cursor::new(self.tokens)
    }

    /// The tokens that `cursor` has still to read.
    fn rest(self, cursor: Cursor<'_>) -> Self {
        self.part(self.tokens.len() - cursor.len()..self.tokens.len())
    }

    fn part(self, range: std::ops::Range<usize>) -> Self {
        Self { tokens: &self.tokens[range], ..self }
    }

    fn as_str(self) -> &'a str {
        let ends = self.tokens.first().zip(self.tokens.last());
        ends.map_or("", |(first, last)| first.span().with(last.span()).of(self.text))
    }

    /// Whether the token at `at` is one of `words`. Nothing is before the first or after the last.
    fn is(self, at: impl Into<Option<usize>>, words: &[&str]) -> bool {
        let token = at.into().and_then(|at| self.tokens.get(at));
        token.is_some_and(|token| words.iter().any(|word| token.text.eq_ignore_ascii_case(word)))
    }

    /// Whether any of the phrases occurs.
    fn has(self, phrases: &[&str]) -> bool {
        (0..self.tokens.len()).any(|at| self.cursor().ahead(at).eat_any(phrases))
    }

    /// The lowest ordinal among the words, such as 2 for `second`.
    fn ordinal(self) -> Option<u32> {
        self.tokens.iter().filter_map(|token| amount::ordinal(&token.lower())).min()
    }

    /// Whether nothing is left but marks. A question mark counts as something.
    fn is_blank(self) -> bool {
        self.tokens.iter().all(|token| !token.is_word() && token.text != "?")
    }

    /// What follows the first of the phrases that these words start with.
    fn after(self, phrases: &[&str]) -> Option<Self> {
        let mut cursor = self.cursor();
        cursor.eat_any(phrases).then(|| self.rest(cursor).trimmed())
    }

    /// What comes before the longest of the phrases that these words end with.
    fn before(self, phrases: &[&str]) -> Option<Self> {
        const LONGEST_PHRASE: usize = 4;
        let count = self.tokens.len();
        let is_phrase = |at: &usize| {
            let mut end = self.cursor().ahead(*at);
            end.eat_any(phrases) && end.is_empty()
        };
        let start = (count.saturating_sub(LONGEST_PHRASE)..count).find(is_phrase)?;
        Some(self.part(0..start).trimmed())
    }

    /// Without the punctuation at either end.
    fn trimmed(mut self) -> Self {
        let is_punctuation = |token: &Token<'_>| ".,:;!\"\r\n".contains(token.text);
        loop {
            self.tokens = match self.tokens {
                [first, rest @ ..] if is_punctuation(first) => rest,
                [dash, rest @ ..]
                    if dash.text == "-" && rest.first().is_none_or(|it| !it.glued) =>
                {
                    rest
                }
                [rest @ .., last] if is_punctuation(last) || last.text == "-" => rest,
                _ => return self,
            };
        }
    }

    fn without_fillers(self) -> Self {
        let mut words = self.trimmed();
        // A filler alone is left standing, since `no` is also an answer.
        while let Some(rest) = words.after(&OPENERS).or_else(|| words.before(&CLOSERS))
            && !rest.tokens.is_empty()
        {
            words = rest;
        }
        words
    }
}
