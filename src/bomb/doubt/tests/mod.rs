//! The slips and their weights, held to the tables in docs/doubt.md and to plain enumeration.

mod bombs;
mod decks;

use serde_json::Value;

use crate::bomb::{Draft, Report};
use crate::http::request::Request;
use crate::http::request::report::DiagnoseRequest;
use crate::testing::read;
use crate::testing::recorded::{example, merged};

/// The rules' example with some fields given otherwise, and a report of one round.
fn request(more: Value) -> (Draft, Report) {
    let reported = merged(&example(), serde_json::json!({"outcome": "lost", "as_advised": true}));
    let request = read(&merged(&reported, more), DiagnoseRequest::read).unwrap();
    (request.draft, request.report)
}

#[track_caller]
fn assert_weighs(weight: f64, expected: f64) {
    assert!((weight / expected - 1.0).abs() < 1e-9, "{weight} is not {expected}");
}
