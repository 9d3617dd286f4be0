//! Builds the engine's values from JSON, which is the form that the recordings have. Every name
//! and number goes through its type's `FromStr`, so only canonical spellings work here.

use std::fmt::Debug;
use std::str::FromStr;

use serde_json::{Value, json};

use crate::bomb::{
    Deck, Draft, Note, NoteKind, Outcome, Report, ReportedPosition, Seen, SeenHand, Serial, Setup,
};
use crate::game::Bets;
use crate::testing::recorded::{self, merged};

/// The worked example of the rules: red, column 6, first index 29.
pub fn example() -> Value {
    merged(&recorded::example(), json!({"ports": "dvi_d rj45 parallel serial"}))
}

/// A string or a number as text, or the items of a list with spaces between them.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(" "),
        _ => value.to_string(),
    }
}

pub fn parsed<T: FromStr<Err: Debug>>(value: &Value) -> Option<T> {
    (!value.is_null()).then(|| text(value).parse().unwrap())
}

pub fn list<T: FromStr<Err: Debug>>(value: &Value) -> Vec<T> {
    text(value).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

pub fn draft(inputs: &Value) -> Draft {
    let limits = match &inputs["limits"] {
        Value::Array(pair) => json!(format!("{}-{}", pair[0], pair[1])),
        Value::Object(pair) => json!(format!("{}-{}", pair["min"], pair["max"])),
        other => other.clone(),
    };
    let serial: Option<Serial> = parsed(&inputs["serial"]);
    let note = |serial: Serial| Note { kind: NoteKind::UnusualSerial, text: serial.to_string() };
    Draft {
        serial,
        ports: parsed(&inputs["ports"]),
        lit: inputs.get("lit_indicators").map(list),
        notes: serial.filter(|serial| !serial.is_usual()).map(note).into_iter().collect(),
        limits: parsed(&limits),
        color: parsed(&inputs["color"]),
        solved: parsed(&inputs["solved_at_deck_change"]),
        position: ReportedPosition {
            rounds_played: parsed(&inputs["rounds_played"]),
            cards_dealt: parsed(&inputs["cards_dealt"]),
            previous_card_index: parsed(&inputs["previous_card_index"]),
        },
        ..Draft::default()
    }
}

/// The setup that these inputs describe, and its deck at the position that they give.
pub fn table(inputs: &Value) -> (Setup, Deck) {
    draft(inputs).located().unwrap()
}

/// The round was lost unless `outcome` says otherwise.
pub fn report(report: &Value) -> Report {
    Report {
        outcome: parsed(&report["outcome"]).unwrap_or(Outcome::Lost),
        as_advised: report["as_advised"].as_bool(),
        seen: Some(&report["seen"]).filter(|parts| !parts.is_null()).map(seen),
    }
}

/// Takes any of `player`, `banker`, `totals` and `winner`. A `?` is a card that was missed.
fn seen(parts: &Value) -> Seen {
    let card = |code: &str| (code != "?").then(|| code.parse().unwrap());
    let [player, banker] = [("player", 0), ("banker", 1)].map(|(side, index)| SeenHand {
        cards: text(&parts[side]).split_whitespace().map(card).collect(),
        total: parsed(&parts["totals"][index]),
    });
    Seen::new(player, banker, parsed(&parts["winner"])).unwrap()
}

/// Takes an object with the dollars on each area.
pub fn bets(stakes: &Value) -> Bets {
    stakes.as_object().unwrap().iter().fold(Bets::default(), |bets, (area, dollars)| {
        bets.with(area.parse().unwrap(), parsed(dollars).unwrap())
    })
}
