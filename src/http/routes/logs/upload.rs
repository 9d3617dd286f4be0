//! Reading a log as it arrives, within its limits of size and time.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use crate::http::protocol::problem::{Code, Problem};
use crate::http::request::body::GZIP_MAGIC;
use crate::http::request::{Format, Invalid, Unreadable};
use crate::parse::learn::{LogError, LogReader};
use crate::wording::learn;

const MAX_BYTES: u64 = 32 << 20;
/// Each stretch of this many bytes must arrive in time, and other requests get a turn after it. A
/// limit on the whole would be too short for a slow line, or too long for a stalled one.
const STRETCH: u64 = 512 << 10;

/// Refuses a body whose announced length is too much, before any of it is asked for.
pub fn admit(body: &Body) -> Result<(), Problem> {
    within_limit(body.size_hint().lower())
}

fn within_limit(bytes: u64) -> Result<(), Problem> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let detail = format!(
        "The log is over the limit of {} MiB. Send a part of it at a time.",
        MAX_BYTES >> 20
    );
    Err(Problem::new(Code::BodyTooLarge, detail))
}

pub async fn read(
    body: &mut Body,
    mut reader: LogReader,
    patience: Duration,
    format: Format,
) -> Result<LogReader, Problem> {
    let mut received = 0;
    let mut deadline = Instant::now() + patience;
    let late = |_| Problem::new(Code::BodyTimeout, "The log did not arrive in time.");
    while let Some(frame) = timeout_at(deadline, body.frame()).await.map_err(late)? {
        let frame =
            frame.map_err(|_| Problem::new(Code::UnreadableBody, "The body was cut short."))?;
        let Some(bytes) = frame.data_ref() else { continue };
        if received == 0 && bytes.starts_with(&GZIP_MAGIC) {
            return Err(Unreadable::Compressed("gzip".into()).into());
        }
        let stretches = received / STRETCH;
        received += bytes.len() as u64;
        within_limit(received)?;
        reader.feed(bytes).map_err(|error| refusal(error, format))?;
        if received / STRETCH > stretches {
            tokio::task::yield_now().await;
            deadline = Instant::now() + patience;
        }
    }
    Ok(reader)
}

pub fn refusal(error: LogError, format: Format) -> Problem {
    match error {
        LogError::NotALog if format == Format::Text => {
            Invalid::new("body", learn::NOT_A_LOG_IN_CHAT).into()
        }
        LogError::NotALog => Invalid::new("body", learn::log_error(error)).into(),
        LogError::LineTooLong(_)
        | LogError::TooManyBombs
        | LogError::TooManyModules
        | LogError::TooManyPresses => Problem::new(Code::BodyTooLarge, learn::log_error(error)),
    }
}
