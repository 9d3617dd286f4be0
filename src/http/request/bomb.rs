//! The fields of the module's requests. Every route that takes one reads it here.

use super::scalar::{FLAG, color, whole};
use super::{FieldError, Fields, Invalid, Notation, ParseResult, Reader, Request, Shape, Value};
use crate::bomb::{Color, Deck, Draft, PositionError, ReportedPosition, Setup};
use crate::document_request;
use crate::parse::limits;
use crate::parse::line::fields::{Texts, listed};

pub(super) const COLOR: Notation<Color> = Shape::Text.read_by(color);

const ASK_SERIAL: &str = "Give the six-character serial number, or paste the edgework.";
const ASK_PORTS: &str = "Give the ports, each as often as it occurs, or say none.";
pub(super) const ASK_COLOR: &str = "Give the deck's color: red, blue, green or silver.";
const WHICH_COUNT: &str = "Today's count of solved modules is the wrong number. Send \
    solved_at_deck_change: how many were solved when this deck replaced another. Leave it out for \
    the first deck.";

/// All the inputs, and the deck as it stands.
#[derive(Clone, Debug)]
pub struct SolveRequest {
    pub setup: Setup,
    pub deck: Deck,
    pub explain: bool,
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
            fields.demand("limits", false, &format!("Give {}.", limits::WANTED));
        }
        if draft.color.is_none() {
            let has_lit = draft.pasted && draft.lit.as_ref().is_some_and(|lit| !lit.is_empty());
            let hint =
                if has_lit { " A color right beside an indicator is the indicator's." } else { "" };
            fields.demand("color", false, &format!("{ASK_COLOR}{hint}"));
        }
        let position = draft.position;
        let setup = draft.complete()?;
        // With one of these refused, the deck that `setup` describes is not the one meant.
        let inputs = ["edgework", "serial", "ports", "lit_indicators", "limits", "color"];
        if inputs.iter().chain(&["solved_at_deck_change"]).any(|name| fields.has_refused(name)) {
            return None;
        }
        let deck = locate(position, &setup).map_err(|invalid| fields.refuse_all(invalid)).ok()?;
        Some(Self { setup, deck, explain })
    }
}

/// Whichever inputs were given.
pub fn draft(fields: &mut Fields<'_>) -> Draft {
    let mut draft = listed(fields);
    let texts = Texts::read(fields, draft.serial.is_some());
    let limits = limits::LIMITS.about("The placard's minimum and maximum.").example("25-5000");
    draft.limits = fields.optional("limits", limits);
    let color = COLOR.about("The deck on the table now: `red`, `blue`, `green` or `silver`.");
    draft.color = fields.optional("color", color.example("red"));
    refuse_todays_count(fields);
    let about = "Modules solved when this deck replaced another. Leave it out for the first deck.";
    draft.solved = fields.optional("solved_at_deck_change", solved_count().about(about));
    texts.add_to(&mut draft, fields);
    draft.position = ReportedPosition {
        rounds_played: fields
            .optional("rounds_played", whole(0..=999).about("Rounds dealt from this deck so far.")),
        cards_dealt: fields
            .optional("cards_dealt", whole(0..=999).about("Cards dealt from this deck so far.")),
        previous_card_index: fields.optional(
            "previous_card_index",
            whole(0..=52).about("The manual's index of the last card dealt from this deck."),
        ),
    };
    draft
}

pub fn explain(fields: &mut Fields<'_>) -> bool {
    fields.optional("explain", FLAG.about("Adds `steps`, the working.")).unwrap_or(false)
}

pub(super) fn solved_count() -> Reader<impl Fn(Value<'_>) -> ParseResult<u32>> {
    whole(0..=Setup::MAX_SOLVED)
}

pub(super) fn refuse_todays_count(fields: &mut Fields<'_>) {
    for name in ["solved", "solved_modules", "modules_solved"] {
        if fields.take(name).is_some() {
            fields.refuse(name, WHICH_COUNT);
        }
    }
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
