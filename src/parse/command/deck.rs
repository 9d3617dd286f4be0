//! `blue`, `3 solved`, `blue 3`, `deck changed to blue, 3 solved`.

use super::phrases::{AROUND_DECK, REPLACED};
use super::words::has_word;
use crate::bomb::{NewDeck, Setup};
use crate::chat::Command;
use crate::parse::noun::amount::number_word;
use crate::parse::noun::color;
use crate::parse::token::{number, tokens};

/// `None` unless the text is at most one color and one count, and words that go with them.
pub fn read(text: &str) -> Option<Command> {
    let (mut deck, mut replaced) = (NewDeck::default(), false);
    for token in tokens(text) {
        let word = token.lower();
        let word = word.as_str();
        if let Some(count) = count(word) {
            deck.solved.replace(count).is_none().then_some(())?;
        } else if REPLACED.contains(&word) {
            replaced = true;
        } else if AROUND_DECK.contains(&word) || ",.:;-()=\r\n".contains(token.text) {
            continue;
        } else {
            deck.color.replace(color::named(word)?).is_none().then_some(())?;
        }
    }
    let names_deck = ["deck", "color", "colour"].iter().any(|word| has_word(text, word));
    // `new blue` begins a game, and `next one` is chatter.
    let announced = replaced && (names_deck || deck.color.is_some() && !has_word(text, "new"));
    let is_about_deck = if replaced { announced } else { deck != NewDeck::default() };
    // `the red one` has no count in it.
    let is_pronoun = has_word(text, "one")
        && !names_deck
        && ["the", "a"].iter().any(|word| has_word(text, word));
    (is_about_deck && !is_pronoun).then_some(Command::Deck { deck, announced })
}

fn count(word: &str) -> Option<u32> {
    let spelled = number_word(word).filter(|count| *count <= 20);
    number(word).or(spelled)?.try_into().ok().filter(|count| *count <= Setup::MAX_SOLVED)
}
