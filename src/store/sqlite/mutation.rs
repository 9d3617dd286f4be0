//! The changes that the database takes, each as its SQL.

use rusqlite::{Connection, OptionalExtension};

use super::schema;
use crate::store::{Capacity, StoreError, Write, now};

pub enum Mutation {
    /// A caller's write, with its key.
    Write(String, Write),
    /// Removes the row with this id if it has expired, and otherwise puts off its next sweep.
    Sweep(i64),
}

/// Whether a write changed a row, or why it was refused.
pub type WriteOutcome = Result<bool, StoreError>;

impl Mutation {
    /// `used` is the bytes in use, and the write adds its own. The outer error spoils the whole
    /// transaction; the inner one is this write's alone.
    pub fn apply(
        &self,
        connection: &Connection,
        capacity: Capacity,
        used: &mut u64,
    ) -> rusqlite::Result<WriteOutcome> {
        let (key, write) = match self {
            Self::Write(key, write) => (key, write),
            Self::Sweep(row) => return Ok(Ok(sweep(connection, *row)? == 1)),
        };
        if !fits(connection, key, write, capacity, *used)? {
            return Ok(Err(StoreError::Full));
        }
        let changed = match write {
            Write::Create(record) => connection
                .prepare_cached(
                    "INSERT INTO documents (key, version, expires_at, sweep_at, body) VALUES (?1, ?2, ?3, ?3, ?4)
                     ON CONFLICT (key) DO UPDATE SET version = ?2, expires_at = ?3, body = ?4
                     WHERE expires_at <= ?5",
                )?
                .execute((key, record.version, record.expires_at, &record.body, now()))?,
            Write::Replace(version, record) => connection
                .prepare_cached(
                    "UPDATE documents SET version = ?2, expires_at = ?3, body = ?4
                     WHERE key = ?1 AND version = ?5 AND expires_at > ?6",
                )?
                .execute((key, record.version, record.expires_at, &record.body, version, now()))?,
            Write::Delete(version) => connection
                .prepare_cached(
                    "DELETE FROM documents WHERE key = ?1 AND version = ?2 AND expires_at > ?3",
                )?
                .execute((key, version, now()))?,
            Write::Check => schema::write_format(connection).map(|()| 0)?,
        };
        *used += size(write);
        Ok(Ok(changed == 1))
    }
}

fn size(write: &Write) -> u64 {
    match write {
        Write::Create(record) | Write::Replace(_, record) => record.body.len() as u64,
        Write::Delete(_) | Write::Check => 0,
    }
}

/// Whether the capacity allows a write, when `used` bytes are in use.
fn fits(
    connection: &Connection,
    key: &str,
    write: &Write,
    capacity: Capacity,
    used: u64,
) -> rusqlite::Result<bool> {
    match write {
        Write::Create(_) => {
            let records: u64 = connection
                .prepare_cached("SELECT documents FROM census")?
                .query_row([], |row| row.get(0))?;
            Ok(records < capacity.records && used + size(write) <= capacity.bytes_for_new_records())
        }
        Write::Replace(version, _) if used + size(write) > capacity.bytes => {
            let replaced: Option<u64> = connection
                .prepare_cached(
                    "SELECT length(body) FROM documents WHERE key = ?1 AND version = ?2",
                )?
                .query_row((key, version), |row| row.get(0))
                .optional()?;
            let growth = replaced.map_or(0, |replaced| size(write).saturating_sub(replaced));
            Ok(growth == 0 || used + growth <= capacity.bytes)
        }
        Write::Replace(..) | Write::Delete(_) | Write::Check => Ok(true),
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
