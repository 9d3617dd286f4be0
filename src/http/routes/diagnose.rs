use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::advice::AdviceReply;
use crate::bomb::Diagnosis;
use crate::http::protocol::input::Input;
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::request::Format;
use crate::http::request::report::DiagnoseRequest;
use crate::wording::{self, Step, SuspectNote, WarningNote, chat};

pub fn register(routes: Routes) -> Routes {
    routes.documented(RouteOptions::API.text_format(), routes!(diagnose))
}

/// What a reported round says about the inputs and about the next round.
#[derive(Serialize, ToSchema)]
#[schema(as = Diagnosis)]
struct DiagnosisReply {
    /// Whether the inputs predict what was reported. Null if too few were given.
    #[schema(required)]
    matches: Option<bool>,
    /// Each input whose misreading would explain it, likeliest first.
    suspects: Vec<SuspectNote>,
    /// The bet for the round after. Null when the deck is known to be spent, or after a disarm.
    #[schema(required)]
    next: Option<AdviceReply>,
    warnings: Vec<WarningNote>,
    /// With `explain`, and inputs enough: the working for the round that they predict.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    steps: Option<Vec<Step>>,
}

/// I struck: what now, and why?
///
/// Needs `seen`, or else all the inputs and `as_advised`. The fields of `/v1/solve` describe the
/// table before that round.
#[utoipa::path(
    post, path = "/v1/diagnose", tag = "module",
    request_body(content = DiagnoseRequest, example = json!({
        "serial": "AB3CD7", "ports": "dvi, rj45, parallel", "limits": "25-5000", "color": "red",
        "seen": {"player": ["J", "9"], "banker": ["2", "A"]}
    })),
    responses((status = 200, description = "The next bet, and the suspects.", body = DiagnosisReply)),
)]
async fn diagnose(format: Format, Input(request): Input<DiagnoseRequest>) -> Response {
    let DiagnoseRequest { draft, explain, report, doubts } = request;
    let diagnosis = Diagnosis::new(&draft, report);
    if format == Format::Text {
        return reply::text(chat::diagnosis(&diagnosis, &draft));
    }
    let predicted = explain.then(|| draft.located()).flatten();
    reply::json(&DiagnosisReply {
        matches: diagnosis.matches,
        suspects: SuspectNote::all(&diagnosis.suspects),
        next: diagnosis.next.map(Into::into),
        warnings: WarningNote::located(&diagnosis.warnings, &doubts),
        steps: predicted.map(|(setup, deck)| wording::steps(&setup, deck)),
    })
}
