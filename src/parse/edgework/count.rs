//! Recognizing counts of ports, and numbers that only look like them.

use super::scan::{Match, Scan};
use super::term::{Binds, Link, Meaning, Modifier, Term};
use super::word::Word::{self, *};
use crate::bomb::{NoteKind, Port};
use crate::parse::noun::port;
use crate::parse::token::Span;
use crate::parse::{Candidate, Doubt, DoubtKind};

/// How far past a count the word "plates" is looked for.
const PLATE_WORDS: usize = 16;

/// Whether the writer puts bare counts after ports, as in `dvi 2`.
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
    let (count, binds, length) = match *scan.words {
        [OpenParen, Number(n) | TimesAfter(n) | TimesBefore(n), CloseParen, ..] => {
            // `(2) dvi` may number a list.
            let may_number = !after_port && scan.last() != Some(Meaning::CloseBracket) && n > 1;
            let doubt =
                (may_number && scan.is_port_at(3)).then(|| as_count(scan, n, 3, scan.span(4)));
            return Some(counted(scan, n, Binds::Left, 3).doubted(doubt));
        }
        // In `dvi ports: 2 rj` the colon may as well start a list.
        [Colon, Number(n), ..] if after_port && scan.words_before.last() == Some(&Ports) => {
            (n, Binds::Either, 2)
        }
        [Colon, Number(n), ..] if after_port => (n, Binds::Left, 2),
        [Colon | Dash, No | Nothing, ..] if after_port && scan.ends_at(2) => (0, Binds::Left, 2),
        [No | Nothing, ..] if after_port && scan.ends_at(1) => (0, Binds::Left, 1),
        [Yes, ..] if after_port => (1, Binds::Left, 1),
        [By | Star, Number(n), ..] => (n, Binds::Left, 2),
        [Number(n), By | Star, ..] => (n, Binds::Right, 2),
        [TimesAfter(n), ..] => (n, Binds::Left, 1),
        [TimesBefore(n) | Multiple(n), ..] => (n, Binds::Right, 1),
        [Pair, Of, ..] => (2, Binds::Right, 2),
        [Further, ..] if scan.is_port_at(1) && &scan.tokens[0].lower() == "another" => {
            (1, Binds::Right, 1)
        }
        // Dictation writes "to" for "two".
        [To, ..] if scan.is_port_at(1) && &scan.word_before() != "next" => {
            let doubt = as_count(scan, 2, 1, scan.span(2));
            return Some(counted(scan, 2, Binds::Right, 1).doubted(doubt));
        }
        [Number(n), Ports, ..] => (n, Binds::Right, 2),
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
            (n, Binds::Left, 1)
        }
        [Number(n), Word::Port(_), ..] if scan.tokens.is_glued(1) => (n, Binds::Right, 1),
        [Number(n), ..] => return Some(bare(scan, n)),
        [Letter('a') | An, ..] if is_one(scan) => (1, Binds::Right, 1),
        [No, Further | Nothing, ..] if scan.ends_at(2) => {
            return Some(Match::new(Meaning::Aside, 2));
        }
        [No, ..] => return Some(Match::modifier(Modifier::No, Binds::Right, 1)),
        _ => return None,
    };
    Some(counted(scan, count, binds, length))
}

/// Whether the article here is a count of one, as in `a dvi`. It is not in `a serial number`,
/// `not a dvi` or `two plates that both have a dvi and an rj`.
fn is_one(scan: &Scan<'_>) -> bool {
    let mut list = scan.earlier().take(PLATE_WORDS);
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

/// The modifier for a count, which may be a count of plates if the text speaks of them.
fn counted(scan: &Scan<'_>, count: u64, binds: Binds, length: usize) -> Match {
    let is_loose = scan.in_plate || matches!(scan.words[0], Multiple(_) | Pair);
    let modifier = match plates_after(scan, length) {
        Some(Plates) if binds != Binds::Left => Modifier::PlateCount(count),
        Some(_) => Modifier::LooseCount(count),
        None if is_loose => Modifier::LooseCount(count),
        None => Modifier::Count(count),
    };
    Match::modifier(modifier, binds, length)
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
    let ends_ports = scan.follows_port() && scan.is_at(1, Open);
    let found = counted(scan, number, if ends_ports { Binds::Left } else { Binds::Either }, 1);
    let here = scan.span(1);
    let lacks_number = |span: Span| port::lacks_its_number(span.of(scan.text));
    let misnumbered = |port: Port, span: Span| {
        let doubt = scan.text.doubt(DoubtKind::MisnumberedPort, span.with(here));
        let mut doubt = doubt.offering([Candidate::Port(port)]);
        if number <= 9 {
            doubt =
                doubt.offering_as(Candidate::Count(number), format!("{} x{number}", port.label()));
        }
        Match::new(Meaning::Filler, 1).doubted(doubt)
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

/// The warning that the next `length` words were read as a count and may not be one.
fn as_count(scan: &Scan<'_>, count: u64, length: usize, quoted: Span) -> Doubt {
    let unambiguous = if scan.follows_port() && !scan.is_port_at(length) {
        format!("x{count}")
    } else {
        format!("{count}x")
    };
    let doubt = scan.doubt(NoteKind::NumberAsCount, length).quoting(quoted.of(scan.text));
    doubt.offering_as(Candidate::Count(count), unambiguous).offering_removal()
}
