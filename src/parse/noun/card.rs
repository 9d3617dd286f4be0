//! Cards: `10H`, `TH`, `10♥`, `h10`, `ten of hearts`, or a rank alone; singly or in lists.

use crate::game::{Card, Rank, Suit};
use crate::parse::text::without_full_stop;
use crate::parse::token::{Cursor, Token, tokens_within};
use crate::parse::{Doubt, DoubtKind};

/// Room for all 832 cards of the largest shoe, each spelled out as in `queen of diamonds, `.
const MAX_TOKENS: usize = 3400;

const RANK_WORDS: [&str; 13] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
];

/// Each suit's word, letter and symbols.
const SUIT_WORDS: [(Suit, [&str; 5]); 4] = [
    (Suit::Hearts, ["hearts", "heart", "h", "♥", "♡"]),
    (Suit::Clubs, ["clubs", "club", "c", "♣", "♧"]),
    (Suit::Diamonds, ["diamonds", "diamond", "d", "♦", "♢"]),
    (Suit::Spades, ["spades", "spade", "s", "♠", "♤"]),
];

/// A rank's symbol or name, in lower case.
pub fn rank(word: &str) -> Option<Rank> {
    let word = if word == "t" { "ten" } else { word };
    Rank::all()
        .find(|rank| word.eq_ignore_ascii_case(rank.symbol()) || word == RANK_WORDS[rank.index()])
}

fn suit(word: &str) -> Option<Suit> {
    let word = if word == "❤" { "♥" } else { word };
    SUIT_WORDS.iter().find(|(_, words)| words.contains(&word)).map(|(suit, _)| *suit)
}

/// A rank and a suit's letter in one word, in either order.
fn joined(word: &str) -> Option<Card> {
    let (head, last) = word.split_at_checked(word.len().checked_sub(1)?)?;
    let (first, tail) = word.split_at_checked(1)?;
    let (rank, suit) = rank(head).zip(suit(last)).or_else(|| rank(tail).zip(suit(first)))?;
    Some(Card::new(rank, Some(suit)))
}

/// One card.
pub fn read(cursor: &mut Cursor<'_>) -> Option<Card> {
    let word = |ahead| cursor.word(ahead);
    let (card, length) = if let Some(found) = rank(&word(0)) {
        let gap = usize::from(&word(1) == "of");
        // In `J ♠9` the suit belongs to the card after it.
        let leads_next = !cursor.is_glued(1) && cursor.is_glued(2) && rank(&word(2)).is_some();
        let suit = suit(&word(1 + gap)).filter(|_| !leads_next);
        (Card::new(found, suit), suit.map_or(1, |_| 2 + gap))
    } else if let Some((suit, rank)) = suit(&word(0)).zip(rank(&word(1)))
        && cursor.is_glued(1)
    {
        (Card::new(rank, Some(suit)), 2)
    } else {
        (joined(&word(0))?, 1)
    };
    cursor.advance(length);
    Some(card)
}

/// Calls `take` with the card at the cursor, or with each card of a word like `J9`.
/// A `?` is a card that
/// was missed.
pub fn read_each(
    cursor: &mut Cursor<'_>,
    mut take: impl FnMut(Option<Card>) -> Result<(), Doubt>,
) -> Result<(), Doubt> {
    if let Some(card) = read(cursor) {
        return take(Some(card));
    }
    match cursor.bump() {
        Some(token) if token.text != "?" => {
            let cards =
                run_together(token).ok_or_else(|| Doubt::new(DoubtKind::NotACard, token.text))?;
            cards.into_iter().map(Some).try_for_each(take)
        }
        _ => take(None),
    }
}

/// The cards of a text that holds at least one and nothing else, with `None` for each `?`.
pub fn list(text: &str) -> Result<Vec<Option<Card>>, Doubt> {
    let tokens = tokens_within(without_full_stop(text), MAX_TOKENS)?;
    let (mut cursor, mut cards) = (Cursor::new(&tokens), Vec::new());
    while let Some(token) = cursor.first() {
        if is_separator(token) {
            cursor.advance(1);
        } else {
            read_each(&mut cursor, |card| {
                cards.push(card);
                Ok(())
            })?;
        }
    }
    // Dropping a blank entry would move every later card to another hand.
    if cards.is_empty() { Err(DoubtKind::BlankCard.into()) } else { Ok(cards) }
}

/// Several cards in one word: `J9`, `10Q`, `JD9S`.
///
/// Suits and `T` would make cards of words such as "ask" and "that", so they count only beside a
/// digit or in capitals.
fn run_together(token: &Token<'_>) -> Option<Vec<Card>> {
    let word = token.lower();
    let is_plain = word.bytes().all(|byte| b"ajqk".contains(&byte));
    if !is_plain && token.text.bytes().all(|byte| !byte.is_ascii_digit()) && !token.is_capitals() {
        return None;
    }
    let (mut rest, mut cards) = (word.as_str(), Vec::new());
    while !rest.is_empty() {
        let (symbol, after) = rest.split_at_checked(if rest.starts_with("10") { 2 } else { 1 })?;
        let suit = after.get(..1).and_then(suit);
        cards.push(Card::new(rank(symbol)?, suit));
        rest = &after[usize::from(suit.is_some())..];
    }
    (cards.len() > 1).then_some(cards)
}

/// Whether a token only stands between cards.
pub fn is_separator(token: &Token<'_>) -> bool {
    match token.text.as_bytes() {
        [mark] => b",;+&/|-()[]\"'`\r\n".contains(mark),
        word => word.eq_ignore_ascii_case(b"and"),
    }
}
