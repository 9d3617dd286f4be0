//! What happens around every request, in order.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::body::Body;
use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use tower::ServiceExt;
use tower_http::catch_panic::CatchPanicLayer;

use super::input::format_of;
use super::metrics::Metrics;
use super::problem::{self, Code, Problem};
use super::{Guard, ServerSettings, Shared, docs, page};
use crate::parse::Format;
use crate::service::Keeper;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Whether a path answers with a chat message on request.
pub fn is_chat_route(path: &str) -> bool {
    ["/v1/solve", "/v1/check", "/v1/diagnose", "/v1/sessions"]
        .iter()
        .any(|start| path.starts_with(start))
}

#[derive(Clone)]
pub struct App(Router);

#[derive(Clone, Copy)]
struct Peer(IpAddr);

struct Watch {
    guard: Guard,
    metrics: Arc<Metrics>,
}

impl App {
    pub fn new(keeper: Keeper, guard: Guard, settings: &ServerSettings) -> Self {
        let metrics = Arc::new(Metrics::new());
        let shared = Shared {
            keeper: Arc::new(keeper),
            metrics: Arc::clone(&metrics),
            body_timeout: settings.body_timeout,
        };
        let cors = guard.cors();
        let router = Router::from(super::routes())
            .merge(docs::routes())
            .merge(page::routes())
            .fallback(async || Problem::no_such_path())
            .method_not_allowed_fallback(async || {
                Problem::new(Code::MethodNotAllowed, "This path does not take that method.")
            })
            .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
            .layer(from_fn_with_state(Arc::new(Watch { guard, metrics }), watch))
            .with_state(shared);
        Self(match cors {
            Some(cors) => router.layer(cors),
            None => router,
        })
    }

    pub(super) async fn answer(&self, mut request: Request<Body>, peer: IpAddr) -> Response {
        request.extensions_mut().insert(Peer(peer));
        let Ok(response) = self.0.clone().oneshot(request).await;
        response
    }
}

async fn watch(
    axum::extract::State(watch): axum::extract::State<Arc<Watch>>,
    request: Request,
    next: Next,
) -> Response {
    let started = Instant::now();
    let (id, method) = (request_id(request.headers()), request.method().clone());
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("unmatched", MatchedPath::as_str);
    let is_chat = is_chat_route(request.uri().path())
        && format_of(request.uri(), request.headers()) == Ok(Format::Text);
    let peer = request.extensions().get::<Peer>().map(|peer| peer.0).unwrap();

    let mut response = match watch.guard.admit(&request, peer) {
        Ok(()) => next.run(request).await,
        Err(problem) => problem.into_response(),
    };
    let request_id = id.to_str().unwrap_or_default();
    problem::finish(&mut response, is_chat, request_id, route);
    let (status, elapsed) = (response.status(), started.elapsed());
    watch.metrics.record(&method, route, status, elapsed);
    // The template, never the path: a path holds a session's id, and a query a player's text.
    tracing::debug!(request_id, %method, route, status = status.as_u16(), ?elapsed, "request");
    response.headers_mut().insert(REQUEST_ID, id);
    response
}

/// The caller's id if it is short and plain enough to log, or else a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=64).contains(&id.len())
            && id
                .as_bytes()
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
    };
    headers.get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| fastrand::u64(..).into())
}
