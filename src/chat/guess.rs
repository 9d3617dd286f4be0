//! Weighs the readings of a sentence against the game, and then acts, asks or lets it pass.

use super::act::{Decision, Proposal};
use super::decide::Context;
use super::{Act, Command, Deed, Guess, Reason};
use crate::bomb::{Change, Report, Status};

/// An act at least this likely is done without a question.
const ACT: f32 = 0.85;
/// The same for a new deck that the chat has just asked for, which is seldom chatter.
const ACT_IF_ASKED_FOR: f32 = 0.6;
/// A query or a refusal at least this likely is answered, unless an act is likelier.
const ANSWER: f32 = 0.35;
/// The acts are asked about if together they are at least this likely.
const ASK: f32 = 0.15;
/// After an act, another that is at least this likely is offered.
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
        let acts_from = |least: f32| {
            let mut acts: Vec<Act> = Vec::new();
            let likely = feasible().filter(|candidate| candidate.probability >= least);
            for act in likely.flat_map(|it| &it.decision).flat_map(|proposal| &proposal.acts) {
                if acts.iter().all(|other| other.stage != act.stage) {
                    acts.push(act.clone());
                }
            }
            acts
        };
        let is_worth_asking = feasible().map(|it| it.probability).sum::<f32>() >= ASK;
        // A reading that the game rules out is no rival to a likely one that it allows.
        let is_ruled_out = |it: &&Interpretation| {
            matches!(
                it.decision,
                Err(Reason::DeckAwaited | Reason::NoGame | Reason::EditDoesNotFit)
            )
        };
        let ruled_out: f32 = candidates.iter().filter(is_ruled_out).map(|it| it.probability).sum();
        match candidates.first() {
            Some(Interpretation { decision: Ok(Proposal { prompt, acts }), probability })
                if *probability >= self.threshold(&acts[0]) * (1.0 - ruled_out) =>
            {
                Ok(Proposal { prompt: *prompt, acts: acts_from(OFFER) })
            }
            Some(Interpretation { decision: Err(reason), probability: ANSWER.. })
                if matches!(reason, Reason::Query(_) | Reason::Declined) || !is_worth_asking =>
            {
                Err(reason.clone())
            }
            _ if is_worth_asking => Proposal::unsure(acts_from(0.0)).ok_or(Reason::Chatter),
            _ => Err(Reason::Chatter),
        }
    }

    /// How likely `act` must be to be done without a question.
    fn threshold(self, act: &Act) -> f32 {
        let last_change = act.stage.session().and_then(|session| session.changes().last());
        let is_asked_for =
            matches!(last_change, Some(Change::Deck { .. } | Change::DeckAnnounced(_)))
                && matches!((act.deed, act.is_undo), (Deed::Report(_), false))
                && self
                    .stage
                    .session()
                    .is_some_and(|it| it.outlook().status == Status::NeedsNewDeck);
        if is_asked_for { ACT_IF_ASKED_FOR } else { ACT }
    }

    /// Makes a question of a guess that would replace a game in progress, or whose outcome is not
    /// the one that its winner gives.
    fn checked(self, command: &Command, mut proposal: Proposal) -> Proposal {
        match command {
            Command::Answer(_) | Command::Undo => proposal,
            Command::Press(report @ Report { as_advised: None, seen: Some(seen), .. }) => {
                let outcome = seen.winner().and_then(|it| self.stage.session()?.outcome_if(it));
                let Some(outcome) = outcome.filter(|it| *it != report.outcome) else {
                    return proposal;
                };
                let others = [
                    Report { outcome, ..report.clone() },
                    Report { as_advised: Some(false), ..report.clone() },
                ];
                proposal.acts.extend(others.iter().filter_map(|other| self.round(other).ok()));
                proposal.asking()
            }
            _ if proposal.acts[0].deed == Deed::NewBomb && self.stage.is_in_progress() => {
                proposal.asking()
            }
            _ => proposal,
        }
    }
}

fn is_same(a: &Decision, b: &Decision) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => a.prompt == b.prompt && a.acts[0].stage == b.acts[0].stage,
        (Err(a), Err(b)) => a == b,
        _ => false,
    }
}
