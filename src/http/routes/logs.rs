mod review;
mod upload;

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::header::CONNECTION;
use axum::response::{IntoResponse, Response};
use tokio::sync::{Mutex, Semaphore};
use utoipa_axum::routes;

use self::review::LogReview;
use super::Routes;
use crate::bomb::learn::Review;
use crate::http::protocol::input::{format_of, sent};
use crate::http::protocol::problem::{Code, Problem, ProblemBody};
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::request::body::charset;
use crate::http::request::{Format, Sent};
use crate::http::server::BodyTimeout;
use crate::parse::learn::LogReader;
use crate::wording::learn;

/// A place for each log that is being read. They bound the memory and the time that logs take from
/// players whose bombs are ticking.
static PLACES: Semaphore = Semaphore::const_new(4);
/// Most logs take milliseconds, so a short wait nearly always finds a place.
const WAIT_FOR_PLACE: Duration = Duration::from_secs(1);

/// Reviews are worded one at a time, and so on one thread. The allocator keeps as much for each
/// thread as it has ever needed.
static WORDING: Mutex<()> = Mutex::const_new(());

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
        (status = 503, description = "Four logs are being read already; see `Retry-After`.",
            body = ProblemBody, content_type = "application/problem+json"),
    ),
)]
async fn review_log(
    State(BodyTimeout(patience)): State<BodyTimeout>,
    request: Request,
) -> Response {
    let (head, mut body) = request.into_parts();
    let answer = async {
        let format = format_of(&head.uri, &head.headers)?;
        let Sent { query, content_type, .. } = sent(&head, &[])?;
        Sent { query, ..Sent::default() }.read::<()>()?;
        review(&mut body, LogReader::new(charset(content_type)?), patience, format).await
    };
    match answer.await {
        Ok(response) => response,
        Err(problem) if body.is_end_stream() => problem.into_response(),
        // The rest of the body is in the way of a next request, and a proxy must not send one.
        Err(problem) => ([(CONNECTION, "close")], problem).into_response(),
    }
}

async fn review(
    body: &mut Body,
    reader: LogReader,
    patience: Duration,
    format: Format,
) -> Result<Response, Problem> {
    upload::admit(body)?;
    let Ok(Ok(place)) = tokio::time::timeout(WAIT_FOR_PLACE, PLACES.acquire()).await else {
        return Err(Problem::new(Code::Busy, "Other logs are being read. Try again in a moment."));
    };
    let log = upload::read(body, reader, patience, format).await?.finish();
    let log = log.map_err(|error| upload::refusal(error, format))?;
    let _wording = WORDING.lock().await;
    // Thousands of presses take too long to word on a thread that serves other requests.
    let answer = tokio::task::spawn_blocking(move || {
        let (review, _place) = (Review::of(log), place);
        match format {
            Format::Text => reply::text(learn::review_message(&review)),
            Format::Json => reply::json(&LogReview::from(&review)),
        }
    });
    answer.await.map_err(|_| Problem::internal())
}
