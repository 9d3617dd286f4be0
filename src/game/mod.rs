//! Punto banco: the cards, drawing rules and payouts that the module and the casino share.

mod card;
mod hand;
mod round;
mod tally;
mod wager;

pub use card::{Card, Rank, Suit};
pub use hand::Hand;
pub use round::{Deal, Round};
pub use tally::{Side, Tally, Winner};
pub use wager::{Area, Bets, MAX_STAKE};
