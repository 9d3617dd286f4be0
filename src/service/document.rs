//! Stored documents: JSON with a format number.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Failure, Id};

/// The format that is written. Every earlier one is read too.
const FORMAT: u32 = 3;

/// Something that is kept in the store.
pub trait Document: Sized {
    /// The start of its keys.
    const KIND: &'static str;
    /// Whether it could be changed without end, and so needs a cap on its changes.
    const IS_CAPPED: bool;
    type Stored: Serialize + DeserializeOwned;

    fn to_stored(&self) -> Self::Stored;
    /// `None` if the stored form is damaged.
    fn from_stored(stored: Self::Stored) -> Option<Self>;
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    fingerprint: Option<String>,
    data: T,
}

#[derive(Deserialize)]
struct FormatOnly {
    format: u32,
}

pub(super) fn encode<T: Document>(value: &T, fingerprint: Option<Id>) -> Result<Vec<u8>, Failure> {
    let fingerprint = fingerprint.map(|fingerprint| fingerprint.to_string());
    serde_json::to_vec(&Envelope { format: FORMAT, fingerprint, data: value.to_stored() })
        .map_err(|_| Failure::Damaged)
}

/// The document, and the fingerprint of the request that created it.
pub(super) fn decode<T: Document>(body: &[u8]) -> Result<(T, Option<Id>), Failure> {
    if let Ok(Envelope { format: 1..=FORMAT, fingerprint, data }) = serde_json::from_slice(body) {
        let value = T::from_stored(data).ok_or(Failure::Damaged)?;
        return Ok((value, fingerprint.as_deref().and_then(Id::parse)));
    }
    match serde_json::from_slice(body) {
        Ok(FormatOnly { format }) if format > FORMAT => Err(Failure::NewerFormat(format)),
        _ => Err(Failure::Damaged),
    }
}
