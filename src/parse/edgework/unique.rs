//! Choosing the serial number, the limits and the color, of which a bomb has one each.

use super::scanner::MAX_TYPO_CHECKS;
use super::term::{Meaning, Term};
use crate::bomb::{Color, Limits, Serial};
use crate::parse::markup::Plain;
use crate::parse::noun::{color, limits};
use crate::parse::token::Span;
use crate::parse::{Candidate, Doubt, DoubtKind, Doubts};

/// Picks the serial number, and marks the words that only looked like one as unknown.
///
/// A candidate is firm if it is labelled, or has both letters and digits. Beside a firm one, six
/// digits are a two-factor code. Six letters are a word, unless they are a group of Twitch's form,
/// or in capitals with no firm candidate beside them.
pub fn serial(
    text: &Plain<'_>,
    terms: &mut [Term],
    given: bool,
    doubts: &mut Doubts,
) -> Option<(Serial, Span)> {
    let is_firm = |term: &Term| matches!(term.meaning, Meaning::Serial { serial, labelled } if labelled || serial.has_letter() && serial.has_digit());
    let any_firm = given || terms.iter().any(is_firm);
    let mut mentions = Vec::new();
    for at in 0..terms.len() {
        let Term { meaning: Meaning::Serial { serial, .. }, span } = terms[at] else { continue };
        let meaning = |at: usize| terms.get(at).map(|term| term.meaning);
        let (before, after) = (meaning(at.wrapping_sub(1)), meaning(at + 1));
        let is_group = [before, after].contains(&Some(Meaning::Section))
            && [before, after].iter().flatten().all(|next| {
                next.is_gap()
                    || matches!(
                        next,
                        Meaning::Aside | Meaning::Limits { .. } | Meaning::Color { .. }
                    )
            });
        let is_word = !is_group && (any_firm || span.of(text) != serial.to_string());
        match (is_firm(&terms[at]), serial.has_digit()) {
            (false, true) if any_firm && matches!(after, Some(Meaning::Port(_))) => {
                doubts.push(text.doubt(DoubtKind::TooManyPorts, span).offering_removal());
            }
            (false, true) if any_firm => {}
            (false, false) if is_word => terms[at].meaning = Meaning::Unknown,
            _ => mentions.push((serial, span)),
        }
    }
    if !any_firm
        && let Some(((), span)) =
            claim_unknown(text, terms, |word| has_wrong_length(word).then_some(()))
    {
        doubts.push(text.doubt(DoubtKind::NotASerial, span));
        return None;
    }
    agreed(text, mentions, DoubtKind::TwoSerials, Candidate::Serial, doubts)
}

/// Whether an unknown word looks like a serial number with a character or two more or less.
fn has_wrong_length(text: &str) -> bool {
    (4..=8).contains(&text.chars().count())
        && text.chars().all(char::is_alphanumeric)
        && text.contains(|c: char| c.is_ascii_digit())
}

/// Completes the doubt about a serial number that only a mod makes.
pub fn unusual(serial: Serial, doubt: Doubt) -> Doubt {
    doubt.quoting(&serial.to_string()).offering(serial.lookalike().map(Candidate::Serial))
}

pub fn limits(text: &Plain<'_>, terms: &[Term], doubts: &mut Doubts) -> Option<Limits> {
    let mention = |term: &Term| {
        let Meaning::Limits { min, max } = term.meaning else { return None };
        let checked = limits::checked(min, max, |kind| text.doubt(kind, term.span));
        Some((checked.map_err(|doubt| doubts.push(doubt)).ok()?, term.span))
    };
    let mentions = terms.iter().filter_map(mention).collect();
    agreed(text, mentions, DoubtKind::TwoLimits, Candidate::Limits, doubts)
        .map(|(limits, _)| limits)
}

/// Beside a color that is said to be the deck's, any other is an unknown word. Where no color is
/// named, an unknown word that is one typo from one is refused as that.
pub fn color(text: &Plain<'_>, terms: &mut [Term], doubts: &mut Doubts) -> Option<Color> {
    let decks = terms.iter().find_map(|term| match term.meaning {
        Meaning::Color { color, labelled: true } => Some(color),
        _ => None,
    });
    let mut mentions = Vec::new();
    for term in terms.iter_mut() {
        match term.meaning {
            Meaning::Color { color, labelled: false } if decks.is_some_and(|it| it != color) => {
                term.meaning = Meaning::Unknown;
            }
            Meaning::Color { color, .. } => mentions.push((color, term.span)),
            _ => {}
        }
    }
    if mentions.is_empty()
        && let Some((color, span)) = claim_unknown(text, terms, color::near_miss)
    {
        doubts.push(text.doubt(DoubtKind::NotAColor, span).offering([Candidate::Color(color)]));
    }
    agreed(text, mentions, DoubtKind::TwoColors, Candidate::Color, doubts).map(|(color, _)| color)
}

/// Finds the first unknown word that `read` accepts. It no longer counts as unknown, since the caller
/// raises a more exact doubt about it.
fn claim_unknown<T>(
    text: &str,
    terms: &mut [Term],
    read: impl Fn(&str) -> Option<T>,
) -> Option<(T, Span)> {
    let unknown = terms.iter_mut().filter(|term| term.meaning == Meaning::Unknown);
    unknown.take(MAX_TYPO_CHECKS).find_map(|term| {
        let found = read(term.span.of(text))?;
        term.meaning = Meaning::Aside;
        Some((found, term.span))
    })
}

/// Returns the first mention if all agree. Otherwise it raises a doubt that spans the first two that
/// differ, with a choice for keeping each.
fn agreed<T: Copy + PartialEq>(
    text: &Plain<'_>,
    mentions: Vec<(T, Span)>,
    kind: DoubtKind,
    candidate: fn(T) -> Candidate,
    doubts: &mut Doubts,
) -> Option<(T, Span)> {
    let &(first, a) = mentions.first()?;
    let Some(&(second, b)) = mentions.iter().find(|(other, _)| *other != first) else {
        return Some((first, a));
    };
    let doubt = text.doubt(kind, a.with(b)).quoting(b.of(text));
    let doubt = doubt.offering_as(candidate(first), &text[a.start..b.start]);
    doubts.push(doubt.offering_as(candidate(second), &text[a.end..b.end]));
    None
}
