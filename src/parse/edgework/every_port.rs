//! Recognizing the game's six ports named as a whole: `one of each`, `everything but parallel`.

use super::scan::{Match, Scan};
use super::term::{Lean, Link, Meaning, Modifier};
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
    let mut before = scan.terms.iter().rev().take(2).map(|term| term.meaning);
    let last = before.find(|meaning| *meaning != Meaning::Link(Link::Comma));
    if matches!(scan.words[0], Number(_)) {
        let counted = |lean| Some(Match::new(Meaning::Modifier(Modifier::Each(count), lean), at));
        if scan.port_at(at).is_some() {
            return counted(Lean::Ahead);
        } else if matches!(last, Some(Meaning::Port(_) | Meaning::Plate(_)))
            && scan.words.get(at) != Some(&Further)
        {
            return counted(Lean::Back);
        }
    }
    let mut counts: Vec<_> = Column::all().map(|column| (column.port(), count)).collect();
    if scan.words.get(at) == Some(&Further) {
        // `2 DVI and one of everything else`
        counts.retain(|(port, _)| !scan.terms.iter().any(|it| it.meaning == Meaning::Port(*port)));
        at += 1;
    }
    let mut next = at + usize::from(scan.words.get(at) == Some(&Link(Link::Comma)));
    if is_except(scan, next) {
        next += 1;
        while let Some((port, count, end)) = exception(scan, next) {
            counts.retain(|(other, _)| *other != port);
            counts.push((port, count));
            at = end;
            let is_joint = matches!(
                scan.tokens.get(at).map(|it| it.lower()).as_deref(),
                Some("," | "/" | "&" | "and" | "or")
            );
            next = at + usize::from(is_joint);
        }
    }
    let ports = counts
        .into_iter()
        .try_fold(Ports::default(), |ports, (port, count)| ports.with(port, count));
    Some(Match::new(Meaning::Plate(ports?), at))
}

/// Whether an "all" speaks of the bomb's ports. On a plate it could mean that plate's two or four.
fn is_of_ports(scan: &Scan<'_>) -> bool {
    let lists_ports = matches!(scan.words, [_, Ports, Colon | Is, ..])
        || scan.words[1] == Ports && scan.port_at(2).is_some();
    !scan.in_plate
        && !lists_ports
        && (scan.words[1] == Ports || is_except(scan, 1) && exception(scan, 2).is_some())
}

fn is_except(scan: &Scan<'_>, at: usize) -> bool {
    scan.words.get(at) == Some(&Except) || &scan.tokens.word(at) == "but"
}

/// A port that is excepted, how many there are of it, and where its name ends: `the RCA`, `2 RJ`.
fn exception(scan: &Scan<'_>, mut at: usize) -> Option<(crate::bomb::Port, u64, usize)> {
    at += scan
        .words
        .get(at..)?
        .iter()
        .take(2)
        .take_while(|word| matches!(word, For | Filler | No))
        .count();
    let count = match scan.words.get(at)? {
        Number(count) | TimesBefore(count) | Multiple(count) => Some(*count),
        _ => None,
    };
    at += usize::from(count.is_some());
    let (port, length) = scan.port_at(at)?;
    at += length + usize::from(scan.words.get(at + length) == Some(&Ports));
    Some(match scan.words.get(at) {
        Some(TimesAfter(count)) => (port, *count, at + 1),
        _ => (port, count.unwrap_or(0), at),
    })
}
