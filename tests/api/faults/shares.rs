//! One caller that takes all it can, beside another.

use std::io::{self, Read};
use std::net::TcpStream;

use crate::app::{TestApp, until_closed};
use crate::recorded::example;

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
