//! Versioned bytes that expire. Nothing here knows any baccarat.
//!
//! A write that returns `Ok` is durable, unless the store is in memory. An expired record counts as
//! absent, and replacing never creates.

mod capacity;
mod location;
mod redis;
mod sqlite;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::{Duration, SystemTime};

pub use self::capacity::Capacity;
pub use self::location::Location;
use self::redis::Redis;
use self::sqlite::{LostDocuments, Sqlite};

/// The largest number that SQLite takes.
pub const ANY_SIZE: u64 = i64::MAX as u64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub version: u64,
    /// Milliseconds since the Unix epoch.
    pub expires_at: u64,
    pub body: Vec<u8>,
}

/// Why a record is read.
#[derive(Clone, Copy)]
pub enum ReadIntent {
    Read,
    /// It is about to be replaced or deleted. The read may wait behind other writes.
    Write,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Lookup {
    Nothing,
    Record(Record),
    /// The record is larger than was asked for, and was not read.
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// Nothing was changed.
    #[error("{0}")]
    Unavailable(String),
    /// The write may or may not have happened, so it must not be sent again.
    #[error("{0}")]
    OutcomeUnknown(String),
    /// Nothing was changed, and trying again will not help.
    #[error("{0}")]
    Damaged(String),
    #[error("the store holds as many records or bytes as it may")]
    Full,
}

/// A change to the record under one key.
enum Write {
    Create(Record),
    /// Replaces the record if it is at this version.
    Replace(u64, Record),
    /// Deletes the record if it is at this version.
    Delete(u64),
    /// Takes the same path as any other write, whatever the capacity, and leaves nothing changed.
    Check,
}

/// An error that is only ever shown to the operator.
type BoxError = Box<dyn std::error::Error + Send + Sync>;

pub enum Store {
    Sqlite(Sqlite),
    Redis(Box<Redis>),
}

impl Store {
    pub async fn open(location: &Location, capacity: Capacity) -> Result<Self, String> {
        let store = match location {
            Location::Sqlite(path) => Sqlite::open(path, capacity).map(Self::Sqlite),
            Location::Memory => Sqlite::in_memory(capacity).map(Self::Sqlite),
            Location::Redis(client) => {
                Redis::open((**client).clone(), capacity).await.map(Box::new).map(Self::Redis)
            }
        };
        store.map_err(|cause| format!("cannot open the store at {location}: {cause}"))
    }

    /// Reads a record if its body has at most `max_size` bytes.
    pub async fn look_up(
        &self,
        key: &str,
        intent: ReadIntent,
        max_size: u64,
    ) -> Result<Lookup, StoreError> {
        match self {
            Self::Sqlite(store) => store.look_up(key, intent, max_size).await,
            Self::Redis(store) => store.look_up(key, max_size).await,
        }
    }

    /// Returns false, and changes nothing, if the key is taken.
    pub async fn create(&self, key: &str, record: Record) -> Result<bool, StoreError> {
        self.write(key, Write::Create(record)).await
    }

    /// Returns false, and changes nothing, unless the key holds a record at `version`.
    pub async fn replace(
        &self,
        key: &str,
        version: u64,
        record: Record,
    ) -> Result<bool, StoreError> {
        self.write(key, Write::Replace(version, record)).await
    }

    /// Returns false, and changes nothing, unless the key holds a record at `version`.
    pub async fn delete(&self, key: &str, version: u64) -> Result<bool, StoreError> {
        self.write(key, Write::Delete(version)).await
    }

    /// Whether the store would take a write now.
    pub async fn check(&self) -> Result<(), StoreError> {
        self.write("check", Write::Check).await.map(drop)
    }

    async fn write(&self, key: &str, write: Write) -> Result<bool, StoreError> {
        match self {
            Self::Sqlite(store) => store.write(key, write).await,
            Self::Redis(store) => store.write(key, &write).await,
        }
    }
}

/// Copies a store to a new file, while a service goes on using it. Returns what damage kept out.
pub fn back_up(location: &Location, destination: &Path) -> Result<Option<LostDocuments>, String> {
    let copied = match location {
        Location::Sqlite(path) => sqlite::back_up(path, destination),
        Location::Redis(_) => Err("Redis makes its own, with redis-cli --rdb".into()),
        Location::Memory => Err("only the process that holds it can read it".into()),
    };
    copied
        .map_err(|cause| format!("cannot back up {location} to {}: {cause}", destination.display()))
}

/// The time `span` from now, in milliseconds since the Unix epoch.
pub fn millis_after(span: Duration) -> u64 {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    (now + span).as_millis() as u64
}

fn now() -> u64 {
    millis_after(Duration::ZERO)
}
