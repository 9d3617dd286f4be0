//! The steps from a round's cards to the bet.

use super::{AnswerKey, Mark, wrong};
use crate::bomb::learn::slip::{slip_behind_refusal, tie_not_backed};
use crate::bomb::learn::{Answer, Slip, WorkingStep};
use crate::bomb::{Advice, Outcome, Placement, Verdict};
use crate::game::{Area, Card, Hand, Side, Winner};

impl AnswerKey<'_> {
    pub(super) fn totals(&self, given: [u32; 2]) -> Mark {
        let step = WorkingStep::Totals;
        let hands = [Side::Player, Side::Banker].map(|side| self.play.round.hand(side));
        let expected = hands.map(|hand| u32::from(hand.total()));
        if given == expected {
            return Ok(step);
        }
        fn sum(cards: &[Card], value: fn(&Card) -> u32) -> u32 {
            cards.iter().map(value).sum()
        }
        let points: fn(&Card) -> u32 = |card| card.points().into();
        let number: fn(&Card) -> u32 = |card| card.rank().index() as u32 + 1;
        let each = |total: &dyn Fn(&Hand) -> u32| hands.map(total);
        let slips = [
            (Slip::NotWrapped, each(&|hand| sum(hand.cards(), points))),
            (Slip::HandsSwapped, [expected[1], expected[0]]),
            (Slip::ThirdCardLeftOut, each(&|hand| sum(&hand.cards()[..2], points) % 10)),
            (Slip::FacesCounted, each(&|hand| sum(hand.cards(), number) % 10)),
        ];
        let answer = |[player, banker]: [u32; 2]| Answer::Totals { player, banker };
        // Any slip but a swap may have touched only one hand.
        let slip = slips.into_iter().find_map(|(slip, totals)| {
            let is_right =
                |hand: usize| slip != Slip::HandsSwapped && given[hand] == expected[hand];
            (0..2).all(|hand| given[hand] == totals[hand] || is_right(hand)).then_some(slip)
        });
        wrong(step, answer(given), answer(expected), slip)
    }

    pub(super) fn winner(&self, given: Winner) -> Mark {
        let (step, expected) = (WorkingStep::Winner, self.play.round.winner());
        if given == expected {
            return Ok(step);
        }
        let slip = (given == Winner::Player && expected == Winner::Banker)
            .then_some(Slip::ShortenedManual);
        wrong(step, Answer::Winner(given), Answer::Winner(expected), slip)
    }

    /// Any bet that disarms the module with no strike is right.
    pub(super) fn bets(&self, given: Placement) -> Mark {
        let (step, limits, bets) = (WorkingStep::Bets, self.setup.limits, given.bets);
        let verdict = Verdict::on(given, self.deck, limits);
        let slip = match verdict.outcome {
            Outcome::Disarmed if verdict.strikes == 0 => return Ok(step),
            Outcome::Disarmed => Some(Slip::Misstacked),
            Outcome::Refused => slip_behind_refusal(bets, limits),
            Outcome::Lost | Outcome::BreakEven => match self.play.round.winner() {
                Winner::Banker if bets.on(Area::Player) > 0 => Some(Slip::ShortenedManual),
                winner => tie_not_backed(bets, winner),
            },
        };
        let expected = Answer::Bets(Advice::new(&self.play, limits).bet());
        wrong(step, Answer::Bets(bets), expected, slip)
    }
}
