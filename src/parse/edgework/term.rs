//! The things that a text can say, each in one or more words.

use crate::bomb::{Color, Indicator, Port, Ports, Serial};
use crate::parse::token::Span;

/// What a text is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The edgework, the limits and the color.
    Everything,
    Edgework,
    Serial,
    Ports,
    Indicators,
}

impl Topic {
    pub fn has_serial(self) -> bool {
        matches!(self, Self::Everything | Self::Edgework | Self::Serial)
    }

    /// The most words and marks that a field may hold. Two hundred ports fit.
    pub fn max_tokens(self) -> usize {
        match self {
            Self::Everything | Self::Edgework | Self::Ports => 1000,
            Self::Serial | Self::Indicators => 200,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub meaning: Meaning,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Serial {
        serial: Serial,
        labelled: bool,
    },
    /// Two amounts that were meant as the limits, though no table may have them.
    Limits {
        min: u32,
        max: u32,
    },
    /// It is `labelled` if a word such as "deck" says whose color it is.
    Color {
        color: Color,
        labelled: bool,
    },

    Port(Port),
    /// A pair of brackets and the ports between them.
    Plate(Ports),
    /// A word that stands for a port, and names none.
    NotAPort,
    Label(Label),
    Modifier(Modifier, Lean),
    Link(Link),

    OpenBracket,
    CloseBracket,
    /// The word "plate". Its ports run to the next comma.
    PlateHeading,
    EmptyPlate,
    /// `5 ports`; `no ports` is a total of 0.
    Total(u64),
    /// A "none" that does not say of what.
    Nothing,
    NoIndicators,
    IndicatorsHeading,

    /// `no wait`, `I mean`: what follows replaces something before.
    Retraction,
    /// `//`
    Section,
    Batteries,
    /// Words that only Twitch Plays and its imitators write: `3B 2H`, `Edgework:`.
    Twitch,
    Hidden,
    /// Understood, and of no consequence.
    Aside,
    /// Understood, and no part of the sentence's structure either: "the", a quote.
    Filler,
    Unknown,
}

impl Meaning {
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Link(_) | Self::Section)
    }

    /// Whether it is something that a modifier can apply to.
    pub fn is_thing(self) -> bool {
        matches!(self, Self::Port(_) | Self::Plate(_) | Self::NotAPort | Self::Label(_))
    }

    pub fn is_input(self) -> bool {
        self.is_thing()
            || matches!(self, Self::Serial { .. } | Self::Limits { .. } | Self::Color { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// `None` for a word that stands where a label should, and is none.
    pub name: Option<Indicator>,
    /// Whether it is lit, going by a color beside it.
    pub glows: Option<bool>,
}

/// A word that says how many of a port there are, or whether an indicator is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Count(u64),
    /// A count that may be a plate's: `plate dvi rj x2`, `double parallel serial`.
    LooseCount(u64),
    /// The 2 of `2 parallel serial plates`.
    PlateCount(u64),
    /// The 2 of `two each of dvi, rj and rca`.
    Each(u64),
    No,
    /// `lit` or `unlit`.
    Lit(bool),
    Star,
    /// `lit:`, with its list on the same line.
    Heading(bool),
    /// `lit:`, with its list on the lines below.
    BlockHeading(bool),
}

impl Modifier {
    /// How many of a port it makes, if it is about ports.
    pub fn count(self) -> Option<u64> {
        match self {
            Self::Count(count)
            | Self::LooseCount(count)
            | Self::PlateCount(count)
            | Self::Each(count) => Some(count),
            Self::No => Some(0),
            Self::Lit(_) | Self::Star | Self::Heading(_) | Self::BlockHeading(_) => None,
        }
    }

    /// Whether it makes an indicator lit, if it is about indicators.
    pub fn lit(self) -> Option<bool> {
        match self {
            Self::Lit(lit) | Self::Heading(lit) | Self::BlockHeading(lit) => Some(lit),
            Self::Star => Some(true),
            Self::Count(_)
            | Self::LooseCount(_)
            | Self::PlateCount(_)
            | Self::Each(_)
            | Self::No => None,
        }
    }

    pub fn is_heading(self) -> bool {
        matches!(self, Self::Heading(_) | Self::BlockHeading(_))
    }
}

/// Which neighbor a modifier belongs to, going by its own form: `x2`, `2x` or `2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lean {
    Back,
    Ahead,
    Either,
}

/// What stands between two things. Of several, the last in this order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Space,
    /// `/`, `+`, `&` or `-` with no space beside it.
    Tight,
    /// `and`, or `+` or `&` with a space beside it.
    And,
    /// A slash with a space beside it, which some use for "and" and some for a comma.
    Slash,
    Comma,
    /// `;`, `.`, `|`, `but`, `then`
    Stop,
    Line,
}

impl Link {
    /// Whether the things on its two sides are one group.
    pub fn joins(self) -> bool {
        self <= Self::And
    }
}
