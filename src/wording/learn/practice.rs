//! A practice bomb, and the marks for a learner's working.

use super::correction;
use crate::bomb::learn::{Answer, Cards, Letter, Marks, Practice, Widget, WorkingStep};
use crate::bomb::{Deck, Port, Setup, Warning};
use crate::wording::message::Message;
use crate::wording::steps::{self, Step};
use crate::wording::{chat, counted, joined, placard};

/// The edgework as Twitch Plays writes it: `3B 2H // *BOB FRK // [Parallel, Serial] // AB3CD7`.
pub fn twitch_edgework(practice: &Practice) -> String {
    let (mut holders, mut indicators, mut plates) = (Vec::new(), Vec::new(), Vec::new());
    for widget in practice.widgets() {
        match widget {
            Widget::Holder { batteries } => holders.push(*batteries),
            Widget::Indicator { label, lit } => {
                indicators.push(format!("{}{label}", if *lit { "*" } else { "" }));
            }
            Widget::Plate(ports) if ports.is_empty() => plates.push("[Empty]".into()),
            Widget::Plate(ports) => {
                plates.push(format!("[{}]", joined(ports.iter().copied().map(Port::label), ", ")));
            }
        }
    }
    let parts = [
        format!("{}B {}H", holders.iter().sum::<u32>(), holders.len()),
        indicators.join(" "),
        plates.join(" "),
        practice.setup().edgework.serial.to_string(),
    ];
    joined(parts.iter().filter(|part| !part.is_empty()), " // ")
}

/// Chat text has no asterisks or brackets, so this says in words what the Twitch line marks.
pub fn practice_message(practice: &Practice, seed: u64) -> String {
    let Setup { edgework, limits, color, solved } = practice.setup();
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let mut message = Message::default();
    message.line(&format!("Practice bomb {seed} ({}).", practice.level().name()));
    message.line(&format!(
        "Serial number {}. Ports: {}. Lit indicators: {}.",
        edgework.serial,
        list(edgework.ports.iter().map(|port| port.label().into()).collect()),
        list(edgework.lit.iter().flatten().map(ToString::to_string).collect()),
    ));
    message.line(&format!("The limits are {} and the deck is {}.", placard(*limits), color.name()));
    if let Some(solved) = solved {
        message.line(&format!("It replaced another with {} solved.", counted(*solved, "module")));
    }
    if let rounds @ 1.. = practice.rounds_played() {
        message.line(&format!("It has dealt {} already.", counted(rounds, "round")));
    }
    message.line("What do you bet?");
    message.finish()
}

pub fn marks_message(marks: &Marks, setup: &Setup, deck: Deck, warnings: &[Warning]) -> String {
    let mut message = Message::default();
    chat::warn(&mut message, warnings);
    let right = joined(marks.right.iter().copied().map(step_name), ", ");
    let Some(fault) = &marks.first_wrong else {
        message.line(&format!("Correct: {right}."));
        return message.finish();
    };
    let [given, expected] = [&fault.given, &fault.expected].map(answer);
    message.line(&format!(
        "Wrong at the {}: you gave {given}, not {expected}.",
        step_name(fault.step)
    ));
    let [cause, redone] = correction(fault, setup, deck);
    message.line(&cause);
    message.extra(&redone);
    if !right.is_empty() {
        message.optional_line(&format!("Right before that: {right}."));
    }
    message.finish()
}

fn step_name(step: WorkingStep) -> &'static str {
    match step {
        WorkingStep::Letter => "letter",
        WorkingStep::Digit => "digit",
        WorkingStep::FirstCardIndex => "first index",
        WorkingStep::Column => "column",
        WorkingStep::Multiplier => "multiplier",
        WorkingStep::CardIndexes => "indexes",
        WorkingStep::Cards => "cards",
        WorkingStep::Totals => "totals",
        WorkingStep::Winner => "winner",
        WorkingStep::Bets => "bet",
    }
}

fn answer(answer: &Answer) -> String {
    match answer {
        Answer::Nothing => "none".into(),
        Answer::Letter(Letter::Named(capital)) => capital.to_string(),
        Answer::Letter(Letter::Numbered(number)) | Answer::Number(number) => number.to_string(),
        Answer::Numbers(numbers) => joined(numbers, " "),
        Answer::Cards(Cards::Dealt(cards)) => joined(cards, " "),
        Answer::Cards(Cards::Hands { player, banker }) => {
            format!("{} vs {}", joined(player, " "), joined(banker, " "))
        }
        Answer::Totals { player, banker } => format!("{player} vs {banker}"),
        Answer::Winner(winner) => super::winner(*winner).into(),
        Answer::Bets(bets) => super::bets(*bets),
    }
}

/// The steps of the working that hold nothing past those that were marked.
pub fn steps_marked(marks: &Marks, setup: &Setup, deck: Deck) -> Vec<Step> {
    let reached =
        marks.first_wrong.as_ref().map(|fault| fault.step).or(marks.right.last().copied());
    let last = match reached {
        None => return Vec::new(),
        Some(WorkingStep::Letter) => "letter",
        Some(WorkingStep::Digit) => "digit",
        Some(WorkingStep::FirstCardIndex) => "first_card",
        Some(WorkingStep::Column) => "column",
        Some(WorkingStep::Multiplier | WorkingStep::CardIndexes) => "multiplier",
        Some(WorkingStep::Cards) => "cards",
        Some(WorkingStep::Totals) => "drawing",
        Some(WorkingStep::Winner) => "winner",
        Some(WorkingStep::Bets) => "bet",
    };
    let mut steps = steps::steps(setup, deck);
    // An unshuffled deck has one step in place of the first five, so a missing name means that one.
    steps.truncate(steps.iter().position(|step| step.name() == last).unwrap_or(0) + 1);
    steps
}
