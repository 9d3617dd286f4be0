//! Reading a port's name, and guessing the port that a misspelled name means.

use crate::bomb::Port;
use crate::parse::Candidate;
use crate::parse::port_names::NAMES;
pub use crate::parse::port_names::{exact, written};
use crate::parse::text::{is_within, starts_with_ignore_case};
use crate::parse::token::Cursor;

/// The port at the cursor. Its name may be spread over several tokens, as in `RJ - 45`, and a
/// second name may follow it, as in `stereo, RCA` or `ethernet (RJ-45)`.
pub fn read(cursor: &mut Cursor<'_>) -> Option<Port> {
    let first = cursor.word(0);
    let port = name(cursor)?;
    let mut rest = *cursor;
    if matches!(first.as_str(), "stereo" | "stereos") {
        let marks = rest.iter().take(2).take_while(|it| !it.is_word() && !"[]".contains(it.text));
        rest.advance(marks.count());
        if rest.eat_any(&["rca", "rcas"]) {
            *cursor = rest;
        }
    } else {
        rest.eat("port");
        let is_other_name = rest.eat_any(&["(", "/"]) && first.get(..1) != rest.word(0).get(..1);
        if is_other_name && name(&mut rest) == Some(port) {
            *cursor = rest;
        }
    }
    Some(port)
}

/// The longest name at the cursor.
fn name(cursor: &mut Cursor<'_>) -> Option<Port> {
    let mut rest = *cursor;
    let mut joined = rest.bump()?.lower();
    let mut longest = None;
    loop {
        if let Some(port) = exact(&joined) {
            (longest, *cursor) = (Some(port), rest);
        }
        rest.eat_any(&["-", "/", "_"]);
        let next = rest.bump().filter(|next| next.is_word() && !joined.is_empty());
        let goes_on = next.is_some_and(|next| joined.try_push_str(next.text).is_ok());
        joined.make_ascii_lowercase();
        let is_plural = next.is_some_and(|next| next.text.len() > 1);
        let stem = joined.strip_suffix('s').filter(|_| is_plural).unwrap_or(&joined);
        let starts =
            |name: &str| name.as_bytes()[0] == joined.as_bytes()[0] && name.starts_with(stem);
        if !goes_on || !NAMES.iter().any(|(name, _)| starts(name)) {
            return longest;
        }
    }
}

/// Whether a lower-case word is everyday English that happens to be one typo from a port's name.
#[rustfmt::skip]
pub fn is_lookalike(word: &str) -> bool {
    matches!(
        word,
        "as" | "at" | "am" | "us" | "pls" | "sec" | "see" | "her" | "per" | "set" | "sir" | "use"
        | "far" | "via" | "part" | "pair" | "car"
    )
}

/// The port that an unknown word was probably meant to be: `paralel`, `RJ11`.
///
/// The two-letter names and a few rare ones are left out: too many English words are one typo from them.
pub fn near_miss(word: &str) -> Option<Port> {
    if word.len() < 5 && is_lookalike(&word.to_ascii_lowercase()) {
        return None;
    }
    let names = NAMES.iter().copied();
    let mut names = names
        .filter(|(name, _)| name.len() > 2 && !["para", "lan", "lpt", "comport"].contains(name));
    let one_typo = names.clone().find(|(name, _)| is_within(word, name, 1));
    // A long name is still recognized with two typos, if its first letter is right.
    let has_two_typos = |name: &str| {
        name.len() > 7 && starts_with_ignore_case(word, &name[..1]) && is_within(word, name, 2)
    };
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let misnumbered = || written(stem).filter(|_| word.len() < 6 && stem.len() < word.len());
    // Other languages end these two names in their own ways: `parallèle`, `Seriell`.
    let stems = [("paral", Port::Parallel), ("serial", Port::Serial), ("seriel", Port::Serial)];
    let foreign = || stems.into_iter().find(|(stem, _)| starts_with_ignore_case(word, stem));
    let misspelled = one_typo.or_else(|| names.find(|(name, _)| has_two_typos(name)));
    misspelled.map(|(_, port)| port).or_else(misnumbered).or_else(|| Some(foreign()?.1))
}

/// Whether a word is too like some port's name to pass as anything else.
pub fn resembles(word: &str) -> bool {
    near_miss(word).is_some()
        || is_lookalike(&word.to_ascii_lowercase())
        || ["ps", "rj", "ac"].iter().any(|name| is_within(word, name, 1))
}

/// What was probably meant by words that stand where only a port can.
pub fn guess(typed: &str) -> Option<Candidate> {
    let shortened = || {
        let start = typed.get(..typed.len().min(16))?.to_ascii_lowercase();
        let mut names =
            NAMES.iter().filter(|(name, _)| start.len() > 2 && name.starts_with(&start));
        let (_, port) = names.next()?;
        names.all(|(_, other)| other == port).then_some(*port)
    };
    let port = near_miss(typed).or_else(shortened).map(Candidate::Port);
    port.or(is_within(typed, "empty", 1).then_some(Candidate::EmptyPlate))
}

/// Whether a name is `RJ` or `PS`, without the number that ends the full name.
pub fn lacks_its_number(name: &str) -> bool {
    ["rj", "ps"].iter().any(|short| name.eq_ignore_ascii_case(short))
}

/// Whether a short name and the number after it, as typed, are one typo from a full name: `RJ 4`.
pub fn is_mistyped_number(typed: &str) -> bool {
    ["rj45", "rj 45", "rj-45", "ps/2", "dvi-d"].iter().any(|name| is_within(typed, name, 1))
}
