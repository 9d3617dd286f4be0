use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::bomb::{Color, Draft, Indicator, Limits, Port, Ports, Serial, Warning};
use crate::chat::Need;
use crate::document_request;
use crate::http::protocol::input::Input;
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::request::bomb::{SolveRequest, explain, position};
use crate::http::request::{FieldError, Fields, Format, Request, inputs};
use crate::parse::{Doubt, DoubtKind};
use crate::wording::{WarningNote, chat};

pub fn register(routes: Routes) -> Routes {
    routes.documented(RouteOptions::API.text_format(), routes!(read))
}

/// Any of the fields of `/v1/solve`. What that would refuse is a doubt here.
pub struct ReadRequest {
    draft: Draft,
    refusals: Vec<FieldError>,
    doubts: Vec<(&'static str, Doubt)>,
}

document_request!(ReadRequest, "ReadRequest", "The body of `/v1/solve`, or any part of it.");

impl Request for ReadRequest {
    const TAKES_ANY_TEXT: bool = true;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (draft, _) = inputs::read(fields);
        let draft = Draft { position: position(fields), ..draft };
        explain(fields);
        if draft.clone().complete().is_some() {
            // With every input there, a place where no round ends can be told too.
            SolveRequest::locate(fields, draft.clone());
        }
        Some(Self { draft, doubts: fields.take_doubts(), refusals: fields.take_errors() })
    }
}

/// What was read, what is still needed for a bet, and every doubt.
#[derive(Serialize, ToSchema)]
#[schema(as = Reading)]
pub struct ReadingReply {
    inputs: ReadInputs,
    needs: Vec<Need>,
    /// Refusals first. At most 20 of one kind are listed for a field.
    doubts: Vec<DoubtReply>,
}

/// The inputs that could be read, in the form of `understood`. The ports leave out any word that is
/// refused.
#[derive(Serialize, ToSchema)]
struct ReadInputs {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    serial: Option<Serial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Port>>, nullable = false)]
    ports: Option<Ports>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    lit_indicators: Option<Vec<Indicator>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    limits: Option<Limits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    color: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    solved_at_deck_change: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rounds_played: Option<u16>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Doubt)]
struct DoubtReply {
    #[serde(flatten)]
    about: FieldError,
    /// Whether `/v1/solve` would refuse the request for it. If not, it only warns.
    refused: bool,
}

/// Read without solving
///
/// Takes the body of `/v1/solve`, or any part of it, and answers 200 for whatever a person can type.
#[utoipa::path(
    post, path = "/v1/read", tag = "module",
    request_body(content = ReadRequest, example = json!({"text": "AB3CD7 dvi, rj45, Paralel 25-5000"})),
    responses((status = 200, description = "What was read, and each doubt.", body = ReadingReply)),
)]
async fn read(format: Format, Input(request): Input<ReadRequest>) -> Response {
    match format {
        Format::Json => reply::json(&ReadingReply::from(request)),
        Format::Text => reply::text(chat::reading(&request.draft, &request.refusals)),
    }
}

impl From<ReadRequest> for ReadingReply {
    fn from(ReadRequest { draft, refusals, doubts }: ReadRequest) -> Self {
        // Two fields may each have a note of one kind, and then both warnings have the same causes.
        let mut warned: Vec<FieldError> = Vec::new();
        for cause in draft.warnings().iter().flat_map(|warning| causes(warning, &doubts)) {
            warned.extend((!warned.contains(&cause)).then_some(cause));
        }
        let refused = refusals.into_iter().map(|about| DoubtReply { about, refused: true });
        let doubts = refused
            .chain(warned.into_iter().map(|about| DoubtReply { about, refused: false }))
            .collect();
        let located = draft.located().map(|(_, deck)| deck.position().rounds_played);
        let rounds_played = located.or(draft.position.rounds_played).filter(|rounds| *rounds > 0);
        let Draft { serial, ports, lit, limits, color, solved, .. } = draft;
        let missing = [
            (Need::Serial, serial.is_none()),
            (Need::Ports, ports.is_none()),
            (Need::Limits, limits.is_none()),
            (Need::Color, color.is_none()),
        ];
        Self {
            inputs: ReadInputs {
                serial,
                ports,
                lit_indicators: lit,
                limits,
                color,
                solved_at_deck_change: solved,
                rounds_played,
            },
            needs: missing
                .into_iter()
                .filter_map(|(need, is_missing)| is_missing.then_some(need))
                .collect(),
            doubts,
        }
    }
}

/// One entry for each place in the text that gave cause for a warning.
fn causes(warning: &Warning, doubts: &[(&'static str, Doubt)]) -> Vec<FieldError> {
    let WarningNote { code, detail, pointer, .. } = WarningNote::of(warning);
    let field = match warning {
        Warning::Reading(note) => {
            let causes =
                doubts.iter().filter(|(_, doubt)| doubt.kind == DoubtKind::Note(note.kind));
            return causes.map(|(field, doubt)| FieldError::of_doubt(field, doubt)).collect();
        }
        Warning::UnusualLimits(_) => "limits",
        _ => "lit_indicators",
    };
    vec![FieldError { field: field.into(), code, detail, pointer }]
}
