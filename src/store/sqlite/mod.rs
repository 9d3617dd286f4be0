//! The embedded store. One thread takes plain reads, and another takes writes and the reads that
//! start them, so the async threads never block.

mod backup;
mod database;
mod error;
mod mutation;
mod reader;
mod reserve;
mod schema;
mod sweeper;
mod writer;

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::sync::oneshot;

pub use self::backup::{LostDocuments, back_up};
use self::database::Database;
use self::mutation::Mutation;
use self::reader::ReadJob;
use self::writer::Job;
use super::{BoxError, Capacity, Lookup, ReadIntent, StoreError, Write};

/// The most jobs that wait for a thread. Past it the store says at once that it is overloaded.
const QUEUE: usize = 4096;
/// The most jobs in one transaction.
const BATCH: usize = 512;
/// How long a caller waits for a thread, which a stalled disk can hold up for good.
const DEADLINE: Duration = Duration::from_secs(5);

type ReplySender<T> = oneshot::Sender<Result<T, StoreError>>;

pub struct Sqlite {
    // The reader stops first, so that the writer closes last and folds the log into the database.
    // A database in memory has one connection, and so no reader.
    reader: Option<Worker<ReadJob>>,
    writer: Worker<Job>,
}

impl Sqlite {
    pub fn open(path: &Path, capacity: Capacity) -> Result<Self, BoxError> {
        let database = Database::on_disk(path, capacity)?;
        let for_reading = schema::connect(path)?;
        let reader = Worker::spawn("sqlite-reader", move |jobs| reader::run(&for_reading, &jobs))?;
        Self::start(database, Some(reader))
    }

    pub fn in_memory(capacity: Capacity) -> Result<Self, BoxError> {
        Self::start(Database::in_memory(capacity)?, None)
    }

    fn start(database: Database, reader: Option<Worker<ReadJob>>) -> Result<Self, BoxError> {
        let writer = Worker::spawn("sqlite-writer", move |jobs| writer::run(database, &jobs))?;
        Ok(Self { reader, writer })
    }

    /// Every commit empties the reader's cache but not the writer's. So a read for a write goes to
    /// the writer, where it also leaves the pages that the write will need.
    pub async fn look_up(
        &self,
        key: &str,
        intent: ReadIntent,
        max_size: u64,
    ) -> Result<Lookup, StoreError> {
        let read = |reply| ReadJob { key: key.into(), max_size, reply };
        match (intent, &self.reader) {
            (ReadIntent::Read, Some(reader)) => reader.ask(read, StoreError::Unavailable).await,
            (ReadIntent::Read, None) | (ReadIntent::Write, _) => {
                self.writer.ask(|reply| Job::Read(read(reply)), StoreError::Unavailable).await
            }
        }
    }

    pub(super) async fn write(&self, key: &str, write: Write) -> Result<bool, StoreError> {
        let job = |reply| Job::Write(Mutation::Write(key.into(), write), reply);
        self.writer.ask(job, StoreError::OutcomeUnknown).await
    }
}

fn batch<Job>(first: Job, queued: &Receiver<Job>) -> Vec<Job> {
    std::iter::once(first).chain(queued.try_iter()).take(BATCH).collect()
}

/// A thread behind a bounded queue. Dropping it lets the thread finish what is queued.
struct Worker<Job> {
    // Fields drop in order: the queue closes, and then the thread is joined.
    queue: SyncSender<Job>,
    _thread: JoinOnDrop,
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl<Job: Send + 'static> Worker<Job> {
    fn spawn(
        name: &str,
        work: impl FnOnce(Receiver<Job>) + Send + 'static,
    ) -> Result<Self, BoxError> {
        let (queue, jobs) = mpsc::sync_channel(QUEUE);
        let thread = thread::Builder::new().name(name.into()).spawn(|| work(jobs));
        Ok(Self { queue, _thread: JoinOnDrop(Some(thread?)) })
    }

    /// `unanswered` makes the error for a job that was queued and never heard of again.
    async fn ask<T>(
        &self,
        job: impl FnOnce(ReplySender<T>) -> Job,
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
