use serde::Serialize;
use utoipa::ToSchema;

use super::insurance::Offer;
use super::{Odds, Policy, Quote, Resolution, Settlement, Stock, Table, TableError};
use crate::game::{Bets, Card, Deal, Round};

/// The cut card lies in front of this many cards.
const BEHIND_CUT_CARD: usize = 16;

/// What a shoe is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShoeStatus {
    Ready,
    InsuranceOpen,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShoeError {
    /// The shoe is in this state, which forbids the step.
    WrongStep(ShoeStatus),
    Table(Vec<TableError>),
}

/// A round paused for insurance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenRound {
    pub cards_dealt: usize,
    pub bets: Bets,
    pub insurance: Vec<Policy>,
}

/// A shuffled shoe and the rounds dealt from it. Settlements are kept, never worked out again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shoe {
    /// Whole decks, in dealing order. The first card is the one turned up.
    pub cards: Vec<Card>,
    pub history: Vec<(Round, Bets, Settlement)>,
    pub open: Option<OpenRound>,
}

impl Shoe {
    pub fn new(cards: Vec<Card>) -> Self {
        Self { cards, history: Vec::new(), open: None }
    }

    pub fn decks(&self) -> u8 {
        (self.cards.len() / 52) as u8
    }

    pub fn turned_up(&self) -> Card {
        self.cards[0]
    }

    /// The cards that go unseen after the one turned up: its points, or ten for a card with none.
    pub fn burned(&self) -> usize {
        match self.turned_up().points() {
            0 => 10,
            points => points.into(),
        }
    }

    /// The cards that are neither burned nor part of a finished round.
    fn undealt(&self) -> &[Card] {
        let played: usize = self.history.iter().map(|(round, ..)| round.cards().count()).sum();
        self.cards.get(1 + self.burned() + played..).unwrap_or_default()
    }

    pub fn cards_left(&self) -> usize {
        self.undealt().len() - self.open.as_ref().map_or(0, |open| open.cards_dealt)
    }

    /// Whether the cut card has come out, which it does when a card behind it is needed.
    pub fn is_cut(&self) -> bool {
        self.cards_left() < BEHIND_CUT_CARD
    }

    pub fn status(&self) -> ShoeStatus {
        let last = self.history.last().map_or(0, |(round, ..)| round.cards().count());
        if self.open.is_some() {
            ShoeStatus::InsuranceOpen
        } else if self.cards_left() + last < BEHIND_CUT_CARD {
            ShoeStatus::Finished
        } else {
            ShoeStatus::Ready
        }
    }

    pub fn net_cents(&self) -> i64 {
        self.history.iter().map(|(.., settlement)| settlement.net_cents()).sum()
    }

    /// The round that is paused for insurance, and the offer.
    pub fn paused(&self) -> Option<(Table, Quote)> {
        let table = self.table(self.open.clone()?);
        let quote = table.quote(&self.unseen())?;
        Some((table, quote))
    }

    /// The odds of the next round, from the cards seen alone.
    pub fn odds(&self) -> Option<Odds> {
        Odds::new(&self.unseen(), &Deal::default())
            .filter(|_| self.status() != ShoeStatus::Finished)
    }

    /// Burned cards count as still in the shoe: nobody at the table knows them.
    fn unseen(&self) -> Stock {
        let dealt = &self.cards[1 + self.burned()..self.cards.len() - self.cards_left()];
        Stock::less(self.decks(), dealt.iter().copied().chain([self.turned_up()]))
    }

    pub fn deal(&mut self, bets: Bets, offer_insurance: bool) -> Result<(), ShoeError> {
        match self.status() {
            ShoeStatus::Ready => self
                .go_on(OpenRound { cards_dealt: 0, bets, insurance: Vec::new() }, offer_insurance),
            status => Err(ShoeError::WrongStep(status)),
        }
    }

    /// Buys the open insurance, or declines it with a stake of 0, and deals on.
    pub fn insure(&mut self, stake: u32) -> Result<(), ShoeError> {
        let Some((mut open, (_, offer))) = self.open.clone().zip(self.paused()) else {
            return Err(ShoeError::WrongStep(self.status()));
        };
        if stake > 0 {
            open.insurance.push(Policy { after_cards: offer.after_cards, side: offer.side, stake });
        }
        self.go_on(open, true)
    }

    /// Deals card by card until the round is over, or the bettor's side can be insured.
    fn go_on(&mut self, mut open: OpenRound, pause: bool) -> Result<(), ShoeError> {
        let bets = open.bets;
        while open.cards_dealt < self.undealt().len() {
            open.cards_dealt += 1;
            match self.table(open.clone()).resolve().map_err(ShoeError::Table)? {
                Resolution::Complete(round, settlement) => {
                    self.history.push((round, bets, settlement));
                    self.open = None;
                    break;
                }
                Resolution::NeedsCard(deal) => {
                    if pause && Offer::on(&deal).is_some_and(|offer| bets.on(offer.side.into()) > 0)
                    {
                        self.open = Some(open);
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn table(&self, OpenRound { cards_dealt, bets, insurance }: OpenRound) -> Table {
        let cards = self.undealt()[..cards_dealt].to_vec();
        Table { cards, bets, insurance, dealer_errors: Vec::new() }
    }
}
