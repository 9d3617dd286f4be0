//! A chat message, into a command.
//!
//! A message is a command only if all of it is understood. That one rule keeps chatter such as
//! `that was a close strike` from moving a game.

mod channel;
mod deck;
mod inputs;
mod phrases;
#[cfg(test)]
mod tests;
mod words;

use self::phrases::{ADVISED_BET, CLOSERS, LINKS, OPENERS, OWN_BET, VERBS, Verb};
use self::words::{after_any, before_any, has_word, trim};
use super::noun::amount::number_word;
use super::report::seen_in_text;
use super::text::clean;
use super::token::number;
use crate::bomb::{Outcome, Report};
use crate::chat::{Command, Query};

/// No command is longer. What is, can only be pasted edgework.
const LONGEST_COMMAND: usize = 300;

/// Cards with no outcome need one of these, or `10/10` would be a round.
const CARD_WORDS: [&str; 7] = ["vs", "versus", "player", "banker", "p", "b", "totals"];

pub fn read(message: &str) -> Command {
    let message = clean(message);
    if let Some(command) = channel::read(&message) {
        return command;
    }
    let text = without_address(&message);
    if text.len() > LONGEST_COMMAND {
        return inputs::read(text);
    }
    let text = without_fillers(text);
    if let Some(command) = channel::answer(text).or_else(|| channel::switch(text)) {
        return command;
    }
    if let Some(deck) = deck::read(text) {
        return deck;
    }
    let verb = |(verb, phrases): &(Verb, &[&str])| Some((*verb, after_any(text, phrases)?));
    match VERBS.iter().find_map(verb) {
        Some((verb, rest)) => with_verb(verb, rest),
        None if text == "?" => Command::Ask(Query::Help),
        None if text.is_empty() && message.trim().is_empty() => Command::Ask(Query::Again),
        None => cards_alone(text).unwrap_or_else(|| inputs::read(text)),
    }
}

/// Without what calls the bot: `<@123>`, `@solver`, `/baccarat`, or a `!` or `/` before a command.
fn without_address(message: &str) -> &str {
    let mut text = message.trim().trim_matches(['`', '"']).trim();
    if text.starts_with('@') || text.starts_with("<@") {
        text = text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest).trim_start();
    }
    let Some(called) = text.strip_prefix(['!', '/']).filter(|rest| !rest.starts_with('/')) else {
        return text;
    };
    after_any(called, &["baccarat", "bac"]).unwrap_or(called)
}

fn without_fillers(text: &str) -> &str {
    let mut text = trim(text);
    while let Some(rest) = after_any(text, &OPENERS).or_else(|| before_any(text, &CLOSERS)) {
        text = rest;
    }
    text
}

fn with_verb(verb: Verb, rest: &str) -> Command {
    let alone = |command| if rest.is_empty() { command } else { Command::Chatter };
    match verb {
        Verb::Press(outcome) => press(outcome, rest),
        Verb::Fix if rest.is_empty() => Command::Ask(Query::Again),
        Verb::Fix => number(rest.trim_start_matches('#'))
            .or_else(|| number_word(&rest.to_ascii_lowercase()))
            .and_then(|number| number.try_into().ok())
            .map_or(Command::Chatter, Command::Fix),
        Verb::Another => inputs::after_verb(rest, Command::Another),
        Verb::New => inputs::after_verb(rest, Command::New),
        Verb::Undo => alone(Command::Undo),
        Verb::Ask(question) if rest.bytes().all(|byte| byte == b'?') => Command::Ask(question),
        Verb::Ask(_) => Command::Chatter,
    }
}

/// The advised bet is taken to have been placed, unless the rest says otherwise.
fn press(outcome: Outcome, mut rest: &str) -> Command {
    let mut as_advised = None;
    let either_end =
        |text, phrases: &[&str]| after_any(text, phrases).or_else(|| before_any(text, phrases));
    loop {
        rest = trim(rest.trim_matches(['(', ')']));
        if let Some(others) = either_end(rest, &OWN_BET) {
            (as_advised, rest) = (Some(false), others);
        } else if let Some(others) = either_end(rest, &ADVISED_BET).or(either_end(rest, &LINKS)) {
            rest = others;
        } else {
            break;
        }
    }
    let report = |seen| Command::Press(Report { outcome, as_advised, seen });
    if rest.is_empty() {
        return report(None);
    }
    if outcome == Outcome::Refused || is_question(rest) {
        return Command::Chatter;
    }
    if has_word(rest, "deck") {
        return Command::Unreadable("Send the round first, and then the new deck.".into());
    }
    match seen_in_text(rest) {
        Ok(seen) => report(Some(seen)),
        Err(fault) => Command::Unreadable(fault.into()),
    }
}

fn cards_alone(text: &str) -> Option<Command> {
    let text = after_any(text, &LINKS).unwrap_or(text);
    let is_cards = CARD_WORDS.iter().any(|word| has_word(text, word)) && !is_question(text);
    is_cards.then(|| seen_in_text(text).ok().map(Command::Saw))?
}

/// A `?` on its own after a card is a missed card. One that ends a word asks something.
fn is_question(text: &str) -> bool {
    text.strip_suffix('?').is_some_and(|before| {
        let word = before.rsplit(' ').next().unwrap_or_default();
        word.len() > 2 || before.chars().all(|c| !c.is_alphanumeric())
    })
}
