//! One round on its own, outside any shoe that the service keeps.

use super::{
    BetError, Bettor, Bettors, CasinoBets, Cover, DealerError, HouseRules, NotHeld, OpenRound,
    Policy, PolicyError, RoundResult, SettledRound, Stock, UnfinishedRound,
};
use crate::game::{Card, Deal};

/// A round that was dealt elsewhere, as far as it has gone.
#[derive(Clone, Debug, Default)]
pub struct ReportedRound {
    /// In the order they left the shoe.
    pub cards: Vec<Card>,
    pub bets: CasinoBets,
    pub insurance: Vec<Policy>,
    pub dealer_errors: Vec<DealerError>,
    pub rules: HouseRules,
    /// What the shoe held before the round.
    pub stock: Stock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundError {
    /// The round was over after this many cards.
    CardsLeftOver(usize),
    NotHeld(NotHeld),
    Bet(BetError),
    Insurance(Policy, PolicyError),
}

#[derive(Clone, Debug)]
pub enum Resolution {
    Complete(SettledRound),
    NeedsCard(UnfinishedRound),
}

impl ReportedRound {
    pub fn resolve(&self) -> Result<Resolution, Vec<RoundError>> {
        let (deal, mut stock) = (Deal::of(self.cards.iter().copied()), self.stock.clone());
        let mut errors = Vec::from_iter(self.rules.check(&self.bets).err().map(RoundError::Bet));
        if deal.cards_dealt() < self.cards.len() {
            errors.push(RoundError::CardsLeftOver(deal.cards_dealt()));
        }
        errors.extend(stock.remove_all(deal.cards()).err().map(RoundError::NotHeld));
        let mut caller = Bettor { bets: self.bets.clone(), ..Bettor::default() };
        for &policy in &self.insurance {
            match self.cover(policy, &caller.insurance) {
                Ok(cover) => caller.insurance.push(cover),
                Err(error) => errors.push(RoundError::Insurance(policy, error)),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let bettors = Bettors { caller, ..Bettors::default() };
        let mut open = OpenRound { cards: self.cards.clone(), bettors, ..OpenRound::default() };
        open.add_dealer_errors(&self.dealer_errors);
        open.open_offer();
        let is_open = |policy: &Policy| usize::from(policy.after_cards) == self.cards.len();
        open.bettors.caller.may_insure &= !self.insurance.iter().any(is_open);
        let resolution = match deal.round().map(RoundResult::Seen) {
            Some(result) => open.settle(result, &self.rules).ok().map(Resolution::Complete),
            None => open.unfinished(&stock).map(Resolution::NeedsCard),
        };
        Ok(resolution.expect("a round either has a card due, or settles every bet on the felt"))
    }

    fn cover(&self, policy: Policy, earlier: &[Cover]) -> Result<Cover, PolicyError> {
        if earlier.iter().any(|cover| cover.offer.after_cards == policy.after_cards) {
            return Err(PolicyError::BoughtTwice);
        }
        policy.cover(&self.cards, &self.bets)
    }
}
