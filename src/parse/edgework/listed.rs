//! The fields that hold one input each: the serial number, the ports or the lit indicators. A list
//! is read an entry at a time.

use super::lights::{self, has_star};
use super::ports::{PortTally, fold_plates};
use super::scanner::Scanner;
use super::scope::{Subject, lists, subject};
use super::term::{Meaning, Term, Topic};
use super::unique;
use crate::bomb::{Indicator, NoteKind, Ports, Serial};
use crate::parse::markup::Plain;
use crate::parse::noun::port;
use crate::parse::{DoubtKind, Doubts};

/// The serial number may be spaced out, labelled or spelled in the NATO alphabet.
pub fn serial(text: &Plain<'_>, doubts: &mut Doubts) -> Option<Serial> {
    let spelled = || {
        let terms = Scanner::new(Topic::Serial).terms(text, &mut Doubts::default());
        let mut said = terms.iter().map(|term| term.meaning).filter(|meaning| !meaning.is_gap());
        match (said.next(), said.next()) {
            (Some(Meaning::Serial { serial, .. }), None) => Some(serial),
            _ => None,
        }
    };
    let spaced = || {
        let characters = text.chars().filter(|c| !c.is_whitespace() && !"-\"'".contains(*c));
        Serial::new(&characters.take(7).collect::<String>())
    };
    let serial = Serial::new(text).or_else(spelled).or_else(spaced);
    match serial {
        None => doubts.push(text.doubt_all(DoubtKind::NotASerial)),
        Some(serial) if !serial.is_usual() => {
            doubts.push(unique::unusual(serial, text.doubt_all(NoteKind::UnusualSerial)));
        }
        Some(_) => {}
    }
    serial
}

/// Each entry is a port, a plate, or a whole list.
pub fn ports(entries: &[Plain<'_>], doubts: &mut Doubts) -> Ports {
    let (mut tally, mut scanner) = (PortTally::default(), Scanner::new(Topic::Ports));
    for text in entries {
        // Programs send one name an entry, which needs no scanning.
        if let Some(port) = port::exact(text) {
            tally.add(port, doubts);
        } else {
            let terms = fold_plates(text, entry(&mut scanner, text, doubts), doubts);
            tally.add_only_ports(text, &terms, doubts);
        }
    }
    let Some(first) = entries.first() else { return Ports::default() };
    tally.finish(first, doubts).unwrap_or_else(|| {
        // `2 plates` and `no dvi` do not say which ports there are.
        if doubts.refusal().is_none() {
            doubts.push(first.doubt_all(NoteKind::Ignored));
        }
        Ports::default()
    })
}

pub fn lit_indicators(entries: &[Plain<'_>], doubts: &mut Doubts) -> Vec<Indicator> {
    use Meaning::{
        Aside, CloseBracket, EmptyPlate, IndicatorsHeading, NoIndicators, OpenBracket, Plate,
    };
    let (mut lit, mut scanner) = (None, Scanner::new(Topic::Indicators));
    for text in entries {
        let terms = entry(&mut scanner, text, doubts);
        // Stars show that the labels without one are not lit.
        let unmarked = Some(!has_star(&terms));
        for list in lists(&terms) {
            match list[0].meaning {
                _ if subject(&list[0]) == Some(Subject::Indicators) => {
                    lights::add_list(&mut lit, text, list, unmarked, doubts);
                }
                NoIndicators | IndicatorsHeading | Aside | OpenBracket | CloseBracket => {}
                EmptyPlate | Plate(_) => {}
                meaning if meaning.is_gap() => {}
                _ => doubts.push(text.doubt(DoubtKind::NotAnIndicator, list[0].span)),
            }
        }
    }
    lit.unwrap_or_default()
}

/// Scans one entry of a list, and refuses a blank one.
fn entry(scanner: &mut Scanner, text: &Plain<'_>, doubts: &mut Doubts) -> Vec<Term> {
    let terms = scanner.terms(text, doubts);
    if terms.iter().all(|term| term.meaning.is_gap()) && doubts.refusal().is_none() {
        doubts.push(DoubtKind::BlankEntry);
    }
    terms
}
