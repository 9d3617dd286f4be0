//! The one writer. It commits whatever has queued as one transaction, so that many writes share
//! one flush to disk, and answers only after that flush.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::database::Database;
use super::mutation::Mutation;
use super::reader::{self, ReadJob};
use super::sweeper::{Sweeper, Swept};
use super::{ReplySender, batch};
use crate::store::StoreError;

const SWEEP_EVERY: Duration = Duration::from_secs(1);

pub enum Job {
    Read(ReadJob),
    Write(Mutation, ReplySender<bool>),
}

pub fn run(database: Database, jobs: &Receiver<Job>) {
    let mut writer = Writer { database, sweeper: Sweeper::default() };
    let mut next_sweep = Instant::now();
    loop {
        match jobs.recv_timeout(next_sweep.saturating_duration_since(Instant::now())) {
            Ok(first) => writer.work(batch(first, jobs)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if next_sweep <= Instant::now() && writer.sweep() != Swept::MoreDue {
            next_sweep = Instant::now() + SWEEP_EVERY;
        }
    }
}

struct Writer {
    database: Database,
    sweeper: Sweeper,
}

impl Writer {
    /// The reads go first: they see only what is committed, and their callers work during the flush.
    fn work(&mut self, jobs: Vec<Job>) {
        let (mut reads, mut writes) = (Vec::new(), Vec::new());
        for job in jobs {
            match job {
                Job::Read(read) => reads.push(read),
                Job::Write(write, reply) => writes.push((write, reply)),
            }
        }
        if !reads.is_empty() {
            reader::answer(self.database.connection(), reads);
        }
        while !writes.is_empty() {
            writes = self.commit(writes);
        }
    }

    /// Expired rows do not count against the capacity, so they go before a write is refused.
    /// Returns the writes that such a sweep may have made room for.
    fn commit(
        &mut self,
        batch: Vec<(Mutation, ReplySender<bool>)>,
    ) -> Vec<(Mutation, ReplySender<bool>)> {
        let (writes, replies): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        let outcomes = self.database.commit(&writes);
        let swept = outcomes.contains(&Err(StoreError::Full)) && self.sweep() != Swept::Nothing;
        let mut again = Vec::new();
        for ((write, reply), outcome) in writes.into_iter().zip(replies).zip(outcomes) {
            if swept && outcome == Err(StoreError::Full) {
                again.push((write, reply));
            } else {
                // A caller that has gone needs no answer.
                let _ = reply.send(outcome);
            }
        }
        again
    }

    fn sweep(&mut self) -> Swept {
        self.sweeper.sweep(&mut self.database)
    }
}
