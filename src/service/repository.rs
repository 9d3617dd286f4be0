//! Load, apply, and replace if the version is unchanged.

use std::future::ready;
use std::time::{Duration, SystemTime};

use tokio::sync::{Mutex, MutexGuard};
use tokio::time::{Instant, sleep, timeout};

use super::document::{decode, encode};
use super::{Document, Failure, Id, Precondition, budget};
use crate::store::{ANY_SIZE, Lookup, ReadIntent, Record, Store, millis_after};

/// The most changes, undos included, that a session takes.
pub(super) const MAX_CHANGES: u64 = 500;

/// The most bytes in a stored session, which only corrections full of stray text come near.
const MAX_BYTES: usize = 128 * 1024;

/// Work on a larger record is heavy. A shoe with a full table can be many times this size.
const SMALL_RECORD: u64 = 16 * 1024;

/// How long a request waits for a document that others are writing.
const MAX_WAIT: Duration = Duration::from_secs(10);
const LOCKS: usize = 4096;

/// A document as it is in the store.
#[derive(Clone, Debug)]
pub struct Versioned<T> {
    pub id: Id,
    pub version: u64,
    pub expires_at: SystemTime,
    pub value: T,
    /// Of the request that created it, if that could be retried.
    pub(super) fingerprint: Option<Id>,
}

/// What makes a retry create nothing: the id that its key stands for, and what it asks for.
#[derive(Clone, Copy, Debug)]
pub struct Idempotency {
    pub id: Id,
    pub fingerprint: Id,
}

/// Why a document that was found is left as it is.
#[derive(Debug)]
pub enum Rejection<E> {
    Stale,
    TooManyChanges,
    Refused(E),
}

#[derive(Debug)]
pub enum WriteError<T, E> {
    Failed(Failure),
    Rejected(Rejection<E>, Box<Versioned<T>>),
}

impl<T, E, F: Into<Failure>> From<F> for WriteError<T, E> {
    fn from(failure: F) -> Self {
        Self::Failed(failure.into())
    }
}

pub struct Repository {
    store: Store,
    lifetime: Duration,
    /// Writes to one document queue here. The store's version check alone would keep them all, but
    /// n of them at once would take n² tries.
    write_locks: Box<[Mutex<()>]>,
}

impl Repository {
    /// Documents live for `lifetime` after their last write.
    pub fn new(store: Store, lifetime: Duration) -> Self {
        Self { store, lifetime, write_locks: (0..LOCKS).map(|_| Mutex::new(())).collect() }
    }

    pub async fn check(&self) -> Result<(), Failure> {
        Ok(self.store.check().await?)
    }

    pub async fn create<T: Document>(
        &self,
        value: T,
        idempotency: Option<Idempotency>,
    ) -> Result<Versioned<T>, Failure> {
        let fingerprint = idempotency.map(|idempotency| idempotency.fingerprint);
        loop {
            let id = idempotency.map_or_else(Id::random, |idempotency| Ok(idempotency.id))?;
            if let Some(expires_at) = self.insert(id, 1, &value, fingerprint).await? {
                return Ok(Versioned { id, version: 1, expires_at, value, fingerprint });
            }
            if let Some(idempotency) = idempotency
                && let Some(first) = self.created_before(idempotency).await?
            {
                return Ok(first);
            }
        }
    }

    /// What an earlier request with the same key created.
    pub async fn created_before<T: Document>(
        &self,
        Idempotency { id, fingerprint }: Idempotency,
    ) -> Result<Option<Versioned<T>>, Failure> {
        match self.get::<T>(id).await {
            Ok(first) if first.fingerprint == Some(fingerprint) => Ok(Some(first)),
            Ok(_) => Err(Failure::KeyReused),
            Err(Failure::NotFound) => Ok(None),
            Err(failure) => Err(failure),
        }
    }

    /// Stores a new document and returns when it expires, or `None` if the id is taken.
    pub(super) async fn insert<T: Document>(
        &self,
        id: Id,
        version: u64,
        value: &T,
        fingerprint: Option<Id>,
    ) -> Result<Option<SystemTime>, Failure> {
        let record = self.record(version, encode(value, fingerprint)?);
        let expires_at = system_time(record.expires_at);
        Ok(self.store.create(&key::<T>(id), record).await?.then_some(expires_at))
    }

    pub async fn get<T: Document>(&self, id: Id) -> Result<Versioned<T>, Failure> {
        let (record, ()) = self.load(&key::<T>(id), ReadIntent::Read, || ready(Ok(()))).await?;
        decode_record(id, record)
    }

    /// Reads a record while it holds what `lock` gives. A large one is read only once the request
    /// has its turn for heavy work, and the lock is let go during the wait for that.
    async fn load<Guard, Lock: Future<Output = Result<Guard, Failure>>>(
        &self,
        key: &str,
        intent: ReadIntent,
        lock: impl Fn() -> Lock,
    ) -> Result<(Record, Guard), Failure> {
        loop {
            let guard = lock().await?;
            let max_size = if budget::is_light() { SMALL_RECORD } else { ANY_SIZE };
            match self.store.look_up(key, intent, max_size).await? {
                Lookup::Nothing => return Err(Failure::NotFound),
                Lookup::Record(record) => return Ok((record, guard)),
                Lookup::TooLarge => drop(guard),
            }
            budget::heavy().await;
        }
    }

    async fn lock(&self, id: Id) -> Result<MutexGuard<'_, ()>, Failure> {
        let lock = self.write_locks[id.bucket(LOCKS)].lock();
        timeout(MAX_WAIT, lock).await.map_err(|_| Failure::Contended)
    }

    /// Applies a change. `apply` must leave the document as it was when it refuses, and is run
    /// again on the newer document if another replica's write came first.
    pub async fn change<T: Document, E>(
        &self,
        id: Id,
        precondition: &Precondition,
        mut apply: impl FnMut(&mut T) -> Result<(), E>,
    ) -> Result<Versioned<T>, WriteError<T, E>> {
        let (key, deadline) = (key::<T>(id), Instant::now() + MAX_WAIT);
        loop {
            let (record, lock) = self.load(&key, ReadIntent::Write, || self.lock(id)).await?;
            let mut current = allowed::<T, E>(precondition, decode_record(id, record)?)?;
            if T::IS_CAPPED && current.version > MAX_CHANGES {
                return Err(WriteError::Rejected(Rejection::TooManyChanges, Box::new(current)));
            }
            if let Err(refusal) = apply(&mut current.value) {
                return Err(WriteError::Rejected(Rejection::Refused(refusal), Box::new(current)));
            }
            let record =
                self.record(current.version + 1, encode(&current.value, current.fingerprint)?);
            if T::IS_CAPPED && record.body.len() > MAX_BYTES {
                drop((current, record, lock));
                let unchanged = Box::new(self.get(id).await?);
                return Err(WriteError::Rejected(Rejection::TooManyChanges, unchanged));
            }
            let (version, expires_at) = (record.version, system_time(record.expires_at));
            if self.store.replace(&key, current.version, record).await? {
                return Ok(Versioned { version, expires_at, ..current });
            }
            back_off(deadline).await?;
        }
    }

    /// A damaged document can be deleted too. One that a newer release wrote is left alone.
    pub async fn delete<T: Document, E>(
        &self,
        id: Id,
        precondition: &Precondition,
    ) -> Result<(), WriteError<T, E>> {
        let (key, deadline) = (key::<T>(id), Instant::now() + MAX_WAIT);
        loop {
            let (record, _lock) = self.load(&key, ReadIntent::Write, || self.lock(id)).await?;
            let version = record.version;
            match decode_record::<T>(id, record) {
                Err(Failure::Damaged) if precondition.allows(version) => {}
                current => drop(allowed::<T, E>(precondition, current?)?),
            }
            if self.store.delete(&key, version).await? {
                return Ok(());
            }
            back_off(deadline).await?;
        }
    }

    /// Deletes a document if it cannot be read, even one that a newer release wrote.
    pub(super) async fn discard<T: Document>(&self, id: Id) -> Result<(), Failure> {
        let key = key::<T>(id);
        match self.load(&key, ReadIntent::Write, || self.lock(id)).await {
            Ok((record, _lock)) if decode::<T>(&record.body).is_err() => {
                Ok(self.store.delete(&key, record.version).await.map(drop)?)
            }
            Ok(_) | Err(Failure::NotFound) => Ok(()),
            Err(failure) => Err(failure),
        }
    }

    fn record(&self, version: u64, body: Vec<u8>) -> Record {
        Record { version, expires_at: millis_after(self.lifetime), body }
    }
}

/// The document, if `precondition` allows a write to its version.
fn allowed<T, E>(
    precondition: &Precondition,
    current: Versioned<T>,
) -> Result<Versioned<T>, WriteError<T, E>> {
    if precondition.allows(current.version) {
        Ok(current)
    } else {
        Err(WriteError::Rejected(Rejection::Stale, Box::new(current)))
    }
}

fn decode_record<T: Document>(id: Id, record: Record) -> Result<Versioned<T>, Failure> {
    let (value, fingerprint) = decode(&record.body)?;
    Ok(Versioned {
        id,
        version: record.version,
        expires_at: system_time(record.expires_at),
        value,
        fingerprint,
    })
}

/// Waits a random moment after a lost race, so that the racers fall out of step.
async fn back_off(deadline: Instant) -> Result<(), Failure> {
    sleep(Duration::from_millis(fastrand::u64(0..4))).await;
    if Instant::now() < deadline { Ok(()) } else { Err(Failure::Contended) }
}

fn key<T: Document>(id: Id) -> String {
    format!("{}:{id}", T::KIND)
}

fn system_time(millis: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(millis)
}
