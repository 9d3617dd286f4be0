//! Single values: text, whole numbers, flags and words from a fixed list.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Notation, ParseResult, Reader, Shape, Value};
use crate::bomb::Color;
use crate::parse::amount::amount;
use crate::parse::text::{clean, is_named, nearest, quote, without_full_stop};
use crate::parse::token::first_tokens;

/// The most bytes of typed text in a field. Only a list of cards or a piece of a log may be longer.
const MAX_TEXT: usize = 8 * 1024;

/// Cleaned text. A number counts as its digits; `wanted` says what else would have been right.
pub fn text<'a>(value: Value<'a>, wanted: &str) -> ParseResult<Cow<'a, str>> {
    short(raw(value, wanted)?)
}

fn raw<'a>(value: Value<'a>, wanted: &str) -> ParseResult<Cow<'a, str>> {
    match value {
        Value::Text(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string().into()),
        _ => Err(format!("Give {wanted}.")),
    }
}

/// Cleans a text that is within [`MAX_TEXT`], not counting the spaces at its ends.
pub fn short(text: Cow<'_, str>) -> ParseResult<Cow<'_, str>> {
    within(MAX_TEXT, text)
}

fn within(limit: usize, text: Cow<'_, str>) -> ParseResult<Cow<'_, str>> {
    match text.trim_ascii() {
        trimmed if trimmed.len() > limit => Err(too_long(limit)),
        trimmed if text.len() > limit || !trimmed.is_ascii() => {
            Ok(clean(trimmed).into_owned().into())
        }
        _ => Ok(text),
    }
}

fn too_long(limit: usize) -> String {
    format!("That is more text than the limit of {} KiB.", limit / 1024)
}

/// Each text in a value that is text, a list of texts, or lists of those. They share one limit.
pub fn each_text(
    value: Value<'_>,
    wanted: &str,
    take: &mut impl FnMut(&str) -> ParseResult<()>,
) -> ParseResult<()> {
    each_text_within(MAX_TEXT, value, wanted, take)
}

/// The same with another limit, in bytes.
pub fn each_text_within(
    limit: usize,
    value: Value<'_>,
    wanted: &str,
    take: &mut impl FnMut(&str) -> ParseResult<()>,
) -> ParseResult<()> {
    let mut bytes_left = limit;
    each_leaf(value, &mut |leaf| {
        let text = within(limit, raw(leaf, wanted)?)?;
        bytes_left = bytes_left.checked_sub(text.len()).ok_or_else(|| too_long(limit))?;
        take(&text)
    })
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
            Value::Text(text) => short(text).ok().and_then(|text| written_number(&text)),
            _ => None,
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
        let tokens = first_tokens(text, NUMBER_TOKENS);
        let (number, used) = amount(&tokens, true)?;
        // An amount too large to hold comes out as `u64::MAX`.
        (used == tokens.len() && used < NUMBER_TOKENS && number < u64::MAX).then_some(number)
    })
}

pub const FLAG: Notation<bool> = Shape::Flag.read_by(flag);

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
    spelled_choice(value, choices, &[])
}

/// One of the named values; `others` are spellings that are taken but not advertised.
fn spelled_choice<T: Copy>(
    value: Value<'_>,
    choices: &[(&str, T)],
    others: &[(&str, T)],
) -> ParseResult<T> {
    let names = || choices.iter().map(|(name, _)| *name);
    let wanted = || format!("one of {}", names().collect::<Vec<_>>().join(", "));
    let typed = text(value, "").map_err(|_| format!("Give {}.", wanted()))?;
    let found =
        choices.iter().chain(others).find(|(name, _)| is_named(without_full_stop(&typed), name));
    found.map(|(_, choice)| *choice).ok_or_else(|| {
        let guess = nearest(&typed, names());
        let guess = guess.map(|name| format!(" Did you mean {name}?")).unwrap_or_default();
        format!("{} is not {}.{guess}", quote(&typed), wanted())
    })
}

pub fn color(value: Value<'_>) -> ParseResult<Color> {
    const OTHERS: [(&str, Color); 6] = [
        ("grey", Color::Silver),
        ("gray", Color::Silver),
        ("r", Color::Red),
        ("b", Color::Blue),
        ("g", Color::Green),
        ("s", Color::Silver),
    ];
    spelled_choice(value, &Color::ALL.map(|color| (color.name(), color)), &OTHERS)
}
