use crate::bomb::{Color, Column, Draft, Indicator, Limits, Port, Ports, ReportedPosition, Serial};

/// An input that can be misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputField {
    Indicators,
    Color,
    Ports,
    RoundsPlayed,
    Limits,
    Serial,
    Solved,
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
    /// `limits` say which characters count.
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
    /// More than that is wrong. The ports offered are made up, and deal the same cards.
    Several,
}

/// What other ports do to the deck.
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

    /// The one field that mends it.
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
