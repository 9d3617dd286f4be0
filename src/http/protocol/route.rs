//! What a route declares of itself, once, where it registers. The guard, the metrics, the errors'
//! format and the OpenAPI document all read it from here.

use axum::Router;
use axum::routing::MethodRouter;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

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

#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// Such as `/v1/sessions/{id}`. It lasts as long as the process, so that counting a request
    /// copies nothing.
    pub template: &'static str,
    pub options: RouteOptions,
}

/// Routes as they register.
pub struct Routes<S> {
    router: OpenApiRouter<S>,
    declared: Vec<Route>,
}

impl<S: Clone + Send + Sync + 'static> Routes<S> {
    pub fn new(document: OpenApi) -> Self {
        Self { router: OpenApiRouter::with_openapi(document), declared: Vec::new() }
    }

    /// Adds the methods of one path, with their OpenAPI entries.
    pub fn documented(mut self, options: RouteOptions, methods: UtoipaMethodRouter<S>) -> Self {
        let templates = methods.1.paths.keys().map(|template| &*template.clone().leak());
        self.declared.extend(templates.map(|template| Route { template, options }));
        Self { router: self.router.routes(methods), ..self }
    }

    /// Adds a file that anyone may fetch, and that is no part of the API.
    pub fn file(mut self, template: &'static str, methods: MethodRouter<S>) -> Self {
        self.declared.push(Route { template, options: RouteOptions::OPEN });
        Self { router: self.router.route(template, methods), ..self }
    }

    pub fn finish(self) -> (Router<S>, OpenApi, RouteTable) {
        let mut table = matchit::Router::new();
        for route in self.declared {
            table.insert(route.template, route).expect("a path registers once");
        }
        let (router, document) = self.router.split_for_parts();
        (router, document, RouteTable(table))
    }
}

/// Finds a path's route before the router runs. Its `MatchedPath` would come too late for the
/// guard, and never for a request that is refused.
pub struct RouteTable(matchit::Router<Route>);

impl RouteTable {
    /// An unknown path under `/v1` is guarded like the known ones.
    pub fn find(&self, path: &str) -> Route {
        self.0.at(path).map(|found| *found.value).unwrap_or_else(|_| {
            let is_api = path == "/v1" || path.starts_with("/v1/");
            let options = if is_api { RouteOptions::API.text_format() } else { RouteOptions::OPEN };
            Route { template: "unmatched", options }
        })
    }
}
