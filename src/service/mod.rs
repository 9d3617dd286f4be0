//! Sessions, shoes and chats as kept things: ids, versions, expiry and their stored forms.

mod addressable;
pub mod budget;
mod channel;
mod chats;
mod document;
mod id;
mod repository;
mod stored;

pub use addressable::Addressable;
pub use channel::{Channel, Conversation, Stale};
pub use chats::ChatAnswer;
pub use document::Document;
pub use id::Id;
pub use repository::*;

use crate::casino::{Shoe, shuffled};

/// A new shoe, in the order that `seed` stands for or else in one that nobody can predict.
pub fn shuffle(decks: u8, seed: Option<u64>) -> Result<Shoe, Failure> {
    let mut key = [0; 32];
    match seed {
        Some(seed) => key[..8].copy_from_slice(&seed.to_le_bytes()),
        None => getrandom::fill(&mut key)?,
    }
    Ok(Shoe::new(shuffled(decks, key)))
}
