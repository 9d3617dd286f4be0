//! Creating a session or a shoe, and doing so once however often the request is sent.

use std::sync::Arc;

use axum::extract::{FromRef, FromRequestParts};
use axum::http::header::LOCATION;
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};

use super::caller::Caller;
use super::input::raw_request;
use super::problem::Problem;
use super::versioned::Resource;
use crate::http::request::{Invalid, RawRequest, Request};
use crate::service::{Id, Idempotency, Repository, Versioned};

pub const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
pub const FIELD: &str = "Idempotency-Key";

const LONGEST_KEY: usize = 255;
/// Without a token, nothing but the key keeps one caller from another's session.
const SHORTEST_OPEN_KEY: usize = 16;

/// A request to create something.
pub struct Creation<R> {
    pub request: R,
    repository: Arc<Repository>,
    idempotency: Option<Idempotency>,
}

impl<R: Request, S: Sync> FromRequestParts<S> for Creation<R>
where
    Arc<Repository>: FromRef<S>,
{
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, state: &S) -> Result<Self, Problem> {
        let raw = raw_request(head)?;
        Ok(Self {
            // First, since the reader bounds what the fingerprint has to go through.
            request: raw.read()?,
            idempotency: idempotency(head, raw)?,
            repository: Arc::from_ref(state),
        })
    }
}

fn idempotency(head: &Parts, raw: RawRequest<'_>) -> Result<Option<Idempotency>, Invalid> {
    let Some(key) = head.headers.get(IDEMPOTENCY_KEY) else { return Ok(None) };
    // The header's specification puts the key in quotes, and most clients leave them out.
    let key = key.as_bytes();
    let key = key.strip_prefix(b"\"").and_then(|key| key.strip_suffix(b"\"")).unwrap_or(key);
    let caller = Caller::of(head);
    let shortest = if caller.has_token() { 1 } else { SHORTEST_OPEN_KEY };
    if !(shortest..=LONGEST_KEY).contains(&key.len()) {
        let detail = format!("Give {shortest} to {LONGEST_KEY} characters, such as a UUID.");
        return Err(Invalid::new(FIELD, detail));
    }
    let request = raw.canonical();
    Ok(Some(Idempotency {
        id: caller.id_for(head.uri.path(), key),
        fingerprint: Id::hash_of([request.as_slice()]),
    }))
}

impl<R> Creation<R> {
    /// Keeps what `make` gives. A retry gets the first one, as it stands now.
    pub async fn create<T: Resource>(
        self,
        make: impl AsyncFnOnce(R, &Repository) -> Result<T, Problem>,
    ) -> Result<Versioned<T>, Problem> {
        let Self { request, repository, idempotency } = self;
        if let Some(idempotency) = idempotency
            && let Some(first) = repository.created_before(idempotency).await?
        {
            return Ok(first);
        }
        let value = make(request, &repository).await?;
        Ok(repository.create(value, idempotency).await?)
    }
}

/// `answer` as the 201 for a new resource.
pub fn created<T: Resource>(resource: &Versioned<T>, answer: Response) -> Response {
    let location = format!("{}/{}", T::COLLECTION, resource.id);
    (StatusCode::CREATED, [(LOCATION, location)], answer).into_response()
}
