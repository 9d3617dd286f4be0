//! Where the player says that a deck stands.

use super::{Deck, Position};

/// Where the player says the deck stands, by any of three measures. 0 is before its first round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReportedPosition {
    pub rounds_played: Option<u16>,
    pub cards_dealt: Option<u16>,
    pub previous_card_index: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionError {
    /// By then the deck has been replaced.
    Spent { rounds: u16 },
    /// No round of this deck ends there. These are the positions at which one does.
    NoRoundEnds(Vec<Position>),
    /// Each measure is valid alone, but they name different positions.
    Disagree,
}

impl ReportedPosition {
    pub fn after_rounds(rounds: u16) -> Self {
        Self { rounds_played: Some(rounds), ..Self::default() }
    }

    pub fn is_given(self) -> bool {
        self != Self::default()
    }

    pub fn describes(self, position: Position) -> bool {
        let previous = position.previous_card_index.unwrap_or(0);
        self.rounds_played.is_none_or(|rounds| rounds == position.rounds_played)
            && self.cards_dealt.is_none_or(|cards| cards == position.cards_dealt)
            && self.previous_card_index.is_none_or(|index| index == previous)
    }

    /// Plays a fresh deck up to this position. An error lists each wrong measure by its field name.
    pub fn locate(self, fresh: Deck) -> Result<Deck, Vec<(&'static str, PositionError)>> {
        if let Some(deck) = fresh.stages().find(|deck| self.describes(deck.position()))
            && !deck.is_spent()
        {
            return Ok(deck);
        }
        let Self { rounds_played, cards_dealt, previous_card_index } = self;
        let measures = [
            ("rounds_played", Self { rounds_played, ..Self::default() }),
            ("cards_dealt", Self { cards_dealt, ..Self::default() }),
            ("previous_card_index", Self { previous_card_index, ..Self::default() }),
        ];
        let given = measures.into_iter().filter(|(_, measure)| measure.is_given());
        let errors: Vec<_> =
            given.clone().filter_map(|(name, alone)| Some((name, alone.error(fresh)?))).collect();
        Err(if errors.is_empty() {
            given.map(|(name, _)| (name, PositionError::Disagree)).collect()
        } else {
            errors
        })
    }

    /// What is wrong with a single measure, if anything.
    fn error(self, fresh: Deck) -> Option<PositionError> {
        let mut unspent: Vec<Position> = fresh.stages().map(Deck::position).collect();
        let end = unspent.pop()?;
        if unspent.iter().any(|position| self.describes(*position)) {
            return None;
        }
        let past_the_end = self.rounds_played.is_some()
            || self.cards_dealt > Some(super::CARDS_BEFORE_CHANGE)
            || self.describes(end);
        Some(if past_the_end {
            PositionError::Spent { rounds: end.rounds_played }
        } else {
            PositionError::NoRoundEnds(unspent.split_off(1))
        })
    }
}
