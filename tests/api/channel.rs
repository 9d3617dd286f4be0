//! A chat that several people share: questions, echoes, several modules, and quiet.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::app::{TestApp, each};
use crate::chats::{Channel, LINE};
use crate::recorded;

fn from(chat: &Channel<'_>, author: &str, text: &str) -> Value {
    chat.send(&[], &json!({"text": text, "author": author}).to_string()).ok()
}

fn rounds(answer: &Value) -> Vec<&Value> {
    let history = answer["session"]["history"].as_array().unwrap();
    history.iter().filter(|entry| entry["kind"] == "round").collect()
}

fn message(answer: &Value) -> &str {
    answer["message"].as_str().unwrap()
}

#[test]
fn each_message_has_a_result_and_quiet_silences_the_ignored() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    for (text, result) in [
        (LINE, "acted"),
        ("again", "answered"),
        ("fix 9", "answered"),
        ("gg", "ignored"),
        ("yes", "ignored"),
    ] {
        assert_eq!(chat.say(text)["result"], result, "{text}");
    }
    let quietly =
        |text: &str| app.try_send("POST /v1/chats/c?quiet=true", &[], text.as_bytes()).unwrap();
    let ignored = quietly("gg");
    assert_eq!((ignored.status, ignored.text.as_str()), (204, ""));
    assert!(message(&quietly("fix 9").ok()).contains("Put one $25 chip on Player"));
}

#[test]
fn the_same_outcome_from_another_author_is_asked_about() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    from(&chat, "a", LINE);
    let first = from(&chat, "a", "struck");
    for author in ["b", "c"] {
        let echo = from(&chat, author, "struck");
        assert_eq!(
            (&echo["result"], &echo["session"]["version"]),
            (&json!("asked"), &first["session"]["version"])
        );
        assert!(message(&echo).starts_with("Somebody else has just reported that."), "{echo}");
        assert!(!message(&echo).contains("chip"), "{echo}");
        assert_eq!(from(&chat, author, "gg")["result"], "ignored");
        assert_eq!(app.get(&chat.path).ok()["choices"], echo["choices"]);
    }
    assert_eq!(rounds(&chat.hears("no", "Put one")).len(), 1);
    assert_eq!(chat.say("yes")["result"], "ignored");

    let cards = from(&chat, "b", "struck J 9 vs 2 A");
    let buttons = each(&cards["choices"], "text");
    let picked = chat.hears(&buttons[0], "Added cards to the last round");
    assert_eq!(rounds(&picked).len(), 1);
    assert_eq!(chat.hears(&buttons[1], "That choice is not open.")["session"], picked["session"]);

    from(&chat, "a", "push");
    assert_eq!(rounds(&from(&chat, "a", "push")).len(), 3);
    from(&chat, "b", "push");
    assert_eq!(rounds(&chat.say("yes")).len(), 4);
}

#[test]
fn a_command_drops_the_question_and_an_old_button_answers_no_new_one() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say(LINE);
    from(&chat, "a", "refused");
    let old = from(&chat, "b", "refused");
    chat.say("fix 99");
    assert_eq!(chat.say("yes")["result"], "ignored");
    from(&chat, "b", "refused");
    assert_eq!(rounds(&chat.say(&each(&old["choices"], "text")[0])).len(), 1);
    assert_eq!(rounds(&chat.say("1")).len(), 2);
}

#[test]
fn a_list_that_shares_no_port_offers_to_keep_both() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say("KT4RM2 dvi rj 10-2000 green");
    assert_eq!(chat.say("ports dvi ps2")["choices"], json!([]));
    let replaced = chat.say("parallel serial");
    assert!(
        message(&replaced)
            .starts_with("Changed the ports from DVI-D, PS/2 to Parallel, Serial.\nPut")
    );
    assert_eq!(replaced["result"], "acted");
    let both = chat.say(&each(&replaced["choices"], "text")[0]);
    assert_eq!(
        both["session"]["understood"]["ports"],
        json!(["dvi_d", "parallel", "ps2", "serial"])
    );
}

#[test]
fn the_latest_eight_modules_are_kept_and_a_twin_is_warned_of() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    let first = chat.say_all(&[LINE, "push, own bet"]);
    let twin = chat
        .hears("another 25-5000 red", "Warning: An unsolved module has this placard and color.");
    let back = chat.say(&each(&twin["choices"], "text")[0]);
    assert_eq!(
        (&back["modules"], &back["session"]["next"]),
        (&first["modules"], &first["session"]["next"])
    );
    for max in [200, 300, 500, 1000, 1500, 2000, 2500, 3000] {
        chat.say(&format!("another 5-{max} blue"));
    }
    let modules = chat.hears("module 1", "no such module")["modules"].take();
    assert_eq!(modules.as_array().unwrap().len(), 8);
    assert_eq!(
        modules[0],
        json!({"number": 2, "limits": {"min": 5, "max": 200}, "color": "blue", "status": "ready"})
    );
}

#[test]
fn cards_seen_at_a_later_module_reach_an_earlier_one() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    let real = &recorded::deck("blue", "stereo_rca", 30).rounds[0];
    let [player, banker] =
        [&real.player, &real.banker].map(|hand| recorded::ranks(&hand[..2]).join(" "));
    chat.say_all(&[&LINE.replace(" serial", ""), "another 50-3000 blue"]);
    chat.say(&format!("struck {player} vs {banker}, own bet"));
    let first = chat.say("module 1");
    assert!(each(&first["session"]["suspects"], "field").contains(&"ports".into()), "{first}");
}

/// The recordings know no bomb with two modules, but a deck depends on its own module alone.
#[test]
fn modules_played_in_turns_agree_with_the_recordings_after_a_correction_midway() {
    let app = TestApp::start();
    let mut compared = 0;
    for seed in 0..24 {
        let (chat, mut rng) = (Channel::new(&app, seed), Rng::with_seed(seed));
        let (column, misread) =
            (recorded::COLUMNS[seed as usize % 6], recorded::COLUMNS[(seed as usize + 1) % 6]);
        // Of AB3CD7, these placards pick A and 3, B and 7, and C and 3.
        let placards = &[("5-200", 27), ("10-1000", 28), ("25-5000", 29)][..rng.usize(2..=3)];
        let mut modules = Vec::new();
        for (limits, first) in placards {
            let color = recorded::COLORS[rng.usize(..4)];
            let opening = if modules.is_empty() {
                format!("AB3CD7 ports {misread}")
            } else {
                "another".into()
            };
            chat.say(&format!("{opening}, {limits} {color}").replace('_', " "));
            modules.push((color, *first, 0));
        }
        for turn in 0..24 {
            if turn == 3 {
                chat.hears(&format!("ports {column}").replace('_', " "), "Changed the ports");
            }
            let number = rng.usize(..modules.len());
            let now = chat.say(&format!("module {}", number + 1));
            let (color, first, played) = &mut modules[number];
            let Some(round) = recorded::deck(color, column, *first).rounds.get(*played) else {
                assert_eq!(now["modules"][number]["status"], "needs_new_deck");
                *color = recorded::COLORS.into_iter().find(|other| other != color).unwrap();
                (*first, *played) = (placards[number].1 + 2, 0);
                chat.hears(&format!("{color} 2"), "Recorded a new");
                continue;
            };
            if turn >= 3 {
                let next = &now["session"]["next"];
                assert_eq!(
                    (&next["round"]["player"]["cards"], &next["chance"]),
                    (&json!(round.player), &json!(1.0)),
                    "{seed}: {now}"
                );
                compared += 1;
            }
            let [player, banker] =
                [&round.player, &round.banker].map(|hand| recorded::ranks(&hand[..2]).join(" "));
            let cards = if rng.bool() { format!("{player} vs {banker}") } else { String::new() };
            chat.hears(&format!("struck {cards}, own bet"), "Recorded a strike");
            *played += 1;
        }
    }
    assert!(compared > 400);
}

#[test]
fn new_starts_over_where_the_record_cannot_be_read() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    for (body, code) in [
        (&br#"{"format":3,"data":{}}"#[..], "damaged"),
        (br#"{"format":999,"data":[]}"#, "newer_format"),
    ] {
        chat.say(LINE);
        app.database().execute("UPDATE documents SET body = ?1", [body]).unwrap();
        let refusal = chat.send(&[], "struck").json;
        assert_eq!(refusal["code"], code);
        assert!(refusal["detail"].as_str().unwrap().contains("Say new"));
        assert_eq!(chat.say("new")["result"], "acted");
    }
    chat.hears(LINE, "Put one $25 chip on Player");
}

#[test]
fn a_reply_leads_with_the_action_and_leaves_out_what_is_not_needed() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    let struck = chat.say_all(&[&LINE.replace("red", "blue"), "struck"]);
    let lines: Vec<&str> = message(&struck).lines().collect();
    assert_eq!(lines[0], "Recorded a strike on the advised bet.");
    assert!(lines[1].starts_with("Put ") && lines[1].ends_with("then press the deck."), "{struck}");
    assert_eq!(message(&struck).matches("Warning").count(), 1, "{struck}");
    assert!(struck["session"]["next"]["instruction"].as_str().unwrap().starts_with("As long as"));
    assert!(message(&struck).contains("Fix 1") && !message(&chat.say("solved")).contains("Fix"));
}
