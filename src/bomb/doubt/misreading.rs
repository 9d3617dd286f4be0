//! The inputs that can be misread, and the corrected value of each.

use crate::bomb::{Color, Column, Draft, Indicator, Limits, Port, Ports, ReportedPosition, Serial};

/// An input that can be misread. They are ordered by how many values each can have, fewest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputField {
    Indicators,
    Color,
    Ports,
    RoundsPlayed,
    Solved,
    Limits,
    Serial,
}

/// One misread input, with what it would have to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misreading {
    /// The lit indicators, with BOB added or taken away.
    Indicators(Vec<Indicator>),
    Color(Color),
    Ports {
        actual: Ports,
        how: PortMisreading,
        effect: PortsClue,
    },
    RoundsPlayed(u16),
    Limits(Limits),
    /// `limits` decide which characters affect the first index.
    Serial {
        given: Serial,
        actual: Serial,
        limits: Limits,
    },
    Solved(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortMisreading {
    Missed(Port),
    PlateMissed(Port, Port),
    Added(Port),
    Mistaken {
        given: Port,
        actual: Port,
    },
    /// No single misreading explains the cards. The suggested ports are made up to deal them.
    Several,
}

/// How the corrected ports change the deck: by its column, or by whether BOB leaves it unshuffled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortsClue {
    Column(Column),
    EightOrNine,
    NotEightOrNine,
}

impl Misreading {
    pub fn input(&self) -> InputField {
        match self {
            Self::Indicators(_) => InputField::Indicators,
            Self::Color(_) => InputField::Color,
            Self::Ports { .. } => InputField::Ports,
            Self::RoundsPlayed(_) => InputField::RoundsPlayed,
            Self::Limits(_) => InputField::Limits,
            Self::Serial { .. } => InputField::Serial,
            Self::Solved(_) => InputField::Solved,
        }
    }

    /// A draft that holds only the corrected input.
    pub fn mended(&self) -> Draft {
        let mut draft = Draft::default();
        match *self {
            Self::Indicators(ref lit) => draft.lit = Some(lit.clone()),
            Self::Color(color) => draft.color = Some(color),
            Self::Ports { actual, .. } => draft.ports = Some(actual),
            Self::RoundsPlayed(rounds) => draft.position = ReportedPosition::after_rounds(rounds),
            Self::Limits(limits) => draft.limits = Some(limits),
            Self::Serial { actual, .. } => draft.serial = Some(actual),
            Self::Solved(solved) => draft.solved = Some(solved),
        }
        draft
    }
}
