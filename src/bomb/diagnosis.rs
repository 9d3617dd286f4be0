//! A session of one round, in which any input may be missing.

use arrayvec::ArrayVec;

use super::doubt::{Belief, Case, DeckInputs, Sighting};
use super::{Advice, Draft, Next, Outcome, Report, ReportedPosition, Suspect, Warning};

/// What a reported round says about the inputs, and about the round after it.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// Whether the inputs predict what was reported; `None` if too few were given to predict it.
    pub matches: Option<bool>,
    pub suspects: Vec<Suspect>,
    /// `None` when the deck is known to be spent, or the module is disarmed.
    pub next: Option<Advice>,
    pub disarmed: bool,
    pub warnings: Vec<Warning>,
}

impl Diagnosis {
    /// `draft` describes the table before the round.
    pub fn new(draft: &Draft, report: Report) -> Self {
        let is_complete = draft.clone().complete().is_some();
        let advised = (report.as_advised == Some(true)).then(|| draft.located()).flatten();
        let press = report.into_press(
            advised.map(|(setup, deck)| Advice::new(&deck.play(), setup.limits).bet()),
            None,
        );
        let (bets, outcome) = (press.placed.bets(), press.outcome);
        let is_refused = outcome == Outcome::Refused;
        let sighting =
            (press.is_evidence() && !is_refused).then_some(Sighting { rounds_before: 0, press });
        let belief = Belief::new(Case {
            inputs: draft,
            past: &[],
            stated: DeckInputs {
                color: draft.color,
                solved: draft.solved,
                positions: positions(draft, is_complete),
            },
            sightings: sighting.as_slice(),
            rounds_since: u16::from(!is_refused),
            rounds_since_to_count: 0,
            refused: if is_refused { bets.as_slice() } else { &[] },
            taken: if is_refused { &[] } else { bets.as_slice() },
        });

        let disarmed = outcome == Outcome::Disarmed;
        let next = advice(&belief, is_complete)
            .filter(|_| !disarmed)
            .map(|advice| Advice { clear_felt: is_refused, ..advice });
        let mut warnings = draft.warnings();
        warnings.extend(belief.doubt_warning(Next::new(next.is_some(), disarmed)));
        warnings.extend(next.as_ref().and_then(|advice| belief.bet_warning(advice)));
        warnings.extend(belief.dropped_evidence.then_some(Warning::EvidenceDropped));
        let matches = is_complete.then_some(!belief.in_doubt);
        Self { matches, suspects: belief.suspects, next, disarmed, warnings }
    }
}

fn advice(belief: &Belief<'_>, is_complete: bool) -> Option<Advice> {
    let by_inputs = !belief.in_doubt;
    if by_inputs && is_complete && belief.decks().are_spent() {
        return None;
    }
    // Four ranks settle the bet alone, so it need not rest on inputs that merely fit.
    let decks =
        if by_inputs && !belief.has_four_ranks() { belief.decks() } else { belief.decks_or_any() };
    if decks.are_spent() { None } else { decks.advice(belief.limits()) }
}

/// The positions where the deck may have stood.
///
/// A given count of rounds overrules the other measures. A card count or index may have been worked
/// out from the misread inputs, so the count of rounds that it implies is accepted too.
fn positions(draft: &Draft, is_complete: bool) -> ArrayVec<ReportedPosition, 2> {
    let given = draft.position;
    let rounds = given.rounds_played.or((is_complete && !given.is_given()).then_some(0));
    if let Some(rounds) = rounds {
        return [ReportedPosition::after_rounds(rounds)].into_iter().collect();
    }
    let located = draft.located().map(|(_, deck)| deck.position().rounds_played);
    [given].into_iter().chain(located.map(ReportedPosition::after_rounds)).collect()
}
