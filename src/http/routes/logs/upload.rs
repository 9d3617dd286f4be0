//! Reading a log as it arrives, within its limits of size and time.

use axum::body::Body;

use crate::http::protocol::body::{announced_size, read_at_least};
use crate::http::protocol::context::RequestContext;
use crate::http::protocol::problem::{Code, Problem};
use crate::http::request::body::GZIP_MAGIC;
use crate::http::request::{Format, Invalid, Unreadable};
use crate::parse::log::{LogError, LogReader};
use crate::wording::learn;

const MAX_BYTES: usize = 32 << 20;
/// Each part of this many bytes must arrive in time, and is then read in one turn. A limit on the
/// time for the whole would be too short for a slow line, or too long for a stalled one.
const PART: usize = 512 << 10;

pub async fn read(
    body: &mut Body,
    mut reader: LogReader,
    &RequestContext { share, body_timeout, .. }: &RequestContext,
    format: Format,
) -> Result<LogReader, Problem> {
    // A body whose announced length is too much is refused before any of it is asked for.
    within_limit(announced_size(body))?;
    let (mut total, mut part) = (0, Vec::new());
    loop {
        let enough = PART.min(MAX_BYTES + 1 - total);
        part.clear();
        part = read_at_least(body, part, enough, body_timeout).await?;
        if part.is_empty() {
            return Ok(reader);
        }
        if total == 0 && part.starts_with(&GZIP_MAGIC) {
            return Err(Unreadable::Compressed("gzip".into()).into());
        }
        total += part.len();
        within_limit(total)?;
        let fed = share.permit().compute(move || reader.feed(&part).map(|()| (reader, part))).await;
        (reader, part) = fed.map_err(|error| refusal(error, format))?;
    }
}

fn within_limit(bytes: usize) -> Result<(), Problem> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let detail = format!(
        "The log is over the limit of {} MiB. Send a part of it at a time.",
        MAX_BYTES >> 20
    );
    Err(Problem::new(Code::BodyTooLarge, detail))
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
