//! What a reader could not be sure of, where in the text it lies, and what it may have meant.

use std::ops::Range;

use super::text::excerpt;
use crate::bomb::{Color, InputField, Limits, Note, NoteKind, Port, Ports, Serial};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// The words to quote, shortened. They may be more than `span` covers.
    pub typed: String,
    /// The code points, in the text as it was sent, that a choice's text replaces.
    pub span: Option<Range<usize>>,
    pub choices: Vec<Choice>,
}

/// A `Note` is only a warning. Every other kind makes the text an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubtKind {
    /// The text was read one way, and the answer warns of the other.
    Note(NoteKind),
    TooLong(usize, Unit),
    BlankEntry,
    SeveralBombs,
    /// No missing widget would make the edgework give the deck that the module logged.
    OtherDeck,

    NotAPort,
    /// A port's short name with a number that can be no count: `RJ-54`.
    MisnumberedPort,
    /// A count with no port beside it, in brackets or in the `ports` field.
    StrayCount,
    TooManyPorts,
    WrongTotal {
        stated: u64,
        listed: u8,
    },
    UnclosedPlate,
    UnopenedPlate,
    NotAnIndicator,
    TooManyLit,

    NotASerial,
    /// A serial number that is spelled out runs past six characters.
    LongSerial,
    TwoSerials,
    NotAColor,
    TwoColors,
    NotLimits,
    NotDollars,
    ImpossibleLimits {
        min: u32,
        max: u32,
    },
    TwoLimits,

    NotACard,
    BlankCard,
    LongHand,
    /// The text does not say whose cards or total it gives, or gives none.
    NotAReport,
    CardOrTotal,
    /// Two winners, or two totals for one hand.
    SaidTwice,
    /// None of the module's decks deals the reported round.
    NeverDealt,
}

/// What a size limit counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Kib,
    Tokens,
    Numbers,
    LogLines,
    PlateKib,
}

/// One way to settle a doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub candidate: Candidate,
    /// Text that reads as the candidate, to be put in place of the doubt's span.
    pub text: String,
}

/// What some doubtful words may have meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Candidate {
    Serial(Serial),
    Port(Port),
    Ports(Ports),
    EmptyPlate,
    Count(u64),
    Bob {
        lit: bool,
    },
    Limits(Limits),
    Color(Color),
    /// The words count, as they stand.
    AsTyped,
    /// The words add nothing to the bomb.
    Nothing,
}

impl Candidate {
    /// A spelling that raises no doubt, whatever stands beside it.
    fn spelling(self) -> String {
        match self {
            Self::Serial(serial) => serial.to_string(),
            Self::Port(port) => port.label().into(),
            Self::Ports(ports) => {
                let present = Port::ALL.into_iter().filter(|port| ports.count(*port) > 0);
                let counted =
                    present.map(|port| format!("{}x {}", ports.count(port), port.label()));
                counted.collect::<Vec<_>>().join(", ")
            }
            Self::EmptyPlate => "Empty".into(),
            Self::Count(count) => format!("x{count}"),
            Self::Bob { lit } => if lit { "*BOB" } else { "unlit BOB" }.into(),
            Self::Limits(limits) => format!("{}-{}", limits.min(), limits.max()),
            Self::Color(color) => color.name().into(),
            Self::AsTyped | Self::Nothing => String::new(),
        }
    }
}

impl From<NoteKind> for DoubtKind {
    fn from(kind: NoteKind) -> Self {
        Self::Note(kind)
    }
}

impl From<DoubtKind> for Doubt {
    fn from(kind: DoubtKind) -> Self {
        Self::new(kind, "")
    }
}

impl Doubt {
    /// A doubt with no span. [`Plain::doubt`](super::markup::Plain::doubt) makes one with a span.
    pub fn new(kind: impl Into<DoubtKind>, typed: &str) -> Self {
        Self { kind: kind.into(), typed: excerpt(typed), span: None, choices: Vec::new() }
    }

    /// Quotes other words than those of the span.
    pub fn quoting(self, typed: &str) -> Self {
        Self { typed: excerpt(typed), ..self }
    }

    /// Adds choices in their usual spellings.
    pub fn offering(self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        candidates.into_iter().fold(self, |doubt, it| doubt.offering_as(it, it.spelling()))
    }

    /// Adds a choice with a replacement text of its own.
    pub fn offering_as(mut self, candidate: Candidate, text: impl Into<String>) -> Self {
        self.choices.push(Choice { candidate, text: text.into() });
        self
    }

    /// Adds the choice to delete the words.
    pub fn offering_removal(self) -> Self {
        self.offering([Candidate::Nothing])
    }

    pub fn is_refusal(&self) -> bool {
        !matches!(self.kind, DoubtKind::Note(_))
    }

    /// The input that is in doubt, if it is one of a bomb's.
    pub fn input(&self) -> Option<InputField> {
        use DoubtKind::*;
        Some(match self.kind {
            Note(kind) => kind.input(),
            NotAPort
            | MisnumberedPort
            | StrayCount
            | TooManyPorts
            | WrongTotal { .. }
            | UnclosedPlate
            | UnopenedPlate => InputField::Ports,
            NotAnIndicator | TooManyLit => InputField::Indicators,
            NotASerial | LongSerial | TwoSerials | OtherDeck => InputField::Serial,
            NotAColor | TwoColors => InputField::Color,
            NotLimits | NotDollars | ImpossibleLimits { .. } | TwoLimits => InputField::Limits,
            TooLong(..) | BlankEntry | SeveralBombs | NotACard | BlankCard | LongHand
            | NotAReport | CardOrTotal | SaidTwice | NeverDealt => return None,
        })
    }
}

/// The doubts about one field, in the order found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doubts(Vec<Doubt>);

impl Doubts {
    /// More doubts than this of one kind are dropped, which bounds the size of an answer.
    pub const MAX_OF_A_KIND: usize = 20;

    /// A note quotes no more words once its text is this long.
    const NOTE_BYTES: usize = 100;

    pub fn has_room_for(&self, kind: impl Into<DoubtKind>) -> bool {
        let kind = kind.into();
        self.iter().filter(|doubt| doubt.kind == kind).count() < Self::MAX_OF_A_KIND
    }

    pub fn push(&mut self, doubt: impl Into<Doubt>) {
        let doubt: Doubt = doubt.into();
        if doubt.is_refusal() && doubt.span.is_some() {
            // Words that are refused need no warning as well.
            self.0.retain(|other| other.is_refusal() || other.span != doubt.span);
        }
        if self.has_room_for(doubt.kind) && !self.0.contains(&doubt) {
            self.0.push(doubt);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Doubt> {
        self.0.iter()
    }

    /// Drops the spans, which would point nowhere in a field that was sent as a list.
    pub fn without_spans(mut self) -> Self {
        self.0.iter_mut().for_each(|doubt| doubt.span = None);
        self
    }

    /// The first doubt that makes the text an error.
    pub fn refusal(&self) -> Option<&Doubt> {
        self.iter().find(|doubt| doubt.is_refusal())
    }

    /// The doubts that only warn, as the engine keeps them: one note for each kind.
    pub fn notes(&self) -> Vec<Note> {
        Self::notes_of(self.iter())
    }

    pub fn notes_of<'a>(doubts: impl Iterator<Item = &'a Doubt>) -> Vec<Note> {
        let mut notes: Vec<Note> = Vec::new();
        for Doubt { kind, typed, .. } in doubts {
            let DoubtKind::Note(kind) = *kind else { continue };
            match notes.iter_mut().find(|note| note.kind == kind).map(|note| &mut note.text) {
                None => notes.push(Note { kind, text: typed.clone() }),
                Some(text) if text.rsplit(", ").next() == Some(typed) => {}
                Some(text) if text.len() < Self::NOTE_BYTES => text.extend([", ", typed]),
                Some(text) if !text.ends_with('…') => text.push('…'),
                Some(_) => {}
            }
        }
        notes
    }
}

impl IntoIterator for Doubts {
    type Item = Doubt;
    type IntoIter = std::vec::IntoIter<Doubt>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
