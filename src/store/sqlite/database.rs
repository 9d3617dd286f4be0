//! Committing writes, so that neither a full disk nor one bad write stops the rest.

use std::io;
use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::error::SqliteError;
use super::mutation::{Mutation, WriteOutcome};
use super::reserve::Reserve;
use super::schema;
use crate::store::{BoxError, Capacity, Write};

/// The disk space that is held for the log of deletes, which are what frees the rest.
const FOR_DELETES: u64 = 512 * 1024;
/// A check asks for room for more than an ordinary record, so that it fails before a write would.
const FOR_A_CHECK: u64 = 512 * 1024;

pub struct Database {
    // The reserve goes first, since closing the connection folds the log into the database.
    reserve: Option<Reserve>,
    connection: Connection,
    page_size: u64,
    capacity: Capacity,
}

impl Database {
    pub fn on_disk(path: &Path, capacity: Capacity) -> Result<Self, BoxError> {
        let connection = schema::open(path)?;
        let reserve = Reserve::beside(path)?;
        Ok(Self::new(connection, Some(reserve), capacity)?)
    }

    pub fn in_memory(capacity: Capacity) -> rusqlite::Result<Self> {
        Self::new(schema::open_in_memory()?, None, capacity)
    }

    fn new(
        connection: Connection,
        reserve: Option<Reserve>,
        capacity: Capacity,
    ) -> rusqlite::Result<Self> {
        let page_size = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
        Ok(Self { reserve, connection, page_size, capacity })
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Commits the writes together. Where one of them may be what fails the rest, each half is
    /// tried by itself.
    pub fn commit(&mut self, writes: &[Mutation]) -> Vec<WriteOutcome> {
        let outcomes = match self.transact(writes) {
            Err(SqliteError::NoSpace(_)) if self.reclaim_space().is_ok() => self.transact(writes),
            outcomes => outcomes,
        };
        match outcomes {
            Ok(outcomes) => outcomes,
            Err(SqliteError::NoSpace(_) | SqliteError::Damaged(_)) if writes.len() > 1 => {
                let (first, second) = writes.split_at(writes.len() / 2);
                [self.commit(first), self.commit(second)].concat()
            }
            Err(error) => vec![Err(error.into()); writes.len()],
        }
    }

    fn transact(&mut self, writes: &[Mutation]) -> Result<Vec<WriteOutcome>, SqliteError> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let before = FileSize::of(&transaction, self.page_size)?;
        let mut used = before.total - before.free;
        let outcomes =
            writes.iter().map(|write| write.apply(&transaction, self.capacity, &mut used));
        let outcomes = outcomes.collect::<rusqlite::Result<_>>()?;
        if let Some(reserve) = &mut self.reserve {
            let after = FileSize::of(&transaction, self.page_size)?;
            if let Some(spare) = writes.iter().filter_map(|write| spare(write, before, after)).max()
            {
                reserve.cover(after.total + spare)?;
            }
        }
        transaction.commit()?;
        Ok(outcomes)
    }

    /// Gives up the reserve, folds the log into the database, and gives up the log's space too.
    fn reclaim_space(&mut self) -> Result<(), SqliteError> {
        let Some(reserve) = &mut self.reserve else {
            return Err(io::Error::from(io::ErrorKind::OutOfMemory).into());
        };
        reserve.release()?;
        let folded = self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        // A long read, such as a backup, keeps a part of the log from being folded in.
        reserve.cover(FileSize::of(&self.connection, self.page_size)?.total)?;
        Ok(folded?)
    }
}

/// The disk space that a write must leave to spare, or `None` if it may use the last of it.
fn spare(mutation: &Mutation, before: FileSize, after: FileSize) -> Option<u64> {
    let Mutation::Write(_, write) = mutation else { return None };
    match write {
        Write::Create(_) | Write::Replace(..) => {
            (after.total > before.total).then_some(FOR_DELETES)
        }
        Write::Check => (after.free < FOR_A_CHECK).then_some(FOR_DELETES + FOR_A_CHECK),
        Write::Delete(_) => None,
    }
}

/// The database's bytes, with its log folded in.
#[derive(Clone, Copy)]
struct FileSize {
    total: u64,
    /// Those in pages that can be used again.
    free: u64,
}

impl FileSize {
    fn of(connection: &Connection, page_size: u64) -> rusqlite::Result<Self> {
        let bytes = |pragma| -> rusqlite::Result<u64> {
            let pages: u64 = connection.prepare_cached(pragma)?.query_row([], |row| row.get(0))?;
            Ok(pages * page_size)
        };
        Ok(Self { total: bytes("PRAGMA page_count")?, free: bytes("PRAGMA freelist_count")? })
    }
}
