use std::collections::HashMap;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Deck, Order, Play};
use crate::game::{Card, Rank, Round, Side};

/// A deck just before a round, and just after it.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub before: Deck,
    pub after: Deck,
}

/// All 7,293 rounds, by their first four ranks.
static BY_OPENING: LazyLock<HashMap<[Rank; 4], Vec<Source>>> = LazyLock::new(|| {
    let mut index: HashMap<[Rank; 4], Vec<Source>> = HashMap::new();
    for before in Order::all().flat_map(|order| Deck::new(order).stages()) {
        let Play { round, after, .. } = before.play();
        let ranks = opening(round.hand(Side::Player).cards(), round.hand(Side::Banker).cards());
        if let Some(ranks) = ranks.filter(|_| !before.is_spent()) {
            index.entry(ranks).or_default().push(Source { before, after });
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

    /// Every round of every deck that this could have been.
    pub(super) fn sources(&self) -> impl Iterator<Item = Source> {
        let ranks = opening(&self.player, &self.banker);
        let sources = ranks.and_then(|ranks| BY_OPENING.get(&ranks)).into_iter().flatten();
        // The index has matched the four ranks, and usually nothing more was seen.
        let says_more =
            |hand: &[Card]| hand.len() > 2 || hand.iter().any(|card| card.suit().is_some());
        let must_check = says_more(&self.player) || says_more(&self.banker);
        sources
            .copied()
            .filter(move |source| !must_check || self.describes(&source.before.play().round))
    }
}
