//! The shared store, on Redis or Valkey. Each write is one Lua script, and so is atomic.
//!
//! A record is a hash that the server expires. A sorted set of keys by their expiry counts the live
//! ones. Both go by the server's clock, so the replicas' clocks need not agree.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::{Client, Cmd, ErrorKind, FromRedisValue, RedisError, RedisResult, Script, cmd};

use super::{Record, StoreError, now};

const PREFIX: &str = "baccarat:";
const LIVE: &str = "baccarat:live";
const TIMEOUT: Duration = Duration::from_secs(2);
/// A server that was started at the same moment gets this many tries, a quarter of a second apart.
const TRIES_AT_START: u32 = 8;

/// `KEYS`: the record, the live set. `ARGV`: the action, the version to find, the capacity, and
/// then the new version, expiry, milliseconds to live and body.
///
/// `HSET` is the first write, so that a server out of memory refuses the whole script.
const WRITE: &str = r"
    local action, lifetime = ARGV[1], tonumber(ARGV[6])
    if (redis.call('HGET', KEYS[1], 'version') or '') ~= ARGV[2] then return 0 end
    if action == 'delete' then
        redis.call('DEL', KEYS[1])
        redis.call('ZREM', KEYS[2], KEYS[1])
        return 1
    end
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    local expired = 0
    if action == 'create' then
        expired = redis.call('ZCOUNT', KEYS[2], '-inf', now)
        if redis.call('ZCARD', KEYS[2]) - expired >= tonumber(ARGV[3]) then return -1 end
    end
    redis.call('HSET', KEYS[1], 'version', ARGV[4], 'expires_at', ARGV[5], 'body', ARGV[7])
    redis.call('PEXPIRE', KEYS[1], lifetime)
    if expired > 0 then redis.call('ZREMRANGEBYRANK', KEYS[2], 0, math.min(expired, 100) - 1) end
    redis.call('ZADD', KEYS[2], now + lifetime, KEYS[1])
    if redis.call('PTTL', KEYS[2]) < lifetime then redis.call('PEXPIRE', KEYS[2], lifetime) end
    return 1
";

pub struct Redis {
    client: Client,
    connection: Mutex<Arc<ConnectionManager>>,
    write: Script,
    capacity: u64,
}

impl Redis {
    pub async fn open(client: Client, capacity: u64) -> Result<Self, String> {
        let connection = Mutex::new(connect(&client).map_err(|error| error.to_string())?);
        let store = Self { client, connection, write: Script::new(WRITE), capacity };
        let mut tries = 1;
        while let Err(error) = store.repeatable::<()>(&cmd("PING")).await {
            // A server that is still loading its data will answer soon.
            if error.code() == Some("LOADING") {
                break;
            }
            if !error.is_connection_refusal() || tries == TRIES_AT_START {
                return Err(error.to_string());
            }
            tries += 1;
            tokio::time::sleep(Duration::from_millis(250)).await;
        }
        let info = store.repeatable::<String>(cmd("INFO").arg("persistence")).await;
        if info.is_ok_and(|info| info.contains("aof_enabled:0")) {
            tracing::warn!(
                "Redis has appendonly off, so it loses acknowledged writes if it is killed"
            );
        }
        Ok(store)
    }

    pub async fn get(&self, key: &str) -> Result<Option<Record>, StoreError> {
        let mut fields = cmd("HMGET");
        fields.arg(format!("{PREFIX}{key}")).arg(&["version", "expires_at", "body"]);
        match self.repeatable(&fields).await.map_err(unavailable)? {
            (Some(version), Some(expires_at), Some(body)) => {
                Ok(Some(Record { version, expires_at, body }))
            }
            _ => Ok(None),
        }
    }

    pub async fn create(&self, key: &str, record: Record) -> Result<bool, StoreError> {
        // Other writes follow a read, which mends a connection that has gone stale.
        self.repeatable::<()>(&cmd("PING")).await.map_err(unavailable)?;
        self.write("create", key, None, Some(record)).await
    }

    pub async fn replace(
        &self,
        key: &str,
        version: u64,
        record: Record,
    ) -> Result<bool, StoreError> {
        self.write("replace", key, Some(version), Some(record)).await
    }

    pub async fn delete(&self, key: &str, version: u64) -> Result<bool, StoreError> {
        self.write("delete", key, Some(version), None).await
    }

    /// A server at `maxmemory` answers `PING` and refuses writes, so this writes.
    pub async fn check(&self) -> Result<(), StoreError> {
        let mut probe = cmd("SET");
        probe.arg(format!("{PREFIX}probe")).arg(1).arg("PX").arg(1000);
        self.repeatable(&probe).await.map_err(unavailable)
    }

    /// Sends a write once. Only the server's own refusal shows that it was not carried out.
    async fn write(
        &self,
        action: &str,
        key: &str,
        version: Option<u64>,
        record: Option<Record>,
    ) -> Result<bool, StoreError> {
        let mut call = self.write.key(format!("{PREFIX}{key}"));
        call.key(LIVE)
            .arg(action)
            .arg(version.map(|v| v.to_string()).unwrap_or_default())
            .arg(self.capacity);
        if let Some(Record { version, expires_at, body }) = record {
            call.arg(version)
                .arg(expires_at)
                .arg(expires_at.saturating_sub(now()).max(1))
                .arg(body);
        }
        match self.send(async |connection| call.invoke_async(connection).await).await {
            Ok(-1) => Err(StoreError::Full),
            Ok::<i8, _>(done) => Ok(done == 1),
            Err(error) if is_reply(&error) || error.is_connection_refusal() => {
                Err(unavailable(error))
            }
            Err(error) => Err(StoreError::OutcomeUnknown(error.to_string())),
        }
    }

    /// Sends a command that does no harm twice, and again if the connection turns out to be dead.
    async fn repeatable<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        match self.send(async |connection| command.query_async(connection).await).await {
            Err(error) if !is_reply(&error) && !error.is_timeout() => {
                self.send(async |connection| command.query_async(connection).await).await
            }
            result => result,
        }
    }

    /// The manager keeps a connection that has timed out, though it may never answer again, or
    /// answer out of step. So any failure but the server's own reply starts a new one.
    async fn send<T>(
        &self,
        call: impl AsyncFnOnce(&mut ConnectionManager) -> RedisResult<T>,
    ) -> RedisResult<T> {
        let current = || self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let used = Arc::clone(&current());
        let result = call(&mut ConnectionManager::clone(&used)).await;
        if result.as_ref().is_err_and(|error| !is_reply(error) || error.code() == Some("READONLY"))
        {
            let mut current = current();
            if Arc::ptr_eq(&current, &used) {
                *current = connect(&self.client)?;
            }
        }
        result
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

fn is_reply(error: &RedisError) -> bool {
    matches!(error.kind(), ErrorKind::Server(_) | ErrorKind::Extension)
}

fn unavailable(error: RedisError) -> StoreError {
    StoreError::Unavailable(error.to_string())
}
