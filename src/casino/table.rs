use super::insurance::Offer;
use super::{DealerError, Policy, PolicyError, Quote, Stock};
use crate::game::{Area, Bets, Card, Deal, Round};

/// One round at the table, as far as it has gone.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// In the order they left the shoe.
    pub cards: Vec<Card>,
    pub bets: Bets,
    pub insurance: Vec<Policy>,
    pub dealer_errors: Vec<DealerError>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableError {
    /// The round was over after this many cards.
    CardsLeftOver(usize),
    Insurance(Policy, PolicyError),
}

/// The gain or loss, in cents, of everything staked on a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub areas: Vec<(Area, i64)>,
    pub insurance: Vec<(Policy, i64)>,
}

impl Settlement {
    pub fn insurance_cents(&self) -> i64 {
        self.insurance.iter().map(|(_, cents)| cents).sum()
    }

    pub fn net_cents(&self) -> i64 {
        self.areas.iter().map(|(_, cents)| cents).sum::<i64>() + self.insurance_cents()
    }
}

#[derive(Clone, Debug)]
pub enum Resolution {
    Complete(Round, Settlement),
    NeedsCard(Deal),
}

impl Table {
    pub fn resolve(&self) -> Result<Resolution, Vec<TableError>> {
        let deal = self.deal_after(self.cards.len());
        let mut errors = Vec::new();
        if deal.cards_dealt() < self.cards.len() {
            errors.push(TableError::CardsLeftOver(deal.cards_dealt()));
        }
        let mut covers: Vec<(Policy, Offer)> = Vec::new();
        for &policy in &self.insurance {
            let terms = if covers.iter().any(|(other, _)| other.after_cards == policy.after_cards) {
                Err(PolicyError::BoughtTwice)
            } else {
                policy.terms(&self.deal_after(policy.after_cards.into()), self.bets)
            };
            match terms {
                Ok(offer) => covers.push((policy, offer)),
                Err(error) => errors.push(TableError::Insurance(policy, error)),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let Some(round) = deal.round() else { return Ok(Resolution::NeedsCard(deal)) };
        let pay = |(policy, offer): (Policy, Offer)| {
            let rate = if self.is_void() { 0 } else { offer.cents_per_dollar(round.winner()) };
            (policy, i64::from(policy.stake) * rate)
        };
        let settlement = Settlement {
            areas: self.bets.settle(&round).collect(),
            insurance: covers.into_iter().map(pay).collect(),
        };
        Ok(Resolution::Complete(round, settlement))
    }

    /// The insurance open before the next card, priced on `stock`, which is what is left after the
    /// cards shown. With no bets named, it is what anyone who backed the leading side may buy.
    pub fn quote(&self, stock: &Stock) -> Option<Quote> {
        let deal = self.deal_after(self.cards.len());
        let offer = Offer::on(&deal).filter(|_| !self.is_void())?;
        let insurable = self.bets == Bets::default() || self.bets.on(offer.side.into()) > 0;
        offer.quote(stock, &deal).filter(|_| insurable)
    }

    fn deal_after(&self, cards: usize) -> Deal {
        Deal::of(self.cards.iter().copied().take(cards))
    }

    fn is_void(&self) -> bool {
        self.dealer_errors.iter().any(|error| error.voids_insurance())
    }
}
