//! Recognizing counts of ports, and numbers that only look like them.

use super::scan::{Match, Scan};
use super::term::{Lean, Link, Meaning, Modifier, Term};
use super::word::Word::{self, *};
use crate::bomb::{NoteKind, Port};
use crate::parse::noun::port;
use crate::parse::token::Span;
use crate::parse::{Candidate, Doubt, DoubtKind};

/// How far past a count the word "plates" is looked for.
const PLATE_WORDS: usize = 16;

pub fn counts_trail(words: &[Word]) -> bool {
    (0..words.len()).any(|at| match words[at..] {
        [_, _, Indicators | Battery | Plate | Plates | Ports | In | Empty | Lit(_), ..] => false,
        [Word::Port(Port::Ps2), ..] | [Word::Port(Port::Rj45), Number(4 | 40 | 45), ..] => false,
        [Word::Port(_), Number(_), ..] => true,
        _ => false,
    })
}

pub fn recognize(scan: &Scan<'_>) -> Option<Match> {
    let after_port = scan.follows_port();
    let (count, lean, length) = match *scan.words {
        [OpenParen, Number(n) | TimesAfter(n) | TimesBefore(n), CloseParen, ..] => {
            // `(2) dvi` may number a list.
            let numbers = !after_port && scan.last() != Some(Meaning::CloseBracket) && n > 1;
            let doubt = (numbers && scan.is_port_at(3)).then(|| as_count(scan, n, 3, scan.span(4)));
            return Some(counted(scan, n, Lean::Back, 3).doubted(doubt));
        }
        // In `dvi ports: 2 rj` the colon may as well start a list.
        [Colon, Number(n), ..] if after_port && scan.words_before.last() == Some(&Ports) => {
            (n, Lean::Either, 2)
        }
        [Colon, Number(n), ..] if after_port => (n, Lean::Back, 2),
        [Colon | Dash, No | Nothing, ..] if after_port && scan.ends_at(2) => (0, Lean::Back, 2),
        [No | Nothing, ..] if after_port && scan.ends_at(1) => (0, Lean::Back, 1),
        [Yes, ..] if after_port => (1, Lean::Back, 1),
        [By | Star, Number(n), ..] => (n, Lean::Back, 2),
        [Number(n), By | Star, ..] => (n, Lean::Ahead, 2),
        [TimesAfter(n), ..] => (n, Lean::Back, 1),
        [TimesBefore(n) | Multiple(n), ..] => (n, Lean::Ahead, 1),
        [Pair, Of, ..] => (2, Lean::Ahead, 2),
        [Further, ..] if scan.is_port_at(1) && &scan.tokens[0].lower() == "another" => {
            (1, Lean::Ahead, 1)
        }
        // Dictation writes "to" for "two".
        [To, ..] if scan.is_port_at(1) && &scan.word_before() != "next" => {
            return Some(counted(scan, 2, Lean::Ahead, 1).doubted(Some(as_count(
                scan,
                2,
                1,
                scan.span(2),
            ))));
        }
        [Number(n), Ports, ..] => (n, Lean::Ahead, 2),
        [Number(1), ..]
            if matches!(scan.word_before().as_str(), "this" | "that" | "the")
                && !scan.is_port_at(1) =>
        {
            return Some(Match::new(Meaning::Filler, 1));
        }
        // `one has a DVI, and one also has an RJ`
        [Number(1), Filler | Is | Word::Link(Link::Stop), ..]
            if !after_port && !scan.tokens[0].is_digits() && scan.tokens[1].is_word() =>
        {
            return Some(Match::new(Meaning::Link(Link::Stop), 1));
        }
        [Number(n), ..]
            if matches!(scan.words_before, [.., Word::Port(_)]) && scan.tokens.is_glued(0) =>
        {
            (n, Lean::Back, 1)
        }
        [Number(n), Word::Port(_), ..] if scan.tokens.is_glued(1) => (n, Lean::Ahead, 1),
        [Number(n), ..] => return Some(bare(scan, n)),
        [Letter('a') | An, ..] if is_one(scan) => (1, Lean::Ahead, 1),
        [No, Further | Nothing, ..] if scan.ends_at(2) => {
            return Some(Match::new(Meaning::Aside, 2));
        }
        [No, ..] => return Some(Match::new(Meaning::Modifier(Modifier::No, Lean::Ahead), 1)),
        _ => return None,
    };
    Some(counted(scan, count, lean, length))
}

/// `a dvi`, though not `a serial number`, nor the article of `not a dvi` or of `two plates that
/// both have a dvi and an rj`.
fn is_one(scan: &Scan<'_>) -> bool {
    let mut list = scan.terms.iter().rev().take(PLATE_WORDS).map(|term| term.meaning);
    let start =
        list.find(|meaning| !matches!(meaning, Meaning::Port(_) | Meaning::Link(Link::And)));
    scan.is_article()
        && !matches!(scan.last(), Some(Meaning::Modifier(Modifier::No, _)))
        && !matches!(start, Some(Meaning::Modifier(Modifier::PlateCount(_), _)))
        && scan.is_port_at(1)
        && !matches!(
            scan.words[1..],
            [Word::Port(Port::Serial), NumberLabel | Of | Serial(_) | Letter(_), ..]
        )
}

fn counted(scan: &Scan<'_>, count: u64, lean: Lean, length: usize) -> Match {
    let is_loose = scan.in_plate || matches!(scan.words[0], Multiple(_) | Pair);
    let modifier = match plates_after(scan, length) {
        Some(Plates) if lean != Lean::Back => Modifier::PlateCount(count),
        Some(_) => Modifier::LooseCount(count),
        None if is_loose => Modifier::LooseCount(count),
        None => Modifier::Count(count),
    };
    Match::new(Meaning::Modifier(modifier, lean), length)
}

/// The word "plate" or "plates" that closes the ports after a count: `2 parallel serial plates`.
fn plates_after(scan: &Scan<'_>, mut at: usize) -> Option<Word> {
    let mut after_port = false;
    while at < PLATE_WORDS {
        let words = &scan.words[at..];
        let (length, is_port) = match *words {
            [word @ (Plate | Plates), ..] => {
                let starts_another = scan.is_port_at(at + 1) && word == Plate
                    || matches!(words.get(1), Some(Colon | Number(_)));
                return (after_port && !starts_another).then_some(word);
            }
            [Ports, ..] => (1, after_port),
            [Word::Link(Link::And | Link::Comma | Link::Line) | Slash | Dash | Filler, ..] => {
                (1, false)
            }
            _ => (scan.port_at(at)?.1, true),
        };
        (at, after_port) = (at + length, is_port);
    }
    None
}

/// A number with no `x` to show that it is a count. It may be part of a port's name, or number a
/// plate.
fn bare(scan: &Scan<'_>, number: u64) -> Match {
    let ends_ports = scan.follows_port() && scan.words.get(1) == Some(&Open);
    let found = counted(scan, number, if ends_ports { Lean::Back } else { Lean::Either }, 1);
    let here = scan.span(1);
    let lacks_number = |span: Span| port::lacks_its_number(span.of(scan.text));
    let misnumbered = |port: Port, span: Span| {
        let doubt = scan.text.doubt(DoubtKind::MisnumberedPort, span.with(here));
        let mut doubt = doubt.offering([Candidate::Port(port)]);
        if number <= 9 {
            doubt =
                doubt.offering_as(Candidate::Count(number), format!("{} x{number}", port.label()));
        }
        Match::new(Meaning::Filler, 1).doubted(Some(doubt))
    };
    let quoted = match (&scan.terms[..], scan.words.get(1)) {
        (&[.., Term { meaning: Meaning::Port(port), span }, joint], _)
            if joint.meaning == Meaning::Link(Link::Tight)
                && lacks_number(span)
                && scan.ends_at(1) =>
        {
            return misnumbered(port, span);
        }
        (&[.., Term { meaning: Meaning::Port(port), span }], _) => {
            if lacks_number(span) && (number > 9 || scan.brackets > 0) {
                return misnumbered(port, span);
            }
            let is_near_name =
                lacks_number(span) && port == Port::Ps2 && number == 3 && !scan.counts_trail;
            (is_near_name || scan.brackets > 0 && number != 1).then_some(span.with(here))
        }
        _ if number == 1 => None,
        (_, Some(Open | Colon)) => Some(scan.span(scan.words.len().min(3))),
        ([.., before], _)
            if matches!(before.meaning, Meaning::PlateHeading | Meaning::CloseBracket)
                && scan.words_before.last() != Some(&Filler) =>
        {
            Some(before.span.with(here))
        }
        _ => None,
    };
    found.doubted(quoted.map(|quoted| as_count(scan, number, 1, quoted)))
}

/// The doubt that the next `length` words, which were read as a count, may be none.
fn as_count(scan: &Scan<'_>, count: u64, length: usize, quoted: Span) -> Doubt {
    let sure = if scan.follows_port() && !scan.is_port_at(length) {
        format!("x{count}")
    } else {
        format!("{count}x")
    };
    let doubt = scan.doubt(NoteKind::NumberAsCount, length).quoting(quoted.of(scan.text));
    doubt.offering_as(Candidate::Count(count), sure).offering([Candidate::Nothing])
}
