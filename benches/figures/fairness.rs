//! What one caller at its worst costs another.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::app::TestApp;
use crate::stateless::{FIELDS, LINE};
use crate::worst::{self, Stocked};
use crate::{crowd, wrk};

/// Each pauses for 300 ms on average, so together they stay under the default rate limit.
const CONNECTIONS: u32 = 256;
const PAUSE: &str = "delay = function() return math.random(200, 400) end";

pub fn run() {
    let stocked = Stocked::with(&[("RATE_LIMIT", "1000")]);
    let (app, shoe) = (&stocked.app, &stocked.shoes[0]);
    let idle = medians(app, shoe, Duration::from_secs(2));
    let row = |what: &str, figures: [f64; 4], unit: &str| {
        println!("  {what:<44}{} {unit}", figures.map(|figure| format!("{figure:>8.2}")).concat());
    };
    let compare = |what: &str, busy: [f64; 4], note: &str| {
        row(what, std::array::from_fn(|at| busy[at] / idle[at]), &format!("times{note}"));
    };
    println!("  {:<44}   solve    chat     bet     log", "another caller's median");
    row("idle", idle, "ms");

    for (what, line, body) in floods(&stocked) {
        let status = worst::status_of(app, &worst::request(&line, "", &body));
        assert!([200, 201, 409, 422].contains(&status), "{what} is answered with {status}");
        let (method, path) = line.split_once(' ').unwrap();
        let script = format!(
            "wrk.method, wrk.path, wrk.body = '{method}', '{path}', [==[{body}]==]
             wrk.headers['Accept-Encoding'] = 'gzip'
             {PAUSE}"
        );
        let (load, busy) = std::thread::scope(|scope| {
            let flood = scope.spawn(|| wrk::run_unchecked(&app.address, CONNECTIONS, 3, &script));
            std::thread::sleep(Duration::from_millis(1200));
            let busy = medians(app, shoe, Duration::from_millis(1500));
            (flood.join().unwrap(), busy)
        });
        compare(what, busy, &format!(", beside {:.0} answers a second", load.per_second));
        crowd::until_at_rest(app, || ());
    }
    let _stalled = crowd::gather(app, &crowd::mixed(&crowd::kinds(&stocked)), 900, 1);
    compare(
        "900 worst requests, stalled or unread",
        medians(app, shoe, Duration::from_secs(1)),
        "",
    );
}

/// The dearest request of each kind of route: what it is, its method and path, and its body.
fn floods(
    Stocked { sessions, light_sessions, shoes, .. }: &Stocked,
) -> Vec<(&'static str, String, String)> {
    let (shoe, none) = (&shoes[0], String::new);
    let junk = |bytes: usize| json!({"text": "[PortWidget] 0\n".repeat(bytes / 16)}).to_string();
    vec![
        ("solving from the largest body", "POST /v1/solve".into(), junk(47_000)),
        ("solving from the largest small body", "POST /v1/solve".into(), junk(4000)),
        ("sending a chat the largest body", "POST /v1/chats/key".into(), "a ".repeat(32_000)),
        ("sending a chat the largest small body", "POST /v1/chats/key".into(), "a ".repeat(2000)),
        ("reading a line full of slips", "POST /v1/read".into(), "paralel ".repeat(500)),
        ("drawing the roads of 250 rounds", "POST /v1/casino/roads".into(), "BP".repeat(125)),
        ("creating the largest shoes", "POST /v1/casino/shoes".into(), "decks=16".into()),
        ("reading the largest light session", format!("GET {}", light_sessions[0]), none()),
        ("reading the largest session", format!("GET {}", sessions[0]), none()),
        ("reading the same shoe", format!("GET {shoe}"), none()),
        ("reading its roads", format!("GET {shoe}/roads"), none()),
        ("getting a 409 from it", format!("POST {shoe}/insurance"), none()),
        (
            "betting at it",
            format!("PUT {}", worst::seat(shoe, 1)),
            worst::largest_bets().to_string(),
        ),
        (
            "sending the log with the longest review",
            "POST /v1/logs".into(),
            worst::longest_review(),
        ),
        ("sending the slowest log", "POST /v1/logs".into(), worst::slowest_log()),
        ("reading the largest file", "GET /docs/swagger-ui-bundle.js".into(), none()),
        ("asking whether it is ready", "GET /readyz".into(), none()),
    ]
}

/// The median milliseconds of another caller's solve, chat message, bet and log. Each must succeed.
fn medians(app: &TestApp, shoe: &str, span: Duration) -> [f64; 4] {
    let (started, log, mut millis) =
        (Instant::now(), worst::usual_log(), [const { Vec::new() }; 4]);
    while started.elapsed() < span {
        let requests = [
            ("POST /v1/solve".into(), FIELDS),
            (format!("POST /v1/chats/{}", fastrand::u64(..)), LINE),
            (format!("PUT {}?format=text", worst::seat(shoe, 0)), r#"{"bets":{"banker":25}}"#),
            ("POST /v1/logs".into(), &log),
        ];
        for ((line, body), millis) in requests.iter().zip(&mut millis) {
            std::thread::sleep(Duration::from_millis(2));
            let sent = Instant::now();
            let reply =
                app.try_send(line, &[("x-forwarded-for", "192.0.2.1")], body.as_bytes()).unwrap();
            millis.push(sent.elapsed().as_secs_f64() * 1e3);
            assert_eq!(reply.status, 200, "{}", reply.text);
        }
    }
    millis.map(|mut millis| {
        millis.sort_by(f64::total_cmp);
        millis[millis.len() / 2]
    })
}
