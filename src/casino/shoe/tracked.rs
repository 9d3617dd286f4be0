//! A shoe that is dealt elsewhere, and followed by what someone sees of it.

use super::{Checkpoint, Shoe, ShoeError, Source};
use crate::casino::{
    CasinoBets, DealerError, Decks, HouseRules, NotHeld, RoundResult, SettledRound, Stock,
};
use crate::game::{Card, Deal, Winner};

/// The most rounds in a tracked shoe, and in a list of results.
pub const MAX_ROUNDS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tracked {
    pub decks: Decks,
    /// Cards that were shown outside any round, such as the one turned up for the burn.
    pub removed: Vec<Card>,
    /// Where the shoe stood before each of its latest steps, oldest first.
    pub checkpoints: Vec<Checkpoint>,
}

impl Shoe {
    /// A tracked shoe, joined after rounds with these `winners`.
    pub fn tracked(
        decks: Decks,
        removed: Vec<Card>,
        winners: &[Winner],
        rules: HouseRules,
    ) -> Result<Self, NotHeld> {
        Stock::less(decks, removed.iter().copied())?;
        let tracked = Tracked { decks, removed, checkpoints: Vec::new() };
        let mut shoe = Self::new(Source::Tracked(tracked), rules);
        shoe.0.results = winners.iter().copied().map(RoundResult::WinnerOnly).collect();
        shoe.0.history = shoe.0.results.iter().cloned().map(SettledRound::from).collect();
        Ok(shoe)
    }

    /// Begins a round for the caller's `bets` and those of every seat, and gives it the cards of
    /// `deal`. It stays open if a card is still due.
    pub fn track_round(
        &mut self,
        deal: &Deal,
        bets: CasinoBets,
        errors: &[DealerError],
    ) -> Result<(), ShoeError> {
        self.track(deal.cards(), |shoe| {
            shoe.begin(bets, errors)?;
            deal.cards().try_for_each(|card| shoe.play(card))
        })
    }

    /// Adds a round whose cards were missed. Every bet on it must be settled by the winner alone.
    pub fn track_winner(
        &mut self,
        winner: Winner,
        bets: CasinoBets,
        errors: &[DealerError],
    ) -> Result<(), ShoeError> {
        self.track([], |shoe| {
            shoe.begin(bets, errors)?;
            shoe.settle(RoundResult::WinnerOnly(winner))
        })
    }

    /// Takes the next cards, which begin and finish rounds as they come. The `errors` are those of
    /// the round that gets the first card.
    pub fn track_cards(&mut self, cards: &[Card], errors: &[DealerError]) -> Result<(), ShoeError> {
        self.track(cards.iter().copied(), |shoe| {
            let mut errors = errors;
            for card in cards {
                let errors = std::mem::take(&mut errors);
                match &mut shoe.0.open {
                    Some(open) => open.add_dealer_errors(errors),
                    None => shoe.begin(CasinoBets::default(), errors)?,
                }
                shoe.play(*card)?;
            }
            Ok(())
        })
    }

    /// Applies `step`, which reveals these `cards`, atomically, and records a checkpoint so that it
    /// can be undone.
    fn track(
        &mut self,
        cards: impl IntoIterator<Item = Card>,
        step: impl FnOnce(&mut Self) -> Result<(), ShoeError>,
    ) -> Result<(), ShoeError> {
        let Source::Tracked(_) = self.0.source else { return Err(ShoeError::NotTracked) };
        self.unseen().remove_all(cards).map_err(ShoeError::NotHeld)?;
        let mut next = self.clone();
        step(&mut next)?;
        next.push_checkpoint(self.checkpoint(), None);
        *self = next;
        Ok(())
    }
}
