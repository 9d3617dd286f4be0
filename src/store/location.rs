use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

/// Where a store is. Neither it nor its errors ever show a password.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Redis(Box<redis::Client>),
    Memory,
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().split_once(':') {
            Some(("sqlite", path)) => match path.strip_prefix("//").unwrap_or(path) {
                "" | ":memory:" => Err("give a file, such as sqlite:baccarat.db, or else memory"),
                // SQLite would read it as a URI, whose options can keep every write off the disk.
                path if path.starts_with("file:") => {
                    Err("give a path and not a file: URI, such as sqlite:baccarat.db")
                }
                path => Ok(Self::Sqlite(path.into())),
            },
            Some(("redis" | "rediss" | "valkey" | "valkeys", _)) => {
                redis::Client::open(text.trim())
                    .map(|client| Self::Redis(Box::new(client)))
                    .map_err(|_| "a Redis URL is redis://[[user]:password@]host[:port][/database]")
            }
            None if text.trim() == "memory" => Ok(Self::Memory),
            _ => Err(
                "give memory, or start with sqlite:, redis://, rediss://, valkey:// or valkeys://",
            ),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "sqlite:{}", path.display()),
            Self::Redis(client) => write!(f, "Redis on {}", client.get_connection_info().addr()),
            Self::Memory => f.write_str("memory"),
        }
    }
}
