//! The inputs: a [`Draft`] is whatever was given, and a [`Setup`] is enough to know the deck.

use super::{
    Color, Deck, Edgework, Indicator, Limits, Note, NoteKind, Order, Ports, Position, Serial,
    Warning, warning,
};

/// Everything that decides the order of the deck on the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub edgework: Edgework,
    pub limits: Limits,
    pub color: Color,
    /// Modules solved when this deck replaced another; `None` for the first deck.
    pub solved: Option<u32>,
}

impl Setup {
    /// The most solved modules that a request may name.
    pub const MAX_SOLVED: u32 = 10_000;

    /// The deck before its first round.
    pub fn deck(&self) -> Deck {
        let Edgework { serial, ports, .. } = self.edgework;
        Deck::new(if self.edgework.leaves_decks_unshuffled() {
            Order::Unshuffled
        } else {
            let first = Order::first_index_for(serial, self.limits, self.solved.unwrap_or(0));
            Order::Shuffled { color: self.color, column: ports.column(), first }
        })
    }

    /// The assumptions that these inputs rest on. `change_seen` is whether the deck is known to
    /// have replaced another.
    pub fn warnings(&self, change_seen: bool) -> Vec<Warning> {
        let Edgework { ports, lit, notes, .. } = &self.edgework;
        let mut warnings =
            warning::of_inputs(Some(*ports), lit.as_deref(), notes, Some(self.limits));
        if let Some(solved @ 1..) = self.solved
            && !change_seen
        {
            warnings.push(Warning::AssumesReplacedDeck(solved));
        }
        warnings
    }
}

/// Inputs as given, with any of them missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub serial: Option<Serial>,
    pub ports: Option<Ports>,
    pub lit: Option<Vec<Indicator>>,
    pub notes: Vec<Note>,
    /// The edgework came as one text, so what it leaves out is not known from before either.
    pub pasted: bool,
    pub limits: Option<Limits>,
    pub color: Option<Color>,
    pub solved: Option<u32>,
    pub whereabouts: Whereabouts,
}

impl Draft {
    /// The setup, if nothing that it needs is missing.
    pub fn complete(self) -> Option<Setup> {
        let Self { serial, ports, lit, notes, limits, color, solved, .. } = self;
        let edgework = Edgework { serial: serial?, ports: ports?, lit, notes };
        Some(Setup { edgework, limits: limits?, color: color?, solved })
    }

    /// The setup and the deck as it stands, if the inputs are enough and agree.
    pub fn located(&self) -> Option<(Setup, Deck)> {
        let setup = self.clone().complete()?;
        let deck = self.whereabouts.locate(setup.deck()).ok()?;
        Some((setup, deck))
    }

    /// `setup` with the given inputs in place of its own. A note goes with the input it concerns.
    pub fn over(mut self, setup: &Setup) -> Setup {
        let old = &setup.edgework;
        let keeps_lit = self.lit.is_none() && !self.pasted;
        let is_kept = |kind: NoteKind| match kind {
            // One note of a kind is enough, or each correction would add to those before it.
            kind if self.notes.iter().any(|new| new.kind == kind) => false,
            kind if kind.concerns_indicators() => keeps_lit,
            kind if kind.concerns_serial() => self.serial.is_none(),
            _ => self.ports.is_none(),
        };
        let kept: Vec<Note> = old.notes.iter().filter(|note| is_kept(note.kind)).cloned().collect();
        self.notes.extend(kept);
        Setup {
            edgework: Edgework {
                serial: self.serial.unwrap_or(old.serial),
                ports: self.ports.unwrap_or(old.ports),
                lit: if keeps_lit { old.lit.clone() } else { self.lit },
                notes: self.notes,
            },
            limits: self.limits.unwrap_or(setup.limits),
            color: self.color.unwrap_or(setup.color),
            solved: self.solved.or(setup.solved),
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        warning::of_inputs(self.ports, self.lit.as_deref(), &self.notes, self.limits)
    }
}

impl From<Setup> for Draft {
    fn from(Setup { edgework, limits, color, solved }: Setup) -> Self {
        Self {
            serial: Some(edgework.serial),
            ports: Some(edgework.ports),
            lit: edgework.lit,
            notes: edgework.notes,
            pasted: false,
            limits: Some(limits),
            color: Some(color),
            solved,
            whereabouts: Whereabouts::default(),
        }
    }
}

/// Where the player says the deck stands, by any of three measures. 0 is before its first round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Whereabouts {
    pub rounds_played: Option<u16>,
    pub cards_dealt: Option<u16>,
    pub previous_card_index: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionError {
    /// By then the deck has been replaced.
    Spent { rounds: u16 },
    /// No round of this deck ends there. These are the places where one does.
    NoRoundEnds(Vec<Position>),
    /// Each measure names a place, but not the same one.
    Disagree,
}

impl Whereabouts {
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

    /// Moves a fresh deck to this place, or says of each measure at fault what is wrong with it.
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
        let faults: Vec<_> =
            given.clone().filter_map(|(name, alone)| Some((name, alone.fault(fresh)?))).collect();
        Err(if faults.is_empty() {
            given.map(|(name, _)| (name, PositionError::Disagree)).collect()
        } else {
            faults
        })
    }

    /// What is wrong with a single measure, if anything.
    fn fault(self, fresh: Deck) -> Option<PositionError> {
        let mut live: Vec<Position> = fresh.stages().map(Deck::position).collect();
        let end = live.pop()?;
        if live.iter().any(|position| self.describes(*position)) {
            return None;
        }
        let past_the_end = self.rounds_played.is_some()
            || self.cards_dealt > Some(super::CARDS_BEFORE_CHANGE)
            || self.describes(end);
        Some(if past_the_end {
            PositionError::Spent { rounds: end.rounds_played }
        } else {
            PositionError::NoRoundEnds(live.split_off(1))
        })
    }
}
