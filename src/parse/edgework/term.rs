//! Terms: the units of meaning that the scanner makes of one or more words.

use crate::bomb::{Color, Indicator, Port, Ports, Serial};
use crate::parse::token::Span;

/// Which inputs a field may hold.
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
    /// An unknown word in a place where a port was meant.
    NotAPort,
    Label(IndicatorLabel),
    Modifier(Modifier, Binds),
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
    /// Words that are understood and cannot change the answer, such as a date. They end a list.
    Aside,
    /// Words such as "the", which are dropped without ending a list.
    Filler,
    Unknown,
}

impl Meaning {
    /// Whether it only separates other terms.
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Link(_) | Self::Section)
    }

    /// Whether it is a modifier that counts ports.
    pub fn is_count(self) -> bool {
        matches!(self, Self::Modifier(modifier, _) if modifier.count().is_some())
    }

    /// Whether it is a modifier that says if an indicator is lit.
    pub fn is_light(self) -> bool {
        matches!(self, Self::Modifier(modifier, _) if modifier.lit().is_some())
    }

    /// Whether it is an item of a list, which a modifier can apply to.
    pub fn is_item(self) -> bool {
        matches!(self, Self::Port(_) | Self::Plate(_) | Self::NotAPort | Self::Label(_))
    }

    pub fn is_input(self) -> bool {
        self.is_item()
            || matches!(self, Self::Serial { .. } | Self::Limits { .. } | Self::Color { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndicatorLabel {
    /// `None` for a word that is in the place of a label but is not three letters.
    pub name: Option<Indicator>,
    /// Whether it is lit, going by a color beside it.
    pub lit_by_color: Option<bool>,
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
            _ => None,
        }
    }

    /// Whether it makes an indicator lit, if it is about indicators.
    pub fn lit(self) -> Option<bool> {
        match self {
            Self::Lit(lit) | Self::Heading(lit) | Self::BlockHeading(lit) => Some(lit),
            Self::Star => Some(true),
            _ => None,
        }
    }

    pub fn is_heading(self) -> bool {
        matches!(self, Self::Heading(_) | Self::BlockHeading(_))
    }
}

/// Which neighbor a modifier belongs to, going by its form: `x2` binds left, `2x` right, and
/// a bare `2` either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binds {
    Left,
    Right,
    Either,
}

/// A separator between two items, from the weakest to the strongest. Of several in a row the strongest
/// counts. The columns of the table in `scope` have this order.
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
    /// Whether the items on its two sides are one group.
    pub fn joins(self) -> bool {
        self <= Self::And
    }
}
