use std::str::FromStr;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::wrap;
use crate::game::{ParseNameError, named_enum};

named_enum! {
    /// A port. The first six are the game's own; the rest come from mods.
    #[derive(ToSchema)]
    pub enum Port {
        DviD = "dvi_d",
        Parallel = "parallel",
        Ps2 = "ps2",
        Rj45 = "rj45",
        Serial = "serial",
        StereoRca = "stereo_rca",
        ComponentVideo = "component_video",
        CompositeVideo = "composite_video",
        Usb = "usb",
        Hdmi = "hdmi",
        Vga = "vga",
        Ac = "ac",
        Pcmcia = "pcmcia",
    }
}

impl Port {
    /// The name as the game's manual prints it.
    pub fn label(self) -> &'static str {
        match self {
            Self::DviD => "DVI-D",
            Self::Parallel => "Parallel",
            Self::Ps2 => "PS/2",
            Self::Rj45 => "RJ-45",
            Self::Serial => "Serial",
            Self::StereoRca => "Stereo RCA",
            Self::ComponentVideo => "Component Video",
            Self::CompositeVideo => "Composite Video",
            Self::Usb => "USB",
            Self::Hdmi => "HDMI",
            Self::Vga => "VGA",
            Self::Ac => "AC",
            Self::Pcmcia => "PCMCIA",
        }
    }
}

/// A column of the multiplier table, 1 to 6. Each belongs to one of the game's own ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(u8);

impl Column {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=6).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn port(self) -> Port {
        Port::ALL[usize::from(self.0 - 1)]
    }
}

/// How many of each port a bomb has. Which plate holds them never matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ports {
    counts: [u8; 13],
    total: u8,
}

impl Ports {
    /// The most ports that one bomb may have.
    pub const MAX: u8 = 200;

    /// Adds ports, unless that would take the bomb past [`Ports::MAX`].
    pub fn with(mut self, port: Port, count: u64) -> Option<Self> {
        let count = u8::try_from(count).ok().filter(|count| *count <= Self::MAX - self.total)?;
        self.counts[port as usize] += count;
        self.total += count;
        Some(self)
    }

    /// Takes one of a port away, if there is one.
    pub fn without(mut self, port: Port) -> Option<Self> {
        self.counts[port as usize] = self.count(port).checked_sub(1)?;
        self.total -= 1;
        Some(self)
    }

    /// Adds `times` copies of `other`, unless that would take the bomb past [`Ports::MAX`].
    pub fn plus(self, other: Self, times: u64) -> Option<Self> {
        other.iter().try_fold(self, |sum, port| sum.with(port, times))
    }

    pub fn count(self, port: Port) -> u8 {
        self.counts[port as usize]
    }

    pub fn total(self) -> u8 {
        self.total
    }

    /// How many come from mods.
    pub fn modded(self) -> u8 {
        self.counts[6..].iter().sum()
    }

    /// Each port as often as it occurs.
    pub fn iter(self) -> impl Iterator<Item = Port> {
        let present = Port::ALL.into_iter().filter(move |port| self.count(*port) > 0);
        present.flat_map(move |port| std::iter::repeat_n(port, self.count(port).into()))
    }

    /// Whether a lit BOB would leave the decks unshuffled. Modded ports count here.
    pub fn let_bob_decide(self) -> bool {
        matches!(self.total(), 8 | 9)
    }

    /// The columns of the most common ports. With none of the six, all six tie.
    pub fn leading_columns(self) -> impl Iterator<Item = Column> {
        let most = Column::all().map(|column| self.count(column.port())).max();
        Column::all().filter(move |column| Some(self.count(column.port())) == most)
    }

    /// The column that these ports select. The columns of tied ports are added up, and wrap around
    /// past 6.
    pub fn column(self) -> Column {
        Column(wrap(self.leading_columns().map(|column| u32::from(column.0)).sum(), 6))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePortsError {
    #[error(transparent)]
    Name(#[from] ParseNameError),
    #[error("a bomb has at most {} ports", Ports::MAX)]
    TooMany,
}

/// Reads each port's name as often as it occurs, with spaces between them: `dvi_d rj45 rj45`.
impl FromStr for Ports {
    type Err = ParsePortsError;

    fn from_str(names: &str) -> Result<Self, ParsePortsError> {
        names.split_whitespace().try_fold(Self::default(), |ports, name| {
            ports.with(name.parse()?, 1).ok_or(ParsePortsError::TooMany)
        })
    }
}

impl Serialize for Ports {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
