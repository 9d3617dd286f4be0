//! The tokenizer, and the cursor with which every grammar walks its tokens.

use std::ops::Deref;

use arrayvec::ArrayString;

use super::{Doubt, DoubtKind, Unit, port_names};
use crate::bomb::Port;

/// A word in lower case, on the stack. A word that does not fit becomes empty, and so matches nothing.
pub type Lower = ArrayString<24>;

/// A range of bytes in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// Both spans, and whatever lies between them.
    pub fn with(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.with(other) == self
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }
}

/// A run of letters and digits, or a single mark.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The byte at which it starts.
    pub start: usize,
    /// No space lies between it and the token before.
    pub glued: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.end() }
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphanumeric)
    }

    pub fn is_digits(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn is_capitals(&self) -> bool {
        !self.text.bytes().any(|byte| byte.is_ascii_lowercase())
    }

    pub fn lower(&self) -> Lower {
        let mut lower = Lower::from(self.text).unwrap_or_default();
        lower.make_ascii_lowercase();
        lower
    }
}

/// Splits plain text. Line ends are tokens; other spaces are not.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    first_tokens(text, usize::MAX)
}

/// Splits plain text as [`tokens`] does, but refuses one with more than `most` tokens.
pub fn tokens_within(text: &str, most: usize) -> Result<Vec<Token<'_>>, Doubt> {
    let tokens = first_tokens(text, most + 1);
    if tokens.len() > most {
        Err(DoubtKind::TooLong(most, Unit::Tokens).into())
    } else {
        Ok(tokens)
    }
}

fn first_tokens(text: &str, most: usize) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::with_capacity(text.len().min(64));
    let mut rest = text;
    while tokens.len() < most {
        let before = rest.len();
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() && !matches!(c, '\n' | '\r'));
        let Some(first) = rest.chars().next() else { break };
        let glued = rest.len() == before && !tokens.is_empty();
        let follows_digits = glued && tokens.last().is_some_and(Token::is_digits);
        let length = match rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()) {
            0 => first.len_utf8(),
            run => first_part(&rest[..run], follows_digits),
        };
        tokens.push(Token { text: &rest[..length], start: text.len() - rest.len(), glued });
        rest = &rest[length..];
    }
    tokens
}

/// The length of the first token in a run of letters and digits. A run is split only where it is a
/// limit or a count typed without spaces: `min25`, `25min`, `25to5000`, `2dvi`, `2xdvi`, `dvi2`.
/// A run of six characters may be a serial number, so it is split more rarely.
fn first_part(word: &str, follows_digits: bool) -> usize {
    let bytes = word.as_bytes();
    let Some(first_digit) = bytes.iter().position(u8::is_ascii_digit) else { return word.len() };
    let is = |part: &str, names: &[&str]| names.iter().any(|name| part.eq_ignore_ascii_case(name));
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (letters, after) = (&word[..first_digit], &word[digits..]);
    let is_range = || is(after.trim_end_matches(|c| matches!(c, '0'..='9' | 'k')), &["to"]);
    match digits {
        _ if word.len() == 6 && !bytes.iter().any(u8::is_ascii_lowercase) => word.len(),
        0 if is(letters, &["min", "max"]) || follows_digits && is(letters, &["to"]) => first_digit,
        0 if word.len() != 6 && is_counted_after(letters, &word[first_digit..]) => first_digit,
        1.. if word.len() != 6
            && let Some(name) = counted_name(after) =>
        {
            word.len() - name.len()
        }
        1.. if is(after, &["min", "max"]) || after.len() > 3 && is_range() => digits,
        _ => word.len(),
    }
}

/// Whether the digits after a port's name count it, as in `dvi2`. `ps3` is a mistyped `ps2` instead.
fn is_counted_after(name: &str, digits: &str) -> bool {
    matches!(digits, "1" | "2" | "3")
        && port_names::written(name).is_some_and(|port| port != Port::Ps2)
}

/// The port's name in what follows a count: the `dvi` of `2dvi` or `2xdvi`.
fn counted_name(after_digits: &str) -> Option<&str> {
    Some(after_digits.trim_start_matches(['x', 'X']))
        .filter(|name| port_names::written(name).is_some())
}

/// A run of digits as a number. One too large to hold comes out as the largest there is.
pub fn number(digits: &str) -> Option<u64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}

/// The tokens that are still to be read. A reader takes `&mut Cursor`, and moves it only if it
/// finds what it reads.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a>(&'a [Token<'a>]);

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Self {
        Self(tokens)
    }

    /// The token `ahead` places on, in lower case. Past the end it is empty.
    pub fn word(&self, ahead: usize) -> Lower {
        self.get(ahead).map(Token::lower).unwrap_or_default()
    }

    /// Whether the token `ahead` places on follows the one before it with no space.
    pub fn is_glued(&self, ahead: usize) -> bool {
        self.get(ahead).is_some_and(|token| token.glued)
    }

    /// A copy that stands `count` tokens further on, or at the end.
    pub fn ahead(self, count: usize) -> Self {
        Self(self.0.get(count..).unwrap_or_default())
    }

    pub fn advance(&mut self, count: usize) {
        *self = self.ahead(count);
    }

    /// Takes the next token.
    pub fn bump(&mut self) -> Option<&'a Token<'a>> {
        self.0.split_off_first()
    }

    /// Takes a phrase, given as lower-case tokens with a space between them, if it comes next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        // Nearly every call fails, and the first byte shows that cheaply.
        let initial = self.first().and_then(|token| token.text.bytes().next());
        if initial.map(|byte| byte.to_ascii_lowercase()) != phrase.bytes().next() {
            return false;
        }
        let mut rest = *self;
        let mut words = phrase.split(' ');
        let is_next =
            words.all(|word| rest.bump().is_some_and(|it| it.text.eq_ignore_ascii_case(word)));
        if is_next {
            *self = rest;
        }
        is_next
    }

    /// Takes the first of the phrases that comes next.
    pub fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }

    /// Passes over any number of the phrases.
    pub fn skip(&mut self, phrases: &[&str]) {
        while self.eat_any(phrases) {}
    }

    /// What `read` finds here and how many tokens it takes, without moving.
    pub fn peek<T>(self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<(T, usize)> {
        let mut rest = self;
        read(&mut rest).map(|value| (value, self.len() - rest.len()))
    }
}

impl<'a> Deref for Cursor<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &Self::Target {
        self.0
    }
}
