use std::collections::HashMap;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Deck, Order};
use crate::game::{Card, Rank, Round, Side};

/// Every deck just before each of its 7,293 rounds, by the first four ranks of that round.
static BY_OPENING: LazyLock<HashMap<[Rank; 4], Vec<Deck>>> = LazyLock::new(|| {
    let mut index: HashMap<[Rank; 4], Vec<Deck>> = HashMap::new();
    for deck in Order::all().flat_map(|order| Deck::new(order).stages()) {
        let round = deck.play().round;
        let ranks = opening(round.hand(Side::Player).cards(), round.hand(Side::Banker).cards());
        if let Some(ranks) = ranks.filter(|_| !deck.is_spent()) {
            index.entry(ranks).or_default().push(deck);
        }
    }
    index
});

fn opening(player: &[Card], banker: &[Card]) -> Option<[Rank; 4]> {
    let ([a, b], [c, d]) = (player.first_chunk()?, banker.first_chunk()?);
    Some([a, b, c, d].map(|card| card.rank()))
}

/// A round as a player saw it. Suits and third cards are optional, and some deck deals it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Seen {
    #[schema(value_type = Vec<Card>)]
    player: ArrayVec<Card, 3>,
    #[schema(value_type = Vec<Card>)]
    banker: ArrayVec<Card, 3>,
}

impl Seen {
    /// `None` unless one of the module's decks deals these cards.
    pub fn new(player: &[Card], banker: &[Card]) -> Option<Self> {
        let seen = Self { player: player.try_into().ok()?, banker: banker.try_into().ok()? };
        let is_dealt = seen.sources().next().is_some();
        is_dealt.then_some(seen)
    }

    pub fn hand(&self, side: Side) -> &[Card] {
        match side {
            Side::Player => &self.player,
            Side::Banker => &self.banker,
        }
    }

    fn describes(&self, round: &Round) -> bool {
        [Side::Player, Side::Banker].into_iter().all(|side| {
            let (seen, dealt) = (self.hand(side), round.hand(side).cards());
            seen.len() <= dealt.len() && seen.iter().zip(dealt).all(|(a, b)| a.describes(*b))
        })
    }

    /// Every deck whose next round this could have been.
    pub(super) fn sources(&self) -> impl Iterator<Item = Deck> {
        let decks = opening(&self.player, &self.banker).and_then(|ranks| BY_OPENING.get(&ranks));
        let ranks_alone =
            self.player.len() + self.banker.len() == 4 && self.cards().all(|c| c.suit().is_none());
        let decks = decks.into_iter().flatten().copied();
        decks.filter(move |deck| ranks_alone || self.describes(&deck.play().round))
    }

    fn cards(&self) -> impl Iterator<Item = &Card> {
        self.player.iter().chain(&self.banker)
    }
}
