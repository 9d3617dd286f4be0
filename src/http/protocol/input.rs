//! The extractors through which every route reads its request.

use axum::extract::FromRequestParts;
use axum::http::header::{ACCEPT, CONTENT_ENCODING, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};

use super::problem::Problem;
use super::received::Received;
use crate::http::request::{Format, Invalid, Request, Sent, Unreadable};

/// The request that a body and a query hold between them.
pub struct Input<R>(pub R);

impl<R: Request, S: Sync> FromRequestParts<S> for Input<R> {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self(sent(head)?.read()?))
    }
}

/// The parts of a request that its reader needs. No route takes a compressed body.
pub fn sent(head: &Parts) -> Result<Sent<'_>, Unreadable> {
    let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
    if let Some(coding) = header(CONTENT_ENCODING).filter(|coding| is_compression(coding)) {
        return Err(Unreadable::Compressed(coding.into()));
    }
    let (body, query) = (&Received::of(head).body, head.uri.query().unwrap_or_default());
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
        Ok(Received::of(parts).format.clone()?)
    }
}
