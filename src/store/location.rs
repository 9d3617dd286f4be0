use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

/// Where a store is. Neither it nor its errors ever show a password.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Redis(Box<redis::Client>),
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().split_once(':') {
            Some(("sqlite", path)) => match path.strip_prefix("//").unwrap_or(path) {
                "" | ":memory:" => Err("give a file after sqlite:, such as sqlite:baccarat.db"),
                path => Ok(Self::Sqlite(path.into())),
            },
            Some(("redis" | "rediss", _)) => redis::Client::open(text.trim())
                .map(|client| Self::Redis(Box::new(client)))
                .map_err(|_| "a Redis URL is redis://[[user]:password@]host[:port][/database]"),
            _ => Err("it must start with sqlite:, redis:// or rediss://"),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "sqlite:{}", path.display()),
            Self::Redis(client) => write!(f, "Redis on {}", client.get_connection_info().addr()),
        }
    }
}
