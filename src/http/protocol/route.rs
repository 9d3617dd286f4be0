//! What a route declares of itself, once, where it registers. The guard, the metrics, the errors'
//! format and the OpenAPI document all read it from here.

/// Who may call a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Open,
    /// It needs a token where the operator has set some, and its rate is limited.
    Api,
    /// It needs a token where the operator has set some, and has a rate of its own.
    Metrics,
}

#[derive(Clone, Copy, Debug)]
pub struct RouteOptions {
    pub access: Access,
    /// It answers with a chat message on request, errors included.
    pub has_text_format: bool,
    pub uses_store: bool,
    /// Its handler reads the body as it comes, and so sets the limits on size and time itself.
    pub streams_body: bool,
}

impl RouteOptions {
    pub const OPEN: Self = Self::new(Access::Open);
    pub const API: Self = Self::new(Access::Api);
    pub const METRICS: Self = Self::new(Access::Metrics);

    const fn new(access: Access) -> Self {
        Self { access, has_text_format: false, uses_store: false, streams_body: false }
    }

    pub const fn text_format(self) -> Self {
        Self { has_text_format: true, ..self }
    }

    pub const fn store(self) -> Self {
        Self { uses_store: true, ..self }
    }

    pub const fn stream(self) -> Self {
        Self { streams_body: true, ..self }
    }
}
