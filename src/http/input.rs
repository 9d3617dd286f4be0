//! The extractors through which every route reads its request.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::ACCEPT;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use http_body_util::BodyExt;

use super::Shared;
use super::problem::{Code, Problem};
use crate::parse::{Fields, Format, Invalid, Value, decode};

const MAX_BODY: usize = 64 * 1024;

/// A request's body and query. The body is JSON whatever its content type says.
pub struct Input {
    body: Vec<u8>,
    uri: Uri,
}

impl Input {
    /// Takes the fields that `read` asks for, and refuses any others.
    pub fn read<T>(&self, read: impl FnOnce(&mut Fields<'_>) -> Option<T>) -> Result<T, Problem> {
        let json = decode(&self.body)?;
        Ok(Fields::new(Value::parse(&json)?, self.uri.query().unwrap_or_default())?.read(read)?)
    }
}

impl FromRequest<Shared> for Input {
    type Rejection = Problem;

    async fn from_request(request: Request, shared: &Shared) -> Result<Self, Problem> {
        let (parts, body) = request.into_parts();
        Ok(Self { body: collect(body, shared.body_timeout).await?, uri: parts.uri })
    }
}

/// Copies each piece as it comes, since holding a piece would hold its whole read buffer.
async fn collect(mut body: Body, timeout: Duration) -> Result<Vec<u8>, Problem> {
    let reading = async {
        let mut bytes = Vec::new();
        while bytes.len() as u64 + body.size_hint().lower().min(u32::MAX.into()) <= MAX_BODY as u64
        {
            let Some(frame) = body.frame().await else { return Ok(bytes) };
            let frame =
                frame.map_err(|_| Problem::new(Code::UnreadableBody, "The body was cut short."))?;
            bytes.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
        }
        Err(Problem::new(Code::BodyTooLarge, "The body is over the limit of 64 KiB."))
    };
    let late = |_| Problem::new(Code::BodyTimeout, "The body did not arrive in time.");
    tokio::time::timeout(timeout, reading).await.map_err(late)?
}

pub fn format_of(uri: &Uri, headers: &HeaderMap) -> Result<Format, Invalid> {
    let accept = headers.get(ACCEPT).and_then(|accept| accept.to_str().ok());
    Format::wanted(uri.query().unwrap_or_default(), accept.unwrap_or_default())
}

impl FromRequestParts<Shared> for Format {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        Ok(format_of(&parts.uri, &parts.headers)?)
    }
}
