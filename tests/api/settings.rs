use std::net::TcpListener;
use std::process::Command;
use std::sync::Arc;

use crate::app::{BINARY, TestApp};
use crate::recorded::example;

#[test]
fn a_bad_setting_stops_the_start_by_name_and_shows_no_secret() {
    let (folder, running) = (Arc::new(tempfile::tempdir().unwrap()), TestApp::start());
    for (name, value) in [
        ("LISTEN", "8080"),
        ("LISTEN", &running.address),
        ("STORE", "postgres://me:hunter2@127.0.0.1/db"),
        ("STORE", "redis://:hunter2@127.0.0.1:port"),
        ("STORE", "sqlite:"),
        ("STORE", "sqlite:file:games?mode=memory&cache=shared"),
        ("STORE", "sqlite://file::memory:"),
        ("SESSION_TTL", "24"),
        ("SESSION_TTL", "0s"),
        ("SESSION_TTL", "9999999y"),
        ("MAX_SESSIONS", "-1"),
        ("MAX_STORE_SIZE", "500"),
        ("MAX_STORE_SIZE", "-1GB"),
        ("MAX_STORE_SIZE", "5 games"),
        ("LISTEN_HOST", "127.0.0.1:80"),
        ("METRICS_TOKEN", "hunter2 other"),
        ("TRUSTED_PROXIES", "proxy"),
        ("TRUSTED_PROXIES", "10.0.0.0/33"),
        ("SHUTDOWN_DELAY", "5"),
        ("API_TOKENS", "hunter2,,other"),
        ("API_TOKENS", "hunter2 other"),
        ("API_TOKENS", ","),
        ("RATE_LIMIT", "fast"),
        ("CORS_ORIGINS", "example.com"),
        ("CORS_ORIGINS", "https://example.com/page"),
        ("MAX_CONNECTIONS", "0"),
        ("LOG", "verbose"),
        ("LOG_FORMAT", "xml"),
    ] {
        let said = TestApp::launch(Command::new(BINARY), &folder, &[(name, value)]).err().unwrap();
        assert!(said.contains(&format!("BACCARAT_{name}")) && !said.contains("hunter2"), "{said}");
    }
    assert!(!folder.path().join("baccarat.db").exists());
}

#[test]
fn a_flag_wins_over_its_variable_and_blank_lists_are_empty() {
    let mut command = Command::new(BINARY);
    command.args(["--store", "sqlite:flag.db"]);
    let settings = [
        ("STORE", "sqlite:variable.db"),
        ("API_TOKENS", ""),
        ("CORS_ORIGINS", ""),
        ("TRUSTED_PROXIES", ""),
    ];
    let app = TestApp::launch(command, &Arc::new(tempfile::tempdir().unwrap()), &settings).unwrap();
    assert_eq!(
        ["flag.db", "variable.db"].map(|name| app.folder.path().join(name).exists()),
        [true, false]
    );
    assert_eq!(app.get("/metrics").status, 200);
}

#[test]
fn healthcheck_says_whether_the_service_is_alive() {
    let mut app = TestApp::with(&[("API_TOKENS", "key")]);
    let listen = app.address.replace("127.0.0.1", "0.0.0.0");
    let check = || {
        Command::new(BINARY)
            .arg("healthcheck")
            .env("BACCARAT_LISTEN", &listen)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(check(), Some(0));
    app.process.signal("INT");
    assert!(app.wait().success());
    assert_eq!(check(), Some(1));
}

#[test]
fn the_start_says_whether_tokens_are_on_and_warns_of_what_weakens_them() {
    let long = "0123456789abcdef";
    for (settings, tokens, warning) in [
        (&[][..], "off", None),
        (&[("API_TOKENS", long)], "on", None),
        (&[("API_TOKENS", " ")], "off", Some("BACCARAT_API_TOKENS is set but empty")),
        (&[("API_TOKENS", &format!("{long},hunter2"))], "on", Some("under 16 characters")),
        (&[("METRICS_TOKEN", "hunter2")], "off", Some("BACCARAT_METRICS_TOKEN has a token")),
        (&[("API_TOKEN", "hunter2")], "off", Some("is ignored. Is it BACCARAT_API_TOKENS?")),
        (&[("PASSWORD", "hunter2")], "off", Some("\"BACCARAT_PASSWORD\" is not a setting")),
    ] {
        let log = TestApp::with(settings).log_with(&format!("tokens={tokens}"));
        assert_eq!(log.matches("WARN").count(), usize::from(warning.is_some()), "{log}");
        assert!(log.contains(warning.unwrap_or_default()) && !log.contains("hunter2"), "{log}");
    }
    let mut command = Command::new(BINARY);
    command.env("bacarat_api_tokens", "hunter2");
    let app = TestApp::launch(command, &Arc::new(tempfile::tempdir().unwrap()), &[]).unwrap();
    app.log_with("Is it BACCARAT_API_TOKENS?");
}

#[test]
fn port_is_read_only_with_a_host_and_no_address() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, folder) = (taken.local_addr().unwrap(), tempfile::tempdir().unwrap());
    let said = |arguments: &[&str], port: &str| {
        let mut command = Command::new(BINARY);
        command.env_clear().env("BACCARAT_LISTEN_HOST", "127.0.0.1").env("PORT", port);
        String::from_utf8(command.args(arguments).current_dir(&folder).output().unwrap().stderr)
            .unwrap()
    };
    let (port, refusal) = (address.port().to_string(), format!("cannot listen on {address}"));
    assert!(said(&[], &port).contains(&refusal));
    assert!(said(&["healthcheck"], &port).contains(&format!("{address} did not answer")));
    assert!(said(&[], "http").contains("invalid value for PORT"));
    assert!(said(&["--listen", &address.to_string()], "http").contains(&refusal));
}

#[test]
fn a_size_may_have_a_short_unit_or_a_long_one() {
    for size in ["500k", "500 KB", "5Ki", "5m", "5Mi", "1g", "1Gi", " 4GiB ", "1.5GB"] {
        TestApp::with(&[("STORE", "memory"), ("MAX_STORE_SIZE", size)]).get("/readyz").ok();
    }
}

#[test]
fn a_store_in_memory_writes_no_file_and_keeps_to_its_size() {
    let app = TestApp::with(&[("STORE", "memory"), ("MAX_STORE_SIZE", "40 kB")]);
    let path = app.create("/v1/sessions", &example());
    let mut creates = (0..400).map(|_| app.post("/v1/sessions", &example()));
    creates.find(|reply| reply.status != 201).unwrap().problem(503, "store_full");
    app.post(&format!("{path}/rounds"), &serde_json::Value::Null).ok();
    assert_eq!(app.get(&path).ok()["version"], 2);
    app.get("/readyz").ok();
    let mut files = app.folder.path().read_dir().unwrap().map(|file| file.unwrap().path());
    assert!(files.all(|file| file.extension().unwrap() == "log"));
}
