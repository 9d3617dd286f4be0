//! Compression and conditional requests, as browsers and proxies send them.

use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::app::TestApp;
use crate::chats::LINE;
use crate::recorded::example;

/// The head of an answer in lower case, and its body as it was sent.
fn fetch(app: &TestApp, path: &str, headers: &str) -> (String, Vec<u8>) {
    let request = format!("GET {path} HTTP/1.1\r\nHost: x\r\n{headers}Connection: close\r\n\r\n");
    let mut answer = Vec::new();
    app.raw(&request).read_to_end(&mut answer).unwrap();
    let body = answer.split_off(answer.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8(answer).unwrap().to_lowercase();
    assert!(head.contains(&format!("content-length: {}\r\n", body.len())), "{head}");
    (head, body)
}

#[test]
fn the_page_the_reference_and_large_answers_are_compressed_for_a_client_that_asks() {
    let app = TestApp::start();
    let shoe = app.create("/v1/casino/shoes", &json!({"seed": 1}));
    for _ in 0..30 {
        app.post(&format!("{shoe}/rounds"), &Value::Null).ok();
    }
    for path in ["/", "/openapi.json", "/docs/swagger-ui.css", &shoe] {
        let (head, compressed) = fetch(&app, path, "Accept-Encoding: br, GZIP;q=0.5\r\n");
        assert!(head.contains("content-encoding: gzip") && head.contains("vary: accept-encoding"));
        let mut unpacked = Vec::new();
        GzDecoder::new(&compressed[..]).read_to_end(&mut unpacked).unwrap();
        assert!(compressed.len() * 2 < unpacked.len(), "{path}");
        for refusal in ["", "Accept-Encoding: br\r\n", "Accept-Encoding: gzip; q=0.0, br\r\n"] {
            let (head, plain) = fetch(&app, path, refusal);
            assert!(!head.contains("content-encoding") && head.contains("vary: accept-encoding"));
            assert!(plain == unpacked, "{path}");
        }
    }
    assert!(!fetch(&app, "/healthz", "Accept-Encoding: gzip\r\n").0.contains("encoding"));
}

#[test]
fn a_compressed_body_is_refused_as_the_reference_says() {
    let app = TestApp::start();
    let reference = app.get("/openapi.json").ok();
    for path in ["/v1/solve", "/v1/sessions", "/v1/logs"] {
        let reply = app.send(&format!("POST {path}"), &[("content-encoding", "gzip")], &example());
        reply.problem(415, "unsupported_media_type");
        assert!(reference["paths"][path]["post"]["responses"]["415"].is_object());
    }
}

#[test]
fn every_line_of_accept_is_read() {
    let accept = [("accept", "image/png"), ("accept", "text/plain")];
    let reply = TestApp::start().send("POST /v1/solve", &accept, &example());
    assert_eq!(reply.header("content-type"), "text/plain; charset=utf-8");
}

#[test]
fn a_tag_that_a_compressing_proxy_has_marked_names_the_same_version() {
    let app = TestApp::start();
    let line = format!("POST {}/rounds", app.create("/v1/sessions", &example()));
    let press = |tag| app.send(&line, &[("if-match", tag)], &json!({"outcome": "refused"}));
    for tag in [r#""1-gzip""#, r#"W/"2-zstd""#, r#""3-br""#] {
        press(tag).ok();
    }
    for tag in [r#""3-gzip""#, r#""4-5""#, r#""-gzip""#, ""] {
        press(tag).problem(412, "stale_version");
    }
}

#[test]
fn a_star_asks_whether_the_chat_exists() {
    let app = TestApp::start();
    let say = |headers: &[(&str, &str)], text: &str| {
        app.try_send("POST /v1/chats/key", headers, text.as_bytes()).unwrap()
    };
    say(&[("if-match", "*")], LINE).problem(412, "stale_version");
    say(&[("if-match", "*"), ("if-none-match", "*")], LINE).problem(412, "stale_version");
    let version = say(&[("if-none-match", "*")], LINE).header("etag").to_owned();
    for tag in ["*", &version] {
        say(&[("if-none-match", tag)], "struck").problem(412, "stale_version");
        let forget = app.send("DELETE /v1/chats/key", &[("if-none-match", tag)], &Value::Null);
        forget.problem(412, "stale_version");
    }
    assert_eq!(app.get("/v1/chats/key").header("etag"), version);
    assert_ne!(
        say(&[("if-match", "*"), ("if-none-match", "\"77\"")], "struck").header("etag"),
        version
    );

    let line = format!("POST {}/rounds", app.create("/v1/sessions", &example()));
    app.send(&line, &[("if-none-match", "*")], &Value::Null).problem(412, "stale_version");
}
