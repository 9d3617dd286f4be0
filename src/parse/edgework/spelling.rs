//! Letters and digits that are spelled out: `kilo`, `K as in king`, `x-ray`, `niner`.

use super::word::Word;

use crate::parse::token::{Cursor, Token};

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
