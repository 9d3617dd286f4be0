//! Adding up the lit indicators. Only BOB can change the deck, so only its doubts are noted.

use super::indicator::is_near_bob;
use super::scope::{Rival, Scope};
use super::term::{Meaning, Modifier, Term};
use crate::bomb::{Indicator, NoteKind};
use crate::parse::markup::Plain;
use crate::parse::{Candidate, DoubtKind, Doubts};

const LIT_OR_NOT: [Candidate; 2] = [Candidate::Bob { lit: true }, Candidate::Bob { lit: false }];

/// What a text says of the indicators.
#[derive(Default)]
pub struct LightTally {
    /// `None` until something is said of them.
    lit: Option<Vec<Indicator>>,
}

impl LightTally {
    pub fn add_none(&mut self) {
        self.lit.get_or_insert_default();
    }

    /// `unmarked` is whether a label with no mark is lit, where the text as a whole shows that.
    pub fn add_list(
        &mut self,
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
            mark.and_then(Modifier::lit).or(label.glows).or(unmarked)
        };
        let mut has_label = false;
        for (at, term) in list.iter().enumerate() {
            let Meaning::Label(label) = term.meaning else { continue };
            let (lit, typed) = (is_lit(at, scope.modifier(at)), term.span.of(text));
            has_label = true;
            self.add(label.name.filter(|_| lit == Some(true)), doubts);
            if is_bob(term) {
                if lit.is_none() {
                    doubts.push(text.doubt(NoteKind::BareBob, term.span).offering(LIT_OR_NOT));
                }
            } else if lit == Some(true) && label.name.is_none()
                || lit != Some(false) && is_near_bob(typed)
            {
                let doubt = text.doubt(NoteKind::NearBob, term.span);
                doubts.push(
                    doubt.offering_as(LIT_OR_NOT[0], if lit.is_some() { "BOB" } else { "*BOB" }),
                );
            }
        }
        let as_read = |rival: &Rival| is_lit(rival.thing, scope.modifier(rival.thing));
        let matters = |rival: &&Rival| {
            is_bob(&list[rival.thing]) && is_lit(rival.thing, rival.modifier) != as_read(rival)
        };
        if let Some(rival) = scope.rivals.iter().find(matters) {
            let is_lit = as_read(rival) == Some(true);
            let kind = if is_lit { NoteKind::BobMayBeUnlit } else { NoteKind::BobMayBeLit };
            let doubt = text.doubt(kind, list[rival.thing].span).quoting(rival.span.of(text));
            doubts.push(doubt.offering(LIT_OR_NOT));
        }
        // A star left over beside a label closes its italics: `*BOB*`.
        for (_, span) in
            scope.strays.iter().filter(|(mark, _)| *mark != Modifier::Star || !has_label)
        {
            doubts.push(text.doubt(NoteKind::StrayMark, *span).offering([Candidate::Nothing]));
        }
    }

    fn add(&mut self, label: Option<Indicator>, doubts: &mut Doubts) {
        let lit = self.lit.get_or_insert_default();
        match label.map(|label| (label, lit.binary_search(&label))) {
            Some((_, Err(_))) if lit.len() == Indicator::MAX_LIT => {
                doubts.push(DoubtKind::TooManyLit)
            }
            Some((label, Err(place))) => lit.insert(place, label),
            _ => {}
        }
    }

    pub fn finish(self) -> Option<Vec<Indicator>> {
        self.lit
    }
}

fn is_bob(term: &Term) -> bool {
    matches!(term.meaning, Meaning::Label(label) if label.name.is_some_and(Indicator::is_bob))
}

pub fn has_star(terms: &[Term]) -> bool {
    terms.iter().any(|term| matches!(term.meaning, Meaning::Modifier(Modifier::Star, _)))
}
