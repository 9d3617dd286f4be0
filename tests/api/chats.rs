//! Games played through chat messages alone.

use baccarat_solver::chat::Command;
use baccarat_solver::parse::command;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::app::{Reply, TestApp, at_once};
use crate::recorded::{self, ranks};

pub const LINE: &str = "AB3CD7 dvi rj parallel serial 25-5000 red";

#[rustfmt::skip]
const CHATTER: [&str; 22] = [
    "lol", "nice one", "is it red or blue?", "that was a close strike", "thanks", "10/10", "k",
    "who solved wires?", "I'm lost", "the red one", "brb", "strike 2 already", "what's the serial?",
    "@everyone **hi** https://example.com", "3 modules left", "is bob lit?", "ok", "{", "a=b", "😭",
    "blue is my favourite", "why did we strike",
];

pub struct Channel<'a> {
    app: &'a TestApp,
    pub path: String,
}

impl<'a> Channel<'a> {
    pub fn new(app: &'a TestApp, key: impl std::fmt::Display) -> Self {
        Self { app, path: format!("/v1/chats/{key}") }
    }

    pub fn send(&self, headers: &[(&str, &str)], body: &str) -> Reply {
        self.app.try_send(&format!("POST {}", self.path), headers, body.as_bytes()).unwrap()
    }

    /// The answer, once its message is known to be fit to post, and to be ignored if it comes back.
    #[track_caller]
    pub fn say(&self, text: &str) -> Value {
        let answer = self.send(&[], text).ok();
        let message = answer["message"].as_str().unwrap();
        assert!((1..=1900).contains(&message.len()) && message.is_ascii(), "{message}");
        assert!(!message.contains(['*', '_', '~', '`', '|', '@', '<', '>', '#', '[', '\\']));
        assert!(!message.contains("://"));
        assert!(message.lines().all(|line| line.starts_with(|c: char| c.is_ascii_alphanumeric())));
        assert_eq!(command::read(message), Command::Chatter, "{message}");
        answer
    }

    /// The last answer.
    pub fn say_all(&self, texts: &[impl AsRef<str>]) -> Value {
        texts.iter().fold(Value::Null, |_, text| self.say(text.as_ref()))
    }

    #[track_caller]
    pub fn hears(&self, text: &str, expected: &str) -> Value {
        let answer = self.say(text);
        assert!(answer["message"].as_str().unwrap().contains(expected), "{text}: {answer}");
        answer
    }
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// A recorded game's inputs in one to four messages, in any order.
fn openings(game: &Value, rng: &mut Rng) -> Vec<String> {
    let ports: Vec<&str> = game["plates"].as_array().unwrap().iter().flat_map(texts).collect();
    let ports = ports.join(pick(rng, &[" ", ", "])).replace('_', pick(rng, &[" ", "-"]));
    let ports = if ports.is_empty() { "no ports".into() } else { format!("ports {ports}") };
    let lit: String = texts(&game["lit"]).iter().map(|label| format!(", lit {label}")).collect();
    let (min, max, color) = (&game["min"], &game["max"], game["color"].as_str().unwrap());
    let mut pieces = vec![
        format!("serial number {}", game["serial"].as_str().unwrap()),
        format!("{ports}{lit}"),
        pick(
            rng,
            &[format!("{min}-{max}"), format!("${min} to ${max}"), format!("limits {min} {max}")],
        ),
        pick(rng, &[color.into(), format!("{color} deck"), color.to_uppercase()]),
    ];
    rng.shuffle(&mut pieces);
    pieces.chunks(rng.usize(1..=4)).map(|some| some.join(pick(rng, &[", ", "; ", "\n"]))).collect()
}

fn report(step: &Value, advised: &Value, rng: &mut Rng) -> String {
    let result = &step["result"];
    let words: &[&str] = match recorded::outcome(result) {
        "refused" => &["refused", "Bet was refused."],
        "break_even" => &["push", "broke even"],
        "disarmed" => &["solved", "Disarmed!"],
        _ => &["struck", "Strike", "ugh, lost", "we struck"],
    };
    let mut text = pick(rng, words).to_owned();
    if result["dealt"] == true {
        let [player, banker] =
            ["player", "banker"].map(|side| ranks(&texts(&result[side])[..2]).join(" "));
        let (totals, winner) = (&result["totals"], result["winner"].as_str().unwrap());
        let seen = [
            String::new(),
            format!(" {player} vs {banker}"),
            format!(", banker had {banker}"),
            format!(", {} vs {}", totals[0], totals[1]),
            if winner == "tie" { String::new() } else { format!(", {winner} won") },
        ];
        text += &pick(rng, &seen);
    }
    if step["bets"] != *advised {
        text += pick(rng, &[", not as advised", " - my own bet", " but I bet wrong"]);
    }
    text
}

fn play(app: &TestApp, number: usize, game: &Value) -> usize {
    let (chat, mut rng) = (Channel::new(app, number), Rng::with_seed(number as u64));
    let mut now = chat.say_all(&openings(game, &mut rng));
    let mut presses = 0;
    for step in game["steps"].as_array().unwrap() {
        if rng.u8(..4) == 0 {
            let chatter = pick(&mut rng, &CHATTER);
            assert_eq!(chat.say(chatter)["session"], now["session"], "{chatter}");
        }
        if let Some(color) = step["new_deck"].as_str() {
            assert_eq!(now["needs"], json!(["color", "solved_at_deck_change"]), "{now}");
            let solved = &step["solved"];
            let wordings = [
                vec![format!("{color} {solved}")],
                vec![format!("deck changed to {color}, {solved} solved")],
                vec![color.into(), solved.to_string()],
                vec![format!("{solved} solved"), format!("it's {color} now")],
            ];
            now = chat.say_all(&pick(&mut rng, &wordings));
            continue;
        }
        let (next, result) = (&now["session"]["next"], &step["result"]);
        assert_eq!((&now["needs"], &next["chance"]), (&json!([]), &json!(1.0)), "{number}: {now}");
        if result["dealt"] == true {
            for side in ["player", "banker"] {
                assert_eq!(next["round"][side]["cards"], result[side], "{number}: {now}");
            }
        }
        now = chat.hears(&report(step, &next["bet"], &mut rng), "Recorded");
        assert_eq!(now["session"]["status"] == "disarmed", result["disarmed"] == true);
        presses += 1;
    }
    presses
}

#[test]
fn the_recorded_games_agree_at_every_step() {
    let (app, games) = (TestApp::start(), recorded::games());
    let share = |player| {
        let own = games.iter().enumerate().skip(player).step_by(6);
        own.map(|(number, game)| play(&app, number, game)).sum::<usize>()
    };
    assert_eq!(at_once(6, share).iter().sum::<usize>(), 2404);
}

#[test]
fn chatter_changes_nothing_wherever_the_chat_stands() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    for step in ["again", "AB3CD7", LINE, "struck", "deck changed", "blue 2", "solved"] {
        let before = chat.say(step);
        for chatter in CHATTER {
            let after = chat.hears(chatter, "Nothing changed.");
            assert_eq!(
                [&after["session"], &after["needs"]],
                [&before["session"], &before["needs"]]
            );
        }
    }
    chat.say("undo");
    for slight in ["parallel", "lit lol", "bob", "none", "3", "3 solved"] {
        chat.hears(slight, "Nothing changed.");
    }
}

#[test]
fn inputs_are_asked_for_until_all_are_there() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    assert_eq!(app.get(&chat.path).ok()["needs"], json!(["serial", "ports", "limits", "color"]));
    assert_eq!(chat.say("red")["needs"], json!(["serial", "ports", "limits"]));
    chat.hears("struck", "No game has begun.");
    chat.hears("dvi paralel", "Note the ports (DVI-D, Parallel)?");
    chat.say("dvi rj");
    chat.say("also parallel and serial");
    let asked = chat.hears("ab3cd7", "Give the table limits");
    assert_eq!((&asked["needs"], &asked["session"]), (&json!(["limits"]), &Value::Null));
    let bet = chat.hears("$25 to $5,000", "Put one $25 chip on Player");
    assert_eq!(bet["session"]["deck"]["multiplier"], 31);
    assert_eq!(app.get(&chat.path).ok()["session"], bet["session"]);
    chat.hears("why", "29");
    assert_eq!(chat.hears("undo", "Took back")["needs"], json!(["limits"]));
    assert_eq!(app.send(&format!("DELETE {}", chat.path), &[], &Value::Null).status, 204);
    chat.hears("undo", "nothing to undo");
}

#[test]
fn a_strike_leads_to_its_correction_and_another_module() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say(&LINE.replace("red", "blue"));
    chat.hears("struck", "Recorded a strike on the advised bet.");
    let struck = chat.hears("J 9 vs 2 A", "Fix 1: The deck is red.");
    assert_eq!(struck["session"]["history"].as_array().unwrap().len(), 1);
    chat.hears("fix 99", "No correction has that number.");
    let mended = chat.hears("fix 1", "Changed the color from blue to red.");
    let second = &recorded::deck("red", "stereo_rca", 29).rounds[1];
    assert_eq!(mended["session"]["next"]["round"]["banker"]["cards"], json!(second.banker));
    assert_eq!(mended["session"]["suspects"], json!([]));
    chat.hears("red", "Nothing changed.");
    chat.hears(
        "ports dvi rj serial",
        "from DVI-D, Parallel, RJ-45, Serial to DVI-D, RJ-45, Serial.",
    );
    chat.hears("undo", "Took back the step that changed the ports");

    chat.say("solved");
    assert_eq!(chat.say("another")["needs"], json!(["limits", "color"]));
    // The last letter and the second digit: D and 7.
    let other = chat.hears("50-3000 blue", "on the same bomb")["session"].take();
    assert_eq!([&other["deck"]["first_card_index"], &other["deck"]["multiplier"]], [30, 8]);
    assert_ne!(other["id"], mended["session"]["id"]);
    assert_eq!(chat.hears("XY1ZZ9 no ports", "New game")["needs"], json!(["limits", "color"]));
    assert_eq!(chat.say("undo")["session"]["id"], other["id"]);
}

#[test]
fn a_repeated_line_or_deck_does_not_spoil_the_game() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say(LINE);
    chat.hears(LINE, "Nothing changed.");
    let changed = chat.say("blue 3");
    for again in ["blue 3", "deck changed to blue, 3 solved", LINE] {
        assert_eq!(chat.hears(again, "Nothing changed.")["session"], changed["session"]);
    }
    chat.hears("blue 4", "the count of solved modules from 3 to 4");
}

#[test]
fn an_announced_deck_is_waited_for_whatever_else_is_said() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say_all(&[LINE, "struck", "deck changed to blue"]);
    for other in ["ports dvi rj serial", "50-5000", "fix 1", "J 9 vs 2 A", "push", "why", "again"] {
        let answer = chat.hears(other, "How many modules were solved");
        assert_eq!(answer["needs"], json!(["solved_at_deck_change"]));
        assert!(!answer["message"].as_str().unwrap().contains("chip"), "{other}: {answer}");
        let session =
            app.get(&format!("/v1/sessions/{}", answer["session"]["id"].as_str().unwrap())).ok();
        assert_eq!(
            (&session["status"], &session["next"]),
            (&json!("needs_new_deck"), &Value::Null)
        );
        assert_eq!(
            session["announced_deck"],
            json!({"color": "blue", "solved_at_deck_change": null})
        );
    }
    chat.hears("3", "Recorded a new blue deck with 3 modules solved.");
}

#[test]
fn a_line_with_a_character_mended_corrects_the_game_and_another_bomb_shares_nothing() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say_all(&[&LINE.replace("AB3", "AB8"), "struck, own bet"]);
    let mended = chat.hears(LINE, "the serial number from AB8CD7 to AB3CD7")["session"].take();
    let second = &recorded::deck("red", "stereo_rca", 29).rounds[1];
    assert_eq!(mended["next"]["round"]["banker"]["cards"], json!(second.banker));
    for other in ["AB3CD8 dvi 25-5000 red", "AB3CD8 dvi rj parallel serial 5-200 red"] {
        chat.hears(other, "New game, in place of AB3CD7.");
        chat.say("undo");
    }

    chat.say("another");
    assert_eq!(chat.hears("ZK1MN4 50-3000 blue", "New game")["needs"], json!(["ports"]));
    chat.hears("new AB3CD7 dvi", "New game.");
    chat.hears("also rca", "Added a Stereo RCA port to DVI-D.");
    chat.hears("ports rj", "Changed the ports");
}

#[test]
fn why_qualifies_the_bet_as_every_other_reply_does() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    chat.say_all(&[LINE, "refused, own bet"]);
    chat.hears("why", "Clear the felt first");
    chat.say("struck");
    chat.hears("why", "This bet disarms about");
}

#[test]
fn the_session_routes_reach_a_chats_game() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    let session = chat.say(LINE)["session"].take();
    let path = format!("/v1/sessions/{}", session["id"].as_str().unwrap());
    assert_eq!(app.get(&path).ok(), session);
    let (rounds, at_first) = (format!("POST {path}/rounds"), [("if-match", "1")]);
    let moved = app.send(&rounds, &at_first, &Value::Null).ok();
    app.send(&rounds, &at_first, &Value::Null).problem(412, "stale_version");
    chat.send(&at_first, "struck").problem(412, "stale_version");
    assert_eq!(chat.say("again")["session"], moved);
    chat.say("deck changed");
    assert_eq!(app.post(&format!("{path}/undo"), &Value::Null).ok()["next"], moved["next"]);
    assert_eq!(app.post(&format!("{path}/undo"), &Value::Null).ok()["next"], session["next"]);
    assert_eq!(chat.say("again")["needs"], json!([]));
    app.create("/v1/sessions", &json!({"same_bomb_as": session["id"], "text": "50-3000 blue"}));
    assert_eq!(app.send(&format!("DELETE {path}"), &[], &Value::Null).status, 204);
    app.get(&path).problem(404, "not_found");
    assert_eq!(chat.say("again")["session"], Value::Null);
}

/// Every client sends each of the messages, to either replica.
pub fn applies_each_message_once(replicas: [&TestApp; 2]) {
    let send = |client: usize, text: &str, id: usize| {
        let body = json!({"text": text, "message_id": format!("m{id}")});
        let mut answer = replicas[client % 2].post("/v1/chats/shared", &body).ok();
        answer["session"]["expires_at"].take();
        answer
    };
    let answers = at_once(8, |client| {
        let texts = [LINE, "struck, own bet", "undo", "refused", "fix 9", "push, own bet"];
        texts.into_iter().zip(0..).map(|(text, id)| send(client, text, id)).collect::<Vec<_>>()
    });
    assert!(answers.iter().all(|own| *own == answers[0]));
    assert_eq!(send(0, "struck, own bet", 1), answers[0][1]);
    at_once(8, |client| send(client, "refused", 100 + client));
    let session = &replicas[1].get("/v1/chats/shared").ok()["session"];
    assert_eq!(session["history"].as_array().unwrap().len(), 2 + 8);
}

#[test]
fn a_message_is_applied_once_however_often_it_comes() {
    let app = TestApp::start();
    applies_each_message_once([&app, &app]);
}

#[test]
fn keys_belong_to_a_token_and_are_kept_nowhere() {
    let app = TestApp::with(&[("API_TOKENS", "first-token,second-token"), ("LOG", "trace")]);
    let chat = Channel::new(&app, "secret-channel");
    let [first, second] =
        ["Bearer first-token", "Bearer second-token"].map(|token| [("authorization", token)]);
    chat.send(&[], LINE).problem(401, "unauthorized");
    let body = json!({"text": LINE, "message_id": "secret-message", "author": "secret-author"})
        .to_string();
    assert_ne!(chat.send(&first, &body).ok()["session"], Value::Null);
    assert_eq!(chat.send(&second, "again").ok()["session"], Value::Null);
    let sql = "SELECT group_concat(key || CAST(body AS TEXT)) FROM documents";
    let stored: String = app.database().query_row(sql, [], |row| row.get(0)).unwrap();
    let logged = app.log_with("/v1/chats/{key}");
    assert!(stored.contains("AB3CD7"));
    assert!(
        ![stored, logged].iter().any(|text| text.contains("secret") || text.contains("-token"))
    );
}

#[test]
fn a_chat_counts_toward_the_cap_and_expires() {
    let app = TestApp::with(&[("MAX_SESSIONS", "1")]);
    Channel::new(&app, "idle").say("lol");
    Channel::new(&app, "one").say(LINE);
    Channel::new(&app, "two").send(&[], LINE).problem(503, "store_full");
    app.database().execute("UPDATE documents SET expires_at = 1", []).unwrap();
    assert!(app.get("/v1/chats/one").ok()["session"].is_null());
    Channel::new(&app, "two").say(LINE);
}

#[test]
fn any_text_gets_a_message_and_only_a_programs_mistake_an_error() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "a%2Fb%20%C3%A9");
    let (long, nested) = ("é ".repeat(21_000), "[".repeat(60_000));
    for text in [
        "",
        " ",
        "{}",
        "{\"a\": 1}",
        "[1]",
        "null",
        "\0",
        "{a \"text\" b}",
        &long,
        &nested,
        "struck **@x** <#1>",
    ] {
        chat.say(text);
    }
    assert_eq!(app.try_send(&format!("POST {}", chat.path), &[], b"caf\xe9").unwrap().status, 200);
    chat.hears("text=help&message_id=1", "Undo takes");
    let as_json = [("content-type", "application/json")];
    assert_eq!(chat.send(&as_json, r#"{"txet": "help"}"#).bad_fields(), ["txet"]);
    chat.send(&[], r#"{"text": "help""#).problem(400, "unreadable_body");
    let long_id = json!({"text": "help", "message_id": "x".repeat(201)});
    assert_eq!(app.post(&chat.path, &long_id).bad_fields(), ["message_id"]);
    assert_eq!(app.get(&format!("/v1/chats/{}", "k".repeat(201))).bad_fields(), ["key"]);
    let text = app.try_send("POST /v1/chats/k?format=text", &[], LINE.as_bytes()).unwrap().text;
    assert!(text.starts_with("New game.\nPut one $25 chip on Player"), "{text}");
}
