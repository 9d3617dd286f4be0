//! Weighs the readings of a sentence against the game, and then acts, asks or lets it pass.

use super::act::{Decision, Proposal};
use super::decide::Context;
use super::{Act, Command, Deed, Guess, Reason};

/// An act at least this likely is done without a question.
const ACT: f32 = 0.8;
/// A query or a refusal at least this likely is answered, unless an act is likelier.
const ANSWER: f32 = 0.4;
/// The acts are asked about if together they are at least this likely.
const ASK: f32 = 0.15;

/// What the readings that come to the same thing come to, and their probabilities' sum.
struct Candidate {
    decision: Decision,
    probability: f32,
}

impl Context<'_> {
    pub fn guess(self, guesses: &[Guess]) -> Decision {
        let mut candidates: Vec<Candidate> = Vec::new();
        for &Guess { ref command, probability } in guesses {
            let decision =
                self.decide(command).map(|proposal| self.guarding_the_game(command, proposal));
            match candidates.iter_mut().find(|other| is_same(&other.decision, &decision)) {
                Some(same) => same.probability += probability,
                None => candidates.push(Candidate { decision, probability }),
            }
        }
        candidates.retain(|candidate| !matches!(candidate.decision, Err(Reason::Chatter)));
        candidates.sort_by(|a, b| b.probability.total_cmp(&a.probability));

        let feasible = || candidates.iter().filter(|candidate| candidate.decision.is_ok());
        let is_worth_asking = feasible().map(|it| it.probability).sum::<f32>() >= ASK;
        match candidates.first() {
            Some(Candidate { decision, probability: ACT.. }) => decision.clone(),
            Some(Candidate { decision: decision @ Err(reason), probability: ANSWER.. })
                if matches!(reason, Reason::Query(_)) || !is_worth_asking =>
            {
                decision.clone()
            }
            _ if is_worth_asking => {
                let mut acts: Vec<Act> = Vec::new();
                for act in feasible().flat_map(|it| &it.decision).flat_map(|it| &it.acts) {
                    if acts.iter().all(|other| other.stage != act.stage) {
                        acts.push(act.clone());
                    }
                }
                Proposal::unsure(acts).ok_or(Reason::Chatter)
            }
            _ => Err(Reason::Chatter),
        }
    }

    /// No sentence replaces a game in progress without a question, unless it answers one.
    fn guarding_the_game(self, command: &Command, proposal: Proposal) -> Proposal {
        let replaces = proposal.acts.iter().any(|act| act.deed == Deed::NewBomb && !act.is_undo);
        if replaces && self.stage.is_in_progress() && !matches!(command, Command::Answer(_)) {
            return Proposal { prompt: super::Prompt::Unsure, ..proposal };
        }
        proposal
    }
}

fn is_same(a: &Decision, b: &Decision) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => a.prompt == b.prompt && a.acts[0].stage == b.acts[0].stage,
        (Err(a), Err(b)) => a == b,
        _ => false,
    }
}
