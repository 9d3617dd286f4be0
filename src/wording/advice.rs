use std::fmt::Write;

use crate::bomb::Advice;
use crate::game::Area;

/// What to do with the chips, in words for the defuser.
pub fn instruction(advice: &Advice) -> String {
    let mut text = String::with_capacity(96);
    if advice.clear_felt {
        text += "Clear the felt first: hold each area that has chips. ";
    }
    text += if advice.from_cards { "As long as the deck keeps its color, put" } else { "Put" };
    for (area, dollars) in advice.bet().placed() {
        if area == Area::Tie {
            text += " and";
        }
        // There is no $10 chip. Writing to a string cannot fail.
        let _ = match dollars {
            10 => write!(text, " two $5 chips on "),
            _ => write!(text, " one ${dollars} chip on "),
        };
        text += super::area(area);
    }
    text += ", then press the deck.";
    if advice.last_of_deck {
        text += " If it fails, note how many modules are solved as the deck changes color.";
    } else if advice.from_cards {
        text += " If the color changes, note how many modules are solved at that moment.";
    }
    text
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
