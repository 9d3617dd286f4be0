//! A bomb in one text: a typed line, or a piece of the game's log.

#[cfg(test)]
mod tests;

use super::edgework::{Topic, free_text};
use super::log::LoggedShuffle;
use super::log::piece::{self, Piece};
use super::markup::Plain;
use super::{Doubt, Doubts};
use crate::bomb::{Color, Draft, NoteKind};

/// What a text says. Any of the inputs may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The inputs that could be read, with a note for each kind of doubt that only warns. With a
    /// refusal among the doubts, no bet may rest on it.
    pub draft: Draft,
    pub doubts: Doubts,
    /// A log's decks: each one's color, and the modules solved when it appeared. The draft has the
    /// first one's color.
    pub decks: Vec<(Color, u32)>,
    pub shuffle: LoggedShuffle,
}

/// Reads the edgework, the limits and the color, or any part of them.
pub fn read(text: &str) -> Reading {
    let mut reading = Reading::new(text, Topic::Everything, false);
    if let Some(doubt) = reading.shuffle.follow(&mut reading.draft) {
        reading.doubts.push(doubt);
    }
    reading
}

impl Reading {
    /// Reads one field of several. Unlike [`read`], it leaves checking the edgework against a logged
    /// deck to the caller, who first merges the fields.
    /// `serial_given` is whether another field holds the serial number.
    pub fn new(text: &str, topic: Topic, serial_given: bool) -> Self {
        let reading = piece::read(text).and_then(|piece| match piece {
            Some(piece) => Ok(Self::logged(piece, topic)),
            None => Ok(Self::typed(&Plain::bounded(text)?, topic, serial_given)),
        });
        let mut reading = reading.unwrap_or_else(|doubt| {
            let mut refused = Self::default();
            refused.doubts.push(doubt);
            refused
        });
        reading.draft.pasted = reading.draft.serial.is_some() && reading.draft.ports.is_some();
        reading
    }

    fn typed(text: &Plain<'_>, topic: Topic, serial_given: bool) -> Self {
        let mut doubts = Doubts::default();
        let draft = free_text::read(text, topic, serial_given, &mut doubts);
        Self { draft: Draft { notes: doubts.notes(), ..draft }, doubts, ..Self::default() }
    }

    fn logged(Piece { mut draft, decks, shuffle, typed_lines }: Piece, topic: Topic) -> Self {
        draft.color = decks.first().map(|(color, _)| *color);
        draft.color_is_first = draft.color.is_some();
        let (draft, mut doubts) = (with_typed_lines(draft, &typed_lines, topic), Doubts::default());
        draft.notes.iter().for_each(|note| doubts.push(Doubt::new(note.kind, "")));
        Self { draft, doubts, decks, shuffle }
    }

    /// Whether some words, or a question mark, meant nothing to the reader.
    pub fn has_unknown_words(&self) -> bool {
        self.draft.has_note(NoteKind::Ignored)
    }

    /// Whether the serial number is all letters or all digits and no other edgework came with it,
    /// so that it may be any word or number of six characters.
    pub fn has_doubtful_serial(&self) -> bool {
        let is_plain = self.draft.serial.is_some_and(|it| !it.has_letter() || !it.has_digit());
        is_plain && self.draft.ports.is_none()
    }

    /// Whether it holds none of the inputs.
    pub fn is_empty(&self) -> bool {
        let Draft { serial, ports, lit, limits, color, .. } = &self.draft;
        serial.is_none() && ports.is_none() && lit.is_none() && limits.is_none() && color.is_none()
    }
}

/// Fills in what a pasted log lacks from the lines typed around it. The game may have written such a
/// line too, so it counts only if it raises no doubt, and it never overrides the log.
fn with_typed_lines(mut draft: Draft, typed_lines: &[String], topic: Topic) -> Draft {
    let is_complete = |draft: &Draft| {
        let has_table = topic == Topic::Edgework || draft.limits.is_some() && draft.color.is_some();
        draft.serial.is_some() && draft.ports.is_some() && has_table
    };
    for line in typed_lines {
        if is_complete(&draft) {
            break;
        }
        let Reading { draft: typed, doubts, .. } = Reading::typed(&Plain::new(line), topic, false);
        if doubts != Doubts::default() {
            continue;
        }
        if draft.ports.is_none() {
            (draft.ports, draft.lit) = (typed.ports, typed.lit.or(draft.lit));
        }
        draft.serial = draft.serial.or(typed.serial);
        draft.limits = draft.limits.or(typed.limits);
        draft.color = draft.color.or(typed.color);
    }
    if draft.ports.is_some() {
        draft.notes.retain(|note| note.kind != NoteKind::NoWidgets);
    } else if draft.serial.is_some() && draft.has_note(NoteKind::NoWidgets) {
        (draft.ports, draft.lit) = (Some(Default::default()), draft.lit.or(Some(Vec::new())));
    }
    draft
}
