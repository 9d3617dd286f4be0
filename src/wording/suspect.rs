use serde::Serialize;
use utoipa::ToSchema;

use super::{joined, letter, placard, steps};
use crate::bomb::{PortsClue, Suspect};

/// The most placards that a suspect spells out.
const PLACARDS_NAMED: usize = 5;

/// An input that can be misread.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = SuspectField)]
enum Field {
    Color,
    Ports,
    Serial,
    Limits,
    LitIndicators,
    SolvedAtDeckChange,
    RoundsPlayed,
}

/// One misreading that would explain the cards.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Suspect)]
pub struct SuspectNote {
    field: Field,
    /// What the field would have to be.
    pub detail: String,
}

impl SuspectNote {
    pub fn all(suspects: &[Suspect]) -> Vec<Self> {
        suspects.iter().map(Self::new).collect()
    }

    fn new(suspect: &Suspect) -> Self {
        let (field, what) = match suspect {
            Suspect::Indicators { bob_lit: true } => {
                (Field::LitIndicators, "there is a lit BOB".into())
            }
            Suspect::Indicators { bob_lit: false } => {
                (Field::LitIndicators, "BOB is not lit".into())
            }
            Suspect::Color(colors) => (
                Field::Color,
                format!("the deck is {}", joined(colors.iter().map(|c| c.name()), " or ")),
            ),
            Suspect::Ports(clues) => {
                (Field::Ports, joined(clues.iter().map(|clue| ports(*clue)), ", or "))
            }
            Suspect::RoundsPlayed(counts) => (
                Field::RoundsPlayed,
                format!("the count of rounds played on this deck is {}", joined(counts, " or ")),
            ),
            Suspect::Solved(counts) => (
                Field::SolvedAtDeckChange,
                format!(
                    "the count of modules solved when this deck appeared is {} (0 for a first deck)",
                    joined(counts, " or ")
                ),
            ),
            Suspect::Limits(placards) => {
                let named =
                    joined(placards.iter().take(PLACARDS_NAMED).map(|p| placard(*p)), " or ");
                let more = match placards.len().saturating_sub(PLACARDS_NAMED) {
                    0 => String::new(),
                    more => format!(", or one of {more} more"),
                };
                (Field::Limits, format!("the placard reads {named}{more}"))
            }
            Suspect::Serial { limits, picks } => {
                let pick = |&(number, odd): &(u8, bool)| {
                    format!("{} and {}", letter(number), if odd { "odd" } else { "even" })
                };
                let what = format!(
                    "the serial number's {} and {} are {}",
                    steps::letter_rule(limits.letter_rule()),
                    steps::digit_rule(limits.digit_rule()),
                    joined(picks.iter().map(pick), ", or ")
                );
                (Field::Serial, what)
            }
        };
        Self { field, detail: format!("The cards fit if {what}.") }
    }
}

fn ports(clue: PortsClue) -> String {
    match clue {
        PortsClue::Column(column) => format!(
            "the ports give column {} ({} is the most common, or a tie adds up to it)",
            column.number(),
            column.port().label()
        ),
        PortsClue::EightOrNine => "there are 8 or 9 ports".into(),
        PortsClue::NotEightOrNine => "there are not 8 or 9 ports".into(),
    }
}
