//! A field that holds cards, as a list or as one text.

use super::scalar::entries;
use super::{ConstReader, ParseResult, Shape, Value};
use crate::game::Card;
use crate::parse::markup::Plain;
use crate::parse::noun::card;
use crate::parse::{Doubt, DoubtKind};
use crate::wording::reading::WANTED_CARDS;

/// Room for all 832 cards of the largest shoe, each spelled out as in `queen of diamonds, `.
pub(super) const MAX_BYTES: usize = 16 * 1024;

pub const CARDS: ConstReader<Vec<Card>> = Shape::WORDS.read_by(list);

/// Cards in order, with none missed.
pub fn list(value: Value<'_>) -> ParseResult<Vec<Card>> {
    let cards = with_gaps(value)?.into_iter().collect::<Option<_>>();
    Ok(cards.ok_or_else(|| Doubt::new(DoubtKind::NotACard, "?"))?)
}

/// Cards in order, with `None` for each `?`.
pub(super) fn with_gaps(value: Value<'_>) -> ParseResult<Vec<Option<Card>>> {
    let mut cards = Vec::new();
    for entry in entries(MAX_BYTES, value, WANTED_CARDS)? {
        cards.extend(card::list(&Plain::new(&entry))?);
    }
    Ok(cards)
}
