//! The API's reference: the OpenAPI documents, and Swagger UI served from the binary.

use std::sync::{Arc, LazyLock};

use axum::body::Body;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use utoipa_swagger_ui::Config;

use super::{Routes, openapi};
use crate::http::protocol::context::PathParams;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::reply;
use crate::http::request::Format;

/// Swagger UI styles its elements inline and draws its icons from `data:` URLs.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

const LICENSE: &str = concat!(
    "You may use baccarat-solver under either of these two licenses.\n\n",
    include_str!("../../../../LICENSE-MIT"),
    "\n\n",
    include_str!("../../../../LICENSE-APACHE"),
);

/// An OpenAPI document as JSON, made when it is first asked for.
type LazyJson = LazyLock<Option<String>>;
static JSON_ANSWERS: LazyJson = LazyLock::new(|| openapi::document().to_json().ok());
static TEXT_ANSWERS: LazyJson = LazyLock::new(|| openapi::document_of(Format::Text).to_json().ok());

pub fn register(routes: Routes) -> Routes {
    let fixed = |text: &'static str, kind| get(async move || reply::typed(text.into(), kind));
    routes
        .file("/openapi.json", get(|| document(&JSON_ANSWERS)))
        .file("/openapi-text.json", get(|| document(&TEXT_ANSWERS)))
        .file("/docs", get(page))
        .file("/docs/", get(page))
        .file("/docs/license", fixed(LICENSE, "text/plain; charset=utf-8"))
        .file("/docs/reference.js", fixed(include_str!("reference.js"), "text/javascript"))
        .file("/docs/reference.css", fixed(include_str!("reference.css"), "text/css"))
        .file("/docs/{file}", get(file))
}

async fn document(document: &'static LazyJson) -> Result<Response, Problem> {
    let json = document.as_deref().ok_or_else(Problem::internal)?;
    Ok(reply::typed(json.into(), "application/json"))
}

async fn page() -> Response {
    let page = reply::typed(include_str!("index.html").into(), "text/html; charset=utf-8");
    ([(CONTENT_SECURITY_POLICY, POLICY)], page).into_response()
}

async fn file(params: PathParams) -> Result<Response, Problem> {
    // The default validator is a badge fetched from another site.
    let config = Arc::new(Config::from("/openapi.json").use_base_layout().validator_url("none"));
    let file = params.get("file").and_then(|name| utoipa_swagger_ui::serve(name, config).ok()?);
    let file = file.ok_or_else(Problem::no_such_path)?;
    Ok(([(CONTENT_TYPE, file.content_type)], Body::from(file.bytes)).into_response())
}
