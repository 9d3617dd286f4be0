//! The one rule of scope: which things a count, a "no", a "lit" or a heading applies to.
//!
//! A modifier belongs to the thing that it touches. From there it goes on along the list, away
//! from itself, until it meets a thing with a modifier of its own. At each link it
//! [reaches](reach) the next thing, stops short of it, or leaves it in doubt.

use super::term::{Lean, Link, Meaning, Modifier, Term};
use crate::parse::token::Span;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Stops,
    /// People would disagree. The modifier is not applied, and the reader warns.
    Doubt,
    /// The same, but most would apply it, so it is applied.
    Likely,
    Covers,
}

#[rustfmt::skip]
fn reach(modifier: Modifier, leads: bool, link: Link) -> Reach {
    use Reach::{Covers, Doubt, Likely, Stops};
    let                                 [space,  tight,  and,    slash,  comma,  stop,   line] = match modifier {
        Modifier::Count(_) if leads  => [Stops,  Doubt,  Stops,  Stops,  Stops,  Stops,  Stops],
        Modifier::Count(_)           => [Stops,  Doubt,  Doubt,  Doubt,  Stops,  Stops,  Stops],
        Modifier::LooseCount(_)      => [Doubt,  Doubt,  Doubt,  Doubt,  Stops,  Stops,  Stops],
        Modifier::PlateCount(_)      => [Covers, Covers, Covers, Covers, Doubt,  Stops,  Doubt],
        Modifier::Each(_)            => [Covers, Covers, Covers, Covers, Covers, Stops,  Doubt],
        Modifier::No                 => [Doubt,  Covers, Covers, Doubt,  Doubt,  Stops,  Doubt],
        Modifier::Lit(true)          => [Likely, Covers, Covers, Likely, Likely, Likely, Likely],
        Modifier::Lit(false)         => [Doubt,  Covers, Covers, Doubt,  Doubt,  Doubt,  Doubt],
        Modifier::Star               => [Stops;  7],
        Modifier::Heading(_)         => [Covers, Covers, Covers, Covers, Covers, Covers, Likely],
        Modifier::BlockHeading(_)    => [Covers; 7],
    };
    match link {
        Link::Space => space,
        Link::Tight => tight,
        Link::And => and,
        Link::Slash => slash,
        Link::Comma => comma,
        Link::Stop => stop,
        Link::Line => line,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Ports,
    Indicators,
}

pub fn subject(term: &Term) -> Option<Subject> {
    match term.meaning {
        Meaning::Port(_) | Meaning::Plate(_) | Meaning::NotAPort => Some(Subject::Ports),
        Meaning::Modifier(modifier, _) if modifier.count().is_some() => Some(Subject::Ports),
        Meaning::Label(_) | Meaning::Modifier(..) => Some(Subject::Indicators),
        _ => None,
    }
}

/// Splits terms into lists, each of one subject and the links within it, and single other terms.
pub fn lists(mut terms: &[Term]) -> impl Iterator<Item = &[Term]> {
    std::iter::from_fn(move || {
        let about = subject(terms.first()?);
        let belongs = |term: &&Term| subject(term) == about || link(term).is_some();
        let length = about.map_or(1, |_| terms.iter().take_while(belongs).count());
        terms.split_off(..length)
    })
}

/// Another way to read one of a list's things.
pub struct Rival {
    /// The thing's place in the list.
    pub thing: usize,
    /// What it would have in place of the modifier that it was given.
    pub modifier: Option<Modifier>,
    /// The modifier stands between two things, and may belong to either.
    pub between: bool,
    pub span: Span,
}

/// A list with the rule applied.
pub struct Scope<'a> {
    list: &'a [Term],
    /// For each place in the list, the place of the modifier that applies there.
    applied: Vec<Option<usize>>,
    /// Each modifier that touches a thing, and that thing.
    touching: Vec<(usize, usize)>,
    pub rivals: Vec<Rival>,
    /// The modifiers that touch nothing.
    pub strays: Vec<(Modifier, Span)>,
}

impl<'a> Scope<'a> {
    pub fn new(list: &'a [Term]) -> Self {
        let (touching, rivals, strays) = Default::default();
        let mut scope = Self { list, applied: vec![None; list.len()], touching, rivals, strays };
        let mut start = 0;
        for run in list.split(|term| link(term).is_some() || heading(term).is_some()) {
            scope.attach(start, run);
            start += run.len() + 1;
        }
        for place in 0..scope.touching.len() {
            match scope.touching[place] {
                (at, thing) if at < thing => scope.spread(at, thing + 1..list.len()),
                (at, thing) => scope.spread(at, (0..thing).rev()),
            }
        }
        for at in (0..list.len()).filter(|at| heading(&list[*at]).is_some()) {
            scope.spread(at, at + 1..list.len());
        }
        scope
    }

    /// The modifier that applies to the thing at a place in the list.
    pub fn modifier(&self, thing: usize) -> Option<Modifier> {
        Some(modifier(&self.list[self.applied[thing]?])?.0)
    }

    /// The place of the modifier that touches a thing, if one does.
    pub fn touching(&self, thing: usize) -> Option<usize> {
        self.applied[thing].filter(|at| at.abs_diff(thing) == 1)
    }

    /// The thing at a place, with its modifier and whatever lies between them.
    pub fn span(&self, thing: usize) -> Span {
        self.list[thing].span.with(self.list[self.applied[thing].unwrap_or(thing)].span)
    }

    /// Gives each modifier in a run with no link to the thing that it touches.
    ///
    /// Between two things it goes the way its form leans. Failing that it follows the run's habit:
    /// modifiers come first if the run starts with one, and last if it only ends with one.
    fn attach(&mut self, start: usize, run: &[Term]) {
        let leads = run.first().and_then(modifier).is_some();
        // Plates in brackets after the last count do not break the habit.
        let has_ports = run.iter().any(|term| matches!(term.meaning, Meaning::Port(_)));
        let last =
            run.iter().rfind(|term| !has_ports || !matches!(term.meaning, Meaning::Plate(_)));
        let trails = !leads && last.and_then(modifier).is_some();
        let is_thing = |place: &usize| {
            (start..start + run.len()).contains(place) && modifier(&run[place - start]).is_none()
        };
        let mut is_guess = false;
        for (at, term) in (start..).zip(run) {
            let Some((found, lean)) = modifier(term) else { continue };
            // After one guess, the thing before may be free after all.
            let is_free = |before: &usize| {
                self.applied[*before].is_none() || is_guess && lean == Lean::Either
            };
            let before = at.checked_sub(1).filter(is_thing).filter(is_free);
            let thing = match (before, Some(at + 1).filter(is_thing), lean) {
                (Some(before), Some(after), Lean::Either) if !leads && !trails => {
                    let span = self.list[before].span.with(self.list[after].span);
                    let rival = |(thing, modifier)| Rival { thing, modifier, between: true, span };
                    self.rivals.extend([(before, Some(found)), (after, None)].map(rival));
                    is_guess = true;
                    after
                }
                (Some(before), None, _) | (Some(before), _, Lean::Back) => before,
                (Some(before), _, Lean::Either) if trails => before,
                (_, Some(after), _) => after,
                (None, None, _) => {
                    self.strays.push((found, term.span));
                    continue;
                }
            };
            self.applied[thing] = Some(at);
            self.touching.push((at, thing));
        }
    }

    /// Takes the modifier at `from` along `path`. A heading steps over things that have a modifier
    /// of their own, and ends at the next heading.
    fn spread(&mut self, from: usize, path: impl Iterator<Item = usize>) {
        let Some((spreading, _)) = modifier(&self.list[from]) else { return };
        let (mut reached, mut gap) = (Reach::Covers, Link::Space);
        for at in path {
            let term = &self.list[at];
            if let Some(link) = link(term) {
                gap = gap.max(link);
                continue;
            }
            reached = reached.min(reach(spreading, from < at, gap));
            gap = Link::Space;
            let is_taken = self.touching(at).is_some() || modifier(term).is_some();
            if reached == Reach::Stops
                || heading(term).is_some()
                || is_taken && !spreading.is_heading()
            {
                return;
            }
            if is_taken {
                continue;
            }
            let applies = reached >= Reach::Likely && self.applied[at].is_none();
            if applies {
                self.applied[at] = Some(from);
            }
            if !applies || reached == Reach::Likely {
                let (modifier, span) =
                    ((!applies).then_some(spreading), self.list[from].span.with(term.span));
                self.rivals.push(Rival { thing: at, modifier, between: false, span });
            }
        }
    }
}

fn link(term: &Term) -> Option<Link> {
    if let Meaning::Link(link) = term.meaning { Some(link) } else { None }
}

fn modifier(term: &Term) -> Option<(Modifier, Lean)> {
    if let Meaning::Modifier(modifier, lean) = term.meaning { Some((modifier, lean)) } else { None }
}

fn heading(term: &Term) -> Option<Modifier> {
    modifier(term).map(|(modifier, _)| modifier).filter(|modifier| modifier.is_heading())
}
