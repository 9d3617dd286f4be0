//! One press of the deck, and why it struck.

use arrayvec::ArrayVec;
use serde::Serialize;
use utoipa::ToSchema;

use crate::bomb::learn::Slip;
use crate::bomb::{Advice, Color, Deck, Limits, Outcome, Placement, Refusal, verdict};
use crate::game::{Area, Round, Winner};

/// Why the module gave a strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The other hand won.
    WrongSide,
    /// The side won or tied, and Tie or a pair lost more than that gained.
    SideBetsLost,
    /// A larger chip lay on a smaller one.
    Misstacked,
    /// Neither Player nor Banker held chips.
    NoSide,
    BothSides,
    OutsideLimits,
}

/// The deck on the table, with how it came there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoggedDeck {
    pub deck: Deck,
    pub color: Color,
    /// Modules solved when it replaced another; `None` for the first deck.
    pub solved: Option<u32>,
}

/// The chips and the table at the moment the deck was pressed. `None` is what the log lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wager {
    pub placement: Placement,
    pub limits: Option<Limits>,
    pub deck: Option<LoggedDeck>,
}

impl Wager {
    /// The bet that would have disarmed the module.
    pub fn advice(&self) -> Option<Advice> {
        Some(Advice::new(&self.deck?.deck.play(), self.limits?))
    }

    /// The rule that the bet breaks.
    pub fn refusal(&self) -> Option<Refusal> {
        verdict::refusal(self.placement.bets, self.limits?)
    }
}

/// A press that the log follows to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedPress {
    pub wager: Wager,
    pub outcome: Outcome,
    /// `None` for a refused bet, and where the log gives neither the cards nor the deck.
    pub round: Option<Round>,
    /// The known slips that the bet itself shows.
    pub slips: Vec<Slip>,
    /// The known slips in the working that would lead to this bet, likeliest first.
    pub possible_slips: Vec<Slip>,
}

impl ReviewedPress {
    /// Worked out from the bets, since the module garbles the cents that it logs.
    pub fn net_cents(&self) -> Option<i64> {
        match (&self.round, self.outcome) {
            (_, Outcome::Refused | Outcome::BreakEven) => Some(0),
            (round, Outcome::Disarmed | Outcome::Lost) => {
                Some(self.wager.placement.bets.net_cents(round.as_ref()?))
            }
        }
    }

    /// One for each strike, with a loss before its misstacked chips.
    pub fn causes(&self) -> ArrayVec<Cause, 2> {
        let Placement { bets, misstacked } = self.wager.placement;
        let (player, banker) = (bets.on(Area::Player) > 0, bets.on(Area::Banker) > 0);
        let cause = match self.outcome {
            Outcome::Disarmed | Outcome::BreakEven => None,
            Outcome::Refused if player && banker => Some(Cause::BothSides),
            Outcome::Refused if player || banker => Some(Cause::OutsideLimits),
            Outcome::Refused => Some(Cause::NoSide),
            Outcome::Lost => Some(match self.round.as_ref().map(Round::winner) {
                Some(Winner::Player) if player => Cause::SideBetsLost,
                Some(Winner::Banker) if banker => Cause::SideBetsLost,
                Some(Winner::Tie) => Cause::SideBetsLost,
                Some(Winner::Player | Winner::Banker) | None => Cause::WrongSide,
            }),
        };
        cause.into_iter().chain(misstacked.then_some(Cause::Misstacked)).collect()
    }
}
