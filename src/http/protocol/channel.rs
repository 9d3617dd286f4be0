//! What the routes that sit in a channel share: the key in the path, and `result` and `quiet`.

use std::marker::PhantomData;
use std::sync::Arc;

use axum::extract::{FromRef, FromRequestParts};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

use super::caller::Caller;
use super::context::RequestContext;
use super::problem::{Code, Problem};
use super::versioned;
use crate::http::request::Invalid;
use crate::service::{Channel, Conversation, Failure, Id, Precondition, Repository};

const LONGEST_KEY: usize = 200;

/// The path's parameter, for the OpenAPI document.
#[derive(IntoParams)]
#[expect(dead_code, reason = "the extractor takes the value")]
#[into_params(parameter_in = Path)]
pub struct ChannelPath {
    /// Your own name for the conversation, such as a channel's id. Each API token has its own keys.
    #[param(min_length = 1, max_length = 200, example = "channel-1")]
    pub key: String,
}

/// The query's parameter, for the OpenAPI document.
#[derive(IntoParams)]
#[expect(dead_code, reason = "the message's reader takes the value")]
#[into_params(parameter_in = Query)]
pub struct QuietQuery {
    /// Answer an ignored message with 204 and no body.
    pub quiet: Option<bool>,
}

/// The conversation that the path names for this caller, and the versions that `If-Match` allows.
pub struct ChannelTarget<T> {
    repository: Arc<Repository>,
    id: Id,
    pub precondition: Precondition,
    conversation: PhantomData<fn() -> T>,
}

impl<T: Conversation, S: Send + Sync> FromRequestParts<S> for ChannelTarget<T>
where
    Arc<Repository>: FromRef<S>,
{
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let params = &RequestContext::of(parts).params;
        let key = params.get("key").filter(|key| key.chars().count() <= LONGEST_KEY).ok_or_else(
            || Invalid::new("key", format!("Give 1 to {LONGEST_KEY} characters of UTF-8 text.")),
        )?;
        Ok(Self {
            repository: Arc::from_ref(state),
            id: Caller::of(parts).id_for(T::KIND, key.as_bytes()),
            precondition: versioned::precondition(&parts.headers),
            conversation: PhantomData,
        })
    }
}

impl<T: Conversation> ChannelTarget<T> {
    pub fn channel(&self) -> Channel<'_, T> {
        Channel::new(&self.repository, self.id)
    }

    /// Answers a `DELETE`.
    pub async fn forget(&self) -> Result<Response, Problem> {
        self.channel().forget(&self.precondition).await??;
        Ok(versioned::deleted())
    }
}

/// A record that cannot be read is an error that says how the channel can go on: with `command`.
pub fn with_recovery_hint(failure: Failure, command: &str) -> Problem {
    let code = match failure {
        Failure::Damaged => Code::Damaged,
        Failure::NewerFormat(_) => Code::NewerFormat,
        _ => return failure.into(),
    };
    let detail = format!("This chat's record cannot be read. Say {command} to start over.");
    Problem::new(code, detail).caused_by(failure)
}

/// What became of a message. `acted`: the game changed. `answered`: it was a question, or a command
/// that could not be carried out. `asked`: the service needs a choice. `ignored`: it was not meant
/// for the service, so a bot posts nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MessageResult {
    Acted,
    Answered,
    Asked,
    Ignored,
}

impl MessageResult {
    /// The whole answer, if the message is ignored and its sender asked for quiet.
    pub fn silence(self, quiet: bool) -> Option<Response> {
        (quiet && self == Self::Ignored).then(|| StatusCode::NO_CONTENT.into_response())
    }
}
