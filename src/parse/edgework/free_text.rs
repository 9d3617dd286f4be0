//! Reads a whole bomb, as a person or Twitch Plays wrote it, into a draft.

use super::lights::{self, has_star};
use super::ports::{PortTally, fold_plates};
use super::scanner::Scanner;
use super::scope::{Scope, Subject, lists, subject};
use super::term::{Meaning, Term, Topic};
use super::unique;
use crate::bomb::{Draft, NoteKind, Port, Ports};
use crate::parse::markup::Plain;
use crate::parse::{Candidate, Doubt, DoubtKind, Doubts};

/// `serial_given` is whether another field holds the serial number. The draft has no notes yet.
pub fn read(text: &Plain<'_>, topic: Topic, serial_given: bool, doubts: &mut Doubts) -> Draft {
    if text.contains("////") {
        doubts.push(DoubtKind::SeveralBombs);
        return Draft::default();
    }
    let terms = Scanner::new(topic).terms(text, doubts);
    let mut terms = fold_plates(text, terms, doubts);
    let has = |meaning| terms.iter().any(|term| term.meaning == meaning);
    let is_twitch = has(Meaning::Section) && has(Meaning::Twitch);
    // Twitch Plays lists everything, so what its form leaves out is not there.
    let lists_all = is_twitch || has(Meaning::Section) && has(Meaning::Batteries);
    let unmarked = has_star(&terms).then_some(false);

    let serial = unique::serial(text, &mut terms, serial_given, doubts);
    let limits = unique::limits(text, &terms, doubts);
    let color = (topic == Topic::Everything).then(|| unique::color(text, &mut terms, doubts));

    let (mut ports, mut lit) = (PortTally::default(), None);
    let (mut before, mut nothing) = (None::<&Term>, None);
    for list in lists(&terms) {
        let Term { meaning, span } = list[0];
        let follows = |meaning| before.is_some_and(|term| term.meaning == meaning);
        // The choice that deletes a word must not join the lists on its two sides.
        let separator = if before.and_then(subject).is_some() { ";" } else { "" };
        let unread = |kind, span| text.doubt(kind, span).offering_as(Candidate::Nothing, separator);
        match (subject(&list[0]), meaning) {
            (Some(Subject::Ports), _) => {
                // Twitch Plays gives two-factor codes a group of their own, and no label.
                let is_codes = is_twitch && follows(Meaning::Section) && is_numbers(text, list);
                for stray in ports.add_list(text, list, doubts).into_iter().filter(|_| !is_codes) {
                    doubts.push(unread(NoteKind::Ignored, stray));
                }
            }
            (Some(Subject::Indicators), _) => {
                if !lists_all
                    && !follows(Meaning::IndicatorsHeading)
                    && let Some(doubt) = lone_car(text, list)
                {
                    doubts.push(doubt);
                }
                lights::add_list(&mut lit, text, list, unmarked, doubts);
            }
            (None, Meaning::NoIndicators) => lit = lit.or(Some(Vec::new())),
            (None, Meaning::Nothing) => nothing = Some(span),
            (None, Meaning::Hidden) => doubts.push(unread(NoteKind::Hidden, span)),
            (None, Meaning::Unknown) if doubts.has_room_for(NoteKind::Ignored) => {
                doubts.push(unread(NoteKind::Ignored, span));
            }
            (None, _) => drop(ports.add_remark(list[0])),
        }
        before = if matches!(meaning, Meaning::Link(_)) { before } else { list.first() };
    }

    if let Some((serial, span)) = serial.filter(|(serial, _)| !is_twitch && !serial.is_usual()) {
        doubts.push(unique::unusual(serial, text.doubt(NoteKind::UnusualSerial, span)));
    }
    let mut ports = ports.finish(text, doubts).or(lists_all.then(Ports::default));
    match nothing {
        // Of the inputs that a line must have, only the ports can be none.
        Some(_) if ports.is_none() && topic == Topic::Everything => ports = Some(Ports::default()),
        Some(span) => doubts.push(text.doubt(NoteKind::Ignored, span).offering_removal()),
        None => {}
    }
    let lit = lit.or(lists_all.then(Vec::new));
    let (serial, color) = (serial.map(|(serial, _)| serial), color.flatten());
    Draft { serial, ports, lit, limits, color, ..Draft::default() }
}

fn is_numbers(text: &str, list: &[Term]) -> bool {
    let is_number = |term: &Term| term.span.of(text).bytes().all(|byte| byte.is_ascii_digit());
    list.iter().all(|term| term.meaning.is_gap() || is_number(term))
}

/// Warns of a CAR with no mark and no label before it, which may be a typo of PAR, a Parallel port.
fn lone_car(text: &Plain<'_>, list: &[Term]) -> Option<Doubt> {
    let span = list[0].span;
    let is_lone =
        span.of(text).eq_ignore_ascii_case("car") && Scope::new(list).modifier(0).is_none();
    is_lone.then(|| {
        let doubt = text.doubt(NoteKind::CarAsIndicator, span).quoting("CAR");
        doubt
            .offering([Candidate::Port(Port::Parallel)])
            .offering_as(Candidate::Nothing, "unlit CAR")
    })
}
