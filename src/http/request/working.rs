//! The `working` field: a learner's answers, as they would write them down.

use super::scalar::{choice, each_text, text, whole};
use super::{ConstReader, Fields, ParseResult, Shape, Value, bets, cards};
use crate::bomb::Column;
use crate::bomb::learn::{Cards, Letter, Working};
use crate::game::{Card, Winner};
use crate::parse::noun::side::{WINNERS, by_hand};
use crate::parse::noun::{alone, port};
use crate::parse::text::{clean, quote, without_full_stop};
use crate::parse::token::{Token, number, tokens};

/// Far past any right answer, since a sum that was not wrapped is to be marked and not refused.
const LARGEST: u32 = 99_999;
const NUMBER: Shape = Shape::Whole { min: 0, max: LARGEST as u64 };
const NUMBER_OR_TEXT: Shape = Shape::OneOf(&[NUMBER, Shape::Text]);
/// The most cards in a round.
const MOST_CARDS: usize = 6;

pub const WORKING: ConstReader<Working> = Shape::Named {
    name: "Working",
    about: "A learner's answers to any of the manual's steps, and to at least one.",
    shape: &Shape::Object(|| Fields::described(steps)),
}
.read_by(working);

fn working(value: Value<'_>) -> ParseResult<Working> {
    let working = match value {
        Value::Object(entries) => Fields::nested(entries, steps)?,
        _ => Working::default(),
    };
    if working == Working::default() {
        let names: Vec<&str> = Fields::described(steps).iter().map(|field| field.name).collect();
        return Err(format!("Give an object with one or more of {}.", names.join(", ")));
    }
    Ok(working)
}

fn steps(fields: &mut Fields<'_>) -> Option<Working> {
    const INDEXES: Shape = Shape::OneOf(&[Shape::Text, Shape::List(&NUMBER)]);
    const CARDS: Shape = Shape::OneOf(&[
        Shape::Text,
        Shape::List(&Shape::Text),
        Shape::Named {
            name: "WorkedHands",
            about: "Each hand's cards.",
            shape: &Shape::Object(|| Fields::described(hands)),
        },
    ]);
    const TOTALS: Shape = Shape::OneOf(&[
        Shape::Text,
        Shape::List(&NUMBER),
        Shape::Named {
            name: "WorkedTotals",
            about: "Each hand's total.",
            shape: &Shape::Object(|| Fields::described(named_totals)),
        },
    ]);
    let any = |about| whole(0..=LARGEST).about(about);
    Some(Working {
        letter: fields.optional("letter", NUMBER_OR_TEXT.read_by(letter).about("The letter that the minimum picks, or its number.")),
        digit: fields.optional("digit", any("The digit that the limits' ratio picks.")),
        first_card_index: fields.optional("first_card_index", any("The index of the deck's first card.")),
        column: fields.optional("column", NUMBER_OR_TEXT.read_by(column).about("The column's number, or its port.")),
        multiplier: fields.optional("multiplier", any("The number in the color's row and that column.")),
        card_indexes: fields.optional("card_indexes", INDEXES.read_by(indexes).about("This round's first four to six indexes.")),
        cards: fields.optional("cards", CARDS.read_by(round).about("This round's cards: in dealing order, by hand, or as `J 9 vs 2 A`. Suits are optional.")),
        totals: fields.optional("totals", TOTALS.read_by(totals).about("The final totals, Player's first: `9 vs 3`.")),
        winner: fields.optional("winner", Shape::of::<Winner>().read_by(winner)),
        bets: fields.optional("bets", bets::PLACEMENT.about("Right if it disarms the module with no strike.")),
    })
}

/// `C`, `3`, or both as the working prints them, `C (3)`.
fn letter(value: Value<'_>) -> ParseResult<Letter> {
    const WANTED: &str = "one letter, or its number with A as 1";
    let typed = text(value, WANTED)?;
    let read = |token: &Token<'_>| match token.text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(Letter::Named(letter.to_ascii_uppercase().into()))
        }
        _ => bounded_number(token).map(Letter::Numbered),
    };
    let parts = tokens(without_full_stop(&typed));
    let parts = parts.iter().filter(|token| !"()=\"'".contains(token.text));
    match parts.map(read).collect::<Option<Vec<_>>>().as_deref() {
        Some([only]) => Ok(*only),
        Some([named @ Letter::Named(_), numbered @ Letter::Numbered(_)]) => {
            // It is the number that goes on into the sum.
            Ok(if named.number() == numbered.number() { *named } else { *numbered })
        }
        _ => Err(format!("{} is not {WANTED}.", quote(&typed))),
    }
}

fn bounded_number(token: &Token<'_>) -> Option<u32> {
    u32::try_from(number(token.text)?).ok().filter(|number| *number <= LARGEST)
}

fn column(value: Value<'_>) -> ParseResult<u32> {
    let named = |value| {
        let port = alone(&text(value, "").ok()?, |cursor| {
            port::read(cursor).inspect(|_| cursor.skip(&["port"]))
        })?;
        Column::all().find(|column| column.port() == port)
    };
    let number = whole(0..=LARGEST).read(value.clone()).ok();
    let number = number.or_else(|| Some(named(value)?.number().into()));
    number.ok_or_else(|| "Give the column's number, or its one port.".into())
}

fn winner(value: Value<'_>) -> ParseResult<Winner> {
    const VERBS: [&str; 3] = ["wins", "won", "!"];
    let Value::Text(typed) = &value else { return choice(value, &WINNERS) };
    let typed = clean(typed);
    let tokens = tokens(without_full_stop(&typed));
    let named = tokens.iter().filter(|token| !VERBS.contains(&token.lower().as_str()));
    let named: Vec<&str> = named.map(|token| token.text).collect();
    choice(Value::Text(named.join(" ").into()), &WINNERS)
}

/// The numbers in a list or a text. A comma always parts two, as no index or total has thousands.
fn numbers(value: Value<'_>, wanted: &str) -> ParseResult<Vec<u32>> {
    let mut numbers = Vec::new();
    each_text(value, wanted, &mut |text| {
        let (tokens, before) = (tokens(without_full_stop(text)), numbers.len());
        for token in tokens {
            let is_separator = token.text == "-" && numbers.len() > before
                || ",;:>→[]()\r\n".contains(token.text)
                || ["and", "to"].contains(&token.lower().as_str());
            if !is_separator {
                let not_one =
                    || format!("{} is not a whole number. Give {wanted}.", quote(token.text));
                numbers.push(bounded_number(&token).ok_or_else(not_one)?);
            }
        }
        Ok(())
    })?;
    Ok(numbers)
}

fn indexes(value: Value<'_>) -> ParseResult<Vec<u32>> {
    const WANTED: &str = "this round's four to six indexes, in order";
    let indexes = numbers(value, WANTED)?;
    if (1..=MOST_CARDS).contains(&indexes.len()) {
        Ok(indexes)
    } else {
        Err(format!("Give {WANTED}."))
    }
}

fn hands(fields: &mut Fields<'_>) -> Option<(Vec<Card>, Vec<Card>)> {
    let player = fields.required("player", "Give Player's cards.", cards::CARDS);
    player.zip(fields.required("banker", "Give Banker's cards.", cards::CARDS))
}

/// `value` as an object with a field for each hand, if it is a text that tells them apart.
fn split_by_hand(value: Value<'_>) -> Value<'_> {
    let Value::Text(text) = &value else { return value };
    let Some([player, banker]) = by_hand(&clean(text)) else { return value };
    let field = |name: &'static str, part: String| (name.into(), Value::Text(part.into()));
    Value::Object(vec![field("player", player), field("banker", banker)])
}

fn round(value: Value<'_>) -> ParseResult<Cards> {
    match split_by_hand(value) {
        Value::Object(entries) => {
            let (player, banker) = Fields::nested(entries, hands)?;
            let are_hands = [&player, &banker].iter().all(|hand| (2..=3).contains(&hand.len()));
            are_hands
                .then_some(Cards::Hands { player, banker })
                .ok_or("A hand has two or three cards.".into())
        }
        value => {
            let cards = cards::CARDS.read(value)?;
            let is_round = (1..=MOST_CARDS).contains(&cards.len());
            is_round
                .then_some(Cards::Dealt(cards))
                .ok_or("Give this round's four to six cards.".into())
        }
    }
}

fn named_totals(fields: &mut Fields<'_>) -> Option<[u32; 2]> {
    let total = |value: Value<'_>| match numbers(value, "one total")?[..] {
        [total] => Ok(total),
        _ => Err("Give one total.".to_owned()),
    };
    let player = fields.required("player", "Give Player's total.", NUMBER.read_by(total));
    let banker = fields.required("banker", "Give Banker's total.", NUMBER.read_by(total));
    Some([player?, banker?])
}

fn totals(value: Value<'_>) -> ParseResult<[u32; 2]> {
    const WANTED: &str = "Player's total and then Banker's, such as 9 vs 3";
    match split_by_hand(value) {
        Value::Object(entries) => Fields::nested(entries, named_totals),
        value => numbers(value, WANTED)?.try_into().map_err(|_| format!("Give {WANTED}.")),
    }
}
