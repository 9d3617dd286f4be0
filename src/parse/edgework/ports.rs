//! Adding up the ports.

use super::scope::{Alternative, Scope, Subject, lists, subject};
use super::term::{Meaning, Modifier, Term};
use crate::bomb::{Column, NoteKind, Port, Ports};
use crate::parse::markup::Plain;
use crate::parse::noun::port;
use crate::parse::token::Span;
use crate::parse::{Candidate, Doubt, DoubtKind, Doubts};

/// A written count above this is far past any real bomb's: the game places five widgets.
const USUAL_COUNT: u64 = 12;

/// What a text says of the ports.
#[derive(Default)]
pub struct PortTally {
    ports: Ports,
    /// The ports that were said to be absent.
    denied: Vec<Port>,
    /// `5 ports` or `no ports`, with its words.
    stated_total: Option<(u64, Span)>,
    has_plate: bool,
    /// Some name was refused as no port's, so the count is incomplete.
    is_partial: bool,
}

impl PortTally {
    pub fn add(&mut self, port: Port, doubts: &mut Doubts) {
        match self.ports.with(port, 1) {
            Some(sum) => self.ports = sum,
            None => doubts.push(DoubtKind::TooManyPorts),
        }
    }

    /// Adds a list of ports, and returns the counts in it that belong to none.
    pub fn add_list(&mut self, text: &Plain<'_>, list: &[Term], doubts: &mut Doubts) -> Vec<Span> {
        let scope = Scope::new(list);
        for (at, term) in list.iter().enumerate().filter(|(_, term)| term.meaning.is_item()) {
            let times = count(scope.modifier(at));
            match term.meaning {
                Meaning::Port(port) if times == 0 && !self.denied.contains(&port) => {
                    self.denied.push(port);
                }
                Meaning::Plate(_) => self.has_plate |= times > 0,
                Meaning::NotAPort => self.refuse(text, term.span, doubts),
                _ => {}
            }
            let doubt = |kind: DoubtKind| text.doubt(kind, scope.span(at));
            match plus(self.ports, term, times) {
                Some(sum) => self.ports = sum,
                None => doubts.push(doubt(DoubtKind::TooManyPorts)),
            }
            if (USUAL_COUNT + 1..=Ports::MAX.into()).contains(&times) {
                let once = plus(Ports::default(), term, 1).map(Candidate::Ports);
                doubts.push(doubt(NoteKind::UnusualCount.into()).offering(once));
            }
        }
        let matters = |other: &&Alternative| {
            let is_empty = list[other.item].meaning == Meaning::Plate(Ports::default());
            other.between || !is_empty && count(other.modifier) != count(scope.modifier(other.item))
        };
        let mut alternatives = scope.alternatives.iter().filter(matters).peekable();
        while let Some(other) = alternatives.next() {
            let kind = match other.modifier {
                _ if other.between => NoteKind::CountBetween,
                Some(Modifier::No) => NoteKind::NoBeforeList,
                _ => NoteKind::CountOfList,
            };
            // The last of a modifier's alternatives spans the others, so only that one is reported.
            let is_spanned = alternatives.peek().is_some_and(|next| next.span.contains(other.span));
            if !is_spanned && doubts.has_room_for(kind) {
                doubts.push(both_readings(text.doubt(kind, other.span), list, &scope, other.span));
            }
        }
        scope.strays.iter().map(|(_, span)| *span).collect()
    }

    /// Adds terms that can only be about ports: those in brackets, or in the `ports` field.
    pub fn add_only_ports(&mut self, text: &Plain<'_>, terms: &[Term], doubts: &mut Doubts) {
        for list in lists(terms) {
            let Term { meaning, span } = list[0];
            if subject(&list[0]) == Some(Subject::Ports) {
                for stray in self.add_list(text, list, doubts) {
                    doubts.push(text.doubt(DoubtKind::StrayCount, stray).offering_removal());
                }
            } else if !self.add_remark(list[0]) && !meaning.is_gap() && meaning != Meaning::Aside {
                self.refuse(text, span, doubts);
            }
        }
    }

    /// Records a total or an empty plate, and returns whether `term` was such a remark.
    pub fn add_remark(&mut self, term: Term) -> bool {
        match term.meaning {
            Meaning::Total(total) => self.stated_total = Some((total, term.span)),
            Meaning::EmptyPlate => self.has_plate = true,
            Meaning::PlateHeading => {}
            _ => return false,
        }
        true
    }

    fn refuse(&mut self, text: &Plain<'_>, span: Span, doubts: &mut Doubts) {
        self.is_partial = true;
        if doubts.has_room_for(DoubtKind::NotAPort) {
            let guess = port::guess(span.of(text)).unwrap_or(Candidate::Nothing);
            doubts.push(text.doubt(DoubtKind::NotAPort, span).offering([guess]));
        }
    }

    /// The ports, or `None` if the text leaves them unsaid.
    pub fn finish(&self, text: &Plain<'_>, doubts: &mut Doubts) -> Option<Ports> {
        let listed = self.ports.total();
        let is_partial = self.is_partial || doubts.iter().any(|it| it.kind == DoubtKind::NotAPort);
        if let Some((stated, span)) = self.stated_total
            && stated != u64::from(listed)
            && !is_partial
        {
            let kind = DoubtKind::WrongTotal { stated, listed };
            // In a list, the words may stand in another entry than `text`.
            let doubt = text.get(span.start..span.end).map(|_| text.doubt(kind, span));
            doubts.push(
                doubt.unwrap_or(kind.into()).offering((listed > 0).then_some(Candidate::Nothing)),
            );
        }
        let denies_all = || Column::all().all(|column| self.denied.contains(&column.port()));
        let is_said = listed > 0 || self.has_plate || self.stated_total.is_some() || denies_all();
        is_said.then_some(self.ports)
    }
}

fn count(modifier: Option<Modifier>) -> u64 {
    modifier.and_then(Modifier::count).unwrap_or(1)
}

/// Adds a term's ports to `sum`, `times` times. Returns `None` past the limit on ports.
fn plus(sum: Ports, term: &Term, times: u64) -> Option<Ports> {
    match term.meaning {
        Meaning::Port(port) => sum.with(port, times),
        Meaning::Plate(ports) => sum.plus(ports, times),
        _ => Some(sum),
    }
}

/// Offers the ports within `span` as they were read, and as their alternatives would count them.
fn both_readings(doubt: Doubt, list: &[Term], scope: &Scope<'_>, span: Span) -> Doubt {
    let mut alternatives = vec![None; list.len()];
    for other in scope.alternatives.iter().filter(|other| span.contains(other.span)) {
        alternatives[other.item] = Some(other.modifier);
    }
    let reading = |modifier: &dyn Fn(usize) -> Option<Modifier>| {
        let mut within = list.iter().enumerate().filter(|(_, term)| span.contains(term.span));
        within.try_fold(Ports::default(), |sum, (at, term)| plus(sum, term, count(modifier(at))))
    };
    let as_read = reading(&|at| scope.modifier(at));
    let other = reading(&|at| alternatives[at].unwrap_or(scope.modifier(at)));
    let readings = [as_read, other.filter(|_| other != as_read)];
    doubt.offering(readings.into_iter().flatten().map(Candidate::Ports))
}

/// Makes each pair of brackets one term, so that a count or a "no" can apply to the whole plate.
pub fn fold_plates(text: &Plain<'_>, terms: Vec<Term>, doubts: &mut Doubts) -> Vec<Term> {
    let unmatched = |kind, span| text.doubt(kind, span).offering_as(Candidate::Nothing, ";");
    let (mut folded, mut open) = (Vec::with_capacity(terms.len()), Vec::new());
    for term in terms {
        match term.meaning {
            Meaning::OpenBracket => open.push((folded.len(), term.span)),
            Meaning::CloseBracket if let Some((start, opening)) = open.pop() => {
                let mut plate = PortTally::default();
                plate.add_only_ports(text, &folded[start..], doubts);
                // Brackets that say nothing of ports are a time stamp's or a log level's.
                let meaning = plate.finish(text, doubts).map_or(Meaning::Aside, Meaning::Plate);
                folded.truncate(start);
                folded.push(Term { meaning, span: opening.with(term.span) });
            }
            Meaning::CloseBracket => doubts.push(unmatched(DoubtKind::UnopenedPlate, term.span)),
            _ => folded.push(term),
        }
    }
    open.into_iter().for_each(|(_, span)| doubts.push(unmatched(DoubtKind::UnclosedPlate, span)));
    folded
}
