//! Weighs the readings of a sentence against the game, and then acts, asks or lets it pass.

use super::action::{Decision, Proposal};
use super::decide::Context;
use super::{Action, ActionKind, Command, Guess, Reason};
use crate::bomb::{Change, Report, Status};

/// An action at least this likely is done without a question.
const ACT: f32 = 0.85;
/// The same for a new deck that the chat has just asked for, which is seldom chatter.
const ACT_IF_ASKED_FOR: f32 = 0.6;
/// A query or a refusal at least this likely is answered, unless an action is likelier.
const ANSWER: f32 = 0.35;
/// The actions are asked about if together they are at least this likely.
const ASK: f32 = 0.15;
/// After an action, another that is at least this likely is offered.
const OFFER: f32 = 0.1;

/// The readings that come to one decision, with the sum of their probabilities.
struct Interpretation {
    decision: Decision,
    probability: f32,
}

impl Context<'_> {
    pub fn guess(self, guesses: &[Guess]) -> Decision {
        let mut candidates: Vec<Interpretation> = Vec::new();
        for &Guess { ref command, probability } in guesses {
            let decision = self.decide(command).map(|proposal| self.checked(command, proposal));
            match candidates.iter_mut().find(|other| is_same(&other.decision, &decision)) {
                Some(same) => same.probability += probability,
                None => candidates.push(Interpretation { decision, probability }),
            }
        }
        candidates.retain(|candidate| !matches!(candidate.decision, Err(Reason::Chatter)));
        candidates.sort_by(|a, b| b.probability.total_cmp(&a.probability));

        let feasible = || candidates.iter().filter(|candidate| candidate.decision.is_ok());
        let actions_from = |least: f32| {
            let mut actions: Vec<Action> = Vec::new();
            let likely = feasible().filter(|candidate| candidate.probability >= least);
            for action in likely.flat_map(|it| &it.decision).flat_map(|proposal| &proposal.actions)
            {
                if actions.iter().all(|other| other.state != action.state) {
                    actions.push(action.clone());
                }
            }
            actions
        };
        let is_worth_asking = feasible().map(|it| it.probability).sum::<f32>() >= ASK;
        // Readings that the game rules out are left out of the total that the threshold applies to.
        let is_ruled_out = |it: &&Interpretation| {
            matches!(
                it.decision,
                Err(Reason::DeckAwaited | Reason::NoGame | Reason::EditDoesNotFit)
            )
        };
        let ruled_out: f32 = candidates.iter().filter(is_ruled_out).map(|it| it.probability).sum();
        match candidates.first() {
            Some(Interpretation { decision: Ok(Proposal { prompt, actions }), probability })
                if *probability >= self.threshold(&actions[0]) * (1.0 - ruled_out) =>
            {
                Ok(Proposal { prompt: *prompt, actions: actions_from(OFFER) })
            }
            Some(Interpretation { decision: Err(reason), probability: ANSWER.. })
                if matches!(reason, Reason::Query(_) | Reason::Declined) || !is_worth_asking =>
            {
                Err(reason.clone())
            }
            _ if is_worth_asking => Proposal::unsure(actions_from(0.0)).ok_or(Reason::Chatter),
            _ => Err(Reason::Chatter),
        }
    }

    /// How likely `action` must be to be done without a question.
    fn threshold(self, action: &Action) -> f32 {
        let last_change = action.state.session().and_then(|session| session.changes().last());
        let is_asked_for =
            matches!(last_change, Some(Change::Deck { .. } | Change::DeckAnnounced(_)))
                && matches!((action.kind, action.is_undo), (ActionKind::Report(_), false))
                && self
                    .state
                    .session()
                    .is_some_and(|it| it.outlook().status == Status::NeedsNewDeck);
        if is_asked_for { ACT_IF_ASKED_FOR } else { ACT }
    }

    /// Asks first if the guess would replace a game in progress, or if its outcome contradicts the
    /// winner that the message names.
    fn checked(self, command: &Command, mut proposal: Proposal) -> Proposal {
        match command {
            Command::Answer(_) | Command::Undo => proposal,
            Command::Press(report @ Report { as_advised: None, seen: Some(seen), .. }) => {
                let outcome = seen.winner().and_then(|it| self.state.session()?.outcome_if(it));
                let Some(outcome) = outcome.filter(|it| *it != report.outcome) else {
                    return proposal;
                };
                let others = [
                    Report { outcome, ..report.clone() },
                    Report { as_advised: Some(false), ..report.clone() },
                ];
                proposal.actions.extend(others.iter().filter_map(|other| self.round(other).ok()));
                proposal.asking()
            }
            _ if proposal.actions[0].kind == ActionKind::NewBomb && self.state.is_in_progress() => {
                proposal.asking()
            }
            _ => proposal,
        }
    }
}

fn is_same(a: &Decision, b: &Decision) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => a.prompt == b.prompt && a.actions[0].state == b.actions[0].state,
        (Err(a), Err(b)) => a == b,
        _ => false,
    }
}
