//! The reference's examples: its requests work in the order shown, and its answers are real.

use std::collections::BTreeMap;
use std::net::Shutdown;

use serde_json::{Value, json};

use crate::app::{Reply, TestApp, each, until_closed};
use crate::recorded::example;

const ANSWERS: &str = "src/http/routes/openapi/answers.json";
/// Stands in for every random id.
const ID: &str = "786513a99dbbc0b2bfc3356b206989dc";

/// One operation of the reference.
struct Operation {
    method: String,
    path: String,
    entry: Value,
}

/// In the order in which `/docs` shows them.
fn operations(app: &TestApp, document: &str) -> Vec<Operation> {
    let document = app.get(document).ok();
    let mut operations = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, entry) in item.as_object().unwrap() {
            let (method, path, entry) = (method.to_uppercase(), path.clone(), entry.clone());
            operations.push(Operation { method, path, entry });
        }
    }
    let tags = each(&document["tags"], "name");
    operations.sort_by_key(|Operation { entry, .. }| {
        (tags.iter().position(|tag| entry["tags"][0] == **tag), entry["x-order"].as_u64().unwrap())
    });
    operations
}

impl Operation {
    fn name(&self) -> &str {
        self.entry["operationId"].as_str().unwrap()
    }

    /// Each example of its body, with the content type. A lone null stands for no body.
    fn bodies(&self) -> Vec<(&str, &Value)> {
        let Some(contents) = self.entry["requestBody"]["content"].as_object() else {
            return vec![("application/json", &Value::Null)];
        };
        let examples = contents.iter().flat_map(|(kind, content)| {
            let named = content["examples"].as_object().into_iter().flatten();
            let named = named.map(|(_, example)| &example["value"]);
            content.get("example").into_iter().chain(named).map(move |body| (kind.as_str(), body))
        });
        examples.collect()
    }

    /// Sends it with the examples of its parameters, as "Try it out" does.
    fn send(&self, app: &TestApp, id: &str, (kind, body): (&str, &Value)) -> Reply {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
        let mut path = self.path.replace("{id}", id);
        let mut query = form_urlencoded::Serializer::new(String::new());
        for parameter in self.entry["parameters"].as_array().into_iter().flatten() {
            let (name, Some(example)) = (text(&parameter["name"]), parameter.get("example")) else {
                continue;
            };
            if parameter["in"] == "path" {
                path = path.replace(&format!("{{{name}}}"), &text(example));
            } else {
                query.append_pair(&name, &text(example));
            }
        }
        let body = if body.is_null() { String::new() } else { text(body) };
        let line = format!("{} {path}?{}", self.method, query.finish());
        app.try_send(&line, &[("content-type", kind)], body.as_bytes()).unwrap()
    }
}

/// Sends every example of a document in order, and returns each operation's answers.
fn walk(document: &str) -> BTreeMap<String, Vec<Reply>> {
    let (app, mut answers, mut ids) = (TestApp::start(), BTreeMap::new(), Vec::<String>::new());
    for operation in operations(&app, document) {
        // The second example of a new shoe is a tracked one, which these two operations need.
        let is_tracked = ["enter_cards", "undo_call"].contains(&operation.name());
        let id = ids.get(usize::from(is_tracked)).map_or("", String::as_str);
        let send = |body| operation.send(&app, id, body);
        let replies: Vec<Reply> = operation.bodies().into_iter().map(send).collect();
        for reply in &replies {
            assert!(reply.status < 300, "{}: {}", operation.name(), reply.text);
        }
        if replies[0].status == 201 {
            ids = replies.iter().map(|reply| last_part(reply.header("location")).into()).collect();
        }
        answers.insert(operation.name().to_owned(), replies);
    }
    answers
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

#[test]
fn the_examples_succeed_in_order_and_report_rounds_that_can_happen() {
    let answers = walk("/openapi.json");
    let answer = |name: &str, index: usize| &answers[name][index].json;
    // Both report a strike on the advised bet with J 9 against 2 A, which Player wins.
    assert_eq!(answer("create_session", 0)["next"]["bet"], json!({"banker": 25}));
    assert_eq!(answer("say", 0)["session"]["next"]["bet"], json!({"banker": 25}));
    assert_eq!(answer("say", 1)["result"], "acted");
    assert_eq!(answer("correct_session", 0)["warnings"], json!([]));
}

/// Its 409, from a session or a shoe in the first state that forbids its example.
fn conflict(app: &TestApp, operation: &Operation) -> Option<Reply> {
    let (collection, _) = operation.path.split_once("/{id}")?;
    let states = if collection == "/v1/sessions" {
        let disarmed = vec![("POST /rounds", json!({"outcome": "disarmed"}))];
        let worn_out = ["POST /rounds", "POST /undo"].repeat(250);
        let worn_out = worn_out.into_iter().map(|line| (line, Value::Null)).collect();
        [vec![], disarmed, worn_out].map(|past| (example(), past))
    } else {
        let seat = ("PUT /seats/Ann", json!({"bets": {"banker": 25}}));
        let paused = vec![seat, ("POST /rounds", json!({"offer_insurance": true}))];
        let finished = json!({"tracked": true, "results": "B".repeat(1000)});
        let dealt = json!({"decks": 8, "seed": 2, "rules": {"side_bets": ["dragon_7"]}});
        [(dealt.clone(), vec![]), (dealt, paused), (finished, vec![])]
    };
    states.into_iter().find_map(|(start, past)| {
        let made = app.create(collection, &start);
        for (line, body) in past {
            app.send(&line.replace(' ', &format!(" {made}")), &[], &body);
        }
        let reply = operation.send(app, last_part(&made), operation.bodies()[0]);
        (reply.status == 409).then_some(reply)
    })
}

/// The answer to its example with one field spoiled.
fn refusal(app: &TestApp, operation: &Operation) -> Option<Reply> {
    let (kind, body) = operation.bodies()[0];
    let mut body = body.clone();
    match &mut body {
        Value::Object(fields) => *fields.values_mut().next()? = json!([true]),
        Value::String(text) => *text = "hello".into(),
        _ => return None,
    }
    let made = match operation.path.split_once("/{id}") {
        Some((sessions @ "/v1/sessions", _)) => app.create(sessions, &example()),
        Some((shoes, _)) => app.create(shoes, &Value::Null),
        None => String::new(),
    };
    Some(operation.send(app, last_part(&made), (kind, &body))).filter(|reply| reply.status == 422)
}

/// The errors that read the same on every route, and those that a log words for itself.
fn other_errors() -> Vec<(&'static str, Value)> {
    let app = TestApp::with(&[("BODY_TIMEOUT", "1s")]);
    let post = |path, headers: &[(&str, &str)], body: &str| {
        app.try_send(&format!("POST {path}"), headers, body.as_bytes()).unwrap().json
    };
    let unfinished = |path, length: usize, hangs_up| {
        let stream = app
            .raw(&format!("POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n"));
        if hangs_up {
            stream.shutdown(Shutdown::Write).unwrap();
        }
        serde_json::from_str(until_closed(stream).split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    let guarded = TestApp::with(&[("API_TOKENS", "secret"), ("RATE_LIMIT", "1")]);
    let mut refused = std::iter::repeat_with(|| guarded.get("/v1/solve").json);
    vec![
        ("*", post("/v1/solve", &[("content-type", "application/json")], r#"{"color": "#)),
        ("*", refused.next().unwrap()),
        ("*", app.get("/v1/sessions/unknown").json),
        ("*", unfinished("/v1/solve", 9, false)),
        ("*", post("/v1/chats/channel-1", &[("if-match", "3")], "solved")),
        ("*", unfinished("/v1/solve", 1 << 20, false)),
        ("*", post("/v1/solve", &[("content-encoding", "gzip")], "x")),
        ("*", app.get("/v1/practice?sed=7").json),
        ("*", refused.find(|problem| problem["status"] == 429).unwrap()),
        ("review_log", unfinished("/v1/logs", 9, true)),
        ("review_log", unfinished("/v1/logs", 1 << 30, false)),
    ]
}

/// Cuts each list of objects to its first, and fixes what differs from run to run.
fn shorten(value: &mut Value) {
    match value {
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
            items.truncate(1);
            shorten(&mut items[0]);
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                match name.as_str() {
                    "id" => *field = ID.into(),
                    "expires_at" => *field = "2030-01-02T15:04:05Z".into(),
                    _ => shorten(field),
                }
            }
        }
        _ => {}
    }
}

/// Each answer under its operation's name, or `*` for any, and its status.
fn record() -> BTreeMap<String, Value> {
    let mut answers = BTreeMap::new();
    for (name, replies) in walk("/openapi.json") {
        let Reply { status, json, text, .. } = &replies[0];
        if name == "metrics" {
            let line = text.lines().find(|line| line.contains("_total") && line.contains("/livez"));
            answers.insert(format!("{name} {status}"), line.unwrap().into());
        } else if *status != 204 {
            answers.insert(format!("{name} {status}"), json.clone());
        }
    }
    for (name, replies) in walk("/openapi-text.json") {
        if let Reply { status: status @ (200 | 201), text, .. } = &replies[0] {
            let id = replies[0].header("location").rsplit_once('/').map_or(ID, |(_, id)| id);
            answers.insert(format!("{name} {status} text"), text.replace(id, ID).into());
        }
    }
    let app = TestApp::start();
    for operation in operations(&app, "/openapi.json") {
        let has_conflict = operation.entry["responses"].get("409").is_some();
        let conflict = has_conflict.then(|| conflict(&app, &operation)).flatten();
        for Reply { status, mut json, .. } in conflict.into_iter().chain(refusal(&app, &operation))
        {
            json.as_object_mut().unwrap().retain(|name, _| name != "session" && name != "shoe");
            answers.insert(format!("{} {status}", operation.name()), json);
        }
    }
    for (name, problem) in other_errors() {
        answers.insert(format!("{name} {}", problem["status"]), problem);
    }
    let unknown = app.get("/v1/sessions/unknown?format=text");
    answers.insert("* default text".into(), unknown.text.into());
    answers.values_mut().for_each(shorten);
    answers
}

#[test]
fn the_example_answers_are_what_the_service_says() {
    let line = |(key, answer): (&String, &Value)| format!("  \"{key}\": {answer}");
    let lines: Vec<String> = record().iter().map(line).collect();
    let recorded = format!("{{\n{}\n}}\n", lines.join(",\n"));
    if std::env::var_os("RECORD_ANSWERS").is_some() {
        std::fs::write(ANSWERS, &recorded).unwrap();
    }
    let kept = std::fs::read_to_string(ANSWERS).unwrap();
    let difference = kept.lines().zip(recorded.lines()).find(|(kept, recorded)| kept != recorded);
    let mend = "RECORD_ANSWERS=1 cargo test --test api the_example_answers";
    assert_eq!(difference, None, "{ANSWERS} is stale: {mend}");
}

#[test]
fn every_status_has_one_type_and_an_example_of_that_status() {
    let app = TestApp::start();
    for document in ["/openapi.json", "/openapi-text.json"] {
        for operation in operations(&app, document) {
            for (status, response) in operation.entry["responses"].as_object().unwrap() {
                let place = format!("{} {status} in {document}", operation.name());
                let contents = response["content"].as_object().cloned().unwrap_or_default();
                assert_eq!(contents.len(), usize::from(status != "204"), "{place}");
                for (kind, content) in contents {
                    let example = content.get("example").expect(&place);
                    if kind == "application/problem+json" {
                        assert_eq!(example["status"].to_string(), *status, "{place}");
                    }
                }
            }
        }
    }
}
