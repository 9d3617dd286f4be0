//! The largest documents and bodies that the service takes.

use std::io::{self, Read};
use std::process::Command;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};

use crate::app::{BINARY, TestApp};
use crate::stateless::FIELDS;

/// Enough copies of the largest documents to pass the image's memory, if all were loaded at once.
const COPIES: usize = 256;
pub const SIDE_BETS: [&str; 6] =
    ["either_pair", "dragon_7", "panda_8", "lucky_6", "player_bonus", "banker_bonus"];

/// A service whose store holds many copies of the largest documents. It has the image's settings
/// for the allocator, and takes each caller's address from `X-Forwarded-For`.
pub struct Stocked {
    pub app: TestApp,
    pub sessions: Vec<String>,
    /// The sessions that are as large as they can be without being heavy work.
    pub light_sessions: Vec<String>,
    pub shoes: Vec<String>,
}

impl Stocked {
    pub fn with(settings: &[(&str, &str)]) -> Self {
        static ORIGINALS: LazyLock<[Original; 3]> =
            LazyLock::new(|| [largest_session, light_session, largest_shoe].map(Original::made_by));
        let (mut command, folder) = (Command::new(BINARY), Arc::new(tempfile::tempdir().unwrap()));
        let image = include_str!("../../Dockerfile").lines();
        let image = image.filter_map(|line| line.strip_prefix("ENV ")?.split_once('='));
        command.envs(image.filter(|(name, _)| name.starts_with("MALLOC_")));
        let settings = [settings, &[("TRUSTED_PROXIES", "127.0.0.1")]].concat();
        let app = TestApp::launch(command, &folder, &settings).unwrap();
        let [sessions, light_sessions, shoes] = ORIGINALS.each_ref().map(|one| one.copies_in(&app));
        Self { app, sessions, light_sessions, shoes }
    }
}

/// A document that was made through the API: its path, and each of its rows' key, version and body.
struct Original(String, Vec<(String, u64, Vec<u8>)>);

impl Original {
    fn made_by(make: fn(&TestApp) -> String) -> Self {
        let app = TestApp::start();
        let (path, database) = (make(&app), app.database());
        let mut query = database.prepare("SELECT key, version, body FROM documents").unwrap();
        let rows = query.query_map([], |row| row.try_into()).unwrap();
        Self(path, rows.map(Result::unwrap).collect())
    }

    fn copies_in(&self, app: &TestApp) -> Vec<String> {
        let (Self(path, rows), mut database) = (self, app.database());
        let (collection, id) = path.rsplit_once('/').unwrap();
        let filling = database.transaction().unwrap();
        let copy = |_| {
            let new_id = format!("{:032x}", fastrand::u128(..));
            for (key, version, body) in rows {
                let sql = "INSERT INTO documents VALUES (?1, ?2, 1 << 42, 1 << 42, ?3)";
                filling.execute(sql, (key.replace(id, &new_id), version, body)).unwrap();
            }
            format!("{collection}/{new_id}")
        };
        let paths = (0..COPIES).map(copy).collect();
        filling.commit().unwrap();
        database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        paths
    }
}

/// The text of a request that is the last on its connection.
pub fn request(line: &str, headers: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "{line} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
    )
}

/// Sends a [`request`], and reads an answer of any size to its end.
pub fn status_of(app: &TestApp, request: &str) -> u16 {
    let (mut stream, mut start) = (app.raw(request), [0; "HTTP/1.1 200".len()]);
    stream.read_exact(&mut start).unwrap();
    io::copy(&mut stream, &mut io::sink()).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

fn largest_session(app: &TestApp) -> String {
    let path = app.create("/v1/sessions", &serde_json::from_str(FIELDS).unwrap());
    let labels = ('A'..='Y').flat_map(|letter| [format!("QQ{letter}"), format!("ZZ{letter}")]);
    let labels: Vec<String> = labels.collect();
    // A correction is kept only if it changes something.
    let mut replies = (0..10).cycle().map(|digit| {
        let stray = format!("AB3CD{digit} dvi {}", "𝐰".repeat(99));
        app.send(
            &format!("PATCH {path}"),
            &[],
            &json!({"edgework": stray, "lit_indicators": labels}),
        )
    });
    replies.find(|reply| reply.status != 200).unwrap().problem(409, "too_many_changes");
    path
}

/// As many refused bets as fit in 16 KiB.
fn light_session(app: &TestApp) -> String {
    let path = app.create("/v1/sessions", &serde_json::from_str(FIELDS).unwrap());
    let (database, sql) =
        (app.database(), "SELECT length(body) < 16000 AND version < 500 FROM documents");
    while database.query_row(sql, [], |row| row.get(0)).unwrap() {
        app.post(&format!("{path}/rounds"), &json!({"outcome": "refused"})).ok();
    }
    path
}

/// Every seat bets on every area, in every round of the most decks but the last few.
fn largest_shoe(app: &TestApp) -> String {
    let shoe = json!({"decks": 16, "seed": 1, "rules": {"side_bets": SIDE_BETS}});
    let path = app.create("/v1/casino/shoes", &shoe);
    for _ in 0..150 {
        for number in 0..50 {
            app.send(&format!("PUT {}?format=text", seat(&path, number)), &[], &largest_bets());
        }
        let dealt = app.post(&format!("{path}/rounds?history=false"), &largest_bets()).ok();
        assert_eq!(dealt["last_round"]["seats"].as_object().unwrap().len(), 50);
    }
    path
}

/// The path of a seat with the longest name.
pub fn seat(shoe: &str, number: usize) -> String {
    format!("{shoe}/seats/{number:x<64}")
}

/// Stakes near the most, which differ each time so that no stored form can share them.
pub fn largest_bets() -> Value {
    let areas = SIDE_BETS.into_iter().chain(["banker", "tie", "player_pair", "banker_pair"]);
    json!({"bets": areas.map(|area| (area, fastrand::u32(900_000_000..1_000_000_000))).collect::<Value>()})
}

/// The recorded bombs, again and again, up to the limit of 5,000 presses or of 2,000 modules.
pub fn longest_review() -> String {
    let (mut log, mut presses, mut modules) = (String::new(), 0, 0);
    for (game, its_presses, its_modules) in recorded_games() {
        (presses, modules) = (presses + its_presses, modules + its_modules);
        if presses > 5000 || modules > 2000 {
            break;
        }
        log += &game;
    }
    log
}

/// The log of one recorded bomb.
pub fn usual_log() -> String {
    recorded_games().next().unwrap().0
}

/// 32 MiB of lines that each have to be read in full.
pub fn slowest_log() -> String {
    let line = "[Baccarat #1] Index of first card is 29\n";
    line.repeat((32 << 20) / line.len())
}

/// Each game's log, with its counts of presses and of modules.
fn recorded_games() -> impl Iterator<Item = (String, usize, usize)> {
    include_str!("../../tests/data/logs.jsonl").lines().cycle().map(|bomb| {
        let bomb: Value = serde_json::from_str(bomb).unwrap();
        let modules = bomb["modules"].as_array().unwrap();
        let presses = modules.iter().map(|module| module["presses"].as_array().unwrap().len());
        let lines: Vec<String> = serde_json::from_value(bomb["lines"].clone()).unwrap();
        (
            format!("[State] Enter GameplayState\n{}\n", lines.join("\n")),
            presses.sum(),
            modules.len(),
        )
    })
}
