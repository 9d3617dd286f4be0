//! Stakes that are not settled yet.

use serde::{Deserialize, Serialize};

use super::ledger::{Numbering, error_code, read_errors};
use super::{StoredArea, StoredSeats, read_seats};
use crate::casino::{
    Bettor, Bettors, CasinoArea, CasinoBets, Cover, Offer, OpenRound, RoundResult, SeatName, Source,
};
use crate::game::{Card, Side};
use crate::service::stored::cards::StoredCards;
use crate::service::stored::stored_enum;

stored_enum!(StoredSide for Side { Player, Banker });

#[derive(Serialize, Deserialize)]
pub(super) struct StoredOpenRound {
    cards: Option<StoredCards>,
    /// Formats 1 and 2 have only how many cards there are.
    #[serde(default, skip_serializing)]
    cards_dealt: usize,
    offer: Option<(StoredSide, StoredTerms)>,
    #[serde(flatten)]
    caller: StoredBettor,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    seats: StoredSeats<StoredBettor>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dealer_errors: Vec<u8>,
}

impl StoredOpenRound {
    pub fn new(round: &OpenRound, names: &mut Numbering<SeatName>) -> Self {
        let OpenRound { cards, offer, bettors, dealer_errors } = round;
        Self {
            cards: Some(StoredCards::new(cards.iter().copied())),
            cards_dealt: cards.len(),
            offer: offer.map(|offer| (offer.side.into(), StoredTerms::new(offer))),
            caller: StoredBettor::new(&bettors.caller),
            seats: names.seats(&bettors.seats, StoredBettor::new),
            dealer_errors: dealer_errors.iter().copied().map(error_code).collect(),
        }
    }

    /// `results` are the rounds before this one.
    pub fn read(
        self,
        source: &Source,
        results: &[RoundResult],
        names: &[SeatName],
    ) -> Option<OpenRound> {
        let (cards, usual_offer) = match (self.cards, source) {
            (Some(cards), _) => (cards.read()?, None),
            (None, Source::Dealt(dealt)) => {
                let played = results.iter().flat_map(RoundResult::cards).count();
                let cards = dealt.after_burn().get(played..)?.get(..self.cards_dealt)?;
                (cards.into(), Offer::after(cards, cards.len()))
            }
            (None, Source::Tracked(_)) => return None,
        };
        let after_cards = cards.len().try_into().ok()?;
        Some(OpenRound {
            offer: self.offer.map(|(side, terms)| terms.read(after_cards, side)).or(usual_offer),
            bettors: Bettors {
                caller: self.caller.read(&cards)?,
                seats: read_seats(self.seats, names, |seat| seat.read(&cards))?,
            },
            dealer_errors: read_errors(&self.dealer_errors)?,
            cards,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredBettor {
    bets: StoredBets,
    insurance: Vec<StoredCover>,
    /// They have answered the offer, or were not asked.
    #[serde(default)]
    done: bool,
}

impl StoredBettor {
    fn new(Bettor { bets, insurance, may_insure }: &Bettor) -> Self {
        Self {
            bets: StoredBets::new(bets),
            insurance: insurance.iter().map(StoredCover::new).collect(),
            done: !may_insure,
        }
    }

    fn read(self, cards: &[Card]) -> Option<Bettor> {
        let insurance = self.insurance.into_iter().map(|cover| cover.read(cards));
        let (bets, insurance) = (self.bets.read()?, insurance.collect::<Option<_>>()?);
        Some(Bettor { bets, insurance, may_insure: !self.done })
    }
}

/// Each area's name with its dollars.
#[derive(Serialize, Deserialize)]
pub struct StoredBets(Vec<(StoredArea, u32)>);

impl StoredBets {
    pub fn new(bets: &CasinoBets) -> Self {
        Self(bets.placed().map(|(area, dollars)| (StoredArea::new(area.name()), dollars)).collect())
    }

    pub fn read(self) -> Option<CasinoBets> {
        let stakes = self.0.iter().map(|(area, dollars)| Some((area.read()?, *dollars)));
        CasinoBets::new(stakes.collect::<Option<Vec<(CasinoArea, u32)>>>()?).ok()
    }
}

/// Cents won for each dollar, and whether a tie wins.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct StoredTerms(u16, bool);

impl StoredTerms {
    fn new(offer: Offer) -> Self {
        Self(offer.pays, offer.wins_on_tie)
    }

    fn read(self, after_cards: u8, side: StoredSide) -> Offer {
        Offer { after_cards, side: side.into(), pays: self.0, wins_on_tie: self.1 }
    }
}

/// After how many cards, on which side, for how many dollars, and on what terms.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredCover(u8, StoredSide, u32, #[serde(default)] Option<StoredTerms>);

impl StoredCover {
    fn new(&Cover { offer, stake }: &Cover) -> Self {
        Self(offer.after_cards, offer.side.into(), stake, Some(StoredTerms::new(offer)))
    }

    /// `cards` are those of its round, which give the terms where none are stored.
    pub fn read(self, cards: &[Card]) -> Option<Cover> {
        let Self(after_cards, side, stake, terms) = self;
        let offer = terms.map(|terms| terms.read(after_cards, side));
        Some(Cover { offer: offer.or_else(|| Offer::after(cards, after_cards.into()))?, stake })
    }
}
