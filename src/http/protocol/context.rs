//! What the server finds out about a request before its handler runs, so that no extractor has to
//! route it, negotiate it or collect its body again.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::http::request::{Format, Invalid};
use crate::service::budget::Share;

/// It is an extension of every request that reaches a handler.
#[derive(Clone)]
pub struct RequestContext {
    pub params: PathParams,
    /// JSON, on a route that has no other format.
    pub format: Result<Format, Invalid>,
    /// Empty on a route that streams its body.
    pub body: Vec<u8>,
    /// Whether the request needed a token, and so has a right one.
    pub has_token: bool,
    /// A route that streams its body does its heavy work within this share,
    pub share: Share,
    /// and gives each part of the body this long to arrive.
    pub body_timeout: Duration,
}

impl RequestContext {
    pub fn of(head: &Parts) -> &Self {
        head.extensions.get().expect("the server adds it to every request")
    }
}

/// The parts of a path that its template names. axum's `Path` works only under its own `Router`.
#[derive(Clone)]
pub struct PathParams(pub Vec<(String, String)>);

impl PathParams {
    /// The part's text, percent-decoded. `None` if that is not UTF-8.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

impl<S: Sync> FromRequestParts<S> for PathParams {
    type Rejection = Infallible;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(RequestContext::of(head).params.clone())
    }
}
