//! The field `seen`: text, or an object with any of the hands, the totals and the winner.

use super::scalar::{choice, whole};
use super::{ConstReader, Fields, ParseResult, Shape, Value, cards};
use crate::bomb::{Seen, SeenHand};
use crate::game::Winner;
use crate::parse::noun::side::WINNERS;
use crate::parse::report::{SeenCards, add_card, dealt, seen_in_text};
use crate::wording::reading::ASK_SEEN;

pub const SEEN: ConstReader<Seen> = Shape::Named {
    name: "SeenInput",
    about: "Whatever was seen of the round just dealt. Text names a hand or has Player's first: \
        `J 9 vs 2 A`, `banker had 2 ?`, `9 vs 3`, `banker won`.",
    shape: &Shape::OneOf(&[
        Shape::Text,
        Shape::Named {
            name: "SeenParts",
            about: "Any of the hands, the totals and the winner.",
            shape: &Shape::Object(|| Fields::described(parts)),
        },
    ]),
}
.read_by(seen);

const HAND: ConstReader<SeenCards> = Shape::WORDS.read_by(hand);
const ABOUT_HAND: &str = "In order, with `?` for a missed card. Suits and the third card are \
    optional. A card on its own may lie anywhere in the hand.";

const TOTALS: ConstReader<[Option<u8>; 2]> = Shape::Named {
    name: "TotalsInput",
    about: "The hands' final totals.",
    shape: &Shape::Object(|| Fields::described(named_totals)),
}
.read_by(totals);

fn seen(value: Value<'_>) -> ParseResult<Seen> {
    match value {
        Value::Object(entries) => {
            let (player, banker, winner) = Fields::nested(entries, parts)?;
            Ok(dealt(player, banker, winner)?)
        }
        Value::Text(text) => Ok(seen_in_text(&text)?),
        _ => Err(ASK_SEEN.into()),
    }
}

fn parts(fields: &mut Fields<'_>) -> Option<(SeenHand, SeenHand, Option<Winner>)> {
    let cards = ["player", "banker"]
        .map(|name| fields.optional(name, HAND.about(ABOUT_HAND)).unwrap_or_default());
    let totals = fields.optional("totals", TOTALS).unwrap_or_default();
    let winner = Shape::of::<Winner>().read_by(|value| choice(value, &WINNERS));
    let [player, banker] = cards;
    Some((
        SeenHand { cards: player, total: totals[0] },
        SeenHand { cards: banker, total: totals[1] },
        fields.optional("winner", winner),
    ))
}

fn totals(value: Value<'_>) -> ParseResult<[Option<u8>; 2]> {
    match value {
        Value::Object(entries) => Fields::nested(entries, named_totals),
        _ => Err("Give an object such as {\"player\": 9, \"banker\": 3}.".into()),
    }
}

fn named_totals(fields: &mut Fields<'_>) -> Option<[Option<u8>; 2]> {
    Some(["player", "banker"].map(|name| fields.optional(name, whole(0..=9))))
}

fn hand(value: Value<'_>) -> ParseResult<SeenCards> {
    let mut hand = SeenCards::new();
    cards::with_gaps(value)?.into_iter().try_for_each(|card| add_card(&mut hand, card))?;
    Ok(hand)
}
