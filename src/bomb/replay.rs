//! A session's changes, replayed into the inputs as they stand and the evidence of each deck.

use super::doubt::{Belief, Case, DeckInputs, PastDeck, Sighting};
use super::rounds::MOST_ROUNDS;
use super::{Change, Color, Deck, Draft, NewDeck, Outcome, Press, Setup};
use crate::game::Bets;

#[derive(Clone, Debug)]
pub(super) struct Replay {
    pub setup: Setup,
    pub rounds_played: u16,
    pub disarmed: bool,
    pub deck_changed: bool,
    /// A refused bet still lies on the felt.
    pub bet_on_felt: bool,
    pub announced_deck: Option<NewDeck>,
    /// The bet that the next round's outcome is of, if the player said which.
    pub placed: Option<Bets>,
    past: Vec<PastDeck>,
    /// The rounds of this deck that left evidence, oldest first, each with the count of rounds
    /// dealt before it. A correction can make that negative, and a later one restore it.
    sightings: Vec<(i32, Press)>,
    unreported_change: Option<UnreportedChange>,
    refused: Vec<Bets>,
    taken: Vec<Bets>,
}

/// A correction has lowered the count of rounds to before the last sighting. The sightings must
/// then be of an earlier deck whose change went unreported. That deck is the last of `past` until
/// another correction restores the count.
#[derive(Clone, Copy, Debug)]
struct UnreportedChange {
    /// The new color, if the same correction changed it. While the deck keeps that color, restoring
    /// the count does not bring the earlier deck back.
    new_color: Option<Color>,
}

impl Replay {
    pub fn new(setup: Setup, rounds_played: u16, past: Vec<PastDeck>) -> Self {
        Self {
            setup,
            rounds_played,
            disarmed: false,
            deck_changed: false,
            bet_on_felt: false,
            announced_deck: None,
            placed: None,
            past,
            sightings: Vec::new(),
            unreported_change: None,
            refused: Vec::new(),
            taken: Vec::new(),
        }
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Round(press) => self.press(press),
            Change::Deck { color, solved } => self.change_deck(*color, *solved),
            Change::DeckAnnounced(deck) => self.announced_deck = Some(*deck),
            Change::Bet(bets) => self.placed = Some(*bets),
            Change::OtherDecks(decks) => self.set_other_decks(decks),
            Change::Correction { setup, rounds_played } => self.correct(setup, *rounds_played),
            Change::ForgetDeck(number) => self.forget(*number),
        }
    }

    fn press(&mut self, press: &Press) {
        self.placed = None;
        self.bet_on_felt = press.outcome == Outcome::Refused;
        let known = if self.bet_on_felt { &mut self.refused } else { &mut self.taken };
        known.extend(press.placed.bets().filter(|bets| !known.contains(bets)));
        if self.bet_on_felt {
            return;
        }
        if press.is_evidence() {
            if self.unreported_change.take().is_some() {
                self.sightings.clear();
            } else if self.sightings.len() > MOST_ROUNDS.into() {
                // No deck is long enough to have dealt them all.
                self.sightings.remove(0);
            }
            self.sightings.push((self.rounds_played.into(), press.clone()));
        }
        self.rounds_played += 1;
        self.disarmed = press.outcome == Outcome::Disarmed;
    }

    fn change_deck(&mut self, color: Color, solved: u32) {
        self.past.extend(self.as_past(Some((color, self.rounds_played))));
        self.sightings.clear();
        (self.unreported_change, self.announced_deck, self.placed) = (None, None, None);
        (self.setup.color, self.setup.solved) = (color, Some(solved));
        (self.rounds_played, self.deck_changed, self.bet_on_felt) = (0, true, false);
    }

    /// Applies a correction. If the count of rounds moves, each sighting stays the same number of
    /// rounds in the past.
    fn correct(&mut self, setup: &Setup, rounds_played: Option<u16>) {
        let rounds_played = rounds_played.unwrap_or(self.rounds_played);
        let shift = i32::from(rounds_played) - i32::from(self.rounds_played);
        let is_of_this_deck = self.sightings.last().is_none_or(|(round, _)| round + shift >= 0);
        match self.unreported_change {
            None if !is_of_this_deck => {
                self.past.extend(self.as_past(None));
                let new_color = Some(setup.color).filter(|color| *color != self.setup.color);
                self.unreported_change = Some(UnreportedChange { new_color });
            }
            Some(UnreportedChange { new_color })
                if is_of_this_deck && new_color != Some(setup.color) =>
            {
                self.past.pop();
                self.unreported_change = None;
            }
            None | Some(_) => {}
        }
        self.sightings.iter_mut().for_each(|(round, _)| *round += shift);
        (self.setup, self.rounds_played) = (setup.clone(), rounds_played);
    }

    /// Replaces the decks of other modules, which stand before this module's own.
    pub fn set_other_decks(&mut self, decks: &[PastDeck]) {
        self.past.retain(|deck| deck.limits.is_none());
        self.past.splice(..0, decks.iter().cloned());
    }

    /// Discards a past deck's evidence. It stays in the list, so that the other decks keep their
    /// numbers.
    fn forget(&mut self, number: u16) {
        if let Some(index) = self.index_of(number) {
            self.past[index].sightings.clear();
        }
    }

    fn index_of(&self, number: u16) -> Option<usize> {
        usize::from(number).checked_sub(1).filter(|index| *index < self.past.len())
    }

    pub fn past_deck(&self, number: u16) -> Option<&PastDeck> {
        self.index_of(number).map(|index| &self.past[index])
    }

    fn sightings(&self) -> Vec<Sighting> {
        let sighting = |(round, press): &(i32, Press)| {
            Some(Sighting { rounds_before: u16::try_from(*round).ok()?, press: press.clone() })
        };
        self.sightings
            .iter()
            .filter(|_| self.unreported_change.is_none())
            .filter_map(sighting)
            .collect()
    }

    /// The current deck as a past one, if it left any evidence.
    fn as_past(&self, replaced: Option<(Color, u16)>) -> Option<PastDeck> {
        let sightings = Some(self.sightings()).filter(|sightings| !sightings.is_empty())?;
        let Setup { color, solved, .. } = self.setup;
        Some(PastDeck { color, solved, limits: None, sightings, replaced })
    }

    /// Every deck that has shown something, as another module on the bomb would know it.
    pub fn into_decks(mut self) -> Vec<PastDeck> {
        self.past.extend(self.as_past(None));
        for deck in &mut self.past {
            deck.limits.get_or_insert(self.setup.limits);
        }
        self.past
    }

    /// The deck by the inputs alone. It stops where it would have been replaced.
    pub fn predicted(&self) -> Deck {
        let fresh = self.setup.deck();
        fresh.stages().take(usize::from(self.rounds_played) + 1).last().unwrap_or(fresh)
    }

    pub fn has_sightings(&self) -> bool {
        !self.sightings.is_empty() && self.unreported_change.is_none()
    }

    /// Calls `read` with the belief that the evidence gives. Returns `None` if there is no
    /// evidence.
    pub fn weigh<T>(&self, read: impl FnOnce(Belief<'_>) -> T) -> Option<T> {
        let has_evidence =
            self.has_sightings() || !self.past.is_empty() || !self.refused.is_empty();
        has_evidence.then(|| self.weigh_with(&self.past, &self.refused, read))
    }

    /// Whether this deck's own rounds have shown that it is not the one predicted.
    pub fn contradicts_prediction(&self) -> bool {
        self.has_sightings() && self.weigh_with(&[], &[], |belief| belief.in_doubt)
    }

    fn weigh_with<T>(
        &self,
        past: &[PastDeck],
        refused: &[Bets],
        read: impl FnOnce(Belief<'_>) -> T,
    ) -> T {
        let sightings = self.sightings();
        let last = sightings.last().map_or(0, |last| last.rounds_before);
        read(Belief::new(Case {
            inputs: &Draft::from(self.setup.clone()),
            past,
            stated: DeckInputs::after_rounds(self.setup.color, self.setup.solved, last),
            sightings: &sightings,
            rounds_since: self.rounds_played - last,
            rounds_since_to_count: self.rounds_played - last,
            refused,
            taken: &self.taken,
        }))
    }
}
