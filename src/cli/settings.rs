//! The command line. Each setting is a flag and a `BACCARAT_*` variable; the flag wins.

use std::env;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Parser, Subcommand, ValueEnum, value_parser};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;

use baccarat_solver::http::{GuardSettings, ServerSettings, duration};
use baccarat_solver::store::{Capacity, Location};

const DEFAULT_PORT: u16 = 8080;
const DEFAULT_STORE_BYTES: u64 = 4 << 30;
/// A store in memory has to fit in a small container, beside all else.
const DEFAULT_MEMORY_BYTES: u64 = 32 << 20;

/// Tells you what to bet on the Baccarat module, and deals, settles and prices casino baccarat.
#[derive(Parser)]
#[command(version)]
pub struct Settings {
    #[command(subcommand)]
    pub command: Option<CliCommand>,

    /// The address and port to serve on [default: 127.0.0.1:8080]
    #[arg(long, env = "BACCARAT_LISTEN", value_name = "BACCARAT_LISTEN", global = true)]
    listen: Option<SocketAddr>,

    /// Without --listen, serve on this address at the port in PORT, or else at 8080
    #[arg(long, env = "BACCARAT_LISTEN_HOST", value_name = "BACCARAT_LISTEN_HOST", global = true)]
    listen_host: Option<IpAddr>,

    #[command(flatten)]
    pub server: ServerSettings,

    /// Where sessions, shoes and chats are kept: sqlite:FILE, memory, or for replicas redis://… or valkey://…
    // Plain text, because clap's own errors would repeat the URL with its password.
    #[arg(long, env = "BACCARAT_STORE", value_name = "BACCARAT_STORE", hide_env_values = true)]
    #[arg(default_value = "sqlite:baccarat.db", global = true)]
    store: String,

    /// How long a session, shoe or chat lives after its last write, such as 90m or 7d
    #[arg(long, env = "BACCARAT_SESSION_TTL", value_name = "BACCARAT_SESSION_TTL")]
    #[arg(default_value = "24h", value_parser = duration)]
    pub session_ttl: Duration,

    /// The most live sessions, shoes and chats; past it, creating one is 503
    #[arg(long, env = "BACCARAT_MAX_SESSIONS", value_name = "BACCARAT_MAX_SESSIONS")]
    #[arg(default_value_t = 1_000_000, value_parser = value_parser!(u64).range(..=1 << 40))]
    max_sessions: u64,

    /// The most that they take up together, such as 500MB [default: 4GiB, or 32MiB in memory]
    #[arg(long, env = "BACCARAT_MAX_STORE_SIZE", value_name = "BACCARAT_MAX_STORE_SIZE")]
    #[arg(value_parser = size)]
    max_store_size: Option<u64>,

    #[command(flatten)]
    pub guard: GuardSettings,

    /// What to log: off, error, warn, info, or debug, which adds a line for each request
    #[arg(long, env = "BACCARAT_LOG", value_name = "BACCARAT_LOG")]
    #[arg(default_value = "info", value_parser = log_filter)]
    pub log: Targets,

    /// How to write log lines
    #[arg(long, env = "BACCARAT_LOG_FORMAT", value_name = "BACCARAT_LOG_FORMAT")]
    #[arg(default_value = "text", ignore_case = true)]
    pub log_format: LogFormat,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Copy the SQLite store to a new file, while the service runs or not; exit with 3 if damage kept some of it out
    Backup {
        /// The file to make
        file: PathBuf,
    },
    /// Exit with 0 if the service at the listen address is alive
    Healthcheck,
    /// Print the OpenAPI document
    Openapi,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Settings {
    pub fn store(&self) -> Result<Location, String> {
        self.store
            .parse()
            .map_err(|why| format!("invalid value for '--store <BACCARAT_STORE>': {why}"))
    }

    pub fn capacity(&self, location: &Location) -> Capacity {
        let default = match location {
            Location::Sqlite(_) | Location::Redis(_) => DEFAULT_STORE_BYTES,
            Location::Memory => DEFAULT_MEMORY_BYTES,
        };
        Capacity { records: self.max_sessions, bytes: self.max_store_size.unwrap_or(default) }
    }

    /// `PORT` is read only on request, since a shell may have it set for some other program.
    pub fn address(&self) -> Result<SocketAddr, &'static str> {
        match (self.listen, self.listen_host) {
            (Some(address), _) => Ok(address),
            (None, Some(host)) => Ok((host, port()?).into()),
            (None, None) => Ok((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into()),
        }
    }
}

fn port() -> Result<u16, &'static str> {
    match env::var_os("PORT").unwrap_or_default().to_string_lossy().trim() {
        "" => Ok(DEFAULT_PORT),
        port => port.parse().map_err(|_| "invalid value for PORT: give a number up to 65535"),
    }
}

/// Reads a number of bytes. It needs its unit, since a bare 500 was surely meant as megabytes.
fn size(text: &str) -> Result<u64, &'static str> {
    let size = text.trim().parse().ok().filter(|_| text.contains(char::is_alphabetic));
    size.map(|ByteSize(bytes)| bytes).ok_or("give a size with its unit, such as 500MB or 4GiB")
}

/// `Targets` would take a mistyped level for the name of a module, and then log nothing.
fn log_filter(text: &str) -> Result<Targets, &'static str> {
    let wanted = "give off, error, warn, info, debug or trace, and any module=level after a comma";
    let is_directive = |part: &str| part.contains('=') || part.parse::<LevelFilter>().is_ok();
    text.parse().ok().filter(|_| text.split(',').all(is_directive)).ok_or(wanted)
}
