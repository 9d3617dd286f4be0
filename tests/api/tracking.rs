//! Following a shoe that is dealt elsewhere.

use serde_json::{Value, json};

use crate::app::{TestApp, each};

const SHOES: &str = "/v1/casino/shoes";

/// A shoe, without what changes on every write.
fn state(mut shoe: Value) -> Value {
    shoe.as_object_mut().unwrap().retain(|name, _| !["version", "expires_at"].contains(&&**name));
    shoe
}

#[test]
fn a_tracked_shoe_answers_as_the_seeded_shoe_that_it_follows_and_undoes_each_call() {
    let app = TestApp::start();
    let rules = json!({"banker": "ez", "side_bets": ["lucky_7", "big"]});
    let dealt = app.create(SHOES, &json!({"seed": 598, "rules": rules}));
    let mut shoe = app.get(&dealt).ok();
    let new = json!({"tracked": true, "rules": rules, "removed": [shoe["turned_up"]]});
    let tracked = app.create(SHOES, &new);
    let mut states = vec![state(app.get(&tracked).ok())];
    let mut offers = 0;
    while shoe["rounds_played"] != 12 {
        let mut track = |call: &str, body: Value| {
            states.push(state(app.post(&format!("{tracked}/{call}"), &body).ok()));
        };
        if shoe["status"] == "ready" {
            let bets = json!({"banker": 100, "lucky_7": 5, "big": 3});
            shoe = app
                .post(&format!("{dealt}/rounds"), &json!({"bets": bets, "offer_insurance": true}))
                .ok();
            track("rounds", json!({"bets": bets, "cards": shoe["last_round"]["cards"]}));
        } else {
            let (shown, stake) =
                (shoe["last_round"]["cards"].as_array().unwrap().len(), json!({"stake": 9}));
            shoe = app.post(&format!("{dealt}/insurance"), &stake).ok();
            track("insurance", stake);
            for card in &shoe["last_round"]["cards"].as_array().unwrap()[shown..] {
                track("cards", json!({"cards": card}));
            }
            offers += 1;
        }
        for field in ["status", "last_round", "history", "odds", "net_cents", "rounds_played"] {
            assert_eq!(states.last().unwrap()[field], shoe[field], "{field}");
        }
    }
    assert!(offers > 1);
    let [dealt_roads, tracked_roads] =
        [&dealt, &tracked].map(|it| app.get(&format!("{it}/roads")).ok());
    assert_eq!(tracked_roads, dealt_roads);

    let undo = || app.post(&format!("{tracked}/undo"), &Value::Null);
    for before in states.iter().rev().skip(1) {
        assert_eq!(state(undo().ok()), *before);
    }
    assert_eq!(undo().problem(409, "nothing_to_undo")["shoe"]["can_undo"], false);
}

#[test]
fn missed_rounds_go_on_the_roads_and_take_no_card() {
    let app = TestApp::start();
    let path = app.create(SHOES, &json!({"tracked": true, "decks": 6, "results": "BBP"}));
    app.send(&format!("PUT {path}/seats/Ann"), &[], &json!({"bets": {"tie": 5}})).ok();
    let shoe =
        app.post(&format!("{path}/rounds"), &json!({"winner": "tie", "bets": {"banker": 9}})).ok();
    assert_eq!(
        shoe["last_round"],
        json!({"status": "winner_only", "winner": "tie", "bets": {"banker": 9}, "settlement": {"banker": 0},
               "net_cents": 0, "rulings": [],
               "seats": {"Ann": {"bets": {"tie": 5}, "settlement": {"tie": 4000}, "net_cents": 4000}}})
    );
    assert_eq!(
        json!([shoe["rounds_played"], shoe["cards_left"], shoe["tracked"]]),
        json!([4, 312, true])
    );
    assert_eq!(shoe["odds"], app.post("/v1/casino/odds", &json!({"decks": 6})).ok());
    let roads = app.post("/v1/casino/roads", &json!({"results": "BBPT"})).ok();
    assert_eq!(app.get(&format!("{path}/roads")).ok(), roads);
    assert_eq!(
        app.get(&format!("{path}?format=text")).text,
        "A tie. The cards were missed.\nYour bets: $9 on Banker ($0). Net $0.\n\
         This round (and this shoe): Ann +$40 (+$40).\n\
         Dealt: 4 rounds. 312 cards not seen. Your total: $0.\n"
    );
}

#[test]
fn a_bad_call_is_named_and_nothing_is_lost() {
    let app = TestApp::start();
    let path = app.create(SHOES, &json!({"tracked": true, "removed": {"9": 31}}));
    let call = |call: &str, body: Value| app.post(&format!("{path}/{call}"), &body);
    let before =
        app.send(&format!("PUT {path}/seats/Ann"), &[], &json!({"bets": "5 player pair"})).ok();
    for (route, body, says) in [
        ("cards", json!({"cards": "9 2 K 3 9H"}), "cards: The shoe does not hold that many of 9."),
        ("rounds", json!({"cards": "9 9 vs 2 3"}), "cards: The shoe does not hold that many of 9."),
        ("rounds", json!({"cards": "6 K 2 vs 2 3"}), "cards: The drawing rules cannot"),
        ("rounds", json!({"cards": "8 2 K 3 4"}), "cards: The round is over after 4"),
        ("cards", json!({"cards": "2 3 / 6 K"}), "cards: That could be two hands"),
        ("cards", json!({"cards": []}), "cards: Give the next"),
        ("rounds", json!({}), "cards: This shoe is dealt elsewhere."),
        (
            "rounds",
            json!({"winner": "tie"}),
            "winner: The winner alone does not settle the bet of seat Ann",
        ),
        ("rounds", json!({"winner": "tie", "bets": "1 banker pair"}), "bets: The winner alone"),
        ("rounds", json!({"winner": "tie", "cards": "8 2 K 3"}), "winner: The cards do not give"),
    ] {
        let problem = call(route, body).problem(422, "invalid_input");
        assert!(problem["detail"].as_str().unwrap().starts_with(says), "{problem}");
    }
    assert_eq!(app.get(&path).ok(), before);

    let open = app.try_send(&format!("POST {path}/cards"), &[], b"5").unwrap().ok();
    assert_eq!(open["status"], "needs_card");
    assert_eq!(
        call("rounds", json!({"cards": "8 2 K 3"})).problem(409, "round_open")["shoe"],
        open
    );
    assert_eq!(call("cards", json!({"cards": "8 K vs 2 3"})).bad_fields(), ["cards"]);
    call("insurance", Value::Null).problem(409, "no_insurance_open");
}

#[test]
fn each_kind_of_shoe_refuses_what_belongs_to_the_other() {
    let app = TestApp::start();
    let new = |body: Value| app.post(SHOES, &body).bad_fields();
    assert_eq!(new(json!({"removed": "9", "results": "B"})), ["removed", "results"]);
    assert_eq!(new(json!({"tracked": true, "seed": 1, "results": "BX"})), ["results", "seed"]);
    let path = app.create(SHOES, &Value::Null);
    for (route, field, value) in
        [("cards", "cards", "9"), ("rounds", "cards", "9"), ("rounds", "winner", "tie")]
    {
        assert_eq!(
            app.post(&format!("{path}/{route}"), &json!({field: value})).bad_fields(),
            [field]
        );
    }
    let problem = app.post(&format!("{path}/undo"), &Value::Null).problem(409, "nothing_to_undo");
    assert_eq!(problem["shoe"]["version"], 1);
}

/// Seed 598 deals 6D 8D 5D 8D 7H 4H: Banker leads 6 to 1, and loses.
#[test]
fn dealer_errors_work_on_both_kinds_of_shoe() {
    let app = TestApp::start();
    for (new, cards) in
        [(json!({"seed": 598}), None), (json!({"tracked": true}), Some("6D 8D 5D 8D"))]
    {
        let path = app.create(SHOES, &new);
        let call = |call: &str, body: Value| app.post(&format!("{path}/{call}"), &body).ok();
        let errors = ["bets_not_placed", "misdeal_not_fixed"];
        call(
            "rounds",
            json!({"cards": cards, "bets": {"banker": 100}, "offer_insurance": true, "dealer_errors": errors[0]}),
        );
        call("insurance", json!({"stake": 20, "dealer_errors": errors}));
        if cards.is_some() {
            call("cards", json!({"cards": "7H 4H"}));
        }
        let round = app.get(&path).ok()["history"][0].take();
        assert_eq!(round["settlement"], json!({"banker": -10_000, "insurance": 0}));
        assert_eq!(each(&round["rulings"], "code"), errors);
    }
}
