//! Recognizing ports, and what is said of plates and of ports as a whole.

use super::aside;
use super::scan::{Match, Scan};
use super::term::{Binds, Link, Meaning, Modifier, Topic};
use super::word::Word::{self, *};
use crate::bomb::{NoteKind, Port};
use crate::parse::noun::port;
use crate::parse::{Candidate, Doubt};

pub fn port(scan: &Scan<'_>) -> Option<Match> {
    if let CountedPort(port, _) = scan.words[0] {
        return Some(Match::new(Meaning::Port(port), 1));
    }
    let (port, length) = scan.port_at(0)?;
    // `ps 2` is one PS/2, unless the 2 could count the next port or other counts trail too. A plate
    // has no counts.
    let may_count = matches!(scan.words[..length], [Word::Port(Port::Ps2), .., Number(2)])
        && !scan.tokens[1].glued
        && (scan.counts_trail || scan.is_port_at(length))
        && !scan.in_plate
        && scan.brackets == 0;
    let noun = usize::from(scan.is_at(length, Ports));
    let as_name = may_count.then(|| {
        let counted = if scan.is_port_at(length) { "PS/2, 2x" } else { "PS/2 x2" };
        let doubt = scan.doubt(NoteKind::NumberAsName, length).offering([Candidate::Port(port)]);
        doubt.offering_as(Candidate::Count(2), counted)
    });
    let as_count = || mistyped_number(scan, port).filter(|_| length == 1);
    Some(Match::new(Meaning::Port(port), length + noun).doubted(as_name.or_else(as_count)))
}

/// A name and a count after it that are together one typo from a longer name: `RJ 4`, `PS/3`.
fn mistyped_number(scan: &Scan<'_>, port: Port) -> Option<Doubt> {
    let (at, count) = scan.words.iter().take(4).enumerate().find_map(|(at, word)| match word {
        Number(count) | TimesAfter(count) | TimesBefore(count) => Some((at, *count)),
        _ => None,
    })?;
    let is_near = port::is_mistyped_number(scan.span(at + 1).of(scan.text));
    (is_near && aside::batteries(&scan.words[at..]).is_none()).then(|| {
        let doubt = scan.doubt(NoteKind::NumberAsCount, at + 1).offering([Candidate::Port(port)]);
        doubt.offering_as(Candidate::Count(count), format!("{} x{count}", port.label()))
    })
}

/// The numbers of a numbered list: `plate 1:`, `port #2`, `3.`. Without a `:` or a `#` such a number
/// could be a count, so it must then be the next in order.
pub fn numbering(scan: &mut Scan<'_>) -> Option<Match> {
    let starts_item =
        matches!(scan.last(), None | Some(Meaning::Link(Link::Line | Link::Comma | Link::Stop)));
    let is_next = |number: u64| number == scan.numbered + 1;
    let is_singular = scan.tokens[0].text.len() == "port".len();
    let (meaning, number, length) = match *scan.words {
        [Plate, Number(number), Colon, ..] | [Plate, NumberLabel, Number(number), ..] => {
            (Meaning::PlateHeading, number, 3)
        }
        [Plate, Letter(_), Colon, ..] => (Meaning::PlateHeading, scan.numbered, 3),
        [Plate, Number(number), ..] if is_next(number) => (Meaning::PlateHeading, number, 2),
        [Ports, Number(number), Colon, ..] | [Ports, NumberLabel, Number(number), ..]
            if is_singular =>
        {
            (Meaning::Aside, number, 3)
        }
        [Ports, Number(number), ..] if is_singular && is_next(number) => {
            (Meaning::Aside, number, 2)
        }
        [Number(number), Colon | CloseParen | Word::Link(Link::Stop), next, ..]
            if (starts_item || scan.numbered > 0)
                && is_next(number)
                && !matches!(next, Number(_) | Word::Link(_)) =>
        {
            (Meaning::Aside, number, 2)
        }
        _ => return None,
    };
    scan.numbered = number;
    Some(Match::new(meaning, length))
}

/// Brackets, empty plates, plate headings, and totals such as `5 ports` or `no ports`.
pub fn recognize(scan: &Scan<'_>) -> Option<Match> {
    // "Port plate" means "plate". `word` and `ends_at` skip that `extra` word, so the patterns need
    // only the shorter form.
    let words = scan.words;
    let lead = usize::from(matches!(words[0], No | Number(_) | TimesBefore(_) | Empty));
    let extra = usize::from(matches!(words[lead..], [Ports, Plate | Plates, ..]));
    let word =
        |at: usize| words.get(at + if at < lead { 0 } else { extra }).copied().unwrap_or(Mark);
    let ends_at = |at: usize| scan.ends_at(at + extra);
    let on_a_plate = scan.last() == Some(Meaning::PlateHeading);
    let none = if on_a_plate { Meaning::EmptyPlate } else { Meaning::Total(0) };
    let (meaning, length) = match [word(0), word(1), word(2)] {
        [No | Number(0), Ports | Plate | Plates, _] | [Ports | Plates, Nothing, _] => (none, 2),
        [Portless, ..] => (none, 1),
        [Ports | Plates, Colon | Dash | Is, Nothing] => (none, 3),
        [Ports | Plates, Colon, Number(0)] if !scan.is_port_at(3 + extra) => (none, 3),
        [No, Further, Ports | Plates] | [No, Empty, Plate | Plates] => (Meaning::Aside, 3),
        [Number(1..), Ports, _] if leads_one_port(scan, 2) => return None,
        [Ports, Colon, Dash] if ends_at(3) && word(3) != Word::Link(Link::Line) => (none, 3),
        [Ports, Number(0), _] if !scan.is_port_at(2) => (none, 2),
        [Ports, Colon | Dash, No] if ends_at(3) => (none, 3),
        [Ports, Number(total), Colon] => (Meaning::Total(total), 3),
        [Number(total), Ports, _] if !on_a_plate => (Meaning::Total(total), 2),
        [Ports, Colon, Number(total)] if ends_at(3) => (Meaning::Total(total), 3),
        [Ports, OpenParen, Number(total)] if word(3) == CloseParen => (Meaning::Total(total), 4),
        [Plates, OpenParen, Number(_)] if word(3) == CloseParen => (Meaning::Aside, 4),
        [Plates, Colon, Number(_)] if ends_at(3) => (Meaning::Aside, 3),
        [Plates, Number(_), _] if ends_at(2) => (Meaning::Aside, 2),
        [Ordinal | Further, Plate, _] | [Ordinal | Further, Ports, Plate] => (Meaning::Filler, 1),

        [Nothing, ..] if on_a_plate || scan.brackets > 0 || scan.topic == Topic::Ports => {
            (Meaning::EmptyPlate, 1)
        }
        [Open, Close, _] => (Meaning::Plate(crate::bomb::Ports::default()), 2),
        [Number(2..), Empty, Plate] if scan.follows_port() => return None,
        [Number(_) | TimesBefore(_) | Multiple(_), Empty, _] => (Meaning::Filler, 1),
        [Empty, Plate | Plates, TimesAfter(_)] => (Meaning::EmptyPlate, 3),
        [Empty, Plate | Plates | TimesAfter(_), _] => (Meaning::EmptyPlate, 2),
        [Empty, ..] => (Meaning::EmptyPlate, 1),

        [Both, Plates, _] => (Meaning::Modifier(Modifier::PlateCount(2), Binds::Either), 2),
        [Number(count), Plate | Plates, _] => {
            return Some(counted_plates(scan, count, 2 + extra));
        }
        [Number(_), Ports, _] => (Meaning::Aside, 2),
        [Plates, ..] if scan.follows_port() => (Meaning::Aside, 1),
        [Plate | Plates, ..] => (Meaning::PlateHeading, 1),
        [Ports, ..] if scan.last() == Some(Meaning::NotAPort) => (Meaning::Filler, 1),
        [Ports, ..] => (Meaning::Aside, 1),
        [Open, ..] => (Meaning::OpenBracket, 1),
        [Close, ..] => (Meaning::CloseBracket, 1),
        _ => return None,
    };
    Some(Match::new(meaning, length + extra))
}

/// Whether one port's name and no other stands so far ahead. `2 ports RJ-45` counts that port, where
/// `2 ports RJ-45 and DVI` gives a total.
fn leads_one_port(scan: &Scan<'_>, ahead: usize) -> bool {
    scan.port_at(ahead).is_some_and(|(_, length)| {
        let end = ahead + length;
        let is_listed = (end..end + 3)
            .take_while(|at| !scan.is_at(*at, Word::Link(Link::Stop)))
            .any(|at| scan.is_port_at(at) && scan.words[at - 1] != Ports);
        !is_listed && !matches!(scan.words.get(end), Some(TimesAfter(_) | By))
    })
}

/// `2 plates`. With "each" or "both" it counts the ports after it. Beside ports that have no count,
/// as in `2 plates with parallel serial` or `dvi on 2 plates`, it may be meant to.
fn counted_plates(scan: &Scan<'_>, count: u64, length: usize) -> Match {
    let after = scan.words[length..].iter().take(4);
    let mut connectors = after
        .clone()
        .take_while(|word| matches!(word, Filler | Of | Each | Both | Word::Link(Link::Comma)));
    if let Some(at) = connectors.position(|word| matches!(word, Each | Both)) {
        return Match::modifier(Modifier::PlateCount(count), Binds::Right, length + at + 1);
    }
    let next = length + after.take_while(|word| matches!(word, Filler | Of)).count();
    let ahead =
        scan.is_port_at(next).then(|| (scan.span(next + 1), format!("{count} plates each")));
    let behind = match scan.terms[..] {
        [.., before, _] if matches!(before.meaning, Meaning::Modifier(..)) => None,
        [.., port] if scan.follows_port() => {
            Some((port.span.with(scan.span(length)), format!("{count} each")))
        }
        _ => None,
    };
    let doubt = ahead.or(behind).filter(|_| count > 1).map(|(quoted, for_each)| {
        let doubt = scan.doubt(NoteKind::CountOfPlates, length).quoting(quoted.of(scan.text));
        doubt
            .offering_as(Candidate::Count(1), "plates")
            .offering_as(Candidate::Count(count), for_each)
    });
    Match::new(Meaning::Aside, length).doubted(doubt)
}
