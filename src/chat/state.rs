//! A chat's state: its bomb's modules, and which of them the next message is about.

use serde::Serialize;
use utoipa::ToSchema;

use crate::bomb::{Change, Draft, NewDeck, Outlook, Session, Setup, Status};

/// The most modules that are kept. One more pushes out the oldest.
const MOST_MODULES: usize = 8;

/// Limits on the history of one module and of a whole bomb, counted in rounds. They bound a chat's
/// size in the store.
const MODULE_WEIGHT: usize = 500;
const BOMB_WEIGHT: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChatState {
    /// Oldest first. A correction to the edgework is applied to the current module at once, and to
    /// each of the others when the players switch to it.
    pub modules: Vec<Module>,
    pub focus: Focus,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    /// The number that players call it by, from 1.
    pub number: u32,
    /// Random, and part of its session's id.
    pub id: u32,
    pub session: Session,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    Gathering(PartialInputs),
    /// The number of the current module.
    Module(u32),
}

impl Default for Focus {
    fn default() -> Self {
        Self::Gathering(PartialInputs::default())
    }
}

/// Inputs that are not yet enough for a bet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PartialInputs {
    pub draft: Draft,
    /// One of the limits, while the other is missing.
    pub min: Option<u32>,
    pub max: Option<u32>,
}

impl From<Draft> for PartialInputs {
    fn from(draft: Draft) -> Self {
        Self { draft, min: None, max: None }
    }
}

/// A field that the next bet waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Serial,
    Ports,
    Limits,
    Color,
    SolvedAtDeckChange,
}

impl ChatState {
    pub fn current_module(&self) -> Option<&Module> {
        self.modules.iter().find(|module| self.focus == Focus::Module(module.number))
    }

    pub fn session(&self) -> Option<&Session> {
        self.current_module().map(|module| &module.session)
    }

    /// This state with another session for the current module.
    pub fn with_session(&self, session: Session) -> Self {
        let mut state = self.clone();
        let is_current = |module: &&mut Module| self.focus == Focus::Module(module.number);
        if let Some(module) = state.modules.iter_mut().find(is_current) {
            module.session = session;
        }
        state
    }

    /// The inputs of the current module, or those being gathered.
    pub fn inputs(&self) -> PartialInputs {
        match &self.focus {
            Focus::Gathering(gathering) => gathering.clone(),
            Focus::Module(_) => {
                self.session().map(|it| Draft::from(it.setup())).unwrap_or_default().into()
            }
        }
    }

    /// Whether some module is still to be disarmed.
    pub fn is_in_progress(&self) -> bool {
        self.modules.iter().any(|module| !module.session.is_disarmed())
    }

    /// A module's session, updated with the latest edgework and the other modules' cards.
    pub fn caught_up(&self, module: &Module) -> Session {
        let mut session = module.session.clone();
        let bomb = Draft { pasted: true, ..self.inputs().draft };
        let others = self.modules.iter().filter(|other| other.number != module.number);
        session.catch_up(bomb.over(&session.setup()).edgework, others.map(|other| &other.session));
        session
    }

    pub(super) fn switched_to(&self, module: &Module) -> Self {
        let state = Self { modules: self.modules.clone(), focus: Focus::Module(module.number) };
        state.with_session(self.caught_up(module))
    }

    /// This bomb with inputs for a further module, which begins if they are complete.
    pub(super) fn gathering(&self, gathering: PartialInputs, id: u32) -> Self {
        // These flags describe one message, not the inputs.
        let draft = Draft { pasted: false, color_is_first: false, ..gathering.draft };
        let focus = match draft.clone().complete() {
            Some(setup) => return self.with_module(id, self.start(setup)),
            None if draft.limits.is_some() => Focus::Gathering(draft.into()),
            None => Focus::Gathering(PartialInputs { draft, ..gathering }),
        };
        Self { modules: self.modules.clone(), focus }
    }

    fn start(&self, setup: Setup) -> Session {
        Session::beside(setup, self.modules.iter().map(|module| &module.session))
    }

    /// This bomb with one more module, which becomes the current one.
    pub fn with_module(&self, id: u32, session: Session) -> Self {
        let mut modules = self.modules.clone();
        let number = modules.last().map_or(1, |last| last.number.saturating_add(1));
        if modules.len() >= MOST_MODULES {
            modules.remove(0);
        }
        modules.push(Module { number, id, session });
        Self { modules, focus: Focus::Module(number) }
    }

    pub(super) fn is_within_limits(&self) -> bool {
        // A change that holds inputs or decks is some ten times the size of a round.
        let weight = |change: &Change| match change {
            Change::Correction { .. } | Change::OtherDecks(_) => 10,
            _ => 1,
        };
        let weights =
            self.modules.iter().map(|it| it.session.changes().iter().map(weight).sum::<usize>());
        weights.clone().all(|weight| weight <= MODULE_WEIGHT)
            && weights.sum::<usize>() <= BOMB_WEIGHT
    }

    /// The inputs that are missing for a bet. `outlook` is the current module's, if there is one.
    pub fn needs(&self, outlook: Option<&Outlook>) -> Vec<Need> {
        let missing = match outlook {
            None => {
                let Draft { serial, ports, limits, color, .. } = self.inputs().draft;
                vec![
                    (Need::Serial, serial.is_none()),
                    (Need::Ports, ports.is_none()),
                    (Need::Limits, limits.is_none()),
                    (Need::Color, color.is_none()),
                ]
            }
            Some(outlook) if outlook.status == Status::NeedsNewDeck => {
                let NewDeck { color, solved } = outlook.announced_deck.unwrap_or_default();
                vec![(Need::Color, color.is_none()), (Need::SolvedAtDeckChange, solved.is_none())]
            }
            Some(_) => Vec::new(),
        };
        missing.into_iter().filter_map(|(need, is_missing)| is_missing.then_some(need)).collect()
    }
}
