//! Conversations in the store, under keys that callers choose. One that is not stored is empty.

use std::marker::PhantomData;
use std::time::SystemTime;

use super::{Document, Failure, Id, Precondition, Repository, WriteError};

/// A document that a channel's messages change. Its default is the one that nobody has written to.
pub trait Conversation: Document + Default {
    /// The version that callers see, which is 0 for the default. The record's own version also
    /// rises with writes that change no game.
    fn version(&self) -> u64;
}

/// `If-Match` did not allow the conversation's version, which is this.
pub struct Stale(pub u64);

pub struct Channel<'a, T> {
    pub(super) repository: &'a Repository,
    pub(super) id: Id,
    conversation: PhantomData<fn() -> T>,
}

impl<'a, T: Conversation> Channel<'a, T> {
    /// The first 32 bits of `id` do not count, so that ids within the conversation can use them.
    pub fn new(repository: &'a Repository, id: Id) -> Self {
        Self { repository, id: id.with_number(0), conversation: PhantomData }
    }

    /// The conversation, and when it expires if it is stored.
    pub async fn load(&self) -> Result<(T, SystemTime), Failure> {
        match self.repository.get::<T>(self.id).await {
            Ok(stored) => Ok((stored.value, stored.expires_at)),
            Err(Failure::NotFound) => Ok((T::default(), SystemTime::UNIX_EPOCH)),
            Err(failure) => Err(failure),
        }
    }

    /// Runs `apply` on the conversation, and stores it if `apply` returns true. `apply` runs again
    /// if another replica's write came first.
    pub async fn update<R>(
        &self,
        mut apply: impl FnMut(&mut T) -> (R, bool),
    ) -> Result<(R, SystemTime), Failure> {
        loop {
            let mut latest = None;
            let mut change = |conversation: &mut T| {
                let (result, is_kept) = apply(conversation);
                latest = Some(result);
                is_kept.then_some(()).ok_or(())
            };
            let expires_at =
                match self.repository.change(self.id, &Precondition::Any, &mut change).await {
                    Ok(stored) => Some(stored.expires_at),
                    Err(WriteError::Rejected(_, stored)) => Some(stored.expires_at),
                    Err(WriteError::Failed(Failure::NotFound)) => {
                        let mut first = T::default();
                        if change(&mut first).is_ok() {
                            // A forgotten conversation's id is used again, and a write that was meant
                            // for the old record must not match the new one.
                            let version = fastrand::u32(1..).into();
                            // `None` if another message has just begun the conversation.
                            self.repository.insert(self.id, version, &first, None).await?
                        } else {
                            Some(SystemTime::UNIX_EPOCH)
                        }
                    }
                    Err(WriteError::Failed(failure)) => return Err(failure),
                };
            if let Some(done) = latest.zip(expires_at) {
                return Ok(done);
            }
        }
    }

    /// As [`Channel::update`], for a message that starts over. A record that is damaged or in a newer
    /// format gives way to it, since a channel cannot choose another key.
    pub async fn restart<R>(
        &self,
        mut apply: impl FnMut(&mut T) -> (R, bool),
    ) -> Result<(R, SystemTime), Failure> {
        match self.update(&mut apply).await {
            Err(Failure::Damaged | Failure::NewerFormat(_)) => {
                self.repository.discard::<T>(self.id).await?;
                self.update(apply).await
            }
            done => done,
        }
    }

    /// Forgetting a conversation that nobody has written to is no error.
    pub async fn forget(&self, precondition: &Precondition) -> Result<Result<(), Stale>, Failure> {
        loop {
            let unchanged = match precondition {
                Precondition::Any => Precondition::Any,
                _ => match self.repository.get::<T>(self.id).await {
                    Ok(stored) if precondition.allows(stored.value.version()) => {
                        Precondition::OneOf(vec![stored.version])
                    }
                    Ok(stored) => return Ok(Err(Stale(stored.value.version()))),
                    Err(Failure::NotFound) => return Ok(Ok(())),
                    Err(failure) => return Err(failure),
                },
            };
            match self.repository.delete::<T, ()>(self.id, &unchanged).await {
                Ok(()) | Err(WriteError::Failed(Failure::NotFound)) => return Ok(Ok(())),
                Err(WriteError::Failed(failure)) => return Err(failure),
                Err(WriteError::Rejected(..)) => {}
            }
        }
    }
}
