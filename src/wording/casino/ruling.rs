use serde::Serialize;
use utoipa::ToSchema;

use crate::casino::DealerError;
use crate::game::{Card, Deal};
use crate::wording::side;

/// The house's ruling on a dealer's error.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Ruling {
    code: DealerError,
    pub(super) detail: String,
}

/// The rulings on a round that has these `cards` so far.
pub fn rulings(errors: &[DealerError], cards: &[Card]) -> Vec<Ruling> {
    let rule = |&code: &DealerError| {
        let detail = match code {
            DealerError::DealtBeforeInsuranceClosed => {
                "A card came while insurance was still open. The round counts as usual.".into()
            }
            DealerError::BetsNotPlaced => "The bets were not put on the table. They are valid.".into(),
            DealerError::StakeOnWrongSide => {
                "A stake was put on the wrong side. It is settled as the bettor made it.".into()
            }
            DealerError::InsuranceOnWrongSide => {
                "Insurance was put on the wrong side. It is settled as the bettor made it.".into()
            }
            DealerError::MisdealNotFixed => {
                "A misdealt card was left so. Insurance is void and its stakes are returned; the bets stand."
                    .into()
            }
            DealerError::ThirdCardOnWrongSide => third_cards(cards),
        };
        Ruling { code, detail }
    };
    errors.iter().map(rule).collect()
}

fn third_cards(cards: &[Card]) -> String {
    let mut text =
        String::from("A card went to the wrong hand. It is moved, and the round goes on.");
    for (place, ordinal) in [(4, "fifth"), (5, "sixth")] {
        let Some(before) = cards.get(..place) else { break };
        let card = cards.get(place).map(|card| format!(", {card},")).unwrap_or_default();
        text += &match Deal::of(before.iter().copied()).next_card_to() {
            Some(hand) => format!(" The {ordinal} card{card} belongs to {}.", side(hand)),
            None => format!(" No {ordinal} card is due."),
        };
    }
    text
}
