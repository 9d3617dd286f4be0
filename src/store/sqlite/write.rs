//! The changes that the database takes, each as its SQL.

use rusqlite::{Connection, OptionalExtension};

use super::schema;
use crate::store::{Capacity, Record, StoreError, now};

pub enum Write {
    Create {
        key: String,
        record: Record,
    },
    Replace {
        key: String,
        version: u64,
        record: Record,
    },
    Delete {
        key: String,
        version: u64,
    },
    /// Removes a row if it has expired, and otherwise puts off its next sweep.
    Sweep {
        row: i64,
    },
    /// Goes to the disk as any write does, and changes nothing.
    Check,
}

/// Whether a write changed a row, or why it was refused.
pub type WriteOutcome = Result<bool, StoreError>;

impl Write {
    /// `used` is the bytes in use, and the write adds its own. The outer error spoils the whole
    /// transaction; the inner one is this write's alone.
    pub fn apply(
        &self,
        connection: &Connection,
        capacity: Capacity,
        used: &mut u64,
    ) -> rusqlite::Result<WriteOutcome> {
        if !self.fits(connection, capacity, *used)? {
            return Ok(Err(StoreError::Full));
        }
        let changed = match self {
            Self::Create { key, record } => connection
                .prepare_cached(
                    "INSERT INTO documents (key, version, expires_at, sweep_at, body) VALUES (?1, ?2, ?3, ?3, ?4)
                     ON CONFLICT (key) DO UPDATE SET version = ?2, expires_at = ?3, body = ?4
                     WHERE expires_at <= ?5",
                )?
                .execute((key, record.version, record.expires_at, &record.body, now()))?,
            Self::Replace { key, version, record } => connection
                .prepare_cached(
                    "UPDATE documents SET version = ?2, expires_at = ?3, body = ?4
                     WHERE key = ?1 AND version = ?5 AND expires_at > ?6",
                )?
                .execute((key, record.version, record.expires_at, &record.body, version, now()))?,
            Self::Delete { key, version } => connection
                .prepare_cached(
                    "DELETE FROM documents WHERE key = ?1 AND version = ?2 AND expires_at > ?3",
                )?
                .execute((key, version, now()))?,
            Self::Sweep { row } => sweep(connection, *row)?,
            Self::Check => schema::write_format(connection).map(|()| 0)?,
        };
        *used += self.size();
        Ok(Ok(changed == 1))
    }

    fn size(&self) -> u64 {
        match self {
            Self::Create { record, .. } | Self::Replace { record, .. } => record.body.len() as u64,
            Self::Delete { .. } | Self::Sweep { .. } | Self::Check => 0,
        }
    }

    fn fits(
        &self,
        connection: &Connection,
        capacity: Capacity,
        used: u64,
    ) -> rusqlite::Result<bool> {
        match self {
            Self::Create { .. } => {
                let records: u64 = connection
                    .prepare_cached("SELECT documents FROM census")?
                    .query_row([], |row| row.get(0))?;
                Ok(records < capacity.records()
                    && used + self.size() <= capacity.bytes_for_new_records())
            }
            Self::Replace { key, version, .. } if used + self.size() > capacity.bytes() => {
                let replaced: Option<u64> = connection
                    .prepare_cached(
                        "SELECT length(body) FROM documents WHERE key = ?1 AND version = ?2",
                    )?
                    .query_row((key, version), |row| row.get(0))
                    .optional()?;
                let growth = replaced.map_or(0, |replaced| self.size().saturating_sub(replaced));
                Ok(growth == 0 || used + growth <= capacity.bytes())
            }
            Self::Replace { .. } | Self::Delete { .. } | Self::Sweep { .. } | Self::Check => {
                Ok(true)
            }
        }
    }
}

fn sweep(connection: &Connection, row: i64) -> rusqlite::Result<usize> {
    let removed = connection
        .prepare_cached("DELETE FROM documents WHERE rowid = ?1 AND expires_at <= ?2")?
        .execute((row, now()))?;
    if removed > 0 {
        return Ok(removed);
    }
    connection
        .prepare_cached("UPDATE documents SET sweep_at = expires_at WHERE rowid = ?1")?
        .execute([row])
}
