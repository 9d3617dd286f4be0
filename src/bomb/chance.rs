use serde::{Serialize, Serializer};

/// A probability in thousandths. It is 1 only where nothing else is possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(u16);

impl Chance {
    pub const CERTAIN: Self = Self(1000);

    /// The chance of something with weight `of`, where all else has weight `against`.
    pub(super) fn new(of: f64, against: f64) -> Self {
        if against == 0.0 {
            return Self::CERTAIN;
        }
        Self(((of / (of + against) * 1000.0).round() as u16).clamp(1, 999))
    }

    pub fn is_certain(self) -> bool {
        self == Self::CERTAIN
    }

    /// Whether it is under 2%, which is too small to be worth mentioning to a hurried player.
    pub fn is_remote(self) -> bool {
        self.0 < 20
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    /// Rounded down, so that only certainty is 100.
    pub fn percent(self) -> u16 {
        self.0 / 10
    }
}

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.fraction())
    }
}
