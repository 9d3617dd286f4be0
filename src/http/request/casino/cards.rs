//! The fields that tell of a shoe's cards and rounds: `cards`, `removed`, `results` and `winner`.

use std::iter;

use crate::casino::{Decks, MAX_ROUNDS, Stock};
use crate::game::{Card, Deal, Side, Winner};
use crate::http::request::scalar::{entries, lines, whole};
use crate::http::request::{ConstReader, Fields, ParseResult, Shape, Value, cards};
use crate::parse::results::{self, ResultsError};
use crate::parse::round;
use crate::parse::text::{excerpt, quote};
use crate::wording::casino::refusal;
use crate::wording::reading::WANTED_CARDS;

/// The most cards of one rank in any shoe.
const MAX_OF_A_RANK: u8 = Decks::MAX.count() * 4;

const REMOVED: Shape = Shape::Named {
    name: "RemovedCards",
    about: "Cards gone from the shoe: a list, or counts such as `{\"A\": 2, \"K\": 5}`.",
    shape: &Shape::OneOf(&[
        Shape::WORDS,
        Shape::Named {
            name: "CardCounts",
            about: "How many of each rank or card.",
            shape: &Shape::Map(&Shape::Whole { min: 0, max: MAX_OF_A_RANK as u64 }),
        },
    ]),
};

const ROUND_CARDS: Shape = Shape::Named {
    name: "RoundCards",
    about: "In the order they left the shoe, or by hands: `2 3 vs 6 K` with Player's first, \
        `P: 2 3 B: 6 K`, or an object. Suits are optional.",
    shape: &Shape::OneOf(&[
        Shape::WORDS,
        Shape::Named {
            name: "RoundHands",
            about: "Each hand's cards, in the order it got them.",
            shape: &Shape::Object(|| Fields::described(hand_fields)),
        },
    ]),
};

/// Cards in the order they left the shoe.
#[derive(Clone, Debug)]
pub struct TypedCards {
    pub cards: Vec<Card>,
    /// They were given as two hands, and so start with a round's first card.
    pub is_by_hands: bool,
}

/// Any number of cards.
pub const CARDS: ConstReader<TypedCards> = ROUND_CARDS.read_by(typed_cards);

/// One round, as far as it has gone.
pub const DEAL: ConstReader<Deal> = ROUND_CARDS.read_by(deal);

pub const RESULTS: ConstReader<Vec<Winner>> = Shape::WORDS.read_by(winners);

pub const WINNER: ConstReader<Winner> = Shape::of::<Winner>().read_by(winner);

fn typed_cards(value: Value<'_>) -> ParseResult<TypedCards> {
    let by_hands = |deal: Deal| TypedCards { cards: deal.cards().collect(), is_by_hands: true };
    let joined = |value: &Value<'_>| {
        entries(cards::MAX_BYTES, value.clone(), WANTED_CARDS).map(|it| it.join(" "))
    };
    let text = match value {
        Value::Object(hands) => {
            let [player, banker] = Fields::nested(hands, hand_fields)?;
            return Deal::of_hands(&player, &banker)
                .map(by_hands)
                .map_err(|it| refusal::hands(&it));
        }
        // A list of two items is two groups, whether each is a text or a list.
        Value::List(ref items) if items.len() == 2 => {
            joined(&items[0])? + " ; " + &joined(&items[1])?
        }
        _ => joined(&value)?,
    };
    if let Some(hands) = round::by_hands(&text) {
        return hands.map(by_hands).map_err(refusal::hands_text);
    }
    let cards = cards::list(value)?;
    match round::as_two_groups(&text, &cards) {
        Some(groups) => Err(refusal::hands_or_order(groups)),
        None => Ok(TypedCards { cards, is_by_hands: false }),
    }
}

fn hand_fields(fields: &mut Fields<'_>) -> Option<[Vec<Card>; 2]> {
    Some(Side::ALL.map(|side| fields.optional(side.name(), cards::CARDS).unwrap_or_default()))
}

fn deal(value: Value<'_>) -> ParseResult<Deal> {
    let cards = typed_cards(value)?.cards;
    Deal::exactly(&cards).map_err(|_| refusal::left_over(Deal::of(cards).cards_dealt()))
}

pub fn decks(fields: &mut Fields<'_>) -> Decks {
    let count = fields.optional("decks", whole(1..=Decks::MAX.count()).about("8 if absent."));
    count.and_then(|count| Decks::new(count).ok()).unwrap_or(Decks::STANDARD)
}

/// The `removed` cards, and what `decks` hold without them. `None` if either field is refused.
pub fn removed(fields: &mut Fields<'_>, decks: Decks) -> Option<(Vec<Card>, Stock)> {
    let removed = fields.optional("removed", REMOVED.read_by(counted_cards)).unwrap_or_default();
    if fields.has_refused("decks") {
        return None;
    }
    let stock = Stock::less(decks, removed.iter().copied());
    Some((removed, stock.map_err(|card| fields.refuse("removed", refusal::not_held(card))).ok()?))
}

/// A round so far, and the cards left in the shoe after it.
pub fn position(fields: &mut Fields<'_>) -> Option<(Stock, Deal)> {
    let decks = decks(fields);
    let removed = removed(fields, decks);
    let deal = fields.optional("cards", DEAL.about("The cards already dealt in this round."));
    let (mut stock, deal) = (removed?.1, deal.unwrap_or_default());
    stock
        .remove_all(deal.cards())
        .map_err(|card| fields.refuse("cards", refusal::not_held(card)))
        .ok()?;
    Some((stock, deal))
}

/// A list of cards, or counts such as `{"A": 2, "K": 5}`.
fn counted_cards(value: Value<'_>) -> ParseResult<Vec<Card>> {
    let Value::Object(entries) = value else { return cards::list(value) };
    let mut counted = Vec::new();
    for (name, count) in entries.into_iter().filter(|(_, count)| !count.is_absent()) {
        let [card] = cards::list(Value::Text(name.as_ref().into()))?[..] else {
            return Err(format!("{} is not one card.", quote(&name)));
        };
        let count = whole(0..=MAX_OF_A_RANK).read(count);
        let count = count.map_err(|why| format!("{}: {why}", excerpt(&name)))?;
        counted.extend(iter::repeat_n(card, count.into()));
    }
    Ok(counted)
}

fn winners(value: Value<'_>) -> ParseResult<Vec<Winner>> {
    const WANTED: &str = "B, P or T for each round, or banker, player or tie";
    results::results(&lines(value, WANTED)?).map_err(|error| match error {
        ResultsError::Stray { typed, after } => {
            format!("{} is not a result, at round {}. Give {WANTED}.", quote(&typed), after + 1)
        }
        ResultsError::TooMany => format!("Give at most {MAX_ROUNDS} rounds."),
    })
}

fn winner(value: Value<'_>) -> ParseResult<Winner> {
    match winners(value).as_deref() {
        Ok(&[winner]) => Ok(winner),
        _ => Err("Give player, banker or tie.".into()),
    }
}
