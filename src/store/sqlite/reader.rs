//! Reading, in batches.

use std::sync::mpsc::Receiver;

use rusqlite::{Connection, OptionalExtension};

use super::error::SqliteError;
use super::{ReplySender, batch};
use crate::store::{Lookup, Record, now};

pub struct ReadJob {
    pub key: String,
    pub max_size: u64,
    pub reply: ReplySender<Lookup>,
}

pub fn run(connection: &Connection, jobs: &Receiver<ReadJob>) {
    while let Ok(first) = jobs.recv() {
        answer(connection, batch(first, jobs));
    }
}

/// Reads in one transaction, which takes the locks once. The transaction starts after the reads
/// were asked for, so each sees every write that was acknowledged before it.
pub fn answer(connection: &Connection, reads: Vec<ReadJob>) {
    // Without it, each read makes its own transaction and reports its own failure.
    let _transaction = connection.unchecked_transaction();
    for ReadJob { key, max_size, reply } in reads {
        let found =
            read(connection, &key, max_size).map_err(|error| SqliteError::from(error).into());
        // A caller that has gone needs no answer.
        let _ = reply.send(found);
    }
}

fn read(connection: &Connection, key: &str, max_size: u64) -> rusqlite::Result<Lookup> {
    connection
        .prepare_cached(
            "SELECT octet_length(body), version, expires_at, iif(octet_length(body) <= ?3, body, NULL)
             FROM documents WHERE key = ?1 AND expires_at > ?2",
        )?
        .query_row((key, now(), max_size), |row| {
            // A body of the wrong type is a damaged document, which can still be deleted.
            let body = row.get_ref(3)?.as_bytes().unwrap_or_default().into();
            let record = Record { version: row.get(1)?, expires_at: row.get(2)?, body };
            Ok(if row.get::<_, u64>(0)? <= max_size { Lookup::Record(record) } else { Lookup::TooLarge })
        })
        .optional()
        .map(|found| found.unwrap_or(Lookup::Nothing))
}
