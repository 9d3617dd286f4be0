mod decks;
mod diagnosis;
mod doubt;
pub mod fixtures;
mod game;
mod sessions;
mod simulation;
mod spellings;

pub use game::random_session;
