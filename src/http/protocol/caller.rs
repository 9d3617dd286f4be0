//! Who is calling, for the keys that callers choose themselves.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;

use super::received::Received;
use crate::service::Id;

/// The token that the guard has accepted. Without tokens, all callers are one.
pub struct Caller {
    token: Option<String>,
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let has_token = Received::of(parts).has_token;
        Ok(Self { token: bearer_token(&parts.headers).filter(|_| has_token).map(Into::into) })
    }
}

impl Caller {
    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// The id that this caller's `key` stands for within `scope`, on every replica.
    pub fn id_for(&self, scope: &str, key: &[u8]) -> Id {
        Id::hash_of([self.token.as_deref().unwrap_or_default().as_bytes(), scope.as_bytes(), key])
    }
}

pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
