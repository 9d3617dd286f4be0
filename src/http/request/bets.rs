//! The field `bets`: `{"banker": 25}`, chips from the bottom up, `{"banker": [25, 5]}`, or words.

use super::scalar::{text, whole};
use super::{ConstReader, Fields, ParseResult, Shape, Value};
use crate::bomb::{CHIPS, Placement};
use crate::casino::{CasinoArea, CasinoBets, HouseRules};
use crate::game::{Area, Bets, MAX_STAKE};
use crate::parse::bets::{BetsError, casino_names, command};
use crate::parse::text::{excerpt, is_named, nearest, quote};
use crate::wording::casino::refusal;

pub const WANTED: &str = "dollars for each area, or a command such as: bet 25 on banker, 5 on tie";

pub const PLACEMENT: ConstReader<Placement> = Shape::Named {
    name: "BetsInput",
    about: "Dollars for each area, or a Twitch command such as `bet 25 on banker, 5 on tie`.",
    shape: &Shape::OneOf(&[
        Shape::Text,
        Shape::Named {
            name: "StakesByArea",
            about: "What lies on each of the module's areas.",
            shape: &Shape::Object(|| Fields::described(stacks)),
        },
    ]),
}
.read_by(placement);

pub const CASINO_BETS: ConstReader<TypedBets> = Shape::Named {
    name: "CasinoBetsInput",
    about: "Dollars for each area and side bet, or words such as `25 on banker, 5 on dragon 7`.",
    shape: &Shape::OneOf(&[
        Shape::Text,
        Shape::Named {
            name: "CasinoStakesByArea",
            about: "What lies on each area and side bet, by its name.",
            shape: &Shape::Map(&STAKE),
        },
    ]),
}
.read_by(typed_bets);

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

fn placement(value: Value<'_>) -> ParseResult<Placement> {
    let stacks = match value {
        Value::Object(entries) => Fields::nested(entries, |fields| Some(stacks(fields)))?,
        value => {
            let stakes =
                in_words(&text(value, WANTED)?, &Area::ALL.map(|area| (area.name(), area)))?;
            let one_chip = |(area, dollars)| (area, Stack { dollars, misstacked: false });
            stakes.into_iter().map(one_chip).collect()
        }
    };
    Ok(Placement {
        bets: stacks
            .iter()
            .fold(Bets::default(), |bets, (on, stack)| bets.with(*on, stack.dollars)),
        misstacked: stacks.iter().any(|(_, stack)| stack.misstacked),
    })
}

fn stacks(fields: &mut Fields<'_>) -> Vec<(Area, Stack)> {
    let on = |area: Area| Some((area, fields.optional(area.name(), STAKE.read_by(stack))?));
    Area::ALL.into_iter().filter_map(on).collect()
}

/// A casino's bets as they were sent. What the names mean depends on the table's rules, which a
/// shoe gives only once it is loaded.
#[derive(Clone, Debug)]
pub enum TypedBets {
    Words(String),
    ByName(Vec<(String, u32)>),
}

impl Default for TypedBets {
    fn default() -> Self {
        Self::ByName(Vec::new())
    }
}

fn typed_bets(value: Value<'_>) -> ParseResult<TypedBets> {
    let Value::Object(entries) = value else {
        return Ok(TypedBets::Words(text(value, WANTED)?.into()));
    };
    Fields::check_count(entries.len())?;
    let given = entries.into_iter().filter(|(_, stake)| !stake.is_absent());
    let stakes = given.map(|(name, stake)| match stack(stake) {
        Ok(stack) => Ok((name.into(), stack.dollars)),
        Err(why) => Err(format!("{}: {why}", excerpt(&name))),
    });
    stakes.collect::<ParseResult<_>>().map(TypedBets::ByName)
}

impl TypedBets {
    /// The bets that these are at a table with these `rules`. The table has yet to take them.
    pub fn at(&self, rules: &HouseRules) -> ParseResult<CasinoBets> {
        let names = casino_names(rules);
        let stakes = match self {
            Self::Words(text) => in_words(text, &names)?,
            Self::ByName(typed) => by_name(typed, &names)?,
        };
        CasinoBets::new(stakes).map_err(refusal::bet)
    }
}

fn by_name(
    typed: &[(String, u32)],
    names: &[(String, CasinoArea)],
) -> ParseResult<Vec<(CasinoArea, u32)>> {
    let mut stakes = Vec::new();
    for (typed, dollars) in typed {
        let exact = names.iter().find(|(name, _)| name == typed);
        let named = exact.or_else(|| names.iter().find(|(name, _)| is_named(typed, name)));
        let (_, area) = named.ok_or_else(|| explain(BetsError::NotAnArea(typed.clone()), names))?;
        if stakes.iter().any(|(other, stake)| other == area && stake != dollars) {
            return Err(explain(BetsError::NamedTwice(*area), names));
        }
        stakes.push((*area, *dollars));
    }
    Ok(stakes)
}

fn in_words<A: Copy + PartialEq>(
    text: &str,
    names: &[(impl AsRef<str>, A)],
) -> ParseResult<Vec<(A, u32)>> {
    let stakes = command(text, names).map_err(|error| explain(error, names))?;
    stakes.into_iter().map(|(area, dollars)| Ok((area, stake(dollars)?))).collect()
}

fn explain<A: PartialEq>(error: BetsError<A>, names: &[(impl AsRef<str>, A)]) -> String {
    let name_of = |area: &A| names.iter().find(|(_, it)| it == area).map_or("", |it| it.0.as_ref());
    match error {
        BetsError::NotDollars(typed) => {
            format!("{} is not in whole dollars. Give {WANTED}.", quote(&typed))
        }
        BetsError::NoArea => format!("An amount has no area. Give {WANTED}."),
        BetsError::NamedTwice(area) => {
            format!("{} is named twice. Give one amount for it.", name_of(&area))
        }
        BetsError::NotAnArea(typed) => {
            let advice = match nearest(&typed, names.iter().map(|(name, _)| name.as_ref())) {
                Some(guess) => format!("Did you mean {guess}?"),
                None => {
                    let main = Area::ALL.map(Area::name).join(", ");
                    let has_side_bets = names.len() > Area::ALL.len();
                    let others = if has_side_bets { ", and the table's side bets" } else { "" };
                    format!("The areas are {main}{others}.")
                }
            };
            format!("{} is not an area. {advice}", quote(&typed))
        }
    }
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
