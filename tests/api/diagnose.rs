use std::collections::HashMap;

use serde_json::json;

use crate::app::{TestApp, each};
use crate::recorded::{self, DECKS, example, merged};

#[test]
fn four_ranks_alone_give_a_bet_that_disarms_on_every_recorded_successor() {
    let (app, mut answers) = (TestApp::start(), HashMap::new());
    for [round, next] in DECKS.iter().flat_map(|deck| deck.rounds.array_windows()) {
        let request = json!({"seen": round.glimpse()});
        let answer = answers
            .entry(request.to_string())
            .or_insert_with(|| app.post("/v1/diagnose", &request).ok());
        let bet = if next.winner == "tie" {
            json!({"player": 100, "tie": 10})
        } else {
            json!({next.winner: 100})
        };
        assert_eq!(
            json!([answer["matches"], answer["suspects"], answer["next"]["bet"]]),
            json!([null, [], bet])
        );
        let instruction = answer["next"]["instruction"].as_str().unwrap();
        assert!(instruction.starts_with("As long as the deck keeps its color"));
        assert_eq!(instruction.contains("two $5 chips on Tie"), next.winner == "tie");
    }
}

#[test]
fn each_misreading_is_named_with_what_it_would_have_to_be() {
    let app = TestApp::start();
    let seen = recorded::deck("red", "stereo_rca", 29).rounds[0].glimpse();
    let diagnose =
        |more| app.post("/v1/diagnose", &merged(&merged(&example(), json!({"seen": seen})), more));
    let right = diagnose(json!({"explain": true})).ok();
    assert_eq!(
        json!([
            right["matches"],
            right["next"]["bet"],
            right["warnings"],
            right["steps"][0]["step"]
        ]),
        json!([true, {"banker": 25}, [], "letter"])
    );
    for (field, value, says) in [
        ("color", json!("green"), "the deck is red"),
        ("ports", json!("dvi"), "column 6 (Stereo RCA"),
        (
            "serial",
            json!("AB3GD7"),
            "second to last letter and second to last digit are X and even, or C and odd",
        ),
        ("limits", json!("5-5000"), "reads $25 - $5,000"),
        ("solved_at_deck_change", json!(4), "appeared is 0"),
        ("rounds_played", json!(3), "this deck is 0"),
    ] {
        let answer = diagnose(json!({field: value})).ok();
        let place =
            each(&answer["suspects"], "field").iter().position(|named| named == field).unwrap();
        assert!(answer["suspects"][place]["detail"].as_str().unwrap().contains(says), "{answer}");
        assert_eq!(
            (&answer["matches"], &answer["next"]["round"]["winner"]),
            (&json!(false), &json!("banker"))
        );
    }
    assert_eq!(
        diagnose(json!({"seen": "A A vs A A", "color": "x"})).bad_fields(),
        ["color", "seen"]
    );
}
