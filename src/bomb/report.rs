//! What a player says of one press of the deck.

use super::{Outcome, Seen};
use crate::game::{Area, Bets, Side};

/// A press of the deck, as the player reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub outcome: Outcome,
    /// Whether the advised bet was placed, if the player says.
    pub as_advised: Option<bool>,
    pub seen: Option<Seen>,
}

/// A press of the deck as a session stores it, with the bet resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    pub outcome: Outcome,
    pub placed: Placed,
    pub seen: Option<Seen>,
}

/// The bet that was on the felt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placed {
    Unknown,
    NotAsAdvised,
    /// The bet itself is kept, since a later release may advise another.
    AsAdvised(Bets),
    /// Another bet than the advised one, which the player named.
    Own(Bets),
}

impl Report {
    /// `advised` is the bet that the service advised, and `named` the one that the player said was
    /// placed.
    pub(super) fn into_press(self, advised: Option<Bets>, named: Option<Bets>) -> Press {
        // Outcomes are checked against the winner alone, so a bet on a pair cannot serve as
        // evidence.
        let backs_a_pair = |bets: Bets| bets.on(Area::PlayerPair) + bets.on(Area::BankerPair) > 0;
        let placed = match (self.as_advised, named) {
            (None, None) => Placed::Unknown,
            (Some(true), _) => advised.map_or(Placed::Unknown, Placed::AsAdvised),
            (None, Some(bets)) if named == advised => Placed::AsAdvised(bets),
            (_, Some(bets)) if named != advised && !backs_a_pair(bets) => Placed::Own(bets),
            (None | Some(false), _) => Placed::NotAsAdvised,
        };
        Press { outcome: self.outcome, placed, seen: self.seen }
    }
}

impl Press {
    /// Whether it says anything of the cards or the limits.
    pub(super) fn is_evidence(&self) -> bool {
        self.seen.is_some() || self.placed.bets().is_some()
    }

    /// Roughly how many bits of information it holds: one for a winner or an outcome, and three for
    /// a card or a total.
    pub(super) fn information(&self) -> usize {
        let seen = self.seen.iter().map(|seen| {
            let hands = [Side::Player, Side::Banker].map(|side| seen.hand(side));
            let known =
                hands.map(|hand| hand.cards.iter().flatten().count() + hand.total.iter().len());
            3 * known.iter().sum::<usize>() + seen.winner().iter().len()
        });
        seen.sum::<usize>() + self.placed.bets().iter().len()
    }
}

impl Placed {
    pub fn as_advised(self) -> Option<bool> {
        match self {
            Self::Unknown => None,
            Self::NotAsAdvised | Self::Own(_) => Some(false),
            Self::AsAdvised(_) => Some(true),
        }
    }

    pub fn bets(self) -> Option<Bets> {
        match self {
            Self::Unknown | Self::NotAsAdvised => None,
            Self::AsAdvised(bets) | Self::Own(bets) => Some(bets),
        }
    }
}
