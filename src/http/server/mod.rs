//! From a socket to a handler and back. `accept` takes the connections, and `app` has the stages
//! that each request goes through.

mod accept;
mod app;
mod connections;
mod guard;
mod large_answer;
mod metrics;
mod request_id;
mod router;
mod settings;
mod state;

pub use accept::{Stop, listen, serve};
pub use app::App;
pub use guard::{Guard, GuardSettings};
pub use router::Routes;
pub use settings::{ServerSettings, duration};
pub use state::AppState;
