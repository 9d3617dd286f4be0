use std::str::FromStr;

use serde::Serialize;

use crate::game::{Card, Rank};

/// How many decks make up a shoe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Decks(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shoe has 1 to {} decks", Decks::MAX.0)]
pub struct DecksError;

impl Decks {
    pub const STANDARD: Self = Self(8);
    /// The odds rely on this bound to keep their sums exact.
    pub const MAX: Self = Self(16);

    pub fn new(count: u8) -> Result<Self, DecksError> {
        (1..=Self::MAX.0).contains(&count).then_some(Self(count)).ok_or(DecksError)
    }

    pub const fn count(self) -> u8 {
        self.0
    }
}

impl FromStr for Decks {
    type Err = DecksError;

    fn from_str(count: &str) -> Result<Self, DecksError> {
        Self::new(count.parse().map_err(|_| DecksError)?)
    }
}

/// More copies of this card were dealt than the shoe holds. The card has no suit if its whole rank
/// has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the shoe does not hold that many of {0}")]
pub struct NotHeld(pub Card);

/// The cards that a shoe still holds, in no order. The default is a full standard shoe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stock {
    by_rank: [u8; 13],
    /// The most of each exact card that can be left. Cards removed by rank alone do not lower it.
    by_card: [[u8; 4]; 13],
}

impl Default for Stock {
    fn default() -> Self {
        Self::full(Decks::STANDARD)
    }
}

impl Stock {
    pub fn full(Decks(decks): Decks) -> Self {
        Self { by_rank: [decks * 4; 13], by_card: [[decks; 4]; 13] }
    }

    /// A full shoe less these cards.
    pub fn less(decks: Decks, gone: impl IntoIterator<Item = Card>) -> Result<Self, NotHeld> {
        let mut stock = Self::full(decks);
        stock.remove_all(gone).map(|()| stock)
    }

    /// Takes out each card in turn, and stops at the first that is not there.
    pub fn remove_all(&mut self, cards: impl IntoIterator<Item = Card>) -> Result<(), NotHeld> {
        for card in cards {
            let rank = card.rank().index();
            let left = self.by_rank[rank].checked_sub(1);
            let left = left.ok_or(NotHeld(Card::new(card.rank(), None)))?;
            if let Some(suit) = card.suit() {
                let exact = &mut self.by_card[rank][suit as usize];
                *exact = exact.checked_sub(1).ok_or(NotHeld(card))?;
            }
            self.by_rank[rank] = left;
        }
        Ok(())
    }

    pub fn count(&self, rank: Rank) -> u64 {
        self.by_rank[rank.index()].into()
    }

    pub fn size(&self) -> u64 {
        Rank::all().map(|rank| self.count(rank)).sum()
    }

    /// How many cards are worth 0, 1, … 9 points.
    pub fn by_points(&self) -> [u64; 10] {
        let mut counts = [0; 10];
        for rank in Rank::all() {
            counts[usize::from(rank.points())] += self.count(rank);
        }
        counts
    }
}
