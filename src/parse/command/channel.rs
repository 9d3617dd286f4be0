//! What only a channel has: answers to a question, a module's number, and the service's own replies.

use super::words::after;
use crate::chat::{Answer, Command, Target};
use crate::parse::token::number;

/// Every reply of the service's holds one of these, and no command does.
const OWN_PHRASES: [&str; 7] = [
    ", then press the deck.",
    "Nothing changed.",
    "Say yes or no.",
    "\nRead as ",
    ", like this: ",
    "\nModule ",
    "so there is no working.",
];

pub fn read(message: &str) -> Option<Command> {
    OWN_PHRASES.iter().any(|phrase| message.contains(phrase)).then_some(Command::Chatter)
}

pub fn answer(text: &str) -> Option<Command> {
    let small = |digits: &str| u32::try_from(number(digits)?).ok();
    let words: Vec<String> = text.split_whitespace().map(str::to_ascii_lowercase).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    Some(Command::Answer(match words[..] {
        ["yes" | "y"] => Answer::Yes,
        ["no" | "n"] => Answer::No,
        ["choice", number] => Answer::Choice { number: small(number)?, question: None },
        ["choice", number, "of", "question", question] => {
            Answer::Choice { number: small(number)?, question: Some(small(question)?) }
        }
        [digits] => return small(digits).filter(|count| *count <= 10_000).map(Command::Number),
        _ => return None,
    }))
}

pub fn switch(text: &str) -> Option<Command> {
    Some(Command::Switch(Target::Number(number(after(text, "module")?)?.try_into().ok()?)))
}
