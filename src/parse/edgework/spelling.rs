//! Letters and digits that are spelled out: `kilo`, `K as in king`, `x-ray`, `niner`.

use arrayvec::ArrayString;

use super::aside;
use super::serial::Label;
use super::term::Link;
use super::word::Word;
use crate::bomb::Serial;
use crate::parse::token::{Cursor, Token};

/// A serial number given a character or a few at a time, and how many words it takes: `alfa bravo
/// three …`, `A-B-3-C-D-4`, `AB3 CD4`. There is none if the characters run past six.
///
/// Unless it has a label, one with pieces of several characters must have the game's usual shape.
/// So must one with commas between only some of its characters, and it cannot be both.
pub fn spelled(
    words: &[Word],
    tokens: Cursor<'_>,
    label: Label,
) -> Option<(Option<Serial>, usize)> {
    let mut serial = ArrayString::<12>::new();
    let (mut at, mut end, mut commas, mut in_pieces, mut is_uneven) = (0, 0, None, false, false);
    while let Some((part, length)) = piece(&words[at..], tokens.ahead(at), serial.len()) {
        let sure_of_start = label != Label::None || serial.starts_with(char::is_alphabetic);
        let follows_comma = at > end && words[end] != Word::Dash;
        let is_parted = commas == Some(true) || follows_comma;
        if serial.len() == 6
            && (is_parted || part.len() > 1 || starts_more(&words[at..], sure_of_start))
        {
            break;
        }
        serial.push_str(&part);
        in_pieces |= part.len() > 1 && label != Label::Explicit;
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
        Word::Number(_) => token.is_digits(),
        Word::Port(_) | Word::In | Word::BatteryCount | Word::Limits { .. } => false,
        // Two letters may happen to spell a word.
        _ => token.text.len() == 2 && token.is_word() && token.is_capitals(),
    };
    (is_piece && token.text.len() < 5 && token.text.is_ascii())
        .then(|| part.push_str(token.text))?;
    Some((part, 1 + example(tokens.ahead(1))))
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
