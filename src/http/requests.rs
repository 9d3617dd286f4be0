//! The OpenAPI shapes of fields that several requests share.
//!
//! Requests are read field by field in `parse`, not deserialized, so these types only describe
//! them. A test holds each documented field against the reader.
#![expect(dead_code, reason = "the fields are there for their schemas")]

use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

use crate::bomb::Limits;

/// The bomb and the table. Names and values may be in any case, and numbers may be strings.
#[derive(ToSchema, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Inputs {
    /// The serial number: six letters or digits.
    #[param(example = "AB3CD7")]
    serial: Option<String>,
    /// Each port as often as it occurs; `[]` or `none` for none.
    #[param(value_type = Option<String>, example = "dvi,rj45,parallel,serial")]
    ports: Option<PortsInput>,
    /// Only a lit BOB matters, and only with 8 or 9 ports.
    #[param(value_type = Option<String>)]
    lit_indicators: Option<Words>,
    /// Pasted text, in place of `serial`, `ports` and `lit_indicators`.
    edgework: Option<String>,
    /// The placard's minimum and maximum.
    #[param(value_type = Option<String>, example = "25-5000")]
    limits: Option<LimitsInput>,
    /// The deck on the table now: `red`, `blue`, `green` or `silver`.
    #[param(example = "red")]
    color: Option<String>,
    /// Modules solved when this deck replaced another. Leave it out for the first deck.
    #[schema(maximum = 10000)]
    solved_at_deck_change: Option<u32>,
    /// Rounds dealt from this deck so far.
    rounds_played: Option<u16>,
    /// Cards dealt from this deck so far.
    cards_dealt: Option<u16>,
    /// The manual's index of the last card dealt from this deck.
    #[schema(maximum = 52)]
    previous_card_index: Option<u8>,
    /// Adds `steps`, the working.
    explain: Option<bool>,
}

/// A list, or one text that holds the whole list.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum Words {
    Text(String),
    List(Vec<String>),
}

/// Text, or a list of ports or of plates.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum PortsInput {
    Text(String),
    List(Vec<Words>),
}

/// Text such as `25-5000`, or an object.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum LimitsInput {
    Text(String),
    Exact(Limits),
}

/// Dollars for each area, or a Twitch command such as `bet 25 on banker, 5 on tie`.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum BetsInput {
    Command(String),
    Areas {
        player: Option<Stake>,
        banker: Option<Stake>,
        tie: Option<Stake>,
        player_pair: Option<Stake>,
        banker_pair: Option<Stake>,
    },
}

/// Whole dollars, at most 1,000,000,000, or the chips from the bottom up.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum Stake {
    Dollars(u32),
    Chips(Vec<u32>),
}

/// The round just dealt: each hand's cards in order, or text such as `J 9 vs 2 A` with Player
/// first. Suits and third cards are optional.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum SeenInput {
    Text(String),
    Hands { player: Words, banker: Words },
}
