//! What people type, made into typed values.
//!
//! An ordinary spelling reads the same as the clean one. Whatever could change an answer and cannot
//! be read for certain is refused or noted, by name. Every reader is linear in its input.

pub(crate) mod amount;
pub mod bets;
pub mod cards;
pub mod command;
pub(crate) mod edgework;
pub mod learn;
pub(crate) mod limits;
pub mod line;
pub mod log;
pub mod report;
pub(crate) mod side;
pub(crate) mod text;
pub(crate) mod token;

use crate::http::request::{Fields, Notation, ParseResult, Shape, Value, scalar};
