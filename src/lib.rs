//! An HTTP service that solves the Baccarat module of *Keep Talking and Nobody Explodes*, and
//! deals, settles and prices casino baccarat.
//!
//! The product is the binary. These modules are public only for it, its benchmark and its fuzz
//! target, and any release may change them.
//!
//! Imports point one way: `http`, `service`, `store`, `wording`, `parse`, `chat` and `table`,
//! `bomb` and `casino`, `game`. From `wording` down there is no I/O, clock or async.

#[doc(hidden)]
pub mod bomb;
#[doc(hidden)]
pub mod casino;
#[doc(hidden)]
pub mod chat;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod http;
#[doc(hidden)]
pub mod parse;
#[doc(hidden)]
pub mod service;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod wording;

#[cfg(test)]
mod testing;
