//! The input to the inference: what the player said of the bomb, and what each deck has shown.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::bomb::rounds::RoundId;
use crate::bomb::{Color, Draft, Limits, Press, ReportedPosition};
use crate::game::Bets;

/// The most past decks that are weighed. A real game has one or two; this bounds the cost of a
/// session that has hundreds.
const MOST_WEIGHED: usize = 4;

/// The inputs, and everything that was reported since they were given.
pub(in crate::bomb) struct Case<'a> {
    /// The edgework and the limits. The color and the counts in it are ignored, since `stated` has
    /// them.
    pub inputs: &'a Draft,
    /// Oldest first.
    pub past: &'a [PastDeck],
    /// The inputs of the deck on the table.
    pub stated: DeckInputs,
    pub sightings: &'a [Sighting],
    /// The rounds dealt since the deck stood where `stated` says.
    pub rounds_since: u16,
    /// How many of `rounds_since` to add to a corrected count of rounds. A session wants the count
    /// as of now, and a diagnosis the count before the reported round.
    pub rounds_since_to_count: u16,
    /// The bets that the module refused, and those that it took. Both are evidence about the
    /// limits.
    pub refused: &'a [Bets],
    pub taken: &'a [Bets],
}

/// The inputs that belong to one deck.
#[derive(Clone, Debug)]
pub(in crate::bomb) struct DeckInputs {
    pub color: Option<Color>,
    pub solved: Option<u32>,
    /// Where the deck may have stood before its last sighting.
    pub positions: ArrayVec<ReportedPosition, 2>,
}

impl DeckInputs {
    pub fn after_rounds(color: Color, solved: Option<u32>, rounds: u16) -> Self {
        let positions = [ReportedPosition::after_rounds(rounds)].into_iter().collect();
        Self { color: Some(color), solved, positions }
    }

    /// Whether the deck stands at one of the stated positions just before `round`.
    pub(super) fn has_position(&self, round: RoundId) -> bool {
        self.positions.iter().any(|position| position.describes(round.deck().position()))
    }
}

/// A round that left some evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The rounds that its deck had dealt before it, by the player's count.
    pub rounds_before: u16,
    pub press: Press,
}

/// A deck that is gone, or is another module's, and what it showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastDeck {
    pub color: Color,
    pub solved: Option<u32>,
    /// The placard, if the deck is another module's.
    pub limits: Option<Limits>,
    /// Oldest first.
    pub sightings: Vec<Sighting>,
    /// The color that took its place, and the rounds that it had dealt by then.
    pub replaced: Option<(Color, u16)>,
}

impl PastDeck {
    /// The indexes, ascending, of the decks with the most evidence. A tie goes to the newer deck.
    pub(in crate::bomb) fn most_informative(decks: &[Self]) -> Vec<usize> {
        let mut ranked: Vec<(usize, usize)> = decks
            .iter()
            .map(Self::information)
            .zip(0..)
            .filter(|(information, _)| *information > 0)
            .collect();
        ranked.sort_unstable_by_key(|rank| Reverse(*rank));
        let mut indexes: Vec<usize> = ranked.iter().take(MOST_WEIGHED).map(|rank| rank.1).collect();
        indexes.sort_unstable();
        indexes
    }

    fn information(&self) -> usize {
        self.sightings.iter().map(|sighting| sighting.press.information()).sum()
    }
}
