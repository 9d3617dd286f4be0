//! The fields of the module's requests. Every route that takes one reads it here.

use super::scalar::{FLAG, whole};
use super::{FieldError, Fields, Invalid, Request, inputs};
use crate::bomb::{Deck, Draft, PositionError, ReportedPosition, Setup};
use crate::document_request;
use crate::parse::Doubt;
use crate::wording::reading::WANTED_LIMITS;

const ASK_SERIAL: &str = "Give the six-character serial number, or paste the edgework.";
const ASK_PORTS: &str = "Give the ports, each as often as it occurs, or say none.";
pub(super) const ASK_COLOR: &str = "Give the deck's color: red, blue, green or silver.";

/// All the inputs, and the deck as it stands.
#[derive(Clone, Debug)]
pub struct SolveRequest {
    pub setup: Setup,
    pub deck: Deck,
    pub explain: bool,
    /// The doubts behind the setup's notes, each with its field.
    pub doubts: Vec<(&'static str, Doubt)>,
}

document_request!(
    SolveRequest,
    "Inputs",
    "The bomb and the table. Names and values may be in any case, and numbers may be strings."
);

impl Request for SolveRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (draft, explain) = (draft(fields), explain(fields));
        Self::complete(fields, draft, explain)
    }
}

impl SolveRequest {
    /// Asks for each input that `draft` lacks.
    pub fn complete(fields: &mut Fields<'_>, draft: Draft, explain: bool) -> Option<Self> {
        if fields.has_refused("text") {
            return None;
        }
        if !fields.has_refused("edgework") {
            fields.demand("serial", draft.serial.is_some(), ASK_SERIAL);
            fields.demand("ports", draft.ports.is_some(), ASK_PORTS);
        }
        if draft.limits.is_none() {
            fields.demand("limits", false, &format!("Give {WANTED_LIMITS}."));
        }
        if draft.color.is_none() {
            let has_lit = draft.pasted && draft.lit.as_ref().is_some_and(|lit| !lit.is_empty());
            let hint =
                if has_lit { " A color right beside an indicator is the indicator's." } else { "" };
            fields.demand("color", false, &format!("{ASK_COLOR}{hint}"));
        }
        let (setup, deck) = Self::locate(fields, draft)?;
        Some(Self { setup, deck, explain, doubts: fields.take_doubts() })
    }

    /// The setup and the deck as it stands. A place where no round ends is refused.
    pub fn locate(fields: &mut Fields<'_>, draft: Draft) -> Option<(Setup, Deck)> {
        let position = draft.position;
        let setup = draft.complete()?;
        // With one of these refused, the deck that `setup` describes is not the one meant.
        let inputs = ["text", "edgework", "serial", "ports", "lit_indicators", "limits", "color"];
        if inputs.iter().chain(&["solved_at_deck_change"]).any(|name| fields.has_refused(name)) {
            return None;
        }
        let deck = locate(position, &setup).map_err(|invalid| fields.refuse_all(invalid)).ok()?;
        Some((setup, deck))
    }
}

/// Whichever inputs were given. Unlike `text`, `edgework` must leave the serial number and the
/// ports known.
pub fn draft(fields: &mut Fields<'_>) -> Draft {
    let (draft, has_edgework) = inputs::read(fields);
    if has_edgework && !fields.has_refused("edgework") && !fields.has_refused("text") {
        if draft.serial.is_none() && !fields.has_refused("serial") {
            fields.refuse("edgework", "There is no serial number in it: six letters or digits.");
        }
        if draft.ports.is_none() && !fields.has_refused("ports") {
            let detail = "It does not say which ports there are. List them, or add \"no ports\".";
            fields.refuse("edgework", detail);
        }
    }
    Draft { position: position(fields), ..draft }
}

pub fn position(fields: &mut Fields<'_>) -> ReportedPosition {
    ReportedPosition {
        rounds_played: fields
            .optional("rounds_played", whole(0..=999).about("Rounds dealt from this deck so far.")),
        cards_dealt: fields
            .optional("cards_dealt", whole(0..=999).about("Cards dealt from this deck so far.")),
        previous_card_index: fields.optional(
            "previous_card_index",
            whole(0..=52).about("The manual's index of the last card dealt from this deck."),
        ),
    }
}

pub fn explain(fields: &mut Fields<'_>) -> bool {
    fields.optional("explain", FLAG.about("Adds `steps`, the working.")).unwrap_or(false)
}

fn locate(position: ReportedPosition, setup: &Setup) -> Result<Deck, Invalid> {
    let error = |(name, fault): (&str, _)| FieldError::new(name, misplaced(name, fault));
    position.locate(setup.deck()).map_err(|faults| Invalid(faults.into_iter().map(error).collect()))
}

fn misplaced(name: &str, fault: PositionError) -> String {
    match fault {
        PositionError::Spent { rounds } => format!(
            "This deck is replaced after its {rounds} rounds. Send the new deck's color and \
             solved_at_deck_change, and count from 0 again."
        ),
        PositionError::NoRoundEnds(ends) => {
            let ends = ends.iter().map(|end| match (name, end.previous_card_index) {
                ("previous_card_index", Some(index)) => index.to_string(),
                _ => end.cards_dealt.to_string(),
            });
            format!(
                "No round of this deck ends there. They end at {}.",
                ends.collect::<Vec<_>>().join(", ")
            )
        }
        PositionError::Disagree => {
            "It disagrees with another measure of where the deck stands. One is enough.".into()
        }
    }
}
