//! `blue`, `3 solved`, `blue 3`, `deck changed to blue, 3 solved`.

use super::Words;
use super::phrases::{AROUND_DECK, DECK, REPLACED, SOLVED};
use crate::bomb::{NewDeck, Setup};
use crate::chat::Command;
use crate::parse::noun::amount::number_word;
use crate::parse::noun::color;
use crate::parse::token::number;

/// `None` unless the words are at most one color and one count, and words that go with them.
pub fn read(words: Words<'_>) -> Option<Command> {
    let mut deck = NewDeck::default();
    for (at, token) in words.tokens.iter().enumerate() {
        let is_filler = [&REPLACED[..], &SOLVED, &DECK, &AROUND_DECK, &["now"]]
            .iter()
            .any(|it| words.is(at, it));
        if let Some(count) = count(&token.lower()) {
            deck.solved.replace(count).is_none().then_some(())?;
        } else if !is_filler && !",.:;-()=*\r\n".contains(token.text) {
            deck.color.replace(color::named(&token.lower())?).is_none().then_some(())?;
        }
    }
    let (names_deck, replaced) = (words.has(&DECK), words.has(&REPLACED));
    // `new blue` begins a game, and `next one` is chatter.
    let announced = replaced && (names_deck || deck.color.is_some() && !words.has(&["new"]));
    let is_about_deck = if replaced { announced } else { deck != NewDeck::default() };
    let means_more = match deck.solved {
        // `a red one` has no count in it.
        Some(_) => {
            words.has(&["one"]) && words.has(&["the", "a", "next", "new"]) && !words.has(&SOLVED)
        }
        // `green, solved` may be about the module's light, and `blue now` about a new deck.
        None => words.has(&SOLVED) || words.has(&["now"]) && !announced,
    };
    (is_about_deck && !means_more).then_some(Command::Deck { deck, announced })
}

fn count(word: &str) -> Option<u32> {
    let spelled = number_word(word).filter(|count| *count <= 20);
    number(word).or(spelled)?.try_into().ok().filter(|count| *count <= Setup::MAX_SOLVED)
}
