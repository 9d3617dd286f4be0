use crate::casino::{MAX_NAMES, MAX_SEATS, PolicyError, RoundError, ShoeError, ShoeStatus};
use crate::game::Side;
use crate::game::SideBet;
use crate::wording::{FieldError, Invalid};
use crate::wording::{dollars, side};

/// Why a reported round cannot be settled.
pub fn invalid_round(errors: &[RoundError]) -> Invalid {
    let explain = |error: &RoundError| match *error {
        RoundError::CardsLeftOver(used) => FieldError::new("cards", left_over(used)),
        RoundError::Insurance(policy, why) => {
            FieldError::new("insurance", not_insured(policy.side, policy.after_cards, why))
        }
    };
    Invalid(errors.iter().map(explain).collect())
}

fn not_insured(insured: Side, cards: u8, why: PolicyError) -> String {
    let who = side(insured);
    match why {
        PolicyError::NotOnOffer => {
            format!("Insurance on {who} was not on offer after {cards} cards.")
        }
        PolicyError::BoughtTwice => format!("Insurance is bought once after {cards} cards."),
        PolicyError::OverBet(0) => format!("There is no bet on {who} to insure."),
        PolicyError::OverBet(bet) => {
            format!(
                "The stake is at most the {} bet on {who} that it insures.",
                dollars(bet.into())
            )
        }
    }
}

/// Why a shoe does not take a step.
pub fn shoe_refusal(error: ShoeError) -> String {
    match error {
        ShoeError::WrongStep(ShoeStatus::Ready) => "No insurance is on offer now.".into(),
        ShoeError::WrongStep(ShoeStatus::InsuranceOpen) => {
            "Insurance is open. It must be bought or declined first.".into()
        }
        ShoeError::WrongStep(ShoeStatus::Finished) => {
            "This shoe is finished. Start another.".into()
        }
        ShoeError::NotOffered(bet) => not_offered(bet),
        ShoeError::SeatsFull => {
            format!("All {MAX_SEATS} seats are taken. Someone must leave first.")
        }
        ShoeError::NamesFull => {
            format!(
                "{MAX_NAMES} people have played this shoe, and it takes no more. Start another."
            )
        }
        ShoeError::NoSuchSeat => "Nobody of that name has a seat at this shoe.".into(),
        ShoeError::OtherOffer => "That offer is not the one that is open.".into(),
        ShoeError::SeatNotAsked => {
            "That bettor has answered this offer already, or has no bet on its side.".into()
        }
        ShoeError::SeatNeeded => {
            "Name the seat that answers, or send no body to decline for everyone.".into()
        }
        ShoeError::Insurance(offer, why) => not_insured(offer.side, offer.after_cards, why),
    }
}

pub fn not_offered(bet: SideBet) -> String {
    format!("This table does not take {}. Its rules must name it in side_bets.", bet.name())
}

pub fn left_over(used: usize) -> String {
    format!("The round is over after {used} cards, so the rest are left over.")
}
