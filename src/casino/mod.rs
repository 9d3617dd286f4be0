//! The casino table: house rules, exact odds, insurance, dealers' errors, shoes and their roads.

mod area;
mod bets;
mod ending;
mod insurance;
mod odds;
mod open_round;
mod pay_table;
mod reported;
mod roads;
mod round;
mod rules;
mod ruling;
mod seat;
mod shoe;
mod shuffle;
mod side_bet;
mod stock;
#[cfg(test)]
pub(crate) mod tests;

pub use area::{BetName, BetNameError, ByArea, CasinoArea};
pub use bets::{BetError, CasinoBets, TableLimits};
pub use ending::Fact;
pub use insurance::{Cover, Offer, Policy, PolicyError, Quote};
pub use odds::Odds;
pub use open_round::{Bettor, InsuranceAnswer, OpenRound, UnfinishedRound};
pub use pay_table::{Condition, PayRow, PayTable, PayTableError, Rate, RateError};
pub use reported::{ReportedRound, Resolution, RoundError};
pub use roads::{Bead, BigRoadMark, DerivedMark, MarkColor, NextColors, Roads};
pub use round::{RoundResult, SettledRound, Settlement};
pub use rules::{BankerRule, HouseRules, RATES, RulesError};
pub use ruling::DealerError;
pub use seat::{
    Bettors, BySeat, MAX_NAME_CHARS, MAX_NAMES, MAX_SEATS, SeatName, SeatNameError, Total,
};
pub use shoe::{
    Checkpoint, Dealt, MAX_ROUNDS, MAX_STAKES, MAX_UNDO, Shoe, ShoeError, ShoeParts, ShoeStatus,
    Source, Tracked,
};
pub use shuffle::shuffled;
pub use side_bet::SideBet;
pub use stock::{Decks, DecksError, NotHeld, Stock};
