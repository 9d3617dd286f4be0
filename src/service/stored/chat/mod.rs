//! A chat in the store. It holds no key, only hashes of a message's id and author, and of a
//! message's text only the words that a warning quotes.

mod format_2;

use serde::{Deserialize, Serialize};

use super::session::{StoredChange, StoredSession};
use super::setup::StoredDraft;
use super::stored_enum;
use crate::bomb::Session;
use crate::chat::{
    ActionKind, Chat, ChatState, Entry, Focus, Module, Operation, Origin, PartialInputs, Prompt,
    Question, SavedAction, SavedModule, Snapshot,
};
use crate::service::Document;

stored_enum!(StoredPrompt for Prompt { Unsure, Echo, Offer });

/// Format 2 has the fields of `log` and no others.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredChat {
    modules: Vec<StoredModule>,
    focus: Option<StoredFocus>,
    #[serde(rename = "way_back")]
    undo_stack: Vec<StoredStep>,
    messages: Vec<StoredEntry>,
    questions_asked: u32,
    #[serde(flatten, skip_serializing)]
    log: Option<format_2::EventLog>,
}

/// The module's number, its id and its session.
#[derive(Serialize, Deserialize)]
struct StoredModule(u32, u32, StoredSession);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredFocus {
    Gathering { draft: StoredDraft, min: Option<u32>, max: Option<u32> },
    Module(u32),
}

/// The kind of action, whether it is taken back, and the snapshot's modules and focus.
#[derive(Serialize, Deserialize)]
struct StoredStep(StoredActionKind, bool, Vec<StoredSavedModule>, StoredFocus);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredActionKind {
    NewBomb,
    AnotherModule,
    Gather,
    Switch,
    Report(u8),
    AddCards,
    Retract,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredSavedModule {
    /// The module's number, the count of changes kept, and the changes after those.
    Shared(u32, usize, Vec<StoredChange>),
    Whole(StoredModule),
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<u64>,
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<StoredEvent>,
    /// Its number, its prompt and its choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<(u32, StoredPrompt, Vec<StoredStep>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredEvent {
    Did,
    Replaced(StoredStep),
    Undid(StoredStep),
}

impl Document for Chat {
    const KIND: &'static str = "chat";
    /// It forgets its old bombs, and bounds the present one itself.
    const IS_CAPPED: bool = false;
    type Stored = StoredChat;

    fn to_stored(&self) -> StoredChat {
        StoredChat {
            modules: self.state.modules.iter().map(StoredModule::new).collect(),
            focus: Some(StoredFocus::new(&self.state.focus)),
            undo_stack: self.undo_stack.iter().map(StoredStep::new).collect(),
            messages: self.recent.iter().map(StoredEntry::new).collect(),
            questions_asked: self.questions_asked,
            log: None,
        }
    }

    fn from_stored(stored: StoredChat) -> Option<Self> {
        let Some(focus) = stored.focus else { return stored.log?.replay() };
        Some(Self {
            state: ChatState {
                modules: all(stored.modules, StoredModule::read)?,
                focus: focus.read()?,
            },
            undo_stack: all(stored.undo_stack, StoredStep::read)?.into(),
            recent: all(stored.messages, StoredEntry::read)?.into(),
            questions_asked: stored.questions_asked,
        })
    }
}

/// `None` if any of them is damaged.
fn all<S, T>(stored: Vec<S>, read: fn(S) -> Option<T>) -> Option<Vec<T>> {
    stored.into_iter().map(read).collect()
}

impl StoredModule {
    fn new(Module { number, id, session }: &Module) -> Self {
        Self(*number, *id, session.to_stored())
    }

    fn read(self) -> Option<Module> {
        Some(Module { number: self.0, id: self.1, session: Session::from_stored(self.2)? })
    }
}

impl StoredFocus {
    fn new(focus: &Focus) -> Self {
        match *focus {
            Focus::Gathering(PartialInputs { ref draft, min, max }) => {
                Self::Gathering { draft: StoredDraft::new(draft), min, max }
            }
            Focus::Module(number) => Self::Module(number),
        }
    }

    fn read(self) -> Option<Focus> {
        Some(match self {
            Self::Gathering { draft, min, max } => {
                Focus::Gathering(PartialInputs { draft: draft.read()?, min, max })
            }
            Self::Module(number) => Focus::Module(number),
        })
    }
}

impl StoredStep {
    fn new(SavedAction { kind, is_undo, target }: &SavedAction) -> Self {
        let kind = match *kind {
            ActionKind::NewBomb => StoredActionKind::NewBomb,
            ActionKind::AnotherModule => StoredActionKind::AnotherModule,
            ActionKind::Gather => StoredActionKind::Gather,
            ActionKind::Switch => StoredActionKind::Switch,
            ActionKind::Report(count) => StoredActionKind::Report(count),
            ActionKind::AddCards => StoredActionKind::AddCards,
            ActionKind::Retract => StoredActionKind::Retract,
        };
        let modules = target.modules.iter().map(StoredSavedModule::new).collect();
        Self(kind, *is_undo, modules, StoredFocus::new(&target.focus))
    }

    fn read(self) -> Option<SavedAction> {
        let Self(kind, is_undo, modules, focus) = self;
        let kind = match kind {
            StoredActionKind::NewBomb => ActionKind::NewBomb,
            StoredActionKind::AnotherModule => ActionKind::AnotherModule,
            StoredActionKind::Gather => ActionKind::Gather,
            StoredActionKind::Switch => ActionKind::Switch,
            StoredActionKind::Report(count) => ActionKind::Report(count),
            StoredActionKind::AddCards => ActionKind::AddCards,
            StoredActionKind::Retract => ActionKind::Retract,
        };
        let target =
            Snapshot { modules: all(modules, StoredSavedModule::read)?, focus: focus.read()? };
        Some(SavedAction { kind, is_undo, target })
    }
}

impl StoredSavedModule {
    fn new(module: &SavedModule) -> Self {
        match module {
            SavedModule::Shared { number, kept, more } => {
                Self::Shared(*number, *kept, more.iter().map(StoredChange::new).collect())
            }
            SavedModule::Whole(module) => Self::Whole(StoredModule::new(module)),
        }
    }

    fn read(self) -> Option<SavedModule> {
        Some(match self {
            Self::Shared(number, kept, more) => {
                SavedModule::Shared { number, kept, more: all(more, StoredChange::read)? }
            }
            Self::Whole(module) => SavedModule::Whole(module.read()?),
        })
    }
}

impl StoredEntry {
    fn new(Entry { origin, version, event, question }: &Entry) -> Self {
        Self {
            id: origin.message_id,
            author: origin.author,
            version: *version,
            event: event.as_ref().map(|event| match event {
                Operation::Did => StoredEvent::Did,
                Operation::Replaced(step) => StoredEvent::Replaced(StoredStep::new(step)),
                Operation::Undid(step) => StoredEvent::Undid(StoredStep::new(step)),
            }),
            question: question.as_ref().map(|Question { number, prompt, choices }| {
                (*number, (*prompt).into(), choices.iter().map(StoredStep::new).collect())
            }),
        }
    }

    fn read(self) -> Option<Entry> {
        let event = match self.event {
            Some(StoredEvent::Did) => Some(Operation::Did),
            Some(StoredEvent::Replaced(step)) => Some(Operation::Replaced(step.read()?)),
            Some(StoredEvent::Undid(step)) => Some(Operation::Undid(step.read()?)),
            None => None,
        };
        let question = match self.question {
            Some((number, prompt, choices)) => Some(Question {
                number,
                prompt: prompt.into(),
                choices: all(choices, StoredStep::read)?,
            }),
            None => None,
        };
        let origin = Origin { message_id: self.id, author: self.author };
        Some(Entry { origin, version: self.version, event, question })
    }
}
