//! One suite for every store. The Redis part needs `redis-server` on the path.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;
use tokio::task::JoinSet;

use super::{ANY_SIZE, Capacity, Lookup, ReadIntent, Record, Store, StoreError, millis_after};

struct Fixture {
    store: Arc<Store>,
    server: Option<Child>,
    _folder: TempDir,
}

impl Drop for Fixture {
    fn drop(&mut self) {
        if let Some(server) = &mut self.server {
            server.kill().and_then(|()| server.wait()).unwrap();
        }
    }
}

impl Store {
    async fn get(&self, key: &str, intent: ReadIntent) -> Result<Option<Record>, StoreError> {
        match self.look_up(key, intent, ANY_SIZE).await? {
            Lookup::Record(record) => Ok(Some(record)),
            Lookup::Nothing => Ok(None),
            Lookup::TooLarge => panic!("no record is that large"),
        }
    }
}

const RECORDS: u64 = 3;
const BYTES: usize = 1_000_000;

async fn open(url: &str, server: Option<Child>, folder: TempDir) -> Fixture {
    let capacity = Capacity { records: RECORDS, bytes: BYTES as u64 };
    let store = Arc::new(Store::open(&url.parse().unwrap(), capacity).await.unwrap());
    let fixture = Fixture { store, server, _folder: folder };
    let ready = async {
        while fixture.store.check().await.is_err() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), ready).await.unwrap();
    fixture
}

async fn memory() -> Fixture {
    open("memory", None, tempfile::tempdir().unwrap()).await
}

async fn sqlite() -> Fixture {
    let folder = tempfile::tempdir().unwrap();
    open(&format!("sqlite:{}", folder.path().join("test.db").display()), None, folder).await
}

async fn redis() -> Fixture {
    let folder = tempfile::tempdir().unwrap();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut server = Command::new("redis-server");
    server.args(["--bind", "127.0.0.1", "--port", &port.to_string()]).current_dir(&folder);
    open(
        &format!("redis://127.0.0.1:{port}"),
        Some(server.stdout(Stdio::null()).spawn().unwrap()),
        folder,
    )
    .await
}

fn record(version: u64, millis: u64) -> Record {
    let body = format!("\0\u{ff}' body {version}").into_bytes();
    Record { version, expires_at: millis_after(Duration::from_millis(millis)), body }
}

const LONG: u64 = 600_000;

async fn a_record_changes_only_at_its_version(store: &Arc<Store>) {
    let (first, second) = (record(1, LONG), record(2, LONG));
    assert_eq!(store.check().await, Ok(()));
    assert_eq!(store.replace("a", 1, second.clone()).await, Ok(false));
    assert_eq!(store.get("a", ReadIntent::Read).await, Ok(None));
    assert_eq!(store.create("a", first.clone()).await, Ok(true));
    assert_eq!(store.create("a", second.clone()).await, Ok(false));
    assert_eq!(store.replace("a", 2, second.clone()).await, Ok(false));
    assert_eq!(store.get("a", ReadIntent::Read).await, Ok(Some(first)));
    assert_eq!(store.replace("a", 1, second.clone()).await, Ok(true));
    assert_eq!(store.delete("a", 1).await, Ok(false));
    assert_eq!(store.get("a", ReadIntent::Read).await, Ok(Some(second)));
    assert_eq!(store.delete("a", 2).await, Ok(true));
    assert_eq!(
        (store.get("a", ReadIntent::Read).await, store.delete("a", 2).await),
        (Ok(None), Ok(false))
    );
}

async fn one_of_many_racing_writes_is_taken(store: &Arc<Store>) {
    store.create("a", record(1, LONG)).await.unwrap();
    let racer = |version| {
        let store = Arc::clone(store);
        async move { store.replace("a", 1, record(version, LONG)).await.unwrap().then_some(version) }
    };
    let taken: Vec<u64> =
        (2..66).map(racer).collect::<JoinSet<_>>().join_all().await.into_iter().flatten().collect();
    assert_eq!(taken, [store.get("a", ReadIntent::Read).await.unwrap().unwrap().version]);
}

async fn both_reads_see_the_last_write_among_others(store: &Arc<Store>) {
    let client = |key: &'static str| {
        let store = Arc::clone(store);
        async move {
            assert_eq!(store.get(key, ReadIntent::Write).await, Ok(None));
            store.create(key, record(1, LONG)).await.unwrap();
            for version in 1..50 {
                let next = record(version + 1, LONG);
                assert_eq!(store.replace(key, version, next.clone()).await, Ok(true));
                assert_eq!(store.get(key, ReadIntent::Write).await, Ok(Some(next.clone())));
                assert_eq!(store.get(key, ReadIntent::Read).await, Ok(Some(next)));
            }
        }
    };
    ["a", "b", "c"].map(client).into_iter().collect::<JoinSet<_>>().join_all().await;
}

async fn an_expired_record_is_absent_and_frees_its_place(store: &Arc<Store>) {
    store.create("brief", record(1, 1)).await.unwrap();
    store.create("shortened", record(1, LONG)).await.unwrap();
    assert_eq!(store.replace("shortened", 1, record(2, 1)).await, Ok(true));
    tokio::time::sleep(Duration::from_millis(50)).await;
    assert_eq!(
        (
            store.get("brief", ReadIntent::Read).await,
            store.get("shortened", ReadIntent::Read).await
        ),
        (Ok(None), Ok(None))
    );
    assert_eq!(store.replace("brief", 1, record(2, LONG)).await, Ok(false));
    assert_eq!(store.delete("brief", 1).await, Ok(false));
    for key in ["brief", "b", "c"] {
        assert_eq!(store.create(key, record(1, LONG)).await, Ok(true));
    }
}

async fn a_write_renews_a_record(store: &Arc<Store>) {
    // The write must come before the record expires, so a slow machine is given longer.
    let mut millis = 200;
    while !(store.create("a", record(1, millis)).await.unwrap()
        && store.replace("a", 1, record(2, LONG)).await.unwrap())
    {
        millis *= 2;
    }
    // Past the first expiry, and the sweep that follows it.
    tokio::time::sleep(Duration::from_millis(millis + 1100)).await;
    assert_eq!(
        store.get("a", ReadIntent::Read).await.unwrap().map(|record| record.version),
        Some(2)
    );
}

async fn a_full_store_refuses_only_new_records(store: &Arc<Store>) {
    for key in ["a", "b", "c"] {
        assert_eq!(store.create(key, record(1, LONG)).await, Ok(true));
    }
    assert_eq!(store.create("d", record(1, LONG)).await, Err(StoreError::Full));
    assert_eq!(store.replace("a", 1, record(2, LONG)).await, Ok(true));
    assert_eq!(store.delete("b", 1).await, Ok(true));
    assert_eq!(store.create("d", record(1, LONG)).await, Ok(true));
}

fn of_size(version: u64, millis: u64, percent: usize) -> Record {
    Record { body: vec![b'x'; BYTES / 100 * percent], ..record(version, millis) }
}

async fn the_last_tenth_of_the_bytes_is_for_records_that_exist(store: &Arc<Store>) {
    assert_eq!(store.create("a", of_size(1, LONG, 80)).await, Ok(true));
    assert_eq!(store.create("b", of_size(1, LONG, 15)).await, Err(StoreError::Full));
    assert_eq!(store.replace("a", 1, of_size(2, LONG, 95)).await, Ok(true));
    assert_eq!(store.replace("a", 2, of_size(3, LONG, 101)).await, Err(StoreError::Full));
    assert_eq!(store.replace("a", 1, of_size(3, LONG, 101)).await, Ok(false));
    assert_eq!(store.check().await, Ok(()));
    assert_eq!(store.replace("a", 2, of_size(3, LONG, 95)).await, Ok(true));
    assert_eq!(store.replace("a", 3, of_size(4, LONG, 70)).await, Ok(true));
    assert_eq!(store.create("b", of_size(1, LONG, 15)).await, Ok(true));
}

async fn bytes_are_freed_by_deletion_and_by_expiry(store: &Arc<Store>) {
    store.create("lasting", record(1, LONG)).await.unwrap();
    assert_eq!(store.create("a", of_size(1, LONG, 80)).await, Ok(true));
    assert_eq!(store.delete("a", 1).await, Ok(true));
    assert_eq!(store.create("b", of_size(1, 1, 80)).await, Ok(true));
    tokio::time::sleep(Duration::from_millis(50)).await;
    assert_eq!(store.replace("lasting", 1, of_size(2, LONG, 80)).await, Ok(true));
    assert_eq!(store.create("c", of_size(1, LONG, 80)).await, Err(StoreError::Full));
}

async fn a_record_over_the_size_asked_for_is_not_read(store: &Arc<Store>) {
    let (record, size) = (of_size(1, LONG, 1), 10_000);
    store.create("a", record.clone()).await.unwrap();
    for intent in [ReadIntent::Read, ReadIntent::Write] {
        let whole = Lookup::Record(record.clone());
        assert_eq!(store.look_up("a", intent, size).await, Ok(whole));
        assert_eq!(store.look_up("a", intent, size - 1).await, Ok(Lookup::TooLarge));
        assert_eq!(store.look_up("b", intent, 0).await, Ok(Lookup::Nothing));
    }
}

macro_rules! on_every_store {
    ($($test:ident),*) => {$(
        mod $test {
            #[tokio::test]
            async fn sqlite() {
                super::$test(&super::sqlite().await.store).await;
            }

            #[tokio::test]
            async fn memory() {
                super::$test(&super::memory().await.store).await;
            }

            #[tokio::test]
            #[ignore = "needs redis-server"]
            async fn redis() {
                super::$test(&super::redis().await.store).await;
            }
        }
    )*};
}

on_every_store!(
    a_record_changes_only_at_its_version,
    one_of_many_racing_writes_is_taken,
    both_reads_see_the_last_write_among_others,
    an_expired_record_is_absent_and_frees_its_place,
    a_write_renews_a_record,
    a_full_store_refuses_only_new_records,
    the_last_tenth_of_the_bytes_is_for_records_that_exist,
    bytes_are_freed_by_deletion_and_by_expiry,
    a_record_over_the_size_asked_for_is_not_read
);
