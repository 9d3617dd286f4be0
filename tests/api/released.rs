//! What a released version answered, this one answers too.
//!
//! Each release has a folder under `tests/data/released`, named for its commit. Its
//! `requests.jsonl` holds requests with that release's answers, and is never recorded again. An
//! answer may gain fields, and what a recording leaves out is not compared.
//!
//! Where an answer was corrected on purpose, a file in the release's `corrected/` folder has a line:
//! the case, the JSON pointer to what differs, and the reason. A `*` in either of the first two
//! stands for any text, and a pointer covers all that lies under it.

use std::fs;
use std::mem::discriminant;
use std::path::Path;

use serde_json::{Value, json};

use crate::app::TestApp;

/// Fields that keep only their type: prose, which may be reworded, and values that are new on
/// every run.
const FREE: [&str; 9] = [
    "detail",
    "instruction",
    "reason",
    "message",
    "label",
    "directions",
    "lines",
    "id",
    "expires_at",
];
const HEADERS: [&str; 5] = ["content-type", "etag", "cache-control", "retry-after", "allow"];

/// The places where `new` no longer says what `old` did. It may say more.
fn differences(place: &str, old: &Value, new: Option<&Value>) -> Vec<(String, String)> {
    let under = |name: &str, old, new| differences(&format!("{place}/{name}"), old, new);
    let is_free = place.rsplit('/').next().is_some_and(|name| FREE.contains(&name));
    match (old, new) {
        (_, Some(new)) if is_free && discriminant(old) == discriminant(new) => Vec::new(),
        (Value::Object(old), Some(new @ Value::Object(_))) => {
            old.iter().flat_map(|(name, old)| under(name, old, new.get(name))).collect()
        }
        (Value::Array(old), Some(Value::Array(new))) if old.len() == new.len() => {
            let pairs = old.iter().zip(new).enumerate();
            pairs.flat_map(|(at, (old, new))| under(&at.to_string(), old, Some(new))).collect()
        }
        _ if new == Some(old) => Vec::new(),
        _ => vec![(place.into(), format!("was {old}, is {}", json!(new)))],
    }
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(start).is_some_and(|text| (0..=text.len()).any(|at| fits(rest, &text[at..])))
}

fn excuses(line: &str, case: &str, place: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    assert!(words.len() > 4, "no reason is given: {line}");
    fits(words[0], case) && (fits(words[1], place) || fits(&format!("{}/*", words[1]), place))
}

/// Sends a recorded request, and returns the answer in the recording's form.
///
/// `{id}` in a path or a body stands for `id`: the session or shoe that was last created, or that
/// an answer last held as its `session`. A body that is not UTF-8 is recorded as a list of bytes.
fn send(app: &TestApp, recorded: &Value, id: &mut String) -> Value {
    let request = recorded["request"].as_str().unwrap().replace("{id}", id);
    let headers = recorded["headers"].as_object().into_iter().flatten();
    let headers: Vec<_> = headers.map(|(name, value)| (&**name, value.as_str().unwrap())).collect();
    let body: Vec<u8> = match &recorded["body"] {
        Value::Null => Vec::new(),
        Value::String(text) => text.replace("{id}", id).into(),
        bytes => serde_json::from_value(bytes.clone()).unwrap(),
    };
    let reply = app.try_send(&request, &headers, &body).unwrap();
    let created = reply.header("location").rsplit_once('/').map(|(_, id)| id);
    if let Some(latest) = created.or(reply.json["session"]["id"].as_str()) {
        *id = latest.into();
    }
    let headers: Value = HEADERS.into_iter().map(|name| (name, reply.header(name))).collect();
    json!({"status": reply.status, "headers": headers, "body": reply.json})
}

/// Fails on each difference that no correction lists, and on each correction that is not needed.
fn replay(release: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released").join(release);
    let lists = fs::read_dir(folder.join("corrected")).unwrap();
    let lists: String =
        lists.map(|list| fs::read_to_string(list.unwrap().path()).unwrap() + "\n").collect();
    let corrected: Vec<&str> = lists.lines().filter(|line| !line.trim().is_empty()).collect();
    let mut unused = corrected.clone();

    let (app, mut id, mut breaks) = (TestApp::start(), String::new(), Vec::new());
    for line in fs::read_to_string(folder.join("requests.jsonl")).unwrap().lines() {
        let recorded: Value = serde_json::from_str(line).unwrap();
        let case = recorded["case"].as_str().unwrap();
        let answer = send(&app, &recorded, &mut id);
        for (place, what) in differences("", &recorded["answer"], Some(&answer)) {
            let is_excuse = |line: &&str| excuses(line, case, &place);
            unused.retain(|line| !is_excuse(line));
            if !corrected.iter().any(is_excuse) {
                breaks.push(format!("{case} {place} {what:.300}"));
            }
        }
    }
    assert!(breaks.is_empty(), "{}", breaks.join("\n"));
    assert!(unused.is_empty(), "these excuse nothing: {unused:#?}");
}

#[test]
fn every_answer_of_24509e9_still_holds() {
    replay("24509e9");
}

#[test]
fn every_answer_of_8d12c32_still_holds() {
    replay("8d12c32");
}
