//! Why the casino does not take something.

use super::terms;
use crate::casino::{
    BetError, BetName, BetNameError, CasinoArea, HouseRules, MAX_NAMES, MAX_SEATS, NotHeld,
    PayTable, PayTableError, PolicyError, RATES, RoundError, RulesError, ShoeError, ShoeStatus,
};
use crate::game::{Area, Card, Deal, HandsError, MAX_STAKE, Side};
use crate::parse::round::HandsTextError;
use crate::wording::{FieldError, Invalid, cards, dollars, side};

/// Why a reported round cannot be settled.
pub fn round(errors: &[RoundError]) -> Invalid {
    let explain = |error: &RoundError| match *error {
        RoundError::CardsLeftOver(used) => FieldError::new("cards", left_over(used)),
        RoundError::NotHeld(card) => FieldError::new("cards", not_held(card)),
        RoundError::Bet(error) => FieldError::new("bets", bet(error)),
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
pub fn shoe(error: &ShoeError) -> String {
    match error {
        ShoeError::NoOffer => "No insurance is on offer now.".into(),
        ShoeError::NotReady(ShoeStatus::InsuranceOpen) => {
            "Insurance is open. It must be bought or declined first.".into()
        }
        ShoeError::NotReady(ShoeStatus::Finished) => "This shoe is finished. Start another.".into(),
        ShoeError::NotReady(ShoeStatus::NeedsCard | ShoeStatus::Ready) => {
            "A round is open. Send the rest of its cards first, or undo it.".into()
        }
        ShoeError::Bet(error) => bet(*error),
        ShoeError::SeatsFull => {
            format!("All {MAX_SEATS} seats are taken. Someone must leave first.")
        }
        ShoeError::NamesFull => {
            format!(
                "{MAX_NAMES} people have played this shoe, and it takes no more. Start another."
            )
        }
        ShoeError::StakesFull => {
            "This shoe holds as many bets as it can. Deal those that are out, and start another.".into()
        }
        ShoeError::NoSuchSeat => "Nobody of that name has a seat at this shoe.".into(),
        ShoeError::OtherOffer => "That offer is not the one that is open.".into(),
        ShoeError::SeatNotAsked => {
            "That bettor has answered this offer already, or has no bet on its side.".into()
        }
        ShoeError::SeatNeeded => {
            "Name the seat that answers, or send no body to decline for everyone.".into()
        }
        ShoeError::Insurance(offer, why) => not_insured(offer.side, offer.after_cards, *why),
        ShoeError::NotTracked => {
            "This shoe deals its own cards, so it takes no cards, winner or undo. To follow a shoe \
             that is dealt elsewhere, make a tracked one."
                .into()
        }
        ShoeError::NotDealt => {
            "This shoe is dealt elsewhere. Give the round's cards, or its winner if they were missed."
                .into()
        }
        ShoeError::NotHeld(card) => not_held(*card),
        ShoeError::BetNeedsCards(seat, area) => {
            let of = seat.as_ref().map(|seat| format!(" of seat {}", terms::name(seat)));
            let (of, area) = (of.unwrap_or_default(), area.name());
            format!(
                "The winner alone does not settle the bet{of} on {area}. Give the round's cards, or \
                 take that bet off."
            )
        }
        ShoeError::NothingToUndo => "There is nothing to undo.".into(),
    }
}

pub fn bet(error: BetError) -> String {
    match error {
        BetError::BothSides => "Nobody may bet on Player and Banker in one round.".into(),
        BetError::TooLarge(_) => format!("An area takes at most {}.", dollars(MAX_STAKE.into())),
        BetError::NotOffered(name) => {
            format!("This table does not take {name}. Its rules must name it in side_bets.")
        }
        BetError::OutsideLimits { area, dollars: stake, limits } => {
            let allowed = match area {
                CasinoArea::Main(Area::Player | Area::Banker) => terms::limits(limits),
                _ => format!("at most {}", dollars(limits.max().into())),
            };
            let (stake, name) = (dollars(stake.into()), area.name());
            format!("{stake} on {name} is outside the table's limits. It takes {allowed}.")
        }
    }
}

pub fn rules(error: RulesError) -> String {
    match error {
        RulesError::Rate => {
            format!("Tie and the pairs pay from {} to {}, to 1.", RATES.start(), RATES.end())
        }
        RulesError::Limits => {
            format!("Give a minimum and a maximum from $1 to {}.", dollars(MAX_STAKE.into()))
        }
        RulesError::TooManySideBets => {
            format!("A table takes at most {} side bets.", HouseRules::MAX_SIDE_BETS)
        }
        RulesError::TwoTables(name) => format!("{name} is given twice, with different pays."),
    }
}

pub fn bet_name(error: BetNameError) -> String {
    match error {
        BetNameError::Malformed => {
            format!("Give 1 to {} of a-z, 0-9 and _, such as super_6.", BetName::MAX_CHARS)
        }
        BetNameError::Reserved => "A main area or insurance has that name. Give another.".into(),
    }
}

pub fn pay_table(error: PayTableError) -> String {
    match error {
        PayTableError::RowCount => format!("Give 1 to {} rows.", PayTable::MAX_ROWS),
        PayTableError::Impossible(row) => {
            format!("Row {row} can never match: under the drawing rules no round ends that way.")
        }
        PayTableError::Shadowed(row) => format!(
            "Row {row} can never match: earlier rows pay all of its rounds. The first row that \
             matches pays, so put the narrower one first."
        ),
    }
}

pub fn not_held(NotHeld(card): NotHeld) -> String {
    format!("The shoe does not hold that many of {card}.")
}

/// Names the drawing rule that two hands break.
pub fn hands(HandsError { deal, extra }: &HandsError) -> String {
    let [player, banker] = Side::ALL.map(|side| deal.hand(side));
    let (who, own) = (side(*extra), deal.hand(*extra));
    let rule = match (deal.next_card_to(), player.cards().get(2)) {
        _ if own.cards().len() == 3 => "A hand has at most three cards.".into(),
        (Some(due), _) if deal.cards_dealt() < 4 => {
            format!("{} lacks a card. Each hand gets two, in turn, with Player first.", side(due))
        }
        (Some(Side::Player), _) => {
            format!("Player has {} and draws on 0 to 5, before Banker does.", player.total())
        }
        _ if deal.tally().is_natural() => {
            format!("{} is a natural, so nobody draws.", player.total().max(banker.total()))
        }
        (_, Some(third)) => format!(
            "Banker has {}, and stands on that when Player's third card is {third}.",
            banker.total()
        ),
        (_, None) => format!("{who} has {}, and stands on 6 or 7.", own.total()),
    };
    format!("The drawing rules cannot give these hands. {rule}")
}

pub fn hands_text(error: HandsTextError) -> String {
    match error {
        HandsTextError::Unread(doubt) => doubt.into(),
        HandsTextError::Impossible(error) => hands(&error),
        HandsTextError::CardsMissing => {
            "Give every card of both hands so far, as in \"2 3 vs 6 K\". A total will not do."
                .into()
        }
        HandsTextError::TotalOrCard => {
            "A number in brackets could be a total or a third card. Give only the cards, without \
             brackets."
                .into()
        }
        HandsTextError::OtherResult => {
            "The cards do not give that total or winner. Check them, or give only the cards.".into()
        }
    }
}

/// For two groups of cards that could be the two hands, or all the cards in the order dealt.
pub fn hands_or_order(groups: [&[Card]; 2]) -> String {
    let [first, second] = groups.map(cards);
    let dealt = Deal::of(groups.concat());
    let [player, banker] = Side::ALL.map(|side| cards(dealt.hand(side).cards()));
    format!(
        "That could be two hands, or the order dealt. For Player {first} against Banker {second}, \
         write \"{first} vs {second}\". For the order dealt, which gives Player {player} and Banker \
         {banker}, write \"{first} {second}\"."
    )
}

pub fn left_over(used: usize) -> String {
    format!("The round is over after {used} cards, so the rest are left over.")
}
