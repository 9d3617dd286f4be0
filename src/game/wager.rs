//! Bets on the five areas.

use serde::{Serialize, Serializer};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::{Area, Round, Winner, area_schema};

/// The most dollars that one area takes.
pub const MAX_STAKE: u32 = 1_000_000_000;

/// Whole dollars on the five areas. They may break the table's rules, since the module lets a
/// player place any chips and refuses them only when the deck is pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bets([u32; Area::ALL.len()]);

impl Bets {
    pub fn on(self, area: Area) -> u32 {
        self.0[area as usize]
    }

    #[must_use]
    pub fn with(mut self, area: Area, dollars: u32) -> Self {
        self.0[area as usize] = dollars;
        self
    }

    /// The areas that hold chips, with their dollars.
    pub fn placed(self) -> impl Iterator<Item = (Area, u32)> {
        Area::ALL.into_iter().zip(self.0).filter(|(_, dollars)| *dollars > 0)
    }

    /// Whether both Player and Banker hold chips, which no table allows.
    pub fn backs_both_sides(self) -> bool {
        self.on(Area::Player) > 0 && self.on(Area::Banker) > 0
    }

    /// The gain or loss in cents of each area that holds chips. A stake is never counted as a gain.
    pub fn settle(self, round: &Round) -> impl Iterator<Item = (Area, i64)> {
        self.placed().map(|(area, dollars)| (area, i64::from(dollars) * area.cents_on(round)))
    }

    /// The gain or loss of all the areas together.
    pub fn net_cents(self, round: &Round) -> i64 {
        self.settle(round).map(|(_, cents)| cents).sum()
    }

    /// The gain or loss of all the areas together, if `winner` wins and neither hand is a pair.
    pub fn net_cents_if(self, winner: Winner) -> i64 {
        let cents = |area: Area| i64::from(self.on(area)) * area.cents_per_dollar(winner, false);
        Area::ALL.into_iter().map(cents).sum()
    }
}

impl Serialize for Bets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.placed())
    }
}

impl PartialSchema for Bets {
    fn schema() -> RefOr<Schema> {
        let description = "Whole dollars on each area. Empty areas are left out.";
        area_schema(description, u32::schema(), Area::ALL.map(Area::name), &[]).into()
    }
}

impl ToSchema for Bets {}
