//! Stored documents: JSON with a format number.
//!
//! Stored forms are types of their own, so that a change to the engine cannot change them unseen.
//! Plain values are stored in the API's own spellings, which every later release reads.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Failure;
use crate::game::Card;
use crate::parse::{self, Value};

const FORMAT: u32 = 1;

/// Something that is kept in the store.
pub trait Document: Sized {
    /// The start of its keys.
    const KIND: &'static str;
    /// Whether it could be changed without end, and so needs a cap on its changes.
    const ENDLESS: bool;
    type Stored: Serialize + DeserializeOwned;

    fn to_stored(&self) -> Self::Stored;
    /// `None` if the stored form is damaged.
    fn from_stored(stored: Self::Stored) -> Option<Self>;
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: u32,
    data: T,
}

#[derive(Deserialize)]
struct Head {
    format: u32,
}

pub(super) fn encode<T: Document>(document: &T) -> Result<Vec<u8>, Failure> {
    serde_json::to_vec(&Envelope { format: FORMAT, data: document.to_stored() })
        .map_err(|_| Failure::Damaged)
}

pub(super) fn decode<T: Document>(body: &[u8]) -> Result<T, Failure> {
    if let Ok(Envelope { format: FORMAT, data }) = serde_json::from_slice(body) {
        return T::from_stored(data).ok_or(Failure::Damaged);
    }
    match serde_json::from_slice(body) {
        Ok(Head { format }) if format > FORMAT => Err(Failure::NewerFormat(format)),
        _ => Err(Failure::Damaged),
    }
}

/// The name that a table gives to a value.
pub(super) fn name_in<T: PartialEq>(table: &[(&str, T)], value: T) -> String {
    table
        .iter()
        .find(|(_, named)| *named == value)
        .map(|(name, _)| *name)
        .unwrap_or_default()
        .into()
}

pub(super) fn named_in<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
}

pub(super) fn write_cards(cards: impl IntoIterator<Item = Card>) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

pub(super) fn read_cards(text: &str) -> Option<Vec<Card>> {
    parse::cards(Value::Text(text.into())).ok()
}
