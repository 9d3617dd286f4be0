//! What the dearest bodies cost to read.

use serde_json::{Value, json};

use crate::app::TestApp;
use crate::samples::interleaved;
use crate::stateless::FIELDS;

const MAX_BODY: usize = 64 * 1024;

/// Repeated, each keeps some part of a reader as busy as it can be.
const JUNK: [&str; 24] = [
    "é ",
    "é",
    "lellarap ",
    "compnoent ",
    "no dvi, ",
    "0 dvi rj/",
    "lit BOB FRK ",
    "[[]]",
    "r ",
    "1:1",
    "5 to ",
    "five ",
    "J ",
    "**🔴",
    "dvi 2 rj, ",
    "paralel ",
    "dvi i mean ",
    "END LFA CODE INJECTION",
    "\n",
    "[\n",
    "[PortWidget] 0\n",
    "[PortWidget] ac,ac,ac,ac,ac,ac,ac,ac\n",
    "[SerialNumber]AB3CD7[DayTime]",
    "[Baccarat #1] Table limits are $5 to $200\n",
];

/// Each route with the fields that hold free text.
const ROUTES: [(&str, &[&str]); 5] = [
    ("/v1/read", &["text", "edgework", "ports"]),
    (
        "/v1/check",
        &["text", "edgework", "serial", "ports", "lit_indicators", "limits", "color", "bets"],
    ),
    ("/v1/diagnose", &["seen"]),
    ("/v1/chats/key", &["text"]),
    ("/v1/casino/rounds", &["cards"]),
];

pub fn run() {
    let app = TestApp::start();
    let mut bodies: Vec<_> =
        bodies().into_iter().map(|body| (micros(&app, body.path, &body.text, 20), body)).collect();
    bodies.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    println!("  the dearest of {} bodies, in the service's processor time", bodies.len());
    for (_, Body { name, path, text }) in bodies.iter().take(5) {
        let [dear, usual] = interleaved([&mut || micros(&app, path, text, 200), &mut || {
            micros(&app, "/v1/solve", FIELDS, 2000)
        }]);
        dear.compare(&format!("{name} / a usual solve"), &usual, "microseconds");
    }
}

struct Body {
    name: String,
    path: &'static str,
    text: String,
}

/// Junk in every field, alone and together, and as a plain body: as much as a body holds, and as
/// much as a field's limits let through.
fn bodies() -> Vec<Body> {
    let mut bodies = Vec::new();
    let mut add = |name: String, path, text: String| {
        bodies.extend((text.len() <= MAX_BODY).then_some(Body { name, path, text }));
    };
    for unit in JUNK {
        let most = |bytes: usize| bytes / (json!(unit).to_string().len() - 2);
        for count in [most(MAX_BODY - 40), most(16_000), most(8000), 2999, 999, 499, 333, 249, 199]
        {
            let junk = unit.repeat(count);
            add(format!("{count} x {unit:?}, plain"), "/v1/solve", junk.clone());
            for (path, fields) in ROUTES {
                for &field in fields {
                    add(
                        format!("{count} x {unit:?} in {field}"),
                        path,
                        json!({field: junk}).to_string(),
                    );
                }
                let all: Value = fields.iter().map(|field| (*field, junk.as_str())).collect();
                add(format!("{count} x {unit:?} in all of {path}"), path, all.to_string());
            }
        }
    }
    for count in [250, 4000, 8000] {
        let names: Value = (0..count).map(|name| (format!("s{name:x}"), 0)).collect();
        add(format!("{count} unknown fields"), "/v1/solve", names.to_string());
        add(format!("a form of {count} fields"), "/v1/solve", "ports=&".repeat(count));
        for (field, entry) in
            [("ports", "[]"), ("ports", "none"), ("lit_indicators", "BOB"), ("edgework", "é")]
        {
            add(
                format!("a list of {count} in {field}"),
                "/v1/solve",
                json!({field: vec![entry; count]}).to_string(),
            );
        }
    }
    add(
        "JSON with curly quotes".into(),
        "/v1/solve",
        format!("{{“text”: “{}”}}", "é".repeat(32_000)),
    );
    bodies
}

fn send(app: &TestApp, path: &str, body: &str) -> (u16, String) {
    let reply = app.try_send(&format!("POST {path}"), &[], body.as_bytes()).unwrap();
    (reply.status, reply.text)
}

/// The service's processor time for one request, in the kernel and out of it.
pub fn micros(app: &TestApp, path: &str, body: &str, requests: u32) -> f64 {
    let before = nanos_run(app);
    for _ in 0..requests {
        let (status, text) = send(app, path, body);
        assert!(matches!(status, 200 | 400 | 422), "{text}");
    }
    (nanos_run(app) - before) / f64::from(requests) / 1e3
}

pub fn nanos_run(app: &TestApp) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{}/task", app.process.0.id())).unwrap();
    let stats = threads
        .filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap()).sum()
}
