use serde::Serialize;
use utoipa::ToSchema;

use super::past_deck;
use crate::bomb::{
    Chance, Color, Correction, Indicator, Limits, Misreading, PastDeckId, Port, PortMisreading,
    Ports, PortsClue, Serial, has_bob,
};
use crate::wording::{counted, placard};

/// One slip that would explain what was reported, and how to mend it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Correction)]
pub struct CorrectionNote {
    /// What to look for, in at most 80 characters.
    #[schema(example = "A Serial port was missed")]
    label: String,
    fields: CorrectedFields,
    /// Its share of the explanations.
    #[schema(value_type = f64, minimum = 0, maximum = 1)]
    chance: Chance,
}

/// A body for `PATCH /v1/sessions/{id}`, with one field.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
struct CorrectedFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    serial: Option<Serial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Port>>, nullable = false)]
    ports: Option<Ports>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    lit_indicators: Option<Vec<Indicator>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    limits: Option<Limits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    color: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    solved_at_deck_change: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rounds_played: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    forget_deck: Option<u16>,
}

impl CorrectionNote {
    pub fn new(correction: &Correction) -> Self {
        let fields = match correction.past_deck {
            Some(deck) => CorrectedFields { forget_deck: Some(deck.number), ..Default::default() },
            None => {
                let mended = correction.misreading.mended();
                CorrectedFields {
                    serial: mended.serial,
                    ports: mended.ports,
                    lit_indicators: mended.lit,
                    limits: mended.limits,
                    color: mended.color,
                    solved_at_deck_change: mended.solved,
                    rounds_played: mended.position.rounds_played,
                    forget_deck: None,
                }
            }
        };
        Self { label: label(correction), fields, chance: correction.chance }
    }
}

/// What went wrong, short enough for a button and with no full stop.
pub fn label(correction: &Correction) -> String {
    let past = correction.past_deck;
    match correction.misreading {
        Misreading::Indicators(ref lit) if has_bob(Some(lit)) => "There is a lit BOB".into(),
        Misreading::Indicators(_) => "BOB is not lit".into(),
        Misreading::Ports { actual, how, effect } => ports(actual, how, effect),
        Misreading::Serial { given, actual, .. } => serial(given, actual),
        Misreading::Color(color) => match past {
            None => format!("The deck is {}", color.name()),
            Some(deck) => format!("{} was {}", subject(deck), color.name()),
        },
        Misreading::RoundsPlayed(rounds) => match past {
            None => format!("This deck has dealt {}", counted(rounds, "round")),
            Some(deck) => format!("The rounds of {} were miscounted", past_deck(deck)),
        },
        Misreading::Limits(limits) => match past {
            None => format!("The placard reads {}", placard(limits)),
            Some(_) => format!("Another module's placard reads {}", placard(limits)),
        },
        Misreading::Solved(solved) => {
            let deck = past.map_or("This deck".into(), subject);
            format!("{deck} appeared with {} solved", counted(solved, "module"))
        }
    }
}

fn subject(deck: PastDeckId) -> String {
    let mut name = past_deck(deck).to_owned();
    name[..1].make_ascii_uppercase();
    name
}

fn ports(actual: Ports, how: PortMisreading, effect: PortsClue) -> String {
    // These are the names that are spoken with a vowel first.
    let one = |port| match port {
        Port::Rj45 | Port::Hdmi | Port::Ac => "An",
        _ => "A",
    };
    match how {
        PortMisreading::Missed(port) => [one(port), " ", port.label(), " port was missed"].concat(),
        PortMisreading::PlateMissed(one, other) => {
            ["A plate with ", one.label(), " and ", other.label(), " was missed"].concat()
        }
        PortMisreading::Added(port) if actual.count(port) == 0 => {
            ["There is no ", port.label(), " port"].concat()
        }
        PortMisreading::Added(port) => {
            ["One ", port.label(), " port too many was counted"].concat()
        }
        PortMisreading::Mistaken { given, actual } => {
            [one(actual), " ", actual.label(), " port was taken for ", given.label()].concat()
        }
        PortMisreading::Several => match effect {
            PortsClue::EightOrNine => "There are 8 or 9 ports".into(),
            PortsClue::Column(_) | PortsClue::NotEightOrNine => {
                let most = actual.column().port().label();
                ["Several ports are wrong: go on as if most were ", most].concat()
            }
        },
    }
}

fn serial(given: Serial, actual: Serial) -> String {
    let (given, actual) = (given.to_string(), actual.to_string());
    let pairs = given.chars().zip(actual.chars());
    let changed: Vec<(char, char)> = pairs.filter(|(given, actual)| given != actual).collect();
    match changed[..] {
        [(given, is)] => format!("The serial number is {actual}, with {is} for {given}"),
        [(a, b), (c, d)] if (a, b) == (d, c) => {
            format!("The serial number is {actual}, with {b} before {a}")
        }
        _ => format!("The serial number is wrong: go on as if it were {actual}"),
    }
}
