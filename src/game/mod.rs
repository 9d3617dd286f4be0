//! Punto banco: the cards, drawing rules and payouts that the module and the casino share.

mod area;
mod card;
mod hand;
mod named;
mod round;
mod tally;
mod wager;

pub use area::{Area, LOST, area_schema};
pub use card::{Card, ParseCardError, Rank, Suit};
pub use hand::Hand;
pub use named::ParseNameError;
pub(crate) use named::named_enum;
pub use round::{Deal, DealError, HandsError, Round};
pub use tally::{Side, Tally, Winner};
pub use wager::{Bets, MAX_STAKE};
