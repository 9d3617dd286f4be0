//! The words of the exact grammar, as lower-case tokens with a space between them. Where one phrase
//! starts another, the longer comes first.

pub const FIX: [&str; 2] = ["fix number", "fix"];
pub const ANOTHER: [&str; 5] =
    ["another module", "another table", "another", "next module", "same bomb"];
pub const NEW: [&str; 7] =
    ["new game", "new bomb", "new", "next bomb", "start over", "restart", "reset"];
pub const UNDO: [&str; 3] = ["undo that", "undo", "take that back"];
pub const WHY: [&str; 4] = ["why", "explain", "show the working", "working"];
pub const AGAIN: [&str; 6] = ["again", "say again", "repeat", "status", "what now", "fix"];
pub const HELP: [&str; 2] = ["help", "commands"];
pub const BET: [&str; 9] =
    ["i bet", "we bet", "i put", "we put", "i placed", "bet", "betting", "placed", "putting"];

/// What people say before they come to the point.
#[rustfmt::skip]
pub const OPENERS: [&str; 21] = [
    "ok", "okay", "so", "oh", "oops", "wait", "sorry", "actually", "well", "um", "uh", "ugh", "damn",
    "no ,", "nope ,", "no it ' s", "no its", "it ' s", "its", "it is", "correction",
];

pub const CLOSERS: [&str; 5] = ["please", "pls", "thanks", "sorry", "actually"];

/// The fillers that mark a correction. With one, a port or a serial number is not a bare input:
/// `actually 2 rca` recounts one port, where `2 rca` lists them all.
pub const CORRECTING: [&str; 8] =
    ["oops", "wait", "sorry", "actually", "correction", "oh", "no ,", "nope"];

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
pub const LINKS: [&str; 11] =
    ["and", "but", "with", "on", "i saw", "we saw", "saw", "cards were", "cards", "(", ")"];

/// What comes before further ports.
pub const MORE: [&str; 6] = ["and also", "also", "and", "plus", "add", "+"];

/// Any of these says that the deck was replaced.
pub const REPLACED: [&str; 7] =
    ["new", "next", "changed", "swapped", "switched", "replaced", "turned"];

/// What a count of solved modules is a count of.
pub const SOLVED: [&str; 6] = ["solved", "solve", "solves", "module", "modules", "mods"];

pub const DECK: [&str; 3] = ["deck", "color", "colour"];

/// They may stand around a color or a count, and add nothing.
pub const AROUND_DECK: [&str; 13] =
    ["the", "is", "was", "has", "it", "to", "a", "and", "with", "at", "after", "were", "are"];

/// They may stand around bare inputs, and add nothing.
#[rustfmt::skip]
pub const AROUND_INPUTS: [&str; 24] = [
    "the", "is", "are", "a", "an", "and", "with", "to", "x", "deck", "color", "colour", "number",
    "sn", "port", "ports", "indicator", "indicators", "lit", "unlit", "none", "no ports", "no port",
    "no indicators",
];
