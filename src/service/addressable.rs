//! Where the thing that an id names is kept.

use super::{
    Channel, Document, Failure, Id, Precondition, Repository, ShoeRecord, Versioned, WriteError,
};
use crate::bomb::Session;
use crate::chat::Chat;

/// A document that callers reach by its id.
pub trait Addressable: Document + Send + Sync {
    fn get(
        repository: &Repository,
        id: Id,
    ) -> impl Future<Output = Result<Versioned<Self>, Failure>> + Send {
        repository.get(id)
    }

    /// As [`Repository::change`].
    fn change<E: Send>(
        repository: &Repository,
        id: Id,
        precondition: &Precondition,
        apply: impl FnMut(&mut Self) -> Result<(), E> + Send,
    ) -> impl Future<Output = Result<Versioned<Self>, WriteError<Self, E>>> + Send {
        repository.change(id, precondition, apply)
    }

    fn delete<E: Send>(
        repository: &Repository,
        id: Id,
        precondition: &Precondition,
    ) -> impl Future<Output = Result<(), WriteError<Self, E>>> + Send {
        repository.delete(id, precondition)
    }
}

impl Addressable for ShoeRecord {}

/// A session has a record of its own, or else it is a chat's current module.
impl Addressable for Session {
    async fn get(repository: &Repository, id: Id) -> Result<Versioned<Self>, Failure> {
        match repository.get(id).await {
            Err(Failure::NotFound) => Channel::<Chat>::new(repository, id).session(id).await,
            found => found,
        }
    }

    async fn change<E: Send>(
        repository: &Repository,
        id: Id,
        precondition: &Precondition,
        mut apply: impl FnMut(&mut Self) -> Result<(), E> + Send,
    ) -> Result<Versioned<Self>, WriteError<Self, E>> {
        match repository.change(id, precondition, &mut apply).await {
            Err(WriteError::Failed(Failure::NotFound)) => {
                Channel::<Chat>::new(repository, id).change_session(id, precondition, apply).await
            }
            done => done,
        }
    }

    async fn delete<E: Send>(
        repository: &Repository,
        id: Id,
        precondition: &Precondition,
    ) -> Result<(), WriteError<Self, E>> {
        match repository.delete(id, precondition).await {
            Err(WriteError::Failed(Failure::NotFound)) => {
                Channel::<Chat>::new(repository, id).end_session(id, precondition).await
            }
            done => done,
        }
    }
}
