//! House rules: known side bets, a house's own pay tables, and limits.

use serde_json::{Value, json};

use crate::app::{TestApp, each};
use crate::casino::refusal;

fn super_6() -> Value {
    json!({"name": "super_6", "pays": [
        {"when": {"winner": "banker", "banker_total": 6, "banker_cards": 2}, "pays": 12},
        {"when": {"winner": "banker", "banker_total": 6}, "pays": 22.75},
        {"when": {"winner": "tie", "player_total": [6, 7], "natural": false}, "pays": 0},
    ]})
}

#[test]
fn a_houses_own_table_settles_by_its_first_matching_row() {
    let app = TestApp::start();
    for (cards, cents) in
        [("2 3 K vs 6 K", 4800), ("2 3 K vs 2 A 3", 9100), ("7 K vs 7 Q", 0), ("9 K vs 6 K", -400)]
    {
        let round =
            json!({"cards": cards, "rules": {"side_bets": [super_6()]}, "bets": "4 on Super 6"});
        assert_eq!(
            app.post("/v1/casino/rounds", &round).ok()["settlement"],
            json!({"super_6": cents})
        );
    }
}

#[test]
fn a_shoe_shows_its_rules_in_the_form_that_it_takes_them() {
    let app = TestApp::start();
    let own_tie = json!({"name": "tiger_tie", "pays": [{"when": {"margin": 0, "banker_total": 6}, "pays": 45}]});
    let typed = json!({"Banker": "EZ", "tie pays": "9", "limits": "$15 - $2,000",
        "side_bets": [super_6(), "Panda 8, dragon-bonus,tiger", "tiger_tie", own_tie, {"name": "big"}]});
    let shown = json!({"banker": "ez", "tie_pays": 9, "pair_pays": 11, "limits": {"min": 15, "max": 2000},
        "side_bets": ["panda_8", "lucky_6", "player_bonus", "banker_bonus", own_tie, "big", super_6()]});
    for rules in [&typed, &shown] {
        let path = app.create("/v1/casino/shoes", &json!({"rules": rules}));
        let bets =
            "$25 on Player Bonus, 5 on tiger 10 on super6 and 1 tiger_tie; twenty five on banker";
        let shoe = app.send(&format!("PUT {path}/seats/Ann"), &[], &json!({"bets": bets})).ok();
        assert_eq!(shoe["rules"], shown);
        assert_eq!(
            shoe["seats"]["Ann"]["bets"],
            json!({"banker": 25, "lucky_6": 5, "player_bonus": 25, "tiger_tie": 1, "super_6": 10})
        );
    }
    let odds = app.post("/v1/casino/odds", &json!({"rules": typed})).ok();
    assert_eq!(
        format!("{:.6}", odds["expected_value"]["tiger_tie"].as_f64().unwrap()),
        "-0.114952"
    );
}

#[test]
fn the_known_tables_are_listed_with_their_edges_and_can_be_sent_back() {
    let app = TestApp::start();
    let known = app.get("/v1/casino/side-bets").ok()["side_bets"].take();
    let edges = known.as_array().unwrap().iter().map(|bet| {
        format!(
            "{} {:.4}",
            bet["name"].as_str().unwrap(),
            100.0 * bet["house_edge"].as_f64().unwrap()
        )
    });
    assert_eq!(
        edges.collect::<Vec<_>>().join(", "),
        "either_pair 13.7099, dragon_7 7.6113, panda_8 10.1876, lucky_6 16.6836, player_bonus 2.6517, \
         banker_bonus 9.3731, big_tiger 15.2533, small_tiger 14.3325, tiger_tie 30.7354, \
         lucky_7 18.2961, big 4.3457, small 5.2829"
    );
    assert_eq!(
        json!([known[1]["label"], known[1]["other_names"], known[1]["description"]]),
        json!([
            "Dragon 7",
            ["fortune_7"],
            "Pays 40 to 1 if Banker wins, Banker has 7 and Banker holds 3 cards."
        ])
    );
    let one_deck = app.get("/v1/casino/side-bets?decks=1").ok()["side_bets"].take();
    for (bet, name) in one_deck.as_array().unwrap().iter().zip(each(&known, "name")).skip(1) {
        let rules = json!({"side_bets": [{"name": "copy", "pays": bet["pays"]}]});
        let odds = app.post("/v1/casino/odds", &json!({"decks": 1, "rules": rules})).ok();
        assert_eq!(odds["expected_value"]["copy"], bet["expected_value"], "{name}");
    }
}

#[test]
fn bad_rules_are_named() {
    let app = TestApp::start();
    let table = |name: &str, rows: Value| json!({"side_bets": [{"name": name, "pays": rows}]});
    let row = |when: Value| json!({"when": when, "pays": 1});
    let any = || json!([row(json!({}))]);
    let seventeen: Vec<_> =
        (0..17).map(|n| json!({"name": format!("b{n}"), "pays": any()})).collect();
    for (rules, says) in [
        (json!("ez"), "Give an object"),
        (json!({"banker": "easy"}), "banker:"),
        (
            json!({"banker": "no_commission"}),
            "Give half_on_six if a Banker win on 6 pays half, or ez if",
        ),
        (json!({"banker": "No Commission"}), "Give half_on_six if"),
        (json!({"tie_pays": 0}), "tie_pays: Give a whole number from 1 to 50"),
        (json!({"limits": "500"}), "limits: Give the minimum and the maximum"),
        (json!({"limits": {"min": 50, "max": 5}}), "limits: Give a minimum and a maximum"),
        (json!({"side_bets": ["tie"]}), "side_bets: \"tie\" is not one of"),
        (json!({"sidebet": "lucky_6"}), "side_bets"),
        (json!({"side_bets": [{"name": "mine"}]}), "pays: Give the rows"),
        (json!({"side_bets": seventeen}), "at most 16 side bets"),
        (table("banker", any()), "name: A main area"),
        (table("@here", any()), "name: Give 1 to 32 of a-z"),
        (table("x", json!([])), "Give 1 to 32 rows."),
        (
            table("x", json!([row(json!({"winner": "tie", "margin": 2}))])),
            "Row 1 can never match: under",
        ),
        (
            table("x", json!([row(json!({})), row(json!({"cards": 4}))])),
            "Row 2 can never match: earlier",
        ),
        (
            table("x", json!([row(json!({"cards": [4, 7]}))])),
            "Row 1: when: cards: Give a whole number from 4 to 6",
        ),
        (table("x", json!([row(json!({"margn": 1}))])), "Did you mean \"margin\"?"),
        (table("x", json!([{"when": {}, "pays": 0.545}])), "at most two decimals"),
        (table("x", json!([{"when": {}, "pays": -1}])), "from 0 to 5000"),
    ] {
        let said = refusal(&app, json!({"rules": rules, "bets": {"x": 1}}));
        assert!(said.starts_with("rules: ") && said.contains(says), "{said}");
    }
}

#[test]
fn a_stake_outside_the_limits_is_named_and_changes_nothing() {
    let app = TestApp::start();
    let rules = json!({"limits": "min 15 max 500"});
    assert_eq!(
        refusal(&app, json!({"rules": rules, "bets": {"player": 10}})),
        "bets: $10 on player is outside the table's limits. It takes $15 to $500."
    );
    let path = app.create("/v1/casino/shoes", &json!({"rules": rules}));
    let seat = format!("PUT {path}/seats/Ann");
    let before = app.send(&seat, &[], &json!({"bets": {"banker": 15, "tie": 1}})).ok();
    for line in [seat, format!("POST {path}/rounds")] {
        assert_eq!(app.send(&line, &[], &json!({"bets": {"tie": 501}})).bad_fields(), ["bets"]);
    }
    assert_eq!(app.get(&path).ok(), before);
}
