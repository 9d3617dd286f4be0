use serde::Serialize;
use utoipa::ToSchema;

use super::note::reading;
use super::reading::Pointer;
use super::{counted, doubt, placard};
use crate::bomb::{InputField, Warning};
use crate::parse::{Doubt, DoubtKind};

/// An assumption that the answer rests on. Show it before the bet.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Warning)]
pub struct WarningNote {
    /// Stable, for programs. Later releases may add codes.
    #[schema(example = "indicators_not_given")]
    pub code: &'static str,
    /// For the player.
    pub detail: String,
    /// The field in which `start` and `end` count.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    field: Option<&'static str>,
    #[serde(flatten)]
    pub pointer: Pointer,
}

impl WarningNote {
    pub fn new(code: &'static str, detail: String) -> Self {
        Self { code, detail, field: None, pointer: Pointer::default() }
    }

    pub fn all(warnings: &[Warning]) -> Vec<Self> {
        warnings.iter().map(Self::of).collect()
    }

    /// The same, each pointing at the first words in the request that gave cause for it.
    pub fn located(warnings: &[Warning], doubts: &[(&'static str, Doubt)]) -> Vec<Self> {
        let locate = |warning: &Warning| {
            let is_cause = |doubt: &Doubt| matches!(warning, Warning::Reading(note) if doubt.kind == DoubtKind::Note(note.kind));
            match doubts.iter().find(|(_, doubt)| is_cause(doubt) && doubt.span.is_some()) {
                Some((field, doubt)) => {
                    Self { field: Some(field), pointer: Pointer::new(doubt), ..Self::of(warning) }
                }
                None => Self::of(warning),
            }
        };
        warnings.iter().map(locate).collect()
    }

    pub fn of(warning: &Warning) -> Self {
        let (code, detail) = match warning {
            Warning::Reading(note) => reading(note),
            Warning::IndicatorsNotGiven => (
                "indicators_not_given",
                "With 8 or 9 ports a lit BOB changes the answer, and no indicators were given. This \
                 assumes there is no lit BOB."
                    .into(),
            ),
            Warning::AssumesReplacedDeck(solved) => (
                "assumes_replaced_deck",
                format!(
                    "This assumes the deck replaced another with {} solved. For the bomb's first \
                     deck that is wrong: leave the count out.",
                    counted(*solved, "module")
                ),
            ),
            Warning::UnusualLimits(limits) => (
                "unusual_limits",
                format!("No placard reads {}. Check the maximum: it can change the answer.", placard(*limits)),
            ),
            Warning::BetRefused => (
                "bet_refused",
                "The bet was refused. If it was the advised one, the limits are misread: check the placard."
                    .into(),
            ),
            Warning::UnverifiedRound => (
                "unverified_round",
                "If the advised bet was placed and did not disarm, an input is wrong and this bet may \
                 be too. Say whether it was placed, and whatever was seen of the cards."
                    .into(),
            ),
            Warning::EdgeworkInDoubt { cards_differ, next } => {
                ("edgework_in_doubt", doubt::in_doubt(*cards_differ, *next))
            }
            Warning::BetUncertain { chance, check } => ("bet_uncertain", doubt::uncertain(*chance, check)),
            Warning::CardsInDoubt => (
                "edgework_in_doubt",
                "No single misread input explains these cards. They may be mistyped, and then this bet may \
                 lose: check their order within each hand. If they are right, two inputs are misread."
                    .into(),
            ),
            Warning::EvidenceDropped => (
                "evidence_dropped",
                "No deck fits all that was reported: a card was mistyped, a bet was mistapped or a \
                 round was missed. Cards count before outcomes, and newer reports before older ones."
                    .into(),
            ),
            Warning::DeckChangeDue => (
                "deck_change_due",
                "By the cards seen, the deck should have changed color by now. Look at it before betting."
                    .into(),
            ),
            Warning::HistoryDoesNotFit => (
                "history_does_not_fit",
                "With these inputs the deck would have been replaced already. If its color has not \
                 changed, an input or the count of rounds is still wrong."
                    .into(),
            ),
            Warning::EarlyDeckChange => (
                "early_deck_change",
                "The deck changed sooner than predicted: a round went unreported, or an input is misread."
                    .into(),
            ),
        };
        let pointer = match warning {
            Warning::Reading(note) => Pointer::to_input(note.kind.input()),
            Warning::IndicatorsNotGiven => Pointer::to_input(InputField::Indicators),
            Warning::UnusualLimits(_) => Pointer::to_input(InputField::Limits),
            _ => Pointer::default(),
        };
        Self { pointer, ..Self::new(code, detail) }
    }
}
