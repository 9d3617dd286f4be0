use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::advice::{AdviceReply, Understood};
use crate::bomb::{Advice, DeckFacts, Position};
use crate::http::protocol::input::Input;
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::request::Format;
use crate::http::request::bomb::SolveRequest;
use crate::wording::{self, Step, WarningNote, chat};

pub fn register(routes: Routes) -> Routes {
    routes.documented(RouteOptions::API.text_format(), routes!(solve, solve_by_query))
}

/// The advice for one round, with how it was reached.
#[derive(Serialize, ToSchema)]
struct Solution {
    #[serde(flatten)]
    advice: AdviceReply,
    understood: Understood,
    deck: DeckFacts,
    /// Merge this into `understood` to ask for the next round.
    after: Position,
    /// The deck is replaced if this round does not disarm.
    last_round_of_deck: bool,
    warnings: Vec<WarningNote>,
    /// With `explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    steps: Option<Vec<Step>>,
}

/// What to bet
///
/// Needs the serial number, the ports, the limits and the color: in their own fields, in `edgework`,
/// or all in `text`.
#[utoipa::path(
    post, path = "/v1/solve", tag = "module",
    request_body(content = SolveRequest, example = json!({"text": "AB3CD7 dvi rj parallel serial 25-5000 red"})),
    responses((status = 200, description = "The bet that disarms the module.", body = Solution)),
)]
async fn solve(format: Format, Input(request): Input<SolveRequest>) -> Response {
    let SolveRequest { setup, deck, explain, doubts } = request;
    let play = deck.play();
    let advice = Advice::new(&play, setup.limits);
    let (rounds_played, warnings) = (deck.position().rounds_played, setup.warnings(false));
    if format == Format::Text {
        return reply::text(chat::solution(&advice, &setup, rounds_played, &warnings));
    }
    reply::json(&Solution {
        advice: advice.into(),
        deck: DeckFacts::of(deck, setup.color),
        after: play.after.position(),
        last_round_of_deck: play.after.is_spent(),
        warnings: WarningNote::located(&warnings, &doubts),
        steps: explain.then(|| wording::steps(&setup, deck)),
        understood: Understood::new(setup, rounds_played),
    })
}

/// What to bet, from a query
///
/// The same as `POST /v1/solve`.
#[utoipa::path(
    get, path = "/v1/solve", tag = "module", params(SolveRequest),
    responses((status = 200, description = "The bet that disarms the module.", body = Solution)),
)]
async fn solve_by_query(format: Format, input: Input<SolveRequest>) -> Response {
    solve(format, input).await
}
