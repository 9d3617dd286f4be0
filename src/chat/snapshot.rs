//! A state, saved as its difference from a neighboring one. Undo and open questions keep these, so
//! that each session's history is stored only once.

use super::{Action, ActionKind, ChatState, Focus, Module};
use crate::bomb::{Change, Session};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub modules: Vec<SavedModule>,
    pub focus: Focus,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SavedModule {
    /// The neighbor's module with this number: its first `kept` changes, and then `more`.
    Shared {
        number: u32,
        kept: usize,
        more: Vec<Change>,
    },
    Whole(Module),
}

/// An [`Action`], saved against the state at which it can be done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedAction {
    pub kind: ActionKind,
    pub is_undo: bool,
    pub target: Snapshot,
}

impl SavedAction {
    pub(super) fn save(action: &Action, neighbor: &ChatState) -> Self {
        let modules = action.state.modules.iter().map(|module| SavedModule::new(module, neighbor));
        let target = Snapshot { modules: modules.collect(), focus: action.state.focus.clone() };
        Self { kind: action.kind, is_undo: action.is_undo, target }
    }

    /// `None` only if the record is damaged, so that the step was not saved against `neighbor`.
    pub(super) fn restore(&self, neighbor: &ChatState) -> Option<Action> {
        let modules = self.target.modules.iter().map(|saved| saved.restore(neighbor));
        let state = ChatState {
            modules: modules.collect::<Option<_>>()?,
            focus: self.target.focus.clone(),
        };
        Some(Action { kind: self.kind, is_undo: self.is_undo, state })
    }
}

impl SavedModule {
    fn new(module: &Module, neighbor: &ChatState) -> Self {
        let Module { number, id, session } = module;
        let is_same = |other: &&Module| {
            (other.number, other.id, other.session.start()) == (*number, *id, session.start())
        };
        let Some(other) = neighbor.modules.iter().find(is_same) else {
            return Self::Whole(module.clone());
        };
        let pairs = session.changes().iter().zip(other.session.changes());
        let kept = pairs.take_while(|(ours, theirs)| ours == theirs).count();
        Self::Shared { number: *number, kept, more: session.changes()[kept..].to_vec() }
    }

    fn restore(&self, neighbor: &ChatState) -> Option<Module> {
        match self {
            Self::Whole(module) => Some(module.clone()),
            Self::Shared { number, kept, more } => {
                let shared = neighbor.modules.iter().find(|module| module.number == *number)?;
                let changes = [shared.session.changes().get(..*kept)?, more].concat();
                let session = Session::restore(shared.session.start().clone(), changes);
                Some(Module { session, ..*shared })
            }
        }
    }
}
