//! The last recognizer, which always matches. It takes links, fillers, retractions, the limits and
//! the color, and calls any other word unknown.

use super::scan::{Match, Scan};
use super::term::{Link, Meaning, Topic};
use super::word::Word::{self, *};
use crate::bomb;

pub fn recognize(scan: &Scan<'_>) -> Match {
    let takes_color = scan.topic == Topic::Everything;
    let joins = scan.tokens.is_glued(0) && scan.tokens.is_glued(1);
    let before = scan.words_before.last().copied();
    let is_prose = |word| {
        matches!(
            word,
            Some(Filler | Is | Deck | Placard | Letter('i' | 'a') | Limits { .. } | Color(_))
        )
    };
    let in_sentence = is_prose(before) || is_prose(scan.words.get(1).copied());
    let (meaning, length) = match *scan.words {
        [Limits { min, max, length }, ..] => (Meaning::Limits { min, max }, length),
        [Color(Some(color)), ..] if takes_color => (deck_color(scan, color), 1),
        [Read, ..] if takes_color && is_red(scan) => (deck_color(scan, bomb::Color::Red), 1),
        [Deck | Placard, ..] if takes_color => (Meaning::Filler, 1),
        [Oops, ..] => (Meaning::Retraction, 1),
        // In a chat, `is it red?` must not pass for an answer.
        [Question, ..] if takes_color => {
            let is_aside = scan.has_usual_serial && !scan.last().is_some_and(Meaning::is_input);
            (if is_aside { Meaning::Link(Link::Stop) } else { Meaning::Unknown }, 1)
        }
        // Dictation may have meant "four".
        [For, ..] if scan.is_port_at(1) && scan.words[1] != Port(bomb::Port::Serial) => {
            (Meaning::Unknown, 1)
        }
        [Slash, Slash, ..] => (Meaning::Section, 2),
        [Slash | Word::Link(Link::And), ..] if joins && !scan.tokens[0].is_word() => {
            (Meaning::Link(Link::Tight), 1)
        }
        [Slash, ..] => (Meaning::Link(Link::Slash), 1),
        [Dash, Port(_), ..] if joins && scan.follows_port() => (Meaning::Link(Link::Tight), 1),
        [OpenParen | CloseParen, ..] => (Meaning::Link(Link::Comma), 1),
        // A list goes on after a comma that ends its line.
        [Word::Link(Link::Line), ..]
            if scan.last() == Some(Meaning::Link(Link::Comma)) && before != Some(CloseParen) =>
        {
            (Meaning::Filler, 1)
        }
        [Word::Link(link), ..] => (Meaning::Link(link), 1),
        [Hidden, ..] => (Meaning::Hidden, 1),
        [Nothing, Further, ..] => (Meaning::Aside, 2),
        [Nothing, ..] => (Meaning::Nothing, 1),
        [Colon | Dash | Mark | Question | Filler | In | Of | For | To | Bomb | Read, ..] => {
            (Meaning::Filler, 1)
        }
        [NumberLabel, ..] if !scan.tokens[0].is_word() || in_sentence => (Meaning::Filler, 1),
        // These are one typo from a port's name, so they are fillers only where they fit.
        [Letter('a') | An, ..] if scan.is_article() => (Meaning::Filler, 1),
        [Is, ..]
            if in_sentence || !scan.ends_at(1) && !matches!(before, Some(Port(_) | Number(_))) =>
        {
            (Meaning::Filler, 1)
        }
        [Lookalike | Letter('i'), ..] if in_sentence => (Meaning::Filler, 1),
        [Letter('i'), Lookalike | No | Oops, ..] => (Meaning::Filler, 1),
        [
            Switch(true),
            Filler | Number(_) | Letter('a') | Further | Placard | Each | Plate | Plates,
            ..,
        ] => (Meaning::Filler, 1),
        // `that's all`, `DVI on another`. Elsewhere these words change what a list means.
        [All, ..]
            if scan.ends_at(1) && matches!(scan.word_before().as_str(), "s" | "thats" | "at") =>
        {
            (Meaning::Filler, 1)
        }
        [Further, ..] if scan.ends_at(1) && matches!(scan.word_before().as_str(), "on" | "the") => {
            (Meaning::Filler, 1)
        }
        [Further | Ordinal, Filler, ..] => (Meaning::Link(Link::Stop), 1),
        _ => (Meaning::Unknown, 1),
    };
    Match::new(meaning, length)
}

fn deck_color(scan: &Scan<'_>, color: bomb::Color) -> Meaning {
    let mut before = scan.words_before.iter().rev().take(4);
    let subject = before.find(|word| !matches!(word, Is | Colon | Dash | Of | In | Filler));
    Meaning::Color { color, labelled: subject == Some(&Deck) || scan.is_at(1, Deck) }
}

/// Whether "read" stands where dictation puts it for the deck's color.
fn is_red(scan: &Scan<'_>) -> bool {
    matches!(scan.words_before, [.., Deck] | [.., Deck, Is | Colon]) || scan.is_at(1, Deck)
}
