//! What was seen of a round, in a player's words.

use arrayvec::ArrayVec;

use super::markup::Plain;
use super::noun::amount::number_word;
use super::noun::{card, side};
use super::token::{Cursor, Token, tokens_within};
use super::{Doubt, DoubtKind};
use crate::bomb::{Seen, SeenHand};
use crate::game::{Card, Side, Winner};

/// Far more words and marks than any report of one round has.
const MAX_TOKENS: usize = 100;

/// The words that link a side to its cards.
#[rustfmt::skip]
pub const HAD: [&str; 18] = [
    "had", "has", "have", "got", "gets", "showed", "shows", "show", "showing", "held", "holds",
    "dealt", "with", "was", "were", "is", "are", "saw",
];

/// A hand's cards in order, with `None` for one that was missed.
pub type SeenCards = ArrayVec<Option<Card>, 3>;

/// Reads `J 9 vs 2 A`, `P: J9 B: 2A`, `? 9 vs 2 ?`, `banker had 2 A`, `player had a J`, `9 vs 3`,
/// `two kings for player`, `banker won` and their like. It fails on any word that is no part of such a report.
pub fn seen_in_text(text: &str) -> Result<Seen, Doubt> {
    let (player, banker, winner) = hands_in_text(text)?;
    dealt(player, banker, winner)
}

/// Player's hand, Banker's and the winner, whether or not one of the module's decks deals them.
pub fn hands_in_text(text: &str) -> Result<(SeenHand, SeenHand, Option<Winner>), Doubt> {
    let text = Plain::bounded(text)?;
    let tokens = tokens_within(&text, MAX_TOKENS)?;
    let (mut cursor, mut parser) = (Cursor::new(&tokens), ReportParser::default());
    while !cursor.is_empty() {
        parser.read(&mut cursor)?;
    }
    parser.finish()
}

/// What was seen, if it is something and some deck deals it.
pub fn dealt(player: SeenHand, banker: SeenHand, winner: Option<Winner>) -> Result<Seen, Doubt> {
    if winner.is_none() && player == SeenHand::default() && banker == SeenHand::default() {
        return Err(DoubtKind::NotAReport.into());
    }
    Ok(Seen::new(player, banker, winner).ok_or(DoubtKind::NeverDealt)?)
}

pub fn add_card(hand: &mut SeenCards, card: Option<Card>) -> Result<(), Doubt> {
    hand.try_push(card).map_err(|_| DoubtKind::LongHand.into())
}

enum ReportWord {
    Side(Side),
    Versus,
    Won,
    Tie,
    Total,
    Drew,
    /// A verb after which `a` can be an article.
    Had,
    /// `for the banker`, after that side's cards.
    Owner(Side),
    Filler,
}

fn word(cursor: &mut Cursor<'_>) -> Option<ReportWord> {
    if let Some(side) = side::read(cursor) {
        return Some(ReportWord::Side(side));
    }
    if let Some(side) = owner(cursor) {
        return Some(ReportWord::Owner(side));
    }
    let word = match cursor.word(0).as_str() {
        word if side::VERSUS.contains(&word) => ReportWord::Versus,
        "won" | "wins" | "win" => ReportWord::Won,
        "tie" | "tied" => ReportWord::Tie,
        "total" | "totals" => ReportWord::Total,
        "drew" => ReportWord::Drew,
        word if HAD.contains(&word) => ReportWord::Had,
        "i" | "it" | "the" | "seen" | "cards" | "hand" | "side" | "of" | ":" | "." | "!" | "=" => {
            ReportWord::Filler
        }
        _ => return None,
    };
    cursor.advance(1);
    Some(word)
}

/// Reads `for banker` or `on the player's side`.
pub fn owner(cursor: &mut Cursor<'_>) -> Option<Side> {
    let mut rest = *cursor;
    rest.eat_any(&["for the", "on the", "for", "on"]).then_some(())?;
    let side = side::read(&mut rest)?;
    *cursor = rest;
    Some(side)
}

/// Reads `pair of 7s` or `two queens`, and gives one of the two cards.
pub fn pair(cursor: &mut Cursor<'_>) -> Option<Card> {
    let mut rest = *cursor;
    rest.eat_any(&["a pair of", "pair of", "two", "double"]).then_some(())?;
    let word = rest.bump()?.lower();
    let singular = if &word == "sixes" { "six" } else { word.strip_suffix('s')? };
    let rank = card::rank(singular)?;
    *cursor = rest;
    Some(Card::new(rank, None))
}

/// The state of the parser, part of the way through a report.
#[derive(Default)]
struct ReportParser {
    /// It also holds the cards whose side is still to be named.
    player: PartialHand,
    banker: PartialHand,
    /// The hands whose side was named after their cards.
    named_later: Vec<(Side, PartialHand)>,
    winner: Option<Winner>,
    /// The hand that the next card goes to, once the words have said.
    side: Option<Side>,
    /// The side named last, while nothing has been said of it.
    subject: Option<Side>,
    /// Some card or total came after a side's name, and some after `vs`.
    has_names: bool,
    has_versus: bool,
    is_total: bool,
}

#[derive(Default)]
struct PartialHand {
    cards: SeenCards,
    total: Option<u8>,
    /// The value of a bare number, while that is all that the hand holds.
    bare_number: Option<u8>,
}

impl ReportParser {
    /// Reads the next word or card.
    fn read(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Doubt> {
        let Some(word) = word(cursor) else { return self.read_cards(cursor) };
        match word {
            ReportWord::Side(side) => {
                (self.side, self.subject) = (Some(side), Some(side));
                // "Total" after a side's name speaks of that hand alone.
                self.is_total &= !self.has_names;
            }
            ReportWord::Versus => {
                let other = self.side.unwrap_or(Side::Player).other();
                (self.side, self.subject, self.has_versus) = (Some(other), None, true);
            }
            ReportWord::Won => {
                let side = self.subject.or(self.side).ok_or(DoubtKind::NotAReport)?;
                say_once(&mut self.winner, side.into())?;
                // What follows is the winner's only in "banker won with 2 A".
                if &cursor.word(0) != "with" {
                    (self.side, self.subject) = (None, None);
                }
            }
            ReportWord::Tie => say_once(&mut self.winner, Winner::Tie)?,
            ReportWord::Total => self.is_total = true,
            ReportWord::Drew => {
                let cards = &mut self.named_hand().cards;
                while cards.len() < 2 {
                    cards.push(None);
                }
                cursor.advance(is_article(*cursor).into());
            }
            ReportWord::Had => self.read_after_article(cursor)?,
            ReportWord::Owner(_) if self.side.is_some() || self.player.is_empty() => {
                return Err(DoubtKind::NotAReport.into());
            }
            ReportWord::Owner(side) => {
                self.named_later.push((side, std::mem::take(&mut self.player)))
            }
            ReportWord::Filler => {}
        }
        Ok(())
    }

    /// Reads `a J`, if that comes next.
    fn read_after_article(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Doubt> {
        if !is_article(*cursor) {
            return Ok(());
        }
        cursor.advance(1);
        let hand = self.named_hand();
        hand.bare_number = None;
        card::read_each(cursor, |card| add_card(&mut hand.cards, card))
    }

    fn read_cards(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Doubt> {
        let token = cursor[0];
        if let Some(card) = pair(cursor) {
            let hand = self.named_hand();
            return (0..2).try_for_each(|_| add_card(&mut hand.cards, Some(card)));
        }
        let leads_list = is_article(*cursor) && ["and", "for", "on"].contains(&&*cursor.word(2));
        if cursor.eat("and") || leads_list {
            return self.read_after_article(cursor);
        }
        let leads_noun =
            matches!(word(&mut cursor.ahead(1)), Some(ReportWord::Tie | ReportWord::Total));
        if card::is_separator(&token) || token.text == "a" && leads_noun {
            cursor.advance(1);
            return Ok(());
        }
        let (number, is_total) = (total(&token), self.is_total);
        let hand = self.named_hand();
        // No card is called 0 or 1.
        if let Some(number) = number.filter(|number| is_total || *number < 2) {
            cursor.advance(1);
            return say_once(&mut hand.total, number);
        }
        // A question mark that closes the text is no third card.
        if token.glued && cursor.len() == 1 && hand.cards.len() == 2 && cursor.eat("?") {
            return Ok(());
        }
        let has_suit = cursor.peek(card::read).is_some_and(|(card, _)| card.suit().is_some());
        hand.bare_number = number.filter(|_| hand.cards.is_empty() && !has_suit);
        card::read_each(cursor, |card| add_card(&mut hand.cards, card))
    }

    /// The hand that the words are about, noting whether a side's name led to it.
    fn named_hand(&mut self) -> &mut PartialHand {
        self.has_names |= self.subject.take().is_some();
        match self.side {
            Some(Side::Player) | None => &mut self.player,
            Some(Side::Banker) => &mut self.banker,
        }
    }

    fn finish(self) -> Result<(SeenHand, SeenHand, Option<Winner>), Doubt> {
        let Self { mut player, mut banker, named_later, winner, has_versus, .. } = self;
        if !named_later.is_empty() && !self.has_names && !player.is_empty() {
            return Err(DoubtKind::NotAReport.into());
        }
        let has_names = self.has_names || !named_later.is_empty();
        for (side, hand) in named_later {
            let place = if side == Side::Player { &mut player } else { &mut banker };
            if !std::mem::replace(place, hand).is_empty() {
                return Err(DoubtKind::SaidTwice.into());
            }
        }
        let is_blank =
            |hand: &PartialHand| hand.total.is_none() && hand.cards.iter().all(Option::is_none);
        let has_no_owner = !has_names && !has_versus && !player.is_empty();
        if has_no_owner || winner.is_none() && is_blank(&player) && is_blank(&banker) {
            return Err(DoubtKind::NotAReport.into());
        }
        let is_cards = |hand: &PartialHand| {
            hand.bare_number.is_none() && hand.cards.iter().any(Option::is_some)
        };
        let is_mixed = |one: &PartialHand, other| one.bare_number.is_some() && is_cards(other);
        if !has_names && (is_mixed(&player, &banker) || is_mixed(&banker, &player)) {
            return Err(DoubtKind::CardOrTotal.into());
        }
        let (mut player, mut banker) = (player.finish(), banker.finish());
        // In "banker won 9 to 3" the winner's total comes first.
        if !has_names
            && winner == Some(Winner::Banker)
            && player.total > banker.total
            && banker.total.is_some()
        {
            std::mem::swap(&mut player, &mut banker);
        }
        Ok((player, banker, winner))
    }
}

impl PartialHand {
    fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.total.is_none()
    }

    /// A bare number on its own is the hand's total, as it is at a casino's table.
    fn finish(self) -> SeenHand {
        match (self.bare_number, self.total) {
            (Some(total), None) if self.cards.len() == 1 => {
                SeenHand { cards: SeenCards::new(), total: Some(total) }
            }
            _ => SeenHand { cards: self.cards, total: self.total },
        }
    }
}

fn say_once<T: Copy + PartialEq>(said: &mut Option<T>, value: T) -> Result<(), Doubt> {
    if *said.get_or_insert(value) == value { Ok(()) } else { Err(DoubtKind::SaidTwice.into()) }
}

fn total(token: &Token<'_>) -> Option<u8> {
    let word = token.lower();
    let named = number_word(&word).filter(|total| *total < 10).map(|total| total as u8);
    named.or(word.parse().ok().filter(|_| word.len() == 1))
}

/// Whether the cursor is at `a` or `an` before one card that ends its hand, as in "had a J". Were
/// that `a` an ace, the hand would still hold the card after it.
fn is_article(mut cursor: Cursor<'_>) -> bool {
    match (cursor.bump().map(|token| token.text), card::read(&mut cursor)) {
        (Some("an" | "An"), Some(_)) => true,
        (Some("a"), Some(_)) => card::read(&mut cursor).is_none(),
        _ => false,
    }
}
