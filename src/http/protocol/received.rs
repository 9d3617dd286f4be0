//! What the server finds out about a request before its handler runs, so that no extractor has to
//! route it, negotiate it or collect its body again.

use std::time::Duration;

use axum::http::request::Parts;

use super::route::PathParams;
use crate::http::request::{Format, Invalid};
use crate::service::budget::Share;

/// It is an extension of every request that reaches a handler.
#[derive(Clone)]
pub struct Received {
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

impl Received {
    pub fn of(head: &Parts) -> &Self {
        head.extensions.get().expect("the server adds it to every request")
    }
}
