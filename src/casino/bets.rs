//! One person's bets on one round, and the rules that they must keep.

use serde::Serialize;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::{BetName, ByArea, CasinoArea, RulesError};
use crate::game::{Area, MAX_STAKE};

/// Why a table does not take some bets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BetError {
    #[error("nobody may bet on both Player and Banker")]
    BothSides,
    #[error("the stake on {} is over the largest that any table takes", .0.name())]
    TooLarge(CasinoArea),
    #[error("the table does not take {0}")]
    NotOffered(BetName),
    #[error("the stake on {} is outside the table's limits", .area.name())]
    OutsideLimits { area: CasinoArea, dollars: u32, limits: TableLimits },
}

/// Whole dollars on the five areas and the side bets. They never back both Player and Banker.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct CasinoBets(ByArea<u32>);

impl CasinoBets {
    /// A stake of 0 is no bet. Where an area comes twice, its later stake replaces the earlier.
    pub fn new(
        stakes: impl IntoIterator<Item = (impl Into<CasinoArea>, u32)>,
    ) -> Result<Self, BetError> {
        let ByArea(mut stakes) = stakes.into_iter().collect();
        stakes.reverse();
        stakes.sort_by_key(|(area, _)| *area);
        stakes.dedup_by_key(|(area, _)| *area);
        stakes.retain(|(_, dollars)| *dollars > 0);
        let bets = Self(ByArea(stakes));
        if let Some((area, _)) = bets.placed().find(|(_, dollars)| *dollars > MAX_STAKE) {
            return Err(BetError::TooLarge(area));
        }
        let backs_both = bets.on(Area::Player) > 0 && bets.on(Area::Banker) > 0;
        if backs_both { Err(BetError::BothSides) } else { Ok(bets) }
    }

    pub fn on(&self, area: impl Into<CasinoArea>) -> u32 {
        self.0.get(area).copied().unwrap_or(0)
    }

    /// The areas that hold chips, with their dollars. The five main areas come first.
    pub fn placed(&self) -> impl Iterator<Item = (CasinoArea, u32)> {
        self.0.iter().map(|(area, dollars)| (area, *dollars))
    }

    pub fn is_empty(&self) -> bool {
        self.placed().next().is_none()
    }
}

impl PartialSchema for CasinoBets {
    fn schema() -> RefOr<Schema> {
        let description = "Whole dollars on each area and side bet. Empty ones are left out.";
        CasinoArea::schema(description, u32::schema(), &[]).into()
    }
}

impl ToSchema for CasinoBets {}

/// A casino table's limits, in dollars. A stake on Player or Banker must lie within them, and any
/// other must not pass the maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct TableLimits {
    min: u32,
    max: u32,
}

impl TableLimits {
    pub fn new(min: u32, max: u32) -> Result<Self, RulesError> {
        let is_range = 1 <= min && min <= max && max <= MAX_STAKE;
        is_range.then_some(Self { min, max }).ok_or(RulesError::Limits)
    }

    pub fn min(self) -> u32 {
        self.min
    }

    pub fn max(self) -> u32 {
        self.max
    }

    pub(super) fn allow(self, area: CasinoArea, dollars: u32) -> bool {
        let has_minimum = matches!(area, CasinoArea::Main(Area::Player | Area::Banker));
        dollars <= self.max && (dollars >= self.min || !has_minimum)
    }
}
