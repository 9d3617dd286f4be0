//! The page at `/`, the manual at `/manual` and their files, embedded in the binary.

mod generated;

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::LazyLock;

use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;

use super::Routes;
use crate::http::protocol::context::PathParams;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::reply;
use crate::http::protocol::versioned::entity_tags;

/// Nothing inline and nothing from elsewhere. Trusted types turn any use of `innerHTML` into an
/// error, so what a player types cannot become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

#[derive(Embed)]
#[folder = "web"]
struct Web;

static PAGE: LazyLock<Asset> = LazyLock::new(|| Asset::page("index.html"));
static MANUAL: LazyLock<Asset> = LazyLock::new(|| Asset::page("manual/page.html"));

/// The files under `/web/`, by name. Markup is served only as a part of a page.
static FILES: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| {
    let served = Web::iter().filter_map(|name| {
        let content_type = match name.rsplit_once('.')?.1 {
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        Some((name.to_string(), Asset::new(content_type, embedded(&name)?)))
    });
    served.collect()
});

pub fn register(routes: Routes) -> Routes {
    routes
        .file("/", get(async |request: HeaderMap| PAGE.answer(&request)))
        .file("/manual", get(async |request: HeaderMap| MANUAL.answer(&request)))
        .file("/web/{*file}", get(file))
}

async fn file(params: PathParams, request: HeaderMap) -> Result<Response, Problem> {
    let asset = params.get("file").and_then(|name| FILES.get(name));
    Ok(asset.ok_or_else(Problem::no_such_path)?.answer(&request))
}

fn embedded(name: &str) -> Option<String> {
    String::from_utf8(Web::get(name)?.data.into_owned()).ok()
}

/// The file or generated element of that name, with each `<!--#include other-->` in it filled in.
fn markup(name: &str) -> String {
    let source = embedded(name).or_else(|| generated::element(name));
    let source = source.unwrap_or_else(|| panic!("a page includes {name}, which is missing"));
    let mut pieces = source.split("<!--#include ");
    let start = pieces.next().unwrap_or_default().to_owned();
    let includes = pieces.filter_map(|piece| piece.split_once("-->"));
    includes.fold(start, |page, (other, after)| page + &markup(other) + after)
}

struct Asset {
    content_type: &'static str,
    body: String,
    etag: String,
}

impl Asset {
    fn new(content_type: &'static str, body: String) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&body);
        Self { content_type, body, etag: format!("\"{hash:016x}\"") }
    }

    fn page(name: &str) -> Self {
        Self::new("text/html; charset=utf-8", markup(name))
    }

    /// A browser may keep a file but must ask before each use, so it never mixes two releases.
    fn answer(&'static self, request: &HeaderMap) -> Response {
        let is_cached =
            entity_tags(request, IF_NONE_MATCH).any(|tag| tag == self.etag.trim_matches('"'));
        let response = if is_cached {
            StatusCode::NOT_MODIFIED.into_response()
        } else {
            reply::typed(self.body.as_str().into(), self.content_type)
        };
        let headers = [
            (ETAG, self.etag.as_str()),
            (CACHE_CONTROL, "no-cache"),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "no-referrer"),
        ];
        (headers, response).into_response()
    }
}
