//! The body of a chat message: what was typed, as it is or as a field.

use super::scalar::{lines, text};
use super::{Fields, ParseResult, Request, Shape, Value};
use crate::chat::Command;
use crate::document_request;
use crate::parse::command;

const LONGEST_ID: usize = 200;

#[derive(Clone, Debug)]
pub struct ChatMessage {
    pub command: Command,
    pub message_id: Option<String>,
}

document_request!(ChatMessage, "ChatMessage", "One message, as a person typed it.");

impl Request for ChatMessage {
    const TAKES_ANY_TEXT: bool = true;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let typed = Shape::Text
            .read_by(|value| Ok(command::read(&lines(value, "the message as text")?)))
            .about("With none, the answer says where the chat stands.");
        let command = fields.optional("text", typed).unwrap_or_else(|| command::read(""));
        let about = "The chat service's own id for the message, at most 200 characters. A message \
            whose id was seen lately changes nothing, and gets the same answer.";
        let message_id =
            fields.optional("message_id", Shape::Text.read_by(message_id).about(about));
        Some(Self { command, message_id })
    }
}

fn message_id(value: Value<'_>) -> ParseResult<String> {
    let wanted = format!("text or a number, of at most {LONGEST_ID} characters");
    let id = text(value, &wanted)?;
    if id.chars().count() > LONGEST_ID { Err(format!("Give {wanted}.")) } else { Ok(id.into()) }
}
