//! A message that holds inputs, and how sure it is that it was meant to.

use super::phrases::MORE;
use super::words::{after, after_any, has_word};
use crate::bomb::{Draft, NoteKind, Ports};
use crate::chat::{Clarity, Command, Edit, Inputs};
use crate::parse::line;

/// With one of these, a single port or indicator is no chatter.
const EDGEWORK_NOUNS: [&str; 6] = ["port", "ports", "plate", "plates", "indicator", "indicators"];

pub fn read(text: &str) -> Command {
    let more = after_any(text, &MORE);
    let text = more.unwrap_or(text);
    match draft(text) {
        Ok((
            Draft {
                ports: Some(ports), serial: None, limits: None, color: None, lit: None, ..
            },
            _,
        )) if more.is_some() => Command::Edit(Edit::AddPorts(ports)),
        Ok((draft, clarity)) => Command::Inputs(Inputs {
            adds_indicators: !draft.pasted
                && !["bob", "no", "none"].iter().any(|word| has_word(text, word)),
            clarity: if more.is_some() && clarity == Clarity::MaybeChatter {
                Clarity::Clear
            } else {
                clarity
            },
            draft,
        }),
        Err(fault) => fault.map_or(Command::Chatter, Command::Unreadable),
    }
}

/// The inputs that may follow `new` or `another`.
pub fn after_verb(text: &str, command: fn(Draft) -> Command) -> Command {
    if text.is_empty() {
        return command(Draft::default());
    }
    match draft(text) {
        Ok((draft, Clarity::MaybeChatter)) if draft.color.is_none() => Command::Chatter,
        Ok((draft, _)) => command(draft),
        Err(fault) => fault.map_or(Command::Chatter, Command::Unreadable),
    }
}

fn draft(text: &str) -> Result<(Draft, Clarity), Option<String>> {
    if after(text, "none") == Some("") {
        return Ok((
            Draft { ports: Some(Ports::default()), ..Draft::default() },
            Clarity::MaybeChatter,
        ));
    }
    let reading = line::read(text);
    if let Some(refusal) = reading.doubts.refusal() {
        return Err(could_be_inputs(text).then(|| refusal.clone().into()));
    }
    let is_labelled = has_word(text, "serial");
    if reading.is_empty() || reading.has_doubtful_serial() && !is_labelled {
        return Err(None);
    }
    let has_unknown_words = reading.has_unknown_words();
    let draft = reading.draft;
    let has_edgework = draft.serial.is_some() && draft.ports.is_some();
    let is_unusual = draft.notes.iter().any(|note| note.kind == NoteKind::UnusualSerial);
    let is_clear = draft.serial.is_some() && (is_labelled || has_edgework || !is_unusual)
        || draft.limits.is_some()
        || draft.ports.is_some_and(|ports| ports.total() > 1)
        || EDGEWORK_NOUNS.iter().any(|word| has_word(text, word))
        || has_word(text, "bob") && ["lit", "unlit", "no"].iter().any(|word| has_word(text, word));
    let clarity = match (has_unknown_words, is_clear) {
        (true, _) if has_edgework && !text.ends_with('?') => Clarity::HasUnknownWords,
        (true, _) => return Err(unknown_words(&draft).filter(|_| is_clear)),
        (false, true) => Clarity::Clear,
        (false, false) => Clarity::MaybeChatter,
    };
    Ok((draft, clarity))
}

/// Whether the reader's complaint would help. Of a sentence, it would only puzzle.
fn could_be_inputs(text: &str) -> bool {
    !text.ends_with('?')
        && (text.bytes().any(|byte| byte.is_ascii_digit()) || text.split_whitespace().count() <= 4)
}

fn unknown_words(draft: &Draft) -> Option<String> {
    let note = draft.notes.iter().find(|note| note.kind == NoteKind::Ignored)?;
    Some(format!("\"{}\" was not understood.", note.text))
}
