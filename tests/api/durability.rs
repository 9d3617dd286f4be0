//! The SQLite store when things go wrong.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::app::{BINARY, TestApp, at_once};
use crate::recorded::example;
use crate::sessions::REFUSED;

#[test]
fn every_acknowledged_write_survives_sigkill() {
    let mut app = TestApp::start();
    for kill_at in [100, 211, 337] {
        let paths: Vec<String> = (0..16).map(|_| app.create("/v1/sessions", &example())).collect();
        let writes = AtomicUsize::new(0);
        let acknowledged = at_once(16, |client| {
            let mut version = 1;
            while let Some(reply) =
                app.try_send(&format!("POST {}/rounds", paths[client]), &[], REFUSED)
            {
                version = reply.ok()["version"].as_u64().unwrap();
                if writes.fetch_add(1, Ordering::Relaxed) == kill_at {
                    app.process.signal("KILL");
                }
            }
            version
        });
        app.wait();
        app = TestApp::in_folder(&app.folder, &[]);
        for (path, version) in paths.iter().zip(acknowledged) {
            // One more write may have been stored and not yet acknowledged.
            let stored = app.get(path).ok()["version"].as_u64().unwrap();
            assert!(
                stored == version || stored == version + 1,
                "{stored} stored, {version} acknowledged"
            );
        }
    }
}

#[test]
fn a_limit_on_file_size_refuses_writes_and_harms_nothing() {
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -f 2400 && exec \"$0\"", BINARY]);
    let app = TestApp::launch(limited, &Arc::new(tempfile::tempdir().unwrap()), &[]).unwrap();
    let mut kept = Vec::new();
    let refused = loop {
        match app.post("/v1/casino/shoes", &json!({"decks": 16})) {
            reply if reply.status == 201 => {
                kept.push((reply.header("location").to_owned(), reply.json))
            }
            reply => break reply,
        }
    };
    refused.problem(503, "store_unavailable");
    assert_eq!(app.post("/v1/solve", &example()).ok()["bet"], json!({"player": 25}));
    let all_are_whole = |app: &TestApp| {
        !kept.is_empty() && kept.iter().all(|(path, shoe)| app.get(path).ok() == *shoe)
    };
    assert!(all_are_whole(&app));

    let folder = Arc::clone(&app.folder);
    drop(app);
    let app = TestApp::in_folder(&folder, &[]);
    assert!(all_are_whole(&app));
    assert_eq!(
        app.database()
            .query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0))
            .unwrap(),
        "ok"
    );
}

#[test]
fn a_database_that_cannot_be_written_is_503_until_it_can() {
    let app = TestApp::start();
    let path = app.create("/v1/sessions", &example());
    let other_program = app.database();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    app.post(&format!("{path}/rounds"), &Value::Null).problem(503, "store_unavailable");
    app.get("/readyz").problem(503, "store_unavailable");
    assert_eq!(app.get(&path).ok()["version"], 1);
    app.get("/healthz").ok();
    app.post("/v1/solve", &example()).ok();

    drop(other_program);
    app.get("/readyz").ok();
    assert_eq!(app.post(&format!("{path}/rounds"), &Value::Null).ok()["version"], 2);
    app.log_with("database is locked");
}

#[test]
fn a_store_that_cannot_be_opened_stops_the_start_and_is_left_alone() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let make = |name: &str, sql: &str| {
        rusqlite::Connection::open(folder.path().join(name)).unwrap().execute_batch(sql).unwrap()
    };
    make("newer.db", "PRAGMA user_version = 2");
    make("foreign.db", "CREATE TABLE notes (text)");
    make("numbered.db", "CREATE TABLE notes (text); PRAGMA user_version = 1");
    std::fs::write(
        folder.path().join("text.db"),
        "Not a database, and long enough to be told from one.",
    )
    .unwrap();
    for (name, cause) in [
        ("missing/a.db", "No such file or directory"),
        ("newer.db", "format 2"),
        ("foreign.db", "another program's"),
        ("numbered.db", "another program's"),
        ("text.db", "not a database"),
    ] {
        let contents = || std::fs::read(folder.path().join(name)).ok();
        let before = contents();
        let said =
            TestApp::launch(Command::new(BINARY), &folder, &[("STORE", &format!("sqlite:{name}"))])
                .err()
                .unwrap();
        assert!(said.contains(name) && said.contains(cause), "{said}");
        assert_eq!(contents(), before);
    }
}

#[test]
#[cfg(unix)]
fn no_other_user_may_read_the_database() {
    use std::os::unix::fs::PermissionsExt;

    let app = TestApp::start();
    app.create("/v1/sessions", &example());
    let folder = Arc::clone(&app.folder);
    let files =
        ["", "-wal", "-shm"].map(|suffix| folder.path().join(format!("baccarat.db{suffix}")));
    let modes =
        || files.each_ref().map(|file| file.metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes(), [0o600; 3]);

    drop(app);
    for file in &files {
        std::fs::set_permissions(file, PermissionsExt::from_mode(0o644)).unwrap();
    }
    let _app = TestApp::in_folder(&folder, &[]);
    assert_eq!(modes(), [0o640; 3]);
}
