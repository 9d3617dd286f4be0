//! The embedded store. One thread takes plain reads, and another takes writes and the reads that
//! start them, so the async threads never block.

mod backup;
mod database;
mod error;
mod reader;
mod reserve;
mod schema;
mod sweeper;
mod write;
mod writer;

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::sync::oneshot;

pub use self::backup::{Lost, back_up};
use self::database::Database;
use self::reader::Read;
use self::write::Write;
use self::writer::Job;
use super::{Capacity, Found, Purpose, Record, StoreError};

/// The most jobs that wait for a thread. Past it the store says at once that it is overloaded.
const QUEUE: usize = 4096;
/// The most jobs in one transaction.
const BATCH: usize = 512;
/// How long a caller waits for a thread, which a stalled disk can hold up for good.
const DEADLINE: Duration = Duration::from_secs(5);

type Reply<T> = oneshot::Sender<Result<T, StoreError>>;

pub struct Sqlite {
    // The reader stops first, so that the writer closes last and folds the log into the database.
    // A database in memory has one connection, and so no reader.
    reader: Option<Worker<Read>>,
    writer: Worker<Job>,
}

impl Sqlite {
    pub fn open(path: &Path, capacity: Capacity) -> Result<Self, String> {
        let database = Database::on_disk(path, capacity)?;
        let for_reading = schema::connect(path).map_err(|error| error.to_string())?;
        let reader = Worker::spawn("sqlite-reader", move |jobs| reader::run(&for_reading, &jobs))?;
        Self::start(database, Some(reader))
    }

    pub fn in_memory(capacity: Capacity) -> Result<Self, String> {
        Self::start(Database::in_memory(capacity).map_err(|error| error.to_string())?, None)
    }

    fn start(database: Database, reader: Option<Worker<Read>>) -> Result<Self, String> {
        let writer = Worker::spawn("sqlite-writer", move |jobs| writer::run(database, &jobs))?;
        Ok(Self { reader, writer })
    }

    /// Every commit empties the reader's cache but not the writer's. So a read for a write goes to
    /// the writer, where it also leaves the pages that the write will need.
    pub async fn look_up(
        &self,
        key: &str,
        purpose: Purpose,
        max_size: u64,
    ) -> Result<Found, StoreError> {
        let read = |reply| Read { key: key.into(), max_size, reply };
        match (purpose, &self.reader) {
            (Purpose::Read, Some(reader)) => reader.ask(read, StoreError::Unavailable).await,
            (Purpose::Read, None) | (Purpose::Write, _) => {
                self.writer.ask(|reply| Job::Read(read(reply)), StoreError::Unavailable).await
            }
        }
    }

    pub async fn create(&self, key: &str, record: Record) -> Result<bool, StoreError> {
        self.write(Write::Create { key: key.into(), record }).await
    }

    pub async fn replace(
        &self,
        key: &str,
        version: u64,
        record: Record,
    ) -> Result<bool, StoreError> {
        self.write(Write::Replace { key: key.into(), version, record }).await
    }

    pub async fn delete(&self, key: &str, version: u64) -> Result<bool, StoreError> {
        self.write(Write::Delete { key: key.into(), version }).await
    }

    pub async fn check(&self) -> Result<(), StoreError> {
        self.write(Write::Check).await.map(drop)
    }

    async fn write(&self, write: Write) -> Result<bool, StoreError> {
        self.writer.ask(|reply| Job::Write(write, reply), StoreError::OutcomeUnknown).await
    }
}

fn batch<Job>(first: Job, queued: &Receiver<Job>) -> Vec<Job> {
    std::iter::once(first).chain(queued.try_iter()).take(BATCH).collect()
}

/// A thread behind a bounded queue. Dropping it lets the thread finish what is queued.
struct Worker<Job> {
    // Fields drop in order: the queue closes, and then the thread is joined.
    queue: SyncSender<Job>,
    _thread: Joined,
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl<Job: Send + 'static> Worker<Job> {
    fn spawn(
        name: &str,
        work: impl FnOnce(Receiver<Job>) + Send + 'static,
    ) -> Result<Self, String> {
        let (queue, jobs) = mpsc::sync_channel(QUEUE);
        let thread = thread::Builder::new().name(name.into()).spawn(|| work(jobs));
        Ok(Self { queue, _thread: Joined(Some(thread.map_err(|error| error.to_string())?)) })
    }

    /// `unanswered` makes the error for a job that was queued and never heard of again.
    async fn ask<T>(
        &self,
        job: impl FnOnce(Reply<T>) -> Job,
        unanswered: fn(String) -> StoreError,
    ) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.queue
            .try_send(job(reply))
            .map_err(|error| StoreError::Unavailable(error.to_string()))?;
        match tokio::time::timeout(DEADLINE, answer).await {
            Ok(Ok(answer)) => answer,
            Ok(Err(_)) | Err(_) => Err(unanswered("SQLite did not answer in time".into())),
        }
    }
}
