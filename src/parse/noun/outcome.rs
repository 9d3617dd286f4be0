//! What pressing the deck did.

use crate::bomb::Outcome;
use crate::parse::token::Cursor;

/// Where one phrase starts another, the longer comes first.
#[rustfmt::skip]
const PHRASES: [(Outcome, &[&str]); 4] = [
    (Outcome::Refused, &[
        "refused", "bet refused", "bet was refused", "the bet was refused", "it was refused",
        "rejected", "bet rejected", "struck with no cards dealt", "no cards were dealt",
    ]),
    (Outcome::Lost, &[
        "struck out", "struck again", "struck", "strike again", "strike", "striked", "lost again",
        "lost", "we struck", "i struck", "it struck", "that struck", "got a strike", "got struck",
        "we got a strike", "i got a strike", "another strike", "bet lost", "the bet lost",
    ]),
    (Outcome::BreakEven, &[
        "push", "pushed", "it pushed", "it was a push", "broke even", "we broke even",
        "i broke even", "break even", "break _ even", "breakeven",
    ]),
    (Outcome::Disarmed, &[
        "solved it", "solved", "disarmed", "we solved it", "i solved it", "it solved",
        "module solved", "module disarmed",
    ]),
];

pub fn read(cursor: &mut Cursor<'_>) -> Option<Outcome> {
    PHRASES.iter().find(|(_, phrases)| cursor.eat_any(phrases)).map(|(outcome, _)| *outcome)
}
