//! `/v1/read`, and the doubts that the other routes share with it.

use serde_json::{Value, json};

use crate::app::{Reply, TestApp, each};
use crate::recorded::{DECKS, example, merged};

fn mended(text: &str, doubt: &Value) -> String {
    let [start, end] = ["start", "end"].map(|at| doubt[at].as_u64().unwrap() as usize);
    let choice = doubt["choices"][0]["text"].as_str().unwrap();
    text.chars().take(start).chain(choice.chars()).chain(text.chars().skip(end)).collect()
}

#[test]
fn a_reading_has_the_inputs_the_needs_and_every_doubt() {
    let app = TestApp::start();
    let reading = app.post("/v1/read", &json!({"text": "AB3CD7 dvi, rj45, Paralel 25-5000"})).ok();
    let expected = json!({
        "inputs": {"serial": "AB3CD7", "ports": ["dvi_d", "rj45"], "limits": {"min": 25, "max": 5000}},
        "needs": ["color"],
        "doubts": [{
            "field": "text", "input": "ports", "code": "not_a_port", "start": 18, "end": 25, "refused": true,
            "detail": "\"Paralel\" is not a port. Did you mean Parallel?",
            "choices": [{"label": "Parallel", "text": "Parallel"}]
        }]
    });
    assert_eq!(reading, expected);

    let fields =
        json!({"ports": "[Paralel, Seral]", "color": "gren", "text": "🙂 hurry", "sreial": 1});
    let doubts = app.post("/v1/read", &fields).ok()["doubts"].take();
    let places = doubts
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["field"], it["start"], it["refused"]]));
    assert_eq!(
        places.collect::<Value>(),
        json!([
            ["ports", 1, true],
            ["ports", 10, true],
            ["color", 0, true],
            ["sreial", null, true],
            ["text", 2, false]
        ])
    );
}

#[test]
fn whatever_a_person_can_type_is_read() {
    let app = TestApp::start();
    let long = "dvi ".repeat(9000);
    for body in [
        &b""[..],
        b"{dvi",
        b"\xff\xfe\x00",
        b"[[[[",
        b"?",
        b"{\"text\": \"\\ud83d\"}",
        long.as_bytes(),
    ] {
        let reading = app.try_send("POST /v1/read", &[], body).unwrap().ok();
        assert_eq!(reading["needs"][0], "serial");
    }
}

#[test]
fn the_errors_and_warnings_of_a_solve_point_at_the_same_words() {
    let app = TestApp::start();
    for (text, list) in
        [("AB3CD7 dvi seral 25-5000 red", "errors"), ("AB3CD7 dvi 2 rj 25-5000 red", "warnings")]
    {
        let request = json!({"text": text});
        let mut doubt = app.post("/v1/read", &request).ok()["doubts"][0].take();
        let refused = doubt.as_object_mut().unwrap().remove("refused");
        assert_eq!(refused, Some(json!(list == "errors")));
        assert_eq!(app.post("/v1/solve", &request).json[list], json!([doubt]));
        assert_eq!(
            app.post("/v1/solve", &json!({"text": mended(text, &doubt)})).ok()["warnings"],
            json!([])
        );
    }
}

#[test]
fn every_whole_bomb_is_read_right_or_refused_with_a_choice_that_mends_it() {
    let app = TestApp::start();
    let deck = |text: &str| {
        let solution = app.post("/v1/solve", &json!({"text": text})).ok();
        json!([
            solution["understood"]["serial"],
            solution["understood"]["ports"],
            solution["deck"],
            solution["bet"]
        ])
    };
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/whole-bombs.json")).unwrap();
    for case in cases {
        let text = case["text"].as_str().unwrap();
        let doubt = &app.post("/v1/read", &json!({"text": text})).ok()["doubts"][0];
        let text = if doubt["refused"] == true { mended(text, doubt) } else { text.into() };
        assert_eq!(deck(&text), deck(case["same_as"].as_str().unwrap()), "{case}");
    }
}

#[test]
fn every_modded_bomb_gets_the_winner_that_the_module_deals() {
    let app = TestApp::start();
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/mod-cases.json")).unwrap();
    for case in cases {
        let body = case["body"].as_str().map_or_else(|| case["body"].to_string(), Into::into);
        let answer =
            app.try_send(case["route"].as_str().unwrap(), &[], body.as_bytes()).unwrap().ok();
        let (read, codes) = (&answer["understood"], each(&answer["warnings"], "code"));
        for (name, right) in case["right"].as_object().unwrap() {
            let got = match name.as_str() {
                "serial" | "ports" => read[name].clone(),
                "lit_bob" => {
                    json!(read["lit_indicators"].as_array().unwrap().contains(&json!("BOB")))
                }
                "winner" => answer["round"]["winner"].clone(),
                "status" => json!(200),
                "warnings" => json!(codes),
                "or_else" => {
                    assert_eq!(codes, ["edgework_does_not_fit"]);
                    continue;
                }
                _ => answer[name].clone(),
            };
            assert_eq!(&got, right, "{name}: {}", case["kind"]);
        }
    }
}

/// Each recorded module's own lines are pasted with its bomb's serial number and no widget but a
/// battery holder, as if an unknown mod had made the rest.
#[test]
fn a_pasted_log_follows_the_deck_that_the_module_logged() {
    let app = TestApp::start();
    let (mut followed, mut refused) = (0, 0);
    for bomb in include_str!("../data/logs.jsonl").lines() {
        let bomb: Value = serde_json::from_str(bomb).unwrap();
        let lines = || bomb["lines"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
        let (serial, tag) = (
            bomb["serial"].as_str().unwrap(),
            format!("[Baccarat #{}]", bomb["modules"][0]["number"]),
        );
        let own: Vec<&str> = lines()
            .filter(|line| line.contains(&tag))
            .take_while(|line| !line.contains("Betting"))
            .collect();
        let logged = |start: &str| {
            own.iter().find_map(|line| line.split_once(start)?.1.trim().parse::<u8>().ok())
        };
        let paste = |serial: &str| json!({"text": format!("[BatteryWidget] 1\n[SerialNumber] {serial}\n{}", own.join("\n"))});
        let solution = app.post("/v1/solve", &paste(serial)).ok();
        assert_eq!(solution["deck"]["multiplier"], json!(logged("multiplier is ")));
        assert_eq!(app.post("/v1/solve", &solution["understood"]).ok()["deck"], solution["deck"]);
        followed += each(&solution["warnings"], "code")
            .iter()
            .filter(|code| *code == "edgework_does_not_fit")
            .count();

        let other_serial = app.post("/v1/solve", &paste("ZZ1ZZ1"));
        if other_serial.status == 422 {
            assert_eq!(each(&other_serial.json["errors"], "code"), ["edgework_does_not_fit"]);
            refused += 1;
        } else {
            assert_eq!(other_serial.json["deck"], solution["deck"]);
        }
    }
    assert!(followed > 5 && refused > 5, "{followed} {refused}");
}

/// The color is misread, and then Banker's two cards are reported the wrong way round.
#[test]
fn four_ranks_that_no_misread_input_explains_may_be_mistyped() {
    let (app, mut unexplained) = (TestApp::start(), 0);
    for deck in DECKS.iter().filter(|deck| deck.color == "red" && deck.column != "unshuffled") {
        let diagnose = |seen: &Value| {
            app.post(
                "/v1/diagnose",
                &merged(&deck.inputs(), json!({"color": "blue", "seen": seen})),
            )
        };
        let says_so = |reply: &Reply| {
            each(&reply.json["warnings"], "detail").concat().contains("may be mistyped")
        };
        let mut seen = deck.rounds[0].glimpse();
        assert!(!says_so(&diagnose(&seen)));
        seen["banker"].as_array_mut().unwrap().reverse();
        let swapped = diagnose(&seen);
        if swapped.json["suspects"] == json!([])
            && swapped.json["matches"] == false
            && swapped.json["next"].is_object()
        {
            assert!(says_so(&swapped), "{seen}");
            unexplained += 1;
        }
    }
    assert!(unexplained > 10, "{unexplained}");
}

#[test]
fn a_multipart_form_is_read_and_a_compressed_body_is_refused() {
    let app = TestApp::start();
    let fields = [
        ("serial", "AB3CD7"),
        ("ports", "dvi rj parallel serial"),
        ("limits", "25-5000"),
        ("color", "red"),
    ];
    let part = |(name, value)| {
        format!("--x\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
    };
    let body = fields.map(part).concat() + "--x--\r\n";
    let multipart = [("Content-Type", "multipart/form-data; boundary=x")];
    let answer = app.try_send("POST /v1/solve", &multipart, body.as_bytes()).unwrap();
    assert_eq!(answer.ok(), app.post("/v1/solve", &example()).ok());
    for route in ["POST /v1/solve", "POST /v1/read", "POST /v1/logs", "POST /v1/chats/a"] {
        for headers in [&[("Content-Encoding", "gzip")][..], &[]] {
            let reply =
                app.try_send(route, headers, b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03").unwrap();
            reply.problem(415, "unsupported_media_type");
        }
    }
}
