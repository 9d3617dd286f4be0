//! What to say of a reader's doubts, and where to point.

use serde::Serialize;
use utoipa::ToSchema;

use super::suspect::SuspectField;
use super::{note, placard, read_as};
use crate::bomb::{Indicator, InputField, Limits, LimitsError, Note, Ports};
use crate::game::MAX_STAKE;
use crate::parse::{Candidate, Choice, Doubt, DoubtKind, Unit};

pub const WANTED_LIMITS: &str = "the placard's minimum and maximum, such as 25-5000";
pub const WANTED_CARDS: &str = "cards such as 10H, QS or ace of clubs; a rank alone will do";
pub const ASK_SEEN: &str = "Give the cards just dealt, or whatever was seen of them: \
    \"J 9 vs 2 A\" with Player's first, \"banker had 2 A\", \"? 9 vs 2 ?\", the totals as \"9 vs 3\", \
    or \"banker won\".";

/// Which input a warning or an error is about, where the words stand, and how to settle it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Pointer {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    input: Option<SuspectField>,
    /// The first Unicode code point of the words, counted in the field's text as it was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    start: Option<usize>,
    /// The code point after the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    end: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<ChoiceNote>,
}

/// One way to settle a doubt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = DoubtChoice)]
pub struct ChoiceNote {
    /// For a button.
    pub label: String,
    /// Put this in place of the words from `start` to `end`. That changes nothing else.
    pub text: String,
}

impl Pointer {
    pub fn to_input(input: InputField) -> Self {
        Self { input: Some(input.into()), ..Self::default() }
    }

    /// A choice is of no use without a span to put it in, so the two come together.
    pub fn new(doubt: &Doubt) -> Self {
        let (start, end) = doubt.span.clone().map(|span| (span.start, span.end)).unzip();
        let choices =
            doubt.choices.iter().filter(|_| start.is_some()).map(ChoiceNote::new).collect();
        Self { input: doubt.input().map(Into::into), start, end, choices }
    }
}

impl ChoiceNote {
    pub fn new(Choice { candidate, text }: &Choice) -> Self {
        Self { label: label(*candidate), text: text.clone() }
    }
}

fn label(candidate: Candidate) -> String {
    match candidate {
        Candidate::Serial(serial) => serial.to_string(),
        Candidate::Port(port) => port.label().into(),
        Candidate::Ports(ports) if ports.total() == 0 => "None of these".into(),
        Candidate::Ports(ports) => read_as::ports(ports),
        Candidate::EmptyPlate => "Empty".into(),
        Candidate::Count(count) => format!("A count of {count}"),
        Candidate::Bob { lit } => if lit { "Lit BOB" } else { "Unlit BOB" }.into(),
        Candidate::Limits(limits) => placard(limits),
        Candidate::Color(color) => color.name().into(),
        Candidate::AsTyped => "Keep it".into(),
        Candidate::Nothing => "Leave it out".into(),
    }
}

/// For a field whose error needs no more than the sentence.
impl From<Doubt> for String {
    fn from(doubt: Doubt) -> Self {
        explain(&doubt).1
    }
}

/// The doubt's code and its sentence.
pub fn explain(doubt: &Doubt) -> (&'static str, String) {
    use DoubtKind::*;
    let typed = format!("\"{}\"", doubt.typed);
    let guesses = doubt.choices.iter().map(|choice| choice.candidate);
    let guesses: Vec<String> = guesses.filter(|it| *it != Candidate::Nothing).map(label).collect();
    let guess = guesses.first().map(|guess| format!(" Did you mean {guess}?"));
    let two = |what| format!("There are two {what}, {}.", guesses.join(" and "));
    match doubt.kind {
        DoubtKind::Note(kind) => note::reading(&self::Note { kind, text: doubt.typed.clone() }),
        TooLong(limit, unit) => ("too_long", too_long(limit, unit)),
        BlankEntry => ("blank_entry", "An entry is blank. Name it, or leave it out.".into()),
        SeveralBombs => (
            "several_bombs",
            "This has more than one bomb. Send the module's bomb alone.".into(),
        ),
        OtherDeck => (
            "edgework_does_not_fit",
            "The module's own lines give another deck than these inputs do, and no missing port explains \
             it. Check the serial number and the color, and that the lines are of one bomb."
                .into(),
        ),

        NotAPort => {
            let ports = " The game's own are DVI-D, Parallel, PS/2, RJ-45, Serial and Stereo RCA.";
            ("not_a_port", format!("{typed} is not a port.{}", guess.unwrap_or(ports.into())))
        }
        MisnumberedPort => (
            "not_a_port",
            format!("{typed} is not a port.{} Put an x before a count.", guess.unwrap_or_default()),
        ),
        StrayCount => ("not_a_port", format!("{typed} is not a port, and counts none.")),
        TooManyPorts => (
            "too_many_ports",
            format!("That is more ports than the limit of {} for one bomb.", Ports::MAX),
        ),
        WrongTotal { stated, listed } => (
            "wrong_total",
            format!("It says there are {stated} ports, but lists {listed}. Name each one."),
        ),
        UnclosedPlate => (
            "unmatched_bracket",
            "A plate is opened with a bracket and never closed. Is the text cut short?".into(),
        ),
        UnopenedPlate => (
            "unmatched_bracket",
            "A plate is closed with a bracket and never opened. Is the text cut short?".into(),
        ),
        NotAnIndicator => (
            "not_an_indicator",
            format!("{typed} is not an indicator. Give three-letter labels such as BOB, or none."),
        ),
        TooManyLit => (
            "too_many_indicators",
            format!("That is more lit indicators than the limit of {}.", Indicator::MAX_LIT),
        ),

        NotASerial => ("not_a_serial", format!("{typed} is not a serial number: six letters or digits.")),
        LongSerial => (
            "not_a_serial",
            format!("The serial number spelled out from {typed} runs past six characters. Put a comma at each end of it."),
        ),
        TwoSerials => ("two_serials", two("serial numbers") + " Send one bomb, and put SN: before its number."),
        NotAColor => (
            "not_a_color",
            format!("{typed} is not one of red, blue, green, silver.{}", guess.unwrap_or_default()),
        ),
        TwoColors => ("two_colors", two("colors") + " Give the deck's alone."),
        NotLimits => ("not_limits", format!("{typed} is not two amounts. Give {WANTED_LIMITS}.")),
        NotDollars => ("not_limits", format!("{typed} is not in whole dollars. Give {WANTED_LIMITS}.")),
        ImpossibleLimits { min, max } => ("not_limits", impossible_limits(min, max)),
        TwoLimits => ("two_limits", two("sets of limits") + " Give one."),

        NotACard => ("not_a_card", format!("{typed} is not a card. Give {WANTED_CARDS}.")),
        BlankCard => ("blank_entry", format!("A card is blank. Give {WANTED_CARDS}.")),
        LongHand => (
            "not_a_round",
            "A hand has at most three cards. Put \"vs\" between Player's and Banker's.".into(),
        ),
        NotAReport => ("not_a_round", ASK_SEEN.into()),
        CardOrTotal => (
            "not_a_round",
            "A number on its own could be a card or a total. Put ? for a missed card, as in \"J 9 vs 2 ?\", \
             or give both totals, as in \"9 vs 3\"."
                .into(),
        ),
        SaidTwice => ("not_a_round", "It gives two winners, or two totals for one hand.".into()),
        NeverDealt => (
            "not_a_round",
            "No deck of the module deals these cards. Check each rank, the order within each hand, and \
             which hand is Player's. Put ? for a card that you are unsure of, and leave out any such suit \
             or total."
                .into(),
        ),
    }
}

fn too_long(limit: usize, unit: Unit) -> String {
    let unit = match unit {
        Unit::Kib => "KiB of text",
        Unit::Tokens => "words and marks",
        Unit::Numbers => "numbers",
        Unit::LogLines => "lines of a log. Send one bomb's",
        Unit::PlateKib => "KiB about port plates. Send one bomb's",
    };
    format!("That is more than the limit of {limit} {unit}.")
}

fn impossible_limits(min: u32, max: u32) -> String {
    match Limits::new(min, max) {
        Ok(_) => format!("A limit is at most ${MAX_STAKE}."),
        Err(LimitsError::MaximumUnder(least)) => {
            format!(
                "A maximum of ${max} is too low: with a ${min} minimum it is at least ${least}."
            )
        }
        Err(_) => format!("No placard has a minimum of ${min}. It is $5, $10, $25, $50 or $100."),
    }
}
