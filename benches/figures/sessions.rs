//! Sessions in the stores.

use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::task::JoinSet;

use crate::app::{Process, TestApp, eventually};
use crate::memory::{megabytes, start_millis};
use crate::samples::{Samples, interleaved};
use crate::stateless::FIELDS;
use crate::wrk::{self, Load};
use baccarat_solver::store::{Capacity, Location, Record, Store, millis_after};

const CLIENTS: u32 = 64;
const SECONDS: u32 = 2;

/// Session `number`'s id: scattered like a real one, and as easy to work out in Lua.
fn id(number: u64) -> String {
    format!("{:08x}{number:024x}", number * 2_654_435_761 % (1 << 32))
}

/// A script that sends each request to one of `count` sessions at random.
fn at_random(count: u64, method: &str, action: &str, body: &str) -> String {
    format!(
        "math.randomseed({})
         local before, after = wrk.format('{method}', '/v1/sessions/ID{action}', {{Host = 'localhost'}}, '{body}'):match('(.*)ID(.*)')
         request = function()
             local n = math.random(0, {count} - 1)
             return before .. string.format('%08x%024x', n * 2654435761 % 2^32, n) .. after
         end",
        fastrand::u32(..)
    )
}

fn report_rounds(app: &TestApp, count: u64) -> Load {
    wrk::run(
        &app.address,
        CLIENTS,
        SECONDS,
        &at_random(count, "POST", "/rounds", r#"{"outcome":"refused"}"#),
    )
}

fn tomorrow() -> u64 {
    millis_after(Duration::from_hours(24))
}

/// A service whose database holds `count` copies of a session that was made through the API.
struct Stocked {
    app: TestApp,
    database: Connection,
    count: u64,
    body: Vec<u8>,
}

impl Stocked {
    fn new(count: u64) -> Self {
        let app = TestApp::start();
        app.create("/v1/sessions", &serde_json::from_str(FIELDS).unwrap());
        let mut database = app.database();
        database.execute_batch("PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 10000; PRAGMA cache_size = -200000").unwrap();
        let filling =
            database.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate).unwrap();
        let body: Vec<u8> = filling
            .query_row("DELETE FROM documents RETURNING body", [], |row| row.get(0))
            .unwrap();
        for number in 0..count {
            let mut insert = filling
                .prepare_cached(
                    "INSERT INTO documents (key, version, expires_at, sweep_at, body) VALUES (?1, 1, ?2, ?2, ?3)",
                )
                .unwrap();
            insert.execute((format!("session:{}", id(number)), tomorrow(), &body)).unwrap();
        }
        filling.commit().unwrap();
        database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        Self { app, database, count, body }
    }

    /// Puts every session back as it began, and returns how many changes they had taken.
    fn reset(&self) -> f64 {
        let changes =
            self.database
                .query_row("SELECT total(version - 1) FROM documents", [], |row| row.get(0));
        self.database
            .execute("UPDATE documents SET version = 1, body = ?1 WHERE version > 1", [&self.body])
            .unwrap();
        self.database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        changes.unwrap()
    }

    fn writes_a_second(&self) -> f64 {
        let load = report_rounds(&self.app, self.count);
        // It queues behind the writes that were in flight when `wrk` stopped.
        self.app.get("/readyz").ok();
        assert!(self.reset() >= load.requests, "an acknowledged write is missing");
        load.per_second
    }

    fn reads_a_second(&self) -> f64 {
        assert_eq!(
            self.app.get(&format!("/v1/sessions/{}", id(self.count - 1))).ok()["next"]["bet"]["player"],
            25
        );
        wrk::run(&self.app.address, CLIENTS, 1, &at_random(self.count, "GET", "", "")).per_second
    }

    /// A body as long as one that has taken a change.
    fn longer(&self) -> Vec<u8> {
        [&self.body[..], &[b' '; 32]].concat()
    }

    /// Clients that call the store itself, as the baseline calls SQLite: no HTTP and no engine.
    #[tokio::main]
    async fn store_writes_a_second(&self) -> f64 {
        let location = Location::Sqlite(self.app.folder.path().join("baccarat.db"));
        let capacity = Capacity { records: self.count, bytes: u64::MAX };
        let store = Arc::new(Store::open(&location, capacity).await.unwrap());
        let (started, share) = (Instant::now(), self.count / u64::from(CLIENTS));
        let client = |number: u32| {
            let (store, body) = (Arc::clone(&store), self.longer());
            async move {
                // Each client has sessions of its own, and so knows their versions.
                let mut versions = vec![1; share as usize];
                while started.elapsed().as_secs() < SECONDS.into() {
                    let place = fastrand::u64(..share);
                    let key =
                        format!("session:{}", id(place * u64::from(CLIENTS) + u64::from(number)));
                    let version = &mut versions[place as usize];
                    let record = Record {
                        version: *version + 1,
                        expires_at: tomorrow(),
                        body: body.clone(),
                    };
                    assert_eq!(store.replace(&key, *version, record).await, Ok(true));
                    *version += 1;
                }
                versions.iter().map(|version| version - 1).sum::<u64>()
            }
        };
        let writes: u64 =
            (0..CLIENTS).map(client).collect::<JoinSet<_>>().join_all().await.iter().sum();
        let per_second = writes as f64 / started.elapsed().as_secs_f64();
        assert_eq!(self.reset(), writes as f64);
        per_second
    }

    /// The same change to the same table, each in its own transaction, with no HTTP and no engine.
    fn lone_commits_a_second(&self) -> f64 {
        let sql =
            "UPDATE documents SET version = version + 1, expires_at = ?2, body = ?3 WHERE key = ?1";
        let (mut update, longer) = (self.database.prepare(sql).unwrap(), self.longer());
        let (started, mut commits) = (Instant::now(), 0.0);
        while started.elapsed().as_secs() < SECONDS.into() {
            update
                .execute((
                    format!("session:{}", id(fastrand::u64(..self.count))),
                    tomorrow(),
                    &longer,
                ))
                .unwrap();
            commits += 1.0;
        }
        let per_second = commits / started.elapsed().as_secs_f64();
        assert_eq!(self.reset(), commits);
        per_second
    }
}

pub fn against_lone_commits() {
    let store = Stocked::new(10_000);
    let [served, alone, stored] = interleaved([
        &mut || store.writes_a_second(),
        &mut || store.lone_commits_a_second(),
        &mut || store.store_writes_a_second(),
    ]);
    stored.compare("the store's writes / SQLite committing each", &alone, "a second");
    served.compare("writes over HTTP / SQLite committing each", &alone, "a second");
}

pub fn a_million_against_ten_thousand() {
    let (many, few) = (Stocked::new(1_000_000), Stocked::new(10_000));
    let [many_reads, few_reads, many_writes, few_writes] = interleaved([
        &mut || many.reads_a_second(),
        &mut || few.reads_a_second(),
        &mut || many.writes_a_second(),
        &mut || few.writes_a_second(),
    ]);
    many_reads.compare("reads with 1,000,000 / with 10,000", &few_reads, "a second");
    many_writes.compare("writes with 1,000,000 / with 10,000", &few_writes, "a second");
    let folder = Arc::clone(&many.app.folder);
    let file = folder.path().join("baccarat.db").metadata().unwrap().len() / 1_000_000;
    println!(
        "  with 1,000,000: at most {:.1} MB resident, {file} MB on disk",
        megabytes(&many.app, "VmHWM")
    );
    drop(many);
    let [start] = interleaved([&mut || start_millis(folder.path())]);
    start.print("start-up with 1,000,000", "ms");
}

pub fn on_redis() {
    let folder = tempfile::tempdir().unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    let mut server = Command::new("redis-server");
    server.args([
        "--bind",
        "127.0.0.1",
        "--port",
        &port,
        "--appendonly",
        "yes",
        "--appendfsync",
        "always",
        "--save",
        "",
    ]);
    let _server = Process(
        server.current_dir(&folder).stdout(Stdio::null()).spawn().expect("redis-server runs"),
    );
    eventually(|| TcpStream::connect(format!("127.0.0.1:{port}")).ok());

    let (url, sqlite) = (format!("redis://127.0.0.1:{port}"), Stocked::new(10_000));
    let app = TestApp::with(&[("STORE", &url)]);
    let mut redis = redis::Client::open(url).unwrap().get_connection().unwrap();
    let keys = || (0..sqlite.count).map(|number| format!("baccarat:session:{}", id(number)));
    let mut ceilings = Vec::new();
    let mut on_redis = || {
        let (mut reset, mut versions) = (redis::pipe(), redis::pipe());
        for key in keys() {
            reset.cmd("HSET").arg(&key).arg((
                "version",
                1,
                "expires_at",
                tomorrow(),
                "body",
                &sqlite.body,
            ));
            versions.cmd("HGET").arg(&key).arg("version");
        }
        reset.exec(&mut redis).unwrap();
        let before = processor_seconds(&mut redis);
        let load = report_rounds(&app, sqlite.count);
        ceilings.push(load.requests / (processor_seconds(&mut redis) - before));
        let changes: f64 = versions
            .query::<Vec<f64>>(&mut redis)
            .unwrap()
            .iter()
            .map(|version| version - 1.0)
            .sum();
        assert!(changes >= load.requests, "an acknowledged write is missing");
        load.per_second
    };
    let [on_redis, on_sqlite] = interleaved([&mut on_redis, &mut || sqlite.writes_a_second()]);
    on_redis.compare("writes on Redis / on SQLite", &on_sqlite, "a second");
    Samples::after_warm_up(ceilings).print("writes that would fill one core of Redis", "a second");
}

fn processor_seconds(redis: &mut redis::Connection) -> f64 {
    let info: redis::InfoDict = redis::cmd("INFO").arg("cpu").query(redis).unwrap();
    ["used_cpu_user", "used_cpu_sys"].map(|name| info.get::<f64>(name).unwrap()).iter().sum()
}
