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
pub use stored::shoe::{ShoeRecord, StoredBets, StoredShoe};

use crate::casino::{Dealt, Decks};

/// The cards of a new shoe, in the order that `seed` stands for or else in one that nobody can predict.
pub fn shuffle(decks: Decks, seed: Option<u64>) -> Result<Dealt, Failure> {
    let mut key = [0; 32];
    match seed {
        Some(seed) => key[..8].copy_from_slice(&seed.to_le_bytes()),
        None => getrandom::fill(&mut key)?,
    }
    Ok(Dealt::shuffled(decks, key))
}
