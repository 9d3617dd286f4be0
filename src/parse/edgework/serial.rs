//! Finding the serial number among words that can look like one.

use super::scan::{Match, Scan};
use super::spelling::spelled;
use super::term::{Lean, Link, Meaning, Topic};
use super::word::Word;
use crate::bomb::{NoteKind, Port, Serial};
use crate::parse::noun::port;
use crate::parse::token::Token;
use crate::parse::{Candidate, Doubt, DoubtKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    None,
    /// The bare word "serial".
    Loose,
    Explicit,
}

/// The serial number at the cursor, with or without a label.
pub fn recognize(scan: &Scan<'_>) -> Option<Match> {
    let (label, skip) = label(scan);
    let (words, tokens) = (&scan.words[skip..], scan.tokens.ahead(skip));
    let whole = one_word(scan, skip, label).map(|serial| (Some(serial), 1));
    let Some((serial, length)) = whole.or_else(|| spelled(words, tokens, label)) else {
        return last_group(scan).or_else(|| label_alone(scan, skip));
    };
    let Some(serial) = serial else {
        let doubt = scan.doubt(DoubtKind::LongSerial, skip + length).quoting(tokens[0].text);
        return Some(Match::new(Meaning::Aside, skip + length).doubted(Some(doubt)));
    };
    // "Ser" is short for the port more often than for the label.
    let is_short = label == Label::Loose && scan.tokens[0].text.len() == 3;
    let is_ambiguous =
        is_short || label == Label::Loose && !is_the_serial(scan) && ends_ports(scan);
    let has_other_ports =
        scan.words[1..].iter().any(|word| matches!(word, Word::Port(_) | Word::Ports));
    let is_port = is_short && (ends_ports(scan) || !has_other_ports) || is_likelier_a_port(scan);
    if is_ambiguous && length == 1 && is_port && scan.words[0] != Word::Other {
        let doubt = port_or_label(scan, NoteKind::SerialAsPort, skip + length);
        return Some(Match::new(Meaning::Port(Port::Serial), 1).doubted(Some(doubt)));
    }
    let meaning = Meaning::Serial { serial, labelled: label != Label::None || length > 1 };
    let doubt = is_ambiguous.then(|| port_or_label(scan, NoteKind::SerialAsLabel, skip + length));
    Some(Match::new(meaning, skip + length).doubted(doubt))
}

/// The doubt about a "serial" here, which quotes `length` words.
fn port_or_label(scan: &Scan<'_>, kind: NoteKind, length: usize) -> Doubt {
    let doubt = scan.doubt(kind, 1).quoting(scan.span(length).of(scan.text));
    let doubt = doubt.offering_as(Candidate::Port(Port::Serial), "Serial port");
    doubt.offering_as(Candidate::Nothing, "SN")
}

/// A label whose number stands elsewhere in the text: `AB3CD7 is the serial`.
fn label_alone(scan: &Scan<'_>, length: usize) -> Option<Match> {
    let is_named = |word: &Word| matches!(word, Word::NumberLabel | Word::SerialLabel);
    let follows_number = matches!(scan.last(), Some(Meaning::Serial { .. })) && is_the_serial(scan);
    let is_label = scan.words[..length].iter().any(is_named) || length > 0 && follows_number;
    (is_label && scan.has_usual_serial).then(|| Match::new(Meaning::Aside, length))
}

/// Whether the words are `the serial` or `my serial`, with no "port" to say otherwise.
fn is_the_serial(scan: &Scan<'_>) -> bool {
    let is_determiner = matches!(scan.word_before().as_str(), "the" | "my" | "our" | "its");
    is_determiner && scan.words.get(1) != Some(&Word::Ports) && !scan.is_port_at(1)
}

/// In a line of bare values a "serial" that follows a port is one too. A writer who counts each
/// port, closes the list with "and" or names the other inputs would label the number as well.
fn is_likelier_a_port(scan: &Scan<'_>) -> bool {
    let is_heading = |word: &Word| matches!(word, Word::Ports | Word::Deck | Word::Placard);
    let is_bare = !scan.words_before.iter().chain(scan.words).any(is_heading);
    let mut before = scan.terms.iter().rev().map(|term| term.meaning);
    let named = |port| before.clone().filter(|meaning| *meaning == Meaning::Port(port)).count();
    // A plate has at most one Serial port, and only Parallel beside it.
    let has_room = named(Port::Serial) < named(Port::Parallel).max(1);
    scan.topic == Topic::Everything
        && has_room
        && matches!(before.next(), Some(Meaning::Port(port)) if is_bare || port == Port::Parallel)
        && !matches!(before.next(), Some(Meaning::Modifier(..) | Meaning::Link(Link::And)))
        && !matches!(scan.words_before.last(), Some(Word::Filler | Word::Ports))
}

/// Whether a "serial" here could as well be the last of the ports before it.
fn ends_ports(scan: &Scan<'_>) -> bool {
    let mut before = scan.terms.iter().rev().take(2).map(|term| term.meaning);
    let follows_ports =
        match before.find(|meaning| !matches!(meaning, Meaning::Link(link) if link.joins())) {
            Some(Meaning::Port(port)) => port != Port::Serial,
            Some(Meaning::Modifier(modifier, _)) => modifier.count().is_some(),
            meaning => meaning == Some(Meaning::PlateHeading),
        };
    follows_ports
        || scan.last().is_some_and(Meaning::is_gap)
            && scan.words_before.last() == Some(&Word::Letter('a'))
}

/// Twitch Plays ends with the serial number, even one that spells a word: `// SERIAL`.
fn last_group(scan: &Scan<'_>) -> Option<Match> {
    let is_word = matches!(scan.words[0], Word::Port(_) | Word::Filler);
    let serial = Serial::new(scan.tokens[0].text).filter(|_| is_word)?;
    let ends_text =
        scan.last()? == Meaning::Section && !scan.tokens[1..].iter().any(Token::is_word);
    let is_first = || !scan.terms.iter().any(|term| matches!(term.meaning, Meaning::Serial { .. }));
    (ends_text && is_first()).then(|| Match::new(Meaning::Serial { serial, labelled: true }, 1))
}

/// `serial`, `SN:`, `S/N`, `S#`, `serial number is`, and how many words that is.
fn label(scan: &Scan<'_>) -> (Label, usize) {
    use Word::{Colon, Dash, Is, Letter, Mark, No, NumberLabel, Of, Slash};
    let words = scan.words;
    let (mut label, mut length) = match words {
        [Word::SerialLabel, ..] => (Label::Explicit, 1),
        [Letter('s'), NumberLabel | Colon, ..] => (Label::Explicit, 2),
        [Letter('s'), Slash, Letter('n'), ..] => (Label::Explicit, 3),
        [Word::Port(Port::Serial), ..] if scan.tokens[0].text.len() == 6 => (Label::Loose, 1),
        [Word::Port(Port::Serial), Word::Link(Link::Stop), NumberLabel | No, ..]
            if scan.tokens[0].text.len() == 3 =>
        {
            (Label::Explicit, 3)
        }
        [Word::Port(Port::Serial), Word::Serial(_) | NumberLabel, ..] => (Label::Loose, 1),
        [Word::Other, Word::Serial(_) | NumberLabel, ..]
            if port::near_miss(scan.tokens[0].text) == Some(Port::Serial) =>
        {
            (Label::Loose, 1)
        }
        _ => return (Label::None, 0),
    };
    while length < 8 {
        match (&words[length..], label) {
            // `serial no pcmcia` and `serial*2` are about ports.
            ([No, Word::Port(_), ..] | [Word::Star, Word::Number(_), ..], _) => break,
            ([NumberLabel | No | Colon | Is | Of, ..], _) => label = Label::Explicit,
            ([Word::Filler, ..], _) if is_the_serial(scan) => {}
            ([Word::Filler, ..], Label::Explicit) if !scan.tokens[length].is_capitals() => {}
            ([Dash | Mark | Word::Star, ..], _)
            | ([Word::Link(Link::Comma | Link::Stop | Link::Line), ..], Label::Explicit) => {}
            _ => break,
        }
        length += 1;
    }
    let is_counted = matches!(
        scan.last(),
        Some(Meaning::Modifier(modifier, Lean::Ahead | Lean::Either)) if modifier.count().is_some()
    );
    if label == Label::Loose && is_counted { (Label::None, 0) } else { (label, length) }
}

fn one_word(scan: &Scan<'_>, at: usize, label: Label) -> Option<Serial> {
    let token = scan.tokens.get(at)?;
    let serial = Serial::new(token.text)?;
    let is_one = match scan.words[at] {
        Word::Serial(_) => true,
        // `SN: sierra alfa …` is spelled out.
        Word::Letter(_) | Word::Limits { .. } => false,
        _ if scan.has_usual_serial && !serial.has_digit() && !token.is_capitals() => false,
        _ if label == Label::Explicit => true,
        Word::Number(_) => serial.has_digit(),
        Word::Other => port::near_miss(token.text).is_none(),
        _ => false,
    };
    is_one.then_some(serial)
}
