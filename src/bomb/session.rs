use super::replay::Replay;
use super::{
    Advice, Color, Correction, Edgework, Limits, Outcome, Outlook, PastDeck, Press, Report, Seen,
    Setup, Status,
};
use crate::game::{Bets, Winner};

/// One thing that the player reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The deck was pressed.
    Round(Press),
    /// The deck changed color.
    Deck { color: Color, solved: u32 },
    /// The deck was replaced, but its color or the count of solved modules is still missing.
    DeckAnnounced(NewDeck),
    /// These chips were placed, so the next round's outcome is theirs.
    Bet(Bets),
    /// The inputs as they should have been, with a new count of rounds if that was wrong too.
    Correction { setup: Setup, rounds_played: Option<u16> },
    /// Something was misstated of this past deck, so its cards do not count.
    ForgetDeck(u16),
    /// The decks of the bomb's other modules. They replace those known before.
    OtherDecks(Vec<PastDeck>),
}

/// What has been said of a deck that replaces another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NewDeck {
    pub color: Option<Color>,
    pub solved: Option<u32>,
}

/// Why a session cannot take a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forbidden {
    Disarmed,
    NeedsNewDeck,
    SameColor(Color),
    NoSuchDeck,
    NoRoundForCards,
    NothingToUndo,
}

/// How a session began.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    pub setup: Setup,
    pub rounds_played: u16,
    /// What other modules have shown of the bomb.
    pub other_decks: Vec<PastDeck>,
}

/// One module followed through its rounds: how it began, and all that was reported since.
///
/// Nothing derived is kept. Where the module stands is worked out by replaying the changes, so
/// undoing one is dropping it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    start: Start,
    changes: Vec<Change>,
}

impl Session {
    pub fn new(setup: Setup, rounds_played: u16) -> Self {
        Self::restore(Start { setup, rounds_played, other_decks: Vec::new() }, Vec::new())
    }

    /// Rebuilds a stored session. Its changes were checked when they were made, and are not checked
    /// again.
    pub fn restore(start: Start, changes: Vec<Change>) -> Self {
        Self { start, changes }
    }

    /// Another module on this bomb, on its first deck, with what the cards have shown so far.
    pub fn another_module(&self, limits: Limits, color: Color) -> Self {
        self.on_same_bomb(Setup { limits, color, solved: None, ..self.setup() }, 0)
    }

    /// A new module with these inputs, which inherits this session's evidence.
    pub fn on_same_bomb(&self, setup: Setup, rounds_played: u16) -> Self {
        let other_decks = most_informative(&self.replay(&self.changes).into_decks());
        Self::restore(Start { setup, rounds_played, other_decks }, Vec::new())
    }

    /// A new module with these inputs, which inherits the evidence of `others`.
    pub fn beside<'a>(setup: Setup, others: impl Iterator<Item = &'a Self>) -> Self {
        Self::restore(
            Start { setup, rounds_played: 0, other_decks: evidence_of(others) },
            Vec::new(),
        )
    }

    /// Updates this module with the bomb's current edgework, and with the evidence of its other
    /// modules.
    pub fn catch_up<'a>(&mut self, edgework: Edgework, others: impl Iterator<Item = &'a Self>) {
        let known = self.changes.iter().rev().find_map(|change| match change {
            Change::OtherDecks(decks) => Some(decks),
            _ => None,
        });
        let shown = evidence_of(others);
        if shown != *known.unwrap_or(&self.start.other_decks) {
            self.changes.push(Change::OtherDecks(shown));
        }
        self.set_inputs(Setup { edgework, ..self.setup() }, None);
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    /// Oldest first.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The inputs as they stand.
    pub fn setup(&self) -> Setup {
        self.replay(&self.changes).setup
    }

    pub fn is_disarmed(&self) -> bool {
        self.replay(&self.changes).disarmed
    }

    /// The chips that were said to lie on the felt, until their round is reported.
    pub fn placed_bet(&self) -> Option<Bets> {
        self.replay(&self.changes).placed
    }

    /// The outcome of the next round if `winner` wins it, for the bet placed or else the advised
    /// one.
    pub fn outcome_if(&self, winner: Winner) -> Option<Outcome> {
        let bet = self.placed_bet().or_else(|| self.outlook().next.as_ref().map(Advice::bet))?;
        Some(Outcome::of_net(bet.net_cents_if(winner)))
    }

    pub fn outlook(&self) -> Outlook {
        let earlier = &self.changes[..self.changes.len().saturating_sub(1)];
        Outlook::new(self.replay(earlier), self.changes.last())
    }

    fn replay(&self, changes: &[Change]) -> Replay {
        let Start { setup, rounds_played, other_decks } = self.start.clone();
        let mut replay = Replay::new(setup, rounds_played, other_decks);
        changes.iter().for_each(|change| replay.apply(change));
        replay
    }

    /// The bet that is advised, or why no bet can be placed.
    fn advised(&self) -> Result<Option<Bets>, Forbidden> {
        let now = self.outlook();
        match now.status {
            Status::Disarmed => Err(Forbidden::Disarmed),
            Status::NeedsNewDeck => Err(Forbidden::NeedsNewDeck),
            Status::Ready => Ok(now.next.as_ref().map(Advice::bet)),
        }
    }

    /// Records the chips that were placed, before the deck is pressed.
    pub fn place(&mut self, bets: Bets) -> Result<(), Forbidden> {
        self.advised()?;
        self.changes.push(Change::Bet(bets));
        Ok(())
    }

    /// Records a press of the deck.
    pub fn press(&mut self, report: Report) -> Result<(), Forbidden> {
        let press = report.into_press(self.advised()?, self.placed_bet());
        self.changes.push(Change::Round(press));
        Ok(())
    }

    /// Adds cards to the last round, if it was dealt from this deck and reported without them.
    pub fn add_cards(&mut self, seen: Seen) -> Result<(), Forbidden> {
        let is_play = |change: &&mut Change| {
            matches!(change, Change::Round(_) | Change::Deck { .. } | Change::Bet(_))
        };
        match self.changes.iter_mut().rfind(is_play) {
            Some(Change::Round(press @ Press { seen: None, .. }))
                if press.outcome != Outcome::Refused =>
            {
                press.seen = Some(seen);
                Ok(())
            }
            _ => Err(Forbidden::NoRoundForCards),
        }
    }

    /// Records that the deck turned to `color` at a moment when `solved` modules were solved.
    pub fn change_deck(&mut self, color: Color, solved: u32) -> Result<(), Forbidden> {
        self.announce_deck(NewDeck { color: Some(color), solved: Some(solved) })
    }

    /// Records that the deck was replaced. `said` adds to what was announced before, and no bet is
    /// advised until both the color and the count are known.
    pub fn announce_deck(&mut self, said: NewDeck) -> Result<(), Forbidden> {
        let now = self.outlook();
        if now.status == Status::Disarmed {
            return Err(Forbidden::Disarmed);
        }
        // While the cards put the old deck's color in doubt, any new color is accepted.
        if let Some(color) = said.color.filter(|color| now.deck.color == Some(*color)) {
            return Err(Forbidden::SameColor(color));
        }
        let earlier = now.announced_deck.unwrap_or_default();
        let change = match (said.color.or(earlier.color), said.solved.or(earlier.solved)) {
            (Some(color), Some(solved)) => Change::Deck { color, solved },
            (color, solved) => Change::DeckAnnounced(NewDeck { color, solved }),
        };
        self.changes.pop_if(|last| matches!(last, Change::DeckAnnounced(_)));
        self.changes.push(change);
        Ok(())
    }

    /// Replaces the inputs, and the count of rounds if one is given. Returns whether that changed
    /// anything. If not, there is no change to undo either.
    pub fn set_inputs(&mut self, setup: Setup, rounds_played: Option<u16>) -> bool {
        let now = self.replay(&self.changes);
        let differs = setup != now.setup || rounds_played.is_some_and(|n| n != now.rounds_played);
        self.changes.extend(differs.then_some(Change::Correction { setup, rounds_played }));
        differs
    }

    /// Stops counting the cards of a past deck.
    pub fn forget_deck(&mut self, number: u16) -> Result<(), Forbidden> {
        let now = self.replay(&self.changes);
        if !now.past_deck(number).ok_or(Forbidden::NoSuchDeck)?.sightings.is_empty() {
            self.changes.push(Change::ForgetDeck(number));
        }
        Ok(())
    }

    /// Applies a correction that one of the outlook's suspects offers.
    pub fn correct(&mut self, correction: &Correction) -> Result<(), Forbidden> {
        if let Some(deck) = correction.past_deck {
            return self.forget_deck(deck.number);
        }
        let mended = correction.misreading.mended();
        let rounds_played = mended.position.rounds_played;
        self.set_inputs(mended.over(&self.setup()), rounds_played);
        Ok(())
    }

    /// Takes back the last change that the player reported.
    pub fn undo(&mut self) -> Result<(), Forbidden> {
        let last = self.changes.iter().rposition(|change| !matches!(change, Change::OtherDecks(_)));
        self.changes.remove(last.ok_or(Forbidden::NothingToUndo)?);
        Ok(())
    }
}

/// The most informative of the decks that these modules dealt themselves.
fn evidence_of<'a>(modules: impl Iterator<Item = &'a Session>) -> Vec<PastDeck> {
    let own_decks = |module: &Session| {
        let mut replay = module.replay(&module.changes);
        replay.set_other_decks(&[]);
        replay.into_decks()
    };
    most_informative(&modules.flat_map(own_decks).collect::<Vec<_>>())
}

fn most_informative(decks: &[PastDeck]) -> Vec<PastDeck> {
    PastDeck::most_informative(decks).into_iter().map(|index| decks[index].clone()).collect()
}
