use std::cmp::Ordering;

use utoipa::ToSchema;

use super::{Deck, Limits};
use crate::game::{Area, Bets, Round, named_enum};

named_enum! {
    /// What pressing the deck did.
    #[derive(ToSchema)]
    pub enum Outcome {
        Disarmed = "disarmed",
        BreakEven = "break_even",
        Lost = "lost",
        Refused = "refused",
    }
}

impl Outcome {
    /// The outcome of a bet that was taken.
    pub(super) fn of_net(cents: i64) -> Self {
        match cents.cmp(&0) {
            Ordering::Greater => Self::Disarmed,
            Ordering::Equal => Self::BreakEven,
            Ordering::Less => Self::Lost,
        }
    }
}

/// Chips as they lie on the felt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub bets: Bets,
    /// Somewhere a larger chip lies on a smaller one.
    pub misstacked: bool,
}

/// The rule that a refused bet breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSide,
    BothSides,
    OutsideLimits { area: Area, dollars: u32, limits: Limits },
}

/// What the module does with a bet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub strikes: u8,
    pub net_cents: i64,
    pub dealt: Result<Round, Refusal>,
}

impl Verdict {
    pub fn on(Placement { bets, misstacked }: Placement, deck: Deck, limits: Limits) -> Self {
        if let Some(refusal) = refusal(bets, limits) {
            return Self {
                outcome: Outcome::Refused,
                strikes: 1,
                net_cents: 0,
                dealt: Err(refusal),
            };
        }
        let round = deck.play().round;
        let net_cents = bets.net_cents(&round);
        let outcome = Outcome::of_net(net_cents);
        let strikes = u8::from(misstacked) + u8::from(outcome == Outcome::Lost);
        Self { outcome, strikes, net_cents, dealt: Ok(round) }
    }
}

pub(super) fn refusal(bets: Bets, limits: Limits) -> Option<Refusal> {
    if bets.backs_both_sides() {
        return Some(Refusal::BothSides);
    }
    if bets.on(Area::Player) == 0 && bets.on(Area::Banker) == 0 {
        return Some(Refusal::NoSide);
    }
    bets.placed()
        .find(|(area, dollars)| !limits.stakes_on(*area).contains(dollars))
        .map(|(area, dollars)| Refusal::OutsideLimits { area, dollars, limits })
}
