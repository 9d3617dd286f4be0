//! A learner's answers to the manual's steps.

use serde::Serialize;
use utoipa::ToSchema;

use crate::bomb::Placement;
use crate::game::{Bets, Card, Winner, named_enum};

named_enum! {
    /// A step that a learner may answer, in the manual's order.
    #[derive(PartialOrd, Ord, ToSchema)]
    pub enum WorkingStep {
        Letter = "letter",
        Digit = "digit",
        FirstCardIndex = "first_card_index",
        Column = "column",
        Multiplier = "multiplier",
        CardIndexes = "card_indexes",
        Cards = "cards",
        Totals = "totals",
        Winner = "winner",
        Bets = "bets",
    }
}

/// A learner's working. Any step may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Working {
    pub letter: Option<Letter>,
    pub digit: Option<u32>,
    pub first_card_index: Option<u32>,
    pub column: Option<u32>,
    pub multiplier: Option<u32>,
    pub card_indexes: Option<Vec<u32>>,
    pub cards: Option<Cards>,
    /// Player's, then Banker's.
    pub totals: Option<[u32; 2]>,
    pub winner: Option<Winner>,
    pub bets: Option<Placement>,
}

/// The letter that starts the deck, written either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Letter {
    /// A capital.
    Named(char),
    Numbered(u32),
}

impl Letter {
    /// The letter's place in the alphabet, with A as 1.
    pub fn number(self) -> u32 {
        match self {
            Self::Named(capital) => u32::from(capital) - u32::from('A') + 1,
            Self::Numbered(number) => number,
        }
    }

    /// The letter numbered `number`, written the way this one is.
    pub(super) fn in_same_form(self, number: u8) -> Self {
        match self {
            Self::Named(_) => Self::Named(char::from(b'A' + number - 1)),
            Self::Numbered(_) => Self::Numbered(number.into()),
        }
    }
}

/// The cards of one round: in the order they were dealt, or by hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = WorkedCards)]
pub enum Cards {
    Dealt(Vec<Card>),
    Hands { player: Vec<Card>, banker: Vec<Card> },
}

impl Cards {
    /// The cards in the order they left the deck.
    pub fn in_order(&self) -> Vec<Card> {
        match self {
            Self::Dealt(cards) => cards.clone(),
            Self::Hands { player, banker } => (0..player.len().max(banker.len()))
                .flat_map(|place| [player.get(place), banker.get(place)])
                .flatten()
                .copied()
                .collect(),
        }
    }
}

/// The answer to one step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Answer {
    /// The step has no answer: an unshuffled deck has no multiplier.
    Nothing,
    Letter(Letter),
    Number(u32),
    Numbers(Vec<u32>),
    Cards(Cards),
    Totals {
        player: u32,
        banker: u32,
    },
    Winner(Winner),
    Bets(Bets),
}
