//! A session's changes, as its answer shows them.

use arrayvec::ArrayVec;
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::bomb::{Change, Color, Outcome, Press, Seen};
use crate::game::{Bets, Card, Side, Winner};

#[derive(Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum HistoryEntry {
    #[schema(title = "RoundEntry")]
    Round {
        outcome: Outcome,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        as_advised: Option<bool>,
        /// The bet that was placed, where it is known.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        bet: Option<Bets>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        seen: Option<SeenReply>,
    },
    #[schema(title = "DeckEntry")]
    Deck { color: Color, solved_at_deck_change: u32 },
    #[schema(title = "CorrectionEntry")]
    Correction,
}

impl HistoryEntry {
    /// `None` for a change that only leads up to a round or a deck, or comes from another module.
    pub fn new(change: &Change) -> Option<Self> {
        Some(match *change {
            Change::Round(Press { outcome, placed, ref seen }) => Self::Round {
                outcome,
                as_advised: placed.as_advised(),
                bet: placed.bets(),
                seen: seen.as_ref().map(SeenReply::new),
            },
            Change::Deck { color, solved } => Self::Deck { color, solved_at_deck_change: solved },
            Change::Correction { .. } | Change::ForgetDeck(_) => Self::Correction,
            Change::DeckAnnounced(_) | Change::Bet(_) | Change::OtherDecks(_) => return None,
        })
    }
}

/// What was seen of a round, as it was read. This is itself a valid `seen`.
#[derive(Serialize, ToSchema)]
#[schema(as = Seen)]
pub struct SeenReply {
    /// Cards, with `?` for a missed one.
    #[serde(skip_serializing_if = "ArrayVec::is_empty")]
    #[schema(value_type = Vec<String>)]
    player: ArrayVec<SeenCard, 3>,
    #[serde(skip_serializing_if = "ArrayVec::is_empty")]
    #[schema(value_type = Vec<String>)]
    banker: ArrayVec<SeenCard, 3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    totals: Option<SeenTotals>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    winner: Option<Winner>,
}

#[derive(Serialize, ToSchema)]
struct SeenTotals {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, maximum = 9)]
    player: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, maximum = 9)]
    banker: Option<u8>,
}

struct SeenCard(Option<Card>);

impl Serialize for SeenCard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(card) => card.serialize(serializer),
            None => serializer.serialize_str("?"),
        }
    }
}

impl SeenReply {
    fn new(seen: &Seen) -> Self {
        let cards = |side| seen.hand(side).cards.iter().copied().map(SeenCard).collect();
        let (player, banker) = (seen.hand(Side::Player).total, seen.hand(Side::Banker).total);
        Self {
            player: cards(Side::Player),
            banker: cards(Side::Banker),
            totals: player.or(banker).map(|_| SeenTotals { player, banker }),
            winner: seen.winner(),
        }
    }
}
