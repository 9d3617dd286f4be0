use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use crate::game::Area;

/// The module's chips, in dollars.
pub const CHIPS: [u32; 9] = [1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000];

/// The 48 placards: each minimum with its maximums.
const PLACARDS: [(u32, &[u32]); 5] = [
    (5, &[200, 300, 500, 1000, 1500, 2000, 2500, 3000, 5000]),
    (10, &[300, 500, 1000, 1500, 2000, 2500, 3000, 5000, 10000]),
    (25, &[1000, 1500, 2000, 2500, 3000, 5000, 10000, 15000, 20000, 25000]),
    (50, &[1000, 2000, 3000, 5000, 10000, 15000, 20000, 25000, 30000, 50000]),
    (100, &[3000, 5000, 10000, 15000, 20000, 25000, 30000, 50000, 100000, 150000]),
];

/// Which of the serial number's letters starts the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterRule {
    First,
    Second,
    SecondToLast,
    Last,
    Sum,
}

/// Which of the serial number's digits starts the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigitRule {
    First,
    Second,
    SecondToLast,
    Last,
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LimitsError {
    #[error("no placard has that minimum")]
    UnknownMinimum,
    #[error("with a maximum under ${0}, Tie could not take the advised chip")]
    MaximumUnder(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseLimitsError {
    #[error("expected a minimum and a maximum, such as 25-5000")]
    Malformed,
    #[error(transparent)]
    Invalid(#[from] LimitsError),
}

/// The table limits on the placard, in dollars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Limits {
    #[schema(example = 25)]
    min: u32,
    #[schema(example = 5000)]
    max: u32,
}

impl FromStr for Limits {
    type Err = ParseLimitsError;

    fn from_str(text: &str) -> Result<Self, ParseLimitsError> {
        let dollars =
            |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with(['+', '0']));
        let both = text.split_once('-').and_then(|(min, max)| dollars(min).zip(dollars(max)));
        let (min, max) = both.ok_or(ParseLimitsError::Malformed)?;
        Ok(Self::new(min, max)?)
    }
}

impl Limits {
    pub fn new(min: u32, max: u32) -> Result<Self, LimitsError> {
        if !PLACARDS.iter().any(|(known, _)| *known == min) {
            return Err(LimitsError::UnknownMinimum);
        }
        let limits = Self { min, max };
        let least = limits.chip() * 10;
        if max < least { Err(LimitsError::MaximumUnder(least)) } else { Ok(limits) }
    }

    pub fn placards() -> impl Iterator<Item = Self> {
        PLACARDS
            .iter()
            .flat_map(|&(min, maximums)| maximums.iter().map(move |&max| Self { min, max }))
    }

    pub fn is_on_a_placard(self) -> bool {
        PLACARDS.iter().any(|(min, maximums)| *min == self.min && maximums.contains(&self.max))
    }

    pub fn min(self) -> u32 {
        self.min
    }

    pub fn max(self) -> u32 {
        self.max
    }

    /// The smallest chip that reaches the minimum.
    pub fn chip(self) -> u32 {
        match self.min {
            5 => 5,
            10 | 25 => 25,
            _ => 100,
        }
    }

    /// The whole-dollar stakes that `area` takes: side areas have a tenth of each limit, unrounded.
    pub fn stakes_on(self, area: Area) -> std::ops::RangeInclusive<u32> {
        match area {
            Area::Player | Area::Banker => self.min..=self.max,
            Area::Tie | Area::PlayerPair | Area::BankerPair => {
                self.min.div_ceil(10)..=self.max / 10
            }
        }
    }

    pub fn letter_rule(self) -> LetterRule {
        match self.min {
            5 => LetterRule::First,
            10 => LetterRule::Second,
            25 => LetterRule::SecondToLast,
            50 => LetterRule::Last,
            _ => LetterRule::Sum,
        }
    }

    /// The ratio of the maximum to the minimum selects the rule.
    pub fn digit_rule(self) -> DigitRule {
        match self.max.div_ceil(self.min) {
            ..=50 => DigitRule::First,
            51..=100 => DigitRule::Second,
            101..=200 => DigitRule::SecondToLast,
            201..=500 => DigitRule::Last,
            501.. => DigitRule::Sum,
        }
    }
}
