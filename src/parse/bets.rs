//! Bets: `{"banker": 25}`, chips from the bottom up, `{"banker": [25, 5]}`, or a Twitch command.

use super::noun::amount::in_digits as amount;
use super::text::{is_named, nearest, quote};
use super::token::{Token, tokens};
use crate::bomb::{CHIPS, Placement};
use crate::casino::CasinoBets;
use crate::game::{Area, Bets, ByArea, CasinoArea, MAX_STAKE};
use crate::http::request::scalar::{text, whole};
use crate::http::request::{Fields, Notation, ParseResult, Shape, Value};

pub const WANTED: &str = "dollars for each area, or a command such as: bet 25 on banker, 5 on tie";

pub const PLACEMENT: Notation<Placement> = Shape::Named {
    name: "BetsInput",
    about: "Dollars for each area, or a Twitch command such as `bet 25 on banker, 5 on tie`.",
    shape: &Shape::OneOf(&[
        Shape::Text,
        Shape::Named {
            name: "StakesByArea",
            about: "What lies on each of the module's areas.",
            shape: &Shape::Object(|| Fields::described(|fields| stacks(fields, &module_areas()))),
        },
    ]),
}
.read_by(placement);

pub const CASINO_BETS: Notation<CasinoBets> = Shape::Named {
    name: "CasinoBetsInput",
    about: "Dollars for each area and side bet, or words such as `25 on banker, 5 on dragon 7`.",
    shape: &Shape::OneOf(&[
        Shape::Text,
        Shape::Named {
            name: "CasinoStakesByArea",
            about: "What lies on each area and side bet.",
            shape: &Shape::Object(|| Fields::described(|fields| stacks(fields, &casino_areas()))),
        },
    ]),
}
.read_by(casino_bets);

const DOLLARS: Shape = Shape::Whole { min: 0, max: MAX_STAKE as u64 };
const STAKE: Shape = Shape::Named {
    name: "Stake",
    about: "Whole dollars, or the chips from the bottom up.",
    shape: &Shape::OneOf(&[DOLLARS, Shape::List(&DOLLARS)]),
};

/// The chips on one area.
#[derive(Clone, Copy)]
struct Stack {
    dollars: u32,
    /// A larger chip lies on a smaller one.
    misstacked: bool,
}

fn module_areas() -> [CasinoArea; Area::ALL.len()] {
    Area::ALL.map(CasinoArea::Main)
}

fn casino_areas() -> Vec<CasinoArea> {
    CasinoArea::all().collect()
}

fn placement(value: Value<'_>) -> ParseResult<Placement> {
    let stacks = felt(value, &module_areas())?;
    let dollars = |area| stacks.get(area).map_or(0, |stack| stack.dollars);
    Ok(Placement {
        bets: Area::ALL.into_iter().fold(Bets::default(), |bets, on| bets.with(on, dollars(on))),
        misstacked: stacks.iter().any(|(_, stack)| stack.misstacked),
    })
}

fn casino_bets(value: Value<'_>) -> ParseResult<CasinoBets> {
    Ok(felt(value, &casino_areas())?.iter().map(|(area, stack)| (area, stack.dollars)).collect())
}

fn felt(value: Value<'_>, areas: &[CasinoArea]) -> ParseResult<ByArea<Stack>> {
    match value {
        Value::Object(entries) => Fields::nested(entries, |fields| Some(stacks(fields, areas))),
        value => command(&text(value, WANTED)?, areas),
    }
}

fn stacks(fields: &mut Fields<'_>, areas: &[CasinoArea]) -> ByArea<Stack> {
    let on = |area: CasinoArea| Some((area, fields.optional(area.name(), STAKE.read_by(stack))?));
    areas.iter().copied().filter_map(on).collect()
}

fn stack(value: Value<'_>) -> ParseResult<Stack> {
    let dollars = |value| whole(0..=MAX_STAKE).read(value);
    let Value::List(chips) = value else {
        return Ok(Stack { dollars: dollars(value)?, misstacked: false });
    };
    let chips: Vec<u32> = chips.into_iter().map(dollars).collect::<ParseResult<_>>()?;
    if let Some(odd) = chips.iter().find(|chip| !CHIPS.contains(chip)) {
        let known = CHIPS.map(|chip| chip.to_string()).join(", ");
        return Err(format!("There is no ${odd} chip. The chips are {known}."));
    }
    Ok(Stack {
        dollars: stake(chips.iter().copied().map(u64::from).sum())?,
        misstacked: !chips.is_sorted_by(|below, above| below >= above),
    })
}

fn stake(dollars: u64) -> ParseResult<u32> {
    let stake = u32::try_from(dollars).ok().filter(|dollars| *dollars <= MAX_STAKE);
    stake.ok_or_else(|| format!("An area takes at most ${MAX_STAKE}."))
}

/// `!7 bet $25 on banker, 5 on player pair`, where the module's id, "bet" and "on" are optional.
fn command(text: &str, areas: &[CasinoArea]) -> ParseResult<ByArea<Stack>> {
    let tokens = tokens(text);
    let mut rest = match &tokens[..] {
        [bang, id, rest @ ..] if bang.text == "!" && id.glued => rest,
        all => all,
    };
    let mut stacks = ByArea::<Stack>::default();
    loop {
        rest = skip(rest, &["bet", "and", ",", ";", "$", ".", "`", "\"", "'", "\r", "\n"]);
        let Some(first) = rest.first() else { return Ok(stacks) };
        let (dollars, used) = amount(rest, false).ok_or_else(|| {
            format!("{} is not in whole dollars. Give {WANTED}.", quote(first.text))
        })?;
        rest = skip(&rest[used..], &["$", "dollars", "on", "the"]);
        let (area, used) = area(rest, areas)?;
        if stacks.get(area).is_some_and(|stack| stack.dollars > 0) {
            return Err(format!("{} is named twice. Give one amount for it.", area.name()));
        }
        stacks.set(area, Some(Stack { dollars: stake(dollars)?, misstacked: false }));
        rest = &rest[used..];
    }
}

fn skip<'t, 'a>(tokens: &'t [Token<'a>], words: &[&str]) -> &'t [Token<'a>] {
    let skipped = tokens.iter().take_while(|token| words.contains(&token.lower().as_str())).count();
    &tokens[skipped..]
}

/// The longest name of an area that `tokens` start with.
fn area(tokens: &[Token<'_>], areas: &[CasinoArea]) -> ParseResult<(CasinoArea, usize)> {
    let named = |length: usize| {
        let words = tokens.get(..length).filter(|words| words[length - 1].is_word())?;
        let typed: String = words.iter().map(|token| token.text).collect();
        Some((areas.iter().copied().find(|area| is_named(&typed, area.name()))?, length))
    };
    (1..=3).rev().find_map(named).ok_or_else(|| match tokens.first() {
        Some(token) => {
            let names = || areas.iter().map(|area| area.name());
            let advice = match nearest(token.text, names()) {
                Some(guess) => format!("Did you mean {guess}?"),
                None => format!("The areas are {}.", names().collect::<Vec<_>>().join(", ")),
            };
            format!("{} is not an area. {advice}", quote(token.text))
        }
        None => format!("An amount has no area. Give {WANTED}."),
    })
}
