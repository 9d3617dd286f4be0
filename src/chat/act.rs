//! What a command comes to: an act, a question, or a reason why nothing changes.

use super::{Query, Stage};
use crate::bomb::{Forbidden, LimitsError};

/// Something that a message does, or would do, with the stage that it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Act {
    pub deed: Deed,
    /// The deed is taken back, not done.
    pub is_undo: bool,
    pub stage: Stage,
}

/// The kinds of act. The stages before and after one hold its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    NewBomb,
    AnotherModule,
    /// Added to the inputs that are being gathered, which may complete them.
    Gather,
    Switch,
    /// Added so many changes to the session in hand.
    Report(u8),
    AddCards,
    /// Dropped the last change of the session in hand, through the session's own undo.
    Retract,
}

impl Deed {
    pub fn leading_to(self, stage: Stage) -> Act {
        Act { deed: self, is_undo: false, stage }
    }
}

/// Acts to choose from, likeliest first. `A` is an [`Act`] or its saved form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question<A> {
    /// Counts the chat's questions, from 1.
    pub number: u32,
    pub prompt: Prompt,
    pub choices: Vec<A>,
}

impl<A> Question<A> {
    /// With "no", that makes the four buttons that a bot is promised at most.
    pub const MOST_CHOICES: usize = 3;

    pub fn try_map<B>(&self, convert: impl FnMut(&A) -> Option<B>) -> Option<Question<B>> {
        let choices = self.choices.iter().map(convert).collect::<Option<_>>()?;
        Some(Question { number: self.number, prompt: self.prompt, choices })
    }

    /// Whether the chat waits for the answer. It does not wait for an offer to be taken up.
    pub fn is_pending(&self) -> bool {
        self.prompt != Prompt::Offer
    }
}

/// Why there are choices.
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
    AlreadyInHand,
    DeckAwaited,
    TooLong,
}

impl From<Forbidden> for Reason {
    fn from(forbidden: Forbidden) -> Self {
        Self::Forbidden(forbidden)
    }
}

/// What to do about a command. There is at least one act.
#[derive(Clone, Debug)]
pub(super) struct Proposal {
    /// With [`Prompt::Offer`] the first act is done, and any others are offered.
    pub prompt: Prompt,
    pub acts: Vec<Act>,
}

pub(super) type Decision = Result<Proposal, Reason>;

impl Proposal {
    /// Asks which of `acts` is meant, if any.
    pub fn unsure(acts: impl IntoIterator<Item = Act>) -> Option<Self> {
        let acts: Vec<Act> = acts.into_iter().collect();
        (!acts.is_empty()).then_some(Self { prompt: Prompt::Unsure, acts })
    }

    /// Does the act if there is only one, and otherwise asks which.
    pub fn one_of(acts: impl IntoIterator<Item = Act>) -> Option<Self> {
        let Self { prompt, acts } = Self::unsure(acts)?;
        Some(Self { prompt: if acts.len() == 1 { Prompt::Offer } else { prompt }, acts })
    }

    /// The same acts, as a question.
    pub fn asking(self) -> Self {
        Self { prompt: if self.is_sure() { Prompt::Unsure } else { self.prompt }, ..self }
    }

    pub fn is_sure(&self) -> bool {
        self.prompt == Prompt::Offer
    }
}

impl From<Act> for Proposal {
    fn from(act: Act) -> Self {
        Self { prompt: Prompt::Offer, acts: vec![act] }
    }
}
