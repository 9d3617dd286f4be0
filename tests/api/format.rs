//! What a released version stored opens, whole, in this one.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::app::{TestApp, each};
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

/// A session of its own record takes a round, and an undo then leaves it as it was stored.
fn plays_on_and_undoes(app: &TestApp, session: &Value) {
    let (path, mut stored) = (session["path"].as_str().unwrap(), session["reads_as"].clone());
    let played = app.post(&format!("{path}/rounds"), &json!({"outcome": "disarmed"})).ok();
    assert_eq!(played["status"], "disarmed");
    stored["version"] = (stored["version"].as_u64().unwrap() + 2).into();
    let undone = app.post(&format!("{path}/undo"), &Value::Null).ok();
    assert!(holds(&undone, &stored), "{undone}");
}

#[test]
fn format_1_opens_whole_and_plays_on() {
    let (app, kept) =
        opened(include_bytes!("../data/format-1.db"), include_str!("../data/format-1.json"));
    plays_on_and_undoes(&app, &kept["following the cards"]);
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
    plays_on_and_undoes(&app, &kept["session with every kind of evidence"]);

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
    assert_eq!(each(&second["modules"], "status"), ["disarmed", "ready"]);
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

fn format_3() -> (TestApp, Value) {
    opened(include_bytes!("../data/format-3.db"), include_str!("../data/format-3.json"))
}

#[test]
fn format_3_sessions_and_chats_play_on_and_undo() {
    let (app, kept) = format_3();
    plays_on_and_undoes(&app, &kept["session with a correction"]);
    let say = |key: &str, text: &str| {
        app.post(&format!("/v1/chats/{key}"), &json!({"text": text, "author": "bob"})).ok()
    };

    // The announced deck is green, and lacks its count of solved modules.
    assert_eq!(
        say("announced", "0")["session"]["next"]["round"]["player"]["cards"],
        json!(recorded::deck("green", "stereo_rca", 29).rounds[0].player)
    );
    // A deck that is given in halves is one step, so one undo takes back its color and its count.
    let [old_deck, unplayed] = [(); 2].map(|()| say("announced", "undo")["session"].take());
    assert_eq!([&old_deck["status"], &old_deck["deck"]["color"]], ["ready", "red"]);
    assert_eq!([&old_deck, &unplayed].map(|session| &session["deck"]["rounds_played"]), [1, 0]);

    // The open question is whether Bob's strike is a second one, after Ann's in message 11.
    let rounds = |chat: &Value| chat["session"]["history"].as_array().unwrap().len();
    let repeated = json!({"text": "struck, not as advised", "author": "ann", "message_id": "11"});
    assert_eq!(rounds(&app.post("/v1/chats/two-modules", &repeated).ok()), 1);
    assert_eq!(rounds(&say("two-modules", "choice 1 of question 1")), 2);
    // The undos take back both strikes, the second module, and the cards seen on the first.
    let [_, unplayed, first, unseen] = [(); 4].map(|()| say("two-modules", "undo"));
    assert_eq!((rounds(&unplayed), each(&unplayed["modules"], "color").len()), (0, 2));
    assert_eq!(each(&first["modules"], "color"), ["red"]);
    let seen = |chat: &Value| chat["session"]["history"][0]["seen"].clone();
    assert_eq!(seen(&first), json!({"player": ["J", "9"], "banker": ["2", "A"]}));
    assert_eq!((rounds(&unseen), seen(&unseen)), (1, Value::Null));
}

#[test]
fn format_3_shoes_and_tables_play_on_and_a_tracked_shoe_undoes() {
    let (app, kept) = format_3();
    let path = |name: &str| kept[name]["path"].as_str().unwrap();

    // Banker wins the stored cards by 5 to 2. Ann was $35 up, and has $50 on Banker at even money.
    let dealt = app.post(&format!("{}/rounds", path("dealt shoe with seats")), &Value::Null).ok();
    assert_eq!(dealt["last_round"]["cards"], json!(["4D", "8H", "9C", "7S", "9D"]));
    assert_eq!(dealt["seats"]["Ann"]["net_cents"], 3500 + 5000);

    // Banker wins on 6. Ann has $20 on it, $4 on the house's bet at 12.5 to 1, and $10 of insurance.
    let tracked = "tracked shoe with an open round";
    let call = |call: &str, body: Value| app.post(&format!("{}/{call}", path(tracked)), &body).ok();
    assert_eq!(
        call("cards", json!({"cards": "K"}))["last_round"]["seats"]["Ann"]["settlement"],
        json!({"banker": 1900, "super_6": 5000, "insurance": -1000})
    );
    // The undos take back that card, the insurance, the open round and the round before it.
    let [open, offered, _, start] = [(); 4].map(|()| call("undo", Value::Null));
    assert!(holds(&open["last_round"], &kept[tracked]["reads_as"]["last_round"]));
    assert_eq!(offered["status"], "insurance_open");
    assert!(holds(&start, &json!({"rounds_played": 1, "net_cents": 0, "can_undo": false})));
    assert_eq!(start["seats"]["Ann"]["bets"], json!({"banker": 20, "super_6": 4}));

    // Message 16 dealt the first round. Banker wins the second, and Ann has $50 on it.
    let say = |message: Value| app.post(path("table with bets and standings"), &message).ok();
    assert_eq!(say(json!({"text": "deal", "message_id": "16"}))["shoe"]["rounds_played"], 1);
    say(json!({"text": "same", "author": "1002"}));
    assert_eq!(
        say(json!({"text": "deal"}))["standings"],
        json!([{"author": "1001", "name": "Ann", "net_cents": -2500 + 4750},
               {"author": "1002", "name": "田中", "net_cents": 500 - 1500}])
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
