use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// The most people who sit at a shoe at once.
pub const MAX_SEATS: usize = 50;
/// The most different names that bet on one shoe, since it keeps the rounds of those who left.
pub const MAX_NAMES: usize = 500;
pub const MAX_NAME_CHARS: usize = 64;

/// A value for each seat, in the order of their names.
pub type BySeat<T> = BTreeMap<SeatName, T>;

/// What a person at the table is called, exactly as it was given. It is untrusted text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeatName(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a name has 1 to {MAX_NAME_CHARS} characters, is not blank, and has no control character")]
pub struct SeatNameError;

impl FromStr for SeatName {
    type Err = SeatNameError;

    fn from_str(name: &str) -> Result<Self, SeatNameError> {
        let is_name = !name.trim().is_empty()
            && name.chars().nth(MAX_NAME_CHARS).is_none()
            && !name.contains(char::is_control);
        is_name.then(|| Self(name.into())).ok_or(SeatNameError)
    }
}

impl SeatName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SeatName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Serialize for SeatName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

/// What one person's settled rounds at a shoe add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total {
    /// The rounds that they bet on.
    pub rounds: u32,
    pub net_cents: i64,
    /// How much of the shoe's [`MAX_STAKES`](super::MAX_STAKES) their bets take.
    pub stakes: u32,
}

/// A value for each person in a round: the caller who deals it, who needs no seat, and the seats
/// that bet on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bettors<T> {
    pub caller: T,
    pub seats: BySeat<T>,
}

impl<T> Bettors<T> {
    /// The value of `seat`, or the caller's for `None`.
    pub(super) fn get_mut(&mut self, seat: Option<&SeatName>) -> Option<&mut T> {
        seat.map_or(Some(&mut self.caller), |seat| self.seats.get_mut(seat))
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        [&self.caller].into_iter().chain(self.seats.values())
    }

    /// Each value with its seat. The caller's comes first, with none.
    pub fn iter(&self) -> impl Iterator<Item = (Option<&SeatName>, &T)> {
        let seats = self.seats.iter().map(|(name, value)| (Some(name), value));
        [(None, &self.caller)].into_iter().chain(seats)
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut T> {
        [&mut self.caller].into_iter().chain(self.seats.values_mut())
    }

    pub fn map<U>(&self, value: impl Fn(&T) -> U) -> Bettors<U> {
        let seats = self.seats.iter().map(|(name, old)| (name.clone(), value(old))).collect();
        Bettors { caller: value(&self.caller), seats }
    }

    pub(super) fn try_map<U, E>(
        &self,
        value: impl Fn(Option<&SeatName>, &T) -> Result<U, E>,
    ) -> Result<Bettors<U>, E> {
        let seats =
            self.seats.iter().map(|(name, old)| Ok((name.clone(), value(Some(name), old)?)));
        Ok(Bettors { caller: value(None, &self.caller)?, seats: seats.collect::<Result<_, E>>()? })
    }
}
