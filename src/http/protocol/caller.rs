//! Who is calling, for the keys that callers choose themselves.

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;

use super::context::RequestContext;
use crate::service::Id;

/// The token that the guard has accepted. Without tokens, all callers are one.
pub struct Caller<'a> {
    token: Option<&'a str>,
}

impl<'a> Caller<'a> {
    pub fn of(head: &'a Parts) -> Self {
        Self { token: bearer_token(&head.headers).filter(|_| RequestContext::of(head).has_token) }
    }

    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// The id that this caller's `key` stands for within `scope`, on every replica.
    pub fn id_for(&self, scope: &str, key: &[u8]) -> Id {
        Id::hash_of([self.token.unwrap_or_default().as_bytes(), scope.as_bytes(), key])
    }
}

pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
