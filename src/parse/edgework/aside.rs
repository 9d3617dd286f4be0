//! Things that people and programs say about a bomb which never change the answer.

use super::word::Word::{self, *};
use crate::parse::token::Token;

/// How many words a statement about batteries takes.
pub fn batteries(words: &[Word]) -> Option<usize> {
    Some(match words {
        // Twitch Plays: `3B 2H`, or `1x[Empty] 2x[2]` with modded holders.
        [BatteryCount, ..] => 1,
        [TimesBefore(_), Open, Empty | Number(_), Close, ..] => 4,
        [Number(_), Battery, In, Number(_), Battery, ..] => 5,
        [Number(_), Battery, In, Number(_), ..] | [Number(_), In, Number(_), Battery, ..] => 4,
        [Number(_), In, Number(_), ..] => 3,
        [Number(_), Cell | Letter('d') | Battery, Battery, ..] => 3,
        [Number(_) | No, Battery, ..] => 2,
        [Battery, rest @ ..] => {
            let colon = usize::from(rest.first() == Some(&Colon));
            let count = match &rest[colon..] {
                [Number(_), In, Number(_), ..] => 3,
                [Number(_) | Nothing, ..] => 1,
                _ => 0,
            };
            1 + colon + count
        }
        _ => return None,
    })
}

/// How many words any other aside takes.
pub fn other(words: &[Word], tokens: &[Token<'_>]) -> Option<usize> {
    Some(match words {
        [OpenParen, Bomb, Number(_), CloseParen, ..] => 4,
        [RuleSeed | TwoFactor, Colon, Number(_), ..] | [Rule, Seed, Number(_), ..] => 3,
        [Rule, Seed, Colon, Number(_), ..] => 4,
        [RuleSeed | TwoFactor, Number(_), ..] | [Number(2), Factor, ..] => 2,
        [Number(2), Dash, Factor, ..] => 3,
        // Modded widgets: `March - 2014`, `Monday(Red) 3(M)-14(D)`, and the color of `BOB(Blue)`.
        [Month, Dash, Number(1000..), ..] => 3,
        [Month, Number(1000..=9999), ..] => 2,
        [Month, Number(_), ..] => 2 + stamp(tokens.get(2..)?)?,
        [Weekday, OpenParen, _, CloseParen, ..] => 4,
        [Weekday, ..] => 1,
        [Number(_), OpenParen, Letter('m' | 'd'), CloseParen, ..] => 4,
        [OpenParen, Color, CloseParen, ..] => 3,
        [Star, Star, ..] => 2,
        [At, ..] => mention(words, tokens)?,
        // A number before a port is its count, even a strange one such as `1.5` or `2-3`.
        [Number(_), ..] => stamp(tokens).filter(|&length| {
            !matches!(words.get(length), Some(Port(_))) || words[..length].contains(&Colon)
        })?,
        _ => return None,
    })
}

/// `@name`, or Discord's `<@123>` and `<@!123>`.
fn mention(words: &[Word], tokens: &[Token<'_>]) -> Option<usize> {
    let name = tokens[1..].iter().zip(&words[1..]).take_while(|(token, word)| {
        token.glued && !matches!(word, Port(_)) && (token.is_word() || "!&_".contains(token.text))
    });
    Some(1 + name.count())
}

/// A time, date or voltage: numbers joined by marks, as in `9:41am`, `2026-01-05T10:00:00Z`, `7.5V`.
fn stamp(tokens: &[Token<'_>]) -> Option<usize> {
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
