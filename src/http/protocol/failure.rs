//! What a caller is told when the store does not do as it is asked.

use super::idempotency;
use super::problem::{Code, Problem};
use crate::http::request::Invalid;
use crate::service::{Failure, Stale};
use crate::store::StoreError;

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        let (code, detail) = match failure {
            Failure::NotFound => {
                return Self::new(
                    Code::NotFound,
                    "Nothing has this id. It may have expired; start again.",
                );
            }
            Failure::KeyReused => {
                let detail = "This key was used for another request. Give each its own.";
                return Invalid::new(idempotency::FIELD, detail).into();
            }
            Failure::Busy => (
                Code::Busy,
                "Too many earlier requests are still running, and nothing was changed. Try again in a second.",
            ),
            Failure::Store(StoreError::Full) => (
                Code::StoreFull,
                "The service holds as much as it may, and nothing was changed. /v1/solve still answers.",
            ),
            Failure::Store(StoreError::OutcomeUnknown(_)) => (
                Code::OutcomeUnknown,
                "The store did not say whether it took this change. Read the current state before sending it again.",
            ),
            Failure::NewerFormat(_) => (
                Code::NewerFormat,
                "A newer release of the service wrote this, and this one cannot read it.",
            ),
            Failure::Damaged | Failure::Store(StoreError::Damaged(_)) => (
                Code::Damaged,
                "What is stored for this is damaged, and nothing was changed. Start again.",
            ),
            Failure::Store(StoreError::Unavailable(_))
            | Failure::Contended
            | Failure::Randomness(_) => (
                Code::StoreUnavailable,
                "The store is not available, and nothing was changed. /v1/solve still answers.",
            ),
        };
        Self::new(code, detail).caused_by(failure)
    }
}

impl From<Stale> for Problem {
    fn from(Stale(version): Stale) -> Self {
        let detail = format!(
            "That was meant for another version, so nothing was changed. This is version {version}."
        );
        Self::new(Code::StaleVersion, detail)
    }
}
