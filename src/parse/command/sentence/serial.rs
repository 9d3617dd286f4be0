//! A sentence that corrects some characters of the serial number: `last digit is 1, not 7`.

use super::Sentence;
use super::correction::Found;
use crate::chat::{Command, Edit, Place};
use crate::parse::edgework;
use crate::parse::noun::amount::{self, number_word};
use crate::parse::token::Token;

/// A lone `a` or `i` is a character of the serial number only before one of these, or at the end.
const AFTER_A_CHARACTER: [&str; 8] = ["not", "instead", "is", "should", "as", "in", ",", "."];

impl Sentence<'_> {
    pub(super) fn character_edits(&self) -> Option<Command> {
        if let Some((at, length)) = self.run() {
            let is_run = |token: &&Token<'_>| {
                token.text.len() == length
                    && token.text.bytes().all(|it| it.is_ascii_alphanumeric())
            };
            let run = self.words.tokens.last().filter(is_run)?.text;
            let start = if self.words.is(at, &["last"]) { -(length as isize) } else { 0 };
            let edit = |(is, index)| {
                let place = Some(Place { index, counts_its_kind: false });
                Command::Edit(Edit::Character { place, is, was: None })
            };
            return Some(Command::several(run.chars().zip(start..).map(edit)));
        }
        let (is, was) = self.correction(&self.characters())?;
        let place = self.place();
        (place.is_some() || was.is_some()).then_some(Command::Edit(Edit::Character {
            place,
            is,
            was,
        }))
    }

    /// Where `first two` or `last 3` stands, and its count. The characters are the last word.
    fn run(&self) -> Option<(usize, usize)> {
        let words = self.words;
        let at = (0..words.tokens.len()).find(|at| words.is(*at, &["first", "last"]))?;
        let length =
            amount::read(&mut words.cursor().ahead(at + 1)).filter(|it| (2..6).contains(it))?;
        (at + 2 < words.tokens.len()).then_some((at, length as usize))
    }

    fn characters(&self) -> Vec<Found<char>> {
        let (words, count) = (self.words, self.words.tokens.len());
        let named = |at: usize| {
            let word = words.tokens.get(at)?.lower();
            // Short words such as `to` and `for` are left alone, though they sound like digits.
            let is_name = word.len() == 1 || word.len() > 3 || number_word(&word).is_some();
            edgework::character(words.cursor().ahead(at)).filter(|_| is_name)
        };
        let character = |at: usize| {
            let before = at.checked_sub(1);
            let is_word = match words.tokens[at].lower().as_str() {
                _ if words.is(before, &["'", "position", "pos"]) => true,
                _ if words.is(before, &["in"]) && words.is(at.checked_sub(2), &["as"]) => true,
                "a" | "i" => at + 1 < count && !words.is(at + 1, &AFTER_A_CHARACTER),
                // `the last one is 7`
                "one" => words.is(at + 1, &["is", "should", "was", "'"]),
                // `starts w 9`
                _ => named(at + 1).is_some() && !words.is(at + 1, &["i", "a"]),
            };
            Some((named(at).filter(|_| !is_word)?, at))
        };
        (0..count).filter_map(character).collect()
    }

    fn place(&self) -> Option<Place> {
        let words = self.words;
        let index = match words.ordinal() {
            Some(nth) if words.has(&["to last", "last but"]) => -(nth as isize),
            Some(nth) => nth as isize - 1,
            None if words.has(&["last", "ends", "end", "ending", "final"]) => -1,
            None if words.has(&["starts", "start", "begins", "starting"]) => 0,
            None => return None,
        };
        Some(Place { index, counts_its_kind: words.has(&["letter", "digit"]) })
    }
}
