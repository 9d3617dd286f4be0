//! The places on a casino's felt, and a value for each.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::{Serialize, Serializer};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use super::SideBet;
use crate::game::{Area, area_schema};

/// What a side bet is called in requests and answers, such as `dragon_7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BetName {
    /// Its index among the known side bets. Sorting by it lists those in their usual order, before
    /// any others.
    order: u8,
    text: ArrayString<{ Self::MAX_CHARS }>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BetNameError {
    #[error("a name is 1 to 32 of a-z, 0-9 and _")]
    Malformed,
    #[error("the name is that of a main area or of insurance")]
    Reserved,
}

impl BetName {
    pub const MAX_CHARS: usize = 32;

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn order(self) -> u8 {
        self.order
    }
}

impl FromStr for BetName {
    type Err = BetNameError;

    fn from_str(name: &str) -> Result<Self, BetNameError> {
        let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        let text = ArrayString::from(name).ok().filter(|_| is_plain && !name.is_empty());
        // A settlement lists `insurance` beside the areas.
        if name == "insurance" || name.parse::<Area>().is_ok() {
            return Err(BetNameError::Reserved);
        }
        let order = SideBet::known_names().take_while(|known| *known != name).count() as u8;
        Ok(Self { order, text: text.ok_or(BetNameError::Malformed)? })
    }
}

impl fmt::Display for BetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Any place on a casino's felt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CasinoArea {
    Main(Area),
    Side(BetName),
}

impl CasinoArea {
    pub fn name(&self) -> &str {
        match self {
            Self::Main(area) => area.name(),
            Self::Side(name) => name.as_str(),
        }
    }

    /// The schema of an object with a `value` for any of a table's areas, and always for the
    /// `required`.
    pub fn schema(description: &str, value: RefOr<Schema>, required: &[Area]) -> ObjectBuilder {
        let known = Area::ALL.map(Area::name).into_iter().chain(SideBet::known_names());
        area_schema(description, value.clone(), known, required).additional_properties(Some(value))
    }
}

impl FromStr for CasinoArea {
    type Err = BetNameError;

    fn from_str(name: &str) -> Result<Self, BetNameError> {
        name.parse().map(Self::Main).or_else(|_| name.parse().map(Self::Side))
    }
}

impl From<Area> for CasinoArea {
    fn from(area: Area) -> Self {
        Self::Main(area)
    }
}

/// A value for some of the areas: stakes, results or odds. In JSON it is an object keyed by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ByArea<T>(pub(super) Vec<(CasinoArea, T)>);

impl<T> ByArea<T> {
    pub fn get(&self, area: impl Into<CasinoArea>) -> Option<&T> {
        let area = area.into();
        self.0.iter().find(|(own, _)| *own == area).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (CasinoArea, &T)> {
        self.0.iter().map(|(area, value)| (*area, value))
    }

    pub fn map<U>(&self, value: impl Fn(CasinoArea, &T) -> U) -> ByArea<U> {
        self.iter().map(|(area, old)| (area, value(area, old))).collect()
    }
}

impl<A: Into<CasinoArea>, T> FromIterator<(A, T)> for ByArea<T> {
    fn from_iter<I: IntoIterator<Item = (A, T)>>(values: I) -> Self {
        Self(values.into_iter().map(|(area, value)| (area.into(), value)).collect())
    }
}

impl<T: Serialize> Serialize for ByArea<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(area, value)| (area.name(), value)))
    }
}
