//! A large answer is compressed for a client that asks, and counts against its caller's share of
//! the budget until it is sent.
//!
//! It is compressed whole. A streaming compressor would work on an async worker, and would hold
//! some 300 kB for as long as its client did not read.

use std::io::Read;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH, VARY};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use http_body_util::BodyExt;
use tokio::time::timeout;

use crate::http::protocol::problem::Problem;
use crate::service::budget::Permit;

/// Past this wait for a turn, an answer goes out uncompressed.
const MAX_WAIT: Duration = Duration::from_millis(200);
/// Higher levels take twice as long, to save a tenth more.
const LEVEL: Compression = Compression::new(3);

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    let lines = headers.get_all(ACCEPT_ENCODING).iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let is_refused = weight.split_once('=').is_some_and(|(_, q)| q.trim().parse() == Ok(0.0));
        coding.trim().eq_ignore_ascii_case("gzip") && !is_refused
    })
}

pub async fn prepare(response: Response, mut permit: Permit, wants_gzip: bool) -> Response {
    let (mut head, body) = response.into_parts();
    let Ok(mut bytes) = body.collect().await.map(|body| body.to_bytes()) else {
        return Problem::internal().into_response();
    };
    head.headers.append(VARY, HeaderValue::from_static("accept-encoding"));
    if wants_gzip && timeout(MAX_WAIT, permit.take_turn()).await.is_ok() {
        bytes = permit.compute(move || gzip(&bytes)).await;
        head.headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        head.headers.remove(CONTENT_LENGTH);
    }
    // A built-in file is shared, and takes no more memory for being sent.
    permit.hold(if bytes.is_unique() { bytes.len() } else { 0 });
    Response::from_parts(head, Bytes::from_owner(BytesWithPermit { bytes, _permit: permit }).into())
}

fn gzip(plain: &[u8]) -> Bytes {
    let mut compressed = Vec::new();
    GzEncoder::new(plain, LEVEL).read_to_end(&mut compressed).expect("memory can be read");
    compressed.into_boxed_slice().into()
}

/// hyper drops this when it has written the last byte, or when the connection ends.
struct BytesWithPermit {
    bytes: Bytes,
    _permit: Permit,
}

impl AsRef<[u8]> for BytesWithPermit {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::service::budget::{Budget, Purpose};

    #[tokio::test]
    async fn an_answer_counts_until_it_is_dropped_and_a_built_in_file_never() {
        let (share, bytes) = (Budget::new(1).share(0), vec![0; 16 << 20]);
        let has_room = || share.permit().reserve(Purpose::Document, 1).now_or_never().is_some();
        let file: &'static [u8] = bytes.clone().leak();
        let _file = prepare(file.into_response(), share.permit(), false).await;
        assert!(has_room());
        let answer = prepare(bytes.into_response(), share.permit(), false).await;
        assert!(!has_room());
        drop(answer);
        assert!(has_room());
    }
}
