//! The extractors through which every route reads its request.

use axum::extract::FromRequestParts;
use axum::http::header::{ACCEPT, CONTENT_ENCODING, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};

use super::context::RequestContext;
use super::problem::Problem;
use crate::http::request::{Format, Invalid, RawRequest, Request, Unreadable};

/// The request that a body and a query hold between them.
pub struct Input<R>(pub R);

impl<R: Request, S: Sync> FromRequestParts<S> for Input<R> {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self(raw_request(head)?.read()?))
    }
}

/// The parts of a request that its reader needs. No route takes a compressed body.
pub fn raw_request(head: &Parts) -> Result<RawRequest<'_>, Unreadable> {
    let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
    if let Some(coding) = header(CONTENT_ENCODING).filter(|coding| is_compression(coding)) {
        return Err(Unreadable::Compressed(coding.into()));
    }
    let (body, query) = (&RequestContext::of(head).body, head.uri.query().unwrap_or_default());
    Ok(RawRequest { body, query, content_type: header(CONTENT_TYPE).unwrap_or_default() })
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
        Ok(RequestContext::of(parts).format.clone()?)
    }
}
