//! What inputs do: they begin a bomb or a module, add to what is gathered, or correct the game.

use super::action::{Decision, Proposal};
use super::decide::Context;
use super::{
    Action, ActionKind, ChatState, Clarity, Command, Edit, Inputs, Module, PartialInputs, Reason,
    Shared,
};
use crate::bomb::{Draft, Indicator, NewDeck, Ports, Status};

/// A serial number that differs in more characters than this is another bomb's, not a correction.
const MISREAD_CHARACTERS: usize = 2;

impl Context<'_> {
    pub fn new_bomb(self, draft: &Draft) -> Action {
        ActionKind::NewBomb
            .leading_to(ChatState::default().gathering(draft.clone().into(), self.module_id))
    }

    pub fn another_module(self, draft: &Draft, shared: Shared) -> Decision {
        if self.state.modules.is_empty() {
            return Err(Reason::NoGame);
        }
        let current = self.state.inputs().draft;
        let limits = current.limits.filter(|_| shared.limits);
        let color = current.color.filter(|_| shared.color);
        let bomb = Draft { limits, color, solved: None, ..current };
        if draft.serial.is_some_and(|serial| Some(serial) != bomb.serial) {
            return Ok(self.new_bomb(draft).into());
        }
        let state = self.state.gathering(draft.clone().over_draft(bomb).into(), self.module_id);
        Ok(self.offering_lookalike(ActionKind::AnotherModule.leading_to(state)))
    }

    pub fn take_inputs(self, inputs: &Inputs) -> Decision {
        let (given, known) = (&inputs.draft, self.state.inputs());
        let is_whole = given.clone().complete().is_some();
        if inputs.clarity == Clarity::InSentence
            && (self.state.session().is_some() || replaces_any(given, &known.draft))
        {
            return Err(Reason::Chatter);
        }
        if let Some(session) = self.state.session() {
            let is_over = !self.state.is_in_progress();
            match inputs.clarity {
                Clarity::MaybeChatter if !is_over => return Err(Reason::Chatter),
                // It may be talk of some other bomb, or a correction that the unknown words qualify.
                Clarity::HasUnknownWords if !is_whole => {
                    let clear = Inputs { clarity: Clarity::Clear, ..inputs.clone() };
                    return self.take_inputs(&clear).map(Proposal::asking);
                }
                _ => {}
            }
            if is_over || is_other_bomb(given, &known.draft) {
                return Ok(self.new_bomb(given).into());
            }
            // The current module is disarmed, so limits or a color probably start another.
            if session.is_disarmed() && (given.limits.is_some() || given.color.is_some()) {
                return self.another_module(given, Shared::default()).map(Proposal::asking);
            }
            // The bomb's first line was sent again after a deck change. Its color is the old deck's.
            if is_whole && known.draft.solved.is_some() && given.color != known.draft.color {
                return Err(Reason::StartRepeated);
            }
        } else if (given.ports.is_some() || !self.state.modules.is_empty())
            && is_other_bomb(given, &known.draft)
        {
            return Ok(self.new_bomb(given).into());
        }
        let draft = merged(inputs, &known.draft);
        let mut proposal = self.set_inputs(PartialInputs { draft: draft.clone(), ..known })?;
        // A list that shares no port with the old one may have been meant as more ports.
        if let (None, Some(new), Some(old)) = (given.serial, given.ports, known.draft.ports)
            && let Some(both) = both_if_disjoint(new, old)
        {
            let draft = Draft { ports: Some(both), ..draft };
            proposal
                .actions
                .extend(self.set_inputs(PartialInputs { draft, ..known })?.actions.drain(..1));
        }
        Ok(proposal)
    }

    pub fn edit(self, edit: &Edit) -> Decision {
        let status = self
            .state
            .session()
            .filter(|_| matches!(edit, Edit::Color { .. } | Edit::Limits { .. }));
        match (edit, status.map(|session| session.outlook().status)) {
            // While a new deck is waited for, a color is that deck's, though "green, not red" may
            // also correct the old one's.
            (&Edit::Color { color, was }, Some(Status::NeedsNewDeck)) => {
                let deck = self.deck(NewDeck { color: Some(color), solved: None }, true);
                let correction =
                    self.apply_edit(edit).ok().filter(|it| was.is_some() && it.is_sure());
                let actions = deck.iter().chain(&correction).flat_map(|it| it.actions.clone());
                Proposal::one_of(actions).map_or(deck, Ok)
            }
            // A disarmed module's placard and color are not worth correcting.
            (_, Some(Status::Disarmed)) => {
                let another = Command::Another(Draft::default(), Shared::default());
                self.several(&[another, Command::Edit(edit.clone())]).map(Proposal::asking)
            }
            _ => self.apply_edit(edit),
        }
    }

    /// Asks if the edit can be done in several ways, or takes the inputs to be other than they are.
    fn apply_edit(self, edit: &Edit) -> Decision {
        let known = self.state.inputs();
        let readings = edit.apply(&known)?;
        let is_sure = readings.len() == 1 && edit.fits(&known);
        let mut proposals = readings.into_iter().filter_map(|it| self.set_inputs(it).ok());
        if is_sure {
            return proposals.next().ok_or(Reason::SameInputs);
        }
        Proposal::unsure(proposals.flat_map(|it| it.actions.into_iter().take(1)))
            .ok_or(Reason::SameInputs)
    }

    /// Corrects the current module to `inputs`, or gathers them.
    fn set_inputs(self, inputs: PartialInputs) -> Decision {
        if self.state.session().is_some() {
            let setup = inputs.draft.complete().ok_or(Reason::SameInputs)?;
            let correction = self.report(|session| {
                session.set_inputs(setup, None);
                Ok(())
            });
            return correction.map(Into::into);
        }
        let state = self.state.gathering(inputs, self.module_id);
        if state == *self.state {
            return Err(Reason::SameInputs);
        }
        Ok(self.offering_lookalike(ActionKind::Gather.leading_to(state)))
    }

    /// If `action` starts a module that looks just like an unsolved one, offers to go back to that.
    fn offering_lookalike(self, action: Action) -> Proposal {
        let Draft { limits, color, .. } = action.state.inputs().draft;
        let is_lookalike = |module: &&Module| {
            let setup = module.session.setup();
            (Some(setup.limits), Some(setup.color)) == (limits, color)
                && !module.session.is_disarmed()
        };
        let lookalike = self.state.modules.iter().rfind(is_lookalike);
        let mut proposal = Proposal::from(action);
        proposal.actions.extend(
            lookalike
                .map(|lookalike| ActionKind::Switch.leading_to(self.state.switched_to(lookalike))),
        );
        proposal
    }
}

/// A slightly different serial number is a correction, unless the ports or the limits differ too.
fn is_other_bomb(given: &Draft, known: &Draft) -> bool {
    let Some((new, old)) = given.serial.zip(known.serial) else { return false };
    let (new, old) = (new.to_string(), old.to_string());
    let differences = new.bytes().zip(old.bytes()).filter(|(a, b)| a != b).count();
    let has_other_ports = given.ports.is_some_and(|ports| known.ports != Some(ports));
    let has_other_limits = given.limits.zip(known.limits).is_some_and(|(new, old)| new != old);
    differences > if has_other_ports || has_other_limits { 0 } else { MISREAD_CHARACTERS }
}

fn replaces_any(given: &Draft, known: &Draft) -> bool {
    let has = |it: &Draft| {
        [it.serial.is_some(), it.ports.is_some(), it.limits.is_some(), it.color.is_some()]
    };
    has(given).into_iter().zip(has(known)).any(|(is_given, is_known)| is_given && is_known)
}

fn merged(inputs: &Inputs, earlier: &Draft) -> Draft {
    let mut draft = inputs.draft.clone();
    if let (true, Some(lit), Some(before)) = (inputs.adds_indicators, &mut draft.lit, &earlier.lit)
    {
        lit.retain(|label| !before.contains(label));
        lit.splice(..0, before.iter().copied());
        lit.truncate(Indicator::MAX_LIT);
    }
    draft.over_draft(earlier.clone())
}

fn both_if_disjoint(new: Ports, old: Ports) -> Option<Ports> {
    let is_disjoint =
        new.total() > 0 && old.total() > 0 && new.iter().all(|port| old.count(port) == 0);
    old.plus(new, 1).filter(|_| is_disjoint)
}
