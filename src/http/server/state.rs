//! The state that handlers share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::FromRef;

use super::metrics::Metrics;
use crate::service::Repository;

/// It is one pointer, because axum clones it for every request.
#[derive(Clone)]
pub struct AppState(Arc<Inner>);

struct Inner {
    repository: Arc<Repository>,
    metrics: Metrics,
    is_shutting_down: AtomicBool,
}

impl AppState {
    pub(super) fn new(repository: Repository) -> Self {
        let (repository, metrics) = (Arc::new(repository), Metrics::new());
        Self(Arc::new(Inner { repository, metrics, is_shutting_down: AtomicBool::new(false) }))
    }

    pub fn repository(&self) -> &Repository {
        &self.0.repository
    }

    pub fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    pub fn is_shutting_down(&self) -> bool {
        self.0.is_shutting_down.load(Ordering::Relaxed)
    }

    pub(super) fn start_shutdown(&self) {
        self.0.is_shutting_down.store(true, Ordering::Relaxed);
    }
}

impl FromRef<AppState> for Arc<Repository> {
    fn from_ref(state: &AppState) -> Self {
        Arc::clone(&state.0.repository)
    }
}
