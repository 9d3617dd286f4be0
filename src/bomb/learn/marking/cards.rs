//! The steps from a deck to the cards of its next round.

use super::{AnswerKey, Mark, find_slip, wrong};
use crate::bomb::Deck;
use crate::bomb::deck::card_at;
use crate::bomb::learn::slip::{card_counted_upwards, indexes_after};
use crate::bomb::learn::{Answer, Cards, Slip, WorkingStep};
use crate::game::{Card, Side};

/// A round has at least this many cards.
const OPENING: usize = 4;

impl AnswerKey<'_> {
    /// For each slip that the learner's other answers leave possible, the first four indexes that
    /// it gives the round.
    fn slipped_indexes(&self) -> Vec<(Slip, Vec<u8>)> {
        let (order, at) = (self.deck.order(), self.deck.position());
        let run = |order, skipped: u16| -> Vec<u8> {
            indexes_after(order, None).skip(skipped.into()).take(OPENING).collect()
        };
        let mut runs = match at.rounds_played {
            0 => vec![(Slip::FirstCardSkipped, run(order, 1))],
            rounds => vec![
                (Slip::DeckRestarted, run(order, 0)),
                (Slip::LastCardRepeated, run(order, at.cards_dealt - 1)),
                (Slip::ThirdCardsNotCounted, run(order, rounds * OPENING as u16)),
            ],
        };
        runs.push((Slip::RoundSkipped, run(order, self.play.after.position().cards_dealt)));
        if let Some(by) = order.multiplier().map(u32::from) {
            let slipped = |next: &dyn Fn(u32) -> u32| -> Vec<u8> {
                let start = at.previous_card_index.unwrap_or(order.first_index());
                std::iter::successors(Some(start), |index| u8::try_from(next((*index).into())).ok())
                    .skip(usize::from(at.rounds_played > 0))
                    .take(OPENING)
                    .collect()
            };
            runs.push((Slip::Modulo52, slipped(&|index| index * by % 52)));
            runs.push((Slip::MultiplierAdded, slipped(&|index| (index + by) % 53)));
        }
        let mut orders = Vec::new();
        if self.working.first_card_index.is_none() {
            orders.extend(self.wrong_start_decks());
        }
        if self.working.multiplier.is_none() {
            orders.extend(self.wrong_multiplier_decks());
        }
        runs.extend(orders.into_iter().map(|(slip, order)| {
            let deck = (0..at.rounds_played).fold(Deck::new(order), |deck, _| deck.play().after);
            (slip, run(order, deck.position().cards_dealt))
        }));
        runs.retain(|(_, run)| !self.play.indexes.starts_with(run));
        runs
    }

    /// Accepts four to six indexes, since the drawing rules that settle their number are a later
    /// step.
    pub(super) fn card_indexes(&self, given: &[u32]) -> Mark {
        let step = WorkingStep::CardIndexes;
        let run = indexes_after(self.deck.order(), self.deck.position().previous_card_index);
        let expected: Vec<u32> =
            run.take(given.len().max(self.play.indexes.len())).map(u32::from).collect();
        if given.len() >= OPENING && expected.starts_with(given) {
            return Ok(step);
        }
        let fits = |run: Vec<u8>| run.into_iter().zip(given).all(|(a, b)| u32::from(a) == *b);
        let slip = find_slip(self.slipped_indexes(), fits).filter(|_| !expected.starts_with(given));
        wrong(step, Answer::Numbers(given.to_vec()), Answer::Numbers(expected), slip)
    }

    pub(super) fn cards(&self, given: &Cards) -> Mark {
        let (step, round) = (WorkingStep::Cards, &self.play.round);
        let [player, banker] =
            [Side::Player, Side::Banker].map(|side| round.hand(side).cards().to_vec());
        let same =
            |given: &[Card], actual: &[Card]| given.len() == actual.len() && agree(given, actual);
        let (is_right, expected) = match given {
            Cards::Dealt(cards) => {
                let dealt: Vec<Card> = round.cards().collect();
                (same(cards, &dealt), Cards::Dealt(dealt))
            }
            Cards::Hands { player: left, banker: right } => {
                (same(left, &player) && same(right, &banker), Cards::Hands { player, banker })
            }
        };
        if is_right {
            return Ok(step);
        }
        let slip = self.slip_in_cards(given);
        wrong(step, Answer::Cards(given.clone()), Answer::Cards(expected), slip)
    }

    fn slip_in_cards(&self, given: &Cards) -> Option<Slip> {
        let cards = given.in_order();
        let run = indexes_after(self.deck.order(), self.deck.position().previous_card_index);
        let indexes: Vec<u8> = run.take(cards.len().max(OPENING)).collect();
        let actual: Vec<Card> = indexes.iter().copied().map(card_at).collect();
        if agree(&cards, &actual) {
            return self.slip_in_drawing(given);
        }
        // One suit may have been counted rightly and the other not.
        let either_way = |(card, index): (&Card, &u8)| {
            card.describes(card_at(*index)) || card.describes(card_counted_upwards(*index))
        };
        if cards.iter().zip(&indexes).all(either_way) {
            return Some(Slip::SuitRunsBackwards);
        }
        if cards.iter().zip(&actual).all(|(given, actual)| given.rank() == actual.rank()) {
            return Some(Slip::WrongSuit);
        }
        let reordered = |places: [usize; OPENING]| places.map(|place| actual[place]).to_vec();
        let mut slips = vec![
            (Slip::DealtInPairs, reordered([0, 2, 1, 3])),
            (Slip::HandsSwapped, reordered([1, 0, 3, 2])),
        ];
        if self.working.card_indexes.is_none() {
            let dealt = self.slipped_indexes().into_iter().filter(|(_, run)| !run.contains(&0));
            slips.extend(dealt.map(|(slip, run)| (slip, run.into_iter().map(card_at).collect())));
        }
        find_slip(slips, |slipped| agree(&cards, &slipped))
    }

    /// Names the slip where the right cards were dealt, but too many or too few, or to the wrong
    /// hand.
    fn slip_in_drawing(&self, given: &Cards) -> Option<Slip> {
        let round = &self.play.round;
        let player = round.hand(Side::Player).cards().len();
        let count = given.in_order().len();
        let player_is_right = match given {
            Cards::Hands { player: hand, .. } => hand.len() == player,
            // Six cards give Player three, and four give it two. Five could be either.
            Cards::Dealt(_) => count == 5 || count == 2 * player,
        };
        match (count >= OPENING, round.is_natural(), player_is_right) {
            (false, ..) => None,
            (true, true, _) => Some(Slip::DrewOnNatural),
            (true, false, false) => Some(Slip::PlayerDrawMisjudged),
            (true, false, true) => Some(Slip::BankerDrawMisjudged),
        }
    }
}

/// Whether two lists of cards are alike as far as both go.
fn agree(given: &[Card], actual: &[Card]) -> bool {
    given.iter().zip(actual).all(|(given, actual)| given.describes(*actual))
}
