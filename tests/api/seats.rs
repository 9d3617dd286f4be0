//! Several people at one shoe.

use serde_json::{Value, json};

use crate::app::{Reply, TestApp, at_once};

const SHOES: &str = "/v1/casino/shoes";

/// `name` goes into the path as a client would put it there.
fn seat(app: &TestApp, method: &str, shoe: &str, name: &str, body: Value) -> Reply {
    let name: String = name.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let (shoe, query) = shoe.split_once('?').unwrap_or((shoe, ""));
    app.send(&format!("{method} {shoe}/seats/{name}?{query}"), &[], &body)
}

fn bet(app: &TestApp, shoe: &str, name: &str, bets: Value) -> Reply {
    seat(app, "PUT", shoe, name, json!({"bets": bets}))
}

/// Seed 7 deals 5D QC 3S JC, which Player wins 8 to 0, and then QH QS KS 7C 9C, won 9 to 7.
#[test]
fn one_deal_settles_every_seat_and_uses_up_its_bets() {
    let app = TestApp::start();
    let rules = json!({"side_bets": ["player_bonus"]});
    let path = app.create(SHOES, &json!({"seed": 7, "rules": rules}));
    bet(&app, &path, "Ann", json!({"tie": 99})).ok();
    bet(&app, &path, "Ann", json!("10 on player, 5 on player bonus")).ok();
    let shoe = bet(&app, &path, "Bob", json!({"banker": 20})).ok();
    assert_eq!(shoe["seats"]["Bob"], json!({"bets": {"banker": 20}, "net_cents": 0}));

    let shoe = app.post(&format!("{path}/rounds"), &json!({"bets": {"tie": 1}})).ok();
    assert_eq!(
        shoe["last_round"]["seats"],
        json!({
            "Ann": {"bets": {"player": 10, "player_bonus": 5},
                    "settlement": {"player": 1000, "player_bonus": 500}, "net_cents": 1500},
            "Bob": {"bets": {"banker": 20}, "settlement": {"banker": -2000}, "net_cents": -2000},
        })
    );
    bet(&app, &path, "Bob", json!({"player": 5})).ok();
    let shoe = app.post(&format!("{path}/rounds"), &Value::Null).ok();
    assert_eq!(
        json!([shoe["seats"], shoe["net_cents"], shoe["rounds_played"]]),
        json!([{"Ann": {"bets": {}, "net_cents": 1500}, "Bob": {"bets": {}, "net_cents": -1500}}, -100, 2])
    );

    let left = seat(&app, "DELETE", &path, "Ann", Value::Null).ok();
    assert_eq!((left["seats"].get("Ann"), &left["history"]), (None, &shoe["history"]));
    seat(&app, "DELETE", &path, "Ann", Value::Null).problem(404, "no_such_seat");
    for bets in [json!({"player": 1, "banker": 1}), json!({"dragon_7": 1}), json!("lots")] {
        assert_eq!(bet(&app, &path, "Ann", bets).bad_fields(), ["bets"]);
    }
    app.send(&format!("PUT {path}/seats/Ann"), &[("if-match", "1")], &Value::Null)
        .problem(412, "stale_version");
}

/// Fifty people bet on each of a few rounds, all at once and while that round is being dealt.
pub fn no_bet_is_lost_among(replicas: &[TestApp]) {
    let path = replicas[0].create(SHOES, &json!({"seed": 3}));
    let (brief, mut staked) = (format!("{path}?history=false"), Vec::new());
    let deal = |app: &TestApp| app.post(&format!("{path}/rounds"), &Value::Null).ok();
    for dollars in 1..=2 {
        at_once(51, |number| {
            let app = &replicas[number % replicas.len()];
            match number {
                50 => deal(app),
                _ => bet(app, &brief, &number.to_string(), json!({"tie": dollars})).ok(),
            }
        });
        deal(&replicas[0]);
        staked.push(json!(dollars));
    }
    let shoe =
        bet(&replicas[0], &path, "late", json!({})).problem(409, "table_full")["shoe"].take();
    assert_eq!(shoe["seats"].as_object().unwrap().len(), 50);
    for (name, seat) in shoe["seats"].as_object().unwrap() {
        let rounds = shoe["history"].as_array().unwrap().iter();
        let played: Vec<&Value> = rounds.filter_map(|round| round["seats"].get(name)).collect();
        assert!(played.iter().map(|round| &round["bets"]["tie"]).eq(&staked), "{name}");
        let net: i64 = played.iter().map(|round| round["net_cents"].as_i64().unwrap()).sum();
        assert_eq!(seat["net_cents"], net);
    }
}

#[test]
fn seats_that_bet_at_once_lose_no_bet() {
    no_bet_is_lost_among(&[TestApp::start()]);
}

/// Seed 598 deals 6D 8D 5D 8D 7H 4H: Banker leads 6 to 1, Player 8 to 6, and Player wins 8 to 0.
#[test]
fn seats_on_both_sides_insure_at_once_at_both_stages() {
    let app = TestApp::start();
    let path = app.create(SHOES, &json!({"seed": 598}));
    for number in 0..8 {
        bet(&app, &path, &number.to_string(), json!({["banker", "player"][number / 4]: 100})).ok();
    }
    let insure = |body: Value| app.post(&format!("{path}/insurance"), &body);
    let paused = app.post(&format!("{path}/rounds"), &json!({"offer_insurance": true})).ok();
    let offer = |shoe: &Value| {
        let offer = &shoe["last_round"]["insurance_offers"][0];
        json!([offer["side"], offer["pays"], offer["offer_number"]])
    };
    assert_eq!(offer(&paused), json!(["banker", 3.0, 1]));
    assert_eq!(bet(&app, &path, "4", json!({})).problem(409, "insurance_open")["shoe"], paused);
    insure(json!({"seat": "4", "stake": 1})).problem(409, "no_insurance_open");
    insure(json!({"seat": "nobody"})).problem(404, "no_such_seat");
    assert_eq!(insure(json!({"stake": 1})).bad_fields(), ["seat"]);

    at_once(4, |seat| insure(json!({"seat": seat, "stake": 10 * seat, "after_cards": 4})).ok());
    insure(json!({"after_cards": 4})).problem(409, "no_insurance_open");
    let paused = insure(json!({"seat": "4", "stake": 5})).ok();
    assert_eq!(offer(&paused), json!(["player", 8.0, 2]));
    let seats = &paused["last_round"]["seats"];
    assert_eq!(
        json!([seats["1"], seats["4"]["may_insure"], seats["5"]["may_insure"]]),
        json!([{"bets": {"banker": 100}, "may_insure": false, "insurance_bought":
            [{"after_cards": 4, "side": "banker", "stake": 10, "pays": 3.0, "wins_on_tie": false}]},
            false, true])
    );
    assert_eq!(
        app.get(&format!("{path}?format=text")).text.lines().skip(2).collect::<Vec<_>>(),
        [
            "Waiting for: 5, 6, 7.",
            "Insured: 1 $10 at 3 to 1, 2 $20 at 3 to 1, 3 $30 at 3 to 1, 4 $5 at 8 to 1."
        ]
    );

    let shoe = insure(Value::Null).ok();
    assert_eq!(shoe["last_round"]["round"]["winner"], "player");
    let nets = ["0", "1", "3", "4", "5"].map(|seat| shoe["seats"][seat]["net_cents"].clone());
    assert_eq!(nets, [-10_000, -7000, -1000, 9500, 10_000]);
    assert_eq!(shoe["last_round"]["seats"]["4"]["insurance_bought"][0]["net_cents"], -500);
}

#[test]
fn a_name_is_kept_as_given_and_is_inert_in_chat() {
    let app = TestApp::with(&[("LOG", "debug")]);
    let path = app.create(SHOES, &json!({"seed": 7}));
    let as_text = format!("{path}?format=text");
    let names =
        ["@everyone", "<@123>", "# **big**", "https://a.example", "O’Neil ❤️", "a/b?c", "`||"];
    let mut said = String::new();
    for name in names {
        said += &bet(&app, &as_text, name, json!({"player": 1})).text;
    }
    said += &app.get(&as_text).text;
    said += &app.post(&format!("{path}/rounds?format=text"), &Value::Null).text;
    assert!(said.is_ascii() && !said.contains(['@', '<', '#', '*', '`', '|']), "{said}");
    assert!(said.contains("?everyone +$1") && !said.contains("://"), "{said}");
    let shoe = app.get(&path).ok();
    assert!(names.iter().all(|name| shoe["seats"][name]["net_cents"] == 100));
    assert!(!app.log().contains("everyone") && !app.get("/metrics").text.contains("everyone"));

    for bad in [" ", "\u{200b}\u{feff}", "a\nb", &"x".repeat(65)] {
        assert_eq!(bet(&app, &path, bad, json!({})).bad_fields(), ["name"]);
    }
}

#[test]
fn a_full_table_fits_one_message_with_everyone_in_it() {
    let app = TestApp::start();
    let path = app.create(SHOES, &json!({"seed": 7}));
    let names: Vec<String> = (0..50).map(|number| format!("1{number:018}")).collect();
    for name in &names {
        bet(&app, &path, name, json!({"banker": 25_000})).ok();
    }
    let said = app.post(&format!("{path}/rounds?format=text"), &Value::Null).text;
    assert!(said.len() <= 1900);
    assert!(names.iter().all(|name| said.contains(&format!("{name} -$25,000"))), "{said}");
}
