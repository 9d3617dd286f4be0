//! Bets at a table, with the amount before or after each area: `25 on banker`, `b 25`.

use std::sync::LazyLock;

use crate::casino::{CasinoArea, HouseRules};
use crate::game::Area;
use crate::parse::bets::{area, casino_names, stake};
use crate::parse::noun::amount::{self, saturated};
use crate::parse::text::is_within;
use crate::parse::token::{Cursor, Token};
use crate::table::{TableCommand, Unclear};

const SHORT_NAMES: [(&str, Area); 8] = [
    ("p", Area::Player),
    ("b", Area::Banker),
    ("bank", Area::Banker),
    ("t", Area::Tie),
    ("pp", Area::PlayerPair),
    ("bp", Area::BankerPair),
    ("p_pair", Area::PlayerPair),
    ("b_pair", Area::BankerPair),
];

/// A table in a channel has only known side bets, so these names do not depend on its rules.
static NAMES: LazyLock<Vec<(String, CasinoArea)>> = LazyLock::new(|| {
    let short = SHORT_NAMES.map(|(name, area)| (name.to_owned(), area.into()));
    casino_names(&HouseRules::default()).into_iter().chain(short).collect()
});

const VERBS: [&str; 6] = ["i bet", "i ' ll bet", "bet", "betting", "put", "place"];
const SEPARATORS: [&str; 9] = ["and", "&", "+", ",", ";", ".", "$", "\r", "\n"];

/// Words that stand for an amount without giving one, as in `all in on banker`.
const VAGUE_AMOUNTS: [&str; 7] = ["all", "everything", "half", "max", "min", "double", "more"];

/// Other words that people put around a bet. A message with them still looks like one.
#[rustfmt::skip]
const BET_FILLERS: [&str; 27] = [
    "i", "ll", "bet", "put", "on", "the", "for", "to", "in", "it", "and", "or", "not", "dollars",
    "bucks", "chips", "maybe", "also", "another", "add", "make", "instead",
    "take", "give", "me", "want", "gimme",
];

pub fn read(mut cursor: Cursor<'_>) -> TableCommand {
    let has_verb = cursor.eat_any(&VERBS);
    let Some(stakes) = stakes(cursor) else {
        let is_attempt = looks_like_bet(cursor, has_verb);
        return if is_attempt {
            TableCommand::Unclear(Unclear::Bet)
        } else {
            TableCommand::Chatter
        };
    };
    let count = |area: CasinoArea| stakes.iter().filter(|(other, _)| *other == area).count();
    match stakes.iter().find(|(area, _)| count(*area) > 1) {
        Some((area, _)) => TableCommand::Unclear(Unclear::NamedTwice(*area)),
        None => TableCommand::Bet(stakes),
    }
}

pub fn is_area(mut cursor: Cursor<'_>) -> bool {
    area(&mut cursor, &NAMES).is_some()
}

/// `None` unless all that is left is one or more stakes.
fn stakes(mut cursor: Cursor<'_>) -> Option<Vec<(CasinoArea, u32)>> {
    // An amount in words needs an "on", or `player one` and `big two` would be bets.
    let has = |is_wanted: fn(&str) -> bool| cursor.iter().any(|token| is_wanted(&token.lower()));
    if has(|word| word != "k" && amount::is_spoken(word)) && !has(|word| word == "on") {
        return None;
    }
    let mut stakes = Vec::new();
    cursor.eat("$");
    while stakes.is_empty() || !cursor.is_empty() {
        let (area, dollars) = match area(&mut cursor, &NAMES) {
            Some(area) => (area, amount_after_area(&mut cursor)?),
            None => stake(&mut cursor, &NAMES).ok()?,
        };
        stakes.push((area, saturated(dollars)));
        cursor.skip(&SEPARATORS);
    }
    Some(stakes)
}

fn amount_after_area(cursor: &mut Cursor<'_>) -> Option<u64> {
    cursor.skip(&["for", ":", "$"]);
    let dollars = amount::read(cursor)?;
    cursor.eat("dollars");
    Some(dollars)
}

/// Whether its writer may believe that a message placed a bet. It is so if the message has only the
/// words of one, or if it opens as a bet does and has few others.
fn looks_like_bet(mut cursor: Cursor<'_>, has_verb: bool) -> bool {
    const MOST_OTHER_WORDS: usize = 2;
    cursor.eat("$");
    let after_digits = amount::in_digits(&cursor, false).map(|(_, length)| cursor.ahead(length));
    let opens_as_bet = after_digits.is_some_and(|mut rest| has_verb || rest.eat("on"))
        || cursor.peek(|it| stake(it, &NAMES).ok()).is_some() && after_digits.is_some();

    let (mut has_amount, mut has_area, mut has_side, mut others) = (false, false, false, 0);
    while let Some(&token) = cursor.first() {
        if let Some(area) = area(&mut cursor, &NAMES) {
            has_area = true;
            has_side |= matches!(area, CasinoArea::Main(_)) && token.text.len() > 2;
        } else if amount::read(&mut cursor).is_some() || cursor.eat_any(&VAGUE_AMOUNTS) {
            has_amount = true;
        } else {
            has_amount |= token.text.contains(|c: char| c.is_ascii_digit());
            let is_area = is_like_area(&token);
            has_area |= is_area;
            let is_known = is_area || token.is_digits() || BET_FILLERS.contains(&&*token.lower());
            others += usize::from(token.is_word() && !is_known);
            cursor.advance(1);
        }
    }
    match others {
        0 => opens_as_bet || has_side || has_amount && has_area || has_verb && has_area,
        _ => opens_as_bet && others <= MOST_OTHER_WORDS,
    }
}

/// Whether a word is a typo away from an area's name, or is one with an amount glued on: `b25`.
fn is_like_area(token: &Token<'_>) -> bool {
    let letters = token.text.trim_matches(|c: char| c.is_ascii_digit());
    let is_like = |name: &str| is_within(letters, name, usize::from(name.len() > 4));
    // `2 players` is about people.
    !letters.eq_ignore_ascii_case("players")
        && (is_like("pair") || NAMES.iter().any(|(name, _)| is_like(name)))
}
