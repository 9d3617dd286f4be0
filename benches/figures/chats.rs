//! A chat message that moves a game against a session's own write, and a sentence against a command.

use std::time::Duration;

use crate::app::{TestApp, at_once};
use crate::reading::micros;
use crate::samples::interleaved;
use crate::stateless::{FIELDS, LINE};
use crate::wrk;

const MAKERS: usize = 16;
const EACH: usize = 400;

/// Starts games on a new service, and then reports refused bets to them at random. `start` gives
/// the path to which a game's reports go. `%d` in `body` is a number that is new each time.
fn writes_a_second(start: fn(&TestApp, usize) -> String, body: &str) -> f64 {
    let app = TestApp::start();
    let make = |maker| (0..EACH).map(|game| start(&app, maker * EACH + game)).collect::<Vec<_>>();
    let paths = at_once(MAKERS, make).concat().join("','");
    let script = format!(
        "local paths, sent = {{'{paths}'}}, 0
         request = function()
             sent = sent + 1
             return wrk.format('POST', paths[math.random(#paths)], nil, string.format('{body}', sent))
         end"
    );
    let versions = || -> f64 {
        let sql = "SELECT total(version) FROM documents";
        app.database().query_row(sql, [], |row| row.get(0)).unwrap()
    };
    let before = versions();
    let load = wrk::run(&app.address, 64, 2, &script);
    // Writes that were in flight as `wrk` stopped may still land.
    std::thread::sleep(Duration::from_millis(100));
    assert!(versions() - before >= load.requests, "a request moved no game");
    load.per_second
}

pub fn run() {
    let session = |app: &TestApp, _| {
        app.create("/v1/sessions", &serde_json::from_str(FIELDS).unwrap()) + "/rounds"
    };
    let chat = |app: &TestApp, number| {
        let path = format!("/v1/chats/{number}");
        app.try_send(&format!("POST {path}"), &[], LINE.as_bytes()).unwrap().ok();
        path
    };
    let [chats, sessions] = interleaved([
        &mut || writes_a_second(chat, r#"{"text":"refused, own bet","message_id":"%d"}"#),
        &mut || writes_a_second(session, r#"{"outcome":"refused","as_advised":false}"#),
    ]);
    chats.compare("chat message / session's own write", &sessions, "a second");
}

/// Each pair gets the same answer and writes nothing, so the difference is the cost of understanding.
pub fn sentence_against_command() {
    const PAIRS: [(&str, &str); 3] = [
        ("what was the bet again", "again"),
        ("no wait, sorry, the deck is red and not blue", "red"),
        (
            "ok so sorry, i was not listening just now, can you tell me what the bet is again",
            "again",
        ),
    ];
    let (app, path) = (TestApp::start(), "/v1/chats/key");
    let say =
        |text: &str| app.try_send(&format!("POST {path}"), &[], text.as_bytes()).unwrap().ok();
    say(LINE);
    for (sentence, command) in PAIRS {
        assert_eq!(say(sentence), say(command));
        let time = |path, body| micros(&app, path, body, 2000);
        let [more, usual] =
            interleaved([&mut || time(path, sentence) - time(path, command), &mut || {
                time("/v1/solve", FIELDS)
            }]);
        more.compare(&format!("{sentence:.20} less a command / a solve"), &usual, "microseconds");
    }
}
