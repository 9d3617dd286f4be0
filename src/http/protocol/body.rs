//! Reading a request's body from its connection.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;

use super::problem::{Code, Problem};

/// The most that hyper usually gives at a time.
const USUAL_FRAME: usize = 32 << 10;

/// Adds to `bytes` until the body ends or there are `enough`, which must be within `timeout`.
pub async fn read_at_least(
    body: &mut Body,
    mut bytes: Vec<u8>,
    enough: usize,
    timeout: Duration,
) -> Result<Vec<u8>, Problem> {
    // The last piece may run past `enough`, and growing for it would double the memory.
    bytes.reserve(announced_size(body).min(enough + USUAL_FRAME));
    let gather = async {
        while bytes.len() < enough
            && !body.is_end_stream()
            && let Some(frame) = body.frame().await
        {
            let frame =
                frame.map_err(|_| Problem::new(Code::UnreadableBody, "The body was cut short."))?;
            // Each piece is copied, since holding it would hold its whole read buffer.
            bytes.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
        }
        Ok(bytes)
    };
    let late = |_| Problem::new(Code::BodyTimeout, "The body did not arrive in time.");
    tokio::time::timeout(timeout, gather).await.map_err(late)?
}

/// The bytes that `Content-Length` says are still to come, or 0 for a chunked body.
pub fn announced_size(body: &Body) -> usize {
    body.size_hint().lower().try_into().unwrap_or(usize::MAX)
}
