//! The deck's color.

use crate::bomb::Color;
use crate::parse::markup::Plain;
use crate::parse::text::{is_within, nearest, starts_with_ignore_case};
use crate::parse::token::Cursor;
use crate::parse::{Candidate, Doubt, DoubtKind};

/// The color that a lower-case word names. The odd spellings are shorthand, or what dictation and
/// autocorrect make of the names.
pub fn named(word: &str) -> Option<Color> {
    Some(match word {
        "red" => Color::Red,
        "blue" | "blu" => Color::Blue,
        "green" | "greene" | "grn" => Color::Green,
        "silver" | "gray" | "grey" | "sliver" | "silv" | "sil" => Color::Silver,
        _ => return None,
    })
}

pub fn read(cursor: &mut Cursor<'_>) -> Option<Color> {
    named(&cursor.word(0)).inspect(|_| cursor.advance(1))
}

/// The color that an unknown word is one typo from, if it starts as that color does.
pub fn near_miss(word: &str) -> Option<Color> {
    let is_near = |name: &str| {
        starts_with_ignore_case(word, &name[..1]) && word.len() > 2 && is_within(word, name, 1)
    };
    // Dictation writes `blew` for blue, but it is also what bombs do.
    let homophone = word.eq_ignore_ascii_case("blew").then_some(Color::Blue);
    homophone.or_else(|| Color::ALL.into_iter().find(|color| is_near(color.name())))
}

/// A field that holds only a color. There a first letter is enough.
pub fn field(text: &Plain<'_>) -> Result<Color, Doubt> {
    let initial = |cursor: &mut Cursor<'_>| {
        Color::ALL.into_iter().find(|color| cursor.eat(&color.name()[..1]))
    };
    super::alone(text, |cursor| read(cursor).or_else(|| initial(cursor))).ok_or_else(|| {
        let guess = nearest(text, Color::ALL.map(Color::name)).and_then(named);
        text.doubt_all(DoubtKind::NotAColor).offering(guess.map(Candidate::Color))
    })
}
