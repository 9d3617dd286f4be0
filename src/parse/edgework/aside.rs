//! Recognizing what people and programs say about a bomb that never changes the answer.

use super::scan::{Match, Scan};
use super::spelling;
use super::term::Meaning;
use super::word::Word::{self, *};
use crate::parse::token::Token;

pub fn recognize(scan: &Scan<'_>) -> Option<Match> {
    if scan.words[0] == No && is_correction(scan) {
        return Some(Match::new(Meaning::Retraction, 1));
    }
    let (meaning, length) = (twitch(scan.words).map(|length| (Meaning::Twitch, length)))
        .or_else(|| batteries(scan.words).map(|length| (Meaning::Batteries, length)))
        .or_else(|| other(scan).map(|length| (Meaning::Aside, length)))?;
    Some(Match::new(meaning, length))
}

/// How many words a title or batteries take, as Twitch Plays writes them.
fn twitch(words: &[Word]) -> Option<usize> {
    let title = match words {
        [BatteryCount, ..] => return Some(1),
        // Modded holders: `1x[Empty] 2x[2]`.
        [TimesBefore(_), Open, Empty | Number(_), Close, ..] => return Some(4),
        [Edgework, For, ..] => {
            let is_input = |word: &Word| matches!(word, Port(_) | Open | Serial(_) | Limits { .. });
            let mut name = words.iter().take(12).take_while(|word| !is_input(word));
            name.position(|word| *word == Colon).unwrap_or(1) + 1
        }
        [Edgework, Colon, ..] => 2,
        [Edgework, ..] => 1,
        _ => return None,
    };
    // With several bombs each has a number: `Edgework: 0 = 2B 1H`.
    Some(title + if matches!(words[title..], [Number(_), Colon, ..]) { 2 } else { 0 })
}

/// How many words a statement about batteries takes.
pub fn batteries(words: &[Word]) -> Option<usize> {
    let amount = match words {
        [Number(_), In, Number(_), Plate | Plates, ..] | [_, Cell, Port(_), ..] => return None,
        [Number(_), In, Number(_), ..] => 1,
        [Number(_) | No, Multiple(2), Letter('a'), Battery, ..] => 4,
        [Number(_) | No | TimesBefore(_), Cell | Letter('d') | Battery, Battery, ..] => 3,
        [Number(_) | No | TimesBefore(_), Battery | Cell, ..]
        | [Cell | Letter('d'), Battery, ..] => 2,
        [Battery, rest @ ..] => {
            let noun = usize::from(rest.first() == Some(&Battery));
            let colon = usize::from(matches!(rest.get(noun), Some(Colon | Dash)));
            let count = matches!(rest.get(noun + colon), Some(Number(_) | Nothing | TimesAfter(_)));
            1 + noun + colon + usize::from(count)
        }
        _ => return None,
    };
    let holders = match words[amount..] {
        [In, Number(_), Battery, ..] => 3,
        [In, Number(_), ..] => 2,
        _ => 0,
    };
    Some(amount + holders)
}

/// How many words any other aside takes.
fn other(scan: &Scan<'_>) -> Option<usize> {
    let (words, tokens) = (scan.words, scan.tokens);
    Some(match words {
        [OpenParen, Bomb, Number(_), CloseParen, ..] => 4,
        [RuleSeed | TwoFactor | Widgets, Colon, Number(_), ..] | [Rule, Seed, Number(_), ..] => 3,
        [Rule, Seed, Colon, Number(_), ..] => 4,
        [RuleSeed | TwoFactor | Widgets, Number(_), ..] | [Number(2), Factor, ..] => 2,
        [Number(_) | No, Widgets, ..] => 2,
        [Number(10..), Lookalike, ..] if &tokens.word(1) == "sec" => 2,
        [Widgets, ..] => 1,
        [Number(2), Dash, Factor, ..] => 3,
        // Modded widgets: `March - 2014`, `Monday(Red) 3(M)-14(D)`.
        [Month, Dash, Number(1000..), ..] => 3,
        [Month, Number(1000..=9999), ..] => 2,
        [Month, Number(_), ..] => 2 + joined_numbers(tokens.get(2..)?)?,
        [Weekday, OpenParen, _, CloseParen, ..] => 4,
        [Weekday, ..] => 1,
        [Number(_), OpenParen, Letter(_), CloseParen, ..] => 4,
        [Number(_), Letter('d'), rest @ ..]
            if !scan.follows_port() && (scan.ends_at(2) || matches!(rest, [Number(_), ..])) =>
        {
            2
        }
        // Batteries and their holders, of which each has one or two: `3/2`.
        &[Number(cells), Slash, Number(holders), ..]
            if (holders..=holders.saturating_mul(2)).contains(&cells)
                && !scan.follows_port()
                && tokens.is_glued(1) =>
        {
            3
        }
        // `blue, not green`
        [No, Color(_), rest @ ..] if !matches!(rest, [Label(_), ..]) => 2,
        // `(that's M as in Mary)`
        [Letter(_), ..] => {
            1 + Some(spelling::example(tokens.ahead(1))).filter(|length| *length > 0)?
        }
        // A number beside a port is its count, even a strange one such as `1.5` or `2-3`.
        [Number(_), ..] => joined_numbers(&tokens).filter(|&length| {
            let is_count = scan.follows_port() || matches!(words.get(length), Some(Port(_)));
            let is_sure =
                words[..length].contains(&Colon) || length > 3 || words[length - 1] == Filler;
            (is_sure || !is_count)
                && !words[..length].iter().any(|word| matches!(word, Limits { .. } | Serial(_)))
        })?,
        _ => return None,
    })
}

/// Whether a "no" stands between two serial numbers, two sets of limits or two colors: `red no silver`.
fn is_correction(scan: &Scan<'_>) -> bool {
    let before = scan.earlier().take(2).find(|it| !it.is_gap());
    let is_repeated = matches!(
        (before, scan.words.get(1)),
        (Some(Meaning::Serial { .. }), Some(Serial(_)))
            | (Some(Meaning::Limits { .. }), Some(Limits { .. }))
            | (Some(Meaning::Color { .. }), Some(Color(_)))
    );
    is_repeated && &scan.tokens.word(0) == "no"
}

/// How many tokens a time, a date or a voltage takes: `9:41am`, `2026-01-05T10:00:00Z`, `7.5V`.
fn joined_numbers(tokens: &[Token<'_>]) -> Option<usize> {
    let continues = |pair: &[Token<'_>], first: bool| {
        let (mark, digits) = (&pair[0], &pair[1]);
        let joins = match mark.text {
            ":" | "." | "-" | "/" | "+" => digits.text.starts_with(|c: char| c.is_ascii_digit()),
            "," => !first && digits.is_digits() && digits.text.len() == 3,
            _ => false,
        };
        // Six characters after a dash or a slash are more likely a serial number.
        joins && mark.glued && digits.glued && (digits.text.len() != 6 || mark.text == ".")
    };
    let (_, rest) =
        tokens.split_first().filter(|(first, _)| first.is_digits() && first.text.len() != 6)?;
    let parts = rest.chunks_exact(2).take(10).enumerate();
    let length = 1 + 2 * parts.take_while(|(place, pair)| continues(pair, *place == 0)).count();
    let half_day =
        tokens.get(length).is_some_and(|token| matches!(token.lower().as_str(), "am" | "pm"));
    (length > 1).then_some(length + usize::from(half_day))
}
