//! Dollar amounts: `5000`, `5,000`, `150.000`, `5k`, `1.5k`, `25.00`, `five thousand`.

use arrayvec::ArrayVec;

use crate::parse::token::{Cursor, Token, number};

/// The longest amount at the cursor, in digits or in words.
pub fn read(cursor: &mut Cursor<'_>) -> Option<u64> {
    let (dollars, length) = readings(*cursor).pop()?;
    cursor.advance(length);
    Some(dollars)
}

/// The amount in digits at the start of `tokens`, and how many tokens it takes.
///
/// With `spaced`, a space may separate thousands too, as in `5 000`.
pub fn in_digits(tokens: &[Token<'_>], spaced: bool) -> Option<(u64, usize)> {
    let (whole, thousand) = split_k(tokens.first()?.text);
    let mut dollars = number(whole)?;
    if thousand {
        return Some((dollars.saturating_mul(1000), 1));
    }
    let mut used = 1;
    while let Some((group, length)) = thousands(&tokens[used..], spaced).filter(|_| whole.len() < 4)
    {
        dollars = dollars.saturating_mul(1000).saturating_add(group);
        used += length;
    }
    let (mut fraction, mut thousand) = ("0", false);
    if let [point, digits, ..] = &tokens[used..]
        && point.text == "."
        && point.glued
        && digits.glued
        && digits.is_word()
    {
        (fraction, thousand) = split_k(digits.text);
        used += 2;
    }
    if !thousand && tokens.get(used).is_some_and(|token| token.text.eq_ignore_ascii_case("k")) {
        (thousand, used) = (true, used + 1);
    }
    let thousandths = 10_u64.pow(3_usize.checked_sub(fraction.len())? as u32) * number(fraction)?;
    if thousand {
        Some((dollars.saturating_mul(1000).saturating_add(thousandths), used))
    } else {
        (thousandths == 0).then_some((dollars, used))
    }
}

fn split_k(word: &str) -> (&str, bool) {
    word.strip_suffix(['k', 'K']).map_or((word, false), |digits| (digits, true))
}

/// A group of three digits with the separator before it.
fn thousands(tokens: &[Token<'_>], spaced: bool) -> Option<(u64, usize)> {
    let (group, length) = match tokens {
        [mark, group, ..] if matches!(mark.text, "," | "." | "'") && mark.glued && group.glued => {
            (group, 2)
        }
        [group, ..] if spaced => (group, 1),
        _ => return None,
    };
    Some((number(group.text).filter(|_| group.text.len() == 3)?, length))
}

/// A number from 0 to 19, or a multiple of ten, as a lower-case word.
pub fn number_word(word: &str) -> Option<u64> {
    Some(match word {
        "zero" => 0,
        "one" => 1,
        "two" => 2,
        "three" => 3,
        "four" => 4,
        "five" => 5,
        "six" => 6,
        "seven" => 7,
        "eight" => 8,
        "nine" => 9,
        "ten" => 10,
        "eleven" => 11,
        "twelve" => 12,
        "thirteen" => 13,
        "fourteen" => 14,
        "fifteen" => 15,
        "sixteen" => 16,
        "seventeen" => 17,
        "eighteen" => 18,
        "nineteen" => 19,
        "twenty" => 20,
        "thirty" => 30,
        "forty" => 40,
        "fifty" => 50,
        "sixty" => 60,
        "seventy" => 70,
        "eighty" => 80,
        "ninety" => 90,
        _ => return None,
    })
}

/// The number, from 1 to 99, of a lower-case ordinal such as `third` or `12th`.
pub fn ordinal(word: &str) -> Option<u32> {
    #[rustfmt::skip]
    const WORDS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    ];
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| word.strip_suffix(suffix));
    let spelled = WORDS.iter().zip(1..).find(|(it, _)| **it == word).map(|(_, number)| number);
    spelled.or_else(|| digits?.parse().ok().filter(|number| (1..100).contains(number)))
}

/// Whether a lower-case word is part of an amount in words.
pub fn is_spoken(word: &str) -> bool {
    number_word(word).or(scale(word)).is_some()
}

/// An amount too large for a `u32` becomes the largest one, which every limit then refuses.
pub fn saturated(dollars: u64) -> u32 {
    dollars.try_into().unwrap_or(u32::MAX)
}

/// What a word multiplies the number before it by.
pub fn scale(word: &str) -> Option<u64> {
    match word {
        "hundred" => Some(100),
        "thousand" | "grand" | "k" => Some(1000),
        _ => None,
    }
}

/// Each amount that can start at the cursor, in digits or in words, and how many tokens it takes.
/// The longest is last: `twenty five thousand` is 20, 25 or 25,000.
pub fn readings(cursor: Cursor<'_>) -> ArrayVec<(u64, usize), 10> {
    let mut readings = ArrayVec::new();
    let word = |at: usize| cursor.word(at);
    let in_digits = in_digits(&cursor, false);
    let (mut thousands, (mut rest, mut at)) = (0, in_digits.unwrap_or((0, 0)));
    if at == 0 && &word(0) == "a" && scale(&word(1)).is_some() {
        (rest, at) = (1, 1);
    }
    while !readings.is_full() {
        let mut next = word(at);
        if at > 0 && scale(&next).is_none() {
            readings.push((rest.saturating_add(thousands), at));
        }
        if at > 0 && matches!(next.as_str(), "and" | "-") && scale(&word(at + 1)).is_none() {
            at += 1;
            next = word(at);
        }
        // A number may follow hundreds, and a digit may follow tens: `two hundred five`, `twenty five`.
        let follows =
            |number: u64| rest % 100 == 0 || number < 10 && rest % 100 >= 20 && rest % 10 == 0;
        match (number_word(&next), scale(&next)) {
            (Some(number @ 1..), _) if in_digits.is_none() && follows(number) => rest += number,
            (_, Some(100)) if at == 0 => rest = 100,
            (_, Some(100)) if (1..100).contains(&rest) => rest *= 100,
            (_, Some(1000)) if (1..1000).contains(&rest) && thousands == 0 => {
                (thousands, rest) = (rest * 1000, 0)
            }
            _ => break,
        }
        at += 1;
    }
    readings
}
