//! Which other sites' pages may call.

use std::time::Duration;

use axum::http::header::{
    AUTHORIZATION, CONTENT_TYPE, ETAG, IF_MATCH, IF_NONE_MATCH, LOCATION, RETRY_AFTER,
};
use axum::http::{HeaderValue, Method, Uri};
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::http::protocol::idempotency::IDEMPOTENCY_KEY;
use crate::http::server::request_id::REQUEST_ID;

/// An origin as a browser sends it, since no other spelling would ever match.
pub fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_origin = |uri: Uri| {
        uri.scheme_str()
            .zip(uri.authority())
            .is_some_and(|(scheme, host)| text == format!("{scheme}://{host}"))
    };
    let known = matches!(text.as_str(), "" | "*") || text.parse().is_ok_and(is_origin);
    text.parse()
        .ok()
        .filter(|_| known)
        .ok_or("an origin is a scheme and a host, such as https://example.com")
}

pub fn layer(origins: &[HeaderValue]) -> Option<CorsLayer> {
    let origins: Vec<_> = origins.iter().filter(|origin| !origin.is_empty()).cloned().collect();
    if origins.is_empty() {
        return None;
    }
    let is_any = origins.iter().any(|origin| origin == "*");
    let origins = if is_any { AllowOrigin::any() } else { AllowOrigin::list(origins) };
    let layer = CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers([
            AUTHORIZATION,
            CONTENT_TYPE,
            IF_NONE_MATCH,
            IF_MATCH,
            IDEMPOTENCY_KEY,
            REQUEST_ID,
        ])
        .expose_headers([ETAG, LOCATION, RETRY_AFTER, REQUEST_ID])
        .max_age(Duration::from_secs(3600));
    Some(layer)
}
