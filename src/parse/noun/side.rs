//! The words that name a hand, or separate one hand from the other.

use crate::game::{Side, Winner};
use crate::parse::token::{Cursor, tokens};

pub const WINNERS: [(&str, Winner); 3] =
    [("player", Winner::Player), ("banker", Winner::Banker), ("tie", Winner::Tie)];

pub const VERSUS: [&str; 7] = ["v", "vs", "versus", "against", "to", "/", "|"];

pub fn read(cursor: &mut Cursor<'_>) -> Option<Side> {
    let side = match cursor.word(0).as_str() {
        "player" | "players" | "p" => Side::Player,
        "banker" | "bankers" | "bank" | "b" => Side::Banker,
        _ => return None,
    };
    cursor.advance(1);
    cursor.eat("' s");
    Some(side)
}

/// The parts of a text that are Player's and Banker's, if it tells them apart: `J 9 vs 2 A`, with
/// Player first, or `B: 2 A P: J 9`.
pub fn by_hand(text: &str) -> Option<[String; 2]> {
    let tokens = tokens(text);
    let mut cursor = Cursor::new(&tokens);
    let (mut parts, mut side, mut has_both) = (<[String; 2]>::default(), Side::Player, false);
    while !cursor.is_empty() {
        if let Some(next) =
            read(&mut cursor).or_else(|| cursor.eat_any(&VERSUS).then(|| side.other()))
        {
            (side, has_both) = (next, has_both || next == Side::Banker);
        } else if let Some(token) = cursor.bump() {
            let part = &mut parts[usize::from(side == Side::Banker)];
            let text = if ":.=".contains(token.text) { " " } else { token.text };
            part.extend([if token.glued { "" } else { " " }, text]);
        }
    }
    has_both.then_some(parts)
}
