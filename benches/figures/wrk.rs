//! Load from `wrk`, on loopback.

use std::process::Command;

/// What a script prints when it is done. Latency is in microseconds.
const REPORT: &str = r#"
    done = function(run, latency)
        local e = run.errors
        print("report", run.duration, run.requests, run.bytes, latency:percentile(99),
            e.connect + e.read + e.write + e.status + e.timeout)
    end"#;

pub struct Load {
    pub requests: f64,
    pub per_second: f64,
    pub bytes_each: f64,
    pub p99_millis: f64,
    failures: f64,
}

/// Runs a Lua script against a local address, and checks that every answer was a 2xx.
pub fn run(address: &str, connections: u32, seconds: u32, script: &str) -> Load {
    let load = run_unchecked(address, connections, seconds, script);
    assert_eq!(load.failures, 0.0, "requests failed");
    load
}

/// As [`run`], for requests that may be refused.
pub fn run_unchecked(address: &str, connections: u32, seconds: u32, script: &str) -> Load {
    assert!(address.starts_with("127.0.0.1:"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{script}\n{REPORT}")).unwrap();
    let mut wrk = Command::new("wrk");
    wrk.args(["-t1", "--timeout=10s", &format!("-c{connections}"), &format!("-d{seconds}"), "-s"]);
    let output = wrk.arg(file.path()).arg(format!("http://{address}")).output().expect("wrk runs");
    let printed = String::from_utf8(output.stdout).unwrap();
    let (_, report) = printed.split_once("report").expect("wrk reports");
    let figures: Vec<f64> =
        report.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
    let [micros, requests, bytes, p99, failures] = figures[..] else {
        panic!("wrk printed {printed}")
    };
    Load {
        requests,
        per_second: requests / micros * 1e6,
        bytes_each: bytes / requests,
        p99_millis: p99 / 1e3,
        failures,
    }
}

/// A script that sends one POST over and over.
pub fn post(path: &str, body: &str) -> String {
    format!("wrk.method, wrk.path, wrk.body = 'POST', '{path}', [==[{body}]==]")
}
