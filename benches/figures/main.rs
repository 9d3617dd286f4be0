//! Prints the figures in docs/performance.md. It needs Linux, `wrk` and `redis-server`.
//!
//! `cargo bench` runs every part; `cargo bench -- odds solve` runs the named ones.

#[allow(dead_code, reason = "the benchmark uses a part of the tests' harness")]
#[path = "../../tests/api/app.rs"]
mod app;

mod chats;
mod crowd;
mod dearest;
mod doubt;
mod fairness;
mod logs;
mod memory;
mod odds;
mod reading;
mod samples;
mod sessions;
mod shoes;
mod stateless;
mod worst;
mod wrk;

const PARTS: &[(&str, fn())] = &[
    ("odds", odds::against_nested_loops),
    ("solve", stateless::against_a_bare_route),
    ("latency", stateless::latency_at_half_load),
    ("reading", reading::run),
    ("doubt", doubt::run),
    ("dearest", dearest::run),
    ("logs", logs::run),
    ("fairness", fairness::run),
    ("writes", sessions::against_lone_commits),
    ("chats", chats::run),
    ("shoes", shoes::run),
    ("sentences", chats::sentence_against_command),
    ("scale", sessions::a_million_against_ten_thousand),
    ("redis", sessions::on_redis),
    ("memory", memory::idle_and_crowded),
    ("soak", memory::soak),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments == [stateless::BARE] {
        return stateless::serve_bare();
    }
    // `cargo test --all-targets` runs benchmarks too, unoptimized, and does not pass this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let named: Vec<&String> =
        arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    for (name, part) in PARTS.iter().copied() {
        if named.is_empty() || named.iter().any(|wanted| *wanted == name) {
            println!("\n{name}");
            let started = std::time::Instant::now();
            part();
            println!("  ({} s)", started.elapsed().as_secs());
        }
    }
}
