//! Takes a chat program's markup off typed text, once, before any grammar reads it.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use super::noun::serial;
use super::text::plain;
use super::token::Span;
use super::{Doubt, DoubtKind, Unit, port_names};

/// The most bytes of typed text in a field. Only a list of cards or a piece of a log may be longer.
pub const MAX_TEXT: usize = 8 * 1024;

/// The longest mention or custom emoji between `<` and `>`.
const MAX_TAG: usize = 64;

/// Text without mentions, emoji, bold, spoilers, quotes or struck-through words, and with a phone's
/// odd characters made plain. It remembers where each part stood in the text as it was sent.
#[derive(Clone, Debug)]
pub struct Plain<'a> {
    text: Cow<'a, str>,
    /// How many spaces were trimmed from the start.
    trimmed: usize,
    /// For each byte of `text`, the index of the code point that it came from, after those spaces.
    /// Empty if nothing was changed.
    origins: Vec<u32>,
}

impl<'a> Plain<'a> {
    pub fn new(sent: &'a str) -> Self {
        let (mut rest, trimmed) = (sent.trim_ascii(), sent.len() - sent.trim_ascii_start().len());
        let may_be_markup =
            |byte| matches!(byte, b'<' | b'>' | b'@' | b'*' | b'_' | b'|' | b'~' | b'`' | 128..);
        if !rest.bytes().any(may_be_markup) {
            return Self { text: rest.into(), trimmed, origins: Vec::new() };
        }
        let (mut text, mut origins) =
            (String::with_capacity(rest.len()), Vec::with_capacity(rest.len()));
        let mut index = 0;
        while let Some(first) = rest.chars().next() {
            let ordinary = rest.bytes().position(may_be_markup).unwrap_or(rest.len());
            if ordinary > 0 {
                text += &rest[..ordinary];
                origins.extend((index..).take(ordinary));
                (rest, index) = (&rest[ordinary..], index + ordinary as u32);
                continue;
            }
            let (length, points) = match markup(&text, first, rest) {
                Some((length, replacement)) => {
                    text += replacement;
                    (length, rest[..length].chars().count() as u32)
                }
                None => {
                    text.extend(plain(first));
                    (first.len_utf8(), 1)
                }
            };
            origins.resize(text.len(), index);
            (rest, index) = (&rest[length..], index + points);
        }
        Self { text: text.into(), trimmed, origins }
    }

    /// Like [`Plain::new`], but refuses a text that is over [`MAX_TEXT`] once trimmed.
    pub fn bounded(sent: &'a str) -> Result<Self, Doubt> {
        if sent.trim_ascii().len() > MAX_TEXT {
            return Err(DoubtKind::TooLong(MAX_TEXT / 1024, Unit::Kib).into());
        }
        Ok(Self::new(sent))
    }

    /// A doubt about some of this text.
    pub fn doubt(&self, kind: impl Into<DoubtKind>, span: Span) -> Doubt {
        Doubt { span: self.as_sent(span), ..Doubt::new(kind, span.of(self)) }
    }

    /// A doubt about all of this text.
    pub fn doubt_all(&self, kind: impl Into<DoubtKind>) -> Doubt {
        let start = self.len() - self.trim_start().len();
        self.doubt(kind, Span { start, end: start + self.trim().len() })
    }

    /// Converts a span of this text into code points of the text as it was sent.
    fn as_sent(&self, Span { start, end }: Span) -> Option<Range<usize>> {
        let origin = |at: usize| self.trimmed + self.origins.get(at).map_or(at, |it| *it as usize);
        (start < end).then(|| origin(start)..origin(end - 1) + 1)
    }
}

impl Deref for Plain<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// The markup at the start of `rest`, if any: its length in bytes, and what takes its place.
fn markup(before: &str, first: char, rest: &str) -> Option<(usize, &'static str)> {
    let is_double = rest.as_bytes().get(1) == rest.as_bytes().first();
    let length = match first {
        '*' | '_' if is_double => 2,
        '~' if is_double => rest[2..].find("~~")? + 4,
        // A spoiler's bars touch their words on one side only. Other bars separate a list's items.
        '|' if is_double && is_edge(before.chars().last()) != is_edge(rest[2..].chars().next()) => {
            2
        }
        '`' => 1,
        '>' if before.trim_end_matches(' ').chars().last().is_none_or(|c| c == '\n') => 1,
        '<' => tag(rest)?,
        '@' => mention(rest)?,
        _ => return Some((first.len_utf8(), emoji(first)?)),
    };
    Some((length, " "))
}

fn is_edge(neighbor: Option<char>) -> bool {
    neighbor.is_none_or(char::is_whitespace)
}

/// The length of a mention or a custom emoji in Discord's form: `<@123>`, `<:name:123>`.
fn tag(text: &str) -> Option<usize> {
    let is_tag = ["<@", "<#", "<:", "<a:"].iter().any(|start| text.starts_with(start));
    let end = || text.bytes().take(MAX_TAG).position(|byte| matches!(byte, b'>' | b' '));
    is_tag.then(end)?.filter(|end| text.as_bytes()[*end] == b'>').map(|end| end + 1)
}

/// The length of `@name`. Before an input the sign only means "at": `dvi @25-5000`.
fn mention(text: &str) -> Option<usize> {
    let name = text[1..].split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    let is_input = name.bytes().all(|byte| byte.is_ascii_digit())
        || serial::usual(name).is_some()
        || port_names::written(name).is_some();
    (!is_input).then_some(1 + name.len())
}

/// What stands in place of an emoji. Suits stay for the cards, and crosses because they deny.
fn emoji(c: char) -> Option<&'static str> {
    Some(match c {
        '🔴' | '🟥' => " red ",
        '🔵' | '🟦' => " blue ",
        '🟢' | '🟩' => " green ",
        '⚪' | '⬜' | '🔘' => " silver ",
        '♠'..='♧' | '❤' => return None,
        _ if is_cross(c) => return None,
        '\u{1f000}'..='\u{1faff}' | '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' => " ",
        '\u{20e3}' | '\u{2300}'..='\u{23ff}' | char::REPLACEMENT_CHARACTER => " ",
        _ => return None,
    })
}

/// Whether people use the mark to cross something off.
pub fn is_cross(c: char) -> bool {
    matches!(c, '✗' | '✘' | '✖' | '❌' | '❎' | '🚫' | '☐' | '☒' | '~' | '¬')
}
