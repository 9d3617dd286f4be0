//! A casino table in a channel.

mod commands;
mod evening;
mod posting;
pub mod races;

use serde_json::{Value, json};

use crate::app::TestApp;

const PATH: &str = "/v1/casino/chats/night";

/// The rules with every known side bet.
const EVERY_SIDE_BET: &str = "either pair, dragon 7, panda 8, lucky 6, player bonus, banker bonus, \
    big tiger, small tiger, tiger tie, lucky 7, big, small";

/// With this seed the first round starts Player 5, Banker 6, and so pauses for insurance on Banker.
const PAUSING_SEED: u64 = 2;

fn send(app: &TestApp, message: &Value) -> Value {
    app.post(PATH, message).ok()
}

fn say(app: &TestApp, author: &str, text: &str) -> Value {
    send(app, &json!({"text": text, "author": author}))
}

#[track_caller]
fn acts(app: &TestApp, author: &str, text: &str) -> Value {
    let answer = say(app, author, text);
    assert_eq!(answer["result"], "acted", "{text}: {}", answer["message"]);
    answer
}

fn message(answer: &Value) -> &str {
    answer["message"].as_str().unwrap()
}

fn is_paused(answer: &Value) -> bool {
    answer["shoe"]["status"] == "insurance_open"
}

/// Deals to the end of the round, and declines every offer.
fn deal_out(app: &TestApp) -> Value {
    std::iter::repeat_with(|| acts(app, "dealer", "deal")).find(|it| !is_paused(it)).unwrap()
}

/// The bytes of the one document in the store.
fn stored_size(app: &TestApp) -> usize {
    app.database().query_row("SELECT length(body) FROM documents", [], |row| row.get(0)).unwrap()
}
