//! Documents and pages that are damaged on the disk.

use std::fs;

use serde_json::Value;

use crate::app::{TestApp, eventually};
use crate::recorded::example;

/// Overwrites the third leaf of a table or an index, in the database of a service that has stopped.
pub fn damage_a_page(app: &TestApp, tree: &str) {
    let third_leaf = "SELECT pgoffset, pgsize FROM dbstat WHERE name = ?1 AND pagetype = 'leaf'
        ORDER BY path LIMIT 1 OFFSET 2";
    let (start, size): (usize, usize) =
        app.database().query_row(third_leaf, [tree], |row| row.try_into()).unwrap();
    let file = app.folder.path().join("baccarat.db");
    let mut bytes = fs::read(&file).unwrap();
    bytes[start..][..size].fill(0xff);
    fs::write(&file, bytes).unwrap();
}

#[test]
fn a_damaged_document_asks_for_no_retry_and_can_be_deleted() {
    let app = TestApp::start();
    for body in [r#"CAST('{"format":1}' AS BLOB)"#, "x'ff00'", "x''", "'text'", "7"] {
        let path = app.create("/v1/sessions", &example());
        app.database().execute(&format!("UPDATE documents SET body = {body}"), []).unwrap();
        let delete = |headers| app.send(&format!("DELETE {path}"), headers, &Value::Null);
        let write = app.post(&format!("{path}/rounds"), &Value::Null);
        for reply in [app.get(&path), write, delete(&[("if-match", "2")])] {
            assert_eq!(reply.header("retry-after"), "");
            reply.problem(503, "damaged");
        }
        assert_eq!(delete(&[]).status, 204);
        app.get(&path).problem(404, "not_found");
    }
}

#[test]
fn a_damaged_page_is_logged_and_the_sweep_goes_round_it() {
    const ROWS: u32 = 2000;
    for tree in ["documents", "documents_to_sweep", "sqlite_autoindex_documents_1"] {
        let mut app = TestApp::start();
        let path = app.create("/v1/sessions", &example());
        app.process.signal("TERM");
        app.wait();
        let database = app.database();
        let expired = "WITH RECURSIVE row (n) AS (VALUES (1) UNION SELECT n + 1 FROM row WHERE n < ?1)
            INSERT INTO documents SELECT format('expired:%04d', n), 1, n, n, zeroblob(200) FROM row";
        database.execute(expired, [ROWS]).unwrap();
        drop(database);
        damage_a_page(&app, tree);

        let app = TestApp::in_folder(&app.folder, &[]);
        app.log_with("some expired documents cannot be removed");
        // A delete may rearrange the pages beside its own, so a few pages' rows stay.
        eventually(|| {
            let left =
                app.database().query_row("SELECT documents FROM census", [], |row| row.get(0));
            left.ok().filter(|left: &u32| *left < ROWS / 4)
        });
        assert_eq!(app.post(&format!("{path}/rounds"), &Value::Null).ok()["version"], 2);
    }
}
