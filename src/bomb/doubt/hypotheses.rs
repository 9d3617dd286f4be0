//! The weighted hypotheses about the bomb, and how each deck's evidence filters them.

use super::bombs::{self, BombInputs};
use super::case::Case;
use super::deck_case::{DeckCase, Fit};
use super::evidence::CardOrder;
use super::first_indexes::FirstIndexes;
use super::misreading::Misreading;
use super::weights;
use crate::bomb::Limits;
use crate::bomb::verdict::refusal;

/// A bomb that the player may really have, with the mistakes that the reports then contain.
#[derive(Clone, Debug)]
pub(super) struct Hypothesis {
    bomb: BombInputs,
    pub mistake: BombMistake,
    pub weight: f64,
    /// How many separate mistakes it takes.
    pub mistakes: u16,
    /// These limits would take a bet that was refused, so the player must have placed another.
    pub placed_wrong_bet: bool,
    /// The past decks that fit only if one of their own inputs was misread, by index in
    /// [`Case::past`]. It is kept only for the bomb as given.
    pub past_misreadings: Vec<(usize, Fit)>,
    /// The rounds that fit the deck most recently checked. Their weights add up to 1.
    pub fits: Vec<Fit>,
}

/// What was misread of the edgework or the placard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum BombMistake {
    None,
    One(Misreading),
    Several,
}

/// The hypotheses that fit a case. The list is empty if nothing explains it.
pub(super) struct Hypotheses {
    pub list: Vec<Hypothesis>,
    /// Some past deck contradicts the other evidence, and is not counted.
    pub dropped_a_deck: bool,
    pub order: CardOrder,
}

impl Hypothesis {
    fn new(case: &Case<'_>, bomb: BombInputs, mistake: BombMistake, mut weight: f64) -> Self {
        let refuses = |bets| bomb.limits.map(|limits| refusal(bets, limits).is_some());
        let placed_wrong_bet = case.refused.iter().any(|bets| refuses(*bets) == Some(false));
        if placed_wrong_bet {
            weight *= weights::WRONG_BET;
        }
        if case.taken.iter().any(|bets| refuses(*bets) == Some(true)) {
            weight *= weights::ODD_STAKE;
        }
        let mistakes = match mistake {
            BombMistake::None => 0,
            BombMistake::One(_) => 1,
            BombMistake::Several => 2,
        } + u16::from(placed_wrong_bet);
        Self {
            bomb,
            mistake,
            weight,
            mistakes,
            placed_wrong_bet,
            past_misreadings: Vec::new(),
            fits: Vec::new(),
        }
    }
}

impl Hypotheses {
    /// Weighs the inputs as given, and every misreading of them if they do not fit. Each of `past`
    /// comes with its index in [`Case::past`].
    pub fn new(
        case: &Case<'_>,
        past: &[(usize, DeckCase)],
        current: &DeckCase,
        order: CardOrder,
    ) -> Self {
        let given = Hypothesis::new(case, BombInputs::given(case.inputs), BombMistake::None, 1.0);
        let (bomb, placed_wrong_bet) = (given.bomb, given.placed_wrong_bet);
        let mut hypotheses = Self { list: vec![given], dropped_a_deck: false, order };
        let mut decks = past.iter().map(|(_, deck)| deck).chain([current]);
        if placed_wrong_bet || !decks.all(|deck| deck.has_fit(bomb, order)) {
            hypotheses.add_misreadings(case, bomb, past.is_empty().then_some(current));
            if !past.is_empty() {
                hypotheses.add_any_bomb(case, bomb);
            }
            hypotheses.filter_by_past(past);
        }
        if hypotheses.filter_by(current, SearchDepth::FewestMistakes) {
            return hypotheses;
        }
        hypotheses.list.clear();
        if past.is_empty() {
            return hypotheses;
        }
        // No hypothesis fits both the past decks and this one, so the past decks are dropped.
        let fresh = Self::new(case, &[], current, order);
        if fresh.list.is_empty() { hypotheses } else { Self { dropped_a_deck: true, ..fresh } }
    }

    /// The fewest mistakes that explain everything.
    pub fn mistakes(&self) -> u16 {
        self.list.iter().map(|hypothesis| hypothesis.mistakes).min().unwrap_or(u16::MAX)
    }

    /// The hypotheses that take no more mistakes than they must.
    pub fn simplest(&self) -> impl Iterator<Item = &Hypothesis> {
        let fewest = self.mistakes();
        self.list.iter().filter(move |hypothesis| hypothesis.mistakes == fewest)
    }

    pub fn keep_simplest(&mut self) {
        let fewest = self.mistakes();
        self.list.retain(|hypothesis| hypothesis.mistakes == fewest);
    }

    /// Adds a hypothesis for each single misreading. To save time, those that `only_deck` would
    /// rule out at once are skipped.
    fn add_misreadings(
        &mut self,
        case: &Case<'_>,
        given: BombInputs,
        only_deck: Option<&DeckCase>,
    ) {
        let only_deck = only_deck.filter(|_| case.refused.is_empty());
        let order = self.order;
        let may_fit = |bomb| only_deck.is_none_or(|deck| deck.has_fit(bomb, order));
        let mut add = |bomb, misreading, weight| {
            if may_fit(bomb) {
                self.list.push(Hypothesis::new(case, bomb, BombMistake::One(misreading), weight));
            }
        };
        if may_fit(given.with_any_ports()) {
            bombs::with_other_ports(case.inputs, given, &mut add);
        }
        let starts = only_deck.map_or(FirstIndexes::ALL, |deck| deck.starts(given, order));
        if starts != FirstIndexes::NONE {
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
        self.list.extend(
            any.into_iter().map(|bomb| Hypothesis::new(case, bomb, BombMistake::Several, weight)),
        );
    }

    /// Filters by each past deck from the newest back, and stops at one that no hypothesis fits.
    fn filter_by_past(&mut self, past: &[(usize, DeckCase)]) {
        for (index, deck) in past.iter().rev() {
            if !self.filter_by(deck, SearchDepth::Any) {
                self.dropped_a_deck = true;
                return;
            }
            let total: f64 = self.list.iter().map(|hypothesis| hypothesis.weight).sum();
            for hypothesis in &mut self.list {
                hypothesis.weight /= total;
                if hypothesis.mistake == BombMistake::None {
                    let misreadings = hypothesis.fits.iter().filter(|fit| fit.misreading.is_some());
                    hypothesis
                        .past_misreadings
                        .extend(misreadings.map(|fit| (*index, fit.clone())));
                }
            }
        }
    }

    /// Removes the hypotheses that do not fit `deck`, and weights the rest by their likelihood. If
    /// none fits, it keeps them all and returns false.
    ///
    /// A misreading of the deck's own inputs is one more mistake, so it is tried only if no
    /// hypothesis fits without one.
    fn filter_by(&mut self, deck: &DeckCase, depth: SearchDepth) -> bool {
        for hypothesis in &mut self.list {
            hypothesis.fits.clear();
            deck.fits(hypothesis.bomb, self.order, &mut hypothesis.fits);
        }
        let fewest = self.mistakes();
        let most = match depth {
            SearchDepth::FewestMistakes => fewest,
            SearchDepth::Any => fewest.saturating_add(2),
        };
        for mistakes in fewest..=most {
            if self
                .list
                .iter()
                .any(|hypothesis| hypothesis.mistakes <= mistakes && !hypothesis.fits.is_empty())
            {
                break;
            }
            for hypothesis in
                self.list.iter_mut().filter(|hypothesis| hypothesis.mistakes == mistakes)
            {
                deck.fits_with_a_misreading(hypothesis.bomb, self.order, &mut hypothesis.fits);
                hypothesis.mistakes += u16::from(!hypothesis.fits.is_empty());
            }
        }
        if self.list.iter().all(|hypothesis| hypothesis.fits.is_empty()) {
            return false;
        }
        self.list.retain_mut(|hypothesis| {
            let total: f64 = hypothesis.fits.iter().map(|fit| fit.weight).sum();
            hypothesis.fits.iter_mut().for_each(|fit| fit.weight /= total);
            hypothesis.weight *= total;
            !hypothesis.fits.is_empty()
        });
        true
    }
}

/// Which hypotheses may assume a misreading of a deck's own inputs in order to fit it.
#[derive(Clone, Copy)]
enum SearchDepth {
    /// Only the simplest may. This is enough for the current deck, whose forecast falls back on
    /// every deck that deals the seen cards.
    FewestMistakes,
    Any,
}
