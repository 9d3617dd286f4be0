//! Pay tables. Each row has a condition on how the round ended, and the rate that it then pays.

use std::fmt;
use std::str::FromStr;

use super::ending::{Ending, Fact};
use crate::game::{LOST, Winner};

/// What a row pays, as in "12 to 1", with at most two decimals. A rate of 0 returns the stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    cents: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rate is from 0 to {}, with at most two decimals", Rate::MAX)]
pub struct RateError;

impl Rate {
    /// At this rate, the largest stakes on every side bet of the longest shoe still sum to cents
    /// that fit in 64 bits.
    pub const MAX: Self = Self { cents: 500_000 };

    /// The rate at which a dollar gains these cents.
    pub fn from_cents(cents: u32) -> Result<Self, RateError> {
        (cents <= Self::MAX.cents).then_some(Self { cents }).ok_or(RateError)
    }

    pub fn cents(self) -> u32 {
        self.cents
    }
}

/// Reads a decimal such as `12` or `0.54`, exactly.
impl FromStr for Rate {
    type Err = RateError;

    fn from_str(text: &str) -> Result<Self, RateError> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let fraction = fraction.trim_end_matches('0');
        let cents = format!("{whole}{fraction:0<2}");
        let is_decimal = fraction.len() <= 2
            && text.contains(|c: char| c.is_ascii_digit())
            && cents.bytes().all(|byte| byte.is_ascii_digit());
        Self::from_cents(cents.parse().ok().filter(|_| is_decimal).ok_or(RateError)?)
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.cents) / 100.0).fmt(f)
    }
}

/// When a row pays. The default matches every round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// The [bits](Fact::bit) of the facts that rule a round out.
    excluded: u128,
}

impl Condition {
    /// This condition, and also that `fact` has one of these values.
    #[must_use]
    pub fn and(self, fact: Fact, values: &[u8]) -> Self {
        let others = fact.values().filter(|value| !values.contains(value));
        Self { excluded: self.excluded | others.map(|value| fact.bit(value)).sum::<u128>() }
    }

    /// Each fact that it asks for, with the values that it takes.
    pub fn terms(self) -> impl Iterator<Item = (Fact, Vec<u8>)> {
        let terms = Fact::ALL.into_iter().map(move |fact| {
            let values = fact.values().filter(|value| self.matches(fact.bit(*value)));
            (fact, values.collect::<Vec<_>>())
        });
        terms.filter(|(fact, values)| values.len() < fact.values().len())
    }

    fn matches(self, facts: u128) -> bool {
        self.excluded & facts == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PayRow {
    pub when: Condition,
    pub pays: Rate,
}

/// Why a list of rows is not a valid pay table. Rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PayTableError {
    #[error("a pay table has 1 to {} rows", PayTable::MAX_ROWS)]
    RowCount,
    #[error("no round ends as row {0} asks")]
    Impossible(usize),
    #[error("every round that row {0} asks for is paid by an earlier row")]
    Shadowed(usize),
}

/// The first row that matches a round pays, and a round that matches none loses. Every row is the
/// first to match some round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PayTable {
    rows: Vec<PayRow>,
    /// For each of [`Ending::all`], the cents that come back for a dollar, the dollar included.
    /// Settlement and the odds both read this, so neither depends on the number of rows.
    returns: Box<[u32; Ending::COUNT]>,
}

impl PayTable {
    pub const MAX_ROWS: usize = 32;

    pub fn new(rows: Vec<PayRow>) -> Result<Self, PayTableError> {
        if !(1..=Self::MAX_ROWS).contains(&rows.len()) {
            return Err(PayTableError::RowCount);
        }
        let mut returns = Box::new([0; Ending::COUNT]);
        for (row, number) in rows.iter().zip(1..) {
            let mut error = Some(PayTableError::Impossible(number));
            for ((_, facts), returned) in Ending::all().iter().zip(&mut *returns) {
                match (row.when.matches(*facts), *returned) {
                    (false, _) => {}
                    (true, 0) => (*returned, error) = (row.pays.cents + 100, None),
                    (true, _) => error = error.and(Some(PayTableError::Shadowed(number))),
                }
            }
            error.map_or(Ok(()), Err)?;
        }
        Ok(Self { rows, returns })
    }

    pub fn rows(&self) -> &[PayRow] {
        &self.rows
    }

    pub(super) fn returns(&self) -> &[u32; Ending::COUNT] {
        &self.returns
    }

    /// The cents that a dollar gains or loses on a round with this ending.
    pub(super) fn cents_on(&self, ending: Ending) -> Option<i64> {
        let index = Ending::all().binary_search_by_key(&ending, |(ending, _)| *ending).ok()?;
        Some(i64::from(self.returns[index]) + LOST)
    }

    /// What a dollar gains or loses, if that is the same however `winner` won.
    pub(super) fn cents_on_winner(&self, winner: Winner) -> Option<i64> {
        let all = Ending::all().iter().zip(&*self.returns);
        let mut won = all.filter(|((ending, _), _)| ending.winner() == winner).map(|(_, it)| *it);
        let first = won.next()?;
        won.all(|other| other == first).then_some(i64::from(first) + LOST)
    }
}
