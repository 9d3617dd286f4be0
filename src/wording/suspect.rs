use serde::Serialize;
use utoipa::ToSchema;

use super::doubt::{CorrectionNote, label};
use super::{joined, letter, placard, steps};
use crate::bomb::{Chance, InputField, Misreading, Order, PortsClue, Suspect, has_bob};

/// The most values that a suspect spells out.
const VALUES_NAMED: usize = 5;

/// An input that can be misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SuspectField {
    Color,
    Ports,
    Serial,
    Limits,
    LitIndicators,
    SolvedAtDeckChange,
    RoundsPlayed,
}

impl From<InputField> for SuspectField {
    fn from(input: InputField) -> Self {
        match input {
            InputField::Indicators => Self::LitIndicators,
            InputField::Color => Self::Color,
            InputField::Ports => Self::Ports,
            InputField::RoundsPlayed => Self::RoundsPlayed,
            InputField::Limits => Self::Limits,
            InputField::Serial => Self::Serial,
            InputField::Solved => Self::SolvedAtDeckChange,
        }
    }
}

/// One input whose misreading would explain what was reported.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Suspect)]
pub struct SuspectNote {
    field: SuspectField,
    /// What the field would have to be.
    pub detail: String,
    /// Its share of the explanations.
    #[schema(value_type = f64, minimum = 0, maximum = 1)]
    chance: Chance,
    /// The likeliest few, in that order. There is at least one.
    corrections: Vec<CorrectionNote>,
}

impl SuspectNote {
    pub fn all(suspects: &[Suspect]) -> Vec<Self> {
        suspects.iter().map(Self::new).collect()
    }

    fn new(suspect: &Suspect) -> Self {
        Self {
            field: suspect.input.into(),
            detail: suspicion(suspect),
            chance: suspect.chance,
            corrections: suspect.corrections.iter().map(CorrectionNote::new).collect(),
        }
    }
}

/// What the input would have to be, as a sentence.
pub fn suspicion(suspect: &Suspect) -> String {
    let Some(first) = suspect.corrections.first() else { return String::new() };
    if suspect.past_deck.is_some() {
        let mut what = label(first);
        what[..1].make_ascii_lowercase();
        return format!("The cards fit if {what}. Then the inputs are right as they stand.");
    }
    let mut slips: Vec<&Misreading> =
        suspect.corrections.iter().map(|one| &one.misreading).collect();
    slips.sort_by_key(|slip| first_index(slip));
    let mut kinds: Vec<&Misreading> = Vec::new();
    for slip in slips {
        if !kinds.iter().any(|kind| is_worded_alike(kind, slip)) {
            kinds.push(slip);
        }
    }
    let has_more = kinds.len() > VALUES_NAMED || suspect.has_more_decks;
    let mut values = kinds.into_iter().take(VALUES_NAMED).map(value).collect::<Vec<_>>();
    values.extend(has_more.then(|| "something else".into()));
    let what = match first.misreading {
        Misreading::Indicators(_) | Misreading::Ports { .. } => joined(values, ", or "),
        Misreading::Color(_) => format!("the deck is {}", joined(values, " or ")),
        Misreading::RoundsPlayed(_) => {
            format!("the count of rounds played on this deck is {}", joined(values, " or "))
        }
        Misreading::Solved(_) => format!(
            "the count of modules solved when this deck appeared is {} (0 for a first deck)",
            joined(values, " or ")
        ),
        Misreading::Limits(_) => format!("the placard reads {}", joined(values, " or ")),
        Misreading::Serial { limits, .. } => format!(
            "the serial number's {} and {} are {}",
            steps::letter_rule(limits.letter_rule()),
            steps::digit_rule(limits.digit_rule()),
            joined(values, ", or ")
        ),
    };
    ["The cards fit if ", &what, "."].concat()
}

/// Where a corrected serial number starts a first deck.
fn first_index(slip: &Misreading) -> Option<u8> {
    let Misreading::Serial { actual, limits, .. } = *slip else { return None };
    Some(Order::first_index_for(actual, limits, 0))
}

fn is_worded_alike(one: &Misreading, other: &Misreading) -> bool {
    match (one, other) {
        (Misreading::Ports { effect, .. }, Misreading::Ports { effect: theirs, .. }) => {
            effect == theirs
        }
        (Misreading::Serial { .. }, Misreading::Serial { .. }) => {
            first_index(one) == first_index(other)
        }
        _ => one == other,
    }
}

fn value(slip: &Misreading) -> String {
    match *slip {
        Misreading::Indicators(ref lit) if has_bob(Some(lit)) => "there is a lit BOB".into(),
        Misreading::Indicators(_) => "BOB is not lit".into(),
        Misreading::Color(color) => color.name().into(),
        Misreading::Ports { effect: PortsClue::Column(column), .. } => format!(
            "the ports give column {} ({} is the most common, or a tie adds up to it)",
            column.number(),
            column.port().label()
        ),
        Misreading::Ports { effect: PortsClue::EightOrNine, .. } => "there are 8 or 9 ports".into(),
        Misreading::Ports { effect: PortsClue::NotEightOrNine, .. } => {
            "there are not 8 or 9 ports".into()
        }
        Misreading::RoundsPlayed(rounds) => rounds.to_string(),
        Misreading::Solved(solved) => solved.to_string(),
        Misreading::Limits(limits) => placard(limits),
        Misreading::Serial { actual, limits, .. } => {
            let is_odd = actual.digit(limits.digit_rule()) % 2 == 1;
            let letter = letter(actual.letter(limits.letter_rule()));
            format!("{letter} and {}", if is_odd { "odd" } else { "even" })
        }
    }
}
