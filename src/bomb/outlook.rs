//! Where a session stands after its changes, and what to do next.

use serde::Serialize;
use utoipa::ToSchema;

use super::doubt::Belief;
use super::replay::Replay;
use super::{
    Advice, Change, Deck, DeckFacts, InputField, NewDeck, Next, Outcome, Placed, Press, Setup,
    Suspect, Warning,
};

/// What a session is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = SessionStatus)]
pub enum Status {
    Ready,
    NeedsNewDeck,
    Disarmed,
}

/// A session's present state, with the next bet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    pub status: Status,
    pub setup: Setup,
    pub rounds_played: u16,
    pub deck: DeckFacts,
    /// A new deck of which the color or the count is still missing.
    pub announced_deck: Option<NewDeck>,
    pub next: Option<Advice>,
    pub suspects: Vec<Suspect>,
    pub warnings: Vec<Warning>,
}

impl Outlook {
    /// `replay` must hold every change but `last`. That one is applied here, since only the latest
    /// change gets a warning of its own.
    pub(super) fn new(mut replay: Replay, last: Option<&Change>) -> Self {
        let warning = last.and_then(|change| apply_and_warn(&mut replay, change));
        let is_new_evidence = matches!(last, Some(Change::Round(press)) if press.is_evidence());
        let mut dropped_evidence = false;
        let in_doubt = replay.weigh(|belief| {
            dropped_evidence = belief.dropped_evidence && (is_new_evidence || belief.in_doubt);
            belief.in_doubt.then(|| Self::by_evidence(&replay, belief))
        });
        let mut outlook = in_doubt.flatten().unwrap_or_else(|| Self::by_inputs(&replay));
        outlook.warnings.extend(dropped_evidence.then_some(Warning::EvidenceDropped));
        outlook.warnings.extend(warning.filter(|warning| !outlook.warnings.contains(warning)));
        outlook
    }

    /// The deck that the next bet comes from, if it comes from the inputs.
    pub fn predicted_deck(&self) -> Option<Deck> {
        self.next.as_ref().filter(|next| !next.from_evidence)?;
        self.setup.deck().stages().nth(self.rounds_played.into())
    }

    fn assemble(replay: &Replay, deck: DeckFacts, next: Option<Advice>) -> Self {
        let next = next.filter(|_| !replay.disarmed && replay.announced_deck.is_none());
        Self {
            status: match &next {
                Some(_) => Status::Ready,
                None if replay.disarmed => Status::Disarmed,
                None => Status::NeedsNewDeck,
            },
            setup: replay.setup.clone(),
            rounds_played: replay.rounds_played,
            deck,
            announced_deck: replay.announced_deck,
            next: next.map(|advice| Advice { clear_felt: replay.bet_on_felt, ..advice }),
            suspects: Vec::new(),
            warnings: replay.setup.warnings(replay.deck_changed),
        }
    }

    /// The outlook where the inputs are trusted.
    fn by_inputs(replay: &Replay) -> Self {
        let deck = replay.predicted();
        let mut facts = DeckFacts::of(deck, replay.setup.color);
        facts.rounds_played = Some(replay.rounds_played);
        let next = (!deck.is_spent()).then(|| Advice::new(&deck.play(), replay.setup.limits));
        let mut outlook = Self::assemble(replay, facts, next);
        if deck.position().rounds_played < replay.rounds_played {
            outlook.warnings.push(Warning::HistoryDoesNotFit);
        }
        outlook
    }

    /// The outlook where reports have put the inputs in doubt, so the bet follows the seen cards.
    fn by_evidence(replay: &Replay, belief: Belief<'_>) -> Self {
        let decks = belief.decks_or_any();
        let mut facts = decks.facts();
        if belief.trusts(InputField::Color) {
            facts.color = Some(replay.setup.color);
        }
        if belief.trusts(InputField::RoundsPlayed) {
            facts.rounds_played = Some(replay.rounds_played);
        }
        // Where the cards leave open how far the deck has gone, only the player can say that it
        // has changed.
        let are_spent = decks.are_spent();
        let has_ended = are_spent
            && (facts.cards_dealt.is_some() || decks.rounds_since == 1 || !replay.has_sightings());
        let next = if has_ended { None } else { decks.advice(belief.limits()) };

        let mut outlook = Self::assemble(replay, facts, next);
        let next = Next::new(outlook.next.is_some(), replay.disarmed);
        outlook.warnings.splice(..0, belief.doubt_warning(next));
        if let Some(advice) = &outlook.next {
            outlook.warnings.extend(are_spent.then_some(Warning::DeckChangeDue));
            outlook.warnings.extend(belief.bet_warning(advice));
        }
        Self { suspects: belief.suspects, ..outlook }
    }
}

/// Applies a change, and returns the warning that it calls for, if any.
fn apply_and_warn(replay: &mut Replay, change: &Change) -> Option<Warning> {
    let is_predicted = |replay: &Replay, spent: bool| {
        replay.predicted().is_spent() == spent && !replay.contradicts_prediction()
    };
    let was_live = !matches!(change, Change::Round(_)) && is_predicted(replay, false);
    replay.apply(change);
    match change {
        Change::Round(Press { outcome, placed, seen }) => match outcome {
            Outcome::Refused => Some(Warning::BetRefused),
            Outcome::Disarmed => None,
            Outcome::Lost | Outcome::BreakEven => {
                (seen.is_none() && *placed == Placed::Unknown).then_some(Warning::UnverifiedRound)
            }
        },
        Change::Deck { .. } => was_live.then_some(Warning::EarlyDeckChange),
        Change::Correction { .. } => {
            (was_live && is_predicted(replay, true)).then_some(Warning::HistoryDoesNotFit)
        }
        Change::DeckAnnounced(_)
        | Change::Bet(_)
        | Change::ForgetDeck(_)
        | Change::OtherDecks(_) => None,
    }
}
