//! The cards of a round, where a message holds nothing else or holds them among other words.

use std::ops::Range;

use super::Words;
use super::phrases::LINKS;
use crate::bomb::Seen;
use crate::chat::Command;
use crate::game::Side;
use crate::parse::noun::{card, side};
use crate::parse::report::{HAD, owner, pair, seen_in_text};
use crate::parse::token::{Cursor, Token};
use crate::parse::{Doubt, DoubtKind};

const VERSUS: [&str; 3] = ["vs", "versus", "v"];

/// Cards with no outcome need one of these, or `10/10` would be a round.
const CARD_WORDS: [&str; 7] = ["vs", "versus", "player", "banker", "p", "b", "totals"];

/// After a side's name, these say that its cards or its win follow.
#[rustfmt::skip]
const OF_A_HAND: [&str; 13] = [
    "won", "wins", "had", "has", "got", "showed", "drew", "was", "were", "hand", "cards", ":", "total",
];

/// After a number, these show that it is a count and not a card.
#[rustfmt::skip]
const COUNTED: [&str; 12] = [
    "solved", "solves", "modules", "mods", "done", "strike", "strikes", "min", "mins", "minutes",
    "seconds", "left",
];

/// What may follow the cards in a sentence.
#[rustfmt::skip]
const CLAUSE_STARTS: [&str; 19] = [
    ",", ".", ";", "!", ")", "-", "\n", "and", "but", "so", "i", "we", "it", "that", "though", "lol",
    "strike", "struck", "then",
];

pub fn alone(words: Words<'_>) -> Option<Command> {
    let words = words.after(&LINKS).unwrap_or(words);
    if !words.has(&CARD_WORDS) || is_question(words) {
        return None;
    }
    match seen_in_text(words.as_str()) {
        Ok(seen) => Some(Command::Saw(seen)),
        Err(doubt) => are_mistyped(words).then(|| Command::Unreadable(not_taken(doubt))),
    }
}

/// Whether words that do not read as a round are short enough to be cards, and two of them are.
pub fn are_mistyped(words: Words<'_>) -> bool {
    let places = 0..words.tokens.len();
    let is_short = |at: usize| {
        words.tokens[at].text.len() < 4 || words.is(at, &CARD_WORDS) || words.is(at, &OF_A_HAND)
    };
    places.clone().all(is_short) && places.filter(|at| is_plain_card(words, *at)).count() > 1
}

/// Whether a card stands here that cannot be the article `a`.
fn is_plain_card(words: Words<'_>, at: usize) -> bool {
    card::read(&mut words.cursor().ahead(at)).is_some() && words.tokens[at].text != "a"
}

pub fn not_taken(doubt: Doubt) -> String {
    format!("The cards were not taken. {}", String::from(doubt))
}

/// The part of a sentence that tells of cards.
pub struct CardClause {
    pub tokens: Range<usize>,
    /// An error says why words that are plainly cards cannot be taken.
    pub seen: Result<Seen, String>,
}

/// Finds the cards in a sentence. They are taken whole or not at all, so the clause never ends
/// before the last hand or within a list of cards.
pub fn within(words: Words<'_>) -> Option<CardClause> {
    const MOST_TRIES: usize = 5;
    let count = words.tokens.len();
    let named =
        |side| (0..count).find(|at| side::read(&mut words.cursor().ahead(*at)) == Some(side));
    // Whatever the verb, a sentence that names both sides may go on to give their cards.
    let first_side = || named(Side::Player).min(named(Side::Banker));
    let start = (0..count).find(|at| starts_hand(words, *at)).or_else(first_side)?;
    let has_card = |at: usize| (at..count.min(at + 4)).any(|at| is_plain_card(words, at));
    let last = (start..count).rfind(|at| starts_hand(words, *at) && has_card(*at)).unwrap_or(start);
    let is_end = |end: &usize| {
        *end == count || words.is(*end, &CLAUSE_STARTS) && !continues_list(words, *end)
    };
    let clause = |end| seen_in_text(words.part(start..end).trimmed().as_str());
    let ends = (last + 2..=count).rev().filter(is_end).take(MOST_TRIES);
    let has_other_words =
        |doubt: &Doubt| matches!(doubt.kind, DoubtKind::NotACard | DoubtKind::NotAReport);
    let longest = ends
        .map(|end| (end, clause(end)))
        .find(|(_, seen)| !seen.as_ref().is_err_and(has_other_words));
    let (end, seen) = longest.unwrap_or_else(|| (count, clause(count)));
    let cards = (start..end).filter(|at| is_plain_card(words, *at)).count();
    let is_about_cards = seen.is_ok() || cards > 2 || cards > 0 && words.has(&VERSUS);
    is_about_cards.then(|| CardClause { tokens: start..end, seen: seen.map_err(not_taken) })
}

/// Whether a hand begins at this token: `player had …`, `J 9 vs …` or `J 9 for player`.
fn starts_hand(words: Words<'_>, at: usize) -> bool {
    // A short word with a digit may be cards that are run together, such as `J9`.
    let may_be_card = |at: usize| {
        let is_short_with_digit =
            |it: &Token<'_>| it.text.len() < 4 && it.text.bytes().any(|it| it.is_ascii_digit());
        card::read(&mut words.cursor().ahead(at)).is_some()
            || words.tokens.get(at).is_some_and(is_short_with_digit)
    };
    let mut cursor = words.cursor().ahead(at);
    if side::read(&mut cursor).is_some() {
        cursor.eat("side");
        let next = words.tokens.len() - cursor.len();
        let after_verb = next + 1 + usize::from(words.is(next + 1, &["an"]));
        return words.is(next, &OF_A_HAND)
            || may_be_card(next)
            || words.is(next, &HAD) && may_be_card(after_verb);
    }
    may_be_card(at) && (1..=5).any(|ahead| words.is(at + ahead, &VERSUS))
        || precedes_its_side(cursor)
}

/// One number before `on` is a stake, as in `5 on banker`, so that word needs two cards.
fn precedes_its_side(mut cursor: Cursor<'_>) -> bool {
    let mut cards = 0;
    while cards < 4 {
        if pair(&mut cursor).is_some() {
            cards += 2;
        } else if card::read(&mut cursor).is_some() {
            cards += 1;
        } else if cards == 0 || !cursor.eat_any(&["and an", "and a", "and", "&", "-", "+"]) {
            break;
        }
    }
    cards > usize::from(&cursor.word(0) == "on") && owner(&mut cursor).is_some()
}

/// Whether the token joins one more card to a hand, as in `a 7 and a queen`. A number that counts
/// something is no card.
fn continues_list(words: Words<'_>, at: usize) -> bool {
    let next = at + 1 + usize::from(words.is(at + 1, &["a", "an"]));
    words.is(at, &["and", ",", "-"])
        && next < words.tokens.len()
        && is_plain_card(words, next)
        && !words.is(next + 1, &COUNTED)
}

/// A `?` on its own after a card is a missed card. One that ends a word asks something.
pub fn is_question(words: Words<'_>) -> bool {
    match words.tokens {
        [.., word, mark] => {
            mark.text == "?"
                && (mark.glued && word.text.len() > 2
                    || words.tokens.iter().all(|it| !it.is_word()))
        }
        [mark] => mark.text == "?",
        [] => false,
    }
}
