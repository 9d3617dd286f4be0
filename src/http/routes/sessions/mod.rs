mod history;

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use self::history::HistoryEntry;
use super::Routes;
use super::advice::{AdviceReply, Understood};
use crate::bomb::{Color, DeckFacts, Forbidden, NewDeck, Outlook, Session, Status};
use crate::document_request;
use crate::http::protocol::idempotency::{Creation, created};
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::{Code, Problem};
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::protocol::versioned::{self, Resource, ResourceTarget};
use crate::http::request::report::{DeckReport, RoundReport};
use crate::http::request::session::{CorrectionRequest, NewSession, SameBomb, SessionRequest};
use crate::http::request::{self, Fields, Format, Invalid, Request};
use crate::service::{Addressable, Failure, Id, Repository, Versioned};
use crate::wording::{self, Step, SuspectNote, WarningNote, chat};

const OPTIONS: RouteOptions = RouteOptions::API.text_format().store();

pub fn register(routes: Routes) -> Routes {
    routes
        .documented(OPTIONS, routes!(create_session))
        .documented(OPTIONS, routes!(report_round))
        .documented(OPTIONS, routes!(get_session, correct_session, delete_session))
        .documented(OPTIONS, routes!(report_deck))
        .documented(OPTIONS, routes!(undo))
}

/// One module, followed through its rounds and decks.
#[derive(Serialize, ToSchema)]
#[schema(as = Session)]
pub struct SessionReply {
    /// The only key to the session. Keep it secret.
    id: String,
    /// Rises with every change, undo included. It is the `ETag`.
    version: u64,
    status: Status,
    understood: Understood,
    deck: DeckFacts,
    /// A new deck that was announced in a chat, until its color and its count are both given. The
    /// status is `needs_new_deck` meanwhile.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    announced_deck: Option<AnnouncedDeck>,
    /// Null unless the status is `ready`.
    #[schema(required)]
    next: Option<AdviceReply>,
    /// The misreadings that would explain the reports, and what a correction should send now.
    suspects: Vec<SuspectNote>,
    /// The changes that stand, oldest first. Undo takes the last one off.
    history: Vec<HistoryEntry>,
    warnings: Vec<WarningNote>,
    #[schema(format = DateTime)]
    expires_at: String,
    /// With `explain`, where `next` comes from the inputs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    steps: Option<Vec<Step>>,
}

/// What has been said of a new deck so far.
#[derive(Serialize, ToSchema)]
struct AnnouncedDeck {
    #[schema(required)]
    color: Option<Color>,
    #[schema(required)]
    solved_at_deck_change: Option<u32>,
}

impl SessionReply {
    fn new(current: &Versioned<Session>, explain: bool) -> Self {
        Self::with_outlook(current, current.value.outlook(), explain)
    }

    pub(super) fn with_outlook(
        current: &Versioned<Session>,
        outlook: Outlook,
        explain: bool,
    ) -> Self {
        let predicted = explain.then(|| outlook.predicted_deck()).flatten();
        Self {
            id: current.id.to_string(),
            version: current.version,
            status: outlook.status,
            steps: predicted.map(|deck| wording::steps(&outlook.setup, deck)),
            understood: Understood::new(outlook.setup, outlook.rounds_played),
            deck: outlook.deck,
            announced_deck: outlook.announced_deck.map(|NewDeck { color, solved }| AnnouncedDeck {
                color,
                solved_at_deck_change: solved,
            }),
            next: outlook.next.map(Into::into),
            suspects: SuspectNote::all(&outlook.suspects),
            history: current.value.changes().iter().filter_map(HistoryEntry::new).collect(),
            warnings: WarningNote::all(&outlook.warnings),
            expires_at: versioned::expiry(current),
        }
    }
}

fn answer(session: &Versioned<Session>, format: Format, explain: bool) -> Response {
    let body = match format {
        Format::Json => reply::json(&SessionReply::new(session, explain)),
        Format::Text => reply::text(chat::session(
            &session.value.outlook(),
            &session.id.to_string(),
            session.version,
        )),
    };
    versioned::current(session, body)
}

impl Resource for Session {
    const COLLECTION: &'static str = "/v1/sessions";

    fn attach(current: Versioned<Self>, problem: &mut Problem) {
        problem.set_session(&SessionReply::new(&current, false));
    }
}

impl From<Forbidden> for Problem {
    fn from(forbidden: Forbidden) -> Self {
        let detail = wording::forbidden(forbidden);
        match forbidden {
            Forbidden::Disarmed => Self::new(Code::Disarmed, detail),
            Forbidden::NeedsNewDeck => Self::new(Code::NeedsNewDeck, detail),
            Forbidden::NothingToUndo => Self::new(Code::NothingToUndo, detail),
            Forbidden::SameColor(_) => Invalid::new("color", detail).into(),
            Forbidden::NoRoundForCards => Invalid::new("seen", detail).into(),
            Forbidden::NoSuchDeck => Invalid::new("forget_deck", detail).into(),
        }
    }
}

/// Start a session
///
/// Takes the fields of `/v1/solve`. For another module on a bomb, `same_bomb_as` takes the place of
/// the edgework, and brings along what the cards have shown.
#[utoipa::path(
    post, path = "/v1/sessions", tag = "sessions",
    request_body(content = SessionRequest, example = json!({
        "serial": "AB3CD7", "ports": ["dvi", "rj45", "parallel"], "limits": "25-5000", "color": "red"
    })),
    responses((status = 201, description = "The new session.", body = SessionReply)),
)]
async fn create_session(
    format: Format,
    creation: Creation<SessionRequest>,
) -> Result<Response, Problem> {
    let explain = creation.request.explain;
    let session = creation
        .create(async |request, repository| match request.session {
            NewSession::OwnBomb { setup, rounds_played } => Ok(Session::new(setup, rounds_played)),
            NewSession::SameBomb(request) => on_same_bomb(request, repository).await,
        })
        .await?;
    Ok(created(&session, answer(&session, format, explain)))
}

async fn on_same_bomb(request: SameBomb, repository: &Repository) -> Result<Session, Problem> {
    let unknown = || Invalid::new(SameBomb::FIELD, "No session has this id. It may have expired.");
    let other = match Session::get(repository, Id::parse(&request.id).ok_or_else(unknown)?).await {
        Err(Failure::NotFound) => return Err(unknown().into()),
        found => found?.value,
    };
    let (setup, rounds_played) = request.beside(&other.setup())?;
    Ok(other.on_same_bomb(setup, rounds_played))
}

struct SessionQuery {
    explain: bool,
}

document_request!(SessionQuery, "SessionQuery", "How to show a session.");

impl Request for SessionQuery {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self { explain: request::bomb::explain(fields) })
    }
}

/// Read a session
#[utoipa::path(
    get, path = "/v1/sessions/{id}", tag = "sessions",
    params(SessionQuery),
    responses((status = 200, description = "The session.", body = SessionReply)),
)]
async fn get_session(
    target: ResourceTarget,
    format: Format,
    Input(query): Input<SessionQuery>,
) -> Result<Response, Problem> {
    Ok(answer(&target.get().await?, format, query.explain))
}

/// The deck was pressed
///
/// What is reported wins over what was predicted. If `seen`, or the outcome of a bet placed
/// `as_advised`, differs from the prediction, the session lists suspects and bets on what still fits.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/rounds", tag = "sessions",
    request_body(content = RoundReport, example = json!({"outcome": "lost", "as_advised": true, "seen": "J 9 vs 2 A"})),
    responses((status = 200, description = "The session after the round.", body = SessionReply)),
)]
async fn report_round(
    target: ResourceTarget,
    format: Format,
    input: Result<Input<RoundReport>, Problem>,
) -> Result<Response, Problem> {
    let report = |session: &mut Session, RoundReport(report)| Ok(session.press(report)?);
    Ok(answer(&target.change(input, report).await?, format, false))
}

/// The deck changed color
#[utoipa::path(
    post, path = "/v1/sessions/{id}/decks", tag = "sessions",
    request_body(content = DeckReport, example = json!({"color": "blue", "solved_at_deck_change": 3})),
    responses((status = 200, description = "The session on its new deck.", body = SessionReply)),
)]
async fn report_deck(
    target: ResourceTarget,
    format: Format,
    input: Result<Input<DeckReport>, Problem>,
) -> Result<Response, Problem> {
    let report = |session: &mut Session, DeckReport { color, solved }| {
        Ok(session.change_deck(color, solved)?)
    };
    Ok(answer(&target.change(input, report).await?, format, false))
}

/// Correct a misreading
///
/// Takes any fields of `/v1/solve`. The others stay. One that changes nothing leaves nothing to undo.
#[utoipa::path(
    patch, path = "/v1/sessions/{id}", tag = "sessions",
    request_body(content = CorrectionRequest, example = json!({"ports": "dvi, rj45, parallel, serial"})),
    responses((status = 200, description = "The corrected session.", body = SessionReply)),
)]
async fn correct_session(
    target: ResourceTarget,
    format: Format,
    input: Result<Input<CorrectionRequest>, Problem>,
) -> Result<Response, Problem> {
    let explain = input.as_ref().is_ok_and(|Input(request)| request.explain);
    let correct = |session: &mut Session, request: CorrectionRequest| {
        if let Some(number) = request.forget_deck {
            return Ok(session.forget_deck(number)?);
        }
        let (setup, rounds_played) = request.over(&session.setup())?;
        session.set_inputs(setup, rounds_played);
        Ok(())
    };
    Ok(answer(&target.change(input, correct).await?, format, explain))
}

/// Take back the last round, deck or correction
///
/// Again goes further back.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/undo", tag = "sessions",
    responses((status = 200, description = "The session as it was before.", body = SessionReply)),
)]
async fn undo(
    target: ResourceTarget,
    format: Format,
    input: Result<Input<()>, Problem>,
) -> Result<Response, Problem> {
    let undo = |session: &mut Session, ()| Ok(session.undo()?);
    Ok(answer(&target.change(input, undo).await?, format, false))
}

/// End a session
#[utoipa::path(
    delete, path = "/v1/sessions/{id}", tag = "sessions",
    responses((status = 204, description = "The session is gone.")),
)]
async fn delete_session(target: ResourceTarget) -> Result<Response, Problem> {
    target.delete::<Session>().await
}
