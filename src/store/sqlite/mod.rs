//! The embedded store. One thread reads and one writes, so the async threads never block.

mod schema;
mod writer;

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension};
use tokio::sync::oneshot;

use self::writer::Write;
use super::{Record, StoreError, now};

/// The most jobs that wait for a thread. Past it the store says at once that it is overloaded.
const QUEUE: usize = 4096;
/// The most jobs in one transaction.
const BATCH: usize = 512;
/// How long a caller waits for a thread, which a stalled disk can hold up for good.
const DEADLINE: Duration = Duration::from_secs(5);

type Reply<T> = oneshot::Sender<Result<T, StoreError>>;

pub struct Sqlite {
    // The reader stops first, so that the writer closes last and folds the log into the database.
    reader: Worker<String, Option<Record>>,
    writer: Worker<Write, bool>,
}

impl Sqlite {
    pub fn open(path: &Path, capacity: u64) -> Result<Self, String> {
        let for_writing = schema::open(path)?;
        let for_reading = schema::connect(path).map_err(|error| error.to_string())?;
        Ok(Self {
            reader: Worker::spawn("sqlite-reader", move |jobs| read_all(&for_reading, &jobs))?,
            writer: Worker::spawn("sqlite-writer", move |jobs| {
                writer::run(for_writing, &jobs, capacity)
            })?,
        })
    }

    pub async fn get(&self, key: &str) -> Result<Option<Record>, StoreError> {
        self.reader.ask(key.into(), StoreError::Unavailable).await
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
        self.writer.ask(write, StoreError::OutcomeUnknown).await
    }
}

/// Reads whatever has queued in one transaction, which takes the locks once. The transaction starts
/// after the reads were asked for, so each sees every write that was acknowledged before it.
fn read_all(connection: &Connection, jobs: &Receiver<(String, Reply<Option<Record>>)>) {
    while let Ok(first) = jobs.recv() {
        let batch = batch(first, jobs);
        // Without it, each read makes its own transaction and reports its own failure.
        let _transaction = connection.unchecked_transaction();
        for (key, reply) in batch {
            let record =
                read(connection, &key).map_err(|error| StoreError::Unavailable(error.to_string()));
            // A caller that has gone needs no answer.
            let _ = reply.send(record);
        }
    }
}

fn batch<Job>(first: Job, queued: &Receiver<Job>) -> Vec<Job> {
    std::iter::once(first).chain(queued.try_iter()).take(BATCH).collect()
}

fn read(connection: &Connection, key: &str) -> rusqlite::Result<Option<Record>> {
    connection
        .prepare_cached(
            "SELECT version, expires_at, body FROM documents WHERE key = ?1 AND expires_at > ?2",
        )?
        .query_row((key, now()), |row| {
            Ok(Record { version: row.get(0)?, expires_at: row.get(1)?, body: row.get(2)? })
        })
        .optional()
}

/// A thread behind a bounded queue. Dropping it lets the thread finish what is queued.
struct Worker<Job, Answer> {
    // Fields drop in order: the queue closes, and then the thread is joined.
    queue: SyncSender<(Job, Reply<Answer>)>,
    _thread: Joined,
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl<Job: Send + 'static, Answer: Send + 'static> Worker<Job, Answer> {
    fn spawn(
        name: &str,
        work: impl FnOnce(Receiver<(Job, Reply<Answer>)>) + Send + 'static,
    ) -> Result<Self, String> {
        let (queue, jobs) = mpsc::sync_channel(QUEUE);
        let thread = thread::Builder::new().name(name.into()).spawn(|| work(jobs));
        Ok(Self { queue, _thread: Joined(Some(thread.map_err(|error| error.to_string())?)) })
    }

    /// `unanswered` makes the error for a job that was queued and never heard of again.
    async fn ask(
        &self,
        job: Job,
        unanswered: fn(String) -> StoreError,
    ) -> Result<Answer, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.queue
            .try_send((job, reply))
            .map_err(|error| StoreError::Unavailable(error.to_string()))?;
        match tokio::time::timeout(DEADLINE, answer).await {
            Ok(Ok(answer)) => answer,
            Ok(Err(_)) | Err(_) => Err(unanswered("SQLite did not answer in time".into())),
        }
    }
}
