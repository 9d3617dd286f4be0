use arrayvec::ArrayVec;
use serde::Serialize;
use utoipa::ToSchema;

use super::Card;

/// The cards of Player or of Banker, in the order they were dealt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Hand {
    #[schema(value_type = Vec<Card>, max_items = 3)]
    cards: ArrayVec<Card, 3>,
    /// The last digit of the sum of the cards' points.
    #[schema(maximum = 9)]
    total: u8,
    /// The first two cards have one rank.
    pair: bool,
}

impl Hand {
    pub(super) fn push(&mut self, card: Card) {
        if let [first] = self.cards[..] {
            self.pair = first.rank() == card.rank();
        }
        self.total = (self.total + card.points()) % 10;
        self.cards.push(card);
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn total(&self) -> u8 {
        self.total
    }

    pub fn is_pair(&self) -> bool {
        self.pair
    }
}
