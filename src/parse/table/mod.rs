//! Parses a message at a casino table into a command.
//!
//! The commands are few, and a message is one only if all of it is understood. So money never moves
//! on a guess, and `what a deal` deals nothing.

mod bet;
mod shoe;
#[cfg(test)]
mod tests;

use super::command::without_address;
use super::markup::Plain;
use super::noun::amount;
use super::token::{Cursor, Token, tokens_within};
use crate::table::{TableCommand, TableQuery, Unclear};

/// A bet on every area of the largest table has fewer tokens than this.
const MAX_TOKENS: usize = 200;

const OPENERS: [&str; 6] = ["ok", "okay", "please", "pls", ",", "\""];
const CLOSERS: [&str; 11] =
    ["please", "pls", "plz", "thanks", "thx", "ty", ".", ",", "!", "\"", "❤"];

#[rustfmt::skip]
const COMMANDS: [(&[&str], TableCommand); 5] = [
    (&["same again", "same as before", "same as last time", "same bets", "same bet", "same", "rebet"], TableCommand::Same),
    (&["clear my bets", "clear my bet", "clear bets", "clear bet", "clear", "cancel my bet", "cancel bet"], TableCommand::Clear),
    (&["deal the cards", "deal now", "deal"], TableCommand::Deal),
    (&["no insurance", "no", "n", "nope", "pass", "decline"], TableCommand::No),
    (&["yes", "y", "yeah", "yep"], TableCommand::Yes),
];

const QUERIES: [(&[&str], TableQuery); 6] = [
    (&["status", "bets", "table"], TableQuery::Status),
    (&["roads", "road", "big road"], TableQuery::Roads),
    (&["odds"], TableQuery::Odds),
    (&["standings", "leaderboard", "balance"], TableQuery::Standings),
    (&["rules", "limits"], TableQuery::Rules),
    (&["help", "commands"], TableQuery::Help),
];

pub fn read(message: &str) -> TableCommand {
    let Ok(text) = Plain::bounded(without_address(message)) else { return TableCommand::Chatter };
    let Ok(tokens) = tokens_within(text.trim(), MAX_TOKENS) else { return TableCommand::Chatter };
    let mut cursor = Cursor::new(trim_end(&tokens, &CLOSERS));
    cursor.skip(&OPENERS);

    // A query may end in a question mark. After anything else, one makes it no command.
    let question = Cursor::new(trim_end(&cursor, &["?"]));
    if let Some((_, query)) = QUERIES.iter().find(|(phrases, _)| is_one_of(question, phrases)) {
        return TableCommand::Ask(*query);
    }
    if let Some((_, command)) = COMMANDS.into_iter().find(|it| is_one_of(cursor, it.0)) {
        return command;
    }
    if cursor.eat("new shoe") {
        return shoe::read(cursor);
    }
    if cursor.eat_any(&["insure", "insurance"]) {
        cursor.skip(&["for", ":"]);
        let is_attempt = cursor.iter().filter(|token| token.is_word()).count() <= 1
            || cursor.iter().take(2).any(Token::is_digits);
        return match only_amount(cursor) {
            Some(stake) => TableCommand::Insure(stake),
            None if is_attempt => TableCommand::Unclear(Unclear::Insurance),
            None => TableCommand::Chatter,
        };
    }
    // `Banker!` is a cheer, where `banker` may be a bet that lacks its amount.
    if cursor.len() == 1 && text.contains('!') && bet::is_area(cursor) {
        return TableCommand::Chatter;
    }
    if only_amount(cursor).is_some() { TableCommand::Yes } else { bet::read(cursor) }
}

/// Strips any number of these words and marks from the end.
fn trim_end<'a>(mut tokens: &'a [Token<'a>], words: &[&str]) -> &'a [Token<'a>] {
    while let [rest @ .., last] = tokens
        && words.contains(&last.lower().as_str())
    {
        tokens = rest;
    }
    tokens
}

/// Whether all that is left is one of the phrases, of which the longer ones must come first.
fn is_one_of(mut cursor: Cursor<'_>, phrases: &[&str]) -> bool {
    cursor.eat_any(phrases) && cursor.is_empty()
}

fn only_amount(mut cursor: Cursor<'_>) -> Option<u32> {
    cursor.eat("$");
    let dollars = amount::read(&mut cursor)?;
    cursor.eat_any(&["$", "dollars"]);
    cursor.is_empty().then(|| amount::saturated(dollars))
}
