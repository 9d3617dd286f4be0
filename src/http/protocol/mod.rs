//! What all routes speak: problems, extractors, versions, and what a route declares of itself.

pub mod body;
pub mod caller;
pub mod channel;
pub mod context;
mod failure;
pub mod idempotency;
pub mod input;
pub mod problem;
pub mod reply;
pub mod route;
pub mod versioned;
