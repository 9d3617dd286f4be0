//! What sessions and shoes share over HTTP: ids, versions and the headers that go with them.

use std::sync::Arc;

use axum::extract::{FromRef, FromRequestParts};
use axum::http::header::{CACHE_CONTROL, ETAG, IF_MATCH, IF_NONE_MATCH};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};

use super::context::RequestContext;
use super::input::Input;
use super::problem::{Code, Problem};
use crate::service::{
    Addressable, Failure, Id, Precondition, Rejection, Repository, Stale, Versioned, WriteError,
};

/// A document with a path of its own.
pub trait Resource: Addressable {
    /// The path under which each has its id.
    const COLLECTION: &'static str;

    /// Adds the resource as it stands to a 409 or a 412.
    fn attach(current: Versioned<Self>, problem: &mut Problem);
}

/// The resource that the path's `{id}` names, and the versions that `If-Match` allows a change to.
pub struct ResourceTarget {
    repository: Arc<Repository>,
    id: Id,
    precondition: Precondition,
}

impl<S: Send + Sync> FromRequestParts<S> for ResourceTarget
where
    Arc<Repository>: FromRef<S>,
{
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let id = RequestContext::of(parts).params.get("id").and_then(Id::parse);
        Ok(Self {
            repository: Arc::from_ref(state),
            id: id.ok_or(Failure::NotFound)?,
            precondition: precondition(&parts.headers),
        })
    }
}

impl ResourceTarget {
    pub async fn get<T: Resource>(&self) -> Result<Versioned<T>, Problem> {
        Ok(T::get(&self.repository, self.id).await?)
    }

    /// Bad input is reported only once the resource is found at a version that is allowed, since
    /// an unknown id and a stale version both outrank it.
    pub async fn change<T: Resource, R: Clone + Send + Sync>(
        &self,
        input: Result<Input<R>, Problem>,
        mut apply: impl FnMut(&mut T, R) -> Result<(), Problem> + Send,
    ) -> Result<Versioned<T>, FailedWrite<T>> {
        let request = input.map(|Input(request)| request);
        let apply = |value: &mut T| apply(value, request.clone()?);
        Ok(T::change(&self.repository, self.id, &self.precondition, apply).await?)
    }

    pub async fn delete<T: Resource>(&self) -> Result<Response, Problem> {
        T::delete(&self.repository, self.id, &self.precondition)
            .await
            .map_err(FailedWrite::from)?;
        Ok(deleted())
    }
}

/// A write that changed nothing. As a [`Problem`], it has `current` attached.
pub struct FailedWrite<T> {
    pub problem: Problem,
    /// For a 409 or a 412, the resource as it stands.
    pub current: Option<Box<Versioned<T>>>,
}

impl<T> From<WriteError<T, Problem>> for FailedWrite<T> {
    fn from(error: WriteError<T, Problem>) -> Self {
        let (rejection, current) = match error {
            WriteError::Failed(failure) => return Self { problem: failure.into(), current: None },
            WriteError::Rejected(rejection, current) => (rejection, current),
        };
        let problem = match rejection {
            Rejection::Stale => Stale(current.version).into(),
            Rejection::TooManyChanges => Problem::new(
                Code::TooManyChanges,
                "This session can take no more changes. Start another.",
            ),
            Rejection::Refused(problem) => problem,
        };
        Self { current: problem.is_about_state().then_some(current), problem }
    }
}

impl<T: Resource> From<FailedWrite<T>> for Problem {
    fn from(FailedWrite { mut problem, current }: FailedWrite<T>) -> Self {
        if let Some(current) = current {
            T::attach(*current, &mut problem);
        }
        problem
    }
}

/// The versions that `If-Match` and `If-None-Match` allow. A tag that is no version matches nothing.
pub fn precondition(headers: &HeaderMap) -> Precondition {
    // `None` stands for `*`, which matches every version of something that exists.
    let versions = |name| -> Option<Vec<u64>> {
        let tags: Vec<&str> = entity_tags(headers, name).collect();
        (!tags.contains(&"*")).then(|| tags.iter().filter_map(|tag| tag.parse().ok()).collect())
    };
    let wanted = match headers.contains_key(IF_MATCH).then(|| versions(IF_MATCH)) {
        None => Precondition::Any,
        Some(None) => Precondition::NoneOf(vec![Precondition::ABSENT]),
        Some(Some(listed)) => Precondition::OneOf(listed),
    };
    match versions(IF_NONE_MATCH) {
        Some(unwanted) => wanted.except(unwanted),
        None if wanted.allows(Precondition::ABSENT) => {
            Precondition::OneOf(vec![Precondition::ABSENT])
        }
        None => Precondition::OneOf(Vec::new()),
    }
}

/// The tags in every line of a header, as the service gave them and without their quotes. A proxy
/// that compresses turns `"3"` into `W/"3"` or `"3-gzip"`.
pub fn entity_tags(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().map(|line| line.to_str().unwrap_or_default());
    lines.flat_map(|line| line.split(',')).map(|tag| {
        let tag = tag.trim().trim_start_matches(['W', 'w', '/']).trim_matches('"');
        let codings = ["-gzip", "-zstd", "-br", "-deflate"];
        codings.iter().find_map(|coding| tag.strip_suffix(coding)).unwrap_or(tag)
    })
}

/// An answer about a document, with its version as the `ETag`.
pub fn current<T>(document: &Versioned<T>, answer: Response) -> Response {
    at_version(document.version, answer)
}

pub fn at_version(version: u64, answer: Response) -> Response {
    ([(ETAG, format!("\"{version}\""))], [(CACHE_CONTROL, "no-store")], answer).into_response()
}

pub fn deleted() -> Response {
    (StatusCode::NO_CONTENT, [(CACHE_CONTROL, "no-store")]).into_response()
}

pub fn expiry<T>(document: &Versioned<T>) -> String {
    humantime::format_rfc3339_seconds(document.expires_at).to_string()
}
