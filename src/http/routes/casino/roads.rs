use axum::response::Response;

use crate::casino::{Roads, RoundResult};
use crate::document_request;
use crate::http::protocol::input::Input;
use crate::http::protocol::reply;
use crate::http::request::casino::cards::RESULTS;
use crate::http::request::{Fields, Format, Request};
use crate::service::budget;
use crate::wording::casino::chat;

/// The roads of more rounds than any real shoe has are heavy work.
const LIGHT_ROUNDS: usize = 250;

pub(super) struct RoadsRequest(Vec<RoundResult>);

document_request!(RoadsRequest, "RoadsRequest", "Who won each round of a shoe.");

impl Request for RoadsRequest {
    const PLAIN_FIELD: &'static str = "results";
    const TAKES_ANY_TEXT: bool = true;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let about = "Oldest first, up to 1,000: `BBPTPB`, `banker player tie` or `庄 闲 和`.";
        let ask = "Give each round's winner, such as BBPTPB, or [] for none yet.";
        let winners = fields.required("results", ask, RESULTS.about(about))?;
        Some(Self(winners.into_iter().map(RoundResult::WinnerOnly).collect()))
    }
}

pub async fn roads_reply(results: &[RoundResult], format: Format) -> Response {
    if results.len() > LIGHT_ROUNDS {
        budget::heavy().await;
    }
    let roads = Roads::new(results);
    match format {
        Format::Json => reply::json(&roads),
        Format::Text => reply::text(chat::roads(&roads)),
    }
}

/// Draw the roads of a list of results
///
/// The results may also be the whole body. Nothing is kept, and no road predicts anything.
#[utoipa::path(
    post, path = "/v1/casino/roads", tag = "casino",
    request_body(content = RoadsRequest, example = json!({"results": "BBPTPBPPB"})),
    responses((status = 200, description = "The five roads, and the ask road.", body = Roads)),
)]
pub(super) async fn draw_roads(format: Format, Input(request): Input<RoadsRequest>) -> Response {
    roads_reply(&request.0, format).await
}
