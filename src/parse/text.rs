//! Small tools for typed text: evening out characters, quoting, and finding the word meant.

use std::borrow::Cow;

/// The most characters of someone's text that a message repeats.
const QUOTED_CHARS: usize = 32;

/// Replaces the characters that phones and editors slip in with the plain ones meant.
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().filter_map(plain).collect() }
}

pub fn plain(c: char) -> Option<char> {
    Some(match c {
        // Byte order marks, zero-width and direction marks, soft hyphens, emoji selectors.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{ad}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{201c}'..='\u{201f}' => '"',
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // The full-width forms of ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        c if c.is_whitespace() && !c.is_ascii() => ' ',
        c => c,
    })
}

/// Without the full stop that dictation, or two spaces on a phone, puts at the end.
pub fn unstopped(text: &str) -> &str {
    let text = text.trim();
    text.strip_suffix('.').unwrap_or(text)
}

/// The start of someone's text, on one line and of bounded length.
pub fn excerpt(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = chars.by_ref().take(QUOTED_CHARS).collect();
    if chars.next().is_some() {
        excerpt.push('…');
    }
    excerpt
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

/// Whether `typed` is `name`, whatever its case and however its words are joined or quoted.
pub fn is_named(typed: &str, name: &str) -> bool {
    // Each field is held against every name, and its first letter nearly always settles it.
    if typed.starts_with(|c: char| c.is_ascii_lowercase() && !name.starts_with(c)) {
        return false;
    }
    let letters = typed.chars().filter_map(plain);
    let letters = letters.filter(|c| !c.is_whitespace() && !"_-\"'`".contains(*c));
    letters.map(|c| c.to_ascii_lowercase()).eq(name.chars().filter(|c| *c != '_'))
}

/// How many typing slips lie between `typed`, in any case, and the lower-case `word`.
pub fn slips(typed: &str, word: &str) -> usize {
    strsim::osa_distance(&excerpt(typed).to_lowercase(), word)
}

/// The name most like `typed`. One that it is the start of wins, as people shorten names.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let likeness = |name: &&str| {
        f64::from(u8::from(name.starts_with(&typed))) + strsim::jaro_winkler(&typed, name)
    };
    names.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
