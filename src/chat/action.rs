//! The result of a command: an action, a question, or a reason why nothing changes.

use super::{ChatState, Query};
use crate::bomb::{Forbidden, LimitsError};

/// A state transition that a message causes, or would cause if it were chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub kind: ActionKind,
    /// The action takes back an earlier one of this kind.
    pub is_undo: bool,
    pub state: ChatState,
}

/// The kinds of action. The states before and after one hold its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    NewBomb,
    AnotherModule,
    /// Added to the inputs that are being gathered, which may complete them.
    Gather,
    Switch,
    /// Added this many changes to the current session.
    Report(u8),
    AddCards,
    /// Dropped the last change of the current session, through the session's own undo.
    Retract,
}

impl ActionKind {
    pub fn leading_to(self, state: ChatState) -> Action {
        Action { kind: self, is_undo: false, state }
    }
}

/// Actions to choose from, likeliest first. `A` is an [`Action`] or its saved form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question<A> {
    /// Counts the chat's questions, from 1.
    pub number: u32,
    pub prompt: Prompt,
    pub choices: Vec<A>,
}

impl<A> Question<A> {
    /// The API promises a bot at most four buttons, and one of them is "no".
    pub const MOST_CHOICES: usize = 3;

    pub fn try_map<B>(&self, convert: impl FnMut(&A) -> Option<B>) -> Option<Question<B>> {
        let choices = self.choices.iter().map(convert).collect::<Option<_>>()?;
        Some(Question { number: self.number, prompt: self.prompt, choices })
    }

    /// Whether the chat waits for an answer. An offer of other readings needs none.
    pub fn is_pending(&self) -> bool {
        self.prompt != Prompt::Offer
    }
}

/// Why the chat shows choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// The message may mean any of them, or none.
    Unsure,
    /// Somebody else has just reported the same outcome.
    Echo,
    /// The message was acted on, and these are its other readings.
    Offer,
}

/// Why a message changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Chatter,
    Query(Query),
    Unreadable(String),
    /// The answer to a question was no.
    Declined,
    NoSuchChoice,
    Forbidden(Forbidden),
    NoGame,
    SameInputs,
    /// An edit names a port, a color or a character that the inputs do not have.
    EditDoesNotFit,
    Limits(LimitsError),
    /// The bomb's first line came again after its deck had changed.
    StartRepeated,
    TooManyPorts,
    NoSuchFix,
    NoSuchModule,
    AlreadyCurrent,
    DeckAwaited,
    TooLong,
}

impl From<Forbidden> for Reason {
    fn from(forbidden: Forbidden) -> Self {
        Self::Forbidden(forbidden)
    }
}

/// What to do about a command. There is at least one action.
#[derive(Clone, Debug)]
pub(super) struct Proposal {
    /// With [`Prompt::Offer`] the first action is done, and any others are offered.
    pub prompt: Prompt,
    pub actions: Vec<Action>,
}

pub(super) type Decision = Result<Proposal, Reason>;

impl Proposal {
    /// Asks which of `acts` is meant, if any.
    pub fn unsure(actions: impl IntoIterator<Item = Action>) -> Option<Self> {
        let actions: Vec<Action> = actions.into_iter().collect();
        (!actions.is_empty()).then_some(Self { prompt: Prompt::Unsure, actions })
    }

    /// Does the action if there is only one, and otherwise asks which.
    pub fn one_of(actions: impl IntoIterator<Item = Action>) -> Option<Self> {
        let Self { prompt, actions } = Self::unsure(actions)?;
        Some(Self { prompt: if actions.len() == 1 { Prompt::Offer } else { prompt }, actions })
    }

    /// The same actions, as a question.
    pub fn asking(self) -> Self {
        Self { prompt: if self.is_sure() { Prompt::Unsure } else { self.prompt }, ..self }
    }

    pub fn is_sure(&self) -> bool {
        self.prompt == Prompt::Offer
    }
}

impl From<Action> for Proposal {
    fn from(action: Action) -> Self {
        Self { prompt: Prompt::Offer, actions: vec![action] }
    }
}
