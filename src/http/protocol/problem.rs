//! Errors, as RFC 9457 problem documents.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::http::header::{
    CACHE_CONTROL, CONNECTION, CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE,
};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;
use utoipa::openapi::Ref;

use super::reply;
use crate::http::request::body::BadRequest;
use crate::http::request::{FieldError, Invalid, MAX_DEPTH, Unreadable, summary};
use crate::parse::text::quote;
use crate::wording::chat;

pub const PROBLEM_JSON: &str = "application/problem+json";

/// What went wrong, for programs. A code never changes its meaning; later releases may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ProblemCode)]
pub enum Code {
    UnreadableBody,
    NestedTooDeeply,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    BodyTimeout,
    NeedsNewDeck,
    Disarmed,
    NothingToUndo,
    TooManyChanges,
    InsuranceOpen,
    NoInsuranceOpen,
    ShoeFinished,
    StaleVersion,
    BodyTooLarge,
    InvalidInput,
    RateLimited,
    InternalError,
    StoreUnavailable,
    StoreFull,
    OutcomeUnknown,
    NewerFormat,
    TableFull,
    NoSuchSeat,
    Busy,
    ShuttingDown,
    Damaged,
    UnsupportedMediaType,
    RoundOpen,
}

impl Code {
    pub fn status(self) -> StatusCode {
        match self {
            Self::UnreadableBody | Self::NestedTooDeeply => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::NotFound | Self::NoSuchSeat => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::BodyTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::NeedsNewDeck
            | Self::Disarmed
            | Self::NothingToUndo
            | Self::TooManyChanges
            | Self::InsuranceOpen
            | Self::NoInsuranceOpen
            | Self::RoundOpen
            | Self::ShoeFinished
            | Self::TableFull => StatusCode::CONFLICT,
            Self::StaleVersion => StatusCode::PRECONDITION_FAILED,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnsupportedMediaType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::InvalidInput => StatusCode::UNPROCESSABLE_ENTITY,
            Self::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Self::InternalError => StatusCode::INTERNAL_SERVER_ERROR,
            Self::StoreUnavailable
            | Self::StoreFull
            | Self::OutcomeUnknown
            | Self::NewerFormat
            | Self::Busy
            | Self::ShuttingDown
            | Self::Damaged => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// An error, as RFC 9457 describes it.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemBody {
    /// `urn:baccarat-solver:` and the code.
    #[serde(rename = "type")]
    kind: String,
    title: &'static str,
    status: u16,
    code: Code,
    /// Fit to show a player as it is.
    detail: String,
    /// For bad input, every bad field.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<FieldError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = session_schema)]
    session: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = shoe_schema)]
    shoe: Option<Box<RawValue>>,
    /// For the log alone.
    #[serde(skip)]
    cause: Option<String>,
}

fn session_schema() -> Ref {
    state_schema("Session")
}

fn shoe_schema() -> Ref {
    state_schema("Shoe")
}

fn state_schema(name: &str) -> Ref {
    let mut schema = Ref::from_schema_name(name);
    schema.description = format!("With 409 and 412, the {} as it is now.", name.to_lowercase());
    schema
}

/// A handler's error.
#[derive(Clone, Serialize)]
pub struct Problem(Box<ProblemBody>);

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let name = serde_json::to_value(code).unwrap_or_default();
        Self(Box::new(ProblemBody {
            kind: format!("urn:baccarat-solver:{}", name.as_str().unwrap_or_default()),
            title: code.status().canonical_reason().unwrap_or_default(),
            status: code.status().as_u16(),
            code,
            detail: detail.into(),
            errors: Vec::new(),
            session: None,
            shoe: None,
            cause: None,
        }))
    }

    pub fn no_such_path() -> Self {
        Self::new(Code::NotFound, "There is nothing at this path. See /docs.")
    }

    pub fn internal() -> Self {
        Self::new(Code::InternalError, "Something went wrong in the service.")
    }

    /// Adds what the log should say, which the caller is not told.
    pub fn caused_by(mut self, cause: impl ToString) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    pub fn set_session(&mut self, session: &impl Serialize) {
        self.0.session = to_raw_value(session).ok();
    }

    pub fn set_shoe(&mut self, shoe: &impl Serialize) {
        self.0.shoe = to_raw_value(shoe).ok();
    }

    /// The answer to a request whose body may not have been read to its end. The rest would be in
    /// the way of a next request, so a proxy is told to send none.
    pub fn leaving_unread(self, body: &Body) -> Response {
        ((!body.is_end_stream()).then_some([(CONNECTION, "close")]), self).into_response()
    }

    /// Whether the problem is with the state of a session or shoe, which it should then carry.
    pub fn is_about_state(&self) -> bool {
        matches!(self.0.code.status(), StatusCode::CONFLICT | StatusCode::PRECONDITION_FAILED)
    }
}

impl IntoResponse for Problem {
    /// The document rides along, for [`finish`].
    fn into_response(self) -> Response {
        let mut response = reply::json(&self.0);
        *response.status_mut() = self.0.code.status();
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(PROBLEM_JSON));
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        match self.0.code {
            Code::Unauthorized => {
                headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
            }
            // The limit is a rate for each second, so a second's wait is always enough.
            Code::RateLimited | Code::StoreUnavailable | Code::Busy => {
                headers.insert(RETRY_AFTER, 1.into())
            }
            _ => None,
        };
        response.extensions_mut().insert(Arc::<ProblemBody>::from(self.0));
        response
    }
}

/// If a response is a problem, logs its cause, and makes it a chat message for a caller that wants
/// one. This is done in one place because problems come from every layer.
pub fn finish(response: &mut Response, as_chat: bool, request_id: &str, route: &str) {
    let Some(problem) = response.extensions_mut().remove::<Arc<ProblemBody>>() else { return };
    if let Some(cause) = &problem.cause {
        tracing::warn!(request_id, route, cause, "request failed");
    }
    if as_chat {
        let (chat, body) =
            reply::text(chat::problem(&problem.detail, &problem.errors)).into_parts();
        response.headers_mut().remove(CONTENT_LENGTH);
        response.headers_mut().extend(chat.headers);
        *response.body_mut() = body;
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        let mut problem = Self::new(Code::InvalidInput, summary(&invalid));
        problem.0.errors = invalid.0;
        problem
    }
}

impl From<Unreadable> for Problem {
    fn from(why: Unreadable) -> Self {
        let (code, detail) = match why {
            Unreadable::NotText => (Code::UnreadableBody, "The body is not UTF-8 text.".into()),
            Unreadable::Compressed(coding) => (
                Code::UnsupportedMediaType,
                format!("The body is compressed, as {}. Send it uncompressed.", quote(&coding)),
            ),
            Unreadable::UnknownCharset(label) => (
                Code::UnsupportedMediaType,
                format!("The charset {} is not known. Send UTF-8.", quote(&label)),
            ),
            Unreadable::BrokenMultipart => (
                Code::UnreadableBody,
                "The body is not the multipart form that its type says.".into(),
            ),
            Unreadable::TooDeep => (
                Code::NestedTooDeeply,
                format!("The body nests more than {MAX_DEPTH} levels deep."),
            ),
            Unreadable::Syntax(fault) => {
                (Code::UnreadableBody, format!("The body is not JSON: {fault}."))
            }
        };
        let mut problem = Self::new(code, detail.clone());
        problem.0.errors = Invalid::new("body", detail).0;
        problem
    }
}

impl From<BadRequest> for Problem {
    fn from(bad: BadRequest) -> Self {
        match bad {
            BadRequest::Unreadable(why) => why.into(),
            BadRequest::Invalid(invalid) => invalid.into(),
        }
    }
}
