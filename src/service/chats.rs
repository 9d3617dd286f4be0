//! Chats in the store.
//!
//! A chat's session lives in the chat's own record, so that one write both applies a message and
//! remembers its id. The session's id is the chat's with the game's number in it, which is how the
//! session routes find it.

use std::time::SystemTime;

use super::{Failure, Id, Precondition, Rejection, Repository, Versioned, WriteError};
use crate::bomb::Session;
use crate::chat::{Chat, Command, Stage, Turn};

/// A message's turn, and the session that it left.
pub struct ChatAnswer {
    pub turn: Turn,
    pub session: Option<Versioned<Session>>,
}

/// `If-Match` did not allow the chat's version, which is this.
pub struct Stale(pub u64);

pub struct ChatStore<'a> {
    repository: &'a Repository,
    id: Id,
}

impl<'a> ChatStore<'a> {
    /// `id` is the chat's own, or that of any of its sessions.
    pub fn new(repository: &'a Repository, id: Id) -> Self {
        Self { repository, id: id.with_number(0) }
    }

    pub async fn say(
        &self,
        command: &Command,
        message_id: Option<u64>,
        precondition: &Precondition,
    ) -> Result<Result<ChatAnswer, Stale>, Failure> {
        let game_number = fastrand::u32(..);
        let hear = |chat: &mut Chat| match chat.recall(command, message_id) {
            Some(turn) => (Ok(turn), false),
            None if !precondition.allows(chat.version()) => (Err(Stale(chat.version())), false),
            None => {
                let (turn, is_kept) = chat.hear(command, message_id, game_number);
                (Ok(turn), is_kept)
            }
        };
        let (turn, expires_at) = if command.is_passive() {
            let (mut chat, expires_at) = self.load().await?;
            (hear(&mut chat).0, expires_at)
        } else {
            self.update(hear).await?
        };
        Ok(turn.map(|turn| ChatAnswer {
            session: self.session_of(&turn.after, turn.version, expires_at),
            turn,
        }))
    }

    /// Forgetting a chat that nobody has written to is no error.
    pub async fn forget(&self, precondition: &Precondition) -> Result<Result<(), Stale>, Failure> {
        loop {
            let unchanged = match precondition {
                Precondition::Any => Precondition::Any,
                _ => match self.repository.get::<Chat>(self.id).await {
                    Ok(chat) if precondition.allows(chat.value.version()) => {
                        Precondition::OneOf(vec![chat.version])
                    }
                    Ok(chat) => return Ok(Err(Stale(chat.value.version()))),
                    Err(Failure::NotFound) => return Ok(Ok(())),
                    Err(failure) => return Err(failure),
                },
            };
            match self.repository.delete::<Chat, ()>(self.id, &unchanged).await {
                Ok(()) | Err(WriteError::Failed(Failure::NotFound)) => return Ok(Ok(())),
                Err(WriteError::Failed(failure)) => return Err(failure),
                Err(WriteError::Rejected(..)) => {}
            }
        }
    }

    /// The chat's present session, if it has this id.
    pub(super) async fn session(&self, id: Id) -> Result<Versioned<Session>, Failure> {
        let (chat, expires_at) = self.load().await?;
        self.current_session(&chat, id, expires_at)
    }

    /// As [`Repository::change`], for the chat's present session.
    pub(super) async fn change_session<E>(
        &self,
        id: Id,
        precondition: &Precondition,
        mut apply: impl FnMut(&mut Session) -> Result<(), E>,
    ) -> Result<Versioned<Session>, WriteError<Session, E>> {
        self.write_session(id, precondition, |chat, session| {
            let earlier = session.changes().len();
            apply(session).map_err(Rejection::Refused)?;
            chat.follow(session, earlier).then_some(()).ok_or(Rejection::TooManyChanges)
        })
        .await?
        .ok_or(Failure::NotFound.into())
    }

    /// The chat goes on as after `new`.
    pub(super) async fn end_session<E>(
        &self,
        id: Id,
        precondition: &Precondition,
    ) -> Result<(), WriteError<Session, E>> {
        let end = |chat: &mut Chat, _: &mut Session| {
            chat.hear(&Command::New(Default::default()), None, 0);
            Ok(())
        };
        self.write_session(id, precondition, end).await.map(drop)
    }

    /// Returns the session afterwards, unless `write` ended it.
    async fn write_session<E>(
        &self,
        id: Id,
        precondition: &Precondition,
        mut write: impl FnMut(&mut Chat, &mut Session) -> Result<(), Rejection<E>>,
    ) -> Result<Option<Versioned<Session>>, WriteError<Session, E>> {
        // `Err(None)` means that the chat does not hold this session.
        let apply = |chat: &mut Chat| {
            let session = self.current_session(chat, id, SystemTime::UNIX_EPOCH);
            let mut session = session.map_err(|_| None)?;
            if !precondition.allows(session.version) {
                return Err(Some(Rejection::Stale));
            }
            write(chat, &mut session.value).map_err(Some)
        };
        let session =
            |chat: &Versioned<Chat>| self.current_session(&chat.value, id, chat.expires_at);
        match self.repository.change(self.id, &Precondition::Any, apply).await {
            Ok(chat) => Ok(session(&chat).ok()),
            Err(WriteError::Rejected(Rejection::Refused(Some(rejection)), chat)) => {
                Err(WriteError::Rejected(rejection, Box::new(session(&chat)?)))
            }
            Err(WriteError::Rejected(..)) => Err(Failure::NotFound.into()),
            Err(WriteError::Failed(failure)) => Err(failure.into()),
        }
    }

    /// A chat that is not stored is an empty one, which has no session to expire.
    async fn load(&self) -> Result<(Chat, SystemTime), Failure> {
        match self.repository.get::<Chat>(self.id).await {
            Ok(chat) => Ok((chat.value, chat.expires_at)),
            Err(Failure::NotFound) => Ok((Chat::default(), SystemTime::UNIX_EPOCH)),
            Err(failure) => Err(failure),
        }
    }

    /// Runs `apply` on the chat, or on an empty one, and stores it if `apply` says so.
    async fn update<T>(
        &self,
        mut apply: impl FnMut(&mut Chat) -> (T, bool),
    ) -> Result<(T, SystemTime), Failure> {
        loop {
            let mut latest = None;
            let change = |chat: &mut Chat| {
                let (result, is_kept) = apply(chat);
                latest = Some(result);
                is_kept.then_some(()).ok_or(())
            };
            let expires_at = match self.repository.change(self.id, &Precondition::Any, change).await
            {
                Ok(chat) => Some(chat.expires_at),
                Err(WriteError::Rejected(_, chat)) => Some(chat.expires_at),
                Err(WriteError::Failed(Failure::NotFound)) => {
                    let mut chat = Chat::default();
                    let (result, is_kept) = apply(&mut chat);
                    latest = Some(result);
                    if is_kept {
                        // A forgotten chat's id is used again, and a write that was meant for the
                        // old record must not match the new one. Callers never see this version.
                        let version = fastrand::u32(1..).into();
                        // `None` if another message has just begun the chat.
                        self.repository.insert(self.id, version, &chat, None).await?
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

    fn current_session(
        &self,
        chat: &Chat,
        id: Id,
        expires_at: SystemTime,
    ) -> Result<Versioned<Session>, Failure> {
        let session = self.session_of(&chat.stage(), chat.version(), expires_at);
        session.filter(|session| session.id == id).ok_or(Failure::NotFound)
    }

    fn session_of(
        &self,
        stage: &Stage,
        version: u64,
        expires_at: SystemTime,
    ) -> Option<Versioned<Session>> {
        let game = stage.game()?;
        let (id, value) = (self.id.with_number(game.number), game.session.clone());
        Some(Versioned { id, version, expires_at, value, fingerprint: None })
    }
}
