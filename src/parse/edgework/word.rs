//! The table of words: what each token can mean on its own.

use super::term::Link;
use crate::bomb::{Color, Port, Serial};
use crate::parse::markup::is_cross;
use crate::parse::noun::amount::number_word;
use crate::parse::noun::{color, placard, port, serial};
use crate::parse::text::is_within;
use crate::parse::token::{Cursor, Token, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// A serial number such as the game makes, which nothing else looks like.
    Serial(Serial),
    /// The first token of the limits, and how many tokens they take.
    Limits {
        min: u32,
        max: u32,
        length: usize,
    },
    /// A later token of the limits. The scanner meets one only if another term took the first token.
    InLimits,
    Number(u64),
    /// `2x`
    TimesBefore(u64),
    /// `x2`, `twice`
    TimesAfter(u64),
    /// `double`
    Multiple(u64),
    /// `x`, which is also a letter.
    By,
    /// A single letter, or its word in the NATO alphabet.
    Letter(char),
    Port(Port),
    /// `2xrj45`, `dvix2`
    CountedPort(Port, u64),
    Ports,
    Portless,
    Plate,
    Plates,
    Empty,
    Nothing,
    No,
    Or,
    Yes,
    /// The "other" of `no other ports`.
    Further,
    /// `first`, `same`: which plate is meant.
    Ordinal,
    /// `pair`, `couple`
    Pair,
    All,
    Each,
    Both,
    Except,
    /// `wait`, `sorry`, the "mean" of `I mean`
    Oops,
    /// An indicator's label or its spoken name.
    Label(&'static str),
    Indicators,
    Lit(bool),
    /// `on`, `off`
    Switch(bool),
    /// A color, and the deck's color of that name.
    Color(Option<Color>),
    /// The verb, or dictation's "red".
    Read,
    Black,
    Deck,
    /// A word of the placard.
    Placard,
    SerialLabel,
    NumberLabel,
    /// `3B`, `2H`, `3B2H`
    BatteryCount,
    Battery,
    Cell,
    Widgets,
    Hidden,
    Edgework,
    Bomb,
    RuleSeed,
    Rule,
    Seed,
    TwoFactor,
    Factor,
    Month,
    Weekday,
    Is,
    In,
    Of,
    For,
    To,
    An,
    Filler,
    /// An everyday word that is one typo from a port's name: `see`, `at`.
    Lookalike,
    /// A word that is in no table.
    Other,
    Link(Link),
    /// `[` or `{`
    Open,
    Close,
    OpenParen,
    CloseParen,
    Star,
    Slash,
    Colon,
    Dash,
    Question,
    /// A mark that means nothing, such as a quote.
    Mark,
}

/// Gives each token its word, first on its own and then in the light of its neighbors.
pub fn classify(tokens: &[Token<'_>]) -> Vec<Word> {
    let mut words: Vec<Word> = tokens.iter().map(look_up).collect();
    for at in 0..words.len() {
        if let Some(phrase) = phrase(&words[at..], Cursor::new(&tokens[at..])) {
            words[at..at + phrase.len()].copy_from_slice(phrase);
        }
    }
    carry_negations(&mut words);
    bracket_counted_lists(&mut words);
    drop_bracketed_label(&mut words);
    words
}

/// If a phrase starts here that means something else than its words do (`w/o`, `no wait`, `isn't`),
/// returns the words to put in its place.
fn phrase(words: &[Word], tokens: Cursor<'_>) -> Option<&'static [Word]> {
    use Word::*;
    let is_next = |phrases: &[&str]| { tokens }.eat_any(phrases);
    Some(match *words {
        [_, Mark, ..] if tokens[1].text == "'" && tokens.is_glued(1) && tokens.is_glued(2) => {
            match (words[0], tokens.word(2).as_str()) {
                (_, "t") => &[No, Filler, Filler],
                (Port(crate::bomb::Port::Serial), "s")
                    if matches!(words.get(3), Some(Serial(_) | Letter(_))) =>
                {
                    &[SerialLabel, Mark, Is]
                }
                (Letter('i'), "m" | "d" | "ll" | "ve") => &[Filler; 3],
                _ => return None,
            }
        }
        [Mark, Letter(_) | Other, ..]
            if tokens.is_glued(0) && is_next(&["' s", "' ve", "' re", "' ll", "' d"]) =>
        {
            &[Filler; 2]
        }
        [Port(crate::bomb::Port::Serial), Other, ..] if is_within(tokens[1].text, "number", 2) => {
            &[Port(crate::bomb::Port::Serial), NumberLabel]
        }
        [Letter('w'), Slash, Letter('o'), ..] => &[Filler, Filler, No],
        [Letter('w'), Slash, ..] if tokens.is_glued(1) => &[Filler; 2],
        [Letter('n'), Slash, Letter('a'), ..] => &[Nothing, Filler, Filler],
        [No, Oops, ..] | [No, Link(self::Link::Comma), Oops, ..] => &[Oops],
        [Oops, No, ref rest @ ..]
            if !matches!(rest, [Ports | Plate | Plates | Lit(_) | Label(_), ..])
                && !is_denial(rest) =>
        {
            &[Oops; 2]
        }
        [No, Other, ..] if matches!(tokens.word(1).as_str(), "sure" | "know" | "matter") => {
            &[Filler; 2]
        }
        _ => return None,
    })
}

/// Whether the words after "wait no" are one port and no more, which the "no" then denies.
fn is_denial(words: &[Word]) -> bool {
    matches!(words, [Word::Port(_), rest @ ..] if !matches!(rest, [Word::Port(_), ..] | [Word::Link(Link::And), ..]))
}

/// What a token means regardless of its neighbors.
fn look_up(token: &Token<'_>) -> Word {
    if !token.is_word() {
        return mark(token.text);
    }
    if let Some(number) = number(token.text) {
        return Word::Number(number);
    }
    if let Some(serial) = serial::usual(token.text) {
        return Word::Serial(serial);
    }
    let lower = token.lower();
    let word = lower.as_str();
    (port::exact(word).map(Word::Port))
        .or_else(|| known(word))
        .or_else(|| color::named(word).map(|color| Word::Color(Some(color))))
        .or_else(|| label(word).map(Word::Label))
        .or_else(|| placard::is_placard_word(word).then_some(Word::Placard))
        .or_else(|| is_filler(word).then_some(Word::Filler))
        .or_else(|| port::is_lookalike(word).then_some(Word::Lookalike))
        .or_else(|| number_word(word).map(Word::Number))
        .or_else(|| with_digits(word))
        .unwrap_or(Word::Other)
}

/// Makes each "or" that carries on a negation a "no", as in `no batteries or ports`, and brings a
/// "no" up to the noun that it denies, as in `doesn't have any ports`.
fn carry_negations(words: &mut [Word]) {
    use Word::{Filler, Lit, Lookalike, No, Or, Plate, Plates, Ports, To};
    let (mut is_negated, mut last_no) = (false, None);
    for at in 0..words.len() {
        match words[at] {
            No => (is_negated, last_no) = (true, Some(at)),
            Or if is_negated => (words[at], last_no) = (No, Some(at)),
            Filler | Lookalike | To => {}
            Ports | Plate | Plates | Lit(_) if let Some(no) = last_no.take() => {
                words[no..at].fill(Filler);
                words[at - 1] = No;
            }
            Word::Link(Link::Comma | Link::Stop | Link::Line) => {
                (is_negated, last_no) = (false, None)
            }
            _ => last_no = None,
        }
    }
}

/// Makes brackets of the parentheses around a list of ports that is multiplied: `2x (dvi, rj)`.
fn bracket_counted_lists(words: &mut [Word]) {
    use Word::*;
    for open in 0..words.len() {
        if !matches!(words[open..], [OpenParen, Port(_), ..]) {
            continue;
        }
        let is_listed = |word: &&Word| {
            matches!(word, Port(_) | Link(_) | Slash | Dash | Number(_) | Letter('d'))
        };
        let close = open + 1 + words[open + 1..].iter().take(24).take_while(is_listed).count();
        let is_counted = matches!(words[..open], [.., TimesBefore(_)] | [.., Number(_), By])
            || matches!(words[close..], [_, TimesAfter(_), ..] | [_, By, Number(_), ..]);
        if is_counted && words.get(close) == Some(&CloseParen) {
            (words[open], words[close]) = (Open, Close);
        }
    }
}

/// In `[Serial] AB3CD7 [Ports] DVI` or `AB3CD7 (serial), DVI (ports)`, the bracketed "serial" is a
/// label and not a plate, so it is dropped. The bracketed "ports" shows that this is the style.
fn drop_bracketed_label(words: &mut [Word]) {
    use Word::{Close, CloseParen, Open, OpenParen};
    let find = |words: &[Word], word| {
        words
            .windows(3)
            .position(|it| it == [Open, word, Close] || it == [OpenParen, word, CloseParen])
    };
    if find(words, Word::Ports).is_some()
        && let Some(at) = find(words, Word::Port(Port::Serial))
    {
        let is_number = |at: usize| matches!(words.get(at), Some(Word::Serial(_)));
        if is_number(at + 3) || is_number(at.wrapping_sub(1)) {
            words[at..at + 3].fill(Word::Mark);
        }
    }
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
        "#" => Word::NumberLabel,
        "?" => Word::Question,
        "×" => Word::By,
        "+" | "&" => Word::Link(Link::And),
        "," => Word::Link(Link::Comma),
        ";" | "." | "!" | "|" | "•" => Word::Link(Link::Stop),
        "\n" | "\r" => Word::Link(Link::Line),
        // People tick and cross items off, and what a cross denies must not be counted unremarked.
        _ if text.starts_with(is_cross) => Word::Other,
        _ => Word::Mark,
    }
}

/// The game's labels, and what defusers call them.
pub fn label(word: &str) -> Option<&'static str> {
    Some(match word {
        "bob" => "BOB",
        "car" => "CAR",
        "clr" | "clear" => "CLR",
        "frk" | "freak" | "frick" | "frak" | "fork" => "FRK",
        "frq" | "freq" | "frequency" => "FRQ",
        "ind" => "IND",
        "msa" | "mesa" => "MSA",
        "nll" | "null" => "NLL",
        "nsa" | "nasa" => "NSA",
        "sig" | "signal" => "SIG",
        "snd" | "sound" | "send" | "sand" => "SND",
        "trn" | "train" | "turn" | "tron" => "TRN",
        _ => return None,
    })
}

fn known(word: &str) -> Option<Word> {
    Some(match word {
        "x" | "times" => Word::By,
        "single" => Word::TimesBefore(1),
        "double" | "dual" => Word::Multiple(2),
        "triple" => Word::Multiple(3),
        "quadruple" | "quad" => Word::Multiple(4),
        "once" => Word::TimesAfter(1),
        "twice" => Word::TimesAfter(2),
        "thrice" => Word::TimesAfter(3),
        "port" | "ports" => Word::Ports,
        "plate" | "portplate" => Word::Plate,
        "plates" | "portplates" => Word::Plates,
        "empty" | "blank" => Word::Empty,
        "portless" | "noports" => Word::Portless,
        "none" | "nothing" | "absent" => Word::Nothing,
        "no" | "not" | "non" | "un" | "without" | "neither" | "nor" | "dont" | "doesnt"
        | "isnt" | "arent" | "cant" | "couldnt" | "didnt" => Word::No,
        "or" => Word::Or,
        "yes" => Word::Yes,
        "other" | "others" | "another" | "more" | "else" | "extra" | "modded" => Word::Further,
        "first" | "second" | "third" | "fourth" | "fifth" | "last" | "same" => Word::Ordinal,
        "pair" | "couple" => Word::Pair,
        "all" | "everything" => Word::All,
        "each" | "every" => Word::Each,
        "both" => Word::Both,
        "except" | "minus" | "besides" => Word::Except,
        "wait" | "sorry" | "sry" | "oops" | "whoops" | "actually" | "mean" | "meant" | "rather"
        | "correction" | "scratch" => Word::Oops,
        "indicator" | "indicators" | "inds" => Word::Indicators,
        "lit" => Word::Lit(true),
        "unlit" => Word::Lit(false),
        "on" => Word::Switch(true),
        "off" => Word::Switch(false),
        "read" => Word::Read,
        "orange" | "yellow" | "purple" | "magenta" | "white" | "brown" | "cyan" => {
            Word::Color(None)
        }
        "black" => Word::Black,
        "deck" | "color" | "colour" | "card" | "cards" | "back" | "backs" | "backed" => Word::Deck,
        "sn" | "serialnum" | "serialno" | "serialnumber" => Word::SerialLabel,
        "number" | "num" | "nr" | "code" => Word::NumberLabel,
        "battery" | "batteries" | "batt" | "batts" | "bat" | "bats" | "hold" | "holder"
        | "holders" => Word::Battery,
        "cell" | "cells" => Word::Battery,
        "aa" | "aas" => Word::Cell,
        "widgets" | "timer" | "modules" | "module" | "strikes" | "strike" | "minutes" | "mins"
        | "seconds" | "secs" => Word::Widgets,
        "hidden" => Word::Hidden,
        "edgework" => Word::Edgework,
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
        "and" | "plus" => Word::Link(Link::And),
        "but" | "then" | "also" | "too" | "done" | "next" | "finally" | "lastly" | "comma" => {
            Word::Link(Link::Stop)
        }
        "is" | "are" => Word::Is,
        "in" => Word::In,
        "of" => Word::Of,
        "for" => Word::For,
        "to" => Word::To,
        "an" => Word::An,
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

/// Small talk, and the words that hold a sentence together. None of them changes what a list means.
/// Each must be two typos or more from every port's name, or a mistyped port would pass in silence.
#[rustfmt::skip]
fn is_filler(word: &str) -> bool {
    matches!(
        word,
        "the" | "there" | "theres" | "here" | "heres" | "this" | "that" | "thats" | "which" | "what"
        | "who" | "how" | "it" | "its" | "we" | "our" | "my" | "me" | "im" | "ive" | "you" | "he"
        | "she" | "they" | "them" | "with" | "about" | "any" | "some" | "just" | "only" | "total"
        | "has" | "have" | "having" | "had" | "got" | "get" | "was" | "were" | "be" | "do" | "does"
        | "can" | "could" | "would" | "should" | "says" | "say" | "said" | "saying" | "shows"
        | "reads" | "sees" | "seem" | "looks" | "find" | "found" | "goes" | "go" | "containing"
        | "contains" | "labelled" | "labeled" | "light" | "side" | "top" | "bottom" | "left" | "sign"
        | "little" | "friend" | "defuser" | "someone" | "bacc" | "mod" | "ew" | "need" | "help"
        | "solve" | "tell" | "quick" | "ok" | "okay" | "alright" | "um" | "umm" | "uh" | "uhh" | "erm" | "hmm" | "oh" | "so" | "well"
        | "yeah" | "hi" | "hey" | "hello" | "please" | "plz" | "thanks" | "thank" | "thx" | "ty"
        | "chat" | "guys" | "anyone" | "good" | "like" | "think" | "time" | "very" | "much" | "now" | "lol" | "btw" | "volts" | "debug" | "info" | "utc"
    )
}

/// Words that hold a number. One of six characters may be a serial number, so it is left alone
/// unless it is a counted port.
fn with_digits(word: &str) -> Option<Word> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after = word.trim_start_matches(is_digit);
    let before = word.trim_end_matches(is_digit);
    let leading = number(&word[..word.len() - after.len()]);
    let trailing = number(&word[before.len()..]);
    let port = |name: Option<&str>| port::exact(name.filter(|name| name.len() > 2)?);
    if let Some((port, count)) =
        port(after.strip_prefix('x')).zip(leading).or(port(before.strip_suffix('x')).zip(trailing))
    {
        return Some(Word::CountedPort(port, count));
    }
    let holders = |rest: &str, [start, end]: [&str; 2]| {
        rest.strip_prefix(start).and_then(|rest| number(rest.strip_suffix(end)?)).is_some()
    };
    match (leading, after, before, trailing) {
        _ if word.len() == 6 => None,
        (Some(count), "x", ..) => Some(Word::TimesBefore(count)),
        (Some(count), "pc" | "pcs" | "ea", ..) | (.., "x", Some(count)) => {
            Some(Word::TimesAfter(count))
        }
        (Some(_), "b" | "h" | "aa", ..) => Some(Word::BatteryCount),
        (Some(_), ..) if holders(after, ["b", "h"]) || holders(after, ["in", ""]) => {
            Some(Word::BatteryCount)
        }
        (Some(_), "v" | "am" | "pm", ..) => Some(Word::Filler),
        _ => None,
    }
}
