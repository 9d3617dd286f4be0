//! The inputs: a [`Draft`] is whatever was given, and a [`Setup`] is enough to know the deck.

use super::{
    Color, Deck, Edgework, Indicator, InputField, Limits, Note, NoteKind, Order, Ports,
    ReportedPosition, Serial, Warning, assumptions,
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
            assumptions::of_inputs(Some(*ports), lit.as_deref(), notes, Some(self.limits));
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
    /// The color is that of a log's first deck, and says nothing of a later one.
    pub color_is_first: bool,
    pub solved: Option<u32>,
    pub position: ReportedPosition,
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
        let deck = self.position.locate(setup.deck()).ok()?;
        Some((setup, deck))
    }

    /// `earlier` with the given inputs in place of its own. A note goes with the input it concerns.
    pub fn over_draft(mut self, earlier: Self) -> Self {
        let keeps_lit = self.lit.is_none() && !self.pasted;
        let is_outdated = self.color_is_first && earlier.solved.is_some();
        let is_kept = |note: &Note| {
            // One note of a kind is enough, or each correction would add to those before it.
            !self.notes.iter().any(|new| new.kind == note.kind)
                && match note.kind.input() {
                    InputField::Serial => self.serial.is_none(),
                    InputField::Indicators => keeps_lit,
                    _ => self.ports.is_none(),
                }
        };
        let kept: Vec<Note> = earlier.notes.into_iter().filter(is_kept).collect();
        self.notes.extend(kept);
        Self {
            serial: self.serial.or(earlier.serial),
            ports: self.ports.or(earlier.ports),
            lit: if keeps_lit { earlier.lit } else { self.lit },
            limits: self.limits.or(earlier.limits),
            color: self.color.filter(|_| !is_outdated).or(earlier.color),
            solved: self.solved.or(earlier.solved),
            ..self
        }
    }

    /// The same over a whole setup, which stays whole.
    pub fn over(self, setup: &Setup) -> Setup {
        self.over_draft(setup.clone().into()).complete().unwrap_or_else(|| setup.clone())
    }

    pub fn has_note(&self, kind: NoteKind) -> bool {
        self.notes.iter().any(|note| note.kind == kind)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        assumptions::of_inputs(self.ports, self.lit.as_deref(), &self.notes, self.limits)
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
            color_is_first: false,
            solved,
            position: ReportedPosition::default(),
        }
    }
}
