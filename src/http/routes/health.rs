//! The routes that an operator's tools call.

use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::http::protocol::problem::{Code, Problem};
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::server::AppState;
use crate::service::budget;

pub fn register(routes: Routes) -> Routes {
    routes
        .documented(RouteOptions::OPEN, routes!(healthz))
        .documented(RouteOptions::OPEN, routes!(livez))
        .documented(RouteOptions::OPEN.store(), routes!(readyz))
        .documented(RouteOptions::METRICS, routes!(metrics))
}

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

/// The process is alive
#[utoipa::path(
    get, path = "/healthz", tag = "operations",
    responses((status = 200, description = "The stateless routes answer.", body = Health)),
)]
async fn healthz() -> Response {
    reply::json(&Health { status: "ok" })
}

/// The process is alive, for hosts that keep `/healthz` for themselves
#[utoipa::path(
    get, path = "/livez", tag = "operations",
    responses((status = 200, description = "The stateless routes answer.", body = Health)),
)]
async fn livez() -> Response {
    healthz().await
}

/// The store takes writes, and the service is not shutting down
#[utoipa::path(
    get, path = "/readyz", tag = "operations",
    responses((status = 200, description = "Sessions and shoes can be kept.", body = Health)),
)]
async fn readyz(State(state): State<AppState>) -> Result<Response, Problem> {
    if state.is_shutting_down() {
        return Err(Problem::new(Code::ShuttingDown, "The service is shutting down."));
    }
    state.repository().check().await?;
    Ok(healthz().await)
}

/// Metrics for Prometheus
#[utoipa::path(
    get, path = "/metrics", tag = "operations",
    responses((
        status = 200, description = "Counts and durations of requests, by route.",
        body = String, content_type = "application/openmetrics-text",
    )),
)]
async fn metrics(State(state): State<AppState>) -> Result<Response, Problem> {
    // The series of every route and status run to hundreds of kilobytes.
    budget::heavy().await;
    let text = state.metrics().encode().map_err(|_| Problem::internal())?;
    Ok(reply::typed(text.into(), "application/openmetrics-text; version=1.0.0; charset=utf-8"))
}
