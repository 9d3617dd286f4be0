//! A chat's record: where it stands, the way back for `undo`, and its latest messages.

use std::collections::VecDeque;

use super::act::{Decision, Proposal};
use super::decide::Context;
use super::{Act, Command, Deed, Prompt, Query, Question, Reason, SavedAct, Stage};
use crate::bomb::{Change, Forbidden, Session};

/// How many acts `undo` can take back, and how many messages are remembered by their id.
const RECENT: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chat {
    pub stage: Stage,
    /// The last step leads back from `stage`, the one before it from there, and so on.
    pub way_back: VecDeque<SavedAct>,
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

/// A command that was heard, with enough to answer it in the same way if it comes again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub origin: Origin,
    /// The chat's version afterwards.
    pub version: u64,
    pub event: Option<Operation>,
    pub question: Option<Question<SavedAct>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// It did something, and put the step back on the chat's `way_back`.
    Did,
    /// The same, in place of the act before it, which this step would do again.
    Replaced(SavedAct),
    /// It took something back, which this step would do again.
    Undid(SavedAct),
}

/// What a message did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Acted(Act),
    Asked,
    Nothing(Reason),
}

/// One message's part of the conversation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub before: Stage,
    pub effect: Effect,
    /// The question that is open afterwards.
    pub question: Option<Question<Act>>,
    /// The chat's version afterwards.
    pub version: u64,
}

impl Turn {
    pub fn after(&self) -> &Stage {
        match &self.effect {
            Effect::Acted(act) => &act.stage,
            Effect::Asked | Effect::Nothing(_) => &self.before,
        }
    }
}

impl Chat {
    /// It rises with every act, undo included.
    pub fn version(&self) -> u64 {
        self.recent.back().map_or(0, |last| last.version)
    }

    /// Answers a new message, and returns whether there is anything to store. A module that it
    /// starts gets `module_id`.
    pub fn hear(&mut self, command: &Command, origin: Origin, module_id: u32) -> (Turn, bool) {
        let before = self.stage.clone();
        let (effect, is_kept) = match self.decide(command, origin, module_id) {
            Ok(Proposal { prompt, mut acts }) => {
                let act = (prompt == Prompt::Offer).then(|| acts.remove(0));
                self.record(act.as_ref(), origin);
                self.ask(prompt, &acts);
                (act.map_or(Effect::Asked, Effect::Acted), true)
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

    /// The turn that a message with this id had, if it is recent.
    pub fn recall(&self, command: &Command, origin: Origin) -> Option<Turn> {
        let id = Some(origin.message_id?);
        let place = self.recent.iter().position(|entry| entry.origin.message_id == id)?;
        let mut chat = self.clone();
        while chat.recent.len() > place + 1 {
            chat.rewind();
        }
        let (question, version) = (chat.question(), chat.version());
        let effect = match chat.rewind() {
            Some(act) => Effect::Acted(act),
            None if question.is_some() => Effect::Asked,
            // The same words are refused for the same reason. Other words under that id do nothing.
            None => Effect::Nothing(
                chat.decide(command, origin, 0).err().unwrap_or(Reason::Query(Query::Again)),
            ),
        };
        Some(Turn { before: chat.stage, effect, question, version })
    }

    /// Takes the session in hand as the session routes have changed it. Returns false, and changes
    /// nothing, if there is no room.
    pub fn set_session(&mut self, session: Session) -> bool {
        let stage = self.stage.with_session(session);
        let count = |stage: &Stage| stage.session().map_or(0, |session| session.changes().len());
        let act = match self.undo() {
            _ if stage == self.stage => return true,
            Ok(undo) if undo.stage == stage => undo,
            _ if count(&stage) < count(&self.stage) => Deed::Retract.leading_to(stage),
            _ if stage.is_within_limits() => Deed::Report(1).leading_to(stage),
            _ => return false,
        };
        self.record(Some(&act), Origin::default());
        true
    }

    /// The act that takes the last one back. Beyond the recent acts, that is the undo of the
    /// session in hand.
    pub fn undo(&self) -> Result<Act, Forbidden> {
        if let Some(step) = self.way_back.back() {
            return step.restore(&self.stage).ok_or(Forbidden::NothingToUndo);
        }
        let mut session = self.stage.session().ok_or(Forbidden::NothingToUndo)?.clone();
        session.undo()?;
        Ok(Act { deed: Deed::Report(1), is_undo: true, stage: self.stage.with_session(session) })
    }

    /// Notes that a command was heard, and does its act if it has one.
    pub fn record(&mut self, act: Option<&Act>, origin: Origin) {
        let version = self.version() + u64::from(act.is_some());
        let event = act.cloned().map(|act| {
            if act.is_undo {
                return Operation::Undid(self.take_back(act));
            }
            let replaced = self.undo_of_half_deck(&act).map(|undo| self.take_back(undo));
            let back = self.move_to(act);
            push_recent(&mut self.way_back, back);
            replaced.map_or(Operation::Did, Operation::Replaced)
        });
        push_recent(&mut self.recent, Entry { origin, version, event, question: None });
    }

    /// A new deck that is given in halves is one step. If `act` adds to the half that the last act
    /// gave, this is the undo of that act.
    fn undo_of_half_deck(&self, act: &Act) -> Option<Act> {
        let changes = self.stage.session()?.changes();
        let is_added_to = matches!(changes.last()?, Change::DeckAnnounced(_))
            && [self.way_back.back()?.deed, act.deed] == [Deed::Report(1); 2]
            && !act.stage.session()?.changes().starts_with(changes);
        is_added_to.then(|| self.undo().ok())?
    }

    /// Does an undo, and returns the step that would do the act again.
    fn take_back(&mut self, undo: Act) -> SavedAct {
        self.way_back.pop_back();
        self.move_to(undo)
    }

    /// Forgets the last command and reverses its act. Returns that act, if there was one.
    fn rewind(&mut self) -> Option<Act> {
        let (stage, event) = (self.stage.clone(), self.recent.pop_back()?.event?);
        let mut done = None;
        if let Operation::Did | Operation::Replaced(_) = event {
            done = Some(self.take_back(self.undo().ok()?));
        }
        if let Operation::Undid(redo) | Operation::Replaced(redo) = event {
            let back = self.move_to(redo.restore(&self.stage)?);
            self.way_back.push_back(back);
        }
        let SavedAct { deed, is_undo, .. } = *done.as_ref().or(self.way_back.back())?;
        Some(Act { deed, is_undo, stage })
    }

    /// Moves to the act's stage, and returns the step that leads back.
    fn move_to(&mut self, Act { deed, is_undo, stage }: Act) -> SavedAct {
        let left = std::mem::replace(&mut self.stage, stage);
        SavedAct::save(&Act { deed, is_undo: !is_undo, stage: left }, &self.stage)
    }

    fn ask(&mut self, prompt: Prompt, acts: &[Act]) {
        if let Some(entry) = self.recent.back_mut().filter(|_| !acts.is_empty()) {
            self.questions_asked = self.questions_asked.wrapping_add(1);
            let choices = acts.iter().map(|act| SavedAct::save(act, &self.stage)).collect();
            entry.question = Some(Question { number: self.questions_asked, prompt, choices });
        }
    }

    pub(super) fn question(&self) -> Option<Question<Act>> {
        self.recent.back()?.question.as_ref()?.try_map(|step| step.restore(&self.stage))
    }

    /// Who did the last act, unless it was an undo.
    pub(super) fn last_actor(&self) -> Option<u64> {
        let last = self.recent.iter().rfind(|entry| entry.event.is_some())?;
        last.origin.author.filter(|_| !matches!(last.event, Some(Operation::Undid(_))))
    }

    fn decide(&self, command: &Command, origin: Origin, module_id: u32) -> Decision {
        let context = Context { chat: self, stage: &self.stage, author: origin.author, module_id };
        let mut proposal = context.decide(command)?;
        proposal.acts.truncate(Question::<Act>::MOST_CHOICES);
        let fits = |act: &Act| act.is_undo || act.stage.is_within_limits();
        if proposal.acts.iter().all(fits) { Ok(proposal) } else { Err(Reason::TooLong) }
    }
}

fn push_recent<T>(recent: &mut VecDeque<T>, item: T) {
    if recent.len() >= RECENT {
        recent.pop_front();
    }
    recent.push_back(item);
}
