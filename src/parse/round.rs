//! A casino round's cards, which people give in the order dealt (`2 6 3 K`) or as the hands lie
//! (`2 3 vs 6 K`, `P: 2 3 B: 6 K`).

use super::Doubt;
use super::markup::Plain;
use super::noun::{card, side};
use super::report::hands_in_text;
use super::token::{Cursor, Token, tokens_within};
use crate::bomb::SeenHand;
use crate::game::{Card, Deal, HandsError, Side};

/// Far more words and marks than one round has.
const MAX_TOKENS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HandsTextError {
    Unread(Doubt),
    /// A card is a `?`, or a hand has only its total.
    CardsMissing,
    /// A number in brackets, which some write for a total and others for a third card.
    TotalOrCard,
    Impossible(HandsError),
    /// A total or a winner is given beside the cards, and is not theirs.
    OtherResult,
}

/// The round that a text gives by hands. `None` if no word of it tells the hands apart.
pub fn by_hands(text: &str) -> Option<Result<Deal, HandsTextError>> {
    let plain = Plain::bounded(text).ok()?;
    let tokens = tokens_within(&plain, MAX_TOKENS).ok()?;
    let names_a_hand = |token: &Token<'_>| {
        let is_side = side::read(&mut Cursor::new(&[*token])).is_some();
        is_side || token.is_word() && side::VERSUS.contains(&token.lower().as_str())
    };
    let is_bracketed = |three: &[Token<'_>]| {
        three[0].text == "("
            && three[1].is_digits()
            && three[1].text.len() == 1
            && three[2].text == ")"
    };
    tokens.iter().any(names_a_hand).then(|| match tokens.windows(3).any(is_bracketed) {
        true => Err(HandsTextError::TotalOrCard),
        false => hands(text),
    })
}

fn hands(text: &str) -> Result<Deal, HandsTextError> {
    let (player, banker, winner) = hands_in_text(text).map_err(HandsTextError::Unread)?;
    let cards = |hand: &SeenHand| {
        let cards = hand.cards.iter().copied().collect::<Option<Vec<Card>>>();
        cards.filter(|cards| !cards.is_empty()).ok_or(HandsTextError::CardsMissing)
    };
    let deal =
        Deal::of_hands(&cards(&player)?, &cards(&banker)?).map_err(HandsTextError::Impossible)?;
    let has_total =
        |(side, hand): (Side, &SeenHand)| hand.total.is_none_or(|it| it == deal.hand(side).total());
    let agrees = Side::ALL.into_iter().zip([&player, &banker]).all(has_total)
        && winner.is_none_or(|winner| deal.round().is_some_and(|round| round.winner() == winner));
    if agrees { Ok(deal) } else { Err(HandsTextError::OtherResult) }
}

/// Detects a list of `cards` whose `text` could mean either the order dealt or the two hands, where
/// those are different rounds, and returns the two hands. The sign of it is one separator unlike all
/// the others, with two or three cards on each side: `2 3 / 6 K`, `2,3 6,K`, `J9 2A`.
pub fn as_two_groups<'a>(text: &str, cards: &'a [Card]) -> Option<[&'a [Card]; 2]> {
    let plain = (4..=6).contains(&cards.len()).then(|| Plain::new(text))?;
    let tokens = tokens_within(&plain, MAX_TOKENS).ok()?;
    let (mut cursor, mut gap) = (Cursor::new(&tokens), String::new());
    // This collects the separator before each card.
    let mut gaps: Vec<String> = Vec::new();
    while let Some(&token) = cursor.first().filter(|_| gaps.len() < cards.len()) {
        gap.extend((!token.glued).then_some(' '));
        if card::is_separator(&token) {
            gap += token.text;
            cursor.advance(1);
        } else {
            let note_gap = |_| {
                gaps.push(std::mem::take(&mut gap));
                Ok(())
            };
            card::read_each(&mut cursor, note_gap).ok()?;
        }
    }
    let is_unique = |gap: &String| gaps[1..].iter().filter(|other| *other == gap).count() == 1;
    let parts_hands = |at: &usize| {
        (at + 2..=at + 3).contains(&cards.len()) && gaps.get(*at).is_some_and(is_unique)
    };
    let (first, second) = cards.split_at([3, 2].into_iter().find(parts_hands)?);
    let is_same_round =
        Deal::of_hands(first, second).is_ok_and(|it| it.cards().eq(cards.iter().copied()));
    (!is_same_round).then_some([first, second])
}
