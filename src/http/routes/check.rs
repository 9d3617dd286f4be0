use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::advice::Understood;
use crate::bomb::{Outcome, Placement, Verdict};
use crate::document_request;
use crate::game::Round;
use crate::http::protocol::input::Input;
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::request::bomb::SolveRequest;
use crate::http::request::{Fields, Format, Request, bets};
use crate::wording::{self, Step, WarningNote, chat};

pub fn register(routes: Routes) -> Routes {
    routes.documented(RouteOptions::API.text_format(), routes!(check))
}

struct CheckRequest {
    inputs: SolveRequest,
    placement: Placement,
}

document_request!(CheckRequest, "CheckRequest", "The bomb, the table and the chips on it.");

impl Request for CheckRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let inputs = SolveRequest::read(fields);
        let placement =
            fields.required("bets", &format!("Give {}.", bets::WANTED), bets::PLACEMENT);
        Some(Self { inputs: inputs?, placement: placement? })
    }
}

/// What pressing the deck would do.
#[derive(Serialize, ToSchema)]
#[schema(as = Verdict)]
struct VerdictReply {
    outcome: Outcome,
    /// One for a loss or a refusal, and one for misstacked chips in a round that is dealt.
    strikes: u8,
    /// A larger chip lies on a smaller one.
    misstacked: bool,
    net_cents: i64,
    /// Null when the bet is refused.
    #[schema(required)]
    round: Option<Round>,
    /// The rule that a refused bet breaks.
    #[schema(required)]
    reason: Option<String>,
    understood: Understood,
    warnings: Vec<WarningNote>,
    /// With `explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    steps: Option<Vec<Step>>,
}

/// What a bet would do
///
/// Takes the fields of `/v1/solve`, and `bets`.
#[utoipa::path(
    post, path = "/v1/check", tag = "module",
    request_body(content = CheckRequest, example = json!({
        "serial": "AB3CD7", "ports": "dvi, rj45, parallel, serial", "limits": "25-5000", "color": "red",
        "bets": {"banker": [25, 5]}
    })),
    responses((status = 200, description = "The module's verdict.", body = VerdictReply)),
)]
async fn check(format: Format, Input(request): Input<CheckRequest>) -> Response {
    let CheckRequest { inputs: SolveRequest { setup, deck, explain, doubts }, placement } = request;
    let verdict = Verdict::on(placement, deck, setup.limits);
    let (rounds_played, warnings) = (deck.position().rounds_played, setup.warnings(false));
    if format == Format::Text {
        return reply::text(chat::verdict(&verdict, &setup, rounds_played, &warnings));
    }
    reply::json(&VerdictReply {
        outcome: verdict.outcome,
        strikes: verdict.strikes,
        misstacked: placement.misstacked,
        net_cents: verdict.net_cents,
        reason: verdict.dealt.as_ref().err().map(|rule| wording::refusal(*rule)),
        round: verdict.dealt.ok(),
        warnings: WarningNote::located(&warnings, &doubts),
        steps: explain.then(|| wording::steps(&setup, deck)),
        understood: Understood::new(setup, rounds_played),
    })
}
