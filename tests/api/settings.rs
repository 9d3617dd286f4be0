use std::process::Command;
use std::sync::Arc;

use crate::app::{BINARY, TestApp};

#[test]
fn a_bad_setting_stops_the_start_by_name_and_shows_no_secret() {
    let (folder, running) = (Arc::new(tempfile::tempdir().unwrap()), TestApp::start());
    for (name, value) in [
        ("LISTEN", "8080"),
        ("LISTEN", &running.address),
        ("STORE", "postgres://me:hunter2@127.0.0.1/db"),
        ("STORE", "redis://:hunter2@127.0.0.1:port"),
        ("STORE", "sqlite:"),
        ("SESSION_TTL", "24"),
        ("SESSION_TTL", "0s"),
        ("SESSION_TTL", "9999999y"),
        ("MAX_SESSIONS", "-1"),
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
    let settings = [("STORE", "sqlite:variable.db"), ("API_TOKENS", ""), ("CORS_ORIGINS", "")];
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
