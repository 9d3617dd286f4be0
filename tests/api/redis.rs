//! The service on a real Redis. These need `redis-server` and `openssl` on the path.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::app::{BINARY, Process, TestApp, at_once, eventually};
use crate::recorded::example;
use crate::sessions::REFUSED;

struct Redis {
    port: u16,
    folder: Arc<TempDir>,
    process: Option<Process>,
}

impl Redis {
    fn stopped() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        Self { port, folder: Arc::new(tempfile::tempdir().unwrap()), process: None }
    }

    fn started() -> Self {
        let mut redis = Self::stopped();
        redis.start("");
        redis
    }

    fn start(&mut self, options: &str) {
        let options = format!(
            "--bind 127.0.0.1 --port {} --appendonly yes --appendfsync always --requirepass hunter2 {options}",
            self.port
        );
        let mut server = Command::new("redis-server");
        server
            .args(options.split_whitespace())
            .current_dir(self.folder.path())
            .stdout(Stdio::null());
        self.process = Some(Process(server.spawn().unwrap()));
        eventually(|| TcpStream::connect(("127.0.0.1", self.port)).ok());
    }

    fn run(&self, command: &str) -> redis::Value {
        let mut words = command.split(' ');
        let mut connection = redis::Client::open(url(self.port)).unwrap().get_connection().unwrap();
        redis::cmd(words.next().unwrap())
            .arg(words.collect::<Vec<_>>())
            .query(&mut connection)
            .unwrap()
    }
}

fn url(port: u16) -> String {
    format!("redis://:hunter2@127.0.0.1:{port}")
}

fn replica(port: u16) -> TestApp {
    TestApp::with(&[("STORE", &url(port)), ("LOG", "trace")])
}

#[test]
#[ignore = "needs redis-server"]
fn two_replicas_share_sessions_and_shoes_and_lose_no_write() {
    let redis = Redis::started();
    let replicas = [replica(redis.port), replica(redis.port)];
    let path = replicas[0].create("/v1/sessions", &example());
    let press = |client: usize, headers: &[(&str, &str)]| {
        replicas[client % 2].try_send(&format!("POST {path}/rounds"), headers, REFUSED).unwrap()
    };
    assert_eq!(
        at_once(16, |client| press(client, &[("if-match", "1")]).status)
            .iter()
            .filter(|status| **status == 200)
            .count(),
        1
    );
    at_once(200, |client| press(client, &[]).ok());
    assert_eq!(replicas[1].get(&path).ok()["history"].as_array().unwrap().len(), 201);

    let shoe = replicas[0].create("/v1/casino/shoes", &json!({"seed": 7}));
    let dealt = replicas[1].post(&format!("{shoe}/rounds"), &Value::Null).ok();
    assert_eq!(replicas[0].get(&shoe).ok(), dealt);
}

#[test]
#[ignore = "needs redis-server"]
fn sessions_are_503_while_redis_is_away_and_come_back_with_it() {
    let mut redis = Redis::started();
    let app = replica(redis.port);
    let path = app.create("/v1/sessions", &example());
    let assert_down = || {
        for reply in [
            app.get(&path),
            app.post(&format!("{path}/rounds"), &Value::Null),
            app.post("/v1/sessions", &example()),
            app.get("/readyz"),
        ] {
            reply.problem(503, "store_unavailable");
        }
        app.post("/v1/solve", &example()).ok();
    };
    redis.process = None;
    assert_down();
    redis.start("");
    eventually(|| (app.get("/readyz").status == 200).then_some(()));
    assert_eq!(app.post(&format!("{path}/rounds"), &Value::Null).ok()["version"], 2);

    redis.process.as_ref().unwrap().signal("STOP");
    app.get(&path).problem(503, "store_unavailable");
    redis.process.as_ref().unwrap().signal("CONT");
    assert_eq!(app.get(&path).ok()["version"], 2);

    redis.run("CONFIG SET maxmemory 1");
    for reply in [
        app.post(&format!("{path}/rounds"), &Value::Null),
        app.post("/v1/sessions", &example()),
        app.get("/readyz"),
    ] {
        reply.problem(503, "store_unavailable");
    }
    assert_eq!(app.get(&path).ok()["version"], 2);
    assert!(!app.log().contains("hunter2") && !app.log().contains(&path[path.len() - 32..]));
}

/// A relay to Redis that loses the reply to the next script once `armed`, and then either hangs up
/// or carries on.
fn lossy_relay(redis: u16, armed: &Arc<AtomicBool>, hangs_up: bool) -> u16 {
    let (listener, armed) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::clone(armed));
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let Ok(server) = TcpStream::connect(("127.0.0.1", redis)) else { return };
            let (mut asked, mut asking) =
                (client.try_clone().unwrap(), server.try_clone().unwrap());
            std::thread::spawn(move || std::io::copy(&mut asked, &mut asking));
            let armed = Arc::clone(&armed);
            std::thread::spawn(move || {
                let mut buffer = [0; 65_536];
                while let Ok(length @ 1..) = (&server).read(&mut buffer) {
                    if buffer[..length] != *b":1\r\n" || !armed.swap(false, Ordering::SeqCst) {
                        let _ = (&client).write_all(&buffer[..length]);
                    } else if hangs_up {
                        let _ = client.shutdown(Shutdown::Both);
                    }
                }
            });
        }
    });
    port
}

#[test]
#[ignore = "needs redis-server"]
fn a_reply_dropped_after_the_write_never_moves_two_rounds() {
    let (redis, armed) = (Redis::started(), Arc::new(AtomicBool::new(false)));
    for hangs_up in [true, false] {
        let app = replica(lossy_relay(redis.port, &armed, hangs_up));
        let path = app.create("/v1/sessions", &example());
        armed.store(true, Ordering::SeqCst);
        app.post(&format!("{path}/rounds"), &Value::Null).problem(503, "outcome_unknown");
        let retried = app.send(&format!("POST {path}/rounds"), &[("if-match", "1")], &Value::Null);
        assert_eq!(retried.problem(412, "stale_version")["session"]["deck"]["rounds_played"], 1);
    }
}

#[test]
#[ignore = "needs redis-server"]
fn the_server_expires_everything_itself() {
    let redis = Redis::started();
    TestApp::with(&[("STORE", &url(redis.port)), ("SESSION_TTL", "300ms")])
        .create("/v1/sessions", &example());
    eventually(|| (redis.run("DBSIZE") == redis::Value::Int(0)).then_some(()));
}

#[test]
#[ignore = "needs redis-server"]
fn a_redis_that_cannot_be_opened_stops_the_start_and_its_password_stays_secret() {
    let (running, stopped) = (Redis::started(), Redis::stopped());
    for (url, port) in [
        (url(running.port).replace("hunter2", "hunter3"), running.port),
        (url(stopped.port), stopped.port),
    ] {
        let said = TestApp::launch(Command::new(BINARY), &running.folder, &[("STORE", &url)])
            .err()
            .unwrap();
        assert!(said.contains(&format!("127.0.0.1:{port}")) && !said.contains("hunter"), "{said}");
    }
}

#[test]
#[ignore = "needs redis-server and openssl"]
fn rediss_trusts_only_the_certificates_that_the_system_does() {
    let (mut redis, tls_port) = (Redis::stopped(), Redis::stopped().port);
    for name in ["server", "other"] {
        let options = format!(
            "req -x509 -newkey rsa:2048 -nodes -keyout {name}.key -out {name}.crt -subj /CN={name} \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
        );
        assert!(
            Command::new("openssl")
                .args(options.split_whitespace())
                .current_dir(redis.folder.path())
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    redis.start(&format!("--tls-port {tls_port} --tls-cert-file server.crt --tls-key-file server.key --tls-auth-clients no"));
    let trusting = |certificate: &str| {
        let mut command = Command::new(BINARY);
        command.env("SSL_CERT_FILE", certificate).env_remove("SSL_CERT_DIR");
        TestApp::launch(
            command,
            &redis.folder,
            &[("STORE", &url(tls_port).replace("redis:", "rediss:"))],
        )
    };
    let app = trusting("server.crt").unwrap();
    assert_eq!(app.get(&app.create("/v1/sessions", &example())).ok()["version"], 1);
    assert!(trusting("other.crt").err().unwrap().contains("certificate"));
}
