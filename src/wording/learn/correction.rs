//! The two lines that correct a wrong step. They give away nothing of a later step.

use super::slip::slip;
use crate::bomb::learn::{Answer, Slip, WorkingStep, WrongAnswer};
use crate::bomb::{Advice, Deck, Order, Placement, Play, Setup, Verdict};
use crate::game::{Card, Side};
use crate::wording::steps::{self, deck, round};
use crate::wording::{counted, instruction, joined, refusal};

/// The slip if it is a known one, or else the step's rule; then the step done rightly for this bomb.
pub fn correction(wrong: &WrongAnswer, setup: &Setup, deck: Deck) -> [String; 2] {
    let (order, play) = (deck.order(), deck.play());
    // These take the lines of the step in the full working, which begin with its rule.
    let rule_and_last = |count: usize, lines: Vec<String>| {
        (lines[0].clone(), lines[lines.len() - count..].join(" "))
    };
    let middle_and_ends = |lines: Vec<String>| {
        let last = lines.len() - 1;
        (lines[1..last].join(" "), format!("{} {}", lines[0], lines[last]))
    };
    let (rule, redone) = match (wrong.step, &wrong.given, &wrong.expected) {
        (WorkingStep::Letter, ..) => middle_and_ends(deck::letter(setup)),
        (WorkingStep::Digit, ..) => middle_and_ends(deck::digit(setup)),
        (WorkingStep::FirstCardIndex | WorkingStep::Multiplier, ..)
            if order == Order::Unshuffled =>
        {
            rule_and_last(2, deck::unshuffled(setup))
        }
        (WorkingStep::FirstCardIndex, ..) => rule_and_last(1, deck::first_card(setup, order)),
        (WorkingStep::Column, ..) => rule_and_last(2, deck::column(setup.edgework.ports)),
        (WorkingStep::Multiplier, ..) => (
            "The deck's color and the column pick the multiplier.".into(),
            deck::multiplier(setup, order).join(" "),
        ),
        (_, Answer::Numbers(given), Answer::Numbers(expected)) => indexes(given, expected, deck),
        (_, Answer::Cards(given), _) => cards(&given.in_order(), wrong.slip, &play),
        (_, &Answer::Totals { player, banker }, _) => {
            let hands = [(Side::Player, player), (Side::Banker, banker)].into_iter();
            let sums = hands
                .filter(|(side, given)| *given != u32::from(play.round.hand(*side).total()))
                .map(|(side, _)| round::added(side, play.round.hand(side).cards()));
            (round::POINTS.into(), joined(sums, " "))
        }
        (_, &Answer::Bets(bets), _) => {
            let verdict = Verdict::on(Placement { bets, misstacked: false }, deck, setup.limits);
            let result = verdict.dealt.as_ref().map_or_else(|rule| refusal(*rule), steps::hands);
            let advice = instruction(&Advice::new(&play, setup.limits));
            ("Only a net gain disarms the module.".into(), format!("{result} {advice}"))
        }
        _ => ("The higher total wins, and equal totals tie.".into(), steps::hands(&play.round)),
    };
    [wrong.slip.map_or(rule, |known| slip(known).into()), redone]
}

/// The rule, and the sum for the first index that is wrong or missing.
fn indexes(given: &[u32], expected: &[u32], deck: Deck) -> (String, String) {
    let place = given.iter().zip(expected).take_while(|(given, right)| given == right).count();
    let (order, at) = (deck.order(), deck.position());
    let product = |previous| round::product(order, previous, expected[place]);
    let redone = match (place, at.previous_card_index) {
        (0, None) => format!("The deck starts at its first index, {}.", expected[0]),
        (0, Some(previous)) => format!(
            "After {} and {}, the last index was {previous}, and {}.",
            counted(at.rounds_played, "round"),
            counted(at.cards_dealt, "card"),
            product(previous.into())
        ),
        _ => format!("For card {}, {}.", place + 1, product(expected[place - 1])),
    };
    (if place == given.len() { TOO_FEW.into() } else { round::succession(order) }, redone)
}

const TOO_FEW: &str = "Those are right so far, but a round has at least four cards.";

/// The rule, and the first card that is wrong or missing. If only their number is wrong, who draws.
fn cards(given: &[Card], slip: Option<Slip>, play: &Play) -> (String, String) {
    let dealt: Vec<Card> = play.round.cards().collect();
    let place =
        given.iter().zip(&dealt).take_while(|(given, card)| given.describes(**card)).count();
    let rule = if place == given.len() && place < 4 { TOO_FEW } else { round::DEALING };
    let redone = if place < given.len().clamp(4, dealt.len()) {
        format!("Card {} has index {}, which is {}.", place + 1, play.indexes[place], dealt[place])
    } else {
        // The last three lines are Banker's rule, and what each hand does.
        let lines = round::drawing(&play.round);
        let count = if slip == Some(Slip::BankerDrawMisjudged) { 3 } else { 2 };
        lines[lines.len() - count..].join(" ")
    };
    (rule.into(), redone)
}
