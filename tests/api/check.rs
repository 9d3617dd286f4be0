use serde_json::json;

use crate::app::TestApp;
use crate::recorded::{self, example, merged};

#[test]
fn all_2404_recorded_presses() {
    let (app, mut presses) = (TestApp::start(), 0);
    for game in recorded::games() {
        let (mut inputs, mut cards_dealt) = (recorded::game_inputs(&game), 0);
        for step in game["steps"].as_array().unwrap() {
            if step["new_deck"].is_string() {
                inputs = merged(
                    &inputs,
                    json!({"color": step["new_deck"], "solved_at_deck_change": step["solved"]}),
                );
                cards_dealt = 0;
                continue;
            }
            let request = merged(
                &inputs,
                json!({"cards_dealt": cards_dealt, "bets": recorded::recorded_bets(step)}),
            );
            let (got, result) = (app.post("/v1/check", &request).ok(), &step["result"]);
            let round = &got["round"];
            assert_eq!(
                json!([
                    got["outcome"],
                    got["strikes"],
                    got["misstacked"],
                    got["net_cents"],
                    got["reason"].is_null()
                ]),
                json!([
                    recorded::outcome(result),
                    result["strikes"],
                    step["misstacked"] == true,
                    result["net_cents"].as_i64().unwrap_or(0),
                    result["dealt"]
                ]),
                "{request}"
            );
            for (place, side) in ["player", "banker"].into_iter().enumerate() {
                assert_eq!(
                    (&round[side]["cards"], &round[side]["total"]),
                    (&result[side], &result["totals"][place])
                );
                cards_dealt += result[side].as_array().map_or(0, Vec::len);
            }
            assert_eq!(round["winner"], result["winner"]);
            presses += 1;
        }
    }
    assert_eq!(presses, 2404);
}

#[test]
fn a_refusal_names_the_broken_rule() {
    let app = TestApp::start();
    for (bets, reason) in [
        (json!({"tie": 25}), "One of Player and Banker must hold chips."),
        (json!({"player": 25, "banker": 25}), "Player and Banker may not both hold chips."),
        (json!({"player": 25, "tie": [1, 1]}), "$2 on Tie is under its minimum of $3."),
        (json!({"banker": [1, 5000]}), "$5,001 on Banker is over its maximum of $5,000."),
    ] {
        let verdict = app.post("/v1/check", &merged(&example(), json!({"bets": bets}))).ok();
        assert_eq!(
            json!([verdict["outcome"], verdict["strikes"], verdict["round"], verdict["reason"]]),
            json!(["refused", 1, null, reason])
        );
    }
    assert_eq!(
        app.post("/v1/check", &json!({"bets": {"player": -1}})).bad_fields(),
        ["serial", "ports", "limits", "color", "bets"]
    );
}

#[test]
fn a_misstacked_winning_bet_strikes_and_still_disarms() {
    let verdict = TestApp::start()
        .post("/v1/check", &merged(&example(), json!({"bets": {"player": [5, 25]}})))
        .ok();
    assert_eq!(
        json!([verdict["outcome"], verdict["strikes"], verdict["net_cents"]]),
        json!(["disarmed", 1, 3000])
    );
}
