//! The casino's rulings, refusals and chat messages.

pub mod chat;
mod refusal;
mod ruling;
mod terms;

pub use refusal::{invalid_round, left_over, not_offered, shoe_refusal};
pub use ruling::{Ruling, rulings};
