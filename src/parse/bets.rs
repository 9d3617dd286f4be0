//! Bets in words, as in a Twitch command: `!7 bet $25 on banker, 5 on player pair`.

use super::noun::amount;
use super::token::{Cursor, Token, tokens};
use crate::casino::{CasinoArea, HouseRules, SideBet};

/// Why some words are not bets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BetsError<A> {
    /// This word stands where an amount should.
    NotDollars(String),
    /// This word stands where an area should.
    NotAnArea(String),
    NoArea,
    NamedTwice(A),
}

/// Reads each area with its dollars. The module's id, "bet" and "on" are optional.
pub fn command<A: Copy + PartialEq>(
    text: &str,
    names: &[(impl AsRef<str>, A)],
) -> Result<Vec<(A, u64)>, BetsError<A>> {
    let tokens = tokens(text);
    let (mut cursor, mut stakes) = (Cursor::new(&tokens), Vec::<(A, u64)>::new());
    if cursor.is_glued(1) && cursor.eat("!") {
        cursor.advance(1);
    }
    loop {
        cursor.skip(&["bet", "and", ",", ";", "$", ".", "`", "\"", "'", "\r", "\n"]);
        if cursor.is_empty() {
            return Ok(stakes);
        }
        let (area, dollars) = stake(&mut cursor, names)?;
        if stakes.iter().any(|(other, _)| *other == area) {
            return Err(BetsError::NamedTwice(area));
        }
        stakes.extend((dollars > 0).then_some((area, dollars)));
    }
}

/// An amount and then its area: `25 on banker`.
pub fn stake<A: Copy>(
    cursor: &mut Cursor<'_>,
    names: &[(impl AsRef<str>, A)],
) -> Result<(A, u64), BetsError<A>> {
    let first = cursor.first().map_or("", |token| token.text);
    let dollars = amount::read(cursor).ok_or_else(|| BetsError::NotDollars(first.into()))?;
    cursor.skip(&["$", "dollars", "on", "the"]);
    let word = cursor.first().ok_or(BetsError::NoArea)?.text;
    Ok((area(cursor, names).ok_or_else(|| BetsError::NotAnArea(word.into()))?, dollars))
}

/// The area with the longest name at the cursor.
pub fn area<A: Copy>(cursor: &mut Cursor<'_>, names: &[(impl AsRef<str>, A)]) -> Option<A> {
    let found =
        names.iter().filter_map(|(name, area)| Some((*area, spells(cursor, name.as_ref())?)));
    // Of names that differ only in their underscores, the first listed wins.
    let (area, length) = found.rev().max_by_key(|(_, length)| *length)?;
    cursor.advance(length);
    Some(area)
}

/// How many of the first `tokens` spell `name`, in any case and however its words are joined.
fn spells(tokens: &[Token<'_>], name: &str) -> Option<usize> {
    let mut letters = name.bytes().filter(|letter| *letter != b'_').peekable();
    for (token, length) in tokens.iter().zip(1..) {
        let is_connector = matches!(token.text, "_" | "-" | "'" | "\"" | "`");
        let mut typed = token.text.bytes().filter(|_| !is_connector);
        if !typed.all(|letter| letters.next() == Some(letter.to_ascii_lowercase())) {
            break;
        }
        if letters.peek().is_none() {
            return Some(length);
        }
    }
    None
}

/// What the areas of a casino table may be called. The table's own names come first. The known side
/// bets that it does not take are there too, so that a bet on one is refused for that reason.
pub fn casino_names(rules: &HouseRules) -> Vec<(String, CasinoArea)> {
    let known = SideBet::known().iter().map(|bet| CasinoArea::Side(bet.name()));
    let own = rules.areas().chain(known).map(|area| (area.name().to_owned(), area));
    let others = SideBet::OTHER_NAMES.iter().filter_map(|&(name, _)| {
        let mut meant = SideBet::called(name).map(|bet| CasinoArea::Side(bet.name()));
        Some((name.to_owned(), meant.next().filter(|_| meant.next().is_none())?))
    });
    own.chain(others).collect()
}
