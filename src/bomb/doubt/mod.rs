//! Bayesian inference over misread inputs, for when a bet fails or the cards are not as predicted.
//!
//! The hypotheses are the inputs as given, each single misreading of them, and any deck at all.
//! Each has a prior weight (`weights`), and every reported round removes those that contradict it.
//! The next bet, its chance and the suspect inputs all come from the hypotheses that remain.
//! docs/doubt.md describes this for users.
//!
//! A [`Case`] goes in and a [`Belief`] comes out. `bombs` lists the misreadings that affect every
//! deck, `deck_case` those that affect one deck, and `hypotheses` combines the two.

mod belief;
mod bombs;
mod case;
mod deck_case;
mod evidence;
mod first_indexes;
mod forecast;
mod hypotheses;
mod misreading;
mod port_misreadings;
mod serial_misreadings;
mod suspect;
#[cfg(test)]
mod tests;
mod weights;

pub(super) use belief::Belief;
pub(super) use case::{Case, DeckInputs};
pub use case::{PastDeck, Sighting};
pub use misreading::{InputField, Misreading, PortMisreading, PortsClue};
pub use suspect::{Correction, PastDeckId, Suspect};
