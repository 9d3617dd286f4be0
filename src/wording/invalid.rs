//! What is wrong with a request, field by field.

use serde::Serialize;
use utoipa::ToSchema;

use super::reading::{Pointer, explain};
use crate::parse::Doubt;

/// What is wrong with one field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct FieldError {
    /// A top-level field, as the API names it; an unknown one as it was typed.
    pub field: String,
    /// What kind of fault it is, for programs. Later releases may add codes.
    #[schema(example = "not_a_port")]
    pub code: &'static str,
    pub detail: String,
    #[serde(flatten)]
    pub pointer: Pointer,
}

impl FieldError {
    pub fn new(field: &str, detail: impl Into<String>) -> Self {
        let (field, detail) = (field.into(), detail.into());
        Self { field, code: "invalid_input", detail, pointer: Pointer::default() }
    }

    pub fn of_doubt(field: &str, doubt: &Doubt) -> Self {
        let (code, detail) = explain(doubt);
        Self { field: field.into(), code, detail, pointer: Pointer::new(doubt) }
    }
}

/// Everything that is wrong with a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(pub Vec<FieldError>);

impl Invalid {
    pub fn new(field: &str, detail: impl Into<String>) -> Self {
        Self(vec![FieldError::new(field, detail)])
    }
}
