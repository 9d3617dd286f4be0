//! The field `seen`: text, or an object with any of the hands, the totals and the winner.

use arrayvec::ArrayVec;

use super::sentence::seen_in_text;
use crate::bomb::{Seen, SeenHand};
use crate::game::{Card, Winner};
use crate::parse::scalar::{choice, each_text, whole};
use crate::parse::side::WINNERS;
use crate::parse::text::without_full_stop;
use crate::parse::token::{Token, first_tokens};
use crate::parse::{Fields, Notation, ParseResult, Shape, Value, cards};

pub(crate) const WANTED: &str = "Give the cards just dealt, or whatever was seen of them: \
    \"J 9 vs 2 A\" with Player's first, \"banker had 2 A\", \"? 9 vs 2 ?\", the totals as \"9 vs 3\", \
    or \"banker won\".";
const TOO_MANY: &str = "A hand has at most three cards. Put \"vs\" between Player's and Banker's.";
const NOT_DEALT: &str = "No deck of the module deals these cards. Check each rank, the order within \
    each hand, and which hand is Player's. Put ? for a card that you are unsure of, and leave out \
    any such suit or total.";

/// Far more words and marks than any report of one round has.
const MOST_TOKENS: usize = 100;

pub(super) type Cards = ArrayVec<Option<Card>, 3>;

pub(crate) const SEEN: Notation<Seen> = Shape::Named {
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

const HAND: Notation<Cards> = Shape::WORDS.read_by(hand);
const ABOUT_HAND: &str = "In order, with `?` for a missed card. Suits and the third card are \
    optional. A card on its own may lie anywhere in the hand.";

const TOTALS: Notation<[Option<u8>; 2]> = Shape::Named {
    name: "TotalsInput",
    about: "The hands' final totals.",
    shape: &Shape::Object(|| Fields::described(named_totals)),
}
.read_by(totals);

fn seen(value: Value<'_>) -> ParseResult<Seen> {
    match value {
        Value::Object(entries) => {
            let (player, banker, winner) = Fields::nested(entries, parts)?;
            dealt(player, banker, winner)
        }
        Value::Text(text) => seen_in_text(&text),
        _ => Err(WANTED.into()),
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

/// What was seen, if it is something and some deck deals it.
pub(super) fn dealt(
    player: SeenHand,
    banker: SeenHand,
    winner: Option<Winner>,
) -> ParseResult<Seen> {
    if winner.is_none() && player == SeenHand::default() && banker == SeenHand::default() {
        return Err(WANTED.into());
    }
    Seen::new(player, banker, winner).ok_or_else(|| NOT_DEALT.into())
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

fn hand(value: Value<'_>) -> ParseResult<Cards> {
    let mut hand = Cards::new();
    each_text(value, cards::WANTED, &mut |text| {
        let (before, tokens) = (hand.len(), few_tokens(without_full_stop(text))?);
        let mut rest = &tokens[..];
        while let Some(token) = rest.first() {
            rest = &rest[match take_cards(rest, &mut hand)? {
                0 if cards::is_separator(token) => 1,
                0 => return Err(cards::not_a_card(token)),
                used => used,
            }..];
        }
        // Dropping a blank entry would move every later card to another place.
        if hand.len() > before { Ok(()) } else { Err(cards::blank_card()) }
    })?;
    Ok(hand)
}

pub(super) fn few_tokens(text: &str) -> ParseResult<Vec<Token<'_>>> {
    let tokens = first_tokens(text, MOST_TOKENS + 1);
    if tokens.len() > MOST_TOKENS {
        return Err(format!("That is more than {MOST_TOKENS} words and marks. Give one round."));
    }
    Ok(tokens)
}

/// Adds the card or cards that `tokens` start with, and returns how many tokens they take.
pub(super) fn take_cards(tokens: &[Token<'_>], hand: &mut Cards) -> ParseResult<usize> {
    let mut add = |card| hand.try_push(card).map_err(|_| TOO_MANY.to_owned());
    let Some(first) = tokens.first() else { return Ok(0) };
    if let Some((card, used)) = cards::card(tokens) {
        return add(Some(card)).map(|()| used);
    }
    if first.text == "?" {
        return add(None).map(|()| 1);
    }
    let Some(cards) = cards::run_together(first) else { return Ok(0) };
    cards.into_iter().try_for_each(|card| add(Some(card))).map(|()| 1)
}
