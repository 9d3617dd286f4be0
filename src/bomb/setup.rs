//! The inputs: a [`Draft`] is whatever was given, and a [`Setup`] is enough to know the deck.

use super::{
    Color, Deck, Edgework, Indicator, InputField, Limits, Note, NoteKind, Order, Ports,
    ReportedPosition, Serial, Warning, has_bob,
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

    /// Warns of the assumptions that these inputs rest on. `change_seen` is whether the deck is
    /// known to have replaced another.
    pub fn warnings(&self, change_seen: bool) -> Vec<Warning> {
        let Edgework { ports, lit, notes, .. } = &self.edgework;
        let mut warnings = input_warnings(Some(*ports), lit.as_deref(), notes, Some(self.limits));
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
    /// The edgework came as one text, so it also replaces earlier indicators that it does not
    /// mention.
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

    /// The setup, and the deck at the reported position, if the inputs are complete and the deck
    /// has that position.
    pub fn located(&self) -> Option<(Setup, Deck)> {
        let setup = self.clone().complete()?;
        let deck = self.position.locate(setup.deck()).ok()?;
        Some((setup, deck))
    }

    /// Merges these inputs over `earlier`. An earlier note is dropped when the input that it
    /// concerns is replaced.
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

    /// Merges these inputs over a complete setup.
    pub fn over(self, setup: &Setup) -> Setup {
        self.over_draft(setup.clone().into()).complete().unwrap_or_else(|| setup.clone())
    }

    pub fn has_note(&self, kind: NoteKind) -> bool {
        self.notes.iter().any(|note| note.kind == kind)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        input_warnings(self.ports, self.lit.as_deref(), &self.notes, self.limits)
    }
}

impl From<Setup> for Draft {
    fn from(Setup { edgework, limits, color, solved }: Setup) -> Self {
        Self {
            serial: Some(edgework.serial),
            ports: Some(edgework.ports),
            lit: edgework.lit,
            notes: edgework.notes,
            limits: Some(limits),
            color: Some(color),
            solved,
            ..Self::default()
        }
    }
}

/// Warns only of the doubts about the inputs that could change the deck.
fn input_warnings(
    ports: Option<Ports>,
    lit: Option<&[Indicator]>,
    notes: &[Note],
    limits: Option<Limits>,
) -> Vec<Warning> {
    let bob_decides = ports.is_some_and(Ports::let_bob_decide);
    let bob_would_decide = bob_decides && !has_bob(lit);
    let matters = |note: &&Note| match note.kind {
        NoteKind::BobMayBeUnlit | NoteKind::StrayMark => bob_decides,
        kind => kind.input() != InputField::Indicators || bob_would_decide,
    };
    let mut warnings: Vec<_> =
        notes.iter().filter(matters).cloned().map(Warning::Reading).collect();
    if bob_would_decide && lit.is_none() {
        warnings.push(Warning::IndicatorsNotGiven);
    }
    warnings.extend(limits.filter(|limits| !limits.is_on_a_placard()).map(Warning::UnusualLimits));
    warnings
}
