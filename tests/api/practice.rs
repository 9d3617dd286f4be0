use serde_json::{Value, json};

use crate::app::{TestApp, each};
use crate::recorded::{example, merged};

const LEVELS: [&str; 6] =
    ["basic", "tied_ports", "sums", "later_round", "replaced_deck", "unshuffled"];

fn marked(app: &TestApp, working: Value) -> Value {
    app.post("/v1/practice/check", &merged(&example(), json!({"working": working}))).ok()
}

/// These were dealt by a second implementation of ChaCha20 and of the draws. They never change.
#[test]
fn a_seed_deals_the_same_bomb_in_every_release() {
    let app = TestApp::start();
    for row in [
        "0 basic => 2B 1H // *BOB NSA *CLR // [DVI-D] // 2G7BZ9; 25-1500 blue; 0 solved, 0 played",
        "7 basic => 1B 1H // *MSA // [Serial] [Parallel] [RJ-45, Stereo RCA] // CU4ZC0; 10-2500 red; 0 solved, 0 played",
        "18446744073709551615 basic => 3B 2H // MSA // [Parallel] [DVI-D] // JT2ZN0; 5-300 silver; 0 solved, 0 played",
        "7 tied_ports => 2B 2H // CLR // [PS/2, RJ-45, Stereo RCA] [Serial] // HZ3DN6; 100-25000 blue; 0 solved, 0 played",
        "7 sums => 4B 2H // *SIG // [Serial] [DVI-D, PS/2, RJ-45, Stereo RCA] // B97CG6; 100-100000 blue; 0 solved, 0 played",
        "7 later_round => 1B 1H // NSA // [Parallel, Serial] [DVI-D, RJ-45, Stereo RCA] [Parallel] // C76TA1; 25-15000 red; 0 solved, 2 played",
        "7 replaced_deck => 1B 1H // FRQ IND // [DVI-D, Stereo RCA] [Empty] // E32LZ8; 100-150000 green; 3 solved, 0 played",
        "7 unshuffled => 0B 0H // *BOB // [PS/2, Stereo RCA] [RJ-45] [Serial] [DVI-D, PS/2, RJ-45, Stereo RCA] // 4J8LE2; 10-1000 silver; 0 solved, 0 played",
    ] {
        let (asked, expected) = row.split_once(" => ").unwrap();
        let bomb = app.get(&format!("/v1/practice?seed={}", asked.replace(' ', "&level="))).ok();
        let (inputs, count) = (&bomb["inputs"], |count: &Value| count.as_u64().unwrap_or(0));
        let dealt = format!(
            "{}; {}-{} {}; {} solved, {} played",
            bomb["edgework"].as_str().unwrap(),
            inputs["limits"]["min"],
            inputs["limits"]["max"],
            inputs["color"].as_str().unwrap(),
            count(&inputs["solved_at_deck_change"]),
            count(&inputs["rounds_played"]),
        );
        assert_eq!(dealt, expected);
    }
}

#[test]
fn the_inputs_and_the_twitch_line_are_one_bomb_and_its_solution_is_marked_right() {
    let app = TestApp::start();
    for (seed, level) in (0..72).zip(LEVELS.iter().cycle()) {
        let bomb = app.get(&format!("/v1/practice?seed={seed}&level={level}")).ok();
        let inputs = &bomb["inputs"];
        let solved = app.post("/v1/solve", inputs).ok();
        assert_eq!(&solved["understood"], inputs);

        let pasted = json!({"edgework": bomb["edgework"], "serial": null, "ports": null, "lit_indicators": null});
        let pasted = app.post("/v1/solve", &merged(inputs, pasted)).ok();
        assert_eq!(
            (&pasted["understood"], &pasted["warnings"]),
            (inputs, &solved["warnings"]),
            "{bomb}"
        );

        let working = json!({"card_indexes": solved["card_indexes"], "winner": solved["round"]["winner"],
            "multiplier": solved["deck"]["multiplier"], "bets": solved["bet"]});
        let marks =
            app.post("/v1/practice/check", &merged(inputs, json!({"working": working}))).ok();
        assert_eq!((&marks["correct"], &marks["first_wrong"]), (&json!(true), &Value::Null));
    }
}

#[test]
fn a_bomb_with_no_seed_names_the_one_that_deals_it_again_and_holds_no_answer() {
    let app = TestApp::start();
    let reply = app.get("/v1/practice");
    assert_eq!(reply.header("cache-control"), "no-store");
    let bomb = reply.ok();
    assert_eq!(app.get(&format!("/v1/practice?seed={}", bomb["seed"])).ok(), bomb);
    let fields = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(fields(&bomb), ["edgework", "inputs", "level", "seed", "steps"]);
    assert_eq!(fields(&bomb["inputs"]), ["color", "limits", "lit_indicators", "ports", "serial"]);
}

#[test]
fn only_the_first_wrong_step_is_marked() {
    let marks = marked(
        &TestApp::start(),
        json!({"winner": "banker", "multiplier": 20, "first_card_index": 3, "digit": 3, "letter": "c"}),
    );
    assert_eq!((&marks["correct"], &marks["right"]), (&json!(false), &json!(["letter", "digit"])));
    let wrong = &marks["first_wrong"];
    assert_eq!(
        json!([wrong["step"], wrong["given"], wrong["expected"], wrong["slip"]]),
        json!(["first_card_index", 3, 29, "26_not_added"])
    );
    assert!(wrong["detail"].as_str().unwrap().contains("3 + 26 + 0 = 29"));
}

#[test]
fn no_answer_gives_away_a_later_step() {
    let app = TestApp::start();
    // Each wrong answer to the worked example, and something that only its step may say.
    let steps = [
        (json!({"letter": "A"}), "C (3)"),
        (json!({"digit": 7}), "digit is 3"),
        (json!({"first_card_index": 3}), "29"),
        (json!({"column": 1}), "Stereo RCA"),
        (json!({"multiplier": 20}), "31"),
        (json!({"card_indexes": [29, 15, 49, 7]}), "51"),
        (json!({"cards": "3D 2S 9S AD"}), "JD"),
        (json!({"totals": [0, 3]}), "0 + 9 = 9"),
        (json!({"winner": "tie"}), "beats"),
        (json!({"bets": {"banker": 25}}), "chip"),
    ];
    for (place, (working, own)) in steps.iter().enumerate() {
        let request = merged(&example(), json!({"working": working, "explain": true}));
        for path in ["/v1/practice/check", "/v1/practice/check?format=text"] {
            let answer = app.post(path, &request).text;
            assert!(answer.contains(own), "{answer}");
            for (_, later) in &steps[place + 1..] {
                assert!(!answer.contains(later), "{answer} gives away {later}");
            }
        }
    }
    let request = merged(&example(), json!({"working": {"digit": 3}, "explain": true}));
    assert_eq!(
        each(&app.post("/v1/practice/check", &request).ok()["steps"], "step"),
        ["letter", "digit"]
    );
}

#[test]
fn a_wrong_step_gets_two_lines_of_its_own() {
    let app = TestApp::start();
    // The worked example's second round is 43, 8, 36, 3, 40, 21: 10S 4D KS against 8H 3H 8C.
    for (working, first, second) in [
        (json!({"letter": "Z"}), "are A, B, C, D.", "The letter is C (3)."),
        (json!({"first_card_index": 3}), "for the odd digit.", "the first index is 29."),
        (json!({"card_indexes": [29, 51, 44, 39]}), "last card dealt.", "22 x 53 + 43."),
        (json!({"card_indexes": [43, 8, 35, 1]}), "dividing by 53.", "4 x 53 + 36."),
        (json!({"cards": "10 8"}), "at least four cards.", "Card 3 has index 36, which is 4D."),
        (json!({"cards": "10 8 5 3"}), "any more are drawn.", "Card 3 has index 36, which is 4D."),
        (json!({"cards": "10 4 K vs 8 3"}), "misjudged.", "Banker draws on 1 and gets 8C."),
        (json!({"totals": "5 vs 9"}), "last digit of the sum.", "0 + 4 + 0 = 4."),
    ] {
        let request = merged(&example(), json!({"rounds_played": 1, "working": working}));
        let wrong = app.post("/v1/practice/check", &request).ok()["first_wrong"].take();
        let [one, two]: [String; 2] = serde_json::from_value(wrong["lines"].clone()).unwrap();
        assert!(one.ends_with(first) && two.ends_with(second), "{wrong}");
        assert!(one.len() + two.len() < 260, "{wrong}");
    }
}

#[test]
fn a_player_bet_on_a_banker_win_is_put_down_to_the_first_wrong_step_or_hedged() {
    let app = TestApp::start();
    let wrong = |working: Value| {
        let request = merged(&example(), json!({"rounds_played": 1, "working": working}));
        app.post("/v1/practice/check", &request).ok()["first_wrong"].take()
    };
    let slipped = wrong(json!({"card_indexes": "29 51 44 39", "bets": {"player": 25}}));
    assert_eq!(slipped["slip"], "deck_restarted");
    let bare = wrong(json!({"bets": {"player": 25}}));
    assert!(bare["detail"].as_str().unwrap().starts_with("If you followed the shortened manual"));
}

#[test]
fn an_unshuffled_bomb_asks_only_for_the_steps_that_it_has() {
    let app = TestApp::start();
    let steps = |level| app.get(&format!("/v1/practice?seed=7&level={level}")).ok()["steps"].take();
    assert_eq!(steps("unshuffled"), json!(["card_indexes", "cards", "totals", "winner", "bets"]));
    assert_eq!(steps("basic")[0], "letter");
}

#[test]
fn bad_input_names_its_field() {
    let app = TestApp::start();
    assert_eq!(
        app.get("/v1/practice?seed=-1&level=hard&sede=1").bad_fields(),
        ["seed", "level", "sede"]
    );
    assert_eq!(app.post("/v1/practice/check", &example()).bad_fields(), ["working"]);
    let request = merged(&example(), json!({"color": "pink", "working": {"leter": "C"}}));
    assert_eq!(app.post("/v1/practice/check", &request).bad_fields(), ["color", "working"]);
}

#[test]
fn chat_text_holds_the_whole_bomb() {
    let app = TestApp::start();
    for level in LEVELS {
        let path = format!("/v1/practice?seed=3&level={level}");
        let (inputs, text) =
            (app.get(&path).ok()["inputs"].take(), app.get(&format!("{path}&format=text")).text);
        let lit = inputs["lit_indicators"].as_array().unwrap();
        for word in lit.iter().chain([&inputs["serial"], &inputs["color"]]) {
            assert!(text.contains(word.as_str().unwrap()), "{text}");
        }
        assert_eq!(text.contains("solved"), level == "replaced_deck");
        assert_eq!(text.contains("already"), level == "later_round");
        assert!(text.ends_with("What do you bet?\n") && !text.contains("..."), "{text}");
    }
}
