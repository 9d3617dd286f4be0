//! The process itself: its memory, and how soon it serves.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::app::{BINARY, Process, TestApp};
use crate::samples::interleaved;
use crate::stateless::{FIELDS, MISREAD, PASTED};
use crate::worst::Stocked;
use crate::{crowd, wrk};

/// The default cap.
const CONNECTIONS: usize = 2048;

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
    wrk::run(&app.address, 1000, 3, &wrk::post("/v1/solve", FIELDS));
    println!("  1,000 busy connections: at most {:.1} MB resident", megabytes(&app, "VmHWM"));
    at_the_cap();
}

/// Every connection sends one kind of worst request and reads nothing, and then they send all kinds
/// together. Each is a caller of its own, so that they take the whole budget and not one share. One
/// process takes them all, so each figure includes what the earlier kinds left.
fn at_the_cap() {
    // Nothing times out, so that a slow machine also has every connection stalled at once.
    let stocked = Stocked::with(&[("HEADER_TIMEOUT", "1h"), ("BODY_TIMEOUT", "1h")]);
    let (app, kinds) = (&stocked.app, crowd::kinds(&stocked));
    let report = |kind: &str, requests: Vec<&str>| {
        let stalled = crowd::gather(app, &requests, CONNECTIONS, CONNECTIONS);
        let mebibytes = megabytes(app, "VmHWM") / 1.048_576;
        println!("  2,048 {kind}: at most {mebibytes:.0} MiB resident");
        drop(stalled);
        crowd::until_at_rest(app, || ());
    };
    for (kind, requests) in &kinds {
        report(kind, requests.iter().map(String::as_str).collect());
    }
    report("of all these kinds", crowd::mixed(&kinds));
    app.post("/v1/solve", &serde_json::from_str(FIELDS).unwrap()).ok();
}

/// Mixed requests for thirty lifetimes of a session or a shoe, which expire as fast as they are made.
pub fn soak() {
    let app = TestApp::with(&[("SESSION_TTL", "3s"), ("RATE_LIMIT", "10000000")]);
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
    for seconds in (15..=90).step_by(15) {
        requests += wrk::run(&app.address, 64, 15, &script).requests;
        println!(
            "  {seconds} s: {:.1} MB resident after {requests} requests",
            megabytes(&app, "VmRSS")
        );
    }
}
