//! The body of a message in a channel, at the module's chat or at a casino table.

use super::scalar::{FLAG, lines, text};
use super::{Fields, ParseResult, Request, Shape, Value};
use crate::document_request;
use crate::service::Id;

const LONGEST_ID: usize = 200;

#[derive(Clone, Debug)]
pub struct ChatMessage {
    pub text: String,
    pub message_id: Option<String>,
    pub author: Option<String>,
    pub name: Option<String>,
    pub quiet: bool,
}

document_request!(ChatMessage, "ChatMessage", "One message, as a person typed it.");

impl Request for ChatMessage {
    const TAKES_ANY_TEXT: bool = true;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let typed = Shape::Text
            .read_by(|value| Ok(lines(value, "the message as text")?.into_owned()))
            .about("With none, the answer says where the chat stands.");
        let message_id = Shape::Text.read_by(id).about(
            "The chat service's own id for the message, at most 200 characters. A message whose id \
            was seen lately changes nothing, and gets the same answer.",
        );
        let author = Shape::Text
            .read_by(id)
            .about("Your id for who wrote it, at most 200 characters. The module's chat stores only a hash.");
        let name = Shape::Text
            .read_by(|name| Ok(text(name, "the name as text")?.into_owned()))
            .about("What a casino table calls the author. It keeps the first 64 characters.");
        let quiet = FLAG.about("Answer an ignored message with 204. It may go in the query.");
        Some(Self {
            text: fields.optional("text", typed).unwrap_or_default(),
            message_id: fields.optional("message_id", message_id),
            author: fields.optional("author", author),
            name: fields.optional("name", name),
            quiet: fields.optional("quiet", quiet).unwrap_or_default(),
        })
    }
}

impl ChatMessage {
    /// The hash under which the message's id is stored.
    pub fn message_hash(&self) -> Option<u64> {
        self.message_id.as_deref().map(hash)
    }

    /// The hash under which its author is stored.
    pub fn author_hash(&self) -> Option<u64> {
        self.author.as_deref().map(hash)
    }
}

fn hash(id: &str) -> u64 {
    Id::hash_of([id.as_bytes()]).short()
}

fn id(value: Value<'_>) -> ParseResult<String> {
    let wanted = format!("text or a number, of at most {LONGEST_ID} characters");
    let id = text(value, &wanted)?;
    if id.chars().count() > LONGEST_ID { Err(format!("Give {wanted}.")) } else { Ok(id.into()) }
}
