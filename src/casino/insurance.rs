use serde::Serialize;
use utoipa::ToSchema;

use super::{CasinoBets, HouseRules, Odds, Stock};
use crate::game::{Area, Card, Deal, LOST, Side, Winner};

/// The terms on which the leading side may be insured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub after_cards: u8,
    pub side: Side,
    /// Cents won for each dollar staked.
    pub pays: u16,
    pub wins_on_tie: bool,
}

impl Offer {
    /// What is on offer when exactly `count` of these cards are out.
    ///
    /// Shoes stored in format 1 have no terms of their own, and are read with these.
    pub fn after(cards: &[Card], count: usize) -> Option<Self> {
        use Side::{Banker, Player};
        let deal = Deal::of(cards.get(..count)?.iter().copied());
        deal.next_card_to()?;
        let side = deal.tally().leader().side()?;
        let (own, other) = (deal.hand(side).total(), deal.hand(side.other()).total());
        // The insured side leads and a card is due, so `other` needs no bound where a row has none.
        let (pays, wins_on_tie) = match (count, side, own, other) {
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
        Some(Self { after_cards: count as u8, side, pays, wins_on_tie })
    }

    /// The rate, to 1.
    pub fn rate(self) -> f64 {
        f64::from(self.pays) / 100.0
    }

    /// The most that someone with these bets may stake: their bet on the insured side.
    pub fn limit(self, bets: &CasinoBets) -> u32 {
        bets.on(Area::from(self.side))
    }

    pub(super) fn buy(self, stake: u32, bets: &CasinoBets) -> Result<Cover, PolicyError> {
        match self.limit(bets) {
            limit if stake > limit => Err(PolicyError::OverBet(limit)),
            _ => Ok(Cover { offer: self, stake }),
        }
    }

    pub fn cents_per_dollar(self, winner: Winner) -> i64 {
        match winner.side() {
            None if !self.wins_on_tie => 0,
            Some(side) if side == self.side => LOST,
            None | Some(_) => self.pays.into(),
        }
    }

    /// The offer with its exact price. `stock` is what is left after `deal`.
    pub(super) fn quote(self, deal: &Deal, stock: &Stock, is_second: bool) -> Option<Quote> {
        let odds = Odds::new(stock, deal, &HouseRules::default())?;
        Some(Quote {
            after_cards: self.after_cards,
            side: self.side,
            pays: self.rate(),
            wins_on_tie: self.wins_on_tie,
            probability: odds.mean(|winner| 100 * i64::from(self.cents_per_dollar(winner) > 0)),
            expected_value: odds.mean(|winner| self.cents_per_dollar(winner)),
            offer_number: 1 + u8::from(is_second),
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
    /// 2 if the round had an offer before this one, and otherwise 1.
    pub offer_number: u8,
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

/// A [`Policy`] with the terms on which it was sold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cover {
    pub offer: Offer,
    /// Whole dollars.
    pub stake: u32,
}

impl Cover {
    pub fn policy(self) -> Policy {
        Policy { after_cards: self.offer.after_cards, side: self.offer.side, stake: self.stake }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PolicyError {
    NotOnOffer,
    BoughtTwice,
    /// The stake is more than the bet that it insures, which is this many dollars.
    OverBet(u32),
}

impl Policy {
    /// This policy on the terms that a round with these cards offered.
    pub fn cover(self, cards: &[Card], bets: &CasinoBets) -> Result<Cover, PolicyError> {
        let offer = Offer::after(cards, self.after_cards.into());
        let offer = offer.filter(|offer| offer.side == self.side).ok_or(PolicyError::NotOnOffer)?;
        offer.buy(self.stake, bets)
    }
}
