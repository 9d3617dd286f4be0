//! A casino table in a channel: one route that takes whatever its players type.

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::shoes::ShoeReply;
use crate::document_request;
use crate::http::protocol::channel::{
    ChannelPath, ChannelTarget, MessageResult, QuietQuery, with_recovery_hint,
};
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::route::RouteOptions;
use crate::http::protocol::{reply, versioned};
use crate::http::request::{self, ChatMessage, Fields, Format, Request};
use crate::parse;
use crate::service::{Precondition, TableMessage, TableRecord, person};
use crate::table::{Participant, TableCommand, TableQuery};

pub fn register(routes: Routes) -> Routes {
    let options = RouteOptions::API.text_format().store();
    routes.documented(options, routes!(say_at_table, get_table, forget_table))
}

struct TableRequest {
    message: TableMessage,
    quiet: bool,
}

document_request!(
    TableRequest,
    "TableMessage",
    "One message, as a person typed it. `seed` is for a shoe that the message begins, and the table \
    then shows it."
);

impl Request for TableRequest {
    const TAKES_ANY_TEXT: bool = true;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (sent, seed) = (ChatMessage::read(fields), request::casino::seed(fields));
        let sent = sent?;
        let (command, id) = (parse::table::read(&sent.text), sent.message_hash());
        let person = person(sent.author, sent.name.as_deref());
        Some(Self { message: TableMessage { person, command, id, seed }, quiet: sent.quiet })
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Table)]
struct TableReply<'a> {
    /// What was done, fit to post as it is.
    message: &'a str,
    result: MessageResult,
    /// The shoe without its history, or null before the first. Its seats are named by `author`. Its
    /// `id` changes with each shoe, and opens nothing on the shoe routes.
    #[schema(required)]
    shoe: Option<ShoeReply>,
    /// Those who have bet here, best first.
    standings: Vec<Standing<'a>>,
}

/// One person's rounds at a table, across its shoes.
#[derive(Serialize, ToSchema)]
struct Standing<'a> {
    /// Null for the player whose messages have no `author`.
    #[schema(required)]
    author: Option<&'a str>,
    /// The last `name` that was sent for them. Unlike `message`, it may hold markup.
    #[schema(required)]
    name: Option<&'a str>,
    net_cents: i64,
}

impl<'a> From<&'a Participant> for Standing<'a> {
    fn from(Participant { person, net_cents, .. }: &'a Participant) -> Self {
        let (author, name) = (person.author.as_deref(), person.name.as_deref());
        Self { author, name, net_cents: *net_cents }
    }
}

async fn answer(
    target: &ChannelTarget<TableRecord>,
    TableRequest { message, quiet }: TableRequest,
    precondition: &Precondition,
    format: Format,
) -> Result<Response, Problem> {
    let said = target.channel().say(&message, precondition).await;
    let (answer, table) = said.map_err(|failure| with_recovery_hint(failure, "new shoe"))??;
    let result = match (answer.has_acted, answer.is_ignored) {
        (true, _) => MessageResult::Acted,
        (false, true) => MessageResult::Ignored,
        (false, false) => MessageResult::Answered,
    };
    let body = result.silence(quiet).unwrap_or_else(|| match format {
        Format::Text => reply::text(answer.text),
        Format::Json => reply::json(&TableReply {
            message: &answer.text,
            result,
            shoe: table.value.shoe.as_ref().map(|shoe| ShoeReply::new(&table, shoe)),
            standings: table.value.roster.standings().into_iter().map(Into::into).collect(),
        }),
    });
    Ok(versioned::current(&table, body))
}

/// Say something at a casino table
///
/// The body is the message as it was typed, or JSON. Each `author` has a seat and a standing. Whatever
/// a person can type is acted on, answered or ignored, and `result` says which. Send `help` for the
/// commands.
#[utoipa::path(
    post, path = "/v1/casino/chats/{key}", tag = "tables", params(ChannelPath, QuietQuery),
    request_body(content(
        (TableRequest = "application/json", example = json!({"text": "25 on banker", "author": "1001", "name": "Ann", "seed": 7})),
        (String = "text/plain", example = "deal"),
    )),
    responses(
        (status = 200, description = "What to post.", body = TableReply),
        (status = 204, description = "With `quiet`: the message was ignored."),
    ),
)]
async fn say_at_table(
    target: ChannelTarget<TableRecord>,
    format: Format,
    Input(request): Input<TableRequest>,
) -> Result<Response, Problem> {
    answer(&target, request, &target.precondition, format).await
}

/// Where a casino table stands
///
/// A key that nobody has written to is an empty table.
#[utoipa::path(
    get, path = "/v1/casino/chats/{key}", tag = "tables", params(ChannelPath),
    responses((status = 200, description = "As for the message `status`.", body = TableReply)),
)]
async fn get_table(
    target: ChannelTarget<TableRecord>,
    format: Format,
    _: Input<()>,
) -> Result<Response, Problem> {
    let command = TableCommand::Ask(TableQuery::Status);
    let message = TableMessage { person: person(None, None), command, id: None, seed: None };
    answer(&target, TableRequest { message, quiet: false }, &Precondition::Any, format).await
}

/// Forget a casino table
#[utoipa::path(
    delete, path = "/v1/casino/chats/{key}", tag = "tables", params(ChannelPath),
    responses((status = 204, description = "The table, its shoe and its standings are gone.")),
)]
async fn forget_table(target: ChannelTarget<TableRecord>) -> Result<Response, Problem> {
    target.forget().await
}
