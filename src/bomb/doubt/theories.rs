//! The weighted list of what the truth may be, and how each deck's evidence thins it out.

use super::bombs::{self, BombInputs, Starts};
use super::deck_case::{DeckCase, Fit};
use super::evidence::CardOrder;
use super::{Case, Misreading, weights};
use crate::bomb::Limits;
use crate::bomb::verdict::refusal;

/// What the bomb may be, and all that must then have been misreported.
#[derive(Clone, Debug)]
pub(super) struct Theory {
    bomb: BombInputs,
    pub fault: Fault,
    pub weight: f64,
    /// How many separate mistakes it takes.
    pub mistakes: u16,
    /// It holds that a refused bet was not the advised one after all.
    pub mistap: bool,
    /// For the bomb as given: the past decks, by their place in the case, that need a slip.
    pub past_slips: Vec<(usize, Fit)>,
    /// The rounds that fit the deck last looked at. Their weights add up to 1.
    pub fits: Vec<Fit>,
}

/// What is wrong with the bomb or the placard as given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    None,
    One(Misreading),
    Several,
}

/// The theories that fit a case. None may be left.
pub(super) struct Theories {
    pub list: Vec<Theory>,
    /// Some past deck could not be squared with the rest, and is not counted.
    pub dropped_a_deck: bool,
    pub order: CardOrder,
}

impl Theory {
    fn new(case: &Case<'_>, bomb: BombInputs, fault: Fault, mut weight: f64) -> Self {
        let refuses = |bets| bomb.limits.map(|limits| refusal(bets, limits).is_some());
        let mistap = case.refused.iter().any(|bets| refuses(*bets) == Some(false));
        if mistap {
            weight *= weights::MISTAP;
        }
        if case.taken.iter().any(|bets| refuses(*bets) == Some(true)) {
            weight *= weights::ODD_STAKE;
        }
        let mistakes = match fault {
            Fault::None => 0,
            Fault::One(_) => 1,
            Fault::Several => 2,
        } + u16::from(mistap);
        Self { bomb, fault, weight, mistakes, mistap, past_slips: Vec::new(), fits: Vec::new() }
    }
}

impl Theories {
    /// Weighs the inputs as given, and every slip in them if they do not fit. Each of `past`
    /// comes with its place in the case.
    pub fn new(
        case: &Case<'_>,
        past: &[(usize, DeckCase)],
        current: &DeckCase,
        order: CardOrder,
    ) -> Self {
        let given = Theory::new(case, BombInputs::given(case.inputs), Fault::None, 1.0);
        let (bomb, mistap) = (given.bomb, given.mistap);
        let mut theories = Self { list: vec![given], dropped_a_deck: false, order };
        let mut decks = past.iter().map(|(_, deck)| deck).chain([current]);
        if mistap || !decks.all(|deck| deck.has_fit(bomb, order)) {
            theories.add_slips(case, bomb, past.is_empty().then_some(current));
            if !past.is_empty() {
                theories.add_any_bomb(case, bomb);
            }
            theories.sift_past(past);
        }
        if theories.sift(current, Depth::FewestMistakes) {
            return theories;
        }
        theories.list.clear();
        if past.is_empty() {
            return theories;
        }
        // What the past decks left does not fit this one. The older evidence gives way.
        let fresh = Self::new(case, &[], current, order);
        if fresh.list.is_empty() { theories } else { Self { dropped_a_deck: true, ..fresh } }
    }

    /// The fewest mistakes that explain everything.
    pub fn mistakes(&self) -> u16 {
        self.list.iter().map(|theory| theory.mistakes).min().unwrap_or(u16::MAX)
    }

    /// The theories that take no more mistakes than they must.
    pub fn simplest(&self) -> impl Iterator<Item = &Theory> {
        let fewest = self.mistakes();
        self.list.iter().filter(move |theory| theory.mistakes == fewest)
    }

    pub fn keep_simplest(&mut self) {
        let fewest = self.mistakes();
        self.list.retain(|theory| theory.mistakes == fewest);
    }

    /// With `only_deck`, the slips that it would strike out at once are not listed, to save time.
    fn add_slips(&mut self, case: &Case<'_>, given: BombInputs, only_deck: Option<&DeckCase>) {
        let only_deck = only_deck.filter(|_| case.refused.is_empty());
        let order = self.order;
        let may_fit = |bomb| only_deck.is_none_or(|deck| deck.has_fit(bomb, order));
        let mut add = |bomb, slip, weight| {
            if may_fit(bomb) {
                self.list.push(Theory::new(case, bomb, Fault::One(slip), weight));
            }
        };
        if may_fit(given.with_any_ports()) {
            bombs::with_other_ports(case.inputs, given, &mut add);
        }
        let starts = only_deck.map_or(Starts::ALL, |deck| deck.starts(given, order));
        if starts != Starts::NONE {
            let mut elsewhere: Vec<Limits> =
                case.past.iter().filter_map(|deck| deck.limits).collect();
            elsewhere.dedup();
            bombs::with_other_start(given, &elsewhere, starts, &mut add);
        }
    }

    /// Adds every possible bomb, so that past decks narrow the next one even when several inputs
    /// are wrong.
    fn add_any_bomb(&mut self, case: &Case<'_>, given: BombInputs) {
        let any = bombs::any(given);
        let weight = weights::ANY_DECK / any.len() as f64;
        self.list
            .extend(any.into_iter().map(|bomb| Theory::new(case, bomb, Fault::Several, weight)));
    }

    /// Goes from the newest deck back, and stops at one that nothing explains.
    fn sift_past(&mut self, past: &[(usize, DeckCase)]) {
        for (place, deck) in past.iter().rev() {
            if !self.sift(deck, Depth::Any) {
                self.dropped_a_deck = true;
                return;
            }
            let total: f64 = self.list.iter().map(|theory| theory.weight).sum();
            for theory in &mut self.list {
                theory.weight /= total;
                if theory.fault == Fault::None {
                    let slips = theory.fits.iter().filter(|fit| fit.slip.is_some());
                    theory.past_slips.extend(slips.map(|fit| (*place, fit.clone())));
                }
            }
        }
    }

    /// Strikes out the theories that do not fit `deck`, unless that is all of them.
    ///
    /// A slip in the deck's own inputs is one more mistake, so it is tried only where no theory
    /// fits without.
    fn sift(&mut self, deck: &DeckCase, depth: Depth) -> bool {
        for theory in &mut self.list {
            theory.fits.clear();
            deck.fits(theory.bomb, self.order, &mut theory.fits);
        }
        let fewest = self.mistakes();
        let most = match depth {
            Depth::FewestMistakes => fewest,
            Depth::Any => fewest.saturating_add(2),
        };
        for mistakes in fewest..=most {
            if self.list.iter().any(|theory| theory.mistakes <= mistakes && !theory.fits.is_empty())
            {
                break;
            }
            for theory in self.list.iter_mut().filter(|theory| theory.mistakes == mistakes) {
                deck.fits_with_a_slip(theory.bomb, self.order, &mut theory.fits);
                theory.mistakes += u16::from(!theory.fits.is_empty());
            }
        }
        if self.list.iter().all(|theory| theory.fits.is_empty()) {
            return false;
        }
        self.list.retain_mut(|theory| {
            let total: f64 = theory.fits.iter().map(|fit| fit.weight).sum();
            theory.fits.iter_mut().for_each(|fit| fit.weight /= total);
            theory.weight *= total;
            !theory.fits.is_empty()
        });
        true
    }
}

/// Which theories may be saved by a slip in a deck's own inputs.
#[derive(Clone, Copy)]
enum Depth {
    /// Only the simplest. For the deck on the table, "any deck at all" stands in for the rest.
    FewestMistakes,
    Any,
}
