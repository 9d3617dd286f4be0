//! Whether a caller wants JSON or a chat message.

use utoipa::ToSchema;

use super::scalar::choice;
use super::{Invalid, Value};
use crate::parse::text::is_named;

/// The query's field that overrides `Accept`.
pub(super) const FIELD: &str = "format";

/// Whether an answer is JSON or a chat message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ToSchema)]
#[schema(rename_all = "snake_case")]
pub enum Format {
    Json,
    Text,
}

impl Format {
    /// `accept` holds each line of that header.
    pub fn wanted<'a>(
        query: &str,
        accept: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Invalid> {
        let mut pairs = form_urlencoded::parse(query.as_bytes());
        match pairs.find(|(name, value)| is_named(name, FIELD) && !value.trim().is_empty()) {
            Some((_, value)) => {
                choice(Value::Text(value), &[("json", Self::Json), ("text", Self::Text)])
                    .map_err(|detail| Invalid::new(FIELD, detail))
            }
            None => {
                let mut accept = accept.into_iter().peekable();
                let first = accept.next().unwrap_or("*/*");
                if first == "*/*" && accept.peek().is_none() {
                    return Ok(Self::Json);
                }
                let accept = &accept.fold(first.to_owned(), |all, line| all + "," + line);
                let text = preference(accept, ["text/*", "text/plain"]);
                let prefers_text = text.0 > 0.0
                    && text > preference(accept, ["application/*", "application/json"]);
                Ok(if prefers_text { Self::Text } else { Self::Json })
            }
        }
    }
}

/// The weight that `Accept` gives a type by the most exact range that covers it, and how exact
/// that range is.
fn preference(accept: &str, [family, exact]: [&str; 2]) -> (f32, usize) {
    let ranges = accept.split(',').filter_map(|range| {
        let mut parts = range.split(';').map(str::trim);
        let name = parts.next()?;
        let exactness =
            ["*/*", family, exact].iter().position(|known| known.eq_ignore_ascii_case(name))?;
        let weight =
            parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok());
        Some((weight.unwrap_or(1.0), exactness))
    });
    ranges.max_by_key(|(_, exactness)| *exactness).unwrap_or_default()
}
