//! What a house may choose. Settlement and the odds both read it, through [`HouseRules::payouts`].

use std::ops::RangeInclusive;

use utoipa::ToSchema;

use super::ending::Ending;
use super::side_bet::{EZ, HALF_ON_SIX};
use super::{
    BetError, BetName, CasinoArea, CasinoBets, PayTable, RoundResult, SideBet, TableLimits,
};
use crate::game::{Area, LOST, Side, Winner, named_enum};

/// What Tie and the pairs may pay, to 1.
pub const RATES: RangeInclusive<u8> = 1..=50;

named_enum! {
    /// What a Banker win pays. `commission` is 0.95 to 1. The others pay 1 to 1, but `half_on_six`
    /// pays half on a total of 6, and `ez` returns the stake on a three-card 7.
    #[derive(ToSchema)]
    pub enum BankerRule {
        Commission = "commission",
        HalfOnSix = "half_on_six",
        Ez = "ez",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("Tie and the pairs pay from 1 to 50, to 1")]
    Rate,
    #[error("limits run from a minimum of at least $1 up to a maximum that an area can take")]
    Limits,
    #[error("a table takes at most {} side bets", HouseRules::MAX_SIDE_BETS)]
    TooManySideBets,
    #[error("{0} has two different pay tables")]
    TwoTables(BetName),
}

/// A table's payouts and limits, and the side bets that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HouseRules {
    banker: BankerRule,
    tie_pays: u8,
    pair_pays: u8,
    side_bets: Vec<SideBet>,
    limits: Option<TableLimits>,
}

impl Default for HouseRules {
    fn default() -> Self {
        let to_one = |area: Area| (area.pays() / 100) as u8;
        Self {
            banker: BankerRule::Commission,
            tie_pays: to_one(Area::Tie),
            pair_pays: to_one(Area::PlayerPair),
            side_bets: Vec::new(),
            limits: None,
        }
    }
}

impl HouseRules {
    pub const MAX_SIDE_BETS: usize = 16;

    /// The side bets may repeat. A house's own table replaces the known one of that name.
    pub fn new(
        banker: BankerRule,
        tie_pays: u8,
        pair_pays: u8,
        offered: impl IntoIterator<Item = SideBet>,
    ) -> Result<Self, RulesError> {
        if !RATES.contains(&tie_pays) || !RATES.contains(&pair_pays) {
            return Err(RulesError::Rate);
        }
        let mut side_bets: Vec<SideBet> = Vec::new();
        for bet in offered {
            match side_bets.iter().position(|other| other.name() == bet.name()) {
                None if side_bets.len() == Self::MAX_SIDE_BETS => {
                    return Err(RulesError::TooManySideBets);
                }
                None => side_bets.push(bet),
                Some(at) if side_bets[at].is_known() => side_bets[at] = bet,
                Some(at) if bet.is_known() || side_bets[at] == bet => {}
                Some(_) => return Err(RulesError::TwoTables(bet.name())),
            }
        }
        side_bets.sort_by_key(|bet| bet.name().order());
        Ok(Self { banker, tie_pays, pair_pays, side_bets, limits: None })
    }

    #[must_use]
    pub fn with_limits(self, limits: Option<TableLimits>) -> Self {
        Self { limits, ..self }
    }

    pub fn banker(&self) -> BankerRule {
        self.banker
    }

    /// What Tie pays, to 1.
    pub fn tie_pays(&self) -> u8 {
        self.tie_pays
    }

    /// What Player Pair and Banker Pair pay, to 1.
    pub fn pair_pays(&self) -> u8 {
        self.pair_pays
    }

    /// The side bets: the known ones in their usual order, then the others in the order given.
    pub fn side_bets(&self) -> &[SideBet] {
        &self.side_bets
    }

    pub fn limits(&self) -> Option<TableLimits> {
        self.limits
    }

    /// The areas on this house's felt.
    pub fn areas(&self) -> impl Iterator<Item = CasinoArea> {
        self.payouts().map(|(area, _)| area)
    }

    /// Whether this house takes these bets.
    pub fn check(&self, bets: &CasinoBets) -> Result<(), BetError> {
        bets.placed().try_for_each(|(area, dollars)| match (area, self.limits) {
            (CasinoArea::Side(name), _) if self.areas().all(|own| own != area) => {
                Err(BetError::NotOffered(name))
            }
            (_, Some(limits)) if !limits.allow(area, dollars) => {
                Err(BetError::OutsideLimits { area, dollars, limits })
            }
            _ => Ok(()),
        })
    }

    /// Each area on the felt, with how it pays.
    pub(super) fn payouts(&self) -> impl Iterator<Item = (CasinoArea, Payout<'_>)> {
        let main = Area::ALL.into_iter().map(|area| (area.into(), self.main_payout(area)));
        main.chain(self.side_bets.iter().map(|bet| {
            let either_pair = Payout::Pair(None, SideBet::EITHER_PAIR_PAYS);
            (CasinoArea::Side(bet.name()), bet.table().map_or(either_pair, Payout::Table))
        }))
    }

    fn main_payout(&self, area: Area) -> Payout<'static> {
        let cents = |to_one: u8| 100 * i64::from(to_one);
        match (area, self.banker) {
            (Area::Player, _) | (Area::Banker, BankerRule::Commission) => {
                Payout::ByWinner(Winner::ALL.map(|winner| area.cents_per_dollar(winner, false)))
            }
            (Area::Banker, BankerRule::HalfOnSix) => Payout::Table(&HALF_ON_SIX),
            (Area::Banker, BankerRule::Ez) => Payout::Table(&EZ),
            (Area::Tie, _) => Payout::ByWinner([LOST, LOST, cents(self.tie_pays)]),
            (Area::PlayerPair | Area::BankerPair, _) => {
                Payout::Pair(area.pair_of(), cents(self.pair_pays))
            }
        }
    }
}

/// How an area pays, in cents for each dollar staked.
#[derive(Clone, Copy)]
pub(super) enum Payout<'a> {
    /// In the order of [`Winner::ALL`].
    ByWinner([i64; 3]),
    /// It wins if this hand is a pair, or with no hand named, if either is.
    Pair(Option<Side>, i64),
    Table(&'a PayTable),
}

impl Payout<'_> {
    /// What a dollar gains or loses. `None` if that depends on cards that nobody saw.
    pub fn on(self, result: &RoundResult) -> Option<i64> {
        match (self, result.round()) {
            (Self::ByWinner(cents), _) => Some(cents[result.winner() as usize]),
            (Self::Pair(hand, pays), round) => {
                let pairs = [Side::Player, Side::Banker].map(|side| hand.unwrap_or(side));
                let round = round?;
                Some(if pairs.iter().any(|side| round.hand(*side).is_pair()) { pays } else { LOST })
            }
            (Self::Table(table), Some(round)) => table.cents_on(Ending::new(round.tally())),
            (Self::Table(table), None) => table.cents_on_winner(result.winner()),
        }
    }
}
