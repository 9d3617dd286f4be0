//! The Baccarat module: which cards a bomb deals, and what to bet on them.
//!
//! The edgework (what is on the bomb's casing), the limits on the module's placard and the deck's
//! color make a [`Setup`]. That fixes the [`Order`] of a [`Deck`], and playing the deck gives the
//! [`Advice`]. A [`Session`] follows one module over several rounds and decks, and a [`Diagnosis`]
//! explains one round. Both use `doubt` when a report contradicts the inputs.

mod advice;
mod chance;
mod color;
mod deck;
mod diagnosis;
mod doubt;
mod edgework;
pub mod learn;
mod limits;
mod note;
mod outlook;
mod port;
mod position;
mod replay;
mod report;
mod rounds;
mod seen;
mod serial;
mod session;
mod setup;
#[cfg(test)]
pub(crate) mod tests;
mod verdict;
mod warning;

pub use advice::Advice;
pub use chance::Chance;
pub use color::Color;
pub use deck::{CARDS_BEFORE_CHANGE, Deck, DeckFacts, Order, Play, Position, card_at};
pub use diagnosis::Diagnosis;
pub use doubt::{
    Correction, InputField, Misreading, PastDeck, PastDeckId, PortMisreading, PortsClue, Sighting,
    Suspect,
};
pub use edgework::{Edgework, Indicator, ParseIndicatorError, has_bob};
pub use limits::{CHIPS, DigitRule, LetterRule, Limits, LimitsError, ParseLimitsError};
pub use note::{Note, NoteKind};
pub use outlook::{Outlook, Status};
pub use port::{Column, ParsePortsError, Port, Ports};
pub use position::{PositionError, ReportedPosition};
pub use report::{Placed, Press, Report};
pub use seen::{Seen, SeenHand};
pub use serial::{ParseSerialError, Serial};
pub use session::{Change, Forbidden, NewDeck, Session, Start};
pub use setup::{Draft, Setup};
pub use verdict::{Outcome, Placement, Refusal, Verdict};
pub use warning::{Next, Warning};

/// Brings a positive number into `1..=top`, as the manual does by subtracting `top` repeatedly.
fn wrap(number: u32, top: u8) -> u8 {
    ((number - 1) % u32::from(top)) as u8 + 1
}
