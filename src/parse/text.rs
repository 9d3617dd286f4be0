//! Helpers for typed text: normalizing characters, quoting, and matching misspelled words.

use std::borrow::Cow;

/// The most characters of someone's text that a message repeats.
const QUOTED_CHARS: usize = 32;

/// The longest that a name can be, however it is spaced and quoted.
const NAME_BYTES: usize = 64;

/// Replaces the characters that phones and editors slip in with the plain ones meant.
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().filter_map(plain).collect() }
}

/// The plain form of a character, or `None` for an invisible one.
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

/// Trims the text, and drops the full stop that dictation, or two spaces on a phone, puts at the end.
pub fn without_full_stop(text: &str) -> &str {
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

pub fn starts_with_ignore_case(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

/// Whether `typed` is `name`, whatever its case and however its words are joined or quoted.
pub fn is_named(typed: &str, name: &str) -> bool {
    // This runs for every field and name, so the cheap checks that reject most pairs come first.
    if !(name.len() / 2..=NAME_BYTES).contains(&typed.len())
        || typed.starts_with(|c: char| c.is_ascii_lowercase() && !name.starts_with(c))
    {
        return false;
    }
    let letters = typed.chars().filter_map(plain);
    let letters = letters.filter(|c| !c.is_whitespace() && !"_-\"'`".contains(*c));
    typed == name || letters.map(|c| c.to_ascii_lowercase()).eq(name.chars().filter(|c| *c != '_'))
}

/// Whether `typed`, in any case, is at most `edits` edits from the lower-case `word`. An edit adds,
/// drops or changes a character, or swaps two neighbors (the Damerau-Levenshtein distance).
///
/// Unlike `strsim`, this gives up at the bound and does not allocate.
pub fn is_within(typed: &str, word: &str, edits: usize) -> bool {
    fn within(typed: &[u8], word: &[u8], edits: usize) -> bool {
        if typed.len().abs_diff(word.len()) > edits {
            return false;
        }
        let same =
            typed.iter().zip(word).take_while(|(a, b)| a.to_ascii_lowercase() == **b).count();
        let (typed, word) = (&typed[same..], &word[same..]);
        let ([a, typed_rest @ ..], [b, word_rest @ ..]) = (typed, word) else { return true };
        let Some(left) = edits.checked_sub(1) else { return false };
        let is_swap = word_rest.first() == Some(&a.to_ascii_lowercase())
            && typed_rest.first().map(u8::to_ascii_lowercase) == Some(*b);
        within(typed_rest, word_rest, left)
            || within(typed_rest, word, left)
            || within(typed, word_rest, left)
            || is_swap && within(&typed_rest[1..], &word_rest[1..], left)
    }
    within(typed.as_bytes(), word.as_bytes(), edits)
}

/// The name that `typed` was probably meant to be, if any is close: an edit or two away, shortened,
/// or with a word more or less.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase().replace([' ', '-'], "_");
    let has_word =
        |whole: &str, part: &str| part.len() > 2 && whole.split('_').any(|word| word == part);
    let distance = |name: &str| {
        let misspelled = |edits, shortest| name.len() >= shortest && is_within(&typed, name, edits);
        let shortened = || typed.len() > 2 && name.starts_with(&typed);
        let reworded = || {
            has_word(name, &typed)
                || has_word(&typed, name)
                || name.len() > 3 && typed.starts_with(name)
        };
        let tests: [&dyn Fn() -> bool; 4] =
            [&|| misspelled(1, 3), &shortened, &|| misspelled(2, 6), &reworded];
        tests.iter().position(|is_close| is_close())
    };
    let close = names.into_iter().filter_map(|name| Some((distance(name)?, name)));
    close.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}
