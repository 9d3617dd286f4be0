//! The process itself: its memory, and how soon it serves.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::app::{BINARY, Process, TestApp, until_closed};
use crate::samples::interleaved;
use crate::stateless::{FIELDS, MISREAD, PASTED};
use crate::wrk;

/// `VmRSS` is the memory resident now, and `VmHWM` the most there has been.
pub fn megabytes(app: &TestApp, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", app.process.0.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// From starting the process until it is listening with its store open.
pub fn start_millis(folder: &Path) -> f64 {
    let (started, mut command) = (Instant::now(), Command::new(BINARY));
    command.args(["--listen", "127.0.0.1:0"]).current_dir(folder).stderr(Stdio::piped());
    let mut process = Process(command.spawn().unwrap());
    let line = BufReader::new(process.0.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.contains("listening"), "{line}");
    started.elapsed().as_secs_f64() * 1e3
}

pub fn idle_and_crowded() {
    let [start] = interleaved([&mut || start_millis(tempfile::tempdir().unwrap().path())]);
    start.print("start-up in an empty folder", "ms");

    let app = TestApp::start();
    app.get("/readyz").ok();
    println!("  idle: {:.1} MB resident", megabytes(&app, "VmRSS"));
    wrk::run(&app.address, 1000, 5, &wrk::post("/v1/solve", FIELDS));
    println!("  1,000 busy connections: at most {:.1} MB resident", megabytes(&app, "VmHWM"));

    let head = format!(
        "POST /v1/solve HTTP/1.1\r\nHost: x\r\nContent-Length: 65536\r\nX: {}\r\n\r\n",
        "x".repeat(15_000)
    );
    let stalled: Vec<_> =
        (0..2048).map(|_| app.raw(&format!("{head}{}", " ".repeat(65_535)))).collect();
    assert!(stalled.into_iter().all(|stream| until_closed(stream).starts_with("HTTP/1.1 408")));
    println!(
        "  2,048 stalled at the largest request: at most {:.1} MB resident",
        megabytes(&app, "VmHWM")
    );
}

/// Ten minutes of mixed requests, with sessions and shoes expiring as fast as they are made.
pub fn soak() {
    let app = TestApp::with(&[("SESSION_TTL", "20s"), ("RATE_LIMIT", "10000000")]);
    let requests = [
        ("solve", FIELDS),
        ("solve?format=text", PASTED),
        ("diagnose", MISREAD),
        ("sessions", PASTED),
        ("casino/odds", r#"{"cards":"2 6 3"}"#),
        ("casino/shoes", r#"{"decks":1}"#),
    ];
    let list = requests.map(|(path, body)| {
        format!("wrk.format('POST', '/v1/{path}', {{Host = 'localhost'}}, [==[{body}]==])")
    });
    let script = format!(
        "local all = {{{}}}\nrequest = function() return all[math.random(#all)] end",
        list.join(",")
    );
    let mut requests = 0.0;
    for minute in 1..=10 {
        requests += wrk::run(&app.address, 64, 60, &script).requests;
        println!(
            "  minute {minute:>2}: {:.1} MB resident after {requests} requests",
            megabytes(&app, "VmRSS")
        );
    }
}
