//! One conversation about a bomb's Baccarat modules: what each message does to the games in it.
//!
//! A chat adds no rule of the game. It gathers the inputs, and then moves each module's [`Session`].
//! A [`Command`] is what a message says, `decide` turns it into an [`Action`] on the [`ChatState`] or into
//! a [`Question`], and the [`Chat`] keeps what it needs to undo actions and to spot repeated messages.
//!
//! [`Session`]: crate::bomb::Session

mod action;
mod command;
mod decide;
mod edit;
mod guess;
mod history;
mod inputs;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;

pub use action::{Action, ActionKind, Prompt, Question, Reason};
pub use command::{Clarity, Command, Guess, Inputs, ModuleName, Query, QuestionAnswer, Shared};
pub use edit::{Edit, Place};
pub use history::{Chat, Effect, Entry, Operation, Origin, Turn};
pub use snapshot::{SavedAction, SavedModule, Snapshot};
pub use state::{ChatState, Focus, Module, Need, PartialInputs};
