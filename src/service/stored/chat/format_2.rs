//! A chat as format 2 stored it: a log of steps and undos, which is replayed into a [`Chat`].

use serde::Deserialize;

use crate::bomb::{Change, NewDeck, Session};
use crate::chat::{Action, ActionKind, Chat, ChatState, Focus, Origin};
use crate::service::Document;
use crate::service::stored::session::{StoredChange, StoredSession};
use crate::service::stored::setup::{StoredColor, StoredDraft};

#[derive(Deserialize)]
pub(super) struct EventLog {
    /// The steps that stood before the recent messages, and how many events had led to them.
    settled: Vec<LoggedStep>,
    settled_events: u64,
    /// The hash of each message's id, and its event unless it was refused.
    recent: Vec<(Option<u64>, Option<LoggedEvent>)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum LoggedEvent {
    Take(LoggedStep),
    Undo,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum LoggedStep {
    Gather {
        draft: StoredDraft,
        same_bomb: bool,
    },
    Start {
        number: u32,
        session: StoredSession,
    },
    Report(StoredChange),
    /// The last round again, with its cards.
    Amend(StoredChange),
    /// Half of a new deck. The next step took its place.
    AwaitDeck {
        color: Option<StoredColor>,
        solved: Option<u32>,
    },
}

impl EventLog {
    pub fn replay(self) -> Option<Chat> {
        let mut chat = Chat::default();
        for step in self.settled {
            chat.record(Some(&step.into_action(&chat.state)?), Origin::default());
        }
        let mut version = self.settled_events;
        chat.recent.iter_mut().for_each(|entry| entry.version = version);
        for (message_id, event) in self.recent {
            let origin = Origin { message_id, author: None };
            version += u64::from(event.is_some());
            let action = match event {
                Some(LoggedEvent::Take(step)) => Some(step.into_action(&chat.state)?),
                Some(LoggedEvent::Undo) => chat.undo().ok(),
                None => None,
            };
            chat.record(action.as_ref(), origin);
            chat.recent.back_mut()?.version = version;
        }
        Some(chat)
    }
}

impl LoggedStep {
    fn into_action(self, state: &ChatState) -> Option<Action> {
        let (kind, change) = match self {
            Self::Gather { draft, same_bomb } => {
                let modules = if same_bomb { state.modules.clone() } else { Vec::new() };
                let focus = Focus::Gathering(draft.read()?.into());
                return Some(opening(state, same_bomb).leading_to(ChatState { modules, focus }));
            }
            Self::Start { number, session } => {
                let session = Session::from_stored(session)?;
                let same_bomb =
                    state.inputs().draft.serial == Some(session.setup().edgework.serial);
                let bomb = if same_bomb { state } else { &ChatState::default() };
                return Some(
                    opening(state, same_bomb).leading_to(bomb.with_module(number, session)),
                );
            }
            Self::Report(change) => (ActionKind::Report(1), change.read()?),
            Self::Amend(change) => (ActionKind::AddCards, change.read()?),
            Self::AwaitDeck { color, solved } => {
                let deck = NewDeck { color: color.map(Into::into), solved };
                (ActionKind::Report(1), Change::DeckAnnounced(deck))
            }
        };
        let session = state.session()?;
        let mut changes = session.changes().to_vec();
        changes.pop_if(|last| {
            kind == ActionKind::AddCards || matches!(last, Change::DeckAnnounced(_))
        });
        changes.push(change);
        Some(
            kind.leading_to(state.with_session(Session::restore(session.start().clone(), changes))),
        )
    }
}

/// The kind of action of a step that gives a module's inputs.
fn opening(state: &ChatState, same_bomb: bool) -> ActionKind {
    match (state.current_module(), same_bomb) {
        (None, _) => ActionKind::Gather,
        (Some(_), true) => ActionKind::AnotherModule,
        (Some(_), false) => ActionKind::NewBomb,
    }
}
