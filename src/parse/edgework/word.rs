//! The table of words: what each token can mean on its own.

use super::port_name;
use crate::bomb::Port;
use crate::parse::token::{Token, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Number(u64),
    /// `2x`
    TimesBefore(u64),
    /// `x2`
    TimesAfter(u64),
    /// `x`, which is also a letter.
    By,
    /// A single letter, or its word in the NATO alphabet.
    Letter(char),
    Port(Port),
    /// `2xdvi`, `dvix2`
    CountedPort(Port, u64),
    Ports,
    Plate,
    Empty,
    Nothing,
    No,
    Indicator,
    Indicators,
    Lit(bool),
    SerialLabel,
    NumberLabel,
    Is,
    /// `3B`, `2H`, `3B2H`
    BatteryCount,
    Battery,
    Cell,
    In,
    Hidden,
    Edgework,
    For,
    Bomb,
    RuleSeed,
    Rule,
    Seed,
    TwoFactor,
    Factor,
    Month,
    Weekday,
    Color,
    LogTag(Tag),
    Filler,
    Other,
    Open,
    Close,
    OpenParen,
    CloseParen,
    Star,
    Slash,
    Colon,
    Dash,
    At,
    Comma,
    Newline,
    /// A mark that means nothing, such as a quote.
    Mark,
}

/// The names in brackets that start the lines of the game's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Serial,
    Port,
    Indicator,
    /// A line that says nothing of the serial number, ports or indicators.
    Other,
}

const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

pub fn classify(token: &Token<'_>) -> Word {
    if !token.is_word() {
        return mark(token.text);
    }
    if let Some(number) = number(token.text) {
        return Word::Number(number);
    }
    let lower = token.lower();
    let word = lower.as_str();
    known(word)
        .or_else(|| port_name::exact(word).map(Word::Port))
        .or_else(|| {
            (0..).zip(NUMBER_WORDS).find(|(_, name)| *name == word).map(|(n, _)| Word::Number(n))
        })
        .or_else(|| with_digits(word))
        .unwrap_or(Word::Other)
}

fn mark(text: &str) -> Word {
    match text {
        "[" | "{" => Word::Open,
        "]" | "}" => Word::Close,
        "(" => Word::OpenParen,
        ")" => Word::CloseParen,
        "*" => Word::Star,
        "/" => Word::Slash,
        ":" | "=" => Word::Colon,
        "-" | "_" => Word::Dash,
        "@" => Word::At,
        "#" => Word::NumberLabel,
        "×" => Word::By,
        "," | ";" | "." | "|" | "+" | "&" | "•" => Word::Comma,
        "\n" | "\r" => Word::Newline,
        _ => Word::Mark,
    }
}

/// Only a word that is two slips or more from every port's name may pass in silence, or a mistyped
/// port would. That is why "a", "as", "is" and "per" are not fillers.
fn known(word: &str) -> Option<Word> {
    Some(match word {
        "x" | "times" => Word::By,
        "port" | "ports" => Word::Ports,
        "plate" | "plates" | "portplate" | "portplates" => Word::Plate,
        "empty" | "blank" => Word::Empty,
        "none" | "nothing" => Word::Nothing,
        "no" | "not" | "non" | "un" | "without" => Word::No,
        "bob" | "car" | "clr" | "frk" | "frq" | "ind" | "msa" | "nll" | "nsa" | "sig" | "snd"
        | "trn" => Word::Indicator,
        "indicator" | "indicators" | "inds" => Word::Indicators,
        "lit" => Word::Lit(true),
        "unlit" => Word::Lit(false),
        "sn" | "serialnum" | "serialno" => Word::SerialLabel,
        "number" | "num" | "nr" | "code" => Word::NumberLabel,
        "is" => Word::Is,
        "battery" | "batteries" | "batt" | "batts" | "bats" | "holder" | "holders" => Word::Battery,
        "aa" => Word::Cell,
        "in" => Word::In,
        "hidden" => Word::Hidden,
        "edgework" => Word::Edgework,
        "for" => Word::For,
        "bomb" => Word::Bomb,
        "ruleseed" => Word::RuleSeed,
        "rule" => Word::Rule,
        "seed" => Word::Seed,
        "2fa" | "twofactor" => Word::TwoFactor,
        "factor" => Word::Factor,
        "january" | "february" | "march" | "april" | "may" | "june" | "july" | "august"
        | "september" | "october" | "november" | "december" | "jan" | "feb" | "mar" | "apr"
        | "jun" | "jul" | "aug" | "sep" | "oct" | "nov" | "dec" => Word::Month,
        "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" => {
            Word::Weekday
        }
        "red" | "orange" | "yellow" | "green" | "blue" | "purple" | "magenta" | "white"
        | "gray" | "black" | "brown" => Word::Color,
        "serialnumber" => Word::LogTag(Tag::Serial),
        "portwidget" => Word::LogTag(Tag::Port),
        "indicatorwidget" => Word::LogTag(Tag::Indicator),
        "batterywidget" | "widgetgenerator" | "bombgenerator" => Word::LogTag(Tag::Other),
        "and" | "there" | "are" | "with" | "the" | "has" | "plus" | "debug" | "info" | "utc" => {
            Word::Filler
        }
        "fower" => Word::Number(4),
        "fife" => Word::Number(5),
        "tree" => Word::Number(3),
        "niner" => Word::Number(9),
        "alfa" | "alpha" | "bravo" | "charlie" | "delta" | "echo" | "foxtrot" | "golf"
        | "hotel" | "india" | "juliet" | "juliett" | "kilo" | "lima" | "mike" | "oscar"
        | "papa" | "quebec" | "romeo" | "sierra" | "tango" | "uniform" | "victor" | "whiskey"
        | "whisky" | "xray" | "yankee" | "zulu" => Word::Letter(word.chars().next()?),
        _ if word.len() == 1 => Word::Letter(word.chars().next()?),
        _ => return None,
    })
}

/// Words that hold a number. None but a counted port is six long, as that may be a serial number.
fn with_digits(word: &str) -> Option<Word> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after = word.trim_start_matches(is_digit);
    let before = word.trim_end_matches(is_digit);
    let leading = number(&word[..word.len() - after.len()]);
    let trailing = number(&word[before.len()..]);
    let port = |name: Option<&str>| port_name::exact(name.filter(|name| name.len() > 2)?);
    if let Some((port, count)) =
        port(after.strip_prefix('x')).zip(leading).or(port(before.strip_suffix('x')).zip(trailing))
    {
        return Some(Word::CountedPort(port, count));
    }
    let holders = |rest: &str| rest.strip_suffix('h').and_then(number).is_some();
    match (leading, after, before, trailing) {
        _ if word.len() == 6 => None,
        (Some(count), "x", ..) => Some(Word::TimesBefore(count)),
        (.., "x", Some(count)) => Some(Word::TimesAfter(count)),
        (Some(_), "b" | "h", ..) => Some(Word::BatteryCount),
        (Some(_), ..) if after.strip_prefix('b').is_some_and(holders) => Some(Word::BatteryCount),
        (Some(_), "v" | "am" | "pm", ..) => Some(Word::Filler),
        _ => None,
    }
}
