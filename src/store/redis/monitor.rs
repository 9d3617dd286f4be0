//! Warnings of a server that loses records, which no single command would show.

use std::sync::Weak;
use std::time::Duration;

use redis::{InfoDict, cmd};

use super::connection::CheckedConnection;

const POLL_INTERVAL: Duration = Duration::from_secs(5);

/// Warns of each risky setting when it is first seen, and of evictions as they happen.
pub async fn run(connection: Weak<CheckedConnection>) {
    let (mut known_risks, mut known_evictions) = (Vec::new(), None);
    while let Some(connection) = connection.upgrade() {
        // A server that is down, or that forbids INFO, tells nothing.
        if let Ok(info) = connection.repeatable::<InfoDict>(cmd("INFO")).await {
            let risks = risks(&info);
            for risk in risks.iter().filter(|risk| !known_risks.contains(*risk)) {
                tracing::warn!("{risk}");
            }
            let evictions = info.get::<u64>("evicted_keys");
            if let Some((before, now)) = known_evictions.zip(evictions)
                && now > before
            {
                tracing::warn!(keys = now - before, "Redis has evicted keys, so games may be lost");
            }
            (known_risks, known_evictions) = (risks, evictions);
        }
        drop(connection);
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

fn risks(info: &InfoDict) -> Vec<String> {
    let mut risks = Vec::new();
    if info.get("aof_enabled") == Some(0) {
        risks.push(
            "Redis has appendonly off, so it loses acknowledged writes if it is killed".into(),
        );
    }
    if let Some(policy) = info.get::<String>("maxmemory_policy")
        && policy != "noeviction"
    {
        risks.push(format!(
            "Redis has maxmemory-policy {policy}, so it drops games when it is full: set noeviction"
        ));
    }
    if info.get("cluster_enabled") == Some(1) {
        risks.push("Redis is in cluster mode, in which nothing can be stored".into());
    }
    risks
}
