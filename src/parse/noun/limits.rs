//! A field that holds the table limits: `25-5000`, `min 25 max 5k`, or the whole placard.

use super::amount::{in_digits, is_spoken, saturated};
use super::placard::{find, is_gap};
use crate::bomb::Limits;
use crate::game::MAX_STAKE;
use crate::parse::markup::Plain;
use crate::parse::text::is_within;
use crate::parse::token::{Cursor, Token, tokens_within};
use crate::parse::{Candidate, Doubt, DoubtKind};

/// The most placards that are offered in place of limits that no table can have.
const MAX_OFFERED: usize = 3;

pub fn field(text: &Plain<'_>) -> Result<Limits, Doubt> {
    let (min, max) = range(text)?;
    checked(min, max, |kind| text.doubt_all(kind))
}

/// The minimum and the maximum, whether or not the module can have them.
pub fn range(text: &Plain<'_>) -> Result<(u32, u32), Doubt> {
    let not_limits = || text.doubt_all(DoubtKind::NotLimits);
    let tokens = tokens_within(text, super::MAX_TOKENS).map_err(|_| not_limits())?;
    if tokens.iter().any(|token| is_spoken(&token.lower()))
        && let [pair] = find(&tokens)?[..]
        && tokens[..pair.start].iter().chain(&tokens[pair.end..]).all(is_gap)
    {
        return Ok((pair.min, pair.max));
    }
    let mut found = amounts(text, &tokens, false)?;
    if found.len() > 2 {
        found = amounts(text, &tokens, true)?;
    }
    let [a, b] = found[..] else { return Err(not_limits()) };
    Ok((a.min(b), a.max(b)))
}

/// Validates the limits. On failure `doubt` locates the error, and the placards that are one typo
/// away are offered as choices.
pub fn checked(
    min: u32,
    max: u32,
    doubt: impl FnOnce(DoubtKind) -> Doubt,
) -> Result<Limits, Doubt> {
    Limits::new(min, max).ok().filter(|_| max <= MAX_STAKE).ok_or_else(|| {
        let typed = format!("{min}-{max}");
        let is_near = |it: &Limits| is_within(&typed, &format!("{}-{}", it.min(), it.max()), 1);
        let near = Limits::placards().filter(is_near).take(MAX_OFFERED);
        doubt(DoubtKind::ImpossibleLimits { min, max }).offering(near.map(Candidate::Limits))
    })
}

/// Every amount in digits. With `spaced`, a space may separate thousands.
fn amounts(text: &Plain<'_>, tokens: &[Token<'_>], spaced: bool) -> Result<Vec<u32>, Doubt> {
    let (mut cursor, mut amounts) = (Cursor::new(tokens), Vec::new());
    while let Some(token) = cursor.first() {
        let length = match in_digits(&cursor, spaced) {
            Some((dollars, length)) => {
                amounts.push(saturated(dollars));
                length
            }
            None if is_gap(token) => 1,
            None => return Err(text.doubt(DoubtKind::NotDollars, token.span())),
        };
        cursor.advance(length);
    }
    Ok(amounts)
}
