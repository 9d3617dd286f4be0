//! The shared store, on Redis or Valkey. Each write is one Lua script, and so is atomic.
//!
//! A record is a hash that the server expires. Two sorted sets count the live records and their
//! bytes. All go by the server's clock, so the replicas' clocks need not agree.

mod connection;
mod monitor;

use std::sync::Arc;
use std::time::Duration;

use redis::{Client, Cmd, ErrorKind, RedisError, RedisResult, Script, cmd};

use self::connection::{CheckedConnection, is_reply};
use super::{BoxError, Capacity, Lookup, Record, StoreError, Write, millis_after, now};

const PREFIX: &str = "baccarat:";
const LIVE: &str = "baccarat:live";
const SIZES: &str = "baccarat:sizes";
const READ: &str = include_str!("read.lua");
const WRITE: &str = include_str!("write.lua");

pub struct Redis {
    connection: Arc<CheckedConnection>,
    read: Script,
    write: Script,
    capacity: Capacity,
}

impl Redis {
    /// A server that is down may come up, so only one that turns the service away is an error.
    pub async fn open(client: Client, capacity: Capacity) -> Result<Self, BoxError> {
        let connection = Arc::new(CheckedConnection::new(client)?);
        match connection.once::<()>(cmd("PING")).await {
            Ok(()) => {}
            Err(error) if is_misconfigured(&error) => return Err(error.into()),
            Err(cause) => tracing::warn!(%cause, "Redis does not answer; not ready until it does"),
        }
        tokio::spawn(monitor::run(Arc::downgrade(&connection)));
        Ok(Self { connection, read: Script::new(READ), write: Script::new(WRITE), capacity })
    }

    pub async fn look_up(&self, key: &str, max_size: u64) -> Result<Lookup, StoreError> {
        let mut call = cmd("EVALSHA");
        call.arg(self.read.get_hash()).arg((1, format!("{PREFIX}{key}"), max_size));
        let mut reply = self.connection.repeatable(call.clone()).await;
        if lacks_script(&reply) {
            self.load_scripts().await?;
            reply = self.connection.repeatable(call).await;
        }
        Ok(match reply.map_err(unavailable)? {
            (_, Some(version), Some(expires_at), Some(body)) => {
                Lookup::Record(Record { version, expires_at, body })
            }
            (size, ..) if max_size < size => Lookup::TooLarge,
            _ => Lookup::Nothing,
        })
    }

    async fn load_scripts(&self) -> Result<(), StoreError> {
        for script in [READ, WRITE] {
            let mut load = cmd("SCRIPT");
            load.arg("LOAD").arg(script);
            self.connection.repeatable::<()>(load).await.map_err(unavailable)?;
        }
        Ok(())
    }

    /// Sends a write once. Only the server's own refusal shows that it was not carried out.
    pub(super) async fn write(&self, key: &str, write: &Write) -> Result<bool, StoreError> {
        // These follow no read, which would have replaced a connection that has gone stale.
        if let Write::Create(_) | Write::Check = write {
            self.connection.repeatable::<()>(cmd("PING")).await.map_err(unavailable)?;
        }
        let mut reply = self.connection.once(self.call(key, write)).await;
        if lacks_script(&reply) {
            self.load_scripts().await?;
            reply = self.connection.once(self.call(key, write)).await;
        }
        match reply {
            Ok(-1) => Err(StoreError::Full),
            Ok::<i8, _>(done) => Ok(done == 1),
            Err(error) if is_reply(&error) || error.is_connection_refusal() => {
                Err(unavailable(error))
            }
            Err(error) => Err(StoreError::OutcomeUnknown(cause(&error))),
        }
    }

    /// The write script's keys and arguments, in the order in which it names them.
    fn call(&self, key: &str, write: &Write) -> Cmd {
        let (records, bytes) = (self.capacity.records, self.capacity.bytes);
        let mut call = cmd("EVALSHA");
        call.arg(self.write.get_hash()).arg((3, format!("{PREFIX}{key}"), LIVE, SIZES));
        match write {
            Write::Create(record) => call
                .arg(("create", "", records, self.capacity.bytes_for_new_records()))
                .arg(fields(record)),
            Write::Replace(version, record) => {
                call.arg(("replace", version, records, bytes)).arg(fields(record))
            }
            Write::Delete(version) => call.arg(("delete", version)),
            // A server that is out of memory, is a cluster or forbids scripts still answers `PING`.
            // So a check has the script create a record, and delete it in the same step.
            Write::Check => {
                let expires_at = millis_after(Duration::from_secs(1));
                let record = Record { version: 1, expires_at, body: b"check".into() };
                call.arg(("check", "", u64::MAX, u64::MAX)).arg(fields(&record))
            }
        };
        call
    }
}

/// The version, expiry, milliseconds to live and body.
fn fields(record: &Record) -> (u64, u64, u64, &[u8]) {
    let lifetime = record.expires_at.saturating_sub(now()).max(1);
    (record.version, record.expires_at, lifetime, &record.body)
}

/// A server forgets its scripts when it restarts.
fn lacks_script<T>(reply: &RedisResult<T>) -> bool {
    reply.as_ref().is_err_and(|error| error.code() == Some("NOSCRIPT"))
}

/// A wrong password, database or certificate, which no wait would mend.
fn is_misconfigured(error: &RedisError) -> bool {
    // The redis crate gives a certificate that is not trusted as an I/O error, like a server that
    // is down, and only its text tells them apart.
    matches!(error.kind(), ErrorKind::AuthenticationFailed | ErrorKind::InvalidClientConfig)
        || matches!(error.code(), Some("NOAUTH" | "WRONGPASS" | "NOPERM" | "DENIED"))
        || ["certificate", "switch database"].iter().any(|sign| error.to_string().contains(sign))
}

fn unavailable(error: RedisError) -> StoreError {
    StoreError::Unavailable(cause(&error))
}

/// The error's text, up to any key. It is logged, and a server that refuses a command quotes it.
fn cause(error: &RedisError) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(PREFIX).unwrap_or(text.len()));
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_holds_no_key() {
        let said = "unknown command 'EVALSHA', with args beginning with: '1' 'baccarat:session:77'";
        let text = cause(&(ErrorKind::Client, "refused", said.to_owned()).into());
        assert!(text.contains("unknown command") && !text.contains("77"), "{text}");
    }
}
