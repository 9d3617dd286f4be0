//! Tokens, the rate limit, CORS, and the limits on size and time.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::app::{TestApp, eventually, until_closed};
use crate::recorded::example;

#[test]
fn tokens_guard_the_api_and_the_metrics_alone() {
    let app = TestApp::with(&[("API_TOKENS", "first-key, second-key")]);
    let solve = |authorization: &str| {
        app.send("POST /v1/solve", &[("authorization", authorization)], &example())
    };
    assert_eq!([solve("Bearer first-key").status, solve("bearer  second-key").status], [200, 200]);
    for wrong in [
        "",
        "Bearer",
        "Bearer first",
        "Bearer first-keyy",
        "Basic first-key",
        "first-key",
        &format!("Bearer {}", "k".repeat(300)),
    ] {
        assert_eq!(solve(wrong).header("www-authenticate"), "Bearer");
    }
    for path in ["/metrics", "/v1/nothing", "/v1/sessions/x"] {
        app.get(path).problem(401, "unauthorized");
    }
    assert_eq!(
        ["/healthz", "/livez", "/readyz", "/docs", "/openapi.json"]
            .map(|path| app.get(path).status),
        [200; 5]
    );
}

#[test]
fn each_token_has_its_own_rate_and_strangers_share_their_addresses() {
    let app = TestApp::with(&[("RATE_LIMIT", "2"), ("API_TOKENS", "a,b")]);
    let solve = |token: &str| {
        app.send("POST /v1/solve", &[("authorization", &format!("Bearer {token}"))], &example())
    };
    for token in ["wrong", "a"] {
        let limited = eventually(|| Some(solve(token)).filter(|reply| reply.status == 429));
        assert_eq!(limited.header("retry-after"), "1");
        limited.problem(429, "rate_limited");
    }
    solve("b").ok();
    app.get("/healthz").ok();
    eventually(|| (solve("a").status == 200).then_some(()));
}

/// The status of a `GET` with a token, which a proxy says is from `client`.
fn status_of(app: &TestApp, path: &str, token: &str, client: &str) -> u16 {
    let headers = [("authorization", &*format!("Bearer {token}")), ("x-forwarded-for", client)];
    app.send(&format!("GET {path}"), &headers, &Value::Null).status
}

#[test]
fn past_the_limit_on_guesses_a_right_token_is_refused_too_unless_it_has_worked_from_there() {
    for path in ["/v1/casino/odds", "/metrics"] {
        let app =
            TestApp::with(&[("API_TOKENS", &format!("known,{}", numbered("unused").join(",")))]);
        let status = |token: &str| status_of(&app, path, token, "");
        let passed = status("known");
        assert!(![401, 429].contains(&passed));
        // A guess comes back each second, and a right token that meets one has then worked.
        let is_refused = |right: &String| {
            assert!(numbered(right).iter().any(|wrong| status(wrong) == 429));
            assert_eq!(status("known"), passed);
            status(right) == 429
        };
        assert!(numbered("unused").iter().any(is_refused));
        app.get(path).problem(401, "unauthorized");
    }
}

fn numbered(word: &str) -> Vec<String> {
    (0..100).map(|number| format!("{word}-{number}")).collect()
}

#[test]
fn each_address_or_ipv6_network_behind_a_trusted_proxy_has_its_own_limits() {
    let is_limited = |app: &TestApp, client: &dyn Fn(usize) -> String| {
        (0..100).any(|turn| status_of(app, "/v1/solve", &turn.to_string(), &client(turn)) == 429)
    };
    for limit in [("RATE_LIMIT", "1"), ("API_TOKENS", "key")] {
        let trusting = TestApp::with(&[limit, ("TRUSTED_PROXIES", "127.0.0.0/8")]);
        assert!(is_limited(&trusting, &|turn| format!("198.51.100.{turn}, 203.0.113.1")));
        assert!(!is_limited(&trusting, &|turn| format!("192.0.2.{turn}")));
        assert!(is_limited(&trusting, &|turn| format!("2001:db8::{turn:x}")));
        assert!(!is_limited(&trusting, &|turn| format!("2001:db8:1:{turn:x}::1")));
        let wary = TestApp::with(&[limit, ("TRUSTED_PROXIES", "10.0.0.0/8")]);
        assert!(is_limited(&wary, &|turn| format!("192.0.2.{turn}")));
    }
}

#[test]
fn the_metrics_have_a_token_and_a_rate_of_their_own() {
    let both = TestApp::with(&[("METRICS_TOKEN", "scraper"), ("API_TOKENS", "bot")]);
    let statuses = |app, path| ["scraper", "bot"].map(|token| status_of(app, path, token, ""));
    assert_eq!(
        [statuses(&both, "/metrics"), statuses(&both, "/v1/solve")],
        [[200, 200], [401, 422]]
    );
    let alone = TestApp::with(&[("METRICS_TOKEN", "scraper")]);
    assert_eq!(
        [statuses(&alone, "/metrics"), statuses(&alone, "/v1/solve")],
        [[200, 401], [422, 422]]
    );

    let open = TestApp::with(&[("RATE_LIMIT", "1")]);
    eventually(|| (open.get("/v1/solve").status == 429).then_some(()));
    assert_eq!(open.get("/metrics").status, 200);
    eventually(|| (open.get("/metrics").status == 429).then_some(()));
}

#[test]
fn only_the_listed_origins_may_read_answers() {
    let app = TestApp::with(&[
        ("CORS_ORIGINS", "https://a.example, https://B.example/"),
        ("API_TOKENS", "key"),
    ]);
    let from = |app: &TestApp, line, origin| {
        app.send(
            line,
            &[("origin", origin), ("access-control-request-method", "PATCH")],
            &Value::Null,
        )
    };
    let preflight = from(&app, "OPTIONS /v1/sessions/x", "https://b.example");
    assert_eq!(
        (preflight.status, preflight.header("access-control-allow-origin")),
        (200, "https://b.example")
    );
    assert!(preflight.header("access-control-allow-headers").contains("if-match,idempotency-key"));
    assert!(preflight.header("access-control-allow-methods").contains("PUT"));
    let refused = from(&app, "GET /v1/solve", "https://a.example");
    assert_eq!(
        (refused.status, refused.header("access-control-expose-headers")),
        (401, "etag,location,retry-after,x-request-id")
    );
    assert_eq!(
        from(&app, "GET /healthz", "https://c.example").header("access-control-allow-origin"),
        ""
    );
    assert_eq!(
        from(&TestApp::start(), "GET /healthz", "https://a.example")
            .header("access-control-allow-origin"),
        ""
    );
}

#[test]
fn bodies_are_limited_in_size_and_depth() {
    let app = TestApp::start();
    let padded = |size: usize| {
        app.try_send("POST /v1/solve", &[], format!("{:size$}", example().to_string()).as_bytes())
            .unwrap()
    };
    padded(65_535).ok();
    let of_size =
        |size: usize| app.try_send("POST /v1/casino/odds", &[], &vec![b' '; size]).unwrap();
    of_size(65_536).ok();
    for size in [65_537, 4_000_000] {
        of_size(size).problem(413, "body_too_large");
    }
    let head = "POST /v1/solve HTTP/1.1\r\nHost: x\r\nConnection: close\r\n";
    let chunks = format!("1000\r\n{}\r\n", " ".repeat(4096)).repeat(17);
    for request in [
        format!("{head}Content-Length: 99999999999\r\n\r\n"),
        format!("{head}Transfer-Encoding: chunked\r\n\r\n{chunks}"),
    ] {
        assert!(until_closed(app.raw(&request)).contains("body_too_large"));
    }
    assert!(
        until_closed(app.raw(&format!("{head}X: {}", "x".repeat(40_000))))
            .starts_with("HTTP/1.1 431")
    );
    app.try_send("POST /v1/solve", &[], &[b'['; 60_000]).unwrap().problem(400, "nested_too_deeply");
    let counted = app.post("/v1/solve", &json!({"edgework": "AB3CD4 4000000000 serial"})).json;
    assert!(counted["detail"].as_str().unwrap().contains("limit of 200"));
}

#[test]
fn an_answer_says_so_when_it_leaves_a_body_unread_and_ends_the_connection() {
    let app = TestApp::with(&[("API_TOKENS", "key")]);
    let send = |path: &str, token: &str| {
        let reply = app
            .try_send(&format!("POST {path}"), &[("authorization", token)], &[b' '; 60_000])
            .unwrap();
        (reply.status, reply.header("connection") == "close")
    };
    assert_eq!(
        [send("/v1/solve", ""), send("/nothing", ""), send("/v1/casino/odds", "Bearer key")],
        [(401, true), (404, false), (200, false)]
    );
    assert_eq!(app.get("/v1/solve").header("connection"), "");
}

#[test]
fn stalled_clients_are_dropped_and_give_up_their_places() {
    let app = TestApp::with(&[
        ("HEADER_TIMEOUT", "500ms"),
        ("BODY_TIMEOUT", "500ms"),
        ("MAX_CONNECTIONS", "3"),
    ]);
    let [silent, in_head, in_body] = [
        "",
        "GET /healthz HTT",
        "POST /v1/solve HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
    ]
    .map(|sent| app.raw(sent));
    app.get("/healthz").ok();
    assert_eq!((until_closed(silent), until_closed(in_head)), (String::new(), String::new()));
    let answer = until_closed(in_body);
    assert!(
        answer.starts_with("HTTP/1.1 408") && answer.contains("application/problem+json"),
        "{answer}"
    );
}

#[test]
fn on_sigterm_a_request_in_flight_finishes_and_a_stalled_one_does_not_hold_the_exit() {
    let mut app = TestApp::with(&[
        ("SHUTDOWN_TIMEOUT", "3s"),
        ("HEADER_TIMEOUT", "1h"),
        ("BODY_TIMEOUT", "1h"),
    ]);
    let body = example().to_string();
    let head = format!(
        "POST /v1/sessions HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    let [mut in_flight, _stalled] = [(); 2].map(|()| {
        let mut stream = app.raw(&head);
        stream.read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
        stream
    });
    app.process.signal("TERM");
    eventually(|| TcpStream::connect(&app.address).err());
    in_flight.write_all(body.as_bytes()).unwrap();
    assert!(until_closed(in_flight).starts_with("HTTP/1.1 201"));
    assert!(app.wait().success());
}

#[test]
fn through_the_delay_after_sigterm_the_service_answers_and_is_not_ready() {
    let app = TestApp::with(&[("SHUTDOWN_DELAY", "1h")]);
    app.get("/readyz").ok();
    app.process.signal("TERM");
    let unready = eventually(|| Some(app.get("/readyz")).filter(|reply| reply.status != 200));
    assert_eq!(unready.header("connection"), "close");
    unready.problem(503, "shutting_down");
    app.get("/livez").ok();
    app.create("/v1/sessions", &example());

    for (delay, signal) in [("100ms", "TERM"), ("1h", "INT")] {
        let mut app = TestApp::with(&[("SHUTDOWN_DELAY", delay)]);
        app.process.signal(signal);
        assert!(app.wait().success() && app.log().contains("stopped"));
    }
}
