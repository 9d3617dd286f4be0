//! The winners of a shoe's rounds: `BBPTPB`, `B,B,P`, `banker player tie`, or `庄 闲 和`.

use super::text::{clean, excerpt, starts_with_ignore_case};
use crate::casino::MAX_ROUNDS;
use crate::game::Winner::{self, Banker, Player, Tie};

/// Longer spellings come before those that they start with.
const SPELLINGS: [(&str, Winner); 18] = [
    ("banker", Banker),
    ("bank", Banker),
    ("player", Player),
    ("tie", Tie),
    ("b", Banker),
    ("p", Player),
    ("t", Tie),
    ("庄家", Banker),
    ("莊家", Banker),
    ("闲家", Player),
    ("閒家", Player),
    ("和局", Tie),
    ("庄", Banker),
    ("莊", Banker),
    ("闲", Player),
    ("閒", Player),
    ("閑", Player),
    ("和", Tie),
];

/// Marks that only stand between results. They include those of a JSON list.
const SEPARATORS: &str = ",;.-/|[]\"'`、。";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResultsError {
    /// `typed` is not a result. It follows `after` valid ones.
    Stray {
        typed: String,
        after: usize,
    },
    TooMany,
}

pub fn results(text: &str) -> Result<Vec<Winner>, ResultsError> {
    let (text, mut winners) = (clean(text), Vec::new());
    for word in text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c)) {
        let (mut rest, before) = (word, winners.len());
        while let Some(first) = rest.chars().next() {
            let spelling = SPELLINGS.iter().find(|(name, _)| starts_with_ignore_case(rest, name));
            let Some((name, winner)) = spelling else {
                // A mistyped word is quoted whole, and a stray letter in a run of results alone.
                let is_word = word.len() <= 8 && word.contains(|c: char| c.is_ascii_lowercase());
                return Err(match is_word {
                    true => ResultsError::Stray { typed: excerpt(word), after: before },
                    false => ResultsError::Stray { typed: first.into(), after: winners.len() },
                });
            };
            if winners.len() == MAX_ROUNDS {
                return Err(ResultsError::TooMany);
            }
            winners.push(*winner);
            rest = &rest[name.len()..];
        }
    }
    Ok(winners)
}
