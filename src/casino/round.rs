//! A finished round with everyone's money on it, whether a shoe dealt it or someone reported it.

use super::{Bettors, ByArea, CasinoBets, Cover, DealerError};
use crate::game::{Card, Round, Winner};

/// What is known of a finished round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoundResult {
    Seen(Round),
    /// Its cards were missed.
    WinnerOnly(Winner),
}

impl RoundResult {
    pub fn winner(&self) -> Winner {
        match self {
            Self::Seen(round) => round.winner(),
            Self::WinnerOnly(winner) => *winner,
        }
    }

    pub fn round(&self) -> Option<&Round> {
        match self {
            Self::Seen(round) => Some(round),
            Self::WinnerOnly(_) => None,
        }
    }

    /// The cards that were seen, in the order they left the shoe.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.round().into_iter().flat_map(Round::cards)
    }
}

/// A finished round. Its settlements are kept, and never worked out again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettledRound {
    pub result: RoundResult,
    pub bettors: Bettors<Settlement>,
    pub dealer_errors: Vec<DealerError>,
}

/// A round that nobody bet on.
impl From<RoundResult> for SettledRound {
    fn from(result: RoundResult) -> Self {
        Self { result, bettors: Bettors::default(), dealer_errors: Vec::new() }
    }
}

/// One person's stakes on a finished round, each with its gain or loss in cents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settlement {
    pub bets: CasinoBets,
    pub areas: ByArea<i64>,
    pub insurance: Vec<(Cover, i64)>,
}

impl Settlement {
    pub fn insurance_cents(&self) -> i64 {
        self.insurance.iter().map(|(_, cents)| cents).sum()
    }

    pub fn net_cents(&self) -> i64 {
        self.areas.iter().map(|(_, cents)| cents).sum::<i64>() + self.insurance_cents()
    }
}
