//! What a player saw of a round: any of its cards, its totals and its winner.

use arrayvec::ArrayVec;

use super::rounds::RoundSet;
use crate::game::{Card, Side, Winner};

/// What was seen of one hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SeenHand {
    /// In order, with `None` for a missed card. A card on its own may lie anywhere in the hand.
    pub cards: ArrayVec<Option<Card>, 3>,
    pub total: Option<u8>,
}

/// A round as a player saw it. At least one of the module's decks deals such a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    player: SeenHand,
    banker: SeenHand,
    winner: Option<Winner>,
}

/// The rounds that fit what was seen.
#[derive(Clone, Debug)]
pub(super) struct MatchingRounds {
    pub as_given: RoundSet,
    /// `as_given`, plus the rounds that fit if Player's cards were given from left to right. `None`
    /// where no round fits that way.
    pub any_order: Option<RoundSet>,
}

/// The dealing positions of Player's cards from left to right. A third card lies on the outside.
const LEFT_TO_RIGHT: [usize; 3] = [2, 0, 1];
const AS_DEALT: [usize; 3] = [0, 1, 2];

impl Seen {
    /// `None` unless one of the module's decks deals such a round.
    pub fn new(player: SeenHand, banker: SeenHand, winner: Option<Winner>) -> Option<Self> {
        let seen = Self::restore(player, banker, winner);
        let is_dealt = |places| !seen.rounds(places).is_empty();
        (is_dealt(AS_DEALT) || is_dealt(LEFT_TO_RIGHT)).then_some(seen)
    }

    /// Rebuilds a stored value. [`Seen::new`] has already checked it, so this skips the lookup.
    pub fn restore(player: SeenHand, banker: SeenHand, winner: Option<Winner>) -> Self {
        Self { player, banker, winner }
    }

    pub fn hand(&self, side: Side) -> &SeenHand {
        match side {
            Side::Player => &self.player,
            Side::Banker => &self.banker,
        }
    }

    pub fn winner(&self) -> Option<Winner> {
        self.winner
    }

    /// Whether two cards of each hand were seen, which settles the rounds that follow.
    pub(super) fn has_four_ranks(&self) -> bool {
        [&self.player, &self.banker]
            .iter()
            .all(|hand| matches!(hand.cards[..], [Some(_), Some(_), ..]))
    }

    pub(super) fn matching_rounds(&self) -> MatchingRounds {
        let as_given = self.rounds(AS_DEALT);
        let mut any_order = (self.player.cards.len() > 1)
            .then(|| self.rounds(LEFT_TO_RIGHT))
            .filter(|rounds| !rounds.is_empty());
        if let Some(rounds) = &mut any_order {
            *rounds |= &as_given;
        }
        MatchingRounds { as_given, any_order }
    }

    fn rounds(&self, player_places: [usize; 3]) -> RoundSet {
        let mut rounds = self.winner.map_or(RoundSet::all(), RoundSet::won_by).clone();
        self.player.narrow(&mut rounds, Side::Player, player_places);
        self.banker.narrow(&mut rounds, Side::Banker, AS_DEALT);
        rounds
    }
}

impl SeenHand {
    fn narrow(&self, rounds: &mut RoundSet, side: Side, places: [usize; 3]) {
        if let Some(total) = self.total {
            *rounds &= RoundSet::with_total(side, total);
        }
        if let [only] = self.cards[..] {
            let before = std::mem::take(rounds);
            for place in places {
                let mut there = before.clone();
                there.keep_card(side, place, only);
                *rounds |= &there;
            }
        } else {
            for (card, place) in self.cards.iter().zip(places) {
                rounds.keep_card(side, place, *card);
            }
        }
    }
}

impl MatchingRounds {
    /// The rounds that fit in either order.
    pub fn widest(&self) -> &RoundSet {
        self.any_order.as_ref().unwrap_or(&self.as_given)
    }

    /// Keeps the rounds that fit `other` too.
    pub fn intersect(&mut self, other: &Self) {
        if other.any_order.is_some() && self.any_order.is_none() {
            self.any_order = Some(self.as_given.clone());
        }
        if let Some(rounds) = &mut self.any_order {
            *rounds &= other.widest();
        }
        self.as_given &= &other.as_given;
    }

    pub fn advance(&mut self, rounds: u16) {
        self.as_given.advance(rounds);
        self.any_order.iter_mut().for_each(|set| set.advance(rounds));
    }
}

impl From<RoundSet> for MatchingRounds {
    fn from(as_given: RoundSet) -> Self {
        Self { as_given, any_order: None }
    }
}
