//! The one rule of scope: which items a count, a "no", a "lit" or a heading applies to.
//!
//! A modifier belongs to the item that it touches. From there it goes on along the list, away
//! from itself, until it meets an item with a modifier of its own. At each link it
//! [reaches](reach) the next item, stops short of it, or leaves it in doubt.

use super::term::{Binds, Link, Meaning, Modifier, Term};
use crate::parse::token::Span;

/// Whether a modifier carries across a link to the next item.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Stops,
    /// People would disagree. The modifier is not applied, and the reader warns.
    Doubt,
    /// Most people would apply the modifier, so it is applied, and the reader warns.
    Likely,
    Covers,
}

/// `leads` is whether the modifier stands before its list, as in `2x dvi rj`.
#[rustfmt::skip]
fn reach(modifier: Modifier, leads: bool, link: Link) -> Reach {
    use Reach::{Covers, Doubt, Likely, Stops};
    let row = match modifier {
        // Link:                         Space   Tight   And     Slash   Comma   Stop    Line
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
    row[link as usize]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Ports,
    Indicators,
}

pub fn subject(term: &Term) -> Option<Subject> {
    match term.meaning {
        Meaning::Port(_) | Meaning::Plate(_) | Meaning::NotAPort => Some(Subject::Ports),
        meaning if meaning.is_count() => Some(Subject::Ports),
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

/// Another way to read one of a list's items, which becomes a warning if it would change the answer.
pub struct Alternative {
    /// The item's index in the list.
    pub item: usize,
    /// The modifier that the item would have under this reading.
    pub modifier: Option<Modifier>,
    /// The modifier stands between two items, and may belong to either.
    pub between: bool,
    pub span: Span,
}

/// A list in which each item has been given its modifier.
pub struct Scope<'a> {
    list: &'a [Term],
    /// For each index in the list, the index of the modifier that applies there.
    applied: Vec<Option<usize>>,
    /// Each modifier that touches an item, and that item.
    touching: Vec<(usize, usize)>,
    pub alternatives: Vec<Alternative>,
    /// The modifiers that touch nothing.
    pub strays: Vec<(Modifier, Span)>,
}

impl<'a> Scope<'a> {
    pub fn new(list: &'a [Term]) -> Self {
        let (touching, alternatives, strays) = Default::default();
        let mut scope =
            Self { list, applied: vec![None; list.len()], touching, alternatives, strays };
        let mut start = 0;
        for run in list.split(|term| link(term).is_some() || heading(term).is_some()) {
            scope.attach(start, run);
            start += run.len() + 1;
        }
        for index in 0..scope.touching.len() {
            match scope.touching[index] {
                (at, item) if at < item => scope.spread(at, item + 1..list.len()),
                (at, item) => scope.spread(at, (0..item).rev()),
            }
        }
        for at in (0..list.len()).filter(|at| heading(&list[*at]).is_some()) {
            scope.spread(at, at + 1..list.len());
        }
        scope
    }

    /// The modifier that applies to the item at an index in the list.
    pub fn modifier(&self, item: usize) -> Option<Modifier> {
        Some(modifier(&self.list[self.applied[item]?])?.0)
    }

    /// The index of the modifier that touches an item, if one does.
    pub fn touching(&self, item: usize) -> Option<usize> {
        self.applied[item].filter(|at| at.abs_diff(item) == 1)
    }

    /// The item at an index, with its modifier and whatever lies between them.
    pub fn span(&self, item: usize) -> Span {
        self.list[item].span.with(self.list[self.applied[item].unwrap_or(item)].span)
    }

    /// Attaches each modifier in a run of terms with no link between them to an item beside it.
    ///
    /// Between two items, a modifier goes the way that its form binds. A bare number follows the
    /// pattern of the run: `2 dvi 3 rj` starts with a count, and `dvi 2 rj 3` ends with one.
    fn attach(&mut self, start: usize, run: &[Term]) {
        let leads = run.first().and_then(modifier).is_some();
        // Plates in brackets after the last count do not break the pattern.
        let has_ports = run.iter().any(|term| matches!(term.meaning, Meaning::Port(_)));
        let last =
            run.iter().rfind(|term| !has_ports || !matches!(term.meaning, Meaning::Plate(_)));
        let trails = !leads && last.and_then(modifier).is_some();
        let is_item = |index: &usize| {
            (start..start + run.len()).contains(index) && modifier(&run[index - start]).is_none()
        };
        let mut is_guess = false;
        for (at, term) in (start..).zip(run) {
            let Some((found, binds)) = modifier(term) else { continue };
            // After one guess, the item before may be free after all.
            let is_free = |before: &usize| {
                self.applied[*before].is_none() || is_guess && binds == Binds::Either
            };
            let before = at.checked_sub(1).filter(is_item).filter(is_free);
            let item = match (before, Some(at + 1).filter(is_item), binds) {
                (Some(before), Some(after), Binds::Either) if !leads && !trails => {
                    let span = self.list[before].span.with(self.list[after].span);
                    let other =
                        |(item, modifier)| Alternative { item, modifier, between: true, span };
                    self.alternatives.extend([(before, Some(found)), (after, None)].map(other));
                    is_guess = true;
                    after
                }
                (Some(before), None, _) | (Some(before), _, Binds::Left) => before,
                (Some(before), _, Binds::Either) if trails => before,
                (_, Some(after), _) => after,
                (None, None, _) => {
                    self.strays.push((found, term.span));
                    continue;
                }
            };
            self.applied[item] = Some(at);
            self.touching.push((at, item));
        }
    }

    /// Applies the modifier at `from` along `path`. A heading steps over items that have a modifier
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
                self.alternatives.push(Alternative { item: at, modifier, between: false, span });
            }
        }
    }
}

fn link(term: &Term) -> Option<Link> {
    if let Meaning::Link(link) = term.meaning { Some(link) } else { None }
}

fn modifier(term: &Term) -> Option<(Modifier, Binds)> {
    if let Meaning::Modifier(modifier, binds) = term.meaning {
        Some((modifier, binds))
    } else {
        None
    }
}

fn heading(term: &Term) -> Option<Modifier> {
    modifier(term).map(|(modifier, _)| modifier).filter(|modifier| modifier.is_heading())
}
