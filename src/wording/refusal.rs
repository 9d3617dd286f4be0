use super::{area, dollars};
use crate::bomb::{Forbidden, Refusal};

/// The rule that a bet breaks.
pub fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::NoSide => "One of Player and Banker must hold chips.".into(),
        Refusal::BothSides => "Player and Banker may not both hold chips.".into(),
        Refusal::OutsideLimits { area: on, dollars: stake, limits } => {
            let (least, most) = limits.stakes_on(on).into_inner();
            let (side, limit) = if stake < least {
                ("under its minimum", least)
            } else {
                ("over its maximum", most)
            };
            format!(
                "{} on {} is {side} of {}.",
                dollars(stake.into()),
                area(on),
                dollars(limit.into())
            )
        }
    }
}

pub(super) const NEEDS_NEW_DECK: &str = "The deck is spent. Note how many modules are solved as it \
    changes color, then send the new color and that count.";
pub(super) const DISARMED: &str = "The module is disarmed.";

/// Why a session does not take a step.
pub fn forbidden(forbidden: Forbidden) -> String {
    match forbidden {
        Forbidden::Disarmed => format!("{DISARMED} If it is not, undo the last round."),
        Forbidden::NeedsNewDeck => NEEDS_NEW_DECK.into(),
        Forbidden::SameColor(color) => format!(
            "The deck is {} already, and a new deck always has another color.",
            color.name()
        ),
        Forbidden::NoSuchDeck => {
            "No past deck has that number. A suspect's correction gives it.".into()
        }
        Forbidden::NoRoundForCards => {
            "Give cards with their round, as in: struck J 9 vs 2 A.".into()
        }
        Forbidden::NothingToUndo => "There is nothing to undo.".into(),
    }
}
