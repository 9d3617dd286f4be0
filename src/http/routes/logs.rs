mod review;
mod upload;

use axum::body::Body;
use axum::extract::Request;
use axum::http::request::Parts;
use axum::response::Response;
use utoipa_axum::routes;

use self::review::LogReview;
use super::Routes;
use crate::bomb::learn::Review;
use crate::http::protocol::context::RequestContext;
use crate::http::protocol::input::raw_request;
use crate::http::protocol::problem::{Problem, ProblemBody};
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::request::body::charset;
use crate::http::request::{Format, RawRequest};
use crate::parse::log::LogReader;
use crate::service::budget;
use crate::wording::learn;

pub fn register(routes: Routes) -> Routes {
    routes.documented(RouteOptions::API.text_format().stream(), routes!(review_log))
}

/// Review a game's log
///
/// Says of every press of a Baccarat module what it did, why it struck, and what would have
/// disarmed it. Nothing of the log is stored, logged or repeated.
#[utoipa::path(
    post, path = "/v1/logs", tag = "learning",
    request_body(
        content = String, content_type = "text/plain",
        description = "The log as the game wrote it, or a piece of it, in UTF-8 or UTF-16. At most 32 MiB.",
        example = "[Baccarat #1] Table limits are $25 to $5000\n\
            [Baccarat #1] Creating new deck at 0 solves, color is Red\n\
            [Baccarat #1] Index of first card is 29\n\
            [Baccarat #1] Successor multiplier is 31\n\
            [Baccarat #1] Betting $5 on Player\n\
            [Baccarat #1] Strike! Your $5 bet on Player is not between the expected limits ($25 to $5000).\n",
    ),
    responses(
        (status = 200, description = "The review.", body = LogReview),
        (status = 400, description = "The body was cut short.",
            body = ProblemBody, content_type = "application/problem+json"),
        (status = 413, description = "The log is over 32 MiB, or has a line over 1 MiB, or over 2,000 \
            bombs, 2,000 modules or 5,000 presses.", body = ProblemBody, content_type = "application/problem+json"),
        (status = 422, description = "The body is not the game's log; `detail` says where that is kept.",
            body = ProblemBody, content_type = "application/problem+json"),
    ),
)]
async fn review_log(format: Result<Format, Problem>, request: Request) -> Response {
    let (head, mut body) = request.into_parts();
    let answer = async { review(&head, &mut body, format?).await }.await;
    answer.unwrap_or_else(|problem| problem.leaving_unread(&body))
}

async fn review(head: &Parts, body: &mut Body, format: Format) -> Result<Response, Problem> {
    let RawRequest { query, content_type, .. } = raw_request(head)?;
    RawRequest { query, ..RawRequest::default() }.read::<()>()?;
    let reader = LogReader::new(charset(content_type)?);
    let reader = upload::read(body, reader, RequestContext::of(head), format).await?;
    budget::heavy().await;
    let review = Review::of(reader.finish().map_err(|error| upload::refusal(error, format))?);
    Ok(match format {
        Format::Text => reply::text(learn::review_message(&review)),
        Format::Json => reply::json(&LogReview::from(&review)),
    })
}
