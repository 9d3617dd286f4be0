//! What to say of typed text that could not be read for certain.

use crate::bomb::{Note, NoteKind, Serial};

/// The warning's code and its sentence.
pub(super) fn reading(Note { kind, text }: &Note) -> (&'static str, String) {
    let ambiguous = "ambiguous_text";
    match kind {
        NoteKind::Ignored => (
            "ignored_text",
            format!("Ignored \"{text}\". If that was a port or a lit BOB, the answer may be wrong."),
        ),
        NoteKind::Hidden => (
            "hidden_widget",
            "A widget is hidden. If it has ports or is a lit BOB, the answer may be wrong.".into(),
        ),
        NoteKind::BareBob => (
            "bob_read_as_unlit",
            "BOB was read as unlit, and with 8 or 9 ports that decides the answer. If it is lit, say \
             \"lit BOB\": chat programs drop the star."
                .into(),
        ),
        NoteKind::NearBob => (
            "bob_read_as_unlit",
            format!(
                "Lit \"{text}\" was not read as BOB. With 8 or 9 ports a lit BOB decides the answer, so \
                 check the label."
            ),
        ),
        NoteKind::BobMayBeLit => (
            "bob_read_as_unlit",
            format!(
                "In \"{text}\", BOB was read as unlit, and it may be meant as lit. With 8 or 9 ports that \
                 decides the answer: say \"lit BOB\" or \"unlit BOB\"."
            ),
        ),
        NoteKind::BobMayBeUnlit => (
            ambiguous,
            format!(
                "In \"{text}\", BOB was read as lit, and it may be meant as unlit. With 8 or 9 ports that \
                 decides the answer: say \"lit BOB\" or \"unlit BOB\"."
            ),
        ),
        NoteKind::StrayMark => (
            "ignored_text",
            format!("Ignored \"{text}\", which has no label beside it. If it was meant for BOB, the answer may be wrong."),
        ),
        NoteKind::CountBetween => (
            ambiguous,
            format!(
                "In \"{text}\", the number was read as counting the port after it. If it counts the one \
                 before, put a comma after it."
            ),
        ),
        NoteKind::CountOfList => (
            ambiguous,
            format!(
                "In \"{text}\", the count was read as the nearest port's alone. If it is meant for each, \
                 give each its own count."
            ),
        ),
        NoteKind::CountOfPlates => (
            ambiguous,
            format!(
                "In \"{text}\", each port was counted once. If it is on each of the plates, give it a \
                 count of its own."
            ),
        ),
        NoteKind::NoBeforeList => (
            ambiguous,
            format!(
                "In \"{text}\", only the first port was read as absent, and the rest were counted. If \
                 they are absent too, leave them out."
            ),
        ),
        NoteKind::NumberAsName => (
            ambiguous,
            format!("\"{text}\" was read as one PS/2. If the 2 is a count, write it as x2 or 2x."),
        ),
        NoteKind::NumberAsCount => (
            ambiguous,
            format!(
                "In \"{text}\", the number was read as a count. If it is part of a name or numbers a \
                 plate, leave it out."
            ),
        ),
        NoteKind::UnusualCount => (
            "unusual_ports",
            format!("\"{text}\" was read as a count, far past any usual bomb's. If the number means something else, leave it out."),
        ),
        NoteKind::UnusualSerial => ("unusual_serial", unusual_serial(text)),
        NoteKind::UnreadWidget => (
            "hidden_widget",
            "The log has a widget that no known line describes, such as a mod's. If it has ports or is a \
             lit BOB, the answer may be wrong."
                .into(),
        ),
        NoteKind::UnsureCount => (
            ambiguous,
            format!("The number in \"{text}\" can be read two ways. Check the ports as understood."),
        ),
        NoteKind::SerialAsLabel => (
            ambiguous,
            format!(
                "In \"{text}\", serial was read as the label of the serial number. If it is a port, put \
                 a comma after it."
            ),
        ),
        NoteKind::SerialAsPort => (
            ambiguous,
            format!("In \"{text}\", serial was read as a port. If it labels the serial number, put a comma before it."),
        ),
        NoteKind::WordAsSerial => {
            (ambiguous, format!("The word \"{text}\" was taken for the serial number."))
        }
        NoteKind::CarAsIndicator => (
            ambiguous,
            "CAR was read as an unlit indicator. If it was meant as PAR, a port is missing.".into(),
        ),
        NoteKind::Retracted => (
            ambiguous,
            format!("\"{text}\" was read as taken back. If it counts too, list the ports again."),
        ),
        NoteKind::FollowsLog => (
            "edgework_does_not_fit",
            format!(
                "The module's own lines give another deck than this edgework does, so a mod's widget is \
                 missing from it. The bet follows the module, by adding {text}."
            ),
        ),
        NoteKind::NoWidgets => (
            ambiguous,
            "The log lists no widgets, so this assumes no ports. Paste the widgets' lines too.".into(),
        ),
    }
}

fn unusual_serial(text: &str) -> String {
    match Serial::new(text).and_then(Serial::lookalike) {
        Some(likely) => {
            format!("Only a mod makes a serial number like {text}. Did you mean {likely}?")
        }
        None => format!(
            "Only a mod makes a serial number like {text}: the game's own have a digit third and last, \
             letters between them, and no O or Y."
        ),
    }
}
