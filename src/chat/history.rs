//! A chat's record: its state, its undo stack and its latest messages.

use std::collections::VecDeque;

use super::action::{Decision, Proposal};
use super::decide::Context;
use super::{Action, ActionKind, ChatState, Command, Prompt, Query, Question, Reason, SavedAction};
use crate::bomb::{Change, Forbidden, Session};

/// How many actions `undo` can take back, and how many messages are remembered by their id.
const RECENT: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chat {
    pub state: ChatState,
    /// The last entry is a diff from `state` to the state before it, and so on backwards.
    pub undo_stack: VecDeque<SavedAction>,
    /// The latest commands, oldest first. The last one's question is the open one.
    pub recent: VecDeque<Entry>,
    pub questions_asked: u32,
}

/// Hashes of a message's id and of its author, where the caller gave them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub message_id: Option<u64>,
    pub author: Option<u64>,
}

/// A command that was handled, with enough to answer it in the same way if it comes again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub origin: Origin,
    /// The chat's version afterwards.
    pub version: u64,
    pub event: Option<Operation>,
    pub question: Option<Question<SavedAction>>,
}

/// What a command did to the undo stack, so that a retried message can be replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// The command did an action, and pushed its inverse onto the undo stack.
    Did,
    /// The command's action replaced the previous one. This holds the redo of that one.
    Replaced(SavedAction),
    /// The command was an undo. This holds the redo.
    Undid(SavedAction),
}

/// What a message did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Acted(Action),
    Asked,
    Nothing(Reason),
}

/// One message's part of the conversation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub before: ChatState,
    pub effect: Effect,
    /// The question that is open afterwards.
    pub question: Option<Question<Action>>,
    /// The chat's version afterwards.
    pub version: u64,
}

impl Turn {
    pub fn after(&self) -> &ChatState {
        match &self.effect {
            Effect::Acted(action) => &action.state,
            Effect::Asked | Effect::Nothing(_) => &self.before,
        }
    }
}

impl Chat {
    /// The version rises with every action, undo included.
    pub fn version(&self) -> u64 {
        self.recent.back().map_or(0, |last| last.version)
    }

    /// Answers a new message, and returns whether there is anything to store. A module that it
    /// starts gets `module_id`.
    pub fn handle(&mut self, command: &Command, origin: Origin, module_id: u32) -> (Turn, bool) {
        let before = self.state.clone();
        let (effect, is_kept) = match self.decide(command, origin, module_id) {
            Ok(Proposal { prompt, mut actions }) => {
                let action = (prompt == Prompt::Offer).then(|| actions.remove(0));
                self.record(action.as_ref(), origin);
                self.ask(prompt, &actions);
                (action.map_or(Effect::Asked, Effect::Acted), true)
            }
            // None of these is a command, so an open question stands.
            Err(reason @ (Reason::Chatter | Reason::Query(_) | Reason::NoSuchChoice)) => {
                (Effect::Nothing(reason), false)
            }
            // A refusal drops the question, and must be repeated if its message is.
            Err(reason) => {
                let is_kept = origin.message_id.is_some() || self.question().is_some();
                if is_kept {
                    self.record(None, origin);
                }
                (Effect::Nothing(reason), is_kept)
            }
        };
        (Turn { before, effect, question: self.question(), version: self.version() }, is_kept)
    }

    /// Replays the turn of a recent message with this id, so that a retry gets the same reply.
    pub fn recall(&self, command: &Command, origin: Origin) -> Option<Turn> {
        let id = Some(origin.message_id?);
        let place = self.recent.iter().position(|entry| entry.origin.message_id == id)?;
        let mut chat = self.clone();
        while chat.recent.len() > place + 1 {
            chat.rewind();
        }
        let (question, version) = (chat.question(), chat.version());
        let effect = match chat.rewind() {
            Some(action) => Effect::Acted(action),
            None if question.is_some() => Effect::Asked,
            // A refusal is not stored, so decide again. Other text under the same id does nothing.
            None => Effect::Nothing(
                chat.decide(command, origin, 0).err().unwrap_or(Reason::Query(Query::Again)),
            ),
        };
        Some(Turn { before: chat.state, effect, question, version })
    }

    /// Replaces the current session with one that the session routes changed. Returns false, and
    /// changes nothing, if the history would be too long.
    pub fn set_session(&mut self, session: Session) -> bool {
        let state = self.state.with_session(session);
        let count =
            |state: &ChatState| state.session().map_or(0, |session| session.changes().len());
        let action = match self.undo() {
            _ if state == self.state => return true,
            Ok(undo) if undo.state == state => undo,
            _ if count(&state) < count(&self.state) => ActionKind::Retract.leading_to(state),
            _ if state.is_within_limits() => ActionKind::Report(1).leading_to(state),
            _ => return false,
        };
        self.record(Some(&action), Origin::default());
        true
    }

    /// The action that takes the last one back. When the undo stack is empty, it falls back on the
    /// current session's own undo.
    pub fn undo(&self) -> Result<Action, Forbidden> {
        if let Some(step) = self.undo_stack.back() {
            return step.restore(&self.state).ok_or(Forbidden::NothingToUndo);
        }
        let mut session = self.state.session().ok_or(Forbidden::NothingToUndo)?.clone();
        session.undo()?;
        Ok(Action {
            kind: ActionKind::Report(1),
            is_undo: true,
            state: self.state.with_session(session),
        })
    }

    /// Notes that a command was handled, and does its action if it has one.
    pub fn record(&mut self, action: Option<&Action>, origin: Origin) {
        let version = self.version() + u64::from(action.is_some());
        let event = action.cloned().map(|action| {
            if action.is_undo {
                return Operation::Undid(self.take_back(action));
            }
            let replaced = self.undo_of_half_deck(&action).map(|undo| self.take_back(undo));
            let back = self.move_to(action);
            push_recent(&mut self.undo_stack, back);
            replaced.map_or(Operation::Did, Operation::Replaced)
        });
        push_recent(&mut self.recent, Entry { origin, version, event, question: None });
    }

    /// A new deck's color and count may come in two messages, and still take one `undo`. If `action`
    /// is the second of them, this returns the undo of the first.
    fn undo_of_half_deck(&self, action: &Action) -> Option<Action> {
        let changes = self.state.session()?.changes();
        let is_added_to = matches!(changes.last()?, Change::DeckAnnounced(_))
            && [self.undo_stack.back()?.kind, action.kind] == [ActionKind::Report(1); 2]
            && !action.state.session()?.changes().starts_with(changes);
        is_added_to.then(|| self.undo().ok())?
    }

    /// Does an undo, and returns the redo.
    fn take_back(&mut self, undo: Action) -> SavedAction {
        self.undo_stack.pop_back();
        self.move_to(undo)
    }

    /// Forgets the last command and reverses its action. Returns that action, if there was one.
    fn rewind(&mut self) -> Option<Action> {
        let (state, event) = (self.state.clone(), self.recent.pop_back()?.event?);
        let mut done = None;
        if let Operation::Did | Operation::Replaced(_) = event {
            done = Some(self.take_back(self.undo().ok()?));
        }
        if let Operation::Undid(redo) | Operation::Replaced(redo) = event {
            let back = self.move_to(redo.restore(&self.state)?);
            self.undo_stack.push_back(back);
        }
        let SavedAction { kind, is_undo, .. } = *done.as_ref().or(self.undo_stack.back())?;
        Some(Action { kind, is_undo, state })
    }

    /// Moves to the action's state, and returns the action's inverse.
    fn move_to(&mut self, Action { kind, is_undo, state }: Action) -> SavedAction {
        let left = std::mem::replace(&mut self.state, state);
        SavedAction::save(&Action { kind, is_undo: !is_undo, state: left }, &self.state)
    }

    fn ask(&mut self, prompt: Prompt, actions: &[Action]) {
        if let Some(entry) = self.recent.back_mut().filter(|_| !actions.is_empty()) {
            self.questions_asked = self.questions_asked.wrapping_add(1);
            let choices =
                actions.iter().map(|action| SavedAction::save(action, &self.state)).collect();
            entry.question = Some(Question { number: self.questions_asked, prompt, choices });
        }
    }

    pub(super) fn question(&self) -> Option<Question<Action>> {
        self.recent.back()?.question.as_ref()?.try_map(|step| step.restore(&self.state))
    }

    /// Who did the last action, unless it was an undo.
    pub(super) fn last_actor(&self) -> Option<u64> {
        let last = self.recent.iter().rfind(|entry| entry.event.is_some())?;
        last.origin.author.filter(|_| !matches!(last.event, Some(Operation::Undid(_))))
    }

    fn decide(&self, command: &Command, origin: Origin, module_id: u32) -> Decision {
        let context = Context { chat: self, state: &self.state, author: origin.author, module_id };
        let mut proposal = context.decide(command)?;
        proposal.actions.truncate(Question::<Action>::MOST_CHOICES);
        let fits = |action: &Action| action.is_undo || action.state.is_within_limits();
        if proposal.actions.iter().all(fits) { Ok(proposal) } else { Err(Reason::TooLong) }
    }
}

fn push_recent<T>(recent: &mut VecDeque<T>, item: T) {
    if recent.len() >= RECENT {
        recent.pop_front();
    }
    recent.push_back(item);
}
