//! What a released version stored opens, whole, in this one.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::app::TestApp;
use crate::recorded::{self, example};

/// Whether all that `old` says is in `new`. Later releases may add fields, and reword sentences.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, value)| holds(&new[name], value)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(a, b)| holds(a, b))
        }
        _ => new == old,
    }
}

/// A service on a frozen database, once each of its documents reads as `expected` says.
fn opened(database: &[u8], expected: &str) -> (TestApp, Value) {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let path = folder.path().join("baccarat.db");
    std::fs::write(&path, database).unwrap();
    // The documents would have expired by the time that some later release runs this.
    let database = rusqlite::Connection::open(path).unwrap();
    let rows = database.execute("UPDATE documents SET expires_at = 1 << 46", []).unwrap();
    drop(database);

    let app = TestApp::in_folder(&folder, &[]);
    let kept: Value = serde_json::from_str(expected).unwrap();
    assert_eq!(kept.as_object().unwrap().len(), rows);
    for (name, document) in kept.as_object().unwrap() {
        let now = app.get(document["path"].as_str().unwrap()).ok();
        assert!(holds(&now, &document["reads_as"]), "{name} reads as {now}");
    }
    (app, kept)
}

#[test]
fn format_1_opens_whole_and_plays_on() {
    let (app, kept) =
        opened(include_bytes!("../data/format-1.db"), include_str!("../data/format-1.json"));
    let at =
        |name: &str, action: &str| format!("{}/{action}", kept[name]["path"].as_str().unwrap());
    let mut session = Value::Null;
    for _ in kept["every kind of change"]["reads_as"]["history"].as_array().unwrap() {
        session = app.post(&at("every kind of change", "undo"), &Value::Null).ok();
    }
    assert_eq!(
        session["next"]["round"]["player"]["cards"],
        json!(recorded::deck("red", "dvi_d", 29).rounds[0].player)
    );
    let shoe = app.post(&at("shoe paused for insurance", "insurance"), &Value::Null).ok();
    assert_eq!(
        shoe["version"],
        kept["shoe paused for insurance"]["reads_as"]["version"].as_u64().unwrap() + 1
    );
}

#[test]
fn format_2_opens_whole_and_plays_on() {
    // The release that wrote this offered the old deck's bet while a new deck was announced.
    let mut expected: Value = serde_json::from_str(include_str!("../data/format-2.json")).unwrap();
    let announced = &mut expected["chat with every kind of step"]["reads_as"]["session"];
    let old_bet = announced["next"].take();
    announced["status"] = "needs_new_deck".into();
    let (app, kept) = opened(include_bytes!("../data/format-2.db"), &expected.to_string());
    let path = |name: &str| kept[name]["path"].as_str().unwrap();

    let chat = path("chat with every kind of step");
    let repeated = app.post(chat, &json!({"text": "push, own bet", "message_id": "34"})).ok();
    assert_eq!(repeated["session"]["understood"]["rounds_played"], 2);
    let deck = app.post(chat, &json!({"text": "0"})).ok();
    assert_eq!(
        deck["session"]["next"]["round"]["player"]["cards"],
        json!(recorded::deck("green", "stereo_rca", 29).rounds[0].player)
    );

    // The undos take back the deck, the push, the correction, the cards, and the strike.
    let undo = |chat: &str| app.post(chat, &json!({"text": "undo"})).ok();
    let [before_deck, _, _, struck, start] = [(); 5].map(|()| undo(chat)["session"].take());
    assert!(holds(&before_deck["next"], &old_bet));
    assert_eq!(
        struck["history"],
        json!([{"kind": "round", "outcome": "lost", "as_advised": true, "bet": {"banker": 25}}])
    );
    assert_eq!((&start["history"], &start["understood"]["color"]), (&json!([]), &json!("blue")));

    let gathering = path("chat that gathers inputs");
    let second = app.post(gathering, &json!({"text": "50-3000"})).ok();
    assert_eq!(crate::app::each(&second["modules"], "status"), ["disarmed", "ready"]);
    undo(gathering);
    assert_eq!(undo(gathering)["session"]["status"], "disarmed");

    let line = "AB3CDO dvi banana, no parallel, serial, 25-5000 red";
    let key = [("idempotency-key", "a-key-of-format-2")];
    let retried = app.try_send("POST /v1/sessions", &key, line.as_bytes()).unwrap();
    assert_eq!(retried.header("location"), path("session with notes and an idempotency key"));

    // This shoe has the same cards and the same insurance as the one that was settled.
    let insurance = format!("{}/insurance", path("shoe paused at its second offer"));
    assert_eq!(
        app.post(&insurance, &Value::Null).ok()["last_round"]["seats"],
        kept["shoe with seats"]["reads_as"]["last_round"]["seats"]
    );
}

#[test]
fn a_newer_document_is_503_and_left_alone() {
    let app = TestApp::start();
    let (path, body) = (app.create("/v1/sessions", &example()), br#"{"format":999,"data":[]}"#);
    app.database().execute("UPDATE documents SET body = ?1", [body]).unwrap();
    for line in [format!("GET {path}"), format!("POST {path}/rounds"), format!("DELETE {path}")] {
        app.send(&line, &[], &Value::Null).problem(503, "newer_format");
    }
    let stored: Vec<u8> =
        app.database().query_row("SELECT body FROM documents", [], |row| row.get(0)).unwrap();
    assert_eq!(stored, body);
}
