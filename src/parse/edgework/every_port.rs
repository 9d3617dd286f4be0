//! Recognizing the game's six ports named as a whole: `one of each`, `everything but parallel`.

use super::scan::{Match, Scan};
use super::term::{Binds, Link, Meaning, Modifier};
use super::word::Word::{self, *};
use crate::bomb::{Column, Ports};

pub fn recognize(scan: &Scan<'_>) -> Option<Match> {
    let (count, mut at) = match *scan.words {
        [Number(count), Of, Each | All, ..] | [Number(count), Each, Of, ..] => (count, 3),
        [Number(count), Each, ..] => (count, 2),
        [All, Number(6), ..] => (1, 2),
        [All, Ports | Except | Link(Link::Stop), ..]
            if scan.tokens[1].is_word() && is_of_ports(scan) =>
        {
            (1, 1)
        }
        [Ports, Colon, All, ..] => (1, 3),
        _ => return None,
    };
    let is_noun = |word: &&Word| matches!(word, Ports | Filler | Colon);
    at += scan.words[at..].iter().take(3).take_while(is_noun).count();
    // Beside a list, the words count that list: `two each of DVI and RJ`, `DVI and RJ, two each`.
    let last = scan.earlier().take(2).find(|it| *it != Meaning::Link(Link::Comma));
    if matches!(scan.words[0], Number(_)) {
        let counted = |binds| Some(Match::modifier(Modifier::Each(count), binds, at));
        if scan.is_port_at(at) {
            return counted(Binds::Right);
        } else if matches!(last, Some(Meaning::Port(_) | Meaning::Plate(_)))
            && !scan.is_at(at, Further)
        {
            return counted(Binds::Left);
        }
    }
    let mut counts: Vec<_> = Column::all().map(|column| (column.port(), count)).collect();
    if scan.is_at(at, Further) {
        // `2 DVI and one of everything else`
        counts.retain(|(port, _)| !scan.earlier().any(|it| it == Meaning::Port(*port)));
        at += 1;
    }
    let mut next = at + usize::from(scan.is_at(at, Link(Link::Comma)));
    if is_except(scan, next) {
        next += 1;
        while let Some((port, count, end)) = exception(scan, next) {
            counts.retain(|(other, _)| *other != port);
            counts.push((port, count));
            at = end;
            let is_connector = scan.tokens.ahead(at).eat_any(&[",", "/", "&", "and", "or"]);
            next = at + usize::from(is_connector);
        }
    }
    let add = |ports: Ports, (port, count)| ports.with(port, count);
    Some(Match::new(Meaning::Plate(counts.into_iter().try_fold(Ports::default(), add)?), at))
}

/// Whether an "all" speaks of the bomb's ports. On a plate it could mean that plate's two or four.
fn is_of_ports(scan: &Scan<'_>) -> bool {
    let lists_ports = matches!(scan.words, [_, Ports, Colon | Is, ..])
        || scan.words[1] == Ports && scan.is_port_at(2);
    !scan.in_plate
        && !lists_ports
        && (scan.words[1] == Ports || is_except(scan, 1) && exception(scan, 2).is_some())
}

fn is_except(scan: &Scan<'_>, at: usize) -> bool {
    scan.is_at(at, Except) || &scan.tokens.word(at) == "but"
}

/// A port that is excepted, how many there are of it, and where its name ends: `the RCA`, `2 RJ`.
fn exception(scan: &Scan<'_>, mut at: usize) -> Option<(crate::bomb::Port, u64, usize)> {
    let is_filler = |word: &&Word| matches!(word, For | Filler | No);
    at += scan.words.get(at..)?.iter().take(2).take_while(is_filler).count();
    let count = match scan.words.get(at)? {
        Number(count) | TimesBefore(count) | Multiple(count) => Some(*count),
        _ => None,
    };
    at += usize::from(count.is_some());
    let (port, length) = scan.port_at(at)?;
    at += length + usize::from(scan.is_at(at + length, Ports));
    Some(match scan.words.get(at) {
        Some(TimesAfter(count)) => (port, *count, at + 1),
        _ => (port, count.unwrap_or(0), at),
    })
}
