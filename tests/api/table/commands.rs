//! What each command does, and what it refuses.

use serde_json::{Value, json};

use super::{PATH, PAUSING_SEED, acts, deal_out, is_paused, message, say, send};
use crate::app::{TestApp, each};

/// The message gets this result and a reply with these words, and the table stays as it was.
#[track_caller]
fn changes_nothing(app: &TestApp, author: &str, text: &str, result: &str, words: &str) {
    let before = app.get(PATH).ok();
    let answer = say(app, author, text);
    assert_eq!(answer["result"], result, "{text}: {}", message(&answer));
    assert!(message(&answer).contains(words), "{text}: {}", message(&answer));
    assert_eq!(app.get(PATH).ok(), before, "{text}");
}

#[track_caller]
fn is_refused(app: &TestApp, author: &str, text: &str, words: &str) {
    changes_nothing(app, author, text, "answered", words);
}

fn bets(answer: &Value, author: &str) -> Value {
    answer["shoe"]["seats"][author]["bets"].clone()
}

/// A table at which Ann has $100 on Banker and Bob $50, and Cy $10 on Player.
fn about_to_pause() -> TestApp {
    let app = TestApp::start();
    send(&app, &json!({"text": "b 100", "author": "Ann", "seed": PAUSING_SEED}));
    acts(&app, "Bob", "b 50");
    acts(&app, "Cy", "p 10");
    app
}

#[test]
fn a_bet_sets_its_area_and_keeps_the_others() {
    let app = TestApp::start();
    for (text, expected, words) in [
        ("banker 100", json!({"banker": 100}), "Shoe 1 begins"),
        ("5 tie", json!({"banker": 100, "tie": 5}), "Ann has $100 on Banker, $5 on Tie.\n"),
        ("b 25", json!({"banker": 25, "tie": 5}), "That replaces $100 on Banker."),
        ("p 0, pp 1", json!({"banker": 25, "tie": 5, "player_pair": 1}), "Player Pair.\n"),
        ("50 p", json!({"player": 50, "tie": 5, "player_pair": 1}), "replaces $25 on Banker."),
        ("tie 0", json!({"player": 50, "player_pair": 1}), "That takes back $5 on Tie."),
        ("clear", json!({}), "Ann has no bet."),
    ] {
        let answer = acts(&app, "Ann", text);
        assert_eq!(bets(&answer, "Ann"), expected, "{text}");
        assert!(message(&answer).contains(words), "{text}: {}", message(&answer));
    }
    is_refused(&app, "Ann", "clear", "no bet to take back");
    is_refused(&app, "Ann", "same", "have not played");
    is_refused(&app, "Ann", "25 p and 25 b", "Player and Banker");
    is_refused(&app, "Ann", "5 dragon 7", "say new shoe Dragon 7");
    is_refused(&app, "Ann", "b 1000000001", "at most $1,000,000,000");

    acts(&app, "Ann", "25 b 5 t");
    deal_out(&app);
    acts(&app, "Ann", "pp 9");
    assert_eq!(bets(&acts(&app, "Ann", "same again"), "Ann"), json!({"banker": 25, "tie": 5}));
}

#[test]
fn chatter_and_near_misses_move_nothing() {
    let app = about_to_pause();
    for is_in_round in [false, true] {
        for text in ["banker always wins lol", "what a deal", "no way", "deal?", "same here", ""] {
            changes_nothing(&app, "Ann", text, "ignored", "Nothing changed.");
            let quiet = app.post(&format!("{PATH}?quiet=true"), &json!({"text": text}));
            assert_eq!((quiet.status, quiet.text.as_str()), (204, ""));
        }
        for text in ["25 on bankr", "all in on banker", "25.50 on player", "25 on tie?"] {
            is_refused(&app, "Ann", text, "like this: 25 on banker");
        }
        // Only someone with an offer to answer means anything by these.
        for text in ["no", "yes", "20"] {
            changes_nothing(&app, if is_in_round { "Cy" } else { "Ann" }, text, "ignored", "");
        }
        acts(&app, "Ann", "deal");
    }
}

#[test]
fn a_pause_takes_only_answers_to_its_offer() {
    let app = about_to_pause();
    is_refused(&app, "Ann", "insure 20", "No insurance is on offer");
    let paused = acts(&app, "Cy", "deal");
    assert!(message(&paused).contains("Waiting for: Ann (up to $100); Bob (up to $50)."));
    for text in ["b 5", "same", "clear", "new shoe"] {
        is_refused(&app, "Ann", text, "paused for insurance");
    }
    is_refused(&app, "Dee", "b 5", "paused for insurance");
    is_refused(&app, "Ann", "yes", "like this: insure 20");
    is_refused(&app, "Ann", "insure 101", "at most the $100 bet");
    for author in ["Cy", "Dee"] {
        is_refused(&app, author, "insure 5", "no bet on its side");
    }
    let insured = acts(&app, "Ann", "insure 20");
    assert!(is_paused(&insured) && message(&insured).ends_with("Waiting for: Bob (up to $50).\n"));
    is_refused(&app, "Ann", "insure 30", "answered this offer already");

    let seats = &deal_out(&app)["shoe"]["last_round"]["seats"];
    assert_eq!(seats["Ann"]["insurance_bought"][0]["stake"], 20);
    assert_eq!(seats["Bob"].get("insurance_bought"), None);
}

#[test]
fn a_new_shoe_waits_for_the_bets_of_others_and_keeps_the_standings() {
    let app = about_to_pause();
    is_refused(&app, "Ann", "new shoe", "Others have bets");
    let last = deal_out(&app);
    acts(&app, "Ann", "same");
    let new = acts(&app, "Ann", "new shoe ez dragon 7, 5-500");
    assert!(message(&new).contains("takes back $100 on Banker"));
    assert_eq!((&new["standings"], &new["shoe"]["seats"]), (&last["standings"], &json!({})));
    assert_ne!(new["shoe"]["id"], last["shoe"]["id"]);
    assert_eq!([new["shoe"].get("history"), new["shoe"].get("seed")], [None, None]);
    let rules = &new["shoe"]["rules"];
    assert_eq!((&rules["banker"], &rules["side_bets"]), (&json!("ez"), &json!(["dragon_7"])));
    is_refused(
        &app,
        "Bob",
        "b 501",
        "$501 on Banker is outside the table's limits. It takes $5 to $500",
    );
    is_refused(&app, "Bob", "rules", "Dragon 7: Pays 40 to 1");
    assert_eq!(&acts(&app, "Bob", "new shoe")["shoe"]["rules"], rules);
}

#[test]
fn the_roads_are_the_big_road_of_the_same_shoe() {
    let app = TestApp::start();
    send(&app, &json!({"text": "new shoe", "seed": 7}));
    let shoe = app.create("/v1/casino/shoes", &json!({"seed": 7}));
    for _ in 0..60 {
        deal_out(&app);
        app.post(&format!("{shoe}/rounds"), &Value::Null).ok();
        let roads = app.get(&format!("{shoe}/roads")).ok();
        let place = |mark: &Value, axis: &str| mark[axis].as_u64().unwrap() as usize;
        let marks = roads["big_road"].as_array().unwrap().iter();
        let first =
            marks.clone().map(|it| place(it, "column")).max().unwrap_or(0).saturating_sub(11);
        let mut expected: Vec<_> = (marks.filter(|it| place(it, "column") >= first))
            .map(|it| (place(it, "row"), place(it, "column") - first, it["winner"] == "banker"))
            .collect();
        expected.sort();

        let answer = say(&app, "Ann", "roads");
        let rows = message(&answer).lines().filter(|line| !line.is_ascii()).enumerate();
        let drawn = rows.flat_map(|(row, line)| {
            let circles = line.chars().enumerate().filter(|(_, circle)| *circle != '⚪');
            circles.map(move |(column, circle)| (row, column, circle == '🔴'))
        });
        assert_eq!(drawn.collect::<Vec<_>>(), expected);
        if let Some(color) = roads["next"]["banker"]["big_eye_boy"].as_str() {
            assert!(
                message(&answer).contains(&format!("If Banker wins next: big eye boy {color}"))
            );
        }
    }
}

#[test]
fn a_table_is_kept_as_a_chat_is() {
    let app = TestApp::start();
    let empty = app.get(PATH);
    assert_eq!((empty.header("etag"), &empty.json["shoe"]), ("\"0\"", &Value::Null));
    is_refused(&app, "Ann", "deal", "A bet begins one");
    is_refused(&app, "Ann", "5 dragon 7", "no Dragon 7 bet");
    is_refused(&app, "Ann", "odds", "Banker wins 45.86%, expected value -1.06%");

    let post = |headers: &[_], text: &str| {
        app.try_send(&format!("POST {PATH}"), headers, text.as_bytes()).unwrap()
    };
    let first = post(&[("if-none-match", "*")], "b 25").ok();
    assert!(message(&first).starts_with("Next round, you have $25 on Banker."));
    assert_eq!(first["standings"], json!([{"author": null, "name": null, "net_cents": 0}]));
    post(&[("if-match", "0")], "deal").problem(412, "stale_version");
    assert_eq!(app.get("/v1/chats/night").header("etag"), "\"0\"");

    // Authors that are no names for seats still have one each.
    let authors = ["guest".into(), "x".repeat(199) + "1", "x".repeat(199) + "2", "a\tb".into()];
    let last = authors.each_ref().map(|author| acts(&app, author, "t 1"))[3].clone();
    assert_eq!(last["shoe"]["seats"].as_object().unwrap().len(), 5);
    assert_eq!(each(&last["standings"].as_array().unwrap()[1..].into(), "author"), authors);

    app.database().execute("UPDATE documents SET body = x'ff00'", []).unwrap();
    let damaged = post(&[], "deal").problem(503, "damaged");
    assert!(damaged["detail"].as_str().unwrap().contains("Say new shoe"));
    assert_eq!(post(&[], "new shoe").ok()["standings"], json!([]));
    assert_eq!(app.send(&format!("DELETE {PATH}"), &[], &Value::Null).status, 204);
    assert_eq!(app.get(PATH).json, empty.json);
}

#[test]
fn a_message_that_comes_again_changes_nothing() {
    let app = about_to_pause();
    let with_id = |text: &str, id: &str| {
        send(&app, &json!({"text": text, "author": "Dee", "message_id": id}))
    };
    let (dealt, late) = (with_id("deal", "deal"), with_id("b 5", "late"));
    assert_eq!([&dealt["result"], &late["result"]], ["acted", "answered"]);
    deal_out(&app);
    for number in 0..198 {
        if number == 50 {
            for (first, again) in
                [(&dealt, with_id("deal", "deal")), (&late, with_id("b 5", "late"))]
            {
                assert_eq!((message(&again), &again["result"]), (message(first), &first["result"]));
            }
        }
        with_id(&format!("t {}", number + 1), &number.to_string());
    }
    let before = app.get(PATH).ok();
    assert_eq!(bets(&before, "Dee"), json!({"tie": 198}));
    assert!(message(&with_id("deal", "deal")).contains("answered before"));
    assert_eq!(app.get(PATH).ok(), before);
}
