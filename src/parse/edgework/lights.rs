//! Collecting the lit indicators. Only BOB can change the deck, so only its doubts are noted.

use super::indicator::is_near_bob;
use super::scope::{Alternative, Scope};
use super::term::{Meaning, Modifier, Term};
use crate::bomb::{Indicator, NoteKind};
use crate::parse::markup::Plain;
use crate::parse::{Candidate, DoubtKind, Doubts};

const LIT_OR_NOT: [Candidate; 2] = [Candidate::Bob { lit: true }, Candidate::Bob { lit: false }];

/// Adds the labels in `list` that are lit to `lit_labels`, which stays `None` until a label is seen.
/// `unmarked` is whether a label with no mark is lit, where the text as a whole shows that.
pub fn add_list(
    lit_labels: &mut Option<Vec<Indicator>>,
    text: &Plain<'_>,
    list: &[Term],
    unmarked: Option<bool>,
    doubts: &mut Doubts,
) {
    let scope = Scope::new(list);
    let is_marked = |term: &Term| matches!(term.meaning, Meaning::Modifier(..));
    // Where some are marked, the others are unlit.
    let unmarked = unmarked.or(list.iter().any(is_marked).then_some(false));
    let is_lit = |at: usize, mark: Option<Modifier>| {
        let Meaning::Label(label) = list[at].meaning else { return None };
        mark.and_then(Modifier::lit).or(label.lit_by_color).or(unmarked)
    };
    let mut has_label = false;
    for (at, term) in list.iter().enumerate() {
        let Meaning::Label(label) = term.meaning else { continue };
        let (lit, typed) = (is_lit(at, scope.modifier(at)), term.span.of(text));
        has_label = true;
        add(lit_labels.get_or_insert_default(), label.name.filter(|_| lit == Some(true)), doubts);
        if is_bob(term) {
            if lit.is_none() {
                doubts.push(text.doubt(NoteKind::BareBob, term.span).offering(LIT_OR_NOT));
            }
        } else if lit == Some(true) && label.name.is_none()
            || lit != Some(false) && is_near_bob(typed)
        {
            let doubt = text.doubt(NoteKind::NearBob, term.span);
            doubts
                .push(doubt.offering_as(LIT_OR_NOT[0], if lit.is_some() { "BOB" } else { "*BOB" }));
        }
    }
    let as_read = |other: &Alternative| is_lit(other.item, scope.modifier(other.item));
    let matters = |other: &&Alternative| {
        is_bob(&list[other.item]) && is_lit(other.item, other.modifier) != as_read(other)
    };
    if let Some(other) = scope.alternatives.iter().find(matters) {
        let is_lit = as_read(other) == Some(true);
        let kind = if is_lit { NoteKind::BobMayBeUnlit } else { NoteKind::BobMayBeLit };
        let doubt = text.doubt(kind, list[other.item].span).quoting(other.span.of(text));
        doubts.push(doubt.offering(LIT_OR_NOT));
    }
    // A star left over beside a label closes its italics: `*BOB*`.
    for (_, span) in scope.strays.iter().filter(|(mark, _)| *mark != Modifier::Star || !has_label) {
        doubts.push(text.doubt(NoteKind::StrayMark, *span).offering_removal());
    }
}

/// Inserts the label, if there is one, and keeps the list sorted and free of repeats.
fn add(lit: &mut Vec<Indicator>, label: Option<Indicator>, doubts: &mut Doubts) {
    match label.map(|label| (label, lit.binary_search(&label))) {
        Some((_, Err(_))) if lit.len() == Indicator::MAX_LIT => doubts.push(DoubtKind::TooManyLit),
        Some((label, Err(index))) => lit.insert(index, label),
        _ => {}
    }
}

fn is_bob(term: &Term) -> bool {
    matches!(term.meaning, Meaning::Label(label) if label.name.is_some_and(Indicator::is_bob))
}

pub fn has_star(terms: &[Term]) -> bool {
    terms.iter().any(|term| matches!(term.meaning, Meaning::Modifier(Modifier::Star, _)))
}
