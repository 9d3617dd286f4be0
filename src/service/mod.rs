//! Sessions, shoes, chats and tables as kept things: ids, versions, expiry and their stored forms.

mod addressable;
pub mod budget;
mod channel;
mod chats;
mod document;
mod failure;
mod id;
mod precondition;
mod repository;
mod stored;
mod tables;

pub use addressable::Addressable;
pub use channel::{Channel, Conversation, Stale};
pub use chats::ChatAnswer;
pub use document::Document;
pub use failure::Failure;
pub use id::Id;
pub use precondition::Precondition;
pub use repository::{Idempotency, Rejection, Repository, Versioned, WriteError};
pub use stored::shoe::ShoeRecord;
pub use tables::{TableAnswer, TableMessage, TableRecord, person};

use crate::casino::{Dealt, Decks};

/// The cards of a new shoe, in the order that `seed` stands for or else in one that nobody can predict.
pub fn shuffle(decks: Decks, seed: Option<u64>) -> Result<Dealt, Failure> {
    Ok(Dealt::shuffled(decks, shuffle_key(seed)?))
}

fn shuffle_key(seed: Option<u64>) -> Result<[u8; 32], Failure> {
    let mut key = [0; 32];
    match seed {
        Some(seed) => key[..8].copy_from_slice(&seed.to_le_bytes()),
        None => getrandom::fill(&mut key)?,
    }
    Ok(key)
}
