//! Checks the inputs given for one deck against what was seen of it.

use super::bombs::{BombInputs, other_placards};
use super::case::{DeckInputs, PastDeck, Sighting};
use super::evidence::{CardOrder, Evidence};
use super::first_indexes::FirstIndexes;
use super::misreading::Misreading;
use super::weights;
use crate::bomb::rounds::{DECKS, MOST_ROUNDS, RoundId, RoundSet};
use crate::bomb::{Color, Column, Limits, Order, Setup, wrap};

/// A round that the last sighting could have been.
#[derive(Clone, Debug)]
pub(super) struct Fit {
    pub round: RoundId,
    pub weight: f64,
    /// The misreading of this deck's own inputs that the fit requires, if any.
    pub misreading: Option<Misreading>,
}

/// One deck's inputs and evidence.
pub(super) struct DeckCase {
    stated: DeckInputs,
    /// The placard, if the deck is another module's.
    limits: Option<Limits>,
    /// The color that took its place, and the rounds from its last sighting until then.
    replaced: Option<(Color, u16)>,
    pub evidence: Evidence,
}

impl DeckCase {
    pub fn current(stated: DeckInputs, sightings: &[Sighting]) -> Self {
        Self { stated, limits: None, replaced: None, evidence: Evidence::new(sightings) }
    }

    pub fn past(deck: &PastDeck) -> Self {
        let last = deck.sightings.last().map_or(0, |last| last.rounds_before);
        Self {
            stated: DeckInputs::after_rounds(deck.color, deck.solved, last),
            limits: deck.limits,
            replaced: deck.replaced.map(|(color, rounds)| (color, rounds.saturating_sub(last))),
            evidence: Evidence::new(&deck.sightings),
        }
    }

    /// Adds the rounds that fit if the bomb is `bomb`, and the deck is as stated.
    pub fn fits(&self, bomb: BombInputs, order: CardOrder, fits: &mut Vec<Fit>) {
        let rounds = self.evidence.rounds(order);
        self.visit(self.with_own_limits(bomb), &self.stated, rounds, |round, weight| {
            fits.push(Fit { round, weight, misreading: None });
        });
    }

    pub fn has_fit(&self, bomb: BombInputs, order: CardOrder) -> bool {
        self.deals_one_of(self.with_own_limits(bomb), self.evidence.rounds(order))
    }

    /// The same as [`Self::has_fit`], but ignoring the outcomes of bets.
    pub fn has_fit_by_cards(&self, bomb: BombInputs, order: CardOrder) -> bool {
        self.deals_one_of(self.with_own_limits(bomb), self.evidence.by_cards(order))
    }

    /// The first indexes, with no module solved, that would make the rest of `bomb` fit.
    pub fn starts(&self, bomb: BombInputs, order: CardOrder) -> FirstIndexes {
        let (mut starts, solved) = (FirstIndexes::NONE, self.stated.solved.unwrap_or(0));
        let any_start = BombInputs { first: None, ..bomb };
        self.visit(any_start, &self.stated, self.evidence.rounds(order), |round, _| {
            starts
                .insert(wrap(u32::from(round.deck().order().first_index()) + 52 - solved % 52, 52));
        });
        starts
    }

    /// Adds the rounds that fit if the bomb is `bomb`, and one of the deck's inputs is wrong.
    pub fn fits_with_a_misreading(&self, bomb: BombInputs, order: CardOrder, fits: &mut Vec<Fit>) {
        let (bomb, given) = (self.with_own_limits(bomb), &self.stated);
        let rounds = self.evidence.rounds(order);
        let mut try_misreading = |bomb, stated: &DeckInputs, misreading: Misreading, share: f64| {
            self.visit(bomb, stated, rounds, |round, weight| {
                fits.push(Fit {
                    round,
                    weight: weight * share,
                    misreading: Some(misreading.clone()),
                });
            });
        };
        for color in Color::ALL.into_iter().filter(|color| given.color.is_some_and(|c| c != *color))
        {
            let stated = DeckInputs { color: Some(color), ..given.clone() };
            try_misreading(bomb, &stated, Misreading::Color(color), weights::COLOR / 3.0);
        }
        if let Some(first) = bomb.first
            && let starts = self.starts(bomb, order)
            && starts != FirstIndexes::NONE
        {
            for (solved, share) in other_solved_counts(given.solved) {
                // Each further solved module moves the first index on by one.
                let start = u32::from(first) + solved + 52 - given.solved.unwrap_or(0) % 52;
                if starts.contains(wrap(start, 52)) {
                    let stated = DeckInputs { solved: Some(solved), ..given.clone() };
                    try_misreading(bomb, &stated, Misreading::Solved(solved), share);
                }
            }
            for (placard, share) in self.limits.into_iter().flat_map(other_placards) {
                let bomb = bomb.with_start(bomb.serial, Some(placard));
                try_misreading(bomb, given, Misreading::Limits(placard), share);
            }
        }
        let anywhere =
            DeckInputs { positions: [Default::default()].into_iter().collect(), ..given.clone() };
        self.visit(bomb, &anywhere, rounds, |round, weight| {
            let rounds = round.rounds_before();
            let mut counts = given.positions.iter().filter_map(|position| position.rounds_played);
            let share = if counts.any(|count| count > 0 && count.abs_diff(rounds) == 1) {
                weights::ONE_ROUND / 2.0
            } else {
                weights::ANY_VALUE / f64::from(MOST_ROUNDS)
            };
            let misreading = Some(Misreading::RoundsPlayed(rounds));
            fits.push(Fit { round, weight: weight * share, misreading });
        });
    }

    /// Visits every round that fits the evidence, whatever the inputs are.
    pub fn any_deck(&self, order: CardOrder, mut visit: impl FnMut(RoundId, f64)) {
        self.evidence.rounds(order).for_each(|round| {
            let factor = if self.stated.has_position(round) { 1.0 } else { weights::OTHER_ROUND };
            let prior = weights::ANY_DECK / DECKS as f64 * factor;
            visit(round, prior * self.evidence.likelihood(round));
        });
    }

    fn deals_one_of(&self, bomb: BombInputs, rounds: &RoundSet) -> bool {
        let mut found = false;
        self.visit(bomb, &self.stated, rounds, |_, _| found = true);
        found
    }

    /// Swaps in the other module's limits, if the deck belongs to one.
    fn with_own_limits(&self, bomb: BombInputs) -> BombInputs {
        self.limits.map_or(bomb, |limits| bomb.with_start(bomb.serial, Some(limits)))
    }

    /// Visits each of `rounds` that `bomb` deals with the `stated` deck inputs, with its
    /// likelihood.
    fn visit(
        &self,
        bomb: BombInputs,
        stated: &DeckInputs,
        rounds: &RoundSet,
        mut visit: impl FnMut(RoundId, f64),
    ) {
        let mut try_round = |round: RoundId, share: f64| {
            if stated.has_position(round) {
                visit(
                    round,
                    share * self.evidence.likelihood(round) * self.change_likelihood(round),
                );
            }
        };
        if bomb.unshuffled != Some(false) {
            let share = if bomb.unshuffled.is_some() { 1.0 } else { weights::UNSHUFFLED };
            rounds.of_deck(Order::Unshuffled).for_each(|round| try_round(round, share));
        }
        if bomb.unshuffled == Some(true) {
            return;
        }
        let first = bomb.first.map(|first| wrap(u32::from(first) + stated.solved.unwrap_or(0), 52));
        let mut try_column = |color, column| {
            for first in first.unwrap_or(1)..first.unwrap_or(52) + 1 {
                for round in rounds.of_deck(Order::Shuffled { color, column, first }) {
                    try_round(round, 1.0);
                }
            }
        };
        for &color in stated.color.as_ref().map_or(&Color::ALL[..], std::slice::from_ref) {
            match bomb.column {
                Some(column) => try_column(color, column),
                None => Column::all().for_each(|column| try_column(color, column)),
            }
        }
    }

    /// The likelihood of the reported deck change, given `round`. A deck is normally replaced right
    /// after its last round, by one of another color.
    fn change_likelihood(&self, round: RoundId) -> f64 {
        let Some((next_color, rounds)) = self.replaced else { return 1.0 };
        let same_color =
            matches!(round.deck().order(), Order::Shuffled { color, .. } if color == next_color);
        let factor = |is_odd| if is_odd { weights::ODD_CHANGE } else { 1.0 };
        factor(same_color) * factor(round.rounds_left() != rounds)
    }
}

/// The other counts of solved modules to try, with their weights: the nearest count that gives each
/// other first index, and 0.
fn other_solved_counts(given: Option<u32>) -> impl Iterator<Item = (u32, f64)> {
    let count = given.unwrap_or(0);
    let lowest = count.saturating_sub(26).min(Setup::MAX_SOLVED - 51);
    let counts = (lowest > 0).then_some(0).into_iter().chain(lowest..lowest + 52);
    counts.filter(move |other| *other != count).map(move |other| {
        match is_usual_count(given, other) {
            true => (other, weights::SOLVED / f64::from(2 * weights::NEAR_COUNT + 1)),
            false => (other, weights::ANY_VALUE / 52.0),
        }
    })
}

/// Whether people often give `given` where `actual` modules were solved.
pub(super) fn is_usual_count(given: Option<u32>, actual: u32) -> bool {
    given.is_some_and(|given| actual == 0 || actual.abs_diff(given) <= weights::NEAR_COUNT)
}
