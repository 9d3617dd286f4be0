//! The one writer. It commits whatever has queued as one transaction, so that many writes share
//! one flush to disk, and answers only after that flush.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rusqlite::{Connection, TransactionBehavior, ffi};

use super::reader::{self, Read};
use super::{Reply, batch};
use crate::store::{Record, StoreError, now};

/// The most expired rows removed at a time, so that a sweep never holds up the writes for long.
const SWEEP: usize = 500;
const SWEEP_EVERY: Duration = Duration::from_secs(1);

pub enum Job {
    Read(Read),
    Write(Write, Reply<bool>),
}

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
    /// Takes the write lock and changes nothing.
    Check,
}

pub fn run(mut connection: Connection, jobs: &Receiver<Job>, capacity: u64) {
    let mut next_sweep = Instant::now();
    loop {
        match jobs.recv_timeout(next_sweep.saturating_duration_since(Instant::now())) {
            Ok(first) => work(&mut connection, batch(first, jobs), capacity),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if next_sweep <= Instant::now() {
            let swept =
                sweep(&connection).inspect_err(|error| tracing::debug!(%error, "sweep failed"));
            if !swept.is_ok_and(|rows| rows >= SWEEP) {
                next_sweep = Instant::now() + SWEEP_EVERY;
            }
        }
    }
}

/// The reads go first: they see only what is committed, and their callers work during the flush.
fn work(connection: &mut Connection, jobs: Vec<Job>, capacity: u64) {
    let (mut reads, mut writes) = (Vec::new(), Vec::new());
    for job in jobs {
        match job {
            Job::Read(read) => reads.push(read),
            Job::Write(write, reply) => writes.push((write, reply)),
        }
    }
    if !reads.is_empty() {
        reader::answer(connection, reads);
    }
    if !writes.is_empty() {
        commit(connection, writes, capacity);
    }
}

fn commit(connection: &mut Connection, batch: Vec<(Write, Reply<bool>)>, capacity: u64) {
    let answers = connection.transaction_with_behavior(TransactionBehavior::Immediate).and_then(
        |transaction| {
            let answers = batch.iter().map(|(write, _)| apply(&transaction, write, capacity));
            let answers = answers.collect::<rusqlite::Result<Vec<_>>>()?;
            transaction.commit().map(|()| answers)
        },
    );
    let answers = answers.unwrap_or_else(|error| vec![Err(failure(&error)); batch.len()]);
    for ((_, reply), answer) in batch.into_iter().zip(answers) {
        let _ = reply.send(answer);
    }
}

/// A failed transaction is rolled back, unless it was written whole and only its flush failed.
fn failure(error: &rusqlite::Error) -> StoreError {
    match error.sqlite_error().map(|error| error.extended_code.get()) {
        Some(ffi::SQLITE_IOERR_FSYNC) => StoreError::OutcomeUnknown(error.to_string()),
        _ => StoreError::Unavailable(error.to_string()),
    }
}

/// The outer error spoils the whole transaction; the inner one is this write's alone.
fn apply(
    connection: &Connection,
    write: &Write,
    capacity: u64,
) -> rusqlite::Result<Result<bool, StoreError>> {
    let changed = match write {
        Write::Create { .. } if !has_room(connection, capacity)? => {
            return Ok(Err(StoreError::Full));
        }
        Write::Create { key, record } => connection
            .prepare_cached(
                "INSERT INTO documents (key, version, expires_at, sweep_at, body) VALUES (?1, ?2, ?3, ?3, ?4)
                 ON CONFLICT (key) DO UPDATE SET version = ?2, expires_at = ?3, body = ?4
                 WHERE expires_at <= ?5",
            )?
            .execute((key, record.version, record.expires_at, &record.body, now()))?,
        Write::Replace { key, version, record } => connection
            .prepare_cached(
                "UPDATE documents SET version = ?2, expires_at = ?3, body = ?4
                 WHERE key = ?1 AND version = ?5 AND expires_at > ?6",
            )?
            .execute((key, record.version, record.expires_at, &record.body, version, now()))?,
        Write::Delete { key, version } => connection
            .prepare_cached(
                "DELETE FROM documents WHERE key = ?1 AND version = ?2 AND expires_at > ?3",
            )?
            .execute((key, version, now()))?,
        Write::Check => 0,
    };
    Ok(Ok(changed == 1))
}

/// Expired rows do not count against the capacity, so they go before a create is refused.
fn has_room(connection: &Connection, capacity: u64) -> rusqlite::Result<bool> {
    let mut count = connection.prepare_cached("SELECT documents FROM census")?;
    while count.query_row([], |row| row.get::<_, u64>(0))? >= capacity {
        if sweep(connection)? == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Takes some of the rows that are due: removes the expired ones, and puts off those that were
/// renewed. Returns how many it took.
fn sweep(connection: &Connection) -> rusqlite::Result<usize> {
    const DUE: &str = "rowid IN (SELECT rowid FROM documents WHERE sweep_at <= ?1 LIMIT ?2)";
    let statements = [
        format!("DELETE FROM documents WHERE {DUE} AND expires_at <= ?1"),
        format!("UPDATE documents SET sweep_at = expires_at WHERE {DUE} AND expires_at > ?1"),
    ];
    statements.iter().map(|sql| connection.prepare_cached(sql)?.execute((now(), SWEEP))).sum()
}
