//! The documented commands. Each is read only if every word of the message belongs to it.

use super::phrases::{ADVISED_BET, AGAIN, ANOTHER, BET, FIX, HELP, LINKS, NEW, OWN_BET, UNDO, WHY};
use super::{Words, cards, deck, inputs};
use crate::bomb::{Outcome, Report, Setup};
use crate::chat::{Command, Edit, ModuleName, Query, QuestionAnswer, Shared};
use crate::game::{Area, Bets, MAX_STAKE, Side};
use crate::parse::noun::{amount, color, outcome, side};
use crate::parse::report::seen_in_text;
use crate::parse::token::Cursor;

pub fn read(words: Words<'_>) -> Option<Command> {
    [answer, switch, limit, query, verb, bet]
        .iter()
        .find_map(|read| whole(words, *read))
        .or_else(|| deck::read(words))
        .or_else(|| press(words))
        .or_else(|| {
            inputs::after_verb(words.after(&ANOTHER)?)
                .map(|draft| Command::Another(draft, Shared::default()))
        })
        .or_else(|| inputs::after_verb(words.after(&NEW)?).map(Command::New))
        .or_else(|| cards::alone(words))
}

/// What `read` finds, if it leaves no word over.
fn whole(words: Words<'_>, read: fn(&mut Cursor<'_>) -> Option<Command>) -> Option<Command> {
    let mut cursor = words.cursor();
    read(&mut cursor).filter(|_| words.rest(cursor).is_blank())
}

fn number(cursor: &mut Cursor<'_>) -> Option<u32> {
    cursor.skip(&["#", "$"]);
    if cursor.eat("zero") { Some(0) } else { amount::read(cursor)?.try_into().ok() }
}

fn answer(cursor: &mut Cursor<'_>) -> Option<Command> {
    Some(if cursor.eat_any(&["yes", "y"]) {
        Command::Answer(QuestionAnswer::Yes)
    } else if cursor.eat_any(&["no", "n"]) {
        Command::Answer(QuestionAnswer::No)
    } else if cursor.eat("choice") {
        let choice = number(cursor)?;
        let question = if cursor.eat("of question") { Some(number(cursor)?) } else { None };
        Command::Answer(QuestionAnswer::Choice { number: choice, question })
    } else {
        Command::Number(number(cursor).filter(|count| *count <= Setup::MAX_SOLVED)?)
    })
}

/// `module 1`, `the first one`, `the blue one`
fn switch(cursor: &mut Cursor<'_>) -> Option<Command> {
    if cursor.eat("module") {
        return Some(Command::Switch(ModuleName::Number(number(cursor)?)));
    }
    cursor.eat("the").then_some(())?;
    let number = amount::ordinal(&cursor.word(0)).inspect(|_| cursor.advance(1));
    let target =
        number.map(ModuleName::Number).or_else(|| color::read(cursor).map(ModuleName::Color))?;
    cursor.eat_any(&["one", "module"]).then_some(Command::Switch(target))
}

/// `min 50`, `maximum is $5,000`
fn limit(cursor: &mut Cursor<'_>) -> Option<Command> {
    let is_min = cursor.eat_any(&["min", "minimum"]);
    (is_min || cursor.eat_any(&["max", "maximum"])).then_some(())?;
    cursor.skip(&["is", ":", "="]);
    let dollars = Some(number(cursor)?);
    let (min, max) = if is_min { (dollars, None) } else { (None, dollars) };
    Some(Command::Edit(Edit::Limits { min, max, was: None }))
}

fn query(cursor: &mut Cursor<'_>) -> Option<Command> {
    let queries = [
        (&WHY[..], Query::Why),
        (&AGAIN, Query::Again),
        (&HELP, Query::Help),
        (&["?"], Query::Help),
    ];
    let (_, query) = queries.into_iter().find(|(phrases, _)| cursor.eat_any(phrases))?;
    cursor.skip(&["?"]);
    Some(Command::Ask(query))
}

fn verb(cursor: &mut Cursor<'_>) -> Option<Command> {
    if cursor.eat_any(&UNDO) {
        return Some(Command::Undo);
    }
    cursor.eat_any(&FIX).then(|| Some(Command::Fix(number(cursor)? as usize)))?
}

/// `i bet 25 on banker, 5 on tie`
fn bet(cursor: &mut Cursor<'_>) -> Option<Command> {
    cursor.eat_any(&BET).then(|| stakes(cursor).map(Command::Bet))?
}

/// The same where nothing else may be.
pub fn only_bet(words: Words<'_>) -> Option<Command> {
    whole(words, bet)
}

/// One or more stakes, as in `$25 on banker and 5 on player pair`.
pub fn stakes(cursor: &mut Cursor<'_>) -> Option<Bets> {
    let stake = |cursor: &mut Cursor<'_>| {
        cursor.skip(&[",", "and"]);
        let dollars = number(cursor).filter(|dollars| (1..=MAX_STAKE).contains(dollars))?;
        cursor.skip(&["$", "dollars", "on", "the"]);
        let area = match side::read(cursor) {
            Some(Side::Player) if cursor.eat("pair") => Area::PlayerPair,
            Some(Side::Banker) if cursor.eat("pair") => Area::BankerPair,
            Some(side) => side.into(),
            None => cursor.eat("tie").then_some(Area::Tie)?,
        };
        Some((area, dollars))
    };
    let mut bets = Bets::default();
    while let Some(((area, dollars), length)) =
        cursor.peek(stake).filter(|((area, _), _)| bets.on(*area) == 0)
    {
        bets = bets.with(area, dollars);
        cursor.advance(length);
    }
    (bets != Bets::default()).then_some(bets)
}

/// An outcome, with any of the cards seen and whose bet it was.
fn press(words: Words<'_>) -> Option<Command> {
    let mut cursor = words.cursor();
    let outcome = outcome::read(&mut cursor)?;
    let (mut rest, mut as_advised) = (words.rest(cursor).trimmed(), None);
    loop {
        let either_end = |phrases: &[&str]| rest.after(phrases).or_else(|| rest.before(phrases));
        if let Some(others) = either_end(&OWN_BET) {
            (as_advised, rest) = (Some(false), others);
        } else if let Some(others) = either_end(&ADVISED_BET) {
            (as_advised, rest) = (Some(true), others);
        } else if let Some(others) = either_end(&LINKS) {
            rest = others;
        } else {
            break;
        }
    }
    let press = |seen| Command::Press(Report { outcome, as_advised, seen });
    if rest.is_blank() {
        return Some(press(None));
    }
    if outcome == Outcome::Refused || cards::is_question(rest) {
        return None;
    }
    match seen_in_text(rest.as_str()) {
        Ok(seen) => Some(press(Some(seen))),
        Err(doubt) => {
            cards::are_mistyped(rest).then(|| Command::Unreadable(cards::not_taken(doubt)))
        }
    }
}
