//! One caller that takes all it can, beside another.

use std::io::{self, Read};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::app::{TestApp, at_once, until_closed};
use crate::recorded::example;
use crate::sessions::REFUSED;

const LOG: &str = "[Baccarat #1] Table limits are $25 to $5000\n";

fn start() -> TestApp {
    TestApp::with(&[("API_TOKENS", "greedy,other"), ("BODY_TIMEOUT", "1h")])
}

/// Announces a large body, and sends none of it.
fn stall(app: &TestApp, path: &str) -> TcpStream {
    app.raw(&format!(
        "POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer greedy\r\n\
         Expect: 100-continue\r\nContent-Length: 65536\r\n\r\n"
    ))
}

/// The service asks for a body only once it has room for it.
fn asked_for(mut stream: &TcpStream) -> io::Result<()> {
    let mut line = [0; "HTTP/1.1 100".len()];
    stream.read_exact(&mut line).map(|()| assert_eq!(&line, b"HTTP/1.1 100"))
}

fn status(app: &TestApp, token: &str, path: &str, body: &str) -> u16 {
    let headers = [("authorization", &*format!("Bearer {token}"))];
    app.try_send(&format!("POST {path}"), &headers, body.as_bytes()).unwrap().status
}

#[test]
fn stalled_uploads_hold_up_only_their_callers_next_upload() {
    let (small, large) = (example().to_string(), format!("{:60000}", example().to_string()));
    for (path, share) in [("/v1/logs", 4), ("/v1/solve", 64)] {
        let app = start();
        let mut stalled: Vec<_> = (0..share).map(|_| stall(&app, path)).collect();
        stalled.iter().try_for_each(asked_for).unwrap();
        let next = stall(&app, path);

        assert_eq!(status(&app, "other", "/v1/logs", LOG), 200);
        assert_eq!(status(&app, "other", "/v1/solve", &large), 200);
        assert_eq!(status(&app, "greedy", "/v1/solve", &small), 200);
        assert_eq!(status(&app, "greedy", "/v1/sessions", &small), 201);
        let chunked = app.raw(&format!(
            "POST /v1/solve HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer greedy\r\nConnection: close\r\n\
             Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{small}\r\n0\r\n\r\n",
            small.len()
        ));
        assert!(until_closed(chunked).starts_with("HTTP/1.1 200"));
        next.set_nonblocking(true).unwrap();
        asked_for(&next).unwrap_err();

        stalled.pop();
        next.set_nonblocking(false).unwrap();
        asked_for(&next).unwrap();
    }
}

#[test]
fn a_request_that_finds_no_room_in_time_is_told_to_try_again() {
    let app = start();
    let stalled: Vec<_> = (0..4).map(|_| stall(&app, "/v1/logs")).collect();
    stalled.iter().try_for_each(asked_for).unwrap();
    let answer = until_closed(stall(&app, "/v1/logs"));
    assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("retry-after: 1"), "{answer}");
    assert!(answer.contains(r#""code":"busy""#), "{answer}");
}

#[test]
fn writes_at_once_to_a_large_document_take_turns_and_none_is_lost() {
    let app = start();
    let (greedy, other) =
        ([("authorization", "Bearer greedy")], [("authorization", "Bearer other")]);
    let path = app.send("POST /v1/sessions", &greedy, &example()).header("location").to_owned();
    let (database, mut version) = (app.database(), 1);
    let is_small = "SELECT length(body) <= 16384 FROM documents";
    while database.query_row(is_small, [], |row| row.get(0)).unwrap() {
        let correction =
            json!({"edgework": format!("AB3CD{} dvi {}", version % 10, "𝐰".repeat(90))});
        app.send(&format!("PATCH {path}"), &greedy, &correction).ok();
        version += 1;
    }
    at_once(32, |client| {
        let caller = if client % 2 == 0 { &greedy } else { &other };
        app.send(&format!("GET {path}"), caller, &Value::Null).ok();
        app.try_send(&format!("POST {path}/rounds"), caller, REFUSED).unwrap().ok();
    });
    assert_eq!(
        app.send(&format!("GET {path}"), &other, &Value::Null).ok()["version"],
        version + 32
    );
}
