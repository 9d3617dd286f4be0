//! Why a message changed nothing at a table, and what to say in its place.

use super::names::inert;
use crate::casino::{BetError, CasinoArea, Decks, MAX_SEATS, ShoeError};
use crate::table::{TableRefusal, Unclear};
use crate::wording::casino::{refusal, terms};

/// The most of a word that a reply repeats.
const WORD_WIDTH: usize = 24;

pub fn refused(why: &TableRefusal) -> String {
    match why {
        TableRefusal::Shoe(error) => return by_shoe(error),
        TableRefusal::NoShoe => "No shoe is in play. A bet begins one, like this: 25 on banker.",
        TableRefusal::RoundInPlay => {
            "A round is paused for insurance. Try again once it is over. Say deal to go on."
        }
        TableRefusal::OthersHaveBets => {
            "Others have bets on the next round. Say deal first, or ask them to clear."
        }
        TableRefusal::NothingToClear => "You have no bet to take back.",
        TableRefusal::NothingToRepeat => {
            "You have not played a round here yet. Bet like this: 25 on banker."
        }
    }
    .into()
}

/// The shoe's own sentences, but for those that speak of the API's fields and calls.
fn by_shoe(error: &ShoeError) -> String {
    match error {
        &ShoeError::Bet(BetError::NotOffered(name)) => {
            let name = terms::area(CasinoArea::Side(name));
            format!("This shoe has no {name} bet. For one that has, say new shoe {name}.")
        }
        ShoeError::SeatsFull => {
            format!("All {MAX_SEATS} seats have bets on this round. Bet again after the deal.")
        }
        ShoeError::NoSuchSeat | ShoeError::SeatNotAsked => {
            "You have answered this offer already, or have no bet on its side.".into()
        }
        ShoeError::NamesFull => "This shoe takes no more people. Say new shoe.".into(),
        &ShoeError::Bet(BetError::OutsideLimits { area, .. }) => {
            let [as_field, in_words] =
                [area.name(), &terms::area(area)].map(|it| format!("on {it}"));
            refusal::shoe(error).replace(&as_field, &in_words)
        }
        _ => refusal::shoe(error),
    }
}

pub fn unclear(what: &Unclear) -> String {
    const EXAMPLE: &str = "For example: new shoe ez dragon 7, 5-500.";
    match what {
        Unclear::Bet => {
            "To bet, say only whole dollars and an area, like this: 25 on banker, or 50 p and 5 tie."
                .into()
        }
        Unclear::NamedTwice(area) => {
            format!("{} is named twice. Give one amount for it.", terms::area(*area))
        }
        Unclear::Insurance => "To insure, give whole dollars, like this: insure 20.".into(),
        Unclear::NotARule(word) => match inert(word, WORD_WIDTH).as_str() {
            "" => format!("That is not a rule. {EXAMPLE}"),
            word => format!("The word {word} is not a rule. {EXAMPLE}"),
        },
        Unclear::RuleTwice => format!("A rule is given twice. {EXAMPLE}"),
        Unclear::NoCommission => {
            "Houses mean one of two rules by no commission. Say new shoe half on six if a Banker \
             win on 6 pays half, or new shoe ez if a win on a three-card 7 returns the stake."
                .into()
        }
        Unclear::Decks => format!("A shoe has 1 to {} decks.", Decks::MAX.count()),
        Unclear::Rules(error) => format!("{} {EXAMPLE}", refusal::rules(*error)),
    }
}
