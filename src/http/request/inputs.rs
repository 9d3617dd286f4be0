//! The fields that describe a bomb and its table. `text` and `edgework` hold several inputs each,
//! and the other fields may add to them but not contradict them.

use std::borrow::Cow;

use super::scalar::{entries, lines, raw, whole};
use super::{Fields, ParseResult, ParsedWithDoubts, Shape, Value};
use crate::bomb::{Color, Draft, Limits, NoteKind, Serial, Setup};
use crate::game::MAX_STAKE;
use crate::parse::edgework::{Topic, listed};
use crate::parse::line::Reading;
use crate::parse::log::LoggedShuffle;
use crate::parse::markup::{MAX_TEXT, Plain};
use crate::parse::noun::{color, limits};
use crate::parse::{Doubt, Doubts};
use crate::wording::reading::WANTED_LIMITS;

const PORTS: Shape = Shape::Named {
    name: "PortsInput",
    about: "Text, or a list of ports or of plates.",
    shape: &Shape::OneOf(&[Shape::Text, Shape::List(&Shape::WORDS)]),
};

const LIMITS: Shape = Shape::Named {
    name: "LimitsInput",
    about: "Text such as `25-5000`, or an object.",
    shape: &Shape::OneOf(&[Shape::Text, Shape::of::<Limits>()]),
};

const LIST: &str = "a list of names, or text";
const WHICH_COUNT: &str = "Today's count of solved modules is the wrong number. Send \
    solved_at_deck_change: how many were solved when this deck replaced another. Leave it out for \
    the first deck.";

/// Whichever inputs the fields give, and whether `edgework` was among the fields.
pub fn read(fields: &mut Fields<'_>) -> (Draft, bool) {
    let serial = Shape::Text.read_by(serial).about("The serial number: six letters or digits.");
    let serial = fields.doubted("serial", serial.example("AB3CD7"));
    let ports = PORTS
        .read_by(|value| list(value, listed::ports))
        .about("Each port as often as it occurs; `[]` or `none` for none.");
    let ports = fields.doubted("ports", ports.example("dvi,rj45,parallel,serial"));
    let lit = Shape::WORDS
        .read_by(|value| list(value, listed::lit_indicators))
        .about("Only a lit BOB matters, and only with 8 or 9 ports.");
    let lit = fields.doubted("lit_indicators", lit);
    let mut draft = Draft { serial, ports, lit, notes: fields.notes(), ..Draft::default() };

    let reader = |topic, wanted| {
        Shape::Text.read_by(move |value| -> ParsedWithDoubts<Reading> {
            let is_list = matches!(value, Value::List(_));
            let mut reading = Reading::new(&lines(value, wanted)?, topic, serial.is_some());
            let doubts = std::mem::take(&mut reading.doubts);
            Ok((Some(reading), if is_list { doubts.without_spans() } else { doubts }))
        })
    };
    let edgework = reader(Topic::Edgework, "the edgework as text")
        .about("Pasted text or a piece of the game's log, in place of `serial`, `ports` and `lit_indicators`.");
    let text = reader(Topic::Everything, "the bomb as one line of text")
        .about("One line with the edgework and any of the limits and the color: `AB3CD7 dvi rj 25-5000 red`.");
    let (edgework, text) = (fields.doubted("edgework", edgework), fields.doubted("text", text));

    let limits = LIMITS.read_by(limits).about("The placard's minimum and maximum.");
    draft.limits = fields.doubted("limits", limits.example("25-5000"));
    let about = "The deck on the table now: `red`, `blue`, `green` or `silver`.";
    draft.color = fields.doubted("color", Shape::Text.read_by(color).about(about).example("red"));
    refuse_todays_count(fields);
    let about = "Modules solved when this deck replaced another. Leave it out for the first deck.";
    draft.solved =
        fields.optional("solved_at_deck_change", whole(0..=Setup::MAX_SOLVED).about(about));

    let has_edgework = edgework.is_some();
    draft.pasted = has_edgework;
    let readings = [("edgework", edgework), ("text", text)];
    let shuffles = readings
        .map(|(source, reading)| Some((source, merge(&mut draft, source, reading?, fields))));
    for (source, shuffle) in shuffles.into_iter().flatten() {
        shuffle.follow(&mut draft).into_iter().for_each(|doubt| fields.doubt(source, doubt));
    }
    (draft, has_edgework)
}

pub(super) fn refuse_todays_count(fields: &mut Fields<'_>) {
    for name in ["solved", "solved_modules", "modules_solved"] {
        if fields.take(name).is_some() {
            fields.refuse(name, WHICH_COUNT);
        }
    }
}

fn serial(value: Value<'_>) -> ParsedWithDoubts<Serial> {
    let (text, mut doubts) = (raw(value, "the serial number as text")?, Doubts::default());
    Ok((listed::serial(&Plain::bounded(&text)?, &mut doubts), doubts))
}

/// Text, a list, or a list of lists. A span means something only in the first.
fn list<T>(value: Value<'_>, read: fn(&[Plain<'_>], &mut Doubts) -> T) -> ParsedWithDoubts<T> {
    let is_list = matches!(value, Value::List(_));
    let (entries, mut doubts) = (entries(MAX_TEXT, value, LIST)?, Doubts::default());
    let read =
        read(&entries.iter().map(|entry| Plain::new(entry)).collect::<Vec<_>>(), &mut doubts);
    Ok((Some(read), if is_list { doubts.without_spans() } else { doubts }))
}

fn limits(value: Value<'_>) -> ParsedWithDoubts<Limits> {
    let (min, max) = match value {
        Value::Object(entries) => Fields::nested(entries, min_and_max)?,
        Value::List(items) => {
            let amounts = items.into_iter().map(|item| whole(1..=MAX_STAKE).read(item));
            match amounts.collect::<ParseResult<Vec<u32>>>()?[..] {
                [a, b] => (a.min(b), a.max(b)),
                _ => return Err(format!("Give {WANTED_LIMITS}.")),
            }
        }
        value => return noun(raw(value, WANTED_LIMITS)?, limits::field),
    };
    Ok(value_or_doubt(limits::checked(min, max, Doubt::from)))
}

/// The fields of limits that are given as an object.
pub(super) fn min_and_max(fields: &mut Fields<'_>) -> Option<(u32, u32)> {
    let min = fields.required("min", "Give the minimum.", whole(1..=MAX_STAKE));
    min.zip(fields.required("max", "Give the maximum.", whole(1..=MAX_STAKE)))
}

pub(super) fn color(value: Value<'_>) -> ParsedWithDoubts<Color> {
    noun(raw(value, "one of red, blue, green, silver")?, color::field)
}

fn noun<T>(text: Cow<'_, str>, read: fn(&Plain<'_>) -> Result<T, Doubt>) -> ParsedWithDoubts<T> {
    Ok(value_or_doubt(read(&Plain::bounded(&text)?)))
}

fn value_or_doubt<T>(read: Result<T, Doubt>) -> (Option<T>, Doubts) {
    let mut doubts = Doubts::default();
    (read.map_err(|doubt| doubts.push(doubt)).ok(), doubts)
}

/// Fills in `draft` from the field `source`, and refuses each other field that disagrees with it.
fn merge(
    draft: &mut Draft,
    source: &str,
    Reading { draft: mut read, decks, shuffle, .. }: Reading,
    fields: &mut Fields<'_>,
) -> LoggedShuffle {
    if draft.ports.is_some() && read.has_note(NoteKind::NoWidgets) {
        (read.ports, read.lit) = (None, None);
        read.notes.retain(|note| note.kind != NoteKind::NoWidgets);
    }
    if !decks.is_empty() {
        draft.color_is_first = draft.color.is_none() && draft.solved.is_none();
        read.color = logged_color(&decks, draft.color, draft.solved);
    }
    let differs = [
        ("serial", fill_or_conflict(&mut draft.serial, read.serial)),
        ("ports", fill_or_conflict(&mut draft.ports, read.ports)),
        ("lit_indicators", fill_or_conflict(&mut draft.lit, read.lit)),
        ("limits", fill_or_conflict(&mut draft.limits, read.limits)),
        ("color", fill_or_conflict(&mut draft.color, read.color)),
    ];
    for (name, _) in differs.into_iter().filter(|(_, differs)| *differs) {
        if !fields.has_refused(source) && !fields.has_refused(name) {
            fields.refuse(
                name,
                format!("It differs from what {source} says. Send one or the other."),
            );
        }
    }
    draft.pasted |= read.pasted;
    read.notes.retain(|note| !draft.notes.contains(note));
    draft.notes.extend(read.notes);
    shuffle
}

/// The color of the logged deck that a request is about: one that appeared with that many modules
/// solved. A deck that came after the log was copied has none.
fn logged_color(
    decks: &[(Color, u32)],
    given: Option<Color>,
    solved: Option<u32>,
) -> Option<Color> {
    let mut colors =
        decks.iter().filter(|(_, at)| *at == solved.unwrap_or(0)).map(|(color, _)| *color);
    match (given, solved) {
        (Some(given), _) if colors.clone().any(|color| color == given) => Some(given),
        (Some(_), Some(_)) => None,
        (None, Some(_)) => colors.next_back(),
        (_, None) => colors.next(),
    }
}

/// Fills in `given` if it is absent. Returns true if it is there and `read` is another value.
fn fill_or_conflict<T: PartialEq>(given: &mut Option<T>, read: Option<T>) -> bool {
    match (given.as_ref(), read) {
        (Some(given), Some(read)) => *given != read,
        (None, read) => {
            *given = read;
            false
        }
        (Some(_), None) => false,
    }
}
