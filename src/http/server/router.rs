//! Registering routes, and finding the one for a path.

use axum::routing::{MethodRouter, any};
use percent_encoding::percent_decode_str;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::UtoipaMethodRouter;

use super::AppState;
use crate::http::protocol::context::PathParams;
use crate::http::protocol::problem::{Code, Problem};
use crate::http::protocol::route::RouteOptions;

pub struct Route<S> {
    /// Such as `/v1/sessions/{id}`. It lasts as long as the process, so that counting a request
    /// copies nothing.
    pub template: &'static str,
    pub options: RouteOptions,
    pub methods: MethodRouter<S>,
}

/// Routes as they register, and the OpenAPI document that they make.
pub struct Routes {
    pub declared: Vec<Route<AppState>>,
    pub document: OpenApi,
}

impl Routes {
    pub fn new(document: OpenApi) -> Self {
        Self { declared: Vec::new(), document }
    }

    /// Adds the methods of one path, with their OpenAPI entries.
    pub fn documented(
        mut self,
        options: RouteOptions,
        routes: UtoipaMethodRouter<AppState>,
    ) -> Self {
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
    pub fn file(mut self, template: &'static str, methods: MethodRouter<AppState>) -> Self {
        self.declared.push(Route { template, options: RouteOptions::OPEN, methods });
        self
    }

    pub fn with_state(self, state: &AppState) -> RouteTable {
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
