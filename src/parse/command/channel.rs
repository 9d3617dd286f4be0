//! What a channel holds besides people's words: the service's own replies, the call to a bot, and
//! the lines of Twitch Plays.

use std::borrow::Cow;

use super::{Words, exact};
use crate::bomb::{Outcome, Report};
use crate::chat::Command;
use crate::parse::token::Token;

/// Every reply of the service's holds one of these, and no command does.
const OWN_PHRASES: [&str; 9] = [
    ", then press the deck.",
    "Nothing changed.",
    "Say yes or no.",
    "Say new to start",
    "\nRead as ",
    ". Read as ",
    ", like this: ",
    "so there is no working.",
    "Undo takes the last step back",
];

/// `None` for a reply of the service's. Of a message that quotes one, this is the rest.
pub fn without_own_replies(message: &str) -> Option<Cow<'_, str>> {
    const LONGEST_QUOTING: usize = 4000;
    let is_own = |text: &str| OWN_PHRASES.iter().any(|phrase| text.contains(phrase));
    if message.len() > LONGEST_QUOTING || !is_own(message) {
        return Some(message.into());
    }
    let unquoted: Vec<&str> = message.lines().filter(|line| !line.starts_with('>')).collect();
    Some(unquoted.join("\n")).filter(|rest| !rest.is_empty() && !is_own(rest)).map(Into::into)
}

/// Without what calls the bot: `@solver`, `<@123>`, `/baccarat`, or a `!` or `/` before a command.
pub fn without_address(message: &str) -> &str {
    let mut text = message.trim();
    if text.starts_with('@') || text.starts_with("<@") {
        let end = text.find(|c: char| c.is_whitespace() || c == '>');
        text = end.map_or("", |end| text[end..].trim_start_matches('>').trim_start());
    }
    // `!3` is the id of a module in Twitch Plays.
    let is_call = |rest: &&str| !rest.starts_with(|c: char| c == '/' || c.is_ascii_digit());
    let Some(called) = text.strip_prefix(['!', '/']).filter(is_call) else { return text };
    let (name, rest) = called.split_once(char::is_whitespace).unwrap_or((called, ""));
    let is_ours = ["baccarat", "bac"].iter().any(|ours| name.eq_ignore_ascii_case(ours));
    if is_ours { rest.trim_start() } else { called }
}

/// A command to a module, as in `!3 bet 25 on banker`, or the game's report of a solve or a strike:
/// `someone solved Module 3 (Baccarat)!`, `Module 3 (Baccarat) got a strike!`. Those of any other
/// module are chatter.
pub fn twitch_line(words: Words<'_>) -> Option<Command> {
    if let [bang, id, ..] = words.tokens
        && bang.text == "!"
        && id.glued
        && id.is_digits()
    {
        return Some(
            exact::only_bet(words.part(2..words.tokens.len())).unwrap_or(Command::Chatter),
        );
    }
    let names_module = |tokens: &[Token<'_>]| tokens[0].text == "Module" && tokens[2].text == "(";
    let at = words.tokens.windows(3).position(names_module)?;
    let mut name = words.cursor().ahead(at + 3);
    let outcome = match name.eat("baccarat )") {
        true if words.is(at.checked_sub(1), &["solved"]) => Outcome::Disarmed,
        true if name.eat_any(&["got a strike", "got 2 strikes"]) => Outcome::Lost,
        _ => return Some(Command::Chatter),
    };
    Some(Command::Press(Report { outcome, as_advised: None, seen: None }))
}
