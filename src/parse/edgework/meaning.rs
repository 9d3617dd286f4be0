//! The things that edgework can say.

use super::word::Tag;
use crate::bomb::{Indicator, NoteKind, Port, Serial};

/// What a text is about: everything, or the one thing that its field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Edgework,
    Ports,
    Indicators,
}

/// Which neighbor a count or a mark belongs to, going by its own form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lean {
    Back,
    Ahead,
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Serial {
        serial: Serial,
        labelled: bool,
    },
    Port(Port),
    Count(u64, Lean),
    /// `5 ports`; `no ports` is a total of 0.
    Total(u64),
    EmptyPlate,
    /// `[`
    OpenPlate,
    ClosePlate,
    /// A plate with no brackets. It ends at a comma, or in the log at the end of the line.
    Plate {
        in_log: bool,
    },
    Indicator(Indicator),
    /// A label one slip from BOB.
    NearBob,
    Mark {
        lit: bool,
        lean: Lean,
    },
    /// `lit:`, which marks the list after it.
    Heading {
        lit: bool,
    },
    NoIndicators,
    Batteries,
    /// `Edgework:`
    Title,
    LogLine(Tag),
    Aside,
    /// Words that were read one way and could be read another.
    Doubt(NoteKind),
    Hidden,
    Unknown,
    Comma,
    Newline,
    /// `//`
    Section,
}

impl Meaning {
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Comma | Self::Newline | Self::Section)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Phrase<'a> {
    pub meaning: Meaning,
    pub text: &'a str,
}
