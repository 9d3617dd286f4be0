//! Messages in people's own words, held against the plain commands that mean the same.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::{TestApp, each};
use crate::chats::Channel;

const BOMB: &str = "KT4RM2 dvi rj 10-2000 green";

#[derive(Deserialize)]
struct Case {
    before: Vec<String>,
    text: String,
    same_as: Vec<String>,
}

/// The last answer of a new chat.
fn after(app: &TestApp, messages: &[&[String]]) -> Value {
    let chat = Channel::new(app, fastrand::u64(..));
    chat.say_all(&[&["again".to_owned()][..], &messages.concat()].concat())
}

/// Where a chat stands, apart from how it got there.
fn game(answer: &Value) -> Value {
    let mut session = answer["session"].clone();
    let history = session["history"].as_array().into_iter().flatten();
    let rounds = history.filter(|entry| entry["kind"] == "round");
    let rounds: Value =
        rounds.map(|round| json!([round["outcome"], round["as_advised"]])).collect();
    if let Some(Value::Array(lit)) = session.pointer_mut("/understood/lit_indicators") {
        lit.retain(|label| label == "BOB");
    }
    json!([answer["needs"], session["status"], session["understood"], rounds])
}

#[test]
fn each_message_is_understood_or_rightly_asked_about_and_chatter_moves_nothing() {
    let app = TestApp::start();
    let cases: Vec<Case> = serde_json::from_str(include_str!("../data/messages.json")).unwrap();
    let mut failures = Vec::new();
    for Case { before, text, same_as } in &cases {
        let said = [text.clone()];
        let (answer, wanted) =
            (after(&app, &[before, &said]), game(&after(&app, &[before, same_as])));
        let is_right = match answer["result"].as_str().unwrap() {
            "asked" => {
                let picked = |choice| game(&after(&app, &[before, &said, &[choice]]));
                !same_as.is_empty()
                    && each(&answer["choices"], "text").into_iter().any(|it| picked(it) == wanted)
            }
            "ignored" => same_as.is_empty(),
            _ => game(&answer) == wanted,
        };
        failures.extend((!is_right).then(|| format!("{text}: {}", answer["message"])));
    }
    assert!(cases.len() > 60 && failures.is_empty(), "{failures:#?}");
}

#[test]
fn an_edit_that_does_not_fit_the_game_is_asked_about() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    let start = chat.say(BOMB);
    for (text, question) in [
        ("sorry 2 ps2 not 1", "Add 2 PS/2 ports to DVI-D and RJ-45?"),
        ("blue not red sorry", "Change the color from green to blue?"),
        ("max is 5000 not 500", "Change the limits from $10 - $2,000 to $10 - $5,000?"),
        ("one plate with parallel and serial", "Parallel"),
        ("fresh bomb lets go", "Start a new bomb in place of KT4RM2?"),
        ("oops serial is jj7aw9", "Start a new bomb in place of KT4RM2?"),
    ] {
        let asked = chat.hears(text, question);
        assert_eq!((&asked["result"], game(&asked)), (&json!("asked"), game(&start)), "{text}");
    }
    chat.hears("2", "Changed the serial number from KT4RM2 to JJ7AW9.");
}

#[test]
fn a_question_holds_back_the_bet_only_if_its_answer_could_change_it() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    // With 8 ports and a lit BOB the deck is unshuffled, so its color has no bearing.
    chat.say("KT4RM2 8 dvi, lit bob, 10-2000 green");
    assert_eq!(chat.hears("blue not red sorry", "then press the deck")["result"], "asked");
    for text in ["fresh bomb lets go", "again", "why"] {
        let asked = chat.hears(text, "Say yes or no.");
        assert!(!asked["message"].as_str().unwrap().contains("chip"), "{asked}");
    }
}

#[test]
fn the_next_outcome_is_of_the_bet_that_was_placed() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    // Player wins the first round of this bomb's deck, and Banker the second.
    chat.say(crate::chats::LINE);
    chat.hears("!3 bet 25 on banker", "Warning: The bet that was placed is not the advised one.");
    let lost =
        chat.hears("struck", "Recorded a strike on your bet of $25 on Banker.")["session"].take();
    assert_eq!((&lost["suspects"], &lost["next"]["chance"]), (&json!([]), &json!(1.0)));
    assert_eq!(
        lost["history"],
        json!([{"kind": "round", "outcome": "lost", "as_advised": false, "bet": {"banker": 25}}])
    );
    chat.hears("i bet 5 on banker", "$5 on Banker is under its minimum of $25.");
    chat.say("i bet 25 on banker");
    chat.hears("struck", "Recorded a strike on the advised bet.");
}

#[test]
fn the_limits_may_come_apart_and_modules_go_by_their_place_or_color() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    let first = chat.say_all(&[BOMB]);
    chat.say("another blue");
    chat.hears("max 25000", "Give the table's minimum");
    chat.hears("min 30", "A placard's minimum is");
    let second = chat.say("min 50");
    assert_eq!(second["session"]["understood"]["limits"], json!({"min": 50, "max": 25000}));
    for (text, module) in [
        ("the first one", &first),
        ("the blue one", &second),
        ("back to the other baccarat", &first),
    ] {
        assert_eq!(chat.say(text)["session"]["id"], module["session"]["id"], "{text}");
    }
}

#[test]
fn mistyped_cards_are_told_why_and_the_bet_is_repeated() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say(BOMB);
    chat.hears("struck J 9 vs 2 Z", "\"Z\" is not a card");
    chat.say("struck");
    let refused = chat.hears("J 9 vs 2 Z", "\"Z\" is not a card");
    assert!(
        refused["result"] == "answered"
            && refused["message"].as_str().unwrap().contains("press the deck")
    );
}

#[test]
fn the_cards_in_a_sentence_are_taken_whole_or_not_at_all() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say(BOMB);
    for text in [
        "we got a strike, player got a jack and a nine and banker got a two and an ace",
        "strike. player was jack and nine, banker was two and ace, so close",
        "got a strike, J and 9 on the player side, 2 and A on the banker side",
        "It was a strike. The player side shows a jack and a 9, and the banker side shows a 2 and an ace.",
        "we have strike, cards of player are J and 9, cards of bank are 2 and A",
        "strike, player J 9 banker 2 A, then the deck changed to red. 8 modules solved",
    ] {
        let round = chat.say(text)["session"]["history"][0].take();
        assert_eq!(round["seen"], json!({"player": ["J", "9"], "banker": ["2", "A"]}), "{text}");
        assert_eq!(round["as_advised"], true, "{text}");
        chat.say("undo");
    }
    for text in [
        "we got a strike, player had J 9, banker had 2 and ace methinks",
        "we got a strike, player flipped J 9 while banker flipped 2 A",
    ] {
        assert_eq!(chat.hears(text, "The cards were not taken.")["session"]["history"], json!([]));
    }
}

#[test]
fn an_outcome_and_a_new_deck_in_one_message_are_one_step() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    let start = chat.say(BOMB);
    chat.hears(
        "struck and the deck went blue, 3 solved",
        "Recorded a strike on the advised bet and a new blue deck with 3 modules solved.",
    );
    assert_eq!(game(&chat.say("undo")), game(&start));
}
