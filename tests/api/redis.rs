//! The service on a real Redis. These need `redis-server` and `openssl` on the path.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::app::{BINARY, Process, TestApp, at_once, eventually};
use crate::recorded::{example, merged};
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
        eventually(|| self.try_run("PING").ok());
    }

    fn run(&self, command: &str) -> redis::Value {
        self.try_run(command).unwrap()
    }

    fn try_run(&self, command: &str) -> redis::RedisResult<redis::Value> {
        let mut words = command.split(' ');
        let mut connection = redis::Client::open(url(self.port)).unwrap().get_connection()?;
        redis::cmd(words.next().unwrap()).arg(words.collect::<Vec<_>>()).query(&mut connection)
    }
}

fn url(port: u16) -> String {
    format!("redis://:hunter2@127.0.0.1:{port}")
}

fn replica(port: u16) -> TestApp {
    TestApp::with(&[("STORE", &url(port)), ("LOG", "trace")])
}

fn wait_until_ready(app: &TestApp) {
    eventually(|| (app.get("/readyz").status == 200).then_some(()));
}

#[test]
#[ignore = "needs redis-server"]
fn two_replicas_apply_each_chat_message_once() {
    let redis = Redis::started();
    crate::chats::applies_each_message_once([&replica(redis.port), &replica(redis.port)]);
}

#[test]
#[ignore = "needs redis-server"]
fn two_replicas_apply_each_message_at_a_table_once() {
    let redis = Redis::started();
    crate::table::races::applies_each_message_once([&replica(redis.port), &replica(redis.port)]);
}

#[test]
#[ignore = "needs redis-server"]
fn two_replicas_take_no_late_bet_at_a_table() {
    let redis = Redis::started();
    crate::table::races::takes_no_late_bet([&replica(redis.port), &replica(redis.port)]);
}

#[test]
#[ignore = "needs redis-server"]
fn two_replicas_share_sessions_and_shoes_and_lose_no_write() {
    let redis = Redis::started();
    let replicas = [
        replica(redis.port),
        TestApp::with(&[("STORE", &url(redis.port).replace("redis:", "valkey:"))]),
    ];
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
fn seats_that_bet_at_once_on_two_replicas_lose_no_bet() {
    let redis = Redis::started();
    crate::seats::no_bet_is_lost_among(&[replica(redis.port), replica(redis.port)]);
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
    wait_until_ready(&app);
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

/// What a relay does with the next reply that starts with `reply`, once it is armed.
#[derive(Clone, Copy)]
struct Loss {
    reply: &'static [u8],
    hangs_up: bool,
}

/// A relay to Redis that loses one reply each time that it is `armed`.
fn lossy_relay(redis: u16, armed: &Arc<AtomicBool>, loss: Loss) -> u16 {
    relay(Arc::new(redis.into()), armed, loss)
}

/// Each new connection goes to the port that `redis` then holds.
fn relay(redis: Arc<AtomicU16>, armed: &Arc<AtomicBool>, loss: Loss) -> u16 {
    let (listener, armed) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::clone(armed));
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let redis = redis.load(Ordering::SeqCst);
            let Ok(server) = TcpStream::connect(("127.0.0.1", redis)) else { return };
            let (mut asked, mut asking) =
                (client.try_clone().unwrap(), server.try_clone().unwrap());
            client.set_nodelay(true).and(server.set_nodelay(true)).unwrap();
            std::thread::spawn(move || std::io::copy(&mut asked, &mut asking));
            let armed = Arc::clone(&armed);
            std::thread::spawn(move || {
                let mut replies = BufReader::new(server);
                while let Some(reply) = next_reply(&mut replies) {
                    if !reply.starts_with(loss.reply) || !armed.swap(false, Ordering::SeqCst) {
                        let _ = (&client).write_all(&reply);
                    } else if loss.hangs_up {
                        let _ = client.shutdown(Shutdown::Both);
                    }
                }
            });
        }
    });
    port
}

/// The bytes of one whole reply.
fn next_reply(replies: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = String::new();
    replies.read_line(&mut line).ok()?;
    let (kind, length) = line.trim().split_at_checked(1)?;
    let mut reply = line.as_bytes().to_vec();
    match (kind, length.parse::<u64>()) {
        ("$", Ok(bytes)) => drop(replies.take(bytes + 2).read_to_end(&mut reply).ok()?),
        ("*", Ok(items)) => {
            for _ in 0..items {
                reply.extend(next_reply(replies)?);
            }
        }
        _ => {}
    }
    Some(reply)
}

#[test]
#[ignore = "needs redis-server"]
fn a_reply_dropped_after_the_write_never_moves_two_rounds() {
    let (redis, armed) = (Redis::started(), Arc::new(AtomicBool::new(false)));
    for hangs_up in [true, false] {
        let app = replica(lossy_relay(redis.port, &armed, Loss { reply: b":1\r\n", hangs_up }));
        let path = app.create("/v1/sessions", &example());
        armed.store(true, Ordering::SeqCst);
        app.post(&format!("{path}/rounds"), &Value::Null).problem(503, "outcome_unknown");
        let retried = app.send(&format!("POST {path}/rounds"), &[("if-match", "1")], &Value::Null);
        assert_eq!(retried.problem(412, "stale_version")["session"]["deck"]["rounds_played"], 1);
    }
}

#[test]
#[ignore = "needs redis-server"]
fn after_a_dropped_reply_no_session_answers_for_another_or_is_stored_over_it() {
    let (redis, armed) = (Redis::started(), Arc::new(AtomicBool::new(false)));
    for reply in [&b"*4\r\n"[..], b":1\r\n"] {
        let app = replica(lossy_relay(redis.port, &armed, Loss { reply, hangs_up: false }));
        at_once(8, |client| {
            let serial = format!("AB3CD{client}");
            let bomb = merged(&example(), json!({"serial": serial}));
            let path = eventually(|| app.post("/v1/sessions", &bomb).headers.remove("location"));
            let (path, mut taken, mut in_doubt) = (path.to_str().unwrap(), 0, 0);
            for turn in 0..30 {
                if client == 0 && turn % 5 == 1 {
                    armed.store(true, Ordering::SeqCst);
                }
                let write = app.try_send(&format!("POST {path}/rounds"), &[], REFUSED).unwrap();
                taken += usize::from(write.status == 200);
                in_doubt += usize::from(write.json["code"] == "outcome_unknown");
                for reply in [write, app.get(path)] {
                    assert!(reply.status == 503 || reply.text.contains(&serial), "{}", reply.text);
                }
            }
            let stored = eventually(|| Some(app.get(path)).filter(|reply| reply.status == 200));
            let changes = stored.json["history"].as_array().unwrap().len();
            assert!(stored.text.contains(&serial) && (taken..=taken + in_doubt).contains(&changes));
        });
        armed.store(false, Ordering::SeqCst);
    }
}

#[test]
#[ignore = "needs redis-server"]
fn after_a_failover_writes_go_to_the_new_primary() {
    let (old, new) = (Redis::started(), Redis::started());
    let primary = Arc::new(AtomicU16::new(old.port));
    let never = Loss { reply: b"", hangs_up: false };
    let app = replica(relay(Arc::clone(&primary), &Arc::default(), never));
    app.create("/v1/sessions", &example());
    primary.store(new.port, Ordering::SeqCst);
    old.run(&format!("REPLICAOF 127.0.0.1 {}", new.port));
    app.post("/v1/sessions", &example()).problem(503, "store_unavailable");
    app.create("/v1/sessions", &example());
    assert_ne!(new.run("DBSIZE"), redis::Value::Int(0));
}

#[test]
#[ignore = "needs redis-server"]
fn a_redis_that_cannot_save_refuses_writes_and_serves_reads() {
    let redis = Redis::started();
    let app = replica(redis.port);
    let path = app.create("/v1/sessions", &example());
    // A snapshot cannot take the name of a folder.
    std::fs::create_dir(redis.folder.path().join("dump.rdb")).unwrap();
    redis.run("BGSAVE");
    eventually(|| redis.try_run("PING").err().filter(|error| error.code() == Some("MISCONF")));
    redis.run("SCRIPT FLUSH");
    app.post(&format!("{path}/rounds"), &Value::Null).problem(503, "store_unavailable");
    app.get("/readyz").problem(503, "store_unavailable");
    assert_eq!(app.get(&path).ok()["version"], 1);
}

#[test]
#[ignore = "needs redis-server"]
fn a_redis_that_evicts_is_warned_of_and_so_are_its_evictions() {
    let mut redis = Redis::stopped();
    redis.start("--maxmemory-policy volatile-lru");
    let app = replica(redis.port);
    app.log_with("maxmemory-policy volatile-lru");
    let path = app.create("/v1/sessions", &example());
    redis.run("CONFIG SET maxmemory 1");
    eventually(|| (app.get(&path).status == 404).then_some(()));
    app.log_with("has evicted keys");
}

#[test]
#[ignore = "needs redis-server"]
fn a_redis_that_answers_but_takes_no_record_is_not_ready() {
    // A cluster's second port would otherwise be 10,000 above its first, which may not exist.
    let mut cluster = Redis::stopped();
    cluster.start(&format!("--cluster-enabled yes --cluster-port {}", Redis::stopped().port));
    cluster.run("CLUSTER ADDSLOTSRANGE 0 16383");
    eventually(|| cluster.try_run("SET key value").ok());
    let without_scripts = Redis::started();
    without_scripts.run("ACL SETUSER default -@scripting");
    for (redis, cause) in [(cluster, "same slot"), (without_scripts, "evalsha")] {
        let app = replica(redis.port);
        app.post("/v1/sessions", &example()).problem(503, "store_unavailable");
        app.get("/readyz").problem(503, "store_unavailable");
        app.log_with(cause);
    }
}

#[test]
#[ignore = "needs redis-server"]
fn with_redis_down_at_the_start_the_service_solves_and_is_ready_when_redis_is() {
    let mut redis = Redis::stopped();
    let app = replica(redis.port);
    app.log_with("Redis does not answer");
    app.post("/v1/solve", &example()).ok();
    app.get("/healthz").ok();
    app.get("/readyz").problem(503, "store_unavailable");
    redis.start("--maxmemory-policy allkeys-lru");
    wait_until_ready(&app);
    app.create("/v1/sessions", &example());
    assert!(!app.log_with("maxmemory-policy allkeys-lru").contains("hunter2"));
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
fn a_redis_that_turns_the_service_away_stops_the_start_and_its_password_stays_secret() {
    let redis = Redis::started();
    let right = url(redis.port);
    for url in [right.replace("hunter2", "hunter3"), right.replace(":hunter2@", ""), right + "/99"]
    {
        let said =
            TestApp::launch(Command::new(BINARY), &redis.folder, &[("STORE", &url)]).err().unwrap();
        assert!(
            said.contains(&format!("127.0.0.1:{}", redis.port)) && !said.contains("hunter"),
            "{said}"
        );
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
    let trusting = |certificate: &str, scheme: &str| {
        let mut command = Command::new(BINARY);
        command.env("SSL_CERT_FILE", certificate).env_remove("SSL_CERT_DIR");
        TestApp::launch(
            command,
            &redis.folder,
            &[("STORE", &url(tls_port).replace("redis:", scheme))],
        )
    };
    for scheme in ["rediss:", "valkeys:"] {
        let app = trusting("server.crt", scheme).unwrap();
        assert_eq!(app.get(&app.create("/v1/sessions", &example())).ok()["version"], 1);
        assert!(trusting("other.crt", scheme).err().unwrap().contains("certificate"));
    }
}
