//! One route that takes whatever a person types.

use std::sync::Arc;

use axum::extract::{FromRef, FromRequestParts};
use axum::http::request::Parts;
use axum::response::Response;
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use super::sessions::SessionReply;
use crate::chat::{Command, Need, Question};
use crate::http::protocol::caller::Caller;
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::route::{PathParams, RouteOptions};
use crate::http::protocol::{reply, versioned};
use crate::http::request::{ChatMessage, Format, Invalid};
use crate::http::server::Shared;
use crate::service::{ChatAnswer, ChatStore, Id, Precondition, Repository, Stale};
use crate::wording::conversation;

const LONGEST_KEY: usize = 200;

pub fn register(routes: Routes) -> Routes {
    routes.documented(RouteOptions::API.text_format().store(), routes!(say, get_chat, forget_chat))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Chat)]
struct ChatReply {
    /// What was done and what to do next, fit to post as it is.
    message: String,
    /// The fields that the next bet waits for. The message asks for them.
    needs: Vec<Need>,
    /// Null until the inputs are all there. Its id works on the session routes too.
    #[schema(required)]
    session: Option<SessionReply>,
}

#[derive(IntoParams)]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
#[into_params(parameter_in = Path)]
struct ChatPath {
    /// Your own name for the conversation, such as a channel's id. Each API token has its own keys.
    #[param(min_length = 1, max_length = 200, example = "channel-1")]
    key: String,
}

/// The chat that the path names for this caller, and the versions that `If-Match` allows.
struct ChatTarget {
    repository: Arc<Repository>,
    id: Id,
    precondition: Precondition,
}

impl FromRequestParts<Shared> for ChatTarget {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, shared: &Shared) -> Result<Self, Problem> {
        let Ok(params) = PathParams::from_request_parts(parts, shared).await;
        let key = params.get("key").filter(|key| key.chars().count() <= LONGEST_KEY).ok_or_else(
            || Invalid::new("key", format!("Give 1 to {LONGEST_KEY} characters of UTF-8 text.")),
        )?;
        let Ok(caller) = Caller::from_request_parts(parts, shared).await;
        Ok(Self {
            repository: Arc::from_ref(shared),
            id: caller.id_for("chat", key.as_bytes()),
            precondition: versioned::precondition(&parts.headers),
        })
    }
}

impl ChatTarget {
    fn store(&self) -> ChatStore<'_> {
        ChatStore::new(&self.repository, self.id)
    }
}

impl From<Stale> for Problem {
    fn from(Stale(version): Stale) -> Self {
        versioned::stale(version)
    }
}

fn answer(ChatAnswer { turn, session }: ChatAnswer, format: Format) -> Response {
    let outlook = session.as_ref().map(|session| session.value.outlook());
    let needs = turn.after.needs(outlook.as_ref());
    let message = conversation::reply(&turn, outlook.as_ref());
    let body = match format {
        Format::Text => reply::text(message),
        Format::Json => {
            let session = session
                .zip(outlook)
                .map(|(session, outlook)| SessionReply::with_outlook(&session, outlook, false));
            reply::json(&ChatReply { message, needs, session })
        }
    };
    versioned::at_version(turn.version, body)
}

/// Say something in a chat
///
/// The body is the message as it was typed, or JSON. Whatever a person can type gets 200, and a
/// message that cannot be placed changes nothing. Send `help` for the commands.
#[utoipa::path(
    post, path = "/v1/chats/{key}", tag = "chats", params(ChatPath),
    request_body(content(
        (ChatMessage = "application/json", example = json!({"text": "AB3CD7 dvi rj parallel serial 25-5000 red"})),
        (String = "text/plain", example = "struck J 9 vs 2 A"),
    )),
    responses((status = 200, description = "What to post.", body = ChatReply)),
)]
async fn say(
    chat: ChatTarget,
    format: Format,
    Input(message): Input<ChatMessage>,
) -> Result<Response, Problem> {
    let message_id = message.message_id.map(|id| Id::hash_of([id.as_bytes()]).short());
    let said = chat.store().say(&message.command, message_id, &chat.precondition).await??;
    Ok(answer(said, format))
}

/// Where a chat stands
///
/// A key that nobody has written to is an empty chat.
#[utoipa::path(
    get, path = "/v1/chats/{key}", tag = "chats", params(ChatPath),
    responses((status = 200, description = "As for the message `again`.", body = ChatReply)),
)]
async fn get_chat(chat: ChatTarget, format: Format, _: Input<()>) -> Result<Response, Problem> {
    let again = Command::Ask(Question::Again);
    Ok(answer(chat.store().say(&again, None, &Precondition::Any).await??, format))
}

/// Forget a chat
#[utoipa::path(
    delete, path = "/v1/chats/{key}", tag = "chats", params(ChatPath),
    responses((status = 204, description = "The chat and its session are gone.")),
)]
async fn forget_chat(chat: ChatTarget) -> Result<Response, Problem> {
    chat.store().forget(&chat.precondition).await??;
    Ok(versioned::deleted())
}
