//! A bomb in one text: a typed line, or a piece of the game's log.

pub(crate) mod fields;
#[cfg(test)]
mod tests;

use super::ParseResult;
use super::edgework::{Topic, typed};
use super::log::piece::{self, LoggedDeck, Piece};
use super::scalar::short;
use crate::bomb::{Draft, NoteKind};

/// What a text says. Any of the inputs may be missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub draft: Draft,
    /// A log's decks, of which the draft has the first one's color.
    decks: Vec<LoggedDeck>,
}

/// Reads the edgework, the limits and the color, or any part of them.
pub fn read(text: &str) -> ParseResult<Reading> {
    Reading::new(text, Topic::Everything, false)
}

impl Reading {
    /// `serial_given` is whether another field holds the serial number.
    fn new(text: &str, topic: Topic, serial_given: bool) -> ParseResult<Self> {
        let (mut draft, decks) = match piece::read(text)? {
            None => (typed::read(&short(text.into())?, topic, serial_given)?, Vec::new()),
            Some(Piece { mut draft, decks, typed_lines }) => {
                draft.color = decks.first().map(|(color, _)| *color);
                draft.color_is_first = draft.color.is_some();
                (with_margins(draft, &typed_lines, topic), decks)
            }
        };
        draft.pasted = draft.serial.is_some() && draft.ports.is_some();
        Ok(Self { draft, decks })
    }

    /// Whether some words, or a question mark, meant nothing to the reader.
    pub fn has_unknown_words(&self) -> bool {
        self.has_note(NoteKind::Ignored)
    }

    /// Whether the serial number is all letters or all digits and no other edgework came with it,
    /// so that it may be any word or number of six characters.
    pub fn has_doubtful_serial(&self) -> bool {
        let is_plain = self.draft.serial.is_some_and(|it| !it.has_letter() || !it.has_digit());
        self.has_note(NoteKind::WordAsSerial) || is_plain && self.draft.ports.is_none()
    }

    /// Whether it holds none of the inputs.
    pub fn is_empty(&self) -> bool {
        let Draft { serial, ports, lit, limits, color, .. } = &self.draft;
        serial.is_none() && ports.is_none() && lit.is_none() && limits.is_none() && color.is_none()
    }

    fn has_note(&self, kind: NoteKind) -> bool {
        self.draft.notes.iter().any(|note| note.kind == kind)
    }
}

/// Fills in what a log lacks from the lines around it. Such a line may as well be the game's, so it
/// counts only if every word of it is understood, and never against the log.
fn with_margins(mut draft: Draft, typed_lines: &[String], topic: Topic) -> Draft {
    let is_complete = |draft: &Draft| {
        let has_table = topic == Topic::Edgework || draft.limits.is_some() && draft.color.is_some();
        draft.serial.is_some() && draft.ports.is_some() && has_table
    };
    for margin in typed_lines {
        if is_complete(&draft) {
            break;
        }
        let read = short(margin.into()).and_then(|text| typed::read(&text, topic, false));
        let Some(typed) = read.ok().filter(|typed| typed.notes.is_empty()) else { continue };
        if draft.ports.is_none() {
            (draft.ports, draft.lit) = (typed.ports, typed.lit.or(draft.lit));
        }
        draft.serial = draft.serial.or(typed.serial);
        draft.limits = draft.limits.or(typed.limits);
        draft.color = draft.color.or(typed.color);
    }
    if draft.ports.is_some() {
        draft.notes.retain(|note| note.kind != NoteKind::NoWidgets);
    } else if draft.serial.is_some()
        && draft.notes.iter().any(|note| note.kind == NoteKind::NoWidgets)
    {
        (draft.ports, draft.lit) = (Some(Default::default()), draft.lit.or(Some(Vec::new())));
    }
    draft
}
