//! Requests: a body and a query become fields, and the fields become typed values. The OpenAPI
//! schema of a request comes from running its reader, so the two cannot differ.

pub mod bets;
pub mod body;
pub mod bomb;
mod canonical;
pub mod cards;
pub mod casino;
mod document;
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

pub use body::Sent;
pub use document::Request;
pub use fields::Fields;
pub use format::Format;
pub use message::ChatMessage;
pub use reader::{Field, Notation, Reader, Shape};
pub use value::{MAX_DEPTH, Unreadable, Value};

pub use crate::wording::{FieldError, Invalid};

/// A value, or a sentence that tells its writer what is wrong with it.
pub type ParseResult<T> = Result<T, String>;
