//! Finding the table limits among other words.

use super::amount::{in_digits, number_word, readings, saturated, scale};
use crate::bomb::Limits;
use crate::game::MAX_STAKE;
use crate::parse::token::{Cursor, Token, number};
use crate::parse::{Doubt, DoubtKind, Unit};

/// The most tokens between the two amounts.
const MAX_GAP: usize = 12;

/// The most numbers in a line. Two hundred ports with one in each name fit.
const MAX_NUMBERS: usize = 250;

/// Two amounts with nothing but marks and the placard's words between them.
#[derive(Clone, Copy, Debug)]
pub struct AmountPair {
    pub min: u32,
    pub max: u32,
    /// The tokens at which the first amount starts, the second starts, and the second has ended.
    pub start: usize,
    second: usize,
    pub end: usize,
    /// Something shows that they are a range of dollars: a dash, "to" or `$`.
    is_range: bool,
    /// A comma or the like stands between them.
    has_comma: bool,
}

impl AmountPair {
    pub fn limits(self) -> Option<Limits> {
        Limits::new(self.min, self.max).ok()
    }

    fn is_placard(&self) -> bool {
        self.limits().is_some_and(Limits::is_on_a_placard)
    }

    /// Ranks how strongly the two amounts belong together.
    fn closeness(self) -> (bool, bool) {
        (!self.has_comma, self.is_range)
    }
}

/// Whether a lower-case word is one that a placard, or someone reading it out, has around its
/// amounts.
#[rustfmt::skip]
pub fn is_placard_word(word: &str) -> bool {
    matches!(
        word,
        "baccarat" | "table" | "placard" | "limits" | "limit" | "min" | "minimal" | "minimum"
        | "max" | "maximal" | "maximum" | "from" | "between" | "bet" | "bets" | "betting"
        | "dollar" | "dollars" | "usd" | "bucks" | "lowest" | "highest" | "stakes" | "range"
    )
}

/// Whether a token may stand between the two amounts.
pub fn is_gap(token: &Token<'_>) -> bool {
    const CONNECTORS: [&str; 16] = [
        "are", "is", "of", "to", "and", "the", "a", "up", "with", "through", "thru", "till",
        "until", "it", "its", "s",
    ];
    let word = token.lower();
    !token.is_word() || is_placard_word(&word) || CONNECTORS.contains(&word.as_str())
}

/// Finds each mention of the limits.
///
/// Two amounts that make a placard are limits however they are joined. Others must be written as a
/// range or have a round maximum, and beside a placard they need both. Limits that no table can
/// have are returned too, if nothing better is there, so that the caller can say what is wrong.
pub fn find(tokens: &[Token<'_>]) -> Result<Vec<AmountPair>, Doubt> {
    let mut pairs = Vec::new();
    for (count, start) in (0..tokens.len()).filter(|at| starts_amount(tokens, *at)).enumerate() {
        if count == MAX_NUMBERS {
            return Err(DoubtKind::TooLong(MAX_NUMBERS, Unit::Numbers).into());
        }
        add_pairs(tokens, start, &mut pairs);
    }
    let mut chosen: Vec<AmountPair> = Vec::new();
    for &pair in pairs.iter().filter(|pair| pair.is_placard()) {
        match chosen.last_mut().filter(|last| pair.start < last.end) {
            // In `dvi 5, 5000-25` the amount in the middle goes with the closer of its neighbors.
            Some(last) if pair.start == last.second && pair.closeness() > last.closeness() => {
                *last = pair
            }
            Some(_) => {}
            None => chosen.push(pair),
        }
    }
    let is_possible = |pair: &AmountPair| pair.limits().is_some();
    let is_round_range =
        |pair: &AmountPair| pair.is_range && pair.max >= 100 && pair.max.is_multiple_of(100);
    let is_apart =
        |pair: &AmountPair| chosen.iter().all(|it| pair.end <= it.start || it.end <= pair.start);
    let first = |test: &dyn Fn(&AmountPair) -> bool| pairs.iter().copied().find(test);
    let other = if chosen.is_empty() {
        (first(&|pair| pair.is_range && is_possible(pair)))
            .or_else(|| first(&is_round_range))
            .or_else(|| first(&|pair| !pair.has_comma && pair.max % 50 == 0 && is_possible(pair)))
    } else {
        first(&|pair| is_round_range(pair) && is_possible(pair) && is_apart(pair))
    };
    chosen.extend(other);
    Ok(chosen)
}

/// Whether an amount may start at a token. None does at the five of `twenty five`, or at the
/// hundred of `two hundred`.
fn starts_amount(tokens: &[Token<'_>], at: usize) -> bool {
    if tokens[at].text.starts_with(|c: char| c.is_ascii_digit()) {
        return true;
    }
    let word = tokens[at].lower();
    let before = || {
        let last = tokens[..at].iter().rev().take(2).find(|token| token.text != "-")?;
        number_word(&last.lower())
    };
    match word.as_str() {
        "a" => tokens.get(at + 1).is_some_and(|next| scale(&next.lower()).is_some()),
        "hundred" => before().is_none(),
        word => number_word(word).is_some() && before().is_none_or(|tens| tens < 20),
    }
}

/// Adds the pairs that start at a token, the longest first.
fn add_pairs(tokens: &[Token<'_>], start: usize, pairs: &mut Vec<AmountPair>) {
    let (before, here) = (&tokens[..start], &tokens[start]);
    // The end of a date is no range: `12/25/2014`.
    let is_date = matches!(before, [.., digits, mark] if digits.is_digits() && mark.glued && here.glued && "/-.:".contains(mark.text));
    let is_announced =
        before.last().is_some_and(|last| !"/-".contains(last.text) && is_range_mark(last));
    let firsts = readings(Cursor::new(&tokens[start..]));
    // Between commas, `5,200` is two amounts.
    let is_grouped = firsts.first().is_some_and(|(_, length)| *length > 1);
    let ungrouped = number(here.text).filter(|_| is_grouped && !is_date).map(|first| (first, 1));
    for (first, length) in firsts.into_iter().rev().chain(ungrouped) {
        let rest = &tokens[start + length..];
        let is_connector = |at: &usize| {
            let starts_amount = scale(&Cursor::new(rest).word(at + 1)).is_some();
            is_gap(&rest[*at])
                && !"[]".contains(rest[*at].text)
                && !(starts_amount && &rest[*at].lower() == "a")
        };
        let connectors = (0..rest.len().min(MAX_GAP)).take_while(is_connector).count();
        let (gap, rest) = rest.split_at(connectors.max(is_foreign_to(rest).into()));
        let is_range = !is_date && (is_announced || gap.iter().any(is_range_mark));
        let has_comma =
            gap.iter().any(|token| matches!(token.text, "," | ";" | "." | "|" | "\n" | "\r"));
        let second = start + length + gap.len();
        let seconds = readings(Cursor::new(rest)).into_iter().rev().chain(in_digits(rest, true));
        for (other, length) in seconds {
            let (min, max) = (saturated(first.min(other)), saturated(first.max(other)));
            let end = second + length;
            if max <= MAX_STAKE {
                pairs.push(AmountPair { min, max, start, second, end, is_range, has_comma });
            }
        }
    }
}

/// Whether `tokens` start with "to" in another language, as in `25 bis 5000`.
fn is_foreign_to(tokens: &[Token<'_>]) -> bool {
    Cursor::new(tokens).eat_any(&["bis", "à", "até", "hasta", "tot", "do"])
}

/// Whether a token suggests that the amounts around it are a range.
fn is_range_mark(token: &Token<'_>) -> bool {
    matches!(
        token.lower().as_str(),
        "-" | "~" | "/" | "$" | "to" | "through" | "maximal" | "max" | "maximum" | "limits"
    )
}
