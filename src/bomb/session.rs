use super::progress::Progress;
use super::{Color, Outcome, Outlook, Seen, Setup, Status};

/// One thing that the player reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The deck was pressed.
    Round { outcome: Outcome, seen: Option<Seen> },
    /// The deck changed color.
    Deck { color: Color, solved: u32 },
    /// The inputs as they should have been, with a new count of rounds if that was wrong too.
    Correction { setup: Setup, rounds_played: Option<u16> },
}

/// Why a session cannot take a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forbidden {
    Disarmed,
    NeedsNewDeck,
    SameColor(Color),
    NothingToUndo,
}

/// One module followed through its rounds: how it began, and all that was reported since.
///
/// Nothing derived is kept. Where the module stands is worked out by replaying the changes, so
/// undoing one is dropping it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub start: Setup,
    pub rounds_at_start: u16,
    pub changes: Vec<Change>,
}

impl Session {
    pub fn new(start: Setup, rounds_at_start: u16) -> Self {
        Self { start, rounds_at_start, changes: Vec::new() }
    }

    pub fn outlook(&self) -> Outlook {
        let start = Progress::new(self.start.clone(), self.rounds_at_start);
        self.changes.iter().fold(start, Progress::after).outlook()
    }

    pub fn report(&mut self, change: Change) -> Result<(), Forbidden> {
        let now = self.outlook();
        match (&change, now.status) {
            (Change::Round { .. } | Change::Deck { .. }, Status::Disarmed) => {
                return Err(Forbidden::Disarmed);
            }
            (Change::Round { .. }, Status::NeedsNewDeck) => return Err(Forbidden::NeedsNewDeck),
            // The deck's color is unknown while the cards put it in doubt, and then any is taken.
            (&Change::Deck { color, .. }, _) if now.deck.color == Some(color) => {
                return Err(Forbidden::SameColor(color));
            }
            _ => self.changes.push(change),
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Forbidden> {
        self.changes.pop().map(drop).ok_or(Forbidden::NothingToUndo)
    }
}
