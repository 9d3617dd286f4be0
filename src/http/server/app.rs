//! What happens around every request, in order.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{CONNECTION, VARY};
use axum::response::{IntoResponse, Response};
use axum::routing::MethodRouter;
use futures_util::FutureExt;
use tokio::time::timeout;
use tower::{Layer, Service, service_fn};

use super::connections::ClientConnection;
use super::request_id::{REQUEST_ID, request_id};
use super::router::{RouteTable, Routes};
use super::{AppState, Guard, large_answer};
use crate::http::protocol::body::{announced_size, read_at_least};
use crate::http::protocol::context::RequestContext;
use crate::http::protocol::input::format_of;
use crate::http::protocol::problem::{self, Code, Problem};
use crate::http::protocol::route::RouteOptions;
use crate::http::request::Format;
use crate::service::budget::{Budget, Permit, Purpose};
use crate::service::{Failure, Repository};

const MAX_BODY: usize = 64 << 10;
/// A body or an answer up to this size is outside the budget: the cap on connections bounds those.
const SMALL: usize = 4 << 10;
/// What a request reserves for a streamed body, for any other large one, and for a small document.
const STREAM_BYTES: usize = 2 << 20;
const BODY_BYTES: usize = 2 * MAX_BODY;
const DOCUMENT_BYTES: usize = 64 << 10;
/// How long a request waits for room in its caller's share.
const MAX_WAIT: Duration = Duration::from_secs(10);

/// The stages are plain calls. As axum layers, each would box and clone itself for every request.
pub struct App {
    routes: RouteTable,
    guard: Guard,
    budget: &'static Budget,
    body_timeout: Duration,
    pub(super) state: AppState,
}

impl App {
    pub(in crate::http) fn new(
        routes: Routes,
        repository: Repository,
        guard: Guard,
        body_timeout: Duration,
    ) -> Self {
        let (state, budget) = (AppState::new(repository), Budget::new(guard.caller_count()));
        Self { routes: routes.with_state(&state), guard, budget, body_timeout, state }
    }

    /// CORS comes first, since a browser's preflight bears no token.
    pub(super) async fn answer(
        &self,
        request: Request,
        connection: &ClientConnection,
    ) -> Result<Response, Infallible> {
        let Some(cors) = &self.guard.cors else { return self.stages(request, connection).await };
        let mut service = cors.layer(service_fn(|request| self.stages(request, connection)));
        Box::pin(service.call(request)).await
    }

    async fn stages(
        &self,
        mut request: Request,
        connection: &ClientConnection,
    ) -> Result<Response, Infallible> {
        let started = Instant::now();
        connection.set_idle(started);
        let (id, method) = (request_id(request.headers()), request.method().clone());
        let (route, params) = self.routes.find(request.uri().path());
        let (template, options) = (route.template, route.options);
        let format = options.has_text_format.then(|| format_of(request.uri(), request.headers()));
        let format = format.unwrap_or(Ok(Format::Json));
        let wants_text = format == Ok(Format::Text);
        let wants_gzip = large_answer::accepts_gzip(request.headers());

        // Only a caller who passes the guard takes from the budget, or has a body read.
        let admitted = async {
            let caller =
                self.guard.admit(request.headers(), options.access, connection.peer, started)?;
            let share = self.budget.share(caller.number);
            let mut permit = share.permit();
            let body = self.receive(&mut request, options, &mut permit).await?;
            let (has_token, body_timeout) = (caller.has_token, self.body_timeout);
            let context = RequestContext { params, format, body, has_token, share, body_timeout };
            request.extensions_mut().insert(context);
            Ok::<_, Problem>(permit)
        };
        let (mut response, permit) = match admitted.await {
            Ok(mut permit) => {
                connection.set_busy();
                (handle(route.methods.clone(), request, &mut permit).await, Some(permit))
            }
            Err(problem) => (problem.leaving_unread(request.body()), None),
        };

        let request_id = id.to_str().unwrap_or_default();
        problem::finish(&mut response, wants_text, request_id, template);
        if options.has_text_format {
            response.headers_mut().insert(VARY, const { HeaderValue::from_static("accept") });
        }
        if let Some(permit) = permit.filter(|_| announced_size(response.body()) > SMALL) {
            response = Box::pin(large_answer::prepare(response, permit, wants_gzip)).await;
        }

        let (status, finished) = (response.status(), Instant::now());
        let elapsed = finished - started;
        connection.set_idle(finished);
        self.state.metrics().record(&method, template, status, elapsed);
        // The template, never the path: a path holds a session's id, and a query a player's text.
        tracing::debug!(request_id, %method, route = template, status = status.as_u16(), ?elapsed, "request");
        if connection.must_close_after_answer() || self.state.is_shutting_down() {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        response.headers_mut().insert(REQUEST_ID, id);
        Ok(response)
    }

    /// Reserves the memory that a request may take, and reads its body unless its route does that.
    async fn receive(
        &self,
        request: &mut Request,
        options: RouteOptions,
        permit: &mut Permit,
    ) -> Result<Vec<u8>, Problem> {
        if options.streams_body {
            within_max_wait(permit.reserve(Purpose::Upload, STREAM_BYTES)).await?;
            return Ok(Vec::new());
        }
        let query_size = request.uri().query().map_or(0, str::len);
        let body = request.body_mut();
        // A chunked body announces no size, so only reading some of it shows that it is large.
        let mut bytes = Vec::new();
        if announced_size(body) <= SMALL {
            bytes = read_at_least(body, bytes, SMALL + 1, self.body_timeout).await?;
        }
        if (SMALL + 1..=MAX_BODY).contains(&announced_size(body).max(bytes.len())) {
            within_max_wait(permit.reserve(Purpose::Upload, BODY_BYTES)).await?;
            bytes = read_at_least(body, bytes, MAX_BODY + 1, self.body_timeout).await?;
        }
        if announced_size(body).max(bytes.len()) > MAX_BODY {
            return Err(Problem::new(Code::BodyTooLarge, "The body is over the limit of 64 KiB."));
        }
        if options.uses_store {
            within_max_wait(permit.reserve(Purpose::Document, DOCUMENT_BYTES)).await?;
        }
        if query_size + bytes.len() > SMALL {
            within_max_wait(permit.take_turn()).await?;
        }
        Ok(bytes)
    }
}

/// Boxed, so that the requests that never wait carry nothing for it.
fn within_max_wait(room: impl Future<Output = ()>) -> impl Future<Output = Result<(), Failure>> {
    Box::pin(async { timeout(MAX_WAIT, room).await.map_err(|_| Failure::Busy) })
}

async fn handle(mut methods: MethodRouter, request: Request, permit: &mut Permit) -> Response {
    // A router is always ready, so it is called without being asked.
    match AssertUnwindSafe(permit.run(methods.call(request))).catch_unwind().await {
        Ok(Ok(response)) => response,
        Err(_panic) => Problem::internal().into_response(),
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use http_body_util::BodyExt;

    use super::*;
    use crate::service::budget::heavy;

    #[tokio::test]
    async fn a_panic_is_a_500_that_tells_nothing() {
        for is_heavy in [false, true] {
            let methods = get(async move || -> Response {
                if is_heavy {
                    heavy().await;
                }
                panic!("a secret")
            });
            let mut permit = Budget::new(1).share(0).permit();
            let response = handle(methods, Request::default(), &mut permit).await;
            assert_eq!(response.status(), 500);
            let body = response.into_body().collect().await.unwrap().to_bytes();
            let problem: serde_json::Value = serde_json::from_slice(&body).unwrap();
            assert_eq!(problem["code"], "internal_error");
            assert!(!problem.to_string().contains("secret"));
        }
    }
}
