//! One budget of memory and processor time, with a share for each caller.
//!
//! A small request needs neither, since the cap on connections bounds those. Any other holds a
//! [`Permit`] for the memory that it may take, until its answer is sent. Heavy work also waits for
//! its caller's turn, and then runs on a blocking thread, where it holds up no async worker.
//!
//! Each caller waits in queues of its own, so whoever asks for too much delays only itself.

use std::cell::Cell;
use std::future::poll_fn;
use std::panic::resume_unwind;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::task::Poll;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::{Mutex, MutexGuard, Notify, Semaphore, SemaphorePermit};
use tokio::task::yield_now;

/// The threads for heavy work. One caller has at most one of them, and each may take tens of
/// megabytes for the history of the largest shoe.
const THREADS: usize = 2;

/// What a request waits for room for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// A large body, which arrives as slowly as its client likes.
    Upload,
    /// The work on a small document.
    Document,
    /// Heavy work, which may leave a large answer to send.
    Turn,
}

impl Purpose {
    /// The bytes that all callers may hold together before this need has to wait. The limits rise,
    /// so that uploads cannot keep documents out, and neither can keep out the turns that end them.
    fn limit(self) -> usize {
        match self {
            Self::Upload => 32 << 20,
            Self::Document => 44 << 20,
            Self::Turn => 48 << 20,
        }
    }
}

pub struct Budget {
    /// The bytes that all callers hold.
    held: AtomicUsize,
    released: Notify,
    turns: Semaphore,
    /// Only its blocking threads are used. The allocator keeps for each thread the most that it has
    /// ever needed, so heavy work must not wander over the many threads of the main runtime's pool.
    pool: Runtime,
    accounts: Box<[Account]>,
}

#[derive(Default)]
struct Account {
    held: AtomicUsize,
    /// One for each [`Purpose`]. Only the request at the front of a queue watches for room.
    queues: [Mutex<()>; 3],
}

impl Budget {
    /// A budget for callers that are numbered from 0. It lasts as long as the process.
    pub fn new(callers: usize) -> &'static Self {
        let mut pool = Builder::new_current_thread();
        pool.max_blocking_threads(THREADS).thread_keep_alive(Duration::from_hours(24));
        Box::leak(Box::new(Self {
            held: AtomicUsize::new(0),
            released: Notify::new(),
            turns: Semaphore::new(THREADS),
            pool: pool.build().expect("a runtime with no drivers needs nothing of the system"),
            accounts: (0..callers).map(|_| Account::default()).collect(),
        }))
    }

    pub fn share(&'static self, caller: usize) -> Share {
        Share { budget: self, account: &self.accounts[caller] }
    }
}

/// One caller's part of the budget.
#[derive(Clone, Copy)]
pub struct Share {
    budget: &'static Budget,
    account: &'static Account,
}

/// The front of a caller's queue for heavy work, and one of the threads that do it.
type WorkerPermit = (MutexGuard<'static, ()>, SemaphorePermit<'static>);

impl Share {
    /// A permit that holds nothing yet.
    pub fn permit(self) -> Permit {
        Permit { share: self, bytes: 0, turn: None }
    }

    /// A caller may take more while it holds under a third of what is free. Alone, it gets a
    /// quarter of the limit, and its share shrinks as others take theirs.
    fn has_room(self, purpose: Purpose) -> bool {
        3 * self.account.held.load(SeqCst) + self.budget.held.load(SeqCst) < purpose.limit()
    }

    async fn room_for(self, purpose: Purpose) {
        loop {
            let released = self.budget.released.notified();
            if self.has_room(purpose) {
                return;
            }
            released.await;
        }
    }

    async fn turn(self) -> WorkerPermit {
        let front = self.account.queues[Purpose::Turn as usize].lock().await;
        loop {
            self.room_for(Purpose::Turn).await;
            let thread = self.budget.turns.acquire().await.expect("the semaphore is never closed");
            // The turns that came first may have used the room up.
            if self.has_room(Purpose::Turn) {
                return (front, thread);
            }
        }
    }
}

/// What one request holds of its caller's share, until this is dropped.
pub struct Permit {
    share: Share,
    bytes: usize,
    turn: Option<WorkerPermit>,
}

tokio::task_local! {
    /// Set while a handler runs on an async worker: whether it has called [`heavy`].
    static WANTS_TURN: Cell<bool>;
}

/// Moves the rest of the request to a blocking thread, in its caller's turn. Hold no lock across
/// this, since the wait may be long.
pub async fn heavy() {
    if WANTS_TURN.try_with(|wants| wants.set(true)).is_ok() {
        yield_now().await;
    }
}

/// Whether this is a request that has not called [`heavy`].
pub fn is_light() -> bool {
    WANTS_TURN.try_with(|_| ()).is_ok()
}

impl Permit {
    /// Waits for room, and then holds `bytes` more.
    pub async fn reserve(&mut self, purpose: Purpose, bytes: usize) {
        let _front = self.share.account.queues[purpose as usize].lock().await;
        self.share.room_for(purpose).await;
        self.hold(self.bytes + bytes);
    }

    /// Waits for the caller's turn, unless this has it.
    pub async fn take_turn(&mut self) {
        if self.turn.is_none() {
            self.turn = Some(self.share.turn().await);
        }
    }

    /// Runs a handler on this task until it calls [`heavy`], and from there as [`Self::compute`].
    /// With a turn already taken, all of it is heavy.
    pub async fn run<F>(&mut self, mut handler: F) -> F::Output
    where
        F: Future<Output: Send> + Send + Unpin + 'static,
    {
        let while_light = poll_fn(|context| match handler.poll_unpin(context) {
            Poll::Pending if WANTS_TURN.with(Cell::get) => Poll::Ready(None),
            poll => poll.map(Some),
        });
        if self.turn.is_none()
            && let Some(output) = WANTS_TURN.scope(Cell::new(false), while_light).await
        {
            return output;
        }
        let runtime = Handle::current();
        Box::pin(self.compute(move || runtime.block_on(handler))).await
    }

    /// Runs `work` on a blocking thread, in the caller's turn. The permit then keeps the turn, so
    /// that no more is made before what this has made is counted.
    pub async fn compute<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        self.take_turn().await;
        // The turn goes with the work, which runs on even if this future is dropped.
        let turn = self.turn.take();
        let done = self.share.budget.pool.spawn_blocking(|| (work(), turn)).await;
        let (output, turn) = done.unwrap_or_else(|error| resume_unwind(error.into_panic()));
        self.turn = turn;
        output
    }

    /// Holds just `bytes`, which are in memory already and so do not wait, and ends any turn.
    pub fn hold(&mut self, bytes: usize) {
        if bytes != self.bytes {
            for held in [&self.share.account.held, &self.share.budget.held] {
                held.fetch_add(bytes.wrapping_sub(self.bytes), SeqCst);
            }
        }
        if std::mem::replace(&mut self.bytes, bytes) > bytes {
            self.share.budget.released.notify_waiters();
        }
        self.turn = None;
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.hold(0);
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::thread;

    use super::*;

    const MIB: usize = 1 << 20;

    /// Reserves a mebibyte at a time, until the caller would have to wait.
    fn all_it_can(share: Share, purpose: Purpose) -> Vec<Permit> {
        let next = || {
            let mut permit = share.permit();
            permit.reserve(purpose, MIB).now_or_never().map(|()| permit)
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn each_greedy_caller_gets_a_quarter_of_what_the_others_left() {
        let budget = Budget::new(3);
        let taken = [0, 1, 2].map(|caller| all_it_can(budget.share(caller), Purpose::Upload));
        assert_eq!(taken.each_ref().map(Vec::len), [8, 6, 5]);
        drop(taken);
        assert_eq!(all_it_can(budget.share(2), Purpose::Upload).len(), 8);
    }

    #[tokio::test]
    async fn a_caller_at_its_limit_of_uploads_still_gets_documents_and_then_a_turn() {
        let share = Budget::new(1).share(0);
        let (_uploads, mut late) = (all_it_can(share, Purpose::Upload), share.permit());
        let mut waiting = pin!(late.reserve(Purpose::Upload, MIB));
        assert_eq!((&mut waiting).now_or_never(), None);
        let mut documents = all_it_can(share, Purpose::Document);
        assert_eq!(documents.len(), 3);
        assert_eq!(documents[0].compute(|| 7).await, 7);
    }

    #[tokio::test]
    async fn a_turn_waits_for_its_callers_last_turn_and_unsent_answers_and_nobody_elses() {
        let budget = Budget::new(2);
        let [mut first, mut second, mut other] =
            [0, 0, 1].map(|caller| budget.share(caller).permit());
        first.compute(|| ()).await;
        assert!(budget.share(0).turn().now_or_never().is_none());
        other.compute(|| ()).await;
        first.hold(12 * MIB);
        assert!(budget.share(0).turn().now_or_never().is_none());
        tokio::join!(second.compute(|| ()), async { drop(first) });
    }

    #[tokio::test]
    async fn a_handler_leaves_the_async_worker_where_it_calls_heavy() {
        let place = || (thread::current().id(), is_light());
        let handler = Box::pin(async move {
            let before = place();
            heavy().await;
            heavy().await;
            [before, place()]
        });
        let [before, after] = Budget::new(1).share(0).permit().run(handler).await;
        assert_eq!(before, (thread::current().id(), true));
        assert!(after.0 != before.0 && !after.1);
    }
}
