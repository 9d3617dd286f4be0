//! A message that may hold inputs: a bomb's whole edgework, bare inputs, or else a sentence.

use super::phrases::{AROUND_INPUTS, CORRECTING, MORE};
use super::{Words, sentence};
use crate::bomb::{Draft, NoteKind, Port, Ports};
use crate::chat::{Clarity, Command, Edit, Guess, Inputs};
use crate::parse::line::{self, Reading};
use crate::parse::noun::placard::is_placard_word;
use crate::parse::noun::{Mention, Noun, mentions};
use crate::parse::{Choice, Doubt, edgework};

/// With one of these, a single port or indicator is no chatter.
const EDGEWORK_NOUNS: [&str; 5] = ["port", "ports", "indicator", "indicators", "["];

/// How likely the first of a doubt's choices is taken to be, which is too little to act on.
const FIRST_CHOICE: f32 = 0.6;

/// A text that is too long to be anything but a bomb's edgework or its log.
pub fn pasted(text: &str) -> Command {
    let reading = line::read(text);
    match reading.doubts.refusal() {
        Some(refusal) => Command::Unreadable(refusal.clone().into()),
        None if has_edgework(&reading.draft)
            || !reading.is_empty() && !reading.has_unknown_words() =>
        {
            taken(reading, Clarity::Clear, false)
        }
        None => Command::Chatter,
    }
}

pub fn read(whole: Words<'_>) -> Command {
    let words = whole.without_fillers();
    let (more, just) = (words.after(&MORE), words.after(&["just"]));
    let words = more.or(just).unwrap_or(words);
    if words.as_str().eq_ignore_ascii_case("none") {
        let draft = Draft { ports: Some(Ports::default()), ..Draft::default() };
        return Command::Inputs(Inputs {
            draft,
            clarity: Clarity::MaybeChatter,
            adds_indicators: false,
        });
    }
    let nouns = mentions(words.tokens);
    let mut reading = line::read(words.as_str());
    let Draft { serial, ports, limits, color, .. } = reading.draft;
    let is_bare = is_bare(words, &nouns);
    // In a sentence about the serial number, the word "serial" is no port.
    let only_serial_port = ports.is_some_and(|it| it.total() == 1 && it.count(Port::Serial) == 1);
    if only_serial_port
        && serial.is_some()
        && limits.is_none()
        && !is_bare
        && !words.has(&["port", "ports", "plate"])
    {
        reading.draft.ports = None;
        return sentence::read(whole.trimmed(), reading);
    }
    let is_bomb = has_edgework(&reading.draft) && !words.as_str().ends_with('?');
    let is_spelled_serial = serial
        .is_some_and(|it| nouns.iter().all(|noun| noun.noun != Noun::Serial(it)))
        && ports.is_none();
    let is_correction = whole.has(&CORRECTING) && (ports.is_some() || serial.is_some());
    // `just 1 dvi` may recount one port, and `also` before a doubtful count is for the classifier.
    let is_recount = just.is_some() && nouns.iter().any(|it| matches!(it.noun, Noun::Amount(_)));
    let is_plain = (is_spelled_serial || is_bare && !is_recount) && !reading.has_unknown_words();
    if !is_bomb && (!is_plain || is_correction && more.is_none() && just.is_none()) {
        return sentence::read(whole.trimmed(), reading);
    }

    let names_no_bob = !words.has(&["bob", "no", "none"]);
    let is_labelled = words.has(&["serial"]);
    let is_clear = is_bomb
        || serial.is_some() && (is_labelled || !reading.draft.has_note(NoteKind::UnusualSerial))
        || limits.is_some()
        || ports.is_some_and(|ports| ports.total() > 1)
        || words.has(&EDGEWORK_NOUNS)
        || words.has(&["bob"]) && words.has(&["lit", "unlit"])
        || more.or(just).is_some();
    if let Some(refusal) = reading.doubts.refusal() {
        // Two numbers alone, as in `10/10`, are more often chatter than mistaken limits, and a run of
        // colors is another module's.
        let is_color_run =
            nouns.len() > 2 && nouns.iter().all(|it| matches!(it.noun, Noun::Color(_)));
        let is_meant = !is_color_run
            && words.tokens.iter().any(|it| it.text == "-" || it.is_word() && !it.is_digits());
        return if is_meant {
            mended(words.as_str(), refusal, names_no_bob)
        } else {
            Command::Chatter
        };
    }
    if reading.is_empty() || reading.has_doubtful_serial() && !is_labelled {
        return sentence::read(whole.trimmed(), Reading::default());
    }
    match ports {
        Some(ports) if more.is_some() && serial.is_none() => {
            let others = Draft { limits, color, lit: reading.draft.lit, ..Draft::default() };
            let others =
                Inputs { draft: others, clarity: Clarity::Clear, adds_indicators: names_no_bob };
            let others = (others.draft != Draft::default()).then_some(Command::Inputs(others));
            Command::several([Command::Edit(Edit::AddPorts(ports))].into_iter().chain(others))
        }
        _ => taken(
            reading,
            if is_clear { Clarity::Clear } else { Clarity::MaybeChatter },
            names_no_bob,
        ),
    }
}

/// The inputs that may follow `new` or `another`. `None` if other words stand among them.
pub fn after_verb(words: Words<'_>) -> Option<Draft> {
    if words.is_blank() {
        return Some(Draft::default());
    }
    let reading = line::read(words.as_str());
    let is_sound = reading.doubts.refusal().is_none() && !reading.has_doubtful_serial();
    let Draft { serial, limits, color, .. } = reading.draft;
    // `new deck, red` and `new table, 5-200` are about this bomb.
    let is_clear = is_bare(words, &mentions(words.tokens))
        && !words.is(0, &["deck", "color", "colour", "table", "baccarat"])
        && (serial.is_some() || limits.is_some() || color.is_some());
    (is_sound && (has_edgework(&reading.draft) || is_clear)).then_some(reading.draft)
}

fn has_edgework(draft: &Draft) -> bool {
    draft.serial.is_some() && draft.ports.is_some()
}

/// Whether the words are nouns and their labels, and nothing that could change what they mean.
fn is_bare(words: Words<'_>, nouns: &[Mention]) -> bool {
    let mut cursor = words.cursor();
    while let Some(token) = cursor.first() {
        let (at, word) = (words.tokens.len() - cursor.len(), token.lower());
        let is_count = word.trim_matches('x').bytes().all(|byte| byte.is_ascii_digit());
        let is_label =
            edgework::label(&word).is_some() || words.is(at.checked_sub(1), &["lit", "unlit"]);
        if let Some(noun) =
            nouns.iter().find(|noun| noun.tokens.start == at && !matches!(noun.noun, Noun::Side(_)))
        {
            cursor.advance(noun.tokens.len());
        } else if !token.is_word()
            && (matches!(token.text, "?" | ">" | "=") || at == 0 && token.text == "-")
        {
            return false;
        } else if !token.is_word()
            || !word.is_empty() && is_count
            || is_label
            || is_placard_word(&word)
        {
            cursor.advance(1);
        } else if !cursor.eat_any(&AROUND_INPUTS) {
            return words.has(&["["]);
        }
    }
    true
}

/// `names_no_bob` is whether the words leave BOB and the other indicators as they were.
fn taken(reading: Reading, clarity: Clarity, names_no_bob: bool) -> Command {
    let clarity = if reading.has_unknown_words() { Clarity::HasUnknownWords } else { clarity };
    let adds_indicators = names_no_bob && !reading.draft.pasted;
    Command::Inputs(Inputs { draft: reading.draft, clarity, adds_indicators })
}

/// Asks about each reading that a refusal's choices give, or else says what is wrong.
fn mended(text: &str, refusal: &Doubt, names_no_bob: bool) -> Command {
    const MOST_FURTHER_DOUBTS: usize = 2;
    let reading_with = |choice: &Choice| {
        let mut text = replaced(text, refusal, choice)?;
        for _ in 0..=MOST_FURTHER_DOUBTS {
            let reading = line::read(&text);
            let Some(next) = reading.doubts.refusal() else { return Some(reading) };
            text = replaced(&text, next, next.choices.first()?)?;
        }
        None
    };
    let readings =
        refusal.choices.iter().take(3).filter_map(reading_with).filter(|it| !it.is_empty());
    let guess = |(reading, rank): (Reading, u8)| Guess {
        command: taken(reading, Clarity::Clear, names_no_bob),
        probability: FIRST_CHOICE / f32::from(rank).powi(3),
    };
    match readings.zip(1..).map(guess).collect::<Vec<_>>() {
        guesses if guesses.is_empty() => Command::Unreadable(refusal.clone().into()),
        guesses => Command::Guesses(guesses),
    }
}

fn replaced(text: &str, doubt: &Doubt, choice: &Choice) -> Option<String> {
    let span = doubt.span.as_ref()?;
    Some(
        text.chars()
            .take(span.start)
            .chain(choice.text.chars())
            .chain(text.chars().skip(span.end))
            .collect(),
    )
}
