//! What a route declares of itself, once, where it registers. The guard, the metrics, the errors'
//! format and the OpenAPI document all read it from here.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::routing::{MethodRouter, any};
use percent_encoding::percent_decode_str;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::UtoipaMethodRouter;

use super::problem::{Code, Problem};
use super::received::Received;

/// Who may call a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Open,
    /// It needs a token where the operator has set some, and its rate is limited.
    Api,
    /// It needs a token where the operator has set some, and has a rate of its own.
    Metrics,
}

#[derive(Clone, Copy, Debug)]
pub struct RouteOptions {
    pub access: Access,
    /// It answers with a chat message on request, errors included.
    pub has_text_format: bool,
    pub uses_store: bool,
    /// Its handler reads the body as it comes, and so sets the limits on size and time itself.
    pub streams_body: bool,
}

impl RouteOptions {
    pub const OPEN: Self = Self::new(Access::Open);
    pub const API: Self = Self::new(Access::Api);
    pub const METRICS: Self = Self::new(Access::Metrics);

    const fn new(access: Access) -> Self {
        Self { access, has_text_format: false, uses_store: false, streams_body: false }
    }

    pub const fn text_format(self) -> Self {
        Self { has_text_format: true, ..self }
    }

    pub const fn store(self) -> Self {
        Self { uses_store: true, ..self }
    }

    pub const fn stream(self) -> Self {
        Self { streams_body: true, ..self }
    }
}

pub struct Route<S> {
    /// Such as `/v1/sessions/{id}`. It lasts as long as the process, so that counting a request
    /// copies nothing.
    pub template: &'static str,
    pub options: RouteOptions,
    pub methods: MethodRouter<S>,
}

/// Routes as they register, and the OpenAPI document that they make.
pub struct Routes<S> {
    pub declared: Vec<Route<S>>,
    pub document: OpenApi,
}

impl<S: Clone + Send + Sync + 'static> Routes<S> {
    pub fn new(document: OpenApi) -> Self {
        Self { declared: Vec::new(), document }
    }

    /// Adds the methods of one path, with their OpenAPI entries.
    pub fn documented(mut self, options: RouteOptions, routes: UtoipaMethodRouter<S>) -> Self {
        let (schemas, paths, methods) = routes;
        self.document.components.get_or_insert_default().schemas.extend(schemas);
        for (path, item) in paths.paths {
            let template = path.clone().leak();
            self.declared.push(Route { template, options, methods: methods.clone() });
            self.document.paths.paths.insert(path, item);
        }
        self
    }

    /// Adds a file that anyone may fetch, and that is no part of the API.
    pub fn file(mut self, template: &'static str, methods: MethodRouter<S>) -> Self {
        self.declared.push(Route { template, options: RouteOptions::OPEN, methods });
        self
    }

    pub fn with_state(self, state: &S) -> RouteTable {
        let not_allowed =
            async || Problem::new(Code::MethodNotAllowed, "This path does not take that method.");
        let mut known = matchit::Router::new();
        for Route { template, options, methods } in self.declared {
            let methods = methods.fallback(not_allowed).with_state(state.clone());
            known
                .insert(template, Route { template, options, methods })
                .expect("a path registers once");
        }
        let unknown = |options| Route {
            template: "unmatched",
            options,
            methods: any(async || Problem::no_such_path()),
        };
        let unknown_api = unknown(RouteOptions::API.text_format());
        RouteTable { known, unknown_api, unknown_file: unknown(RouteOptions::OPEN) }
    }
}

/// Takes the place of axum's `Router`, which names a request's route too late for the guard.
pub struct RouteTable {
    known: matchit::Router<Route<()>>,
    unknown_api: Route<()>,
    unknown_file: Route<()>,
}

impl RouteTable {
    /// An unknown path under `/v1` is guarded like the known ones.
    pub fn find(&self, path: &str) -> (&Route<()>, PathParams) {
        let Ok(found) = self.known.at(path) else {
            let is_api = path == "/v1" || path.starts_with("/v1/");
            let route = if is_api { &self.unknown_api } else { &self.unknown_file };
            return (route, PathParams(Vec::new()));
        };
        let decoded = found.params.iter().filter_map(|(name, value)| {
            Some((name.into(), percent_decode_str(value).decode_utf8().ok()?.into()))
        });
        (found.value, PathParams(decoded.collect()))
    }
}

/// The parts of a path that its template names. axum's `Path` works only under its own `Router`.
#[derive(Clone)]
pub struct PathParams(Vec<(String, String)>);

impl PathParams {
    /// The part's text, percent-decoded. `None` if that is not UTF-8.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

impl<S: Sync> FromRequestParts<S> for PathParams {
    type Rejection = Infallible;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Received::of(head).params.clone())
    }
}
