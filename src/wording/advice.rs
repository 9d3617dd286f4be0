use std::fmt::Write;

use arrayvec::ArrayVec;

use crate::bomb::Advice;
use crate::game::Area;

/// A stake that the service advises, as chips of one kind: how many, and their dollars.
fn chips(dollars: u32) -> (u32, u32) {
    match dollars {
        ..5 => (dollars, 1),
        10 => (2, 5),
        _ => (1, dollars),
    }
}

/// What to do with the chips, in words for the defuser.
pub fn instruction(advice: &Advice) -> String {
    action(advice, true)
}

/// The same, but it speaks of a change of color only where `change_is_near`.
pub(super) fn action(advice: &Advice, change_is_near: bool) -> String {
    let may_change = advice.from_evidence && change_is_near;
    let mut text = String::with_capacity(192);
    if advice.clear_felt {
        text += CLEAR_FELT;
        text += " ";
    }
    text += if may_change { "As long as the deck keeps its color, put" } else { "Put" };
    for (area, dollars) in advice.bet().placed() {
        if area == Area::Tie {
            text += " and";
        }
        // Writing to a string cannot fail.
        let _ = match chips(dollars) {
            (1, chip) => write!(text, " one ${chip} chip on "),
            (2, chip) => write!(text, " two ${chip} chips on "),
            (_, chip) => write!(text, " three ${chip} chips on "),
        };
        text += super::area(area);
    }
    text += ", then press the deck.";
    if advice.last_of_deck {
        text += " If it fails, note how many modules are solved as the deck changes color.";
    } else if may_change {
        text += " If the color changes, note how many modules are solved at that moment.";
    }
    text
}

const CLEAR_FELT: &str = "Clear the felt first: hold each area that has chips.";

/// The same as steps for the defuser's hands. The selected chip stays where it was left, so each
/// is placed by the row's left end, where $1 lies.
pub fn directions(advice: &Advice) -> ArrayVec<&'static str, 6> {
    let mut steps = ArrayVec::new();
    steps.extend(advice.clear_felt.then_some(CLEAR_FELT));
    let mut selected = None;
    for (area, dollars) in advice.bet().placed() {
        let (count, chip) = chips(dollars);
        if selected.replace(chip) != Some(chip) {
            steps.push(match chip {
                1 => "Select the $1 chip: left arrow, as far as it goes.",
                5 => "Select the $5 chip: right arrow once from $1.",
                25 => "Select the $25 chip: right arrow twice from $1.",
                _ => "Select the $100 chip: right arrow three times from $1.",
            });
        }
        steps.push(match (area, count) {
            (Area::Player, _) => "Tap Player once: the bottom row, lettered red.",
            (Area::Banker, _) => "Tap Banker once: the middle row, lettered yellow.",
            (_, 1) => "Tap Tie once: the middle of the top row, lettered white.",
            (_, 2) => "Tap Tie twice: the middle of the top row, lettered white.",
            _ => "Tap Tie three times: the middle of the top row, lettered white.",
        });
    }
    steps
        .push("Press the deck, and watch each hand's two upright cards. Player's are on the left.");
    steps
}

/// The Twitch Plays command, without the module's id. The module splits it on commas, so amounts
/// have none.
pub fn twitch(advice: &Advice) -> String {
    let mut command = String::with_capacity(32);
    for (area, dollars) in advice.bet().placed() {
        let lead = if command.is_empty() { "bet" } else { "," };
        let _ = write!(command, "{lead} {dollars} on {}", area.name());
    }
    command
}
