//! The open connections, and which of them gives way to a new one at the cap.

use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

/// A connection that has been idle for less than this may have a request on its way.
const GRACE: Duration = Duration::from_millis(250);
/// How often a new connection looks for an idle one.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long it waits for one that was told to close, before it looks for another.
const CLOSE_WAIT: Duration = Duration::from_secs(1);
/// In place of a time, while a handler is working on a request.
const BUSY: u64 = u64::MAX;

/// One connection. It is idle whenever no handler runs for it: while the client sends a request or
/// reads an answer, and while a request waits for room in the budget.
pub struct ClientConnection {
    pub peer: IpAddr,
    pub told_to_close: Notify,
    opened: Instant,
    /// Microseconds after `opened`. It is written twice for each request, and so takes no lock.
    idle_since: AtomicU64,
    /// Shared by all: a new connection is waiting, and none is idle enough to give way.
    permit_wanted: Arc<AtomicBool>,
    _permit: OwnedSemaphorePermit,
}

impl ClientConnection {
    pub fn set_busy(&self) {
        self.idle_since.store(BUSY, Relaxed);
    }

    pub fn set_idle(&self, now: Instant) {
        self.idle_since.store(now.duration_since(self.opened).as_micros() as u64, Relaxed);
    }

    pub fn idle_since(&self) -> Option<Instant> {
        let micros = self.idle_since.load(Relaxed);
        (micros != BUSY).then(|| self.opened + Duration::from_micros(micros))
    }

    /// Whether the current answer should be the last, so that a new connection gets this permit.
    pub fn must_close_after_answer(&self) -> bool {
        self.permit_wanted.load(Relaxed) && self.permit_wanted.swap(false, Relaxed)
    }
}

pub struct Connections {
    cap: u32,
    permits: Arc<Semaphore>,
    /// Those that have not been told to close, and some that have ended.
    open: Vec<Weak<ClientConnection>>,
    permit_wanted: Arc<AtomicBool>,
}

impl Connections {
    pub fn new(cap: u32) -> Self {
        let permits = Arc::new(Semaphore::new(cap as usize));
        Self { cap, permits, open: Vec::new(), permit_wanted: Arc::default() }
    }

    pub fn are_at_the_cap(&self) -> bool {
        self.permits.available_permits() == 0
    }

    pub async fn admit(&mut self, peer: IpAddr) -> Arc<ClientConnection> {
        let permit = loop {
            let is_closing = self.are_at_the_cap() && self.make_room();
            let wait = if is_closing { CLOSE_WAIT } else { POLL_INTERVAL };
            if let Ok(Ok(permit)) = timeout(wait, Arc::clone(&self.permits).acquire_owned()).await {
                break permit;
            }
        };
        self.permit_wanted.store(false, Relaxed);
        let connection = Arc::new(ClientConnection {
            // A socket that takes both kinds of address gives IPv4 ones in IPv6's form.
            peer: peer.to_canonical(),
            told_to_close: Notify::new(),
            opened: Instant::now(),
            idle_since: AtomicU64::new(0),
            permit_wanted: Arc::clone(&self.permit_wanted),
            _permit: permit,
        });
        if self.open.len() >= 2 * self.cap as usize {
            self.open.retain(|other| other.strong_count() > 0);
        }
        self.open.push(Arc::downgrade(&connection));
        connection
    }

    /// Closes the connection that has been idle longest, and returns true. If none is idle enough,
    /// the next one to be answered is closed instead.
    pub fn make_room(&mut self) -> bool {
        let open = self.open.iter().enumerate();
        let idle = open.filter_map(|(index, other)| Some((other.upgrade()?.idle_since()?, index)));
        let longest = idle.min().filter(|(since, _)| since.elapsed() >= GRACE);
        match longest.and_then(|(_, index)| self.open.swap_remove(index).upgrade()) {
            Some(connection) => connection.told_to_close.notify_one(),
            None => self.permit_wanted.store(true, Relaxed),
        }
        longest.is_some()
    }

    /// Resolves when the requests in flight have finished, and every connection has ended.
    pub async fn close_all(self) {
        for connection in self.open.iter().filter_map(Weak::upgrade) {
            connection.told_to_close.notify_one();
        }
        drop(self.permits.acquire_many(self.cap).await);
    }
}
