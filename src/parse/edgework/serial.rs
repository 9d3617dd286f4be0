//! Finding the serial number among words that can look like one.

use arrayvec::ArrayString;

use super::aside;
use super::scan::{Match, Scan};
use super::spelling::{character, example};
use super::term::{Binds, Link, Meaning, Topic};
use super::word::Word;
use crate::bomb::{NoteKind, Port, Serial};
use crate::parse::noun::port;
use crate::parse::token::{Cursor, Token};
use crate::parse::{Candidate, Doubt, DoubtKind};

/// How surely the words before a serial number announce it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LabelKind {
    None,
    /// The bare word "serial", which is also the name of a port.
    Loose,
    /// `SN`, `serial number`, `serial:`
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
        return Some(Match::new(Meaning::Aside, skip + length).doubted(doubt));
    };
    // "Ser" is short for the port more often than for the label.
    let is_short = label == LabelKind::Loose && scan.tokens[0].text.len() == 3;
    let is_ambiguous =
        is_short || label == LabelKind::Loose && !is_the_serial(scan) && ends_ports(scan);
    let has_other_ports =
        scan.words[1..].iter().any(|word| matches!(word, Word::Port(_) | Word::Ports));
    let is_port = is_short && (ends_ports(scan) || !has_other_ports) || is_likelier_a_port(scan);
    if is_ambiguous && length == 1 && is_port && scan.words[0] != Word::Other {
        let doubt = port_or_label(scan, NoteKind::SerialAsPort, skip + length);
        return Some(Match::new(Meaning::Port(Port::Serial), 1).doubted(doubt));
    }
    let meaning = Meaning::Serial { serial, labelled: label != LabelKind::None || length > 1 };
    let doubt = is_ambiguous.then(|| port_or_label(scan, NoteKind::SerialAsLabel, skip + length));
    Some(Match::new(meaning, skip + length).doubted(doubt))
}

/// The doubt whether the word "serial" here is a port or a label. It quotes `length` words.
fn port_or_label(scan: &Scan<'_>, kind: NoteKind, length: usize) -> Doubt {
    let doubt = scan.doubt(kind, 1).quoting(scan.span(length).of(scan.text));
    let doubt = doubt.offering_as(Candidate::Port(Port::Serial), "Serial port");
    doubt.offering_as(Candidate::Nothing, "SN")
}

/// A label whose number stands elsewhere in the text: `AB3CD7 is the serial`.
fn label_alone(scan: &Scan<'_>, length: usize) -> Option<Match> {
    let is_named = |word: &Word| matches!(word, Word::NumberLabel | Word::SerialLabel);
    let follows_number = matches!(scan.last(), Some(Meaning::Serial { .. })) && is_the_serial(scan);
    let is_label = scan.words[..length].iter().any(is_named) && scan.has_usual_serial
        || length > 0 && follows_number;
    is_label.then(|| Match::new(Meaning::Aside, length))
}

/// Whether the words are `the serial` or `my serial`, with no "port" to say otherwise.
fn is_the_serial(scan: &Scan<'_>) -> bool {
    let is_determiner = matches!(scan.word_before().as_str(), "the" | "my" | "our" | "its");
    is_determiner && !scan.is_at(1, Word::Ports) && !scan.is_port_at(1)
}

/// Whether the word "serial" before a serial number is more likely a port than its label. That is so
/// in a terse line such as `parallel serial AB3CD7`. Someone who counts each port, ends the list with
/// "and" or labels the other inputs would label the serial number too.
fn is_likelier_a_port(scan: &Scan<'_>) -> bool {
    let is_heading = |word: &Word| matches!(word, Word::Ports | Word::Deck | Word::Placard);
    let is_bare = !scan.words_before.iter().chain(scan.words).any(is_heading);
    let mut before = scan.earlier();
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
    let is_joiner = |meaning: &Meaning| matches!(meaning, Meaning::Link(link) if link.joins());
    let follows_ports =
        scan.earlier().take(2).find(|it| !is_joiner(it)).is_some_and(|it| match it {
            Meaning::Port(port) => port != Port::Serial,
            _ => it.is_count() || it == Meaning::PlateHeading,
        });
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
    let is_first = || !scan.earlier().any(|it| matches!(it, Meaning::Serial { .. }));
    (ends_text && is_first()).then(|| Match::new(Meaning::Serial { serial, labelled: true }, 1))
}

/// The label here and its length in words: `serial`, `SN:`, `S/N`, `S#`, `serial number is`.
fn label(scan: &Scan<'_>) -> (LabelKind, usize) {
    use Word::{Colon, Dash, Is, Letter, Mark, No, NumberLabel, Of, Slash};
    let words = scan.words;
    let (mut label, mut length) = match words {
        [Word::SerialLabel, ..] => (LabelKind::Explicit, 1),
        [Letter('s'), NumberLabel | Colon, ..] => (LabelKind::Explicit, 2),
        [Letter('s'), Slash, Letter('n'), ..] => (LabelKind::Explicit, 3),
        [Word::Port(Port::Serial), ..] if scan.tokens[0].text.len() == 6 => (LabelKind::Loose, 1),
        [Word::Port(Port::Serial), Word::Link(Link::Stop), NumberLabel | No, ..]
            if scan.tokens[0].text.len() == 3 =>
        {
            (LabelKind::Explicit, 3)
        }
        [Word::Port(Port::Serial), Word::Serial(_) | NumberLabel, ..] => (LabelKind::Loose, 1),
        [Word::Other, Word::Serial(_) | NumberLabel, ..]
            if port::near_miss(scan.tokens[0].text) == Some(Port::Serial) =>
        {
            (LabelKind::Loose, 1)
        }
        _ => return (LabelKind::None, 0),
    };
    while length < 8 {
        match (&words[length..], label) {
            // `serial no pcmcia` and `serial*2` are about ports.
            ([No, Word::Port(_), ..] | [Word::Star, Word::Number(_), ..], _) => break,
            ([NumberLabel | No | Colon | Is | Of, ..], _) => label = LabelKind::Explicit,
            ([Word::Filler, ..], _) if is_the_serial(scan) => {}
            ([Word::Filler, ..], LabelKind::Explicit) if !scan.tokens[length].is_capitals() => {}
            ([Dash | Mark | Word::Star, ..], _)
            | ([Word::Link(Link::Comma | Link::Stop | Link::Line), ..], LabelKind::Explicit) => {}
            _ => break,
        }
        length += 1;
    }
    let is_counted = scan
        .last()
        .is_some_and(|it| it.is_count() && !matches!(it, Meaning::Modifier(_, Binds::Left)));
    if label == LabelKind::Loose && is_counted { (LabelKind::None, 0) } else { (label, length) }
}

/// The serial number that the single word `at` places on is, if it is one.
fn one_word(scan: &Scan<'_>, at: usize, label: LabelKind) -> Option<Serial> {
    let token = scan.tokens.get(at)?;
    let serial = Serial::new(token.text)?;
    let is_one = match scan.words[at] {
        Word::Serial(_) => true,
        // `SN: sierra alfa …` is spelled out.
        Word::Letter(_) | Word::Limits { .. } => false,
        _ if scan.has_usual_serial && !serial.has_digit() && !token.is_capitals() => false,
        _ if label == LabelKind::Explicit => true,
        Word::Number(_) => serial.has_digit(),
        Word::Other => port::near_miss(token.text).is_none(),
        _ => false,
    };
    is_one.then_some(serial)
}

/// A serial number given a character or a few at a time, and how many words it takes: `alfa bravo
/// three …`, `A-B-3-C-D-4`, `AB3 CD4`. The inner `None` means that it runs past six characters.
///
/// Two signs suggest ordinary words instead: pieces of several characters with no explicit label, and
/// commas between only some of the pieces. With one sign the result must have the game's usual
/// shape, and with both it is rejected.
fn spelled(
    words: &[Word],
    tokens: Cursor<'_>,
    label: LabelKind,
) -> Option<(Option<Serial>, usize)> {
    let mut serial = ArrayString::<12>::new();
    let (mut at, mut end, mut commas, mut in_pieces, mut is_uneven) = (0, 0, None, false, false);
    while let Some((part, length)) = piece(&words[at..], tokens.ahead(at), serial.len()) {
        let sure_of_start = label != LabelKind::None || serial.starts_with(char::is_alphabetic);
        let follows_comma = at > end && words[end] != Word::Dash;
        let is_separated = commas == Some(true) || follows_comma;
        if serial.len() == 6
            && (is_separated || part.len() > 1 || starts_next_item(&words[at..], sure_of_start))
        {
            break;
        }
        serial.push_str(&part);
        in_pieces |= part.len() > 1 && label != LabelKind::Explicit;
        is_uneven |= commas.is_some_and(|all| all != follows_comma);
        end = at + length;
        if serial.len() > 6 {
            return (!in_pieces && !is_uneven && part.len() == 1).then_some((None, end));
        }
        let comma = matches!(words.get(end), Some(Word::Link(Link::Comma | Link::Stop)))
            && !tokens[end].is_word();
        commas.get_or_insert(comma);
        at = end + usize::from(comma || words.get(end) == Some(&Word::Dash));
    }
    let serial = Serial::new(&serial)?;
    let is_one = !(in_pieces || is_uneven) || in_pieces != is_uneven && serial.has_usual_shape();
    is_one.then_some((Some(serial), end))
}

/// Whether a seventh character is really the start of `3 in 2`, `two serial` or `a plate`.
fn starts_next_item(words: &[Word], sure_of_start: bool) -> bool {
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
        Word::Number(_) => token.is_digits(),
        Word::Port(_) | Word::In | Word::BatteryCount | Word::Limits { .. } => false,
        // Two letters may happen to spell a word.
        _ => token.text.len() == 2 && token.is_word() && token.is_capitals(),
    };
    (is_piece && token.text.len() < 5 && token.text.is_ascii())
        .then(|| part.push_str(token.text))?;
    Some((part, 1 + example(tokens.ahead(1))))
}
