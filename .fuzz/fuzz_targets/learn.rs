//! A game's log, and a learner's working.

use baccarat_solver::bomb::learn::{Level, Marks, Practice, Review};
use baccarat_solver::http::request::Value;
use baccarat_solver::http::request::working::WORKING;
use baccarat_solver::parse::log::{LogError, LogReader};
use baccarat_solver::wording::learn;

use crate::{check, check_short};

const STEPS: [&str; 10] = [
    "letter",
    "digit",
    "first_card_index",
    "column",
    "multiplier",
    "card_indexes",
    "cards",
    "totals",
    "winner",
    "bets",
];

const DECK: &str = "[Baccarat #1] Table limits are $25 to $5000
[Baccarat #1] Creating new deck at 0 solves, color is Red
[Baccarat #1] Index of first card is 29
[Baccarat #1] Successor multiplier is 31
";

pub fn feed(bytes: &[u8]) {
    assert_eq!(review(bytes, usize::MAX), review(bytes, 3));
    // Few inputs would hit on the module's tag by chance.
    let lines =
        bytes.split(|byte| *byte == b'\n').map(|line| [b"[Baccarat #1] ", line, b"\n"].concat());
    let _ = review(&DECK.bytes().chain(lines.flatten()).collect::<Vec<_>>(), usize::MAX);
    if let Ok(text) = str::from_utf8(bytes) {
        mark(text);
    }
}

fn review(log: &[u8], piece: usize) -> Result<String, LogError> {
    let mut reader = LogReader::new(encoding_rs::UTF_8);
    log.chunks(piece).try_for_each(|piece| reader.feed(piece))?;
    let review = Review::of(reader.finish()?);
    for module in review.bombs.iter().flat_map(|bomb| bomb.modules()) {
        module.presses().iter().for_each(|press| drop(learn::press(press)));
    }
    let message = learn::review_message(&review);
    check(&message);
    Ok(message)
}

/// The text's length picks the bomb.
fn mark(text: &str) {
    let practice = Practice::deal(text.len() as u64, Level::ALL[text.len() % Level::ALL.len()]);
    let setup = practice.setup();
    let deck = (0..practice.rounds_played()).fold(setup.deck(), |deck, _| deck.play().after);
    let each = STEPS.map(|step| Value::Object(vec![(step.into(), Value::Text(text.into()))]));
    for working in each.into_iter().chain(Value::parse(text)).flat_map(|value| WORKING.read(value))
    {
        let marks = Marks::of(&working, setup, deck);
        check_short(&learn::marks_message(&marks, setup, deck, &[]));
        marks.first_wrong.iter().for_each(|wrong| drop(learn::correction(wrong, setup, deck)));
    }
}
