//! Removing expired rows, and going round those that a damaged page holds.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::database::Database;
use super::mutation::Mutation;
use crate::store::{StoreError, now};

/// The most rows taken at a time, so that a sweep never holds up the writes for long.
const ROWS: usize = 500;
const WARN_EVERY: Duration = Duration::from_secs(60);

/// The index is read from its other end only where a damaged page ends the first reading.
const DUE: [&str; 2] = [
    "SELECT rowid FROM documents WHERE sweep_at <= ?1 ORDER BY sweep_at",
    "SELECT rowid FROM documents WHERE sweep_at <= ?1 ORDER BY sweep_at DESC",
];

/// How far a sweep got.
#[derive(PartialEq, Eq)]
pub enum Swept {
    Nothing,
    Done,
    /// More rows may be due.
    MoreDue,
}

#[derive(Default)]
pub struct Sweeper {
    damaged: BTreeSet<i64>,
    warned_at: Option<Instant>,
}

impl Sweeper {
    /// Takes some of the rows that are due.
    pub fn sweep(&mut self, database: &mut Database) -> Swept {
        let rows = self.due(database.connection());
        if rows.is_empty() {
            return Swept::Nothing;
        }
        let writes: Vec<Mutation> = rows.iter().copied().map(Mutation::Sweep).collect();
        let mut progressed = false;
        for (row, outcome) in rows.into_iter().zip(database.commit(&writes)) {
            match &outcome {
                Ok(changed) => progressed |= changed,
                Err(error) => self.warn(error),
            }
            if let Err(StoreError::Damaged(_)) = outcome {
                progressed |= self.damaged.insert(row);
            }
        }
        match (progressed, writes.len()) {
            (false, _) => Swept::Nothing,
            (true, ROWS) => Swept::MoreDue,
            (true, _) => Swept::Done,
        }
    }

    fn due(&mut self, connection: &Connection) -> BTreeSet<i64> {
        let mut rows = BTreeSet::new();
        for query in DUE {
            match self.list(connection, query, &mut rows) {
                Ok(()) => break,
                Err(error) => self.warn(&error),
            }
        }
        rows
    }

    /// The rows that were listed before an error stay in `rows`.
    fn list(
        &self,
        connection: &Connection,
        query: &str,
        rows: &mut BTreeSet<i64>,
    ) -> rusqlite::Result<()> {
        let mut statement = connection.prepare_cached(query)?;
        let mut listed = statement.query([now()])?;
        while rows.len() < ROWS
            && let Some(row) = listed.next()?
        {
            rows.extend(Some(row.get::<_, i64>(0)?).filter(|row| !self.damaged.contains(row)));
        }
        Ok(())
    }

    fn warn(&mut self, cause: &dyn Display) {
        if self.warned_at.is_none_or(|last| last.elapsed() >= WARN_EVERY) {
            self.warned_at = Some(Instant::now());
            tracing::warn!(%cause, "some expired documents cannot be removed");
        }
    }
}
