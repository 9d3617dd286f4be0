//! For learners: bombs to practice on, the marking of their working, and the review of a logged
//! game. A learner's known mistake is called a [`Slip`].

mod marking;
mod practice;
mod review;
mod slip;
#[cfg(test)]
mod tests;
mod working;

pub use marking::{Marks, WrongAnswer};
pub use practice::{Level, Practice, Widget};
pub use review::{
    BombReview, Cause, Flaw, Log, LoggedCasing, LoggedDeck, LoggedModule, ModuleEvent,
    ModuleReview, Review, ReviewedPress, Wager,
};
pub use slip::Slip;
pub use working::{Answer, Cards, Letter, Working, WorkingStep};
