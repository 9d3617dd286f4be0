//! What the tests beside each module share. The tests through HTTP are in `tests/api`.

#[path = "../tests/api/recorded.rs"]
pub mod recorded;

use serde_json::{Value, json};

use crate::bomb::{Deck, Placement, Setup};
use crate::http::request::bomb::SolveRequest;
use crate::http::request::{self, Fields, Request};

/// Reads a request as a route would. An error is its `field: detail` lines.
pub fn read<T>(
    request: &Value,
    reader: impl FnOnce(&mut Fields<'_>) -> Option<T>,
) -> Result<T, String> {
    read_raw(&request.to_string(), "", reader)
}

pub fn read_raw<T>(
    body: &str,
    query: &str,
    reader: impl FnOnce(&mut Fields<'_>) -> Option<T>,
) -> Result<T, String> {
    let fields = Fields::new(request::Value::parse(body).unwrap(), query);
    fields.and_then(|fields| fields.read(reader)).map_err(|invalid| {
        let lines = invalid.0.iter().map(|error| format!("{}: {}", error.field, error.detail));
        lines.collect::<Vec<_>>().join("\n")
    })
}

pub fn table(request: &Value) -> (Setup, Deck) {
    read(request, located).unwrap()
}

pub fn located(fields: &mut Fields<'_>) -> Option<(Setup, Deck)> {
    SolveRequest::read(fields).map(|request| (request.setup, request.deck))
}

pub fn placement(fields: &mut Fields<'_>) -> Option<Placement> {
    fields.required("bets", "Give the bets.", request::bets::PLACEMENT)
}

/// A value as the API shows it.
pub fn shown(value: impl serde::Serialize) -> Value {
    json!(value)
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, String>, naming: &str) {
    match result {
        Ok(_) => panic!("taken, where an error with {naming:?} was expected"),
        Err(error) => assert!(error.contains(naming), "{error:?} does not say {naming:?}"),
    }
}
