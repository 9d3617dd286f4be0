//! A session's changes, replayed into the inputs as they stand and the evidence of each deck.

use super::doubt::{Belief, Case, PastDeck, Sighting, Stated};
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
    set_apart: Option<SetApart>,
    refused: Vec<Bets>,
    taken: Vec<Bets>,
}

/// The deck is said to be younger than its last sighting, so that one is taken to be of a deck
/// whose change went unreported. It stands last in `past` for as long as the count says so.
#[derive(Clone, Copy, Debug)]
struct SetApart {
    /// The color that came with that count, if another did. That makes it a new deck outright.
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
            set_apart: None,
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
            if self.set_apart.take().is_some() {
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
        (self.set_apart, self.announced_deck, self.placed) = (None, None, None);
        (self.setup.color, self.setup.solved) = (color, Some(solved));
        (self.rounds_played, self.deck_changed, self.bet_on_felt) = (0, true, false);
    }

    /// Sightings stay as many rounds back as they were.
    fn correct(&mut self, setup: &Setup, rounds_played: Option<u16>) {
        let rounds_played = rounds_played.unwrap_or(self.rounds_played);
        let shift = i32::from(rounds_played) - i32::from(self.rounds_played);
        let is_of_this_deck = self.sightings.last().is_none_or(|(round, _)| round + shift >= 0);
        match self.set_apart {
            None if !is_of_this_deck => {
                self.past.extend(self.as_past(None));
                let new_color = Some(setup.color).filter(|color| *color != self.setup.color);
                self.set_apart = Some(SetApart { new_color });
            }
            Some(SetApart { new_color }) if is_of_this_deck && new_color != Some(setup.color) => {
                self.past.pop();
                self.set_apart = None;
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

    /// The deck keeps its place, so that the others keep their numbers.
    fn forget(&mut self, number: u16) {
        if let Some(place) = self.place_of(number) {
            self.past[place].sightings.clear();
        }
    }

    fn place_of(&self, number: u16) -> Option<usize> {
        usize::from(number).checked_sub(1).filter(|place| *place < self.past.len())
    }

    pub fn past_deck(&self, number: u16) -> Option<&PastDeck> {
        self.place_of(number).map(|place| &self.past[place])
    }

    fn sightings(&self) -> Vec<Sighting> {
        let sighting = |(round, press): &(i32, Press)| {
            Some(Sighting { rounds_before: u16::try_from(*round).ok()?, press: press.clone() })
        };
        self.sightings.iter().filter(|_| self.set_apart.is_none()).filter_map(sighting).collect()
    }

    /// The deck on the table, if it has shown anything.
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
        !self.sightings.is_empty() && self.set_apart.is_none()
    }

    /// Weighs the evidence for `read`, unless there is none.
    pub fn weigh<T>(&self, read: impl FnOnce(Belief<'_>) -> T) -> Option<T> {
        let has_evidence =
            self.has_sightings() || !self.past.is_empty() || !self.refused.is_empty();
        has_evidence.then(|| self.weigh_with(&self.past, &self.refused, read))
    }

    /// Whether this deck's own rounds have shown that it is not the one predicted.
    pub fn has_left_the_prediction(&self) -> bool {
        self.has_sightings() && self.weigh_with(&[], &[], |belief| belief.is_in_doubt())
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
            stated: Stated::after_rounds(self.setup.color, self.setup.solved, last),
            sightings: &sightings,
            rounds_since: self.rounds_played - last,
            rounds_since_to_count: self.rounds_played - last,
            refused,
            taken: &self.taken,
        }))
    }
}
