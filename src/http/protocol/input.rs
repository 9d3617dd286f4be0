//! The extractors through which every route reads its request.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts};
use axum::http::header::{ACCEPT, CONTENT_ENCODING, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use http_body_util::BodyExt;

use super::problem::Problem;
use crate::http::request::{Format, Invalid, Request, Sent, Unreadable};

/// The request that a body and a query hold between them.
pub struct Input<R>(pub R);

impl<R: Request, S: Sync> FromRequest<S> for Input<R> {
    type Rejection = Problem;

    async fn from_request(request: axum::extract::Request, _: &S) -> Result<Self, Problem> {
        let (head, body) = whole_body(request).await?;
        Ok(Self(sent(&head, &body)?.read()?))
    }
}

/// The server has read the body by now, and held it to its limit.
pub async fn whole_body(request: axum::extract::Request) -> Result<(Parts, Bytes), Problem> {
    let (head, body) = request.into_parts();
    Ok((head, body.collect().await.map_err(|_| Problem::internal())?.to_bytes()))
}

/// The parts of a request that its reader needs. No route takes a compressed body.
pub fn sent<'a>(head: &'a Parts, body: &'a [u8]) -> Result<Sent<'a>, Unreadable> {
    let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
    if let Some(coding) = header(CONTENT_ENCODING).filter(|coding| is_compression(coding)) {
        return Err(Unreadable::Compressed(coding.into()));
    }
    let query = head.uri.query().unwrap_or_default();
    Ok(Sent { body, query, content_type: header(CONTENT_TYPE).unwrap_or_default() })
}

/// Some clients name their charset in `Content-Encoding`, and send the body as it is.
fn is_compression(coding: &str) -> bool {
    !["", "identity", "utf-8", "utf8"].iter().any(|plain| coding.eq_ignore_ascii_case(plain))
}

pub fn format_of(uri: &Uri, headers: &HeaderMap) -> Result<Format, Invalid> {
    let accept = headers.get_all(ACCEPT).iter().filter_map(|line| line.to_str().ok());
    Format::wanted(uri.query().unwrap_or_default(), accept)
}

impl<S: Sync> FromRequestParts<S> for Format {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(format_of(&parts.uri, &parts.headers)?)
    }
}
