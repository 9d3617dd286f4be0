use arrayvec::ArrayVec;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Color, Column, Limits, Serial, wrap};
use crate::game::{Card, Rank, Round, Suit};

/// A deck is replaced after the round that takes it past this many cards.
pub const CARDS_BEFORE_CHANGE: u16 = 26;

/// A color's row of the multiplier table, with a column for each of the game's own ports.
fn multipliers(color: Color) -> [u8; 6] {
    match color {
        Color::Red => [20, 33, 26, 41, 12, 31],
        Color::Blue => [18, 2, 50, 22, 34, 8],
        Color::Green => [39, 27, 35, 3, 19, 45],
        Color::Silver => [5, 48, 14, 51, 32, 21],
    }
}

/// The order of a deck's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Unshuffled,
    /// `first` is the index of the first card. Each later index is the one before times the
    /// multiplier, modulo 53, and `color` and `column` select the multiplier.
    Shuffled {
        color: Color,
        column: Column,
        first: u8,
    },
}

impl Order {
    /// All 1,249 orders that the module can make.
    pub fn all() -> impl Iterator<Item = Self> {
        let rows = Color::ALL.into_iter().flat_map(|color| Column::all().map(move |c| (color, c)));
        rows.flat_map(|(color, column)| {
            (1..=52).map(move |first| Self::Shuffled { color, column, first })
        })
        .chain([Self::Unshuffled])
    }

    /// The index of a shuffled deck's first card.
    pub fn first_index_for(serial: Serial, limits: Limits, solved: u32) -> u8 {
        let letter = serial.letter(limits.letter_rule());
        let half = serial.digit(limits.digit_rule()) % 2 * 26;
        wrap(u32::from(letter + half) + solved, 52)
    }

    pub fn first_index(self) -> u8 {
        match self {
            Self::Unshuffled => 1,
            Self::Shuffled { first, .. } => first,
        }
    }

    pub fn multiplier(self) -> Option<u8> {
        match self {
            Self::Unshuffled => None,
            Self::Shuffled { color, column, .. } => {
                Some(multipliers(color)[usize::from(column.number() - 1)])
            }
        }
    }

    pub(super) fn index_after(self, previous: Option<u8>) -> u8 {
        match (previous, self.multiplier()) {
            (None, _) => self.first_index(),
            (Some(previous), None) => previous % 52 + 1,
            (Some(previous), Some(by)) => (u16::from(previous) * u16::from(by) % 53) as u8,
        }
    }
}

/// The card at `index`, 1 to 52, in the manual's table. Hearts and clubs run from ace to king, then
/// diamonds and spades from king to ace.
pub fn card_at(index: u8) -> Card {
    let (suit, place) = (usize::from(index - 1) / 13, (index - 1) % 13);
    let number = if suit < 2 { place + 1 } else { 13 - place };
    let rank = Rank::new(number).expect("a remainder by 13 gives one of 13 ranks");
    Card::new(rank, Some(Suit::ALL[suit]))
}

/// Where a deck stands between two rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Position {
    pub rounds_played: u16,
    pub cards_dealt: u16,
    /// The index, 1 to 52, of the last card dealt.
    #[schema(required)]
    pub previous_card_index: Option<u8>,
}

/// A deck between two rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck {
    order: Order,
    position: Position,
}

/// A round as a deck dealt it, with its cards' indexes and the deck after it.
#[derive(Clone, Debug)]
pub struct Play {
    pub round: Round,
    pub indexes: ArrayVec<u8, 6>,
    pub after: Deck,
}

impl Deck {
    pub fn new(order: Order) -> Self {
        Self { order, position: Position::default() }
    }

    pub fn order(self) -> Order {
        self.order
    }

    pub fn position(self) -> Position {
        self.position
    }

    /// Whether the module has replaced this deck.
    pub fn is_spent(self) -> bool {
        self.position.cards_dealt > CARDS_BEFORE_CHANGE
    }

    /// The next round. A spent deck goes on as if it had not been replaced.
    pub fn play(self) -> Play {
        let mut position = self.position;
        let mut indexes = ArrayVec::new();
        let round = Round::play(|| {
            let index = self.order.index_after(position.previous_card_index);
            position.previous_card_index = Some(index);
            position.cards_dealt += 1;
            indexes.push(index);
            card_at(index)
        });
        position.rounds_played += 1;
        Play { round, indexes, after: Self { position, ..self } }
    }

    /// This deck as it is now, and then after each further round until it is spent.
    pub fn stages(self) -> impl Iterator<Item = Self> {
        // `successors` would play one round ahead of what the caller asks for.
        let mut previous: Option<Self> = None;
        std::iter::from_fn(move || {
            previous = Some(match previous {
                None => self,
                Some(deck) if deck.is_spent() => return None,
                Some(deck) => deck.play().after,
            });
            previous
        })
    }
}

/// What is known of the deck on the table. A field is null where seen cards leave it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = Deck)]
pub struct DeckFacts {
    #[schema(required)]
    pub color: Option<Color>,
    #[schema(required)]
    pub first_card_index: Option<u8>,
    /// Null too for an unshuffled deck.
    #[schema(required)]
    pub multiplier: Option<u8>,
    #[schema(required)]
    pub unshuffled: Option<bool>,
    #[schema(required)]
    pub rounds_played: Option<u16>,
    #[schema(required)]
    pub cards_dealt: Option<u16>,
    /// Null too before the deck's first round.
    #[schema(required)]
    pub previous_card_index: Option<u8>,
}

impl DeckFacts {
    pub fn of(deck: Deck, color: Color) -> Self {
        Self {
            color: Some(color),
            first_card_index: Some(deck.order.first_index()),
            multiplier: deck.order.multiplier(),
            unshuffled: Some(deck.order == Order::Unshuffled),
            rounds_played: Some(deck.position.rounds_played),
            cards_dealt: Some(deck.position.cards_dealt),
            previous_card_index: deck.position.previous_card_index,
        }
    }
}
