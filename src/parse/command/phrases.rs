//! The words of the chat's commands. Where one phrase starts another, the longer comes first.

use crate::bomb::Outcome;
use crate::chat::Query;

#[derive(Clone, Copy)]
pub enum Verb {
    Press(Outcome),
    Fix,
    Another,
    New,
    Undo,
    Ask(Query),
}

#[rustfmt::skip]
pub const VERBS: [(Verb, &[&str]); 11] = [
    (Verb::Press(Outcome::Refused), &[
        "refused", "bet refused", "bet was refused", "the bet was refused", "it was refused",
        "rejected", "bet rejected", "struck with no cards dealt", "no cards were dealt",
    ]),
    (Verb::Press(Outcome::Lost), &[
        "struck out", "struck again", "struck", "strike again", "strike", "striked", "lost again",
        "lost", "we struck", "i struck", "it struck", "that struck", "got a strike", "got struck",
        "we got a strike", "i got a strike", "another strike", "bet lost", "the bet lost",
    ]),
    (Verb::Press(Outcome::BreakEven), &[
        "push", "pushed", "it pushed", "it was a push", "broke even", "we broke even",
        "i broke even", "break even", "break_even", "breakeven",
    ]),
    (Verb::Press(Outcome::Disarmed), &[
        "solved it", "solved", "disarmed", "we solved it", "i solved it", "it solved",
        "module solved", "module disarmed",
    ]),
    (Verb::Fix, &["fix number", "fix"]),
    (Verb::Another, &[
        "another module", "another table", "another", "next module", "same bomb",
    ]),
    (Verb::New, &["new game", "new bomb", "new", "next bomb", "start over", "restart", "reset"]),
    (Verb::Undo, &["undo that", "undo", "take that back"]),
    (Verb::Ask(Query::Why), &["why", "explain", "show the working", "working"]),
    (Verb::Ask(Query::Again), &["again", "say again", "repeat", "status", "what now"]),
    (Verb::Ask(Query::Help), &["help", "commands"]),
];

/// What people say before they come to the point.
pub const OPENERS: [&str; 21] = [
    "ok",
    "okay",
    "so",
    "oh",
    "oops",
    "wait",
    "sorry",
    "actually",
    "well",
    "um",
    "uh",
    "ugh",
    "damn",
    "no,",
    "nope,",
    "no it's",
    "no its",
    "it's",
    "its",
    "it is",
    "correction",
];

pub const CLOSERS: [&str; 5] = ["please", "pls", "thanks", "sorry", "actually"];

/// The player placed some other bet.
#[rustfmt::skip]
pub const OWN_BET: [&str; 22] = [
    "not as advised", "not advised", "not the advised bet", "not your bet", "my own bet",
    "our own bet", "own bet", "a different bet", "different bet", "another bet", "other bet",
    "the wrong bet", "wrong bet", "i bet wrong", "we bet wrong", "bet wrong",
    "i bet something else", "we bet something else", "i misclicked", "misclicked", "misclick",
    "mistapped",
];

pub const ADVISED_BET: [&str; 4] = ["as advised", "the advised bet", "advised bet", "your bet"];

/// What may join an outcome to the rest.
pub const LINKS: [&str; 9] =
    ["and", "but", "with", "on", "i saw", "we saw", "saw", "cards were", "cards"];

pub const MORE: [&str; 5] = ["and also", "also", "and", "plus", "add"];

/// Any of these says that the deck was replaced.
pub const REPLACED: [&str; 8] =
    ["new", "next", "changed", "change", "swapped", "switched", "replaced", "turned"];

/// They may stand around a color or a count, and add nothing.
pub const AROUND_DECK: [&str; 23] = [
    "the", "deck", "color", "colour", "is", "was", "has", "it", "now", "to", "a", "and", "with",
    "at", "after", "solved", "solve", "solves", "module", "modules", "mods", "were", "are",
];
