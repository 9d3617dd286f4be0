//! The payouts. Stakes are whole dollars and results whole cents.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Round, Side, Winner};

/// The most dollars that one area takes. Five such stakes at 11 to 1 are far inside `i64` cents.
pub const MAX_STAKE: u32 = 1_000_000_000;

/// A place on the felt where chips go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Player,
    Banker,
    Tie,
    PlayerPair,
    BankerPair,
}

impl Area {
    pub const ALL: [Self; 5] =
        [Self::Player, Self::Banker, Self::Tie, Self::PlayerPair, Self::BankerPair];

    pub fn name(self) -> &'static str {
        ["player", "banker", "tie", "player_pair", "banker_pair"][self as usize]
    }

    /// The hand whose pair this area backs, if it is a pair area.
    pub fn pair_of(self) -> Option<Side> {
        match self {
            Self::PlayerPair => Some(Side::Player),
            Self::BankerPair => Some(Side::Banker),
            Self::Player | Self::Banker | Self::Tie => None,
        }
    }

    /// What a dollar here gains or loses. `pair` says whether [`Area::pair_of`] is a pair.
    pub fn cents_per_dollar(self, winner: Winner, pair: bool) -> i64 {
        match (self, winner) {
            (Self::Player, Winner::Player) => 100,
            (Self::Banker, Winner::Banker) => 95,
            (Self::Player | Self::Banker, Winner::Tie) => 0,
            (Self::Tie, Winner::Tie) => 800,
            (Self::PlayerPair | Self::BankerPair, _) if pair => 1100,
            _ => -100,
        }
    }
}

impl From<Side> for Area {
    fn from(side: Side) -> Self {
        match side {
            Side::Player => Self::Player,
            Side::Banker => Self::Banker,
        }
    }
}

/// Whole dollars on each area. Empty areas are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Bets {
    #[serde(skip_serializing_if = "is_zero")]
    player: u32,
    #[serde(skip_serializing_if = "is_zero")]
    banker: u32,
    #[serde(skip_serializing_if = "is_zero")]
    tie: u32,
    #[serde(skip_serializing_if = "is_zero")]
    player_pair: u32,
    #[serde(skip_serializing_if = "is_zero")]
    banker_pair: u32,
}

fn is_zero(dollars: &u32) -> bool {
    *dollars == 0
}

impl Bets {
    pub fn on(self, area: Area) -> u32 {
        [self.player, self.banker, self.tie, self.player_pair, self.banker_pair][area as usize]
    }

    #[must_use]
    pub fn with(mut self, area: Area, dollars: u32) -> Self {
        *match area {
            Area::Player => &mut self.player,
            Area::Banker => &mut self.banker,
            Area::Tie => &mut self.tie,
            Area::PlayerPair => &mut self.player_pair,
            Area::BankerPair => &mut self.banker_pair,
        } = dollars;
        self
    }

    /// The areas that hold chips, with their dollars.
    pub fn placed(self) -> impl Iterator<Item = (Area, u32)> {
        Area::ALL.into_iter().map(move |area| (area, self.on(area))).filter(|(_, on)| *on > 0)
    }

    /// Whether both Player and Banker hold chips, which no table allows.
    pub fn backs_both_sides(self) -> bool {
        self.player > 0 && self.banker > 0
    }

    /// The gain or loss in cents of each area that holds chips. A stake is never counted as a gain.
    pub fn settle(self, round: &Round) -> impl Iterator<Item = (Area, i64)> {
        self.placed().map(|(area, dollars)| {
            let pair = area.pair_of().is_some_and(|side| round.hand(side).is_pair());
            (area, i64::from(dollars) * area.cents_per_dollar(round.winner(), pair))
        })
    }
}
