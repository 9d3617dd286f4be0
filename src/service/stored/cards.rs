use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::game::Card;

/// Cards with a space between them: `10H JD 7`. No other spelling is read.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredCards(String);

impl StoredCards {
    pub fn new(cards: impl IntoIterator<Item = Card>) -> Self {
        let mut text = String::new();
        for card in cards {
            let gap = if text.is_empty() { "" } else { " " };
            // Writing to a string cannot fail.
            let _ = write!(text, "{gap}{card}");
        }
        Self(text)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn read(&self) -> Option<Vec<Card>> {
        self.0.split_terminator(' ').map(|code| code.parse().ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rank, Suit};

    #[test]
    fn every_card_comes_back() {
        let suits = || Suit::ALL.map(Some).into_iter().chain([None]);
        let cards: Vec<Card> =
            Rank::all().flat_map(|rank| suits().map(move |suit| Card::new(rank, suit))).collect();
        for length in 0..=cards.len() {
            let some = &cards[..length];
            assert_eq!(StoredCards::new(some.iter().copied()).read().unwrap(), some);
        }
    }

    #[test]
    fn a_spelling_that_people_use_is_damage() {
        for text in ["TH", "10h", "H10", "ace", "A  2", "A,2", "1", "é"] {
            assert_eq!(StoredCards(text.into()).read(), None, "{text}");
        }
    }
}
