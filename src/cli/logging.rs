//! The log, which never holds up a request or the exit.
//!
//! A write to a pipe that nobody reads blocks for good. So one thread does the writing, and lines
//! are dropped while its queue is full. `tracing-appender` does the same, but with a full queue it
//! prints to standard output as it ends. That is often the same pipe, so the process never exits.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::settings::LogFormat;

const QUEUED_LINES: usize = 4096;
/// How long the exit waits for the last lines to be written.
const FLUSH_WAIT: Duration = Duration::from_secs(2);

enum LogMessage {
    Line(Vec<u8>),
    /// Dropping this tells its sender that the lines before it have been written.
    Flush(SyncSender<()>),
}

struct Queue {
    messages: SyncSender<LogMessage>,
    dropped: AtomicU64,
}

/// The formatter gives each line whole, in one call.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.messages.try_send(LogMessage::Line(line.into())).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Dropping it writes the lines that are still queued.
pub struct LogWriter(Arc<Queue>);

pub fn start(filter: Targets, format: LogFormat) -> io::Result<LogWriter> {
    let (messages, queued) = mpsc::sync_channel(QUEUED_LINES);
    let queue = Arc::new(Queue { messages, dropped: AtomicU64::new(0) });
    let shared = Arc::clone(&queue);
    thread::Builder::new().name("log".into()).spawn(move || write_out(&queued, &shared.dropped))?;
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(Arc::clone(&queue))
        .with_ansi(false)
        .log_internal_errors(false);
    let lines = match format {
        LogFormat::Text => lines.boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    Ok(LogWriter(queue))
}

fn write_out(queued: &Receiver<LogMessage>, dropped: &AtomicU64) {
    while let Ok(first) = queued.recv() {
        for message in std::iter::once(first).chain(queued.try_iter()) {
            match message {
                // There is nowhere to report that the log cannot be written.
                LogMessage::Line(line) => drop(io::stderr().write_all(&line)),
                LogMessage::Flush(flushed) => drop(flushed),
            }
        }
        if let lines @ 1.. = dropped.swap(0, Ordering::Relaxed) {
            tracing::warn!(lines, "the log was not read fast enough, and lines were dropped");
        }
    }
}

impl Drop for LogWriter {
    fn drop(&mut self) {
        let (flushed, wait) = mpsc::sync_channel(0);
        // If the queue is full, keeping the unsent sender alive lets the wait run its full time.
        let _unsent = self.0.messages.try_send(LogMessage::Flush(flushed));
        let _ = wait.recv_timeout(FLUSH_WAIT);
    }
}
