//! The casino's rulings, refusals and chat messages.

pub mod chat;
pub mod refusal;
mod ruling;
pub mod terms;

pub use ruling::{Ruling, rulings};
