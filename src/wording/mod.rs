//! The sentences that a player reads, made from the engine's values.

mod advice;
pub mod casino;
pub mod chat;
pub mod conversation;
pub mod doubt;
mod invalid;
pub mod learn;
pub mod manual;
mod message;
mod note;
mod read_as;
pub mod reading;
mod refusal;
mod steps;
mod suspect;
pub mod table;
mod warning;

pub use advice::{directions, instruction, twitch};
pub use invalid::{FieldError, Invalid};
pub use refusal::{forbidden, refusal};
pub use steps::{Step, steps};
pub use suspect::SuspectNote;
pub use warning::WarningNote;

use std::fmt::Display;

use crate::bomb::Limits;
use crate::game::{Area, Card, Side};

/// `$5,000`
fn dollars(amount: u64) -> String {
    match amount {
        ..1000 => format!("${amount}"),
        _ => format!("{},{:03}", dollars(amount / 1000), amount % 1000),
    }
}

/// `$23.75`, or `$25` for whole dollars. It has no sign.
fn money(cents: i64) -> String {
    let cents = cents.unsigned_abs();
    match cents % 100 {
        0 => dollars(cents / 100),
        odd => format!("{}.{odd:02}", dollars(cents / 100)),
    }
}

/// `$25 - $5,000`, as the placard shows it.
fn placard(limits: Limits) -> String {
    format!("{} - {}", dollars(limits.min().into()), dollars(limits.max().into()))
}

fn area(area: Area) -> &'static str {
    match area {
        Area::Player => "Player",
        Area::Banker => "Banker",
        Area::Tie => "Tie",
        Area::PlayerPair => "Player Pair",
        Area::BankerPair => "Banker Pair",
    }
}

fn side(side: Side) -> &'static str {
    area(side.into())
}

fn cards(cards: &[Card]) -> String {
    joined(cards, " ")
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `a`, `a and b`, `a, b and c`
fn listed<T: Into<String>>(items: impl IntoIterator<Item = T>) -> String {
    match &items.into_iter().map(T::into).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// `1 round`, `2 rounds`
fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// The letter that the manual numbers 1 to 26.
fn letter(number: u8) -> char {
    char::from(b'A' + number - 1)
}
