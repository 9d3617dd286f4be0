//! The command line.

mod cli;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::cli::settings::{CliCommand, Settings};
use crate::cli::{environment, healthcheck, logging, signals};
use baccarat_solver::http;
use baccarat_solver::service::Repository;
use baccarat_solver::store::{self, Store};

/// The exit status of a backup that was made, but lacks some documents.
const INCOMPLETE: u8 = 3;

fn main() -> ExitCode {
    run(&Settings::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run(settings: &Settings) -> Result<ExitCode, Box<dyn Error>> {
    match &settings.command {
        Some(CliCommand::Backup { file }) => {
            if let Some(lost) = store::back_up(&settings.store()?, file)? {
                eprintln!("warning: {lost}");
                return Ok(INCOMPLETE.into());
            }
        }
        Some(CliCommand::Healthcheck) => healthcheck::run(settings.address()?)?,
        Some(CliCommand::Openapi) => {
            writeln!(io::stdout(), "{}", http::openapi().to_pretty_json()?)?
        }
        None => {
            let _log = logging::start(settings.log.clone(), settings.log_format)?;
            serve(settings)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

#[tokio::main]
async fn serve(settings: &Settings) -> Result<(), Box<dyn Error>> {
    let location = settings.store()?;
    let guard = http::Guard::new(&settings.guard)?;
    environment::warn_of_unknown_variables();
    let stop = signals::stop()?;
    let listener = http::listen(settings.address()?)?;
    let store = Store::open(&location, settings.capacity(&location)).await?;
    let repository = Repository::new(store, settings.session_ttl);
    let tokens = if guard.has_tokens() { "on" } else { "off" };
    let app = http::app(repository, guard, settings.server.body_timeout);
    tracing::info!(store = %location, %tokens, "listening on http://{}", listener.local_addr()?);
    http::serve(listener, app, &settings.server, stop).await;
    tracing::info!("stopped");
    Ok(())
}
