//! A round that has begun: its cards so far, the stakes on it, and the insurance on offer.

use super::{
    Bettors, ByArea, CasinoBets, Cover, DealerError, HouseRules, Offer, Quote, RoundResult,
    SeatName, SettledRound, Settlement, ShoeError, Stock,
};
use crate::game::{Card, Deal, Side};

/// One person in a round that is being dealt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bettor {
    pub bets: CasinoBets,
    pub insurance: Vec<Cover>,
    /// They may take the open offer, and have yet to answer it.
    pub may_insure: bool,
}

/// An answer to an offer of insurance.
#[derive(Clone, Debug, Default)]
pub struct InsuranceAnswer {
    /// The seat that answers, or `None` for the caller.
    pub seat: Option<SeatName>,
    /// None or 0 declines. With no seat either, everyone who has yet to answer declines.
    pub stake: Option<u32>,
    /// If given, the answer is refused unless the open offer came after this many cards.
    pub after_cards: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenRound {
    /// In the order they left the shoe.
    pub cards: Vec<Card>,
    /// The terms are stored with the round, so that a later release with other rates can still
    /// finish it.
    pub offer: Option<Offer>,
    pub bettors: Bettors<Bettor>,
    pub dealer_errors: Vec<DealerError>,
}

/// An open round as it is shown, with its offer priced.
#[derive(Clone, Debug, PartialEq)]
pub struct UnfinishedRound {
    pub open: OpenRound,
    pub next_card_to: Side,
    /// The insurance that is open before that card.
    pub quote: Option<Quote>,
}

impl OpenRound {
    /// A round before its first card.
    pub(super) fn new(bets: &Bettors<CasinoBets>) -> Self {
        let bettors = bets.map(|bets| Bettor { bets: bets.clone(), ..Bettor::default() });
        Self { bettors, ..Self::default() }
    }

    pub fn deal(&self) -> Deal {
        Deal::of(self.cards.iter().copied())
    }

    /// Adds a card. It closes the open offer, and may bring another.
    pub(super) fn push(&mut self, card: Card) {
        self.cards.push(card);
        self.open_offer();
    }

    /// Makes the offer that goes with the cards so far, to everyone who backs its side.
    pub(super) fn open_offer(&mut self) {
        let offer = self.offer_after(self.cards.len());
        self.offer = offer;
        for bettor in self.bettors.all_mut() {
            bettor.may_insure = offer.is_some_and(|offer| offer.limit(&bettor.bets) > 0);
        }
    }

    /// The offer after `count` cards, if someone backs its side. With no bets at all it is shown
    /// anyway, as what a bettor on that side could buy.
    fn offer_after(&self, count: usize) -> Option<Offer> {
        let bets = || self.bettors.all().map(|bettor| &bettor.bets);
        Offer::after(&self.cards, count).filter(|offer| {
            !self.is_insurance_void()
                && (bets().all(CasinoBets::is_empty) || bets().any(|bets| offer.limit(bets) > 0))
        })
    }

    /// Adds the errors that the round does not have yet. One that voids insurance closes the offer.
    pub(super) fn add_dealer_errors(&mut self, errors: &[DealerError]) {
        for error in errors {
            if !self.dealer_errors.contains(error) {
                self.dealer_errors.push(*error);
            }
        }
        if self.is_insurance_void() {
            self.open_offer();
        }
    }

    fn is_insurance_void(&self) -> bool {
        self.dealer_errors.iter().any(|error| error.voids_insurance())
    }

    /// Whether someone has yet to answer the offer.
    pub fn is_asking(&self) -> bool {
        self.bettors.all().any(|bettor| bettor.may_insure)
    }

    /// Takes an answer to the open offer. If it is refused, nothing changes.
    pub(super) fn answer(&mut self, answer: &InsuranceAnswer) -> Result<(), ShoeError> {
        let InsuranceAnswer { seat, stake, after_cards } = answer;
        let is_meant = |offer: &Offer| after_cards.is_none_or(|meant| meant == offer.after_cards);
        let offer = self.offer.filter(is_meant).ok_or(ShoeError::OtherOffer)?;
        if seat.is_none() && stake.is_none() {
            self.bettors.all_mut().for_each(|bettor| bettor.may_insure = false);
            return Ok(());
        }
        let has_bettor = seat.is_some() || offer.limit(&self.bettors.caller.bets) > 0;
        let not_asked = if has_bettor { ShoeError::SeatNotAsked } else { ShoeError::SeatNeeded };
        let asked = self.bettors.get_mut(seat.as_ref()).filter(|bettor| bettor.may_insure);
        let bettor = asked.ok_or(not_asked)?;
        if let Some(stake) = stake.filter(|stake| *stake > 0) {
            let cover = offer.buy(stake, &bettor.bets);
            bettor.insurance.push(cover.map_err(|why| ShoeError::Insurance(offer, why))?);
        }
        bettor.may_insure = false;
        Ok(())
    }

    /// Prices the offer on `stock`, which is what is left after the cards. Returns `None` if no
    /// card is due.
    pub(super) fn unfinished(self, stock: &Stock) -> Option<UnfinishedRound> {
        let deal = self.deal();
        let quote = self.offer.and_then(|offer| {
            offer.quote(&deal, stock, self.offer_after(self.cards.len() - 1).is_some())
        });
        Some(UnfinishedRound { next_card_to: deal.next_card_to()?, quote, open: self })
    }

    /// Settles every stake. It fails where a bet depends on cards that `result` does not have.
    pub(super) fn settle(
        &self,
        result: RoundResult,
        rules: &HouseRules,
    ) -> Result<SettledRound, ShoeError> {
        let rates: ByArea<Option<i64>> =
            rules.payouts().map(|(area, payout)| (area, payout.on(&result))).collect();
        let on_cover = |&cover: &Cover| match self.is_insurance_void() {
            true => (cover, 0),
            false => {
                (cover, i64::from(cover.stake) * cover.offer.cents_per_dollar(result.winner()))
            }
        };
        let bettors = self.bettors.try_map(|seat, Bettor { bets, insurance, .. }| {
            let on_area = |(area, dollars)| match rates.get(area).copied().flatten() {
                Some(rate) => Ok((area, i64::from(dollars) * rate)),
                None => Err(ShoeError::BetNeedsCards(seat.cloned(), area)),
            };
            Ok(Settlement {
                bets: bets.clone(),
                areas: bets.placed().map(on_area).collect::<Result<_, _>>()?,
                insurance: insurance.iter().map(on_cover).collect(),
            })
        });
        Ok(SettledRound { bettors: bettors?, dealer_errors: self.dealer_errors.clone(), result })
    }
}

/// The round as it stood before it was settled, with no offer open.
impl From<SettledRound> for OpenRound {
    fn from(SettledRound { result, bettors, dealer_errors }: SettledRound) -> Self {
        let bettors = bettors.map(|settled| Bettor {
            bets: settled.bets.clone(),
            insurance: settled.insurance.iter().map(|(cover, _)| *cover).collect(),
            may_insure: false,
        });
        Self { cards: result.cards().collect(), offer: None, bettors, dealer_errors }
    }
}
