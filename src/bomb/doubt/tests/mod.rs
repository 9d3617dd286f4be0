//! The misreadings and their weights, held to the tables in docs/doubt.md and to plain enumeration.

mod bombs;
mod decks;

use serde_json::Value;

use crate::bomb::Draft;
use crate::bomb::tests::fixtures::{self, example};
use crate::testing::recorded::merged;

/// The rules' example, with some inputs replaced.
fn draft(more: Value) -> Draft {
    fixtures::draft(&merged(&example(), more))
}

#[track_caller]
fn assert_weighs(weight: f64, expected: f64) {
    assert!((weight / expected - 1.0).abs() < 1e-9, "{weight} is not {expected}");
}
