//! More clients than the cap on connections allows.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::sync::Arc;

use crate::app::{BINARY, TestApp, eventually, until_closed};

/// No timeout frees a connection within a test.
fn patient(max_connections: &str) -> [(&str, &str); 3] {
    [("MAX_CONNECTIONS", max_connections), ("HEADER_TIMEOUT", "1h"), ("BODY_TIMEOUT", "1h")]
}

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n";

fn read_health(mut stream: &TcpStream) -> String {
    let mut answer = String::new();
    while !answer.ends_with('}') {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        answer.push(byte[0].into());
    }
    answer
}

#[test]
fn at_the_cap_every_kind_of_idle_connection_gives_way() {
    for sent in [
        "",
        "GET /healthz HTT",
        HEALTH,
        "POST /v1/solve HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
        &"GET /openapi.json HTTP/1.1\r\nHost: x\r\n\r\n".repeat(200),
    ] {
        let app = TestApp::with(&patient("4"));
        let _idle: Vec<_> = (0..8).map(|_| app.raw(sent)).collect();
        assert!(read_health(&app.raw(HEALTH)).starts_with("HTTP/1.1 200"));
        app.log_with("BACCARAT_MAX_CONNECTIONS");
    }
}

#[test]
fn the_one_that_gives_way_is_the_longest_idle_and_not_the_oldest() {
    let app = TestApp::with(&patient("2"));
    let [mut oldest, longest_idle] = [(); 2].map(|()| {
        let stream = app.raw(HEALTH);
        read_health(&stream);
        stream
    });
    let mut ask_again = || {
        oldest.write_all(HEALTH.as_bytes()).unwrap();
        read_health(&oldest)
    };
    ask_again();
    let newcomer = app.raw(HEALTH);
    assert_eq!(until_closed(longest_idle), "");
    read_health(&newcomer);
    assert!(ask_again().starts_with("HTTP/1.1 200"));
}

#[test]
fn clients_that_are_never_idle_give_way_too() {
    let app = TestApp::with(&patient("1"));
    let mut busy = app.raw(HEALTH);
    read_health(&busy);
    let newcomer = app.raw(HEALTH);
    eventually(|| {
        // On a slow machine it may fall idle between two requests, and be closed for that.
        let is_closed =
            busy.write_all(HEALTH.as_bytes()).is_err() || !matches!(busy.peek(&mut [0]), Ok(1));
        (is_closed || read_health(&busy).contains("connection: close")).then_some(())
    });
    assert!(read_health(&newcomer).starts_with("HTTP/1.1 200"));
}

#[test]
fn idle_connections_give_way_when_the_process_is_out_of_files() {
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -n 40 && exec \"$0\"", BINARY]);
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let app = TestApp::launch(limited, &folder, &patient("2048")).unwrap();
    let _silent: Vec<_> = (0..60).map(|_| app.raw("")).collect();
    assert!(read_health(&app.raw(HEALTH)).starts_with("HTTP/1.1 200"));
    app.log_with("Too many open files");
}
