//! Requests: a body and a query become fields, and the fields become typed values. The OpenAPI
//! schema of a request comes from running its reader, so the two cannot differ.

pub mod bets;
pub mod body;
pub mod bomb;
mod canonical;
pub mod cards;
pub mod casino;
mod fields;
mod format;
pub mod inputs;
mod message;
mod reader;
pub mod report;
pub mod scalar;
pub mod schema;
mod seen;
pub mod session;
#[cfg(test)]
mod tests;
mod value;
pub mod working;

pub use body::RawRequest;
pub use fields::{Fields, Request, summary};
pub use format::Format;
pub use message::ChatMessage;
pub use reader::{ConstReader, Field, Reader, Shape};
pub use value::{MAX_DEPTH, Unreadable, Value};

use crate::parse::Doubts;
pub use crate::wording::{FieldError, Invalid};

/// A value, or a sentence that tells its writer what is wrong with it.
pub type ParseResult<T> = Result<T, String>;

/// The result of a reader that also reports doubts. The value may be absent if a doubt is a refusal.
type ParsedWithDoubts<T> = ParseResult<(Option<T>, Doubts)>;
