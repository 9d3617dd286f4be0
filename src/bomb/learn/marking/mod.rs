//! Marks a learner's working, step by step, and names the slip behind the first wrong answer.

mod cards;
mod deck;
mod result;

use super::{Answer, Slip, Working, WorkingStep};
use crate::bomb::{Deck, Play, Setup};

/// The result of marking a learner's working.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// The steps that were answered rightly, up to the first wrong one.
    pub right: Vec<WorkingStep>,
    pub first_wrong: Option<WrongAnswer>,
}

/// A wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongAnswer {
    pub step: WorkingStep,
    pub given: Answer,
    pub expected: Answer,
    pub slip: Option<Slip>,
}

impl Marks {
    /// Marks `working` for the next round of `deck`.
    pub fn of(working: &Working, setup: &Setup, deck: Deck) -> Self {
        let key = AnswerKey { setup, deck, play: deck.play(), working };
        let marks = [
            working.letter.map(|given| key.letter(given)),
            working.digit.map(|given| key.digit(given)),
            working.first_card_index.map(|given| key.first_card_index(given)),
            working.column.map(|given| key.column(given)),
            working.multiplier.map(|given| key.multiplier(given)),
            working.card_indexes.as_deref().map(|given| key.card_indexes(given)),
            working.cards.as_ref().map(|given| key.cards(given)),
            working.totals.map(|given| key.totals(given)),
            working.winner.map(|given| key.winner(given)),
            working.bets.map(|given| key.bets(given)),
        ];
        let mut right = Vec::new();
        for mark in marks.into_iter().flatten() {
            match mark {
                Ok(step) => right.push(step),
                Err(answer) => return Self { right, first_wrong: Some(answer) },
            }
        }
        Self { right, first_wrong: None }
    }
}

/// The step if it was answered rightly, or else what is wrong with the answer.
type Mark = Result<WorkingStep, WrongAnswer>;

fn wrong(step: WorkingStep, given: Answer, expected: Answer, slip: Option<Slip>) -> Mark {
    Err(WrongAnswer { step, given, expected, slip })
}

/// The first slip that leads to an answer that `fits`.
fn find_slip<T>(
    slips: impl IntoIterator<Item = (Slip, T)>,
    fits: impl Fn(T) -> bool,
) -> Option<Slip> {
    slips.into_iter().find_map(|(slip, answer)| fits(answer).then_some(slip))
}

/// The right answers for one round.
struct AnswerKey<'a> {
    setup: &'a Setup,
    deck: Deck,
    play: Play,
    working: &'a Working,
}
