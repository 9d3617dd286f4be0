//! What a message says, before the state of the game is looked at.

use super::Edit;
use crate::bomb::{Color, Draft, Limits, NewDeck, Report, Seen};
use crate::game::Bets;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Inputs(Inputs),
    Edit(Edit),
    Bet(Bets),
    /// A round. Unless the report says otherwise, it was played on the bet that was said to be
    /// placed, or else on the advised one.
    Press(Report),
    /// Cards or a winner with no outcome.
    Saw(Seen),
    /// A color, a count or both. `announced` is whether the words say that the deck changed.
    Deck {
        deck: NewDeck,
        announced: bool,
    },
    /// A number alone: a choice, or the count of solved modules.
    Number(u32),
    /// Takes the correction that was offered with this number, from 1.
    Fix(usize),
    /// Another module on this bomb.
    Another(Draft, Shared),
    Switch(ModuleName),
    New(Draft),
    Undo,
    Answer(QuestionAnswer),
    Ask(Query),
    /// Several commands in one message, taken in order as one step.
    Several(Vec<Command>),
    /// The readings of a message that may mean several things, or nothing.
    Guesses(Vec<Guess>),
    /// It was meant as a command, and this says why it cannot be read.
    Unreadable(String),
    Chatter,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub command: Command,
    pub probability: f32,
}

/// The inputs that a further module has in common with the current one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shared {
    pub limits: bool,
    pub color: bool,
}

/// A request for information, which changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Again,
    Why,
    Help,
}

/// A reply to the chat's open question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionAnswer {
    Yes,
    No,
    /// A choice, from 1. A button also names its question, so that it cannot answer a later one.
    Choice {
        number: u32,
        question: Option<u32>,
    },
}

/// How a message names one of the bomb's modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleName {
    Number(u32),
    Color(Color),
    Limits(Limits),
    /// Any but the current one.
    Other,
}

/// Some of the bomb's and the table's inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inputs {
    pub draft: Draft,
    pub clarity: Clarity,
    /// The message does not mention BOB, so its lit indicators add to the known ones.
    pub adds_indicators: bool,
}

/// How sure it is that a message was meant for the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clarity {
    Clear,
    /// A word or two that people also just say: `parallel`, `lit lol`.
    MaybeChatter,
    /// A bomb's edgework among words that were not understood.
    HasUnknownWords,
    /// The inputs were found inside a sentence, so they may add to the inputs but replace none.
    InSentence,
}

impl Command {
    /// Inputs that were clearly meant for the solver.
    pub fn inputs(draft: Draft) -> Self {
        Self::Inputs(Inputs { draft, clarity: Clarity::Clear, adds_indicators: false })
    }

    /// One command that does all of `commands`, of which there is at least one.
    pub fn several(commands: impl IntoIterator<Item = Self>) -> Self {
        let mut commands: Vec<Self> = commands.into_iter().collect();
        if commands.len() == 1 { commands.remove(0) } else { Self::Several(commands) }
    }

    /// Whether it leaves every chat as it is.
    pub fn is_passive(&self) -> bool {
        match self {
            Self::Ask(_) | Self::Chatter => true,
            Self::Guesses(guesses) => guesses.iter().all(|guess| guess.command.is_passive()),
            _ => false,
        }
    }
}
