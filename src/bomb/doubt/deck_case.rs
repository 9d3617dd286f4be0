//! One deck: what was stated of it, held against what was reported of it.

use arrayvec::ArrayVec;

use super::bombs::{BombInputs, Starts, other_placards};
use super::evidence::{CardOrder, Evidence};
use super::{Misreading, PastDeck, Sighting, weights};
use crate::bomb::rounds::{DECKS, MOST_ROUNDS, RoundId, RoundSet};
use crate::bomb::{Color, Column, Limits, Order, ReportedPosition, Setup, wrap};

/// The inputs that belong to one deck.
#[derive(Clone, Debug)]
pub(in crate::bomb) struct Stated {
    pub color: Option<Color>,
    pub solved: Option<u32>,
    /// Where the deck stood before its last sighting. Any one of these will do.
    pub places: ArrayVec<ReportedPosition, 2>,
}

/// A round that the last sighting could have been.
#[derive(Clone, Debug)]
pub(super) struct Fit {
    pub round: RoundId,
    pub weight: f64,
    /// What must have been misstated of this deck.
    pub slip: Option<Misreading>,
}

pub(super) struct DeckCase {
    stated: Stated,
    /// The placard, if the deck is another module's.
    limits: Option<Limits>,
    /// The color that took its place, and the rounds from its last sighting until then.
    replaced: Option<(Color, u16)>,
    pub evidence: Evidence,
}

impl Stated {
    pub fn after_rounds(color: Color, solved: Option<u32>, rounds: u16) -> Self {
        Self { color: Some(color), solved, places: only(rounds) }
    }

    fn has_place(&self, round: RoundId) -> bool {
        self.places.iter().any(|place| place.describes(round.deck().position()))
    }
}

fn only(rounds: u16) -> ArrayVec<ReportedPosition, 2> {
    [ReportedPosition::after_rounds(rounds)].into_iter().collect()
}

impl DeckCase {
    pub fn current(stated: Stated, sightings: &[Sighting]) -> Self {
        Self { stated, limits: None, replaced: None, evidence: Evidence::new(sightings) }
    }

    pub fn past(deck: &PastDeck) -> Self {
        let last = deck.sightings.last().map_or(0, |last| last.rounds_before);
        Self {
            stated: Stated::after_rounds(deck.color, deck.solved, last),
            limits: deck.limits,
            replaced: deck.replaced.map(|(color, rounds)| (color, rounds.saturating_sub(last))),
            evidence: Evidence::new(&deck.sightings),
        }
    }

    /// Adds the rounds that fit if the bomb is `bomb`, and the deck is as stated.
    pub fn fits(&self, bomb: BombInputs, order: CardOrder, fits: &mut Vec<Fit>) {
        let rounds = self.evidence.rounds(order);
        self.visit(self.at_this_table(bomb), &self.stated, rounds, |round, weight| {
            fits.push(Fit { round, weight, slip: None });
        });
    }

    pub fn has_fit(&self, bomb: BombInputs, order: CardOrder) -> bool {
        self.deals_one_of(self.at_this_table(bomb), self.evidence.rounds(order))
    }

    /// The same, going by the cards alone.
    pub fn has_fit_by_cards(&self, bomb: BombInputs, order: CardOrder) -> bool {
        self.deals_one_of(self.at_this_table(bomb), self.evidence.by_cards(order))
    }

    /// The first indexes, with no module solved, that would make the rest of `bomb` fit.
    pub fn starts(&self, bomb: BombInputs, order: CardOrder) -> Starts {
        let (mut starts, solved) = (Starts::NONE, self.stated.solved.unwrap_or(0));
        let any_start = BombInputs { first: None, ..bomb };
        self.visit(any_start, &self.stated, self.evidence.rounds(order), |round, _| {
            starts
                .insert(wrap(u32::from(round.deck().order().first_index()) + 52 - solved % 52, 52));
        });
        starts
    }

    /// Adds the rounds that fit if the bomb is `bomb`, and one of the deck's inputs is wrong.
    pub fn fits_with_a_slip(&self, bomb: BombInputs, order: CardOrder, fits: &mut Vec<Fit>) {
        let (bomb, given) = (self.at_this_table(bomb), &self.stated);
        let rounds = self.evidence.rounds(order);
        let mut try_slip = |bomb, stated: &Stated, slip: Misreading, share: f64| {
            self.visit(bomb, stated, rounds, |round, weight| {
                fits.push(Fit { round, weight: weight * share, slip: Some(slip.clone()) });
            });
        };
        for color in Color::ALL.into_iter().filter(|color| given.color.is_some_and(|c| c != *color))
        {
            let stated = Stated { color: Some(color), ..given.clone() };
            try_slip(bomb, &stated, Misreading::Color(color), weights::COLOR / 3.0);
        }
        if let Some(first) = bomb.first
            && let starts = self.starts(bomb, order)
            && starts != Starts::NONE
        {
            for (solved, share) in other_counts(given.solved) {
                // More modules solved move the first card on, as a later start would.
                let start = u32::from(first) + solved + 52 - given.solved.unwrap_or(0) % 52;
                if starts.contains(wrap(start, 52)) {
                    let stated = Stated { solved: Some(solved), ..given.clone() };
                    try_slip(bomb, &stated, Misreading::Solved(solved), share);
                }
            }
            for (placard, share) in self.limits.into_iter().flat_map(other_placards) {
                let bomb = bomb.with_start(bomb.serial, Some(placard));
                try_slip(bomb, given, Misreading::Limits(placard), share);
            }
        }
        let anywhere =
            Stated { places: [Default::default()].into_iter().collect(), ..given.clone() };
        self.visit(bomb, &anywhere, rounds, |round, weight| {
            let rounds = round.rounds_before();
            let mut counts = given.places.iter().filter_map(|place| place.rounds_played);
            let share = if counts.any(|count| count > 0 && count.abs_diff(rounds) == 1) {
                weights::ONE_ROUND / 2.0
            } else {
                weights::ANY_VALUE / f64::from(MOST_ROUNDS)
            };
            fits.push(Fit {
                round,
                weight: weight * share,
                slip: Some(Misreading::RoundsPlayed(rounds)),
            });
        });
    }

    /// Visits every round that fits the evidence, whatever the inputs are.
    pub fn any_deck(&self, order: CardOrder, mut visit: impl FnMut(RoundId, f64)) {
        self.evidence.rounds(order).for_each(|round| {
            let place = if self.stated.has_place(round) { 1.0 } else { weights::OTHER_ROUND };
            visit(
                round,
                weights::ANY_DECK / DECKS as f64 * place * self.evidence.likelihood(round),
            );
        });
    }

    fn deals_one_of(&self, bomb: BombInputs, rounds: &RoundSet) -> bool {
        let mut found = false;
        self.visit(bomb, &self.stated, rounds, |_, _| found = true);
        found
    }

    fn at_this_table(&self, bomb: BombInputs) -> BombInputs {
        self.limits.map_or(bomb, |limits| bomb.with_start(bomb.serial, Some(limits)))
    }

    /// Visits those of `rounds` that `bomb` can deal as `stated`, each with how well it fits.
    fn visit(
        &self,
        bomb: BombInputs,
        stated: &Stated,
        rounds: &RoundSet,
        mut visit: impl FnMut(RoundId, f64),
    ) {
        let mut try_round = |round: RoundId, share: f64| {
            if stated.has_place(round) {
                visit(round, share * self.evidence.likelihood(round) * self.fits_change(round));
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

    /// How well a round goes with the way in which its deck was replaced.
    fn fits_change(&self, round: RoundId) -> f64 {
        let Some((next_color, rounds)) = self.replaced else { return 1.0 };
        let same_color =
            matches!(round.deck().order(), Order::Shuffled { color, .. } if color == next_color);
        let factor = |is_odd| if is_odd { weights::ODD_CHANGE } else { 1.0 };
        factor(same_color) * factor(round.rounds_left() != rounds)
    }
}

/// The counts of solved modules that give each other first index, and 0, with their weights.
fn other_counts(given: Option<u32>) -> impl Iterator<Item = (u32, f64)> {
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
