//! The service's HTTP face. Imports point one way: `routes`, `server`, `protocol`, `request`.

mod protocol;
pub mod request;
mod routes;
mod server;

use std::time::Duration;

pub use routes::openapi::document as openapi;
pub use routes::read::{ReadRequest, ReadingReply};
pub use server::{App, Guard, GuardSettings, ServerSettings, Stop, duration, listen, serve};

use crate::service::Repository;

/// Every route, behind the server's stages.
pub fn app(repository: Repository, guard: Guard, body_timeout: Duration) -> App {
    App::new(routes::all(), repository, guard, body_timeout)
}
