//! The working, in the manual's order, for someone checking their own sums.

use serde::Serialize;
use utoipa::ToSchema;

use super::{cards, counted, dollars, instruction, joined, letter, side};
use crate::bomb::{
    Advice, CARDS_BEFORE_CHANGE, Deck, DigitRule, LetterRule, Order, Play, Ports, Setup,
};
use crate::game::{Round, Side, Winner};

/// One step of the working.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Step {
    #[schema(example = "letter")]
    step: &'static str,
    detail: String,
}

pub fn steps(setup: &Setup, deck: Deck) -> Vec<Step> {
    let play = deck.play();
    let mut steps = match deck.order() {
        Order::Unshuffled => vec![("unshuffled", unshuffled(setup))],
        order => vec![
            ("letter", which_letter(setup)),
            ("digit", which_digit(setup)),
            ("first_card", first_card(setup, order)),
            ("column", column(setup.edgework.ports)),
            ("multiplier", multiplier(setup, order)),
        ],
    };
    steps.extend([
        ("cards", dealing(deck, &play)),
        ("drawing", drawing(&play.round)),
        ("winner", winner(&play.round)),
        ("bet", bet(setup, &play)),
    ]);
    steps.into_iter().map(|(step, detail)| Step { step, detail }).collect()
}

pub(super) fn letter_rule(rule: LetterRule) -> &'static str {
    match rule {
        LetterRule::First => "first letter",
        LetterRule::Second => "second letter",
        LetterRule::SecondToLast => "second to last letter",
        LetterRule::Last => "last letter",
        LetterRule::Sum => "sum of letters (wrapped into 1-26)",
    }
}

pub(super) fn digit_rule(rule: DigitRule) -> &'static str {
    match rule {
        DigitRule::First => "first digit",
        DigitRule::Second => "second digit",
        DigitRule::SecondToLast => "second to last digit",
        DigitRule::Last => "last digit",
        DigitRule::Sum => "sum of digits (its last digit)",
    }
}

/// A sentence for a rule that the shortened manual leaves out, if that rule `applies`.
fn omitted(applies: bool, rule: &str) -> String {
    if applies { format!(" {rule}, which the shortened manual leaves out.") } else { String::new() }
}

fn unshuffled(setup: &Setup) -> String {
    format!(
        "BOB is lit and there are {} ports.{}",
        setup.edgework.ports.total(),
        omitted(true, "Every deck then runs 1, 2, 3 and so on")
    )
}

fn which_letter(Setup { edgework, limits, .. }: &Setup) -> String {
    let number = edgework.serial.letter(limits.letter_rule());
    format!(
        "The minimum is {}, so take the {} of {}: {} ({number}).{}",
        dollars(limits.min().into()),
        letter_rule(limits.letter_rule()),
        edgework.serial,
        letter(number),
        omitted(!edgework.serial.has_letter(), "A serial number with no letter has a B")
    )
}

fn which_digit(Setup { edgework, limits, .. }: &Setup) -> String {
    format!(
        "The maximum over the minimum is {} / {} = {}, so take the {}: {}.{}",
        limits.max(),
        limits.min(),
        f64::from(limits.max()) / f64::from(limits.min()),
        digit_rule(limits.digit_rule()),
        edgework.serial.digit(limits.digit_rule()),
        omitted(!edgework.serial.has_digit(), "A serial number with no digit has a 9")
    )
}

fn first_card(Setup { edgework, limits, solved, .. }: &Setup, order: Order) -> String {
    let parity = match edgework.serial.digit(limits.digit_rule()) % 2 {
        0 => "0 for an even digit",
        _ => "26 for an odd digit",
    };
    let solved = match solved {
        None => "0 solved modules, as the first deck appears when the bomb starts".into(),
        Some(solved) => format!("{} solved when this deck appeared", counted(*solved, "module")),
    };
    format!(
        "{} for the letter, plus {parity}, plus {solved}. Wrapped into 1-52, the first index is {}.",
        edgework.serial.letter(limits.letter_rule()),
        order.first_index()
    )
}

fn column(ports: Ports) -> String {
    let leading: Vec<_> = ports.leading_columns().collect();
    let numbers = || leading.iter().map(|column| column.number());
    let why = match leading[..] {
        [only] => format!("{} is the most common port", only.port().label()),
        _ => format!(
            "{} tie with {} each: {} = {}, wrapped into 1-6",
            joined(leading.iter().map(|column| column.port().label()), ", "),
            ports.count(leading[0].port()),
            joined(numbers(), " + "),
            numbers().sum::<u8>()
        ),
    };
    format!(
        "{why}. That is column {} ({}).{}",
        ports.column().number(),
        ports.column().port().label(),
        omitted(ports.modded() > 0, "Modded ports never choose the column")
    )
}

fn multiplier(setup: &Setup, order: Order) -> String {
    let by = order.multiplier().unwrap_or(1);
    format!(
        "For a {} deck that column gives {by}. Each index is the one before times {by}, modulo 53.",
        setup.color.name()
    )
}

fn dealing(deck: Deck, play: &Play) -> String {
    let at = deck.position();
    let from = at.previous_card_index.map(|previous| {
        format!(
            "After {} the last index was {previous}; unlike in the shortened manual, a refused bet deals \
             no cards. ",
            counted(at.rounds_played, "round")
        )
    });
    format!(
        "{}Indexes {} are {}. The first and third go to Player, the second and fourth to Banker.",
        from.unwrap_or_default(),
        joined(&play.indexes, ", "),
        joined(play.round.cards(), ", ")
    )
}

fn drawing(round: &Round) -> String {
    let turn = |who: Side| {
        let hand = round.hand(who).cards();
        let total = hand.iter().take(2).map(|card| card.points()).sum::<u8>() % 10;
        match hand.get(2) {
            Some(third) => format!("{} draws on {total} and gets {third}.", side(who)),
            None => format!("{} stands on {total}.", side(who)),
        }
    };
    let lead = if round.is_natural() {
        "An 8 or 9 on two cards is a natural, so nobody draws. "
    } else {
        ""
    };
    format!("{lead}{} {}", turn(Side::Player), turn(Side::Banker))
}

/// `Player JD 9S (9) beats Banker 2S AD (3).`
pub(super) fn hands(round: &Round) -> String {
    let hand = |who| {
        format!("{} {} ({})", side(who), cards(round.hand(who).cards()), round.hand(who).total())
    };
    match round.winner() {
        Winner::Player => format!("{} beats {}.", hand(Side::Player), hand(Side::Banker)),
        Winner::Banker => format!("{} beats {}.", hand(Side::Banker), hand(Side::Player)),
        Winner::Tie => format!("{} ties {}.", hand(Side::Player), hand(Side::Banker)),
    }
}

fn winner(round: &Round) -> String {
    let departure = match round.winner() {
        Winner::Player => "",
        Winner::Banker => " The shortened manual bets on Player here, and loses.",
        Winner::Tie => {
            " Tie alone is refused, so Player holds a chip too, and gets it back. Unlike in the \
             shortened manual, Tie has a minimum, and each area is held to its limits alone."
        }
    };
    hands(round) + departure
}

fn bet(setup: &Setup, play: &Play) -> String {
    format!(
        "{} is the smallest chip that reaches the minimum. {} That makes {} cards dealt; past {} the \
         deck is replaced.",
        dollars(setup.limits.chip().into()),
        instruction(&Advice::new(play, setup.limits)),
        play.after.position().cards_dealt,
        CARDS_BEFORE_CHANGE
    )
}
