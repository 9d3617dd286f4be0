//! Single values: text, whole numbers, flags and words from a fixed list.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{ConstReader, ParseResult, Reader, Shape, Value};
use crate::parse::markup::MAX_TEXT;
use crate::parse::noun::amount::in_digits;
use crate::parse::text::{clean, is_named, nearest, quote, without_full_stop};
use crate::parse::token::tokens_within;
use crate::parse::{Doubt, DoubtKind, Unit};

/// Text with a phone's odd characters made plain. `wanted` says what else would have been right.
pub fn text<'a>(value: Value<'a>, wanted: &str) -> ParseResult<Cow<'a, str>> {
    let text = raw(value, wanted)?;
    match text.trim_ascii() {
        trimmed if trimmed.len() > MAX_TEXT => Err(too_long(MAX_TEXT)),
        trimmed if text.len() > MAX_TEXT || !trimmed.is_ascii() => {
            Ok(clean(trimmed).into_owned().into())
        }
        _ => Ok(text),
    }
}

/// Text as it was sent. A number counts as its digits.
pub(super) fn raw<'a>(value: Value<'a>, wanted: &str) -> ParseResult<Cow<'a, str>> {
    match value {
        Value::Text(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string().into()),
        _ => Err(format!("Give {wanted}.")),
    }
}

fn too_long(limit: usize) -> String {
    Doubt::from(DoubtKind::TooLong(limit / 1024, Unit::Kib)).into()
}

/// The texts, as sent, in a value that is text, a list of texts, or lists of those. They share
/// `limit` bytes, not counting the spaces at their ends.
pub(super) fn entries<'a>(
    limit: usize,
    value: Value<'a>,
    wanted: &str,
) -> ParseResult<Vec<Cow<'a, str>>> {
    let (mut entries, mut bytes_left) = (Vec::new(), limit);
    each_leaf(value, &mut |leaf| {
        let text = raw(leaf, wanted)?;
        bytes_left =
            bytes_left.checked_sub(text.trim_ascii().len()).ok_or_else(|| too_long(limit))?;
        entries.push(text);
        Ok(())
    })?;
    Ok(entries)
}

/// Gives `take` each of those texts, with its odd characters made plain.
pub fn each_text(
    value: Value<'_>,
    wanted: &str,
    take: &mut impl FnMut(&str) -> ParseResult<()>,
) -> ParseResult<()> {
    entries(MAX_TEXT, value, wanted)?.iter().try_for_each(|entry| take(&clean(entry.trim_ascii())))
}

/// Text, or a list of its lines. It is neither cleaned nor limited, as it may be a log.
pub fn lines<'a>(value: Value<'a>, wanted: &str) -> ParseResult<Cow<'a, str>> {
    if let Value::Text(text) = value {
        return Ok(text);
    }
    let mut joined = String::new();
    each_leaf(value, &mut |line| raw(line, wanted).map(|line| joined.extend([&line, "\n"])))?;
    Ok(joined.into())
}

fn each_leaf<'a>(
    value: Value<'a>,
    take: &mut impl FnMut(Value<'a>) -> ParseResult<()>,
) -> ParseResult<()> {
    match value {
        Value::List(items) => items.into_iter().try_for_each(|item| each_leaf(item, take)),
        leaf => take(leaf),
    }
}

/// A reader for a whole number in `range`, given as a number or as text.
pub fn whole<T>(range: RangeInclusive<T>) -> Reader<impl Fn(Value<'_>) -> ParseResult<T>>
where
    T: TryFrom<u64> + Into<u64> + Copy + PartialOrd + Display,
{
    let shape = Shape::Whole { min: (*range.start()).into(), max: (*range.end()).into() };
    shape.read_by(move |value| {
        let number = match value {
            // Past 2^53 a float no longer says which whole number was meant.
            Value::Number(number) => number.as_u64().or_else(|| {
                let float = number.as_f64().filter(|float| (0.0..9e15).contains(float))?;
                (float.fract() == 0.0).then_some(float as u64)
            }),
            value => text(value, "").ok().and_then(|text| written_number(&text)),
        };
        let number = number.and_then(|number| T::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            format!("Give a whole number from {} to {}.", range.start(), range.end())
        })
    })
}

/// More tokens than any number takes that fits in 64 bits.
const NUMBER_TOKENS: usize = 20;

fn written_number(text: &str) -> Option<u64> {
    let text = without_full_stop(text).trim_matches(['"', '\'']).trim_matches('$');
    text.parse().ok().or_else(|| {
        let tokens = tokens_within(text, NUMBER_TOKENS).ok()?;
        let (number, used) = in_digits(&tokens, true)?;
        // An amount too large to hold comes out as `u64::MAX`.
        (used == tokens.len() && number < u64::MAX).then_some(number)
    })
}

pub const FLAG: ConstReader<bool> = Shape::Flag.read_by(flag);

fn flag(value: Value<'_>) -> ParseResult<bool> {
    const WORDS: [(&str, bool); 6] =
        [("true", true), ("false", false), ("yes", true), ("no", false), ("1", true), ("0", false)];
    match value {
        Value::Bool(flag) => Ok(flag),
        value => choice(value, &WORDS).map_err(|_| "Give true or false.".into()),
    }
}

/// One of the named values.
pub fn choice<T: Copy>(value: Value<'_>, choices: &[(&str, T)]) -> ParseResult<T> {
    let names = || choices.iter().map(|(name, _)| *name);
    let wanted = || format!("one of {}", names().collect::<Vec<_>>().join(", "));
    let typed = text(value, "").map_err(|_| format!("Give {}.", wanted()))?;
    let found = choices.iter().find(|(name, _)| is_named(without_full_stop(&typed), name));
    found.map(|(_, choice)| *choice).ok_or_else(|| {
        let guess = nearest(&typed, names());
        let guess = guess.map(|name| format!(" Did you mean {name}?")).unwrap_or_default();
        format!("{} is not {}.{guess}", quote(&typed), wanted())
    })
}
