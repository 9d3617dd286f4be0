//! Dropping what a writer took back in the same message: `blue no wait green`, `ps2 I mean rj`.

use std::mem::discriminant;
use std::ops::Range;

use super::scope::{Scope, Subject, subject};
use super::term::{Link, Meaning, Modifier, Term};
use crate::bomb::NoteKind;
use crate::parse::markup::Plain;
use crate::parse::{Candidate, Doubts};

/// Later retractions are left as unknown words, which keeps the reader linear.
const MAX_RETRACTIONS: usize = 8;

pub fn apply(text: &Plain<'_>, terms: &mut Vec<Term>, doubts: &mut Doubts) {
    let is_retraction = |term: &Term| term.meaning == Meaning::Retraction;
    for _ in 0..MAX_RETRACTIONS {
        let Some(at) = terms.iter().position(is_retraction) else { return };
        retract(text, terms, at, doubts);
    }
    for term in terms.iter_mut().filter(|term| is_retraction(term)) {
        term.meaning = Meaning::Unknown;
    }
}

/// Resolves the retraction at index `at`, by removing or neutralizing the terms that it replaces.
fn retract(text: &Plain<'_>, terms: &mut Vec<Term>, at: usize, doubts: &mut Doubts) {
    // "Oh wait, also an RJ" adds, so only a comma or a full stop may lead to the correction.
    let is_pause = |term: &&Term| match term.meaning {
        Meaning::Link(link) => link != Link::And && term.span.end - term.span.start == 1,
        meaning => meaning == Meaning::Retraction,
    };
    let start = at - terms[..at].iter().rev().take_while(|term| term.meaning.is_gap()).count();
    let end = at + terms[at..].iter().take_while(is_pause).count();
    let about = start.checked_sub(1).and_then(|last| subject(&terms[last]));
    let in_list = |term: &&Term| subject(term) == about || matches!(term.meaning, Meaning::Link(_));
    let old = start - terms[..start].iter().rev().take_while(in_list).count()..start;
    let new = end..end + terms[end..].iter().take_while(in_list).count();
    match terms.get(end).copied() {
        // A new serial number, limits or color replaces every earlier one.
        Some(Term { meaning, .. }) if meaning.is_input() && !meaning.is_item() => {
            let is_old = |term: &&mut Term| discriminant(&term.meaning) == discriminant(&meaning);
            terms[..at].iter_mut().filter(is_old).for_each(|term| term.meaning = Meaning::Aside);
        }
        Some(next)
            if about.is_some()
                && subject(&next) == about
                && let Some(dropped) = taken_back(terms, old, new) =>
        {
            let stretch = terms[dropped.start].span.with(terms[end - 1].span);
            if about == Some(Subject::Ports) {
                let span = terms[dropped.start].span.with(terms[dropped.end - 1].span);
                let doubt = text.doubt(NoteKind::Retracted, stretch).quoting(span.of(text));
                let kept = &text[span.end..terms[start - 1].span.end];
                let doubt = doubt.offering_as(Candidate::Nothing, kept);
                doubts.push(
                    doubt.offering_as(Candidate::AsTyped, format!("{}{kept},", span.of(text))),
                );
            }
            // A count that is left in front of the dropped port goes on to the new one.
            let stop = Term { meaning: Meaning::Link(Link::Stop), ..terms[at] };
            terms.splice(start..end, (dropped.end < start).then_some(stop));
            terms.drain(dropped);
            return;
        }
        // The ports before it may be taken back with nothing in their place.
        next if about.is_some() && next.is_none_or(|next| !next.meaning.is_gap()) => {
            terms[at].meaning = Meaning::Unknown;
            return;
        }
        _ => {}
    }
    terms[at].meaning = Meaning::Link(Link::Stop);
}

/// The terms of the list `old` that the list `new` replaces. If `new` says part of the last sentence
/// again, that is the whole sentence. If it gives an item another count or mark, it is that item.
/// Otherwise it is the last item.
fn taken_back(terms: &[Term], old: Range<usize>, new: Range<usize>) -> Option<Range<usize>> {
    let items = |list: Range<usize>| list.filter(|at| terms[*at].meaning.is_item());
    let is_same = |a: usize, b: usize| terms[a].meaning == terms[b].meaning;
    let ends_sentence =
        |at: &usize| matches!(terms[*at].meaning, Meaning::Link(Link::Stop | Link::Line));
    let sentence = old.clone().rfind(ends_sentence).unwrap_or(old.start)..old.end;
    let again = items(new.start..new.clone().find(ends_sentence).unwrap_or(new.end));
    if again.clone().count() > 1
        && items(sentence.clone()).any(|at| again.clone().any(|it| is_same(it, at)))
    {
        return Some(sentence.clone().find(|at| !terms[*at].meaning.is_gap())?..old.end);
    }
    let first = items(new.clone()).next()?;
    let modifier = Scope::new(&terms[new.clone()]).modifier(first - new.start);
    let recounted = items(old.clone()).rfind(|at| modifier.is_some() && is_same(*at, first));
    let last = items(old.clone()).next_back().filter(|_| modifier != Some(Modifier::No));
    let item = recounted.or(last)?;
    // The item's own modifier goes with it, unless it stands in front and the new item has none.
    let own = Scope::new(&terms[old.clone()]).touching(item - old.start).map(|at| at + old.start);
    let own = own.filter(|at| modifier.is_some() || *at > item).unwrap_or(item);
    Some(own.min(item)..own.max(item) + 1)
}
