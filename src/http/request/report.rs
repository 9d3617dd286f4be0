//! What a player reports of the module: a new session, a press of the deck, a new deck, or a
//! correction.

use super::bomb::{ASK_COLOR, draft, explain};
use super::inputs::{color, refuse_todays_count};
use super::scalar::{FLAG, choice, whole};
use super::{Fields, ParseResult, Request, Shape, Value, seen};
use crate::bomb::{Color, Draft, Outcome, Report, Setup};
use crate::document_request;
use crate::parse::Doubt;
use crate::parse::markup::Plain;
use crate::parse::noun::{alone, outcome};
use crate::wording::reading::ASK_SEEN;

const OUTCOMES: [(&str, Outcome); 4] = [
    ("disarmed", Outcome::Disarmed),
    ("break_even", Outcome::BreakEven),
    ("lost", Outcome::Lost),
    ("refused", Outcome::Refused),
];

/// Any of the phrases that a chat takes. The error names only the API's own.
fn outcome(value: Value<'_>) -> ParseResult<Outcome> {
    let Value::Text(text) = &value else { return choice(value, &OUTCOMES) };
    let said = alone(&Plain::bounded(text)?, outcome::read);
    said.map_or_else(|| choice(value, &OUTCOMES), Ok)
}

/// The report, and whether any of its fields was given.
fn report(fields: &mut Fields<'_>) -> (Report, bool) {
    let outcome = Shape::of::<Outcome>()
        .read_by(outcome)
        .about("`lost` if absent. `refused` moves nothing, and `disarmed` ends the game.");
    let outcome = fields.optional("outcome", outcome);
    let about = "Whether the advised bet was placed. If so, `outcome` is evidence too.";
    let as_advised = fields.optional("as_advised", FLAG.about(about));
    let seen = fields.optional("seen", seen::SEEN);
    if outcome == Some(Outcome::Refused) && seen.is_some() {
        let why = "A refused bet deals no cards. If cards were dealt, it was not refused.";
        fields.refuse("seen", why);
    }
    let is_given = outcome.is_some() || as_advised.is_some() || seen.is_some();
    (Report { outcome: outcome.unwrap_or(Outcome::Lost), as_advised, seen }, is_given)
}

#[derive(Clone, Debug)]
pub struct RoundReport(pub Report);

document_request!(RoundReport, "RoundReport", "What pressing the deck did.");

impl Request for RoundReport {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self(report(fields).0))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DeckReport {
    pub color: Color,
    pub solved: u32,
}

document_request!(DeckReport, "DeckReport", "The deck that replaced the last one.");

impl Request for DeckReport {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let read = |value: Value<'_>| {
            let (color, doubts) = color(value)?;
            color.ok_or_else(|| doubts.into_iter().map(String::from).collect())
        };
        let color = Shape::Text.read_by(read).about("The new deck's color.");
        let color = fields.required("color", ASK_COLOR, color);
        refuse_todays_count(fields);
        let solved = fields.required(
            "solved_at_deck_change",
            "Give the number of modules that were solved at the moment the deck changed color.",
            whole(0..=Setup::MAX_SOLVED).about("Modules solved at the moment the deck changed."),
        );
        Some(Self { color: color?, solved: solved? })
    }
}

#[derive(Clone, Debug)]
pub struct DiagnoseRequest {
    pub draft: Draft,
    pub explain: bool,
    pub report: Report,
    pub doubts: Vec<(&'static str, Doubt)>,
}

document_request!(DiagnoseRequest, "DiagnoseRequest", "What happened, and any of the inputs.");

impl Request for DiagnoseRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (draft, explain) = (draft(fields), explain(fields));
        let ((report, is_given), doubts) = (report(fields), fields.take_doubts());
        if report.seen.is_none() {
            if !is_given {
                fields.demand("seen", false, ASK_SEEN);
            } else if !fields.has_refused("seen") {
                // An outcome says nothing without the bet, and that takes all the inputs.
                super::bomb::SolveRequest::complete(fields, draft.clone(), explain)?;
            }
        }
        Some(Self { draft, explain, report, doubts })
    }
}
