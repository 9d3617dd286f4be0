//! Splits a line of the log into its stamp (log level and time), its `[Tag]` and the rest.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem::{self, Finder};
use memchr::{memchr, memchr_iter};

/// Who wrote a line. Lines with any other tag, or none, say nothing that the service reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Logging,
    State,
    BombGenerator,
    WidgetGenerator,
    SerialNumber,
    PortWidget,
    IndicatorWidget,
    BatteryWidget,
    MultipleWidgets,
    EncryptedIndicator,
    NumberedIndicator,
    TwoFactor,
    DayTime,
    Widgetry,
    Baccarat,
    /// Some modules log a dummy bomb between these two, for the Logfile Analyzer.
    InjectionBegins,
    InjectionEnds,
}

const TAGS: [(&str, Tag); 15] = [
    ("Logging", Tag::Logging),
    ("State", Tag::State),
    ("BombGenerator", Tag::BombGenerator),
    ("WidgetGenerator", Tag::WidgetGenerator),
    ("SerialNumber", Tag::SerialNumber),
    ("PortWidget", Tag::PortWidget),
    ("IndicatorWidget", Tag::IndicatorWidget),
    ("BatteryWidget", Tag::BatteryWidget),
    ("MultipleWidgets", Tag::MultipleWidgets),
    ("EncryptedIndicatorWidget", Tag::EncryptedIndicator),
    ("NumberedIndicator", Tag::NumberedIndicator),
    ("TwoFactorWidget", Tag::TwoFactor),
    ("DayTime", Tag::DayTime),
    ("Widgetry", Tag::Widgetry),
    ("Baccarat", Tag::Baccarat),
];

/// The two known lines that have no brackets are one of these words and then [`INJECTION`].
const INJECTION_VERBS: [(&str, Tag); 2] =
    [("BEGIN", Tag::InjectionBegins), ("END", Tag::InjectionEnds)];
const INJECTION: &str = " LFA CODE INJECTION";

/// How each known line starts, after its stamp.
pub fn line_starts() -> impl Iterator<Item = String> {
    let injection = INJECTION_VERBS.iter().map(|(verb, _)| format!("{verb}{INJECTION}"));
    TAGS.iter().map(|(name, _)| format!("[{name}")).chain(injection)
}

/// The furthest into a line that its tag may start.
const MAX_STAMP: usize = 64;

/// The longest text between a tag's brackets.
const MAX_TAG: usize = 36;

/// The words of stamps. A stamp's other characters are digits and marks.
pub const STAMP_WORDS: [&str; 25] = [
    "debug", "info", "warn", "warning", "error", "fatal", "log", "t", "z", "utc", "gmt", "am",
    "pm", "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// A line whose tag is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaggedLine<'a> {
    pub tag: Tag,
    /// The 2 of `[Baccarat #2]`.
    pub number: Option<u32>,
    /// What follows the tag, trimmed, and without Unity's `(Filename: …)`.
    pub rest: Cow<'a, str>,
}

impl<'a> TaggedLine<'a> {
    /// Reads a line, with or without its line end. Any other line costs a search of its first
    /// bytes, and need not be UTF-8.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let head = &line[..line.len().min(MAX_STAMP + MAX_TAG)];
        let mut starts = tag_starts(head).take_while(|start| *start < MAX_STAMP);
        let (start, (tag, number, length)) =
            starts.find_map(|at| Some((at, tag_at(&line[at..])?)))?;
        is_stamp(&line[..start]).then(|| Self { tag, number, rest: rest(&line[start + length..]) })
    }
}

/// The places where a known tag may start, in order.
pub fn tag_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    static FINDER: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(INJECTION));
    let verb_start = |end: usize| {
        let (verb, _) =
            INJECTION_VERBS.iter().find(|(verb, _)| text[..end].ends_with(verb.as_bytes()))?;
        Some(end - verb.len())
    };
    let mut bare = FINDER.find_iter(text).filter_map(verb_start).peekable();
    let mut bracketed = memchr_iter(b'[', text).filter(|at| may_be_tag(&text[at + 1..])).peekable();
    std::iter::from_fn(move || {
        let next = bracketed.peek().copied();
        bare.next_if(|at| next.is_none_or(|next| *at < next)).or_else(|| bracketed.next())
    })
}

/// Whether the text after a `[` starts as a known tag does. It takes a few instructions and rules
/// out nearly every other tag, so the speed of reading a whole log depends on it.
#[inline]
fn may_be_tag(inside: &[u8]) -> bool {
    // A letter's low five bits are the same in either case. Each third letter has a bit.
    static STARTS: [[u32; 32]; 32] = {
        let (mut starts, mut at) = ([[0; 32]; 32], 0);
        while at < TAGS.len() {
            let name = TAGS[at].0.as_bytes();
            starts[name[0] as usize % 32][name[1] as usize % 32] |= 1 << (name[2] % 32);
            at += 1;
        }
        starts
    };
    let [first, second, third, ..] = *inside else { return false };
    STARTS[usize::from(first % 32)][usize::from(second % 32)] & 1 << (third % 32) != 0
}

/// The known tag that `text` starts with, its number, and its length with the brackets.
pub(super) fn tag_at(text: &[u8]) -> Option<(Tag, Option<u32>, usize)> {
    let Some(inside) = text.strip_prefix(b"[") else {
        let (verb, tag) =
            INJECTION_VERBS.iter().find(|(verb, _)| text.starts_with(verb.as_bytes()))?;
        return Some((*tag, None, verb.len() + INJECTION.len()));
    };
    let first = inside.first()?.to_ascii_uppercase();
    let (name, tag) = TAGS.iter().find(|(name, _)| {
        name.as_bytes()[0] == first
            && inside.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name.as_bytes()))
    })?;
    let end = inside.iter().take(MAX_TAG).position(|byte| *byte == b']')?;
    let number = match inside[name.len()..end].trim_ascii() {
        [] => None,
        [b'#', digits @ ..] => Some(str::from_utf8(digits).ok()?.parse().ok()?),
        _ => return None,
    };
    Some((*tag, number, end + 2))
}

/// Whether the text before a tag is only a stamp. If not, the tag is being quoted, as in a chat line
/// that a mod logged.
fn is_stamp(text: &[u8]) -> bool {
    let mut words = text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| STAMP_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes())))
}

/// The text after a tag, trimmed, and without Unity's `(Filename: …)`.
pub(super) fn rest(text: &[u8]) -> Cow<'_, str> {
    let trailer = memchr(b'(', text).and_then(|_| memmem::find(text, b"(Filename:"));
    let text = text[..trailer.unwrap_or(text.len())].trim_ascii();
    str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Cow::from)
}
