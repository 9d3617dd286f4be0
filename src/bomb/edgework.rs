use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Note, Ports, Serial};

/// An indicator's label: three capital letters. Mods add labels, so any three are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[schema(value_type = String, pattern = "^[A-Z]{3}$", example = "BOB")]
pub struct Indicator(ArrayString<3>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an indicator's label is three capital letters")]
pub struct ParseIndicatorError;

impl FromStr for Indicator {
    type Err = ParseIndicatorError;

    fn from_str(text: &str) -> Result<Self, ParseIndicatorError> {
        Self::new(text).filter(|label| &label.0 == text).ok_or(ParseIndicatorError)
    }
}

impl Indicator {
    /// The most lit indicators that one bomb may have.
    pub const MAX_LIT: usize = 50;

    /// Takes letters in either case, where `FromStr` takes only capitals.
    pub fn new(text: &str) -> Option<Self> {
        let mut label = ArrayString::from(text).ok()?;
        label.make_ascii_uppercase();
        (label.is_full() && label.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .then_some(Self(label))
    }

    pub fn is_bob(self) -> bool {
        &self.0 == "BOB"
    }
}

impl fmt::Display for Indicator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What is on the bomb's casing, as far as the module looks at it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edgework {
    pub serial: Serial,
    pub ports: Ports,
    /// `None` when nothing was said of indicators.
    pub lit: Option<Vec<Indicator>>,
    pub notes: Vec<Note>,
}

impl Edgework {
    pub fn leaves_decks_unshuffled(&self) -> bool {
        self.ports.let_bob_decide() && has_bob(self.lit.as_deref())
    }
}

pub fn has_bob(lit: Option<&[Indicator]>) -> bool {
    lit.unwrap_or_default().iter().any(|indicator| indicator.is_bob())
}
