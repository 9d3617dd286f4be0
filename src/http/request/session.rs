//! A session's inputs: at its start, and corrected.

use super::bomb::{ASK_COLOR, SolveRequest, draft, explain};
use super::scalar::{text, whole};
use super::{Fields, Invalid, Request, Shape};
use crate::bomb::{Draft, ReportedPosition, Setup};
use crate::document_request;
use crate::wording::reading::WANTED_LIMITS;

#[derive(Clone, Debug)]
pub struct SessionRequest {
    pub session: NewSession,
    pub explain: bool,
}

#[derive(Clone, Debug)]
pub enum NewSession {
    OwnBomb { setup: Setup, rounds_played: u16 },
    SameBomb(SameBomb),
}

/// Another module on the bomb of the session `id`.
#[derive(Clone, Debug)]
pub struct SameBomb {
    pub id: String,
    draft: Draft,
}

document_request!(SessionRequest, "SessionRequest", "The bomb and the table.");

impl Request for SessionRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (draft, explain) = (draft(fields), explain(fields));
        let id = Shape::Text
            .read_by(|value| Ok(text(value, "a session's id")?.trim().to_owned()))
            .about(
                "In place of the edgework, the id of a session for another module on this bomb.",
            );
        let id = fields.optional(SameBomb::FIELD, id);
        if id.is_none() && !fields.has_refused(SameBomb::FIELD) {
            let SolveRequest { setup, deck, .. } = SolveRequest::complete(fields, draft, explain)?;
            let session =
                NewSession::OwnBomb { setup, rounds_played: deck.position().rounds_played };
            return Some(Self { session, explain });
        }
        fields.demand("limits", draft.limits.is_some(), &format!("Give {WANTED_LIMITS}."));
        fields.demand("color", draft.color.is_some(), ASK_COLOR);
        Some(Self { session: NewSession::SameBomb(SameBomb { id: id?, draft }), explain })
    }
}

impl SameBomb {
    pub const FIELD: &str = "same_bomb_as";

    /// This module's inputs and its count of rounds, given the other module's inputs.
    pub fn beside(self, other: &Setup) -> Result<(Setup, u16), Invalid> {
        let Draft { serial, ports, .. } = self.draft;
        if serial.is_some_and(|serial| serial != other.edgework.serial)
            || ports.is_some_and(|ports| ports != other.edgework.ports)
        {
            let detail = "That session has another serial number or other ports. Leave the edgework \
                out, or leave this out.";
            return Err(Invalid::new(Self::FIELD, detail));
        }
        let position = self.draft.position;
        let setup =
            Draft { pasted: false, ..self.draft }.over(&Setup { solved: None, ..other.clone() });
        let rounds_played = rounds_at(position, &setup)?;
        Ok((setup, rounds_played))
    }
}

/// New values for some of a session's inputs.
#[derive(Clone, Debug)]
pub struct CorrectionRequest {
    pub draft: Draft,
    pub forget_deck: Option<u16>,
    pub explain: bool,
}

document_request!(CorrectionRequest, "CorrectionRequest", "The inputs that were misread.");

impl Request for CorrectionRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (draft, explain) = (draft(fields), explain(fields));
        let about = "Stops counting the cards of a past deck that was misdescribed. A suspect's \
            correction gives the number. It is sent alone.";
        let forget_deck = fields.optional("forget_deck", whole(1..=999).about(about));
        if forget_deck.is_some() && draft != Draft::default() {
            fields.refuse("forget_deck", "Send this alone, and the other corrections after it.");
        }
        Some(Self { draft, forget_deck, explain })
    }
}

impl CorrectionRequest {
    /// `current` with the given inputs in place of its own, and the count of rounds if one is given.
    pub fn over(self, current: &Setup) -> Result<(Setup, Option<u16>), Invalid> {
        let position = self.draft.position;
        let setup = self.draft.over(current);
        let rounds_played = match position {
            ReportedPosition { cards_dealt: None, previous_card_index: None, rounds_played } => {
                rounds_played
            }
            _ => Some(rounds_at(position, &setup)?),
        };
        Ok((setup, rounds_played))
    }
}

fn rounds_at(position: ReportedPosition, setup: &Setup) -> Result<u16, Invalid> {
    let draft = Draft { position, ..setup.clone().into() };
    let located = Fields::default().read(|fields| SolveRequest::complete(fields, draft, false))?;
    Ok(located.deck.position().rounds_played)
}
