use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Card, Hand, ParseCardError, Side, Tally, Winner};

/// Why some cards are not one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DealError {
    #[error(transparent)]
    Card(#[from] ParseCardError),
    #[error("the round is over after {0} cards")]
    CardsLeftOver(usize),
}

/// Two hands that the drawing rules cannot give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the drawing rules do not give {} its next card", .extra.name())]
pub struct HandsError {
    /// The round as far as the hands follow the rules.
    pub deal: Deal,
    /// The hand that has a further card.
    pub extra: Side,
}

/// A round at any stage, from before its first card to after its last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deal {
    /// By [`Side`].
    hands: [Hand; 2],
    tally: Tally,
}

impl Deal {
    /// Deals until the round is over or the cards run out, and takes no card beyond that.
    pub fn of(cards: impl IntoIterator<Item = Card>) -> Self {
        let mut cards = cards.into_iter();
        Self::drawing(|_| cards.next())
    }

    /// The round that has exactly these cards, in the order they left the shoe.
    pub fn exactly(cards: &[Card]) -> Result<Self, DealError> {
        let deal = Self::of(cards.iter().copied());
        let dealt = deal.cards_dealt();
        if dealt < cards.len() { Err(DealError::CardsLeftOver(dealt)) } else { Ok(deal) }
    }

    /// The round in which Player and Banker hold exactly these cards. It may be unfinished.
    pub fn of_hands(player: &[Card], banker: &[Card]) -> Result<Self, HandsError> {
        let mut hands = [player.iter(), banker.iter()];
        let deal = Self::drawing(|side| hands[side as usize].next().copied());
        match Side::ALL.into_iter().find(|side| hands[*side as usize].len() > 0) {
            Some(extra) => Err(HandsError { deal, extra }),
            None => Ok(deal),
        }
    }

    /// Asks `draw` for each card that is due, until the round is over or it has none.
    fn drawing(mut draw: impl FnMut(Side) -> Option<Card>) -> Self {
        let mut deal = Self::default();
        while let Some(side) = deal.next_card_to()
            && let Some(card) = draw(side)
        {
            deal.hands[side as usize].push(card);
            deal.tally = deal.tally.with(card.points());
        }
        deal
    }

    /// The cards in the order they left the deck.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        in_order(self.hand(Side::Player), self.hand(Side::Banker))
    }

    pub fn hand(&self, side: Side) -> &Hand {
        &self.hands[side as usize]
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn cards_dealt(&self) -> usize {
        self.hands.iter().map(|hand| hand.cards().len()).sum()
    }

    pub fn next_card_to(&self) -> Option<Side> {
        self.tally.next_card_to()
    }

    /// The finished round, or `None` while a card is still due.
    pub fn round(&self) -> Option<Round> {
        self.clone().finish().ok()
    }

    /// The finished round, or else the side that a card is due to.
    pub fn finish(self) -> Result<Round, Side> {
        self.next_card_to().map_or_else(|| Ok(self.into_round()), Err)
    }

    fn into_round(self) -> Round {
        let Self { hands: [player, banker], tally } = self;
        Round { player, banker, winner: tally.leader(), natural: tally.is_natural() }
    }
}

/// Reads cards in the order they left the shoe, with spaces between them: `2 6 3 KH`.
impl FromStr for Deal {
    type Err = DealError;

    fn from_str(text: &str) -> Result<Self, DealError> {
        Self::exactly(&text.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?)
    }
}

/// A finished round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Round {
    player: Hand,
    banker: Hand,
    winner: Winner,
    /// A hand had 8 or 9 on its first two cards, so nobody drew.
    natural: bool,
}

impl Round {
    /// Plays a round from a source of cards that never runs out.
    pub fn play(draw: impl FnMut() -> Card) -> Self {
        Deal::of(std::iter::repeat_with(draw)).into_round()
    }

    pub fn hand(&self, side: Side) -> &Hand {
        match side {
            Side::Player => &self.player,
            Side::Banker => &self.banker,
        }
    }

    pub fn winner(&self) -> Winner {
        self.winner
    }

    pub fn is_natural(&self) -> bool {
        self.natural
    }

    pub fn tally(&self) -> Tally {
        self.cards().fold(Tally::default(), |tally, card| tally.with(card.points()))
    }

    /// The cards in the order they left the deck.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        in_order(&self.player, &self.banker)
    }
}

/// Interleaves the hands into dealing order.
fn in_order<'a>(player: &'a Hand, banker: &'a Hand) -> impl Iterator<Item = Card> {
    (0..3).flat_map(|at| [player.cards().get(at), banker.cards().get(at)]).flatten().copied()
}
