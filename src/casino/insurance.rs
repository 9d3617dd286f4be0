use serde::Serialize;
use utoipa::ToSchema;

use super::{Odds, Stock};
use crate::game::{Bets, Deal, Side, Winner};

/// The terms on which the leading side may be insured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Offer {
    pub after_cards: u8,
    pub side: Side,
    /// Cents won for each dollar staked.
    pays: i64,
    wins_on_tie: bool,
}

impl Offer {
    /// What is on offer before the next card of `deal`.
    pub fn on(deal: &Deal) -> Option<Self> {
        use Side::{Banker, Player};
        deal.next_card_to()?;
        let (player, banker) = (deal.hand(Player).total(), deal.hand(Banker).total());
        let (side, own, other) = match deal.tally().leader() {
            Winner::Player => (Player, player, banker),
            Winner::Banker => (Banker, banker, player),
            Winner::Tie => return None,
        };
        let after_cards = deal.cards_dealt() as u8;
        // The insured side leads and a card is due, so `other` needs no bound where a row has none.
        let (pays, wins_on_tie) = match (after_cards, side, own, other) {
            (4, Banker, 4, _) | (5, Player, 4, _) => (150, false),
            (4, Banker, 5, _) | (4, Player, 5, 4) | (5, Player, 5, _) => (200, false),
            (4, _, 6, _) | (5, Player, 6, _) => (300, false),
            (4, _, 7, _) | (5, Player, 7, _) => (400, false),
            (5, Player, 8, _) => (800, false),
            (5, Player, 9, _) => (900, true),
            (5, Banker, _, 0) => (800, true),
            (5, Banker, _, 1) => (700, false),
            (5, Banker, _, 2) => (400, false),
            (5, Banker, 4, 3) | (5, Banker, 5, 4) => (200, false),
            _ => return None,
        };
        Some(Self { after_cards, side, pays, wins_on_tie })
    }

    pub fn cents_per_dollar(self, winner: Winner) -> i64 {
        match winner {
            Winner::Tie if !self.wins_on_tie => 0,
            winner if winner == self.side.into() => -100,
            _ => self.pays,
        }
    }

    /// The offer with its exact price. `stock` is what is left after `deal`.
    pub fn quote(self, stock: &Stock, deal: &Deal) -> Option<Quote> {
        let odds = Odds::new(stock, deal)?;
        Some(Quote {
            after_cards: self.after_cards,
            side: self.side,
            pays: self.pays as f64 / 100.0,
            wins_on_tie: self.wins_on_tie,
            probability: odds.mean(|winner| 100 * i64::from(self.cents_per_dollar(winner) > 0)),
            expected_value: odds.mean(|winner| self.cents_per_dollar(winner)),
        })
    }
}

/// Insurance on offer, with its exact price.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = InsuranceOffer)]
pub struct Quote {
    /// 4 or 5.
    pub after_cards: u8,
    /// The side that may be insured. The insurance wins if it loses.
    pub side: Side,
    /// The rate, to 1.
    pub pays: f64,
    /// Otherwise a tie returns the stake.
    pub wins_on_tie: bool,
    /// The chance that the insurance wins.
    pub probability: f64,
    /// The mean gain of a dollar of insurance, in dollars.
    pub expected_value: f64,
}

/// Insurance that was bought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = Insurance)]
pub struct Policy {
    /// 4 or 5.
    pub after_cards: u8,
    pub side: Side,
    /// Whole dollars.
    pub stake: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PolicyError {
    NotOnOffer,
    BoughtTwice,
    /// The stake is more than the bet that it insures, which is this many dollars.
    OverBet(u32),
}

impl Policy {
    /// The offer that this policy takes up, given the round as it stood when it was bought.
    pub(super) fn terms(self, then: &Deal, bets: Bets) -> Result<Offer, PolicyError> {
        let offer = Offer::on(then)
            .filter(|offer| (offer.after_cards, offer.side) == (self.after_cards, self.side))
            .ok_or(PolicyError::NotOnOffer)?;
        let bet = bets.on(self.side.into());
        if self.stake > bet { Err(PolicyError::OverBet(bet)) } else { Ok(offer) }
    }
}
