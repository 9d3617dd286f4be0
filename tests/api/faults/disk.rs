//! A disk that is really full: a small tmpfs, in a mount namespace of the test's own.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::app::{BINARY, Process, TestApp, eventually};
use crate::recorded::example;

struct SmallDisk {
    /// The namespace lasts as long as this process.
    holder: Process,
    folder: Arc<TempDir>,
}

impl SmallDisk {
    fn mount() -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        let script = "mkdir disk && mount -t tmpfs -o size=2m tmpfs disk && echo && exec cat";
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", script]).current_dir(folder.path());
        let holder = unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut holder = Process(holder.expect("unshare runs"));
        let mounted = holder.0.stdout.as_mut().unwrap().read_exact(&mut [0]);
        mounted.expect("this user may mount a tmpfs under unshare");
        Self { holder, folder }
    }

    fn start(&self) -> TestApp {
        let mut nsenter = Command::new("nsenter");
        nsenter.args(["--user", "--mount", "--preserve-credentials", "--target"]);
        nsenter.args([&self.holder.0.id().to_string(), BINARY]);
        let store = format!("sqlite:{}/disk/baccarat.db", self.folder.path().display());
        TestApp::launch(nsenter, &self.folder, &[("STORE", &store)]).unwrap()
    }

    /// A file on the disk, as seen from outside the namespace.
    fn file(&self, name: &str) -> PathBuf {
        format!("/proc/{}/root{}/disk/{name}", self.holder.0.id(), self.folder.path().display())
            .into()
    }

    /// Another program takes all but `left` bytes.
    fn fill(&self, left: u64) {
        let mut filler = File::create(self.file("filler")).unwrap();
        io::copy(&mut io::repeat(1), &mut filler).unwrap_err();
        filler.set_len(filler.metadata().unwrap().len() - left).unwrap();
    }
}

/// Creates shoes until one is refused, and returns their paths.
fn fill_with_shoes(app: &TestApp) -> Vec<String> {
    let mut paths = Vec::new();
    loop {
        let reply = app.post("/v1/casino/shoes", &json!({}));
        if reply.status != 201 {
            reply.problem(503, "store_unavailable");
            return paths;
        }
        paths.push(reply.header("location").into());
    }
}

fn delete(app: &TestApp, path: &str) {
    assert_eq!(app.send(&format!("DELETE {path}"), &[], &Value::Null).status, 204);
}

#[test]
#[ignore = "needs unshare, with user namespaces allowed"]
fn a_disk_full_of_shoes_is_not_ready_and_mends_as_they_are_deleted() {
    let disk = SmallDisk::mount();
    let app = disk.start();
    let paths = fill_with_shoes(&app);
    app.get("/readyz").problem(503, "store_unavailable");
    app.log_with("no space");
    drop(app);

    let app = disk.start();
    app.get("/readyz").problem(503, "store_unavailable");
    app.get(paths.last().unwrap()).ok();
    paths.iter().for_each(|path| delete(&app, path));
    app.get("/readyz").ok();
    app.create("/v1/casino/shoes", &json!({}));
}

#[test]
#[ignore = "needs unshare, with user namespaces allowed"]
fn a_disk_full_of_shoes_mends_as_they_expire() {
    let disk = SmallDisk::mount();
    let mut app = disk.start();
    let held = fill_with_shoes(&app).len();
    app.process.signal("TERM");
    app.wait();
    // The time passes for a copy, since SQLite cannot open a file in another namespace.
    fs::copy(disk.file("baccarat.db"), disk.folder.path().join("baccarat.db")).unwrap();
    app.database().execute("UPDATE documents SET expires_at = 1", []).unwrap();
    fs::copy(disk.folder.path().join("baccarat.db"), disk.file("baccarat.db")).unwrap();
    disk.fill(64 * 1024);

    let app = disk.start();
    eventually(|| (app.get("/readyz").status == 200).then_some(()));
    let mut refilled = 0;
    eventually(|| {
        refilled += fill_with_shoes(&app).len();
        (refilled >= held * 9 / 10).then_some(())
    });
}

#[test]
#[ignore = "needs unshare, with user namespaces allowed"]
fn one_session_at_a_time_never_fills_the_disk_with_its_log() {
    let disk = SmallDisk::mount();
    let app = disk.start();
    // Each turn writes some 10 kB of log.
    for _ in 0..500 {
        delete(&app, &app.create("/v1/sessions", &example()));
    }
}

#[test]
#[ignore = "needs unshare, with user namespaces allowed"]
fn a_disk_that_another_program_fills_takes_deletes_and_mends_when_it_is_emptied() {
    let disk = SmallDisk::mount();
    let app = disk.start();
    let paths: Vec<_> = (0..50).map(|_| app.create("/v1/casino/shoes", &json!({}))).collect();
    disk.fill(0);
    fill_with_shoes(&app);
    app.get("/readyz").problem(503, "store_unavailable");
    paths.iter().for_each(|path| delete(&app, path));

    fs::remove_file(disk.file("filler")).unwrap();
    app.get("/readyz").ok();
    app.create("/v1/casino/shoes", &json!({}));
}
