use std::fmt;
use std::str::FromStr;

use arrayvec::{ArrayString, ArrayVec};
use serde::Serialize;
use utoipa::ToSchema;

use super::{DigitRule, LetterRule, wrap};

/// A bomb's serial number: six capital letters or digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(value_type = String, pattern = "^[A-Z0-9]{6}$", example = "AB3CD7")]
pub struct Serial(ArrayString<6>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a serial number is six capital letters or digits")]
pub struct ParseSerialError;

impl FromStr for Serial {
    type Err = ParseSerialError;

    fn from_str(text: &str) -> Result<Self, ParseSerialError> {
        Self::new(text).filter(|serial| &serial.0 == text).ok_or(ParseSerialError)
    }
}

impl Serial {
    /// Takes letters in either case, where `FromStr` takes only capitals.
    pub fn new(text: &str) -> Option<Self> {
        let mut serial = ArrayString::from(text).ok()?;
        serial.make_ascii_uppercase();
        (serial.is_full() && serial.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            .then_some(Self(serial))
    }

    pub fn has_letter(self) -> bool {
        self.0.bytes().any(|byte| byte.is_ascii_alphabetic())
    }

    pub fn has_digit(self) -> bool {
        self.0.bytes().any(|byte| byte.is_ascii_digit())
    }

    /// Whether it has digits third and last and letters between them, as the game's own do.
    pub fn has_usual_shape(self) -> bool {
        let bytes = self.0.as_bytes();
        [2, 5].iter().all(|at| bytes[*at].is_ascii_digit())
            && bytes[3..5].iter().all(u8::is_ascii_alphabetic)
    }

    /// Whether the game makes it without mods: the usual shape, and no O or Y.
    pub fn is_usual(self) -> bool {
        self.has_usual_shape() && !self.0.contains(['O', 'Y'])
    }

    /// The usual serial number that looks most like this one, if one does.
    pub fn lookalike(self) -> Option<Self> {
        let swapped = self.0.char_indices().map(|(at, c)| match (at, c) {
            (2 | 5, 'O' | 'Q' | 'D') | (0 | 1, 'O') => '0',
            (2 | 5, 'I' | 'L') => '1',
            (2 | 5, 'Z') => '2',
            (2 | 5, 'A') => '4',
            (2 | 5, 'S') => '5',
            (2 | 5, 'G') => '6',
            (2 | 5, 'T') => '7',
            (2 | 5, 'B') => '8',
            (3 | 4, 'O' | '0') => 'Q',
            (3 | 4, '1') => 'I',
            (3 | 4, '2') => 'Z',
            (3 | 4, '4') => 'A',
            (3 | 4, '5') => 'S',
            (3 | 4, '6') => 'G',
            (3 | 4, '7') => 'T',
            (3 | 4, '8') => 'B',
            (_, 'Y') => 'V',
            _ => c,
        });
        let swapped: String = swapped.collect();
        // One character may be misread wherever it occurs, but two different ones are too unlikely
        // to guess.
        let mut misread =
            self.0.chars().zip(swapped.chars()).filter(|(a, b)| a != b).map(|(a, _)| a);
        let first = misread.next()?;
        Self::new(&swapped).filter(|serial| serial.is_usual() && misread.all(|c| c == first))
    }

    /// The letter that `rule` picks, with A as 1. A serial with no letter has a B.
    pub fn letter(self, rule: LetterRule) -> u8 {
        let letters = self.values(u8::is_ascii_alphabetic, b'A' - 1, 2);
        match rule {
            LetterRule::First => letters[0],
            LetterRule::Second => second(letters.iter()),
            LetterRule::SecondToLast => second(letters.iter().rev()),
            LetterRule::Last => letters[letters.len() - 1],
            LetterRule::Sum => wrap(letters.iter().copied().map(u32::from).sum(), 26),
        }
    }

    /// The digit that `rule` picks. A serial with no digit has a 9.
    pub fn digit(self, rule: DigitRule) -> u8 {
        let digits = self.values(u8::is_ascii_digit, b'0', 9);
        match rule {
            DigitRule::First => digits[0],
            DigitRule::Second => second(digits.iter()),
            DigitRule::SecondToLast => second(digits.iter().rev()),
            DigitRule::Last => digits[digits.len() - 1],
            DigitRule::Sum => digits.iter().sum::<u8>() % 10,
        }
    }

    /// The values of the characters in `class`, counted from the character `zero`. With no such
    /// character, the only value is `fallback`.
    fn values(self, class: fn(&u8) -> bool, zero: u8, fallback: u8) -> ArrayVec<u8, 6> {
        let mut values: ArrayVec<u8, 6> =
            self.0.bytes().filter(class).map(|byte| byte - zero).collect();
        if values.is_empty() {
            values.push(fallback);
        }
        values
    }
}

/// The second value, or the only one.
fn second<'a>(values: impl Iterator<Item = &'a u8>) -> u8 {
    values.take(2).last().copied().unwrap_or_default()
}

impl fmt::Display for Serial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_of_digits_keeps_its_last_digit() {
        assert_eq!(Serial::new("A9B9C9").unwrap().digit(DigitRule::Sum), 7);
    }

    fn lookalike(text: &str) -> Option<String> {
        Serial::new(text).unwrap().lookalike().map(|serial| serial.to_string())
    }

    #[test]
    fn one_misread_character_is_mended_wherever_it_stands() {
        for (letter, digit) in "OQDILZASGTB".chars().zip("00011245678".chars()) {
            assert_eq!(lookalike(&format!("KM{letter}NP3")), Some(format!("KM{digit}NP3")));
        }
        for (digit, letter) in "O01245678".chars().zip("QQIZASGTB".chars()) {
            assert_eq!(lookalike(&format!("KM3N{digit}3")), Some(format!("KM3N{letter}3")));
        }
        assert_eq!(lookalike("OMONPO").unwrap(), "0M0NP0");
        assert_eq!(lookalike("YM3NP3").unwrap(), "VM3NP3");
    }

    #[test]
    fn nothing_is_guessed_for_a_usual_serial_number_or_for_two_misreadings() {
        for text in ["KM3NP3", "KMSNPB", "KMSNPX"] {
            assert_eq!(lookalike(text), None);
        }
    }
}
