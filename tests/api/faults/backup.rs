//! The documented backup of a SQLite store, restored as documented.

use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::damage::damage_a_page;
use crate::app::{BINARY, TestApp, at_once};
use crate::chats::LINE;
use crate::recorded::example;

/// The exit status and the words of a backup that did not end with 0.
fn back_up(app: &TestApp, arguments: &[&str]) -> Result<(), (i32, String)> {
    let mut command = Command::new(BINARY);
    command.env_clear().arg("backup").args(arguments).current_dir(app.folder.path());
    let output = command.output().unwrap();
    match output.status.code().unwrap() {
        0 => Ok(()),
        status => Err((status, String::from_utf8(output.stderr).unwrap())),
    }
}

fn restore(app: TestApp) -> TestApp {
    let folder = app.folder.clone();
    drop(app);
    let file = |name| folder.path().join(name);
    ["baccarat.db-wal", "baccarat.db-shm"].map(file).iter().try_for_each(fs::remove_file).unwrap();
    fs::copy(file("backup.db"), file("baccarat.db")).unwrap();
    TestApp::in_folder(&folder, &[])
}

#[test]
fn a_backup_made_among_writes_restores_all_that_came_before_it() {
    let app = TestApp::start();
    let paths =
        [app.create("/v1/sessions", &example()), app.create("/v1/casino/shoes", &json!({}))];
    let before =
        paths.each_ref().map(|path| app.post(&format!("{path}/rounds"), &Value::Null).ok());
    let ballast = "INSERT INTO documents VALUES ('ballast', 1, 1 << 46, 1 << 46, zeroblob(5e6))";
    app.database().execute(ballast, []).unwrap();
    let done = AtomicBool::new(false);
    at_once(4, |client| {
        if client == 0 {
            let made = back_up(&app, &["backup.db"]);
            done.store(true, Ordering::Relaxed);
            made.unwrap();
        }
        while !done.load(Ordering::Relaxed) {
            app.create("/v1/sessions", &example());
        }
    });
    let later = app.create("/v1/sessions", &example());

    let app = restore(app);
    assert_eq!(paths.each_ref().map(|path| app.get(path).ok()), before);
    app.get(&later).problem(404, "not_found");
    assert_eq!(app.post(&format!("{}/rounds", paths[0]), &Value::Null).ok()["version"], 3);
}

#[test]
fn a_backup_that_cannot_be_made_says_why_and_leaves_no_file() {
    let app = TestApp::start();
    app.create("/v1/sessions", &example());
    let files = || app.folder.path().read_dir().unwrap().count();
    let before = files();
    for (arguments, cause) in [
        (&["baccarat.db"][..], "that file exists"),
        (&["missing/copy.db"], "No such file"),
        (&["copy.db", "--store", "sqlite:mistyped.db"], "sqlite:mistyped.db"),
        (&["copy.db", "--store", "redis://:hunter2@127.0.0.1"], "redis-cli --rdb"),
        (&["copy.db", "--store", "memory"], "only the process"),
    ] {
        let (status, said) = back_up(&app, arguments).unwrap_err();
        assert!(status == 1 && said.contains(cause) && !said.contains("hunter2"), "{said}");
    }
    assert_eq!(files(), before);
}

#[test]
fn of_several_backups_to_one_name_only_one_is_made() {
    let app = TestApp::start();
    let ballast = "INSERT INTO documents VALUES ('ballast', 1, 1 << 46, 1 << 46, zeroblob(5e6))";
    app.database().execute(ballast, []).unwrap();
    let refusals: Vec<_> =
        at_once(4, |_| back_up(&app, &["backup.db"]).err()).into_iter().flatten().collect();
    assert_eq!(refusals.len(), 3);
    assert!(refusals.iter().all(|(_, said)| said.contains("that file exists")), "{refusals:?}");
}

#[test]
fn restoring_a_damaged_stores_backup_keeps_all_that_can_be_read_and_frees_the_lost_keys() {
    for (tree, loses_chats) in [("documents", true), ("sqlite_autoindex_documents_1", false)] {
        let mut app = TestApp::start();
        let say = |app: &TestApp, path: &str| {
            app.try_send(&format!("POST {path}"), &[], LINE.as_bytes()).unwrap()
        };
        let paths: Vec<_> = (0..120).map(|key| format!("/v1/chats/{key}")).collect();
        let games: Vec<_> =
            paths.iter().map(|path| say(&app, path).ok()["session"].take()).collect();
        app.process.signal("TERM");
        app.wait();
        damage_a_page(&app, tree);

        let app = TestApp::in_folder(&app.folder, &[]);
        let dead: Vec<_> =
            paths.iter().filter(|path| app.get(path).json["code"] == "damaged").collect();
        let count = dead.len();
        assert_ne!(count, 0);
        let warning = format!(
            "warning: the store is damaged, and the copy lacks {count} of its documents; chat: {count}\n"
        );
        assert_eq!(back_up(&app, &["backup.db"]).err(), loses_chats.then_some((3, warning)));

        let app = restore(app);
        for (path, game) in paths.iter().zip(games) {
            let is_lost = loses_chats && dead.contains(&path);
            assert_eq!(app.get(path).ok()["session"], if is_lost { Value::Null } else { game });
        }
        assert!(say(&app, dead[0]).ok()["session"].is_object());
    }
}
