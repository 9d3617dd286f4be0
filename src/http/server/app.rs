//! What happens around every request, in order.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{CONNECTION, VARY};
use axum::response::{IntoResponse, Response};
use tower::{Layer, Service, service_fn};
use tower_http::catch_panic::CatchPanic;

use super::body::BodyReader;
use super::connections::Connection;
use super::head::LargeHeads;
use super::request_id::{REQUEST_ID, request_id};
use super::unsent::UnsentAnswers;
use super::{BodyTimeout, Guard, Shared};
use crate::http::protocol::caller::TokensRequired;
use crate::http::protocol::input::format_of;
use crate::http::protocol::problem::{self, Code, Problem};
use crate::http::protocol::route::{Route, RouteOptions, RouteTable, Routes};
use crate::http::request::Format;
use crate::service::Repository;

const CLOSE: HeaderValue = HeaderValue::from_static("close");

/// The stages are plain calls around the router. As axum layers, each would box and clone itself
/// for every request.
pub struct App {
    shared: Shared,
    guard: Guard,
    heads: LargeHeads,
    bodies: BodyReader,
    unsent: UnsentAnswers,
    routes: RouteTable,
    router: Router,
}

impl App {
    pub(in crate::http) fn new(
        routes: Routes<Shared>,
        repository: Repository,
        guard: Guard,
        body_timeout: Duration,
    ) -> Self {
        let (router, _, routes) = routes.finish();
        let body_timeout = BodyTimeout(body_timeout);
        let shared = Shared::new(repository, TokensRequired(guard.has_tokens()), body_timeout);
        let router = router
            .fallback(async || Problem::no_such_path())
            .method_not_allowed_fallback(async || {
                Problem::new(Code::MethodNotAllowed, "This path does not take that method.")
            })
            .with_state(shared.clone());
        let (bodies, unsent) = (BodyReader::new(body_timeout), UnsentAnswers::default());
        Self { shared, guard, heads: LargeHeads::new(), bodies, unsent, routes, router }
    }

    pub(super) fn start_shutdown(&self) {
        self.shared.start_shutdown();
    }

    /// CORS comes first, since a browser's preflight bears no token.
    pub(super) async fn answer(
        &self,
        request: Request,
        connection: &Arc<Connection>,
    ) -> Result<Response, Infallible> {
        let Some(cors) = self.guard.cors() else { return self.observe(request, connection).await };
        let mut service = cors.layer(service_fn(|request| self.observe(request, connection)));
        Box::pin(service.call(request)).await
    }

    async fn observe(
        &self,
        request: Request,
        connection: &Arc<Connection>,
    ) -> Result<Response, Infallible> {
        let started = Instant::now();
        let (id, method) = (request_id(request.headers()), request.method().clone());
        let Route { template: route, options } = self.routes.find(request.uri().path());
        let wants_text = options.has_text_format
            && format_of(request.uri(), request.headers()) == Ok(Format::Text);

        let (mut response, has_large_head) = match self.heads.admit(&request) {
            Ok(permit) => {
                (self.admit(request, options, connection, started).await, permit.is_some())
            }
            Err(problem) => (problem.into_response(), true),
        };

        let request_id = id.to_str().unwrap_or_default();
        problem::finish(&mut response, wants_text, request_id, route);
        if UnsentAnswers::would_count(&response) {
            let may_be_refused = options.uses_store && method.is_safe();
            response = Box::pin(self.unsent.count(response, connection, may_be_refused)).await;
            problem::finish(&mut response, wants_text, request_id, route);
        }
        let (status, finished) = (response.status(), Instant::now());
        let elapsed = finished - started;
        connection.set_idle(finished);
        self.shared.metrics().record(&method, route, status, elapsed);
        // The template, never the path: a path holds a session's id, and a query a player's text.
        tracing::debug!(request_id, %method, route, status = status.as_u16(), ?elapsed, "request");

        let headers = response.headers_mut();
        if options.has_text_format {
            headers.insert(VARY, const { HeaderValue::from_static("accept") });
        }
        // A connection keeps the buffers that its largest head needed.
        if has_large_head || connection.must_close_after_answer() || self.shared.is_shutting_down()
        {
            headers.insert(CONNECTION, CLOSE);
        }
        headers.insert(REQUEST_ID, id);
        Ok(response)
    }

    /// Only a caller who passes the guard has a body read.
    async fn admit(
        &self,
        request: Request,
        options: RouteOptions,
        connection: &Connection,
        started: Instant,
    ) -> Response {
        connection.set_idle(started);
        let (head, mut body) = request.into_parts();
        if let Err(problem) =
            self.guard.admit(&head.headers, options.access, connection.peer(), started)
        {
            return refuse(problem, &body);
        }
        let (body, _permit) = if options.streams_body {
            (body, None)
        } else {
            match self.bodies.read(&mut body, started).await {
                Ok((bytes, permit)) => (bytes.into(), permit),
                Err(problem) => return refuse(problem, &body),
            }
        };
        connection.set_busy();
        route(self.router.clone(), Request::from_parts(head, body)).await
    }
}

/// The rest of a body is in the way of a next request, and a proxy must not send one.
fn refuse(problem: Problem, body: &Body) -> Response {
    ((!body.is_end_stream()).then_some([(CONNECTION, CLOSE)]), problem).into_response()
}

/// A router is always ready, so it is called without being asked.
fn route(router: Router, request: Request) -> impl Future<Output = Response> + Send {
    let answer = CatchPanic::custom(router, |_| Problem::internal().into_response()).call(request);
    async {
        let Ok(response) = answer.await;
        response.map(Body::new)
    }
}

#[cfg(test)]
mod tests {
    use http_body_util::BodyExt;

    use super::*;

    #[tokio::test]
    async fn a_panic_is_a_500_that_tells_nothing() {
        let router = Router::new().fallback(async || -> Response { panic!("a secret") });
        let response = route(router, Request::default()).await;
        assert_eq!(response.status(), 500);
        let body = response.into_body().collect().await.unwrap().to_bytes();
        let problem: serde_json::Value = serde_json::from_slice(&body).unwrap();
        assert_eq!(problem["code"], "internal_error");
        assert!(!problem.to_string().contains("secret"));
    }
}
