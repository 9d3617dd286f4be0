//! The cards of a round, where a message holds nothing else or holds them among other words.

use super::Words;
use super::phrases::LINKS;
use crate::bomb::Seen;
use crate::chat::Command;
use crate::parse::Doubt;
use crate::parse::noun::{card, side};
use crate::parse::report::seen_in_text;

const VERSUS: [&str; 3] = ["vs", "versus", "v"];

/// Cards with no outcome need one of these, or `10/10` would be a round.
const CARD_WORDS: [&str; 7] = ["vs", "versus", "player", "banker", "p", "b", "totals"];

/// After a side's name, these say that its cards or its win follow.
const OF_A_HAND: [&str; 9] = ["won", "wins", "had", "has", "got", "showed", "drew", ":", "total"];

/// What may follow the cards in a sentence.
#[rustfmt::skip]
const CLAUSE_STARTS: [&str; 18] = [
    ",", ".", ";", "!", ")", "-", "\n", "and", "but", "so", "i", "we", "it", "that", "though", "lol",
    "strike", "struck",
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

/// The longest clause that reads as cards. If words that are plainly cards do not, this says why.
pub fn within(words: Words<'_>) -> Option<Result<Seen, String>> {
    let count = words.tokens.len();
    let is_card = |at: usize| card::read(&mut words.cursor().ahead(at)).is_some();
    let starts = |at: &usize| {
        let is_side = side::read(&mut words.cursor().ahead(*at)).is_some();
        let is_brief = |at: usize| {
            words.tokens.get(at).is_some_and(|it| {
                it.text.len() < 4 && it.text.bytes().any(|byte| byte.is_ascii_digit())
            })
        };
        is_side && (words.is(at + 1, &OF_A_HAND) || is_brief(at + 1) || is_card(at + 1))
            || (is_card(*at) || is_brief(*at)) && (1..=5).any(|ahead| words.is(at + ahead, &VERSUS))
    };
    let ends = |start: usize| {
        (start + 2..=count).rev().filter(move |end| *end == count || words.is(*end, &CLAUSE_STARTS))
    };
    let clause = |start, end| words.part(start..end).trimmed().as_str();
    let start = (0..count).find(starts)?;
    if let Some(seen) = ends(start).take(4).find_map(|end| seen_in_text(clause(start, end)).ok()) {
        return Some(Ok(seen));
    }
    let cards = (start..count).filter(|at| is_plain_card(words, *at)).count();
    let doubt = seen_in_text(clause(start, count)).err()?;
    (cards > 2 || cards > 0 && words.has(&VERSUS)).then(|| Err(not_taken(doubt)))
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
