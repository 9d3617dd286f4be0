//! Finding the serial number among words that can look like one.

use arrayvec::ArrayString;

use super::aside;
use super::scan::{Match, Scan};
use super::term::{Lean, Link, Meaning, Topic};
use super::word::Word;
use crate::bomb::{NoteKind, Port, Serial};
use crate::parse::noun::port;
use crate::parse::token::{Cursor, Token};
use crate::parse::{Candidate, DoubtKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    None,
    /// The bare word "serial".
    Loose,
    Explicit,
}

/// The serial number at the cursor, with or without a label.
pub fn recognize(scan: &Scan<'_>) -> Option<Match> {
    let (label, skip) = label(scan.words, &scan.tokens);
    let is_counted = matches!(
        scan.last(),
        Some(Meaning::Modifier(modifier, Lean::Ahead | Lean::Either)) if modifier.count().is_some()
    );
    if label == Label::Loose && is_counted {
        return None;
    }
    let (words, tokens) = (&scan.words[skip..], scan.tokens.ahead(skip));
    let whole = one_word(scan, skip, label).map(|serial| (Some(serial), 1));
    let Some((serial, length)) = whole.or_else(|| spelled(words, tokens, label)) else {
        // `the serial number reads AB3CD7`: the label is understood, and the number comes later.
        let is_label = label == Label::Explicit
            && scan.has_usual_serial
            && !scan.words[..skip].contains(&Word::No)
            && scan.words[..skip]
                .iter()
                .any(|word| matches!(word, Word::NumberLabel | Word::SerialLabel));
        return last_group(scan).or(is_label.then(|| Match::new(Meaning::Aside, skip)));
    };
    let Some(serial) = serial else {
        let doubt = scan.doubt(DoubtKind::LongSerial, skip + length).quoting(tokens[0].text);
        return Some(Match::new(Meaning::Aside, skip + length).doubted(Some(doubt)));
    };
    let either = |kind| {
        let doubt = scan.doubt(kind, 1).quoting(scan.span(skip + length).of(scan.text));
        doubt
            .offering_as(Candidate::Port(Port::Serial), "Serial port")
            .offering_as(Candidate::Nothing, "SN:")
    };
    // A whole line is mostly bare values, so there the port is the likelier reading.
    let is_loose = label == Label::Loose;
    if is_loose && length == 1 && scan.topic == Topic::Everything && follows_other_port(scan) {
        return Some(
            Match::new(Meaning::Port(Port::Serial), 1)
                .doubted(Some(either(NoteKind::SerialAsPort))),
        );
    }
    let meaning = Meaning::Serial { serial, labelled: label != Label::None || length > 1 };
    let doubt = (is_loose && ends_ports(scan)).then(|| either(NoteKind::SerialAsLabel));
    Some(Match::new(meaning, skip + length).doubted(doubt))
}

fn follows_other_port(scan: &Scan<'_>) -> bool {
    let is_adjacent = !matches!(scan.words_before.last(), Some(Word::Filler | Word::Ports));
    scan.follows_port() && is_adjacent && scan.last() != Some(Meaning::Port(Port::Serial))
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
fn label(words: &[Word], tokens: &[Token<'_>]) -> (Label, usize) {
    use Word::{Colon, Dash, Is, Letter, Mark, No, NumberLabel, Of, Slash};
    let (mut label, mut length) = match words {
        [Word::SerialLabel, ..] => (Label::Explicit, 1),
        [Letter('s'), NumberLabel | Colon, ..] => (Label::Explicit, 2),
        [Letter('s'), Slash, Letter('n'), ..] => (Label::Explicit, 3),
        [Word::Port(Port::Serial), ..] if tokens[0].text.len() == 6 => (Label::Loose, 1),
        _ => return (Label::None, 0),
    };
    while length < 8 {
        match (&words[length..], label) {
            // `serial no pcmcia` and `serial*2` are about ports.
            ([No, Word::Port(_), ..] | [Word::Star, Word::Number(_), ..], _) => break,
            ([NumberLabel | No | Colon | Is | Of, ..], _) => label = Label::Explicit,
            ([Dash | Mark | Word::Star, ..], _)
            | ([Word::Link(Link::Comma | Link::Stop | Link::Line), ..], Label::Explicit) => {}
            _ => break,
        }
        length += 1;
    }
    (label, length)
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

/// A serial number given a character or a few at a time, and how many words it takes: `alfa bravo
/// three …`, `A-B-3-C-D-4`, `AB3 CD4`. There is none if the characters run past six.
///
/// Unless it has a label, one with pieces of several characters must have the game's usual shape.
/// So must one with commas between only some of its characters.
fn spelled(words: &[Word], tokens: Cursor<'_>, label: Label) -> Option<(Option<Serial>, usize)> {
    let mut serial = ArrayString::<12>::new();
    let (mut at, mut end, mut commas, mut is_irregular) = (0, 0, None, false);
    while let Some((part, length)) = piece(&words[at..], tokens.ahead(at), serial.len()) {
        let sure_of_start = label != Label::None || serial.starts_with(char::is_alphabetic);
        let is_parted = commas == Some(true) || at > end && words[end] != Word::Dash;
        if serial.len() == 6
            && (is_parted || part.len() > 1 || starts_more(&words[at..], sure_of_start))
        {
            break;
        }
        serial.push_str(&part);
        is_irregular |= part.len() > 1 && label != Label::Explicit
            || commas.is_some_and(|all| all != (at > end && words[end] != Word::Dash));
        end = at + length;
        if serial.len() > 6 {
            return (!is_irregular && part.len() == 1).then_some((None, end));
        }
        let comma = matches!(words.get(end), Some(Word::Link(Link::Comma | Link::Stop)))
            && !tokens[end].is_word();
        commas.get_or_insert(comma);
        at = end + usize::from(comma || words.get(end) == Some(&Word::Dash));
    }
    let serial = Serial::new(&serial).filter(|serial| !is_irregular || serial.has_usual_shape())?;
    Some((Some(serial), end))
}

/// Whether a seventh character is really the start of `3 in 2`, `two serial` or `a plate`.
fn starts_more(words: &[Word], sure_of_start: bool) -> bool {
    use Word::{Letter, Link, Number};
    aside::batteries(words).is_some()
        || sure_of_start
            && match words {
                [Number(_), next, ..] => !matches!(next, Number(_) | Letter(_)),
                [Letter('a'), next, ..] => !matches!(next, Number(_) | Letter(_) | Link(_)),
                _ => false,
            }
}

/// The characters that `words` start with, after `before` others, and how many words they take.
fn piece(words: &[Word], tokens: Cursor<'_>, before: usize) -> Option<(ArrayString<5>, usize)> {
    // Dictation writes these for the digits, which stand third and last.
    let homophone = || match tokens.word(0).as_str() {
        "oh" => Some('0'),
        "won" => Some('1'),
        "to" | "too" => Some('2'),
        "for" => Some('4'),
        "ate" => Some('8'),
        _ => None,
    };
    let mut part = ArrayString::new();
    let as_digit = || Some((homophone().filter(|_| before % 3 == 2)?, 1));
    if let Some((character, length)) = character(words, tokens).or_else(as_digit) {
        part.push(character);
        return Some((part, length + example(tokens.ahead(length))));
    }
    let token = tokens.first()?;
    let is_piece = match words[0] {
        Word::Other | Word::TimesAfter(_) | Word::TimesBefore(_) => true,
        Word::Filler | Word::Lookalike => token.is_word() && token.is_capitals(),
        Word::Number(_) => token.is_digits(),
        _ => false,
    };
    (is_piece && token.text.len() < 5 && token.text.is_ascii())
        .then(|| part.push_str(token.text))?;
    Some((part, 1))
}

/// How many tokens the example after a letter takes, as in `K as in king`.
pub fn example(mut tokens: Cursor<'_>) -> usize {
    if tokens.eat("as in") && tokens.first().is_some_and(Token::is_word) { 3 } else { 0 }
}

/// The letter or digit that `words` start with, in lower case, and how many words it takes.
pub fn character(words: &[Word], tokens: Cursor<'_>) -> Option<(char, usize)> {
    let is_ray = |at: usize| &tokens.word(at) == "ray";
    Some(match *words {
        [Word::By, Word::Dash, ..] if is_ray(2) => ('x', 3),
        [Word::By, ..] => ('x', 1 + usize::from(is_ray(1))),
        [Word::Letter(letter), ..] => (letter, 1),
        [Word::Month, ..] if &tokens[0].lower() == "november" => ('n', 1),
        [Word::Number(digit @ 0..=9), ..]
            if tokens[0].text.len() == 1 || !tokens[0].is_digits() =>
        {
            (char::from(b'0' + digit as u8), 1)
        }
        _ => return None,
    })
}
