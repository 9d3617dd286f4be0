//! One shared connection, on which no caller is given another's reply.
//!
//! Redis matches replies to commands by their order alone, so after a proxy drops one reply, each
//! caller would get the next one's: another session's record, or another write's success. Every
//! command is therefore followed by an `ECHO` of a number of its own, which must come back with it.
//! `PING` would not do, since a server that cannot save refuses that and still serves reads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use redis::aio::{ConnectionLike, ConnectionManager, ConnectionManagerConfig};
use redis::{Client, Cmd, ErrorKind, FromRedisValue, Pipeline, RedisError, RedisResult, Value};

const TIMEOUT: Duration = Duration::from_secs(2);

pub struct CheckedConnection {
    client: Client,
    current: Mutex<Arc<ConnectionManager>>,
    commands_sent: AtomicU64,
}

impl CheckedConnection {
    /// It connects on first use, and again after any failure.
    pub fn new(client: Client) -> RedisResult<Self> {
        let current = Mutex::new(connect(&client)?);
        Ok(Self { client, current, commands_sent: AtomicU64::new(0) })
    }

    /// Sends a command that does no harm twice, and again if the connection turns out to be dead.
    pub async fn repeatable<T: FromRedisValue>(&self, command: Cmd) -> RedisResult<T> {
        match self.once(command.clone()).await {
            Err(error) if !is_reply(&error) && !error.is_timeout() => self.once(command).await,
            result => result,
        }
    }

    /// The manager keeps a connection that has timed out, though it may never answer again, or
    /// answer out of step. So any failure but the server's own reply starts a new one. So does a
    /// reply from a replica, since after a failover the same name leads to the new primary.
    pub async fn once<T: FromRedisValue>(&self, command: Cmd) -> RedisResult<T> {
        let current = || self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let used = Arc::clone(&current());
        let reply = self.exchange(ConnectionManager::clone(&used), command).await;
        if reply.as_ref().is_err_and(|error| !is_reply(error) || is_from_a_replica(error)) {
            let mut current = current();
            if Arc::ptr_eq(&current, &used) {
                *current = connect(&self.client)?;
            }
        }
        Ok(T::from_redis_value(reply?)?)
    }

    async fn exchange(&self, mut manager: ConnectionManager, command: Cmd) -> RedisResult<Value> {
        let number = self.commands_sent.fetch_add(1, Ordering::Relaxed).to_string();
        let mut pair = Pipeline::with_capacity(2);
        pair.add_command(command).cmd("ECHO").arg(&number);
        match <[Value; 2]>::try_from(manager.req_packed_commands(&pair, 0, 2).await?) {
            Ok([reply, Value::BulkString(echo)]) if echo == number.as_bytes() => {
                reply.extract_error()
            }
            // The server refuses everything, as it does while a script runs too long.
            Ok([Value::ServerError(refusal), Value::ServerError(_)]) => Err(refusal.into()),
            Ok([_, Value::ServerError(refusal)]) => {
                Err((ErrorKind::Client, "a reply could not be checked", refusal.to_string()).into())
            }
            _ => Err((ErrorKind::Client, "a reply was lost, and the rest are out of step").into()),
        }
    }
}

/// A connection that opens on first use, and fails at once where the server is down.
fn connect(client: &Client) -> RedisResult<Arc<ConnectionManager>> {
    let config = ConnectionManagerConfig::new()
        .set_number_of_retries(0)
        .set_connection_timeout(Some(TIMEOUT))
        .set_response_timeout(Some(TIMEOUT));
    ConnectionManager::new_lazy_with_config(client.clone(), config).map(Arc::new)
}

/// Whether an error is the server's own answer to a command.
pub fn is_reply(error: &RedisError) -> bool {
    matches!(error.kind(), ErrorKind::Server(_) | ErrorKind::Extension)
}

/// Redis 7 gives `READONLY` as the error's code, and 6.2 inside the text of a script's `ERR`.
fn is_from_a_replica(error: &RedisError) -> bool {
    error.code() == Some("READONLY")
        || error.detail().is_some_and(|text| text.contains("-READONLY"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replicas_refusal_is_known_in_the_words_of_redis_6_and_7() {
        for (reply, is_replica) in [
            (
                "READONLY You can't write against a read only replica. script: 9f, on @user_script:63.",
                true,
            ),
            (
                "ERR Error running script (call to f_9f): @user_script:63: @user_script: 63: -READONLY You can't write against a read only replica.",
                true,
            ),
            (
                "ERR Error running script (call to f_9f): @user_script:63: @user_script: 63: -OOM command not allowed",
                false,
            ),
        ] {
            let reply = redis::parse_redis_value(format!("-{reply}\r\n").as_bytes());
            let error = reply.and_then(Value::extract_error).unwrap_err();
            assert_eq!(is_from_a_replica(&error), is_replica, "{error}");
        }
    }
}
