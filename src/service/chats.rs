//! The module's chats in the store.
//!
//! A chat's sessions live in the chat's own record, so that one write both applies a message and
//! remembers its id. A session's id is the chat's with the module's id in it, which is how the
//! session routes find it.

use std::time::SystemTime;

use super::{
    Channel, Conversation, Failure, Id, Precondition, Rejection, Stale, Versioned, WriteError,
};
use crate::bomb::{Draft, Session};
use crate::chat::{Chat, ChatState, Command, Origin, Turn};

/// A message's turn, and the session that is current after it.
pub struct ChatAnswer {
    pub turn: Turn,
    pub session: Option<Versioned<Session>>,
}

impl Conversation for Chat {
    fn version(&self) -> u64 {
        Self::version(self)
    }
}

impl Channel<'_, Chat> {
    pub async fn say(
        &self,
        command: &Command,
        origin: Origin,
        precondition: &Precondition,
    ) -> Result<Result<ChatAnswer, Stale>, Failure> {
        let module_id = fastrand::u32(..);
        let handle = |chat: &mut Chat| match chat.recall(command, origin) {
            Some(turn) => (Ok(turn), false),
            None if !precondition.allows(chat.version()) => (Err(Stale(chat.version())), false),
            None => {
                let (turn, is_kept) = chat.handle(command, origin, module_id);
                (Ok(turn), is_kept)
            }
        };
        let (turn, expires_at) = match command {
            Command::New(_) => self.restart(handle).await?,
            _ if command.is_passive() => {
                let (mut chat, expires_at) = self.load().await?;
                (handle(&mut chat).0, expires_at)
            }
            _ => self.update(handle).await?,
        };
        Ok(turn.map(|turn| ChatAnswer {
            session: self.session_of(turn.after(), turn.version, expires_at),
            turn,
        }))
    }

    /// The current session, if it has this id.
    pub(super) async fn session(&self, id: Id) -> Result<Versioned<Session>, Failure> {
        let (chat, expires_at) = self.load().await?;
        self.current_session(&chat, id, expires_at)
    }

    /// As [`Repository::change`], for the current session.
    pub(super) async fn change_session<E>(
        &self,
        id: Id,
        precondition: &Precondition,
        mut apply: impl FnMut(&mut Session) -> Result<(), E>,
    ) -> Result<Versioned<Session>, WriteError<Session, E>> {
        self.write_session(id, precondition, |chat, mut session| {
            apply(&mut session).map_err(Rejection::Refused)?;
            chat.set_session(session).then_some(()).ok_or(Rejection::TooManyChanges)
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
        let end = |chat: &mut Chat, _| {
            chat.handle(&Command::New(Draft::default()), Origin::default(), 0);
            Ok(())
        };
        self.write_session(id, precondition, end).await.map(drop)
    }

    /// Returns the session afterwards, unless `write` ended it.
    async fn write_session<E>(
        &self,
        id: Id,
        precondition: &Precondition,
        mut write: impl FnMut(&mut Chat, Session) -> Result<(), Rejection<E>>,
    ) -> Result<Option<Versioned<Session>>, WriteError<Session, E>> {
        // `Err(None)` means that the chat does not hold this session.
        let apply = |chat: &mut Chat| {
            let session =
                self.current_session(chat, id, SystemTime::UNIX_EPOCH).map_err(|_| None)?;
            if !precondition.allows(session.version) {
                return Err(Some(Rejection::Stale));
            }
            write(chat, session.value).map_err(Some)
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

    fn current_session(
        &self,
        chat: &Chat,
        id: Id,
        expires_at: SystemTime,
    ) -> Result<Versioned<Session>, Failure> {
        let session = self.session_of(&chat.state, chat.version(), expires_at);
        session.filter(|session| session.id == id).ok_or(Failure::NotFound)
    }

    fn session_of(
        &self,
        state: &ChatState,
        version: u64,
        expires_at: SystemTime,
    ) -> Option<Versioned<Session>> {
        let module = state.current_module()?;
        let (id, value) = (self.id.with_number(module.id), module.session.clone());
        Some(Versioned { id, version, expires_at, value, fingerprint: None })
    }
}
