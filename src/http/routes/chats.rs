//! One route that takes whatever a person types.

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::sessions::SessionReply;
use crate::bomb::{Color, Limits, Outlook, Status};
use crate::chat::{Chat, ChatState, Command, Effect, Need, Origin, Query, Question, Reason, Turn};
use crate::http::protocol::channel::{
    ChannelPath, ChannelTarget, MessageResult, QuietQuery, with_recovery_hint,
};
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::route::RouteOptions;
use crate::http::protocol::{reply, versioned};
use crate::http::request::{ChatMessage, Format};
use crate::parse::command;
use crate::service::{ChatAnswer, Precondition};
use crate::wording::conversation::{self, ChatChoice};

pub fn register(routes: Routes) -> Routes {
    routes.documented(RouteOptions::API.text_format().store(), routes!(say, get_chat, forget_chat))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Chat)]
struct ChatReply {
    /// What was done and what to do next, fit to post as it is.
    message: String,
    result: MessageResult,
    /// Up to four, with `asked`, or after an action that had a second reading.
    choices: Vec<ChatChoice>,
    /// The fields that the next bet waits for. The message asks for them.
    needs: Vec<Need>,
    /// The modules of this bomb, oldest first.
    modules: Vec<ModuleReply>,
    /// The current module, or null until its inputs are all there. Its id works on the session
    /// routes too. An open question leaves it as it was, so with `asked` do not show its bet.
    #[schema(required)]
    session: Option<SessionReply>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ChatModule)]
struct ModuleReply {
    /// From 1. The message `module 1` goes back to it.
    number: u32,
    limits: Limits,
    color: Color,
    status: Status,
}

/// `current` is the current module's outlook, if there is such a module.
fn modules(state: &ChatState, current: Option<&Outlook>) -> Vec<ModuleReply> {
    let reply = |number, Outlook { setup, status, .. }: &Outlook| ModuleReply {
        number,
        limits: setup.limits,
        color: setup.color,
        status: *status,
    };
    let number_current = state.current_module().map(|module| module.number);
    let modules = state.modules.iter().map(|module| match current {
        Some(outlook) if number_current == Some(module.number) => reply(module.number, outlook),
        _ => reply(module.number, &state.caught_up(module).outlook()),
    });
    modules.collect()
}

fn result(turn: &Turn) -> MessageResult {
    match turn.effect {
        Effect::Acted(_) => MessageResult::Acted,
        Effect::Nothing(Reason::Chatter) => MessageResult::Ignored,
        Effect::Nothing(Reason::Query(Query::Help)) => MessageResult::Answered,
        _ if turn.question.as_ref().is_some_and(Question::is_pending) => MessageResult::Asked,
        Effect::Asked | Effect::Nothing(_) => MessageResult::Answered,
    }
}

fn answer(ChatAnswer { turn, session }: ChatAnswer, format: Format, quiet: bool) -> Response {
    let (state, result) = (turn.after(), result(&turn));
    let body = result.silence(quiet).unwrap_or_else(|| {
        let outlook = session.as_ref().map(|session| session.value.outlook());
        let message = conversation::reply(&turn, outlook.as_ref());
        if format == Format::Text {
            return reply::text(message);
        }
        let has_choices = matches!(result, MessageResult::Acted | MessageResult::Asked);
        let question = turn.question.as_ref().filter(|_| has_choices);
        reply::json(&ChatReply {
            message,
            result,
            choices: question.map(|it| conversation::choices(it, state)).unwrap_or_default(),
            needs: state.needs(outlook.as_ref()),
            modules: modules(state, outlook.as_ref()),
            session: session
                .zip(outlook)
                .map(|(session, outlook)| SessionReply::with_outlook(&session, outlook, false)),
        })
    });
    versioned::at_version(turn.version, body)
}

/// Say something in a chat
///
/// The body is the message as it was typed, or JSON. Whatever a person can type is acted on,
/// answered, asked about or ignored, and `result` says which. Send `help` for the commands.
#[utoipa::path(
    post, path = "/v1/chats/{key}", tag = "chats", params(ChannelPath, QuietQuery),
    request_body(content(
        (ChatMessage = "application/json", example = json!({"text": "AB3CD7 dvi rj parallel 25-5000 red", "author": "ann"})),
        (String = "text/plain", example = "struck J 9 vs 2 A"),
    )),
    responses(
        (status = 200, description = "What to post.", body = ChatReply),
        (status = 204, description = "With `quiet`: the message was ignored."),
    ),
)]
async fn say(
    chat: ChannelTarget<Chat>,
    format: Format,
    Input(message): Input<ChatMessage>,
) -> Result<Response, Problem> {
    let origin = Origin { message_id: message.message_hash(), author: message.author_hash() };
    let command = command::read(&message.text);
    let said = chat.channel().say(&command, origin, &chat.precondition).await;
    Ok(answer(said.map_err(|failure| with_recovery_hint(failure, "new"))??, format, message.quiet))
}

/// Where a chat stands
///
/// A key that nobody has written to is an empty chat.
#[utoipa::path(
    get, path = "/v1/chats/{key}", tag = "chats", params(ChannelPath),
    responses((status = 200, description = "As for the message `again`.", body = ChatReply)),
)]
async fn get_chat(
    chat: ChannelTarget<Chat>,
    format: Format,
    _: Input<()>,
) -> Result<Response, Problem> {
    let again = Command::Ask(Query::Again);
    let said = chat.channel().say(&again, Origin::default(), &Precondition::Any).await;
    Ok(answer(said.map_err(|failure| with_recovery_hint(failure, "new"))??, format, false))
}

/// Forget a chat
#[utoipa::path(
    delete, path = "/v1/chats/{key}", tag = "chats", params(ChannelPath),
    responses((status = 204, description = "The chat and its sessions are gone.")),
)]
async fn forget_chat(chat: ChannelTarget<Chat>) -> Result<Response, Problem> {
    chat.forget().await
}
