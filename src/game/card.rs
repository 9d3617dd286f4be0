use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::{Serialize, Serializer};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

/// The text is not a card or a rank as the service writes it. `parse` reads people's spellings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a rank (A, 2 to 10, J, Q or K), and for a card an optional suit (H, C, D or S)")]
pub struct ParseCardError;

/// Ace (1) to king (13).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rank(u8);

impl Rank {
    pub fn new(number: u8) -> Option<Self> {
        (1..=13).contains(&number).then_some(Self(number))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=13).map(Self)
    }

    /// The rank's index in [`Rank::all`].
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    pub fn points(self) -> u8 {
        if self.0 < 10 { self.0 } else { 0 }
    }

    pub fn symbol(self) -> &'static str {
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][self.index()]
    }
}

impl FromStr for Rank {
    type Err = ParseCardError;

    fn from_str(symbol: &str) -> Result<Self, ParseCardError> {
        Ok(Self(match symbol.as_bytes() {
            b"A" => 1,
            [digit @ b'2'..=b'9'] => digit - b'0',
            b"10" => 10,
            b"J" => 11,
            b"Q" => 12,
            b"K" => 13,
            _ => return Err(ParseCardError),
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Hearts,
    Clubs,
    Diamonds,
    Spades,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Hearts, Self::Clubs, Self::Diamonds, Self::Spades];

    fn letter(self) -> char {
        match self {
            Self::Hearts => 'H',
            Self::Clubs => 'C',
            Self::Diamonds => 'D',
            Self::Spades => 'S',
        }
    }
}

/// A card such as `AS`, `10H` or `JD`, or its rank alone where the suit is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    rank: Rank,
    suit: Option<Suit>,
}

impl Card {
    pub fn new(rank: Rank, suit: Option<Suit>) -> Self {
        Self { rank, suit }
    }

    pub fn rank(self) -> Rank {
        self.rank
    }

    pub fn suit(self) -> Option<Suit> {
        self.suit
    }

    pub fn points(self) -> u8 {
        self.rank.points()
    }

    /// Whether someone looking at `actual` could have reported it as this card.
    pub fn describes(self, actual: Self) -> bool {
        self.rank == actual.rank && (self.suit.is_none() || self.suit == actual.suit)
    }

    fn code(self) -> ArrayString<3> {
        let mut code = ArrayString::new();
        code.push_str(self.rank.symbol());
        if let Some(suit) = self.suit {
            code.push(suit.letter());
        }
        code
    }
}

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(code: &str) -> Result<Self, ParseCardError> {
        let suit = Suit::ALL.into_iter().find(|suit| code.ends_with(suit.letter()));
        Ok(Self { rank: code[..code.len() - usize::from(suit.is_some())].parse()?, suit })
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.code())
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.code())
    }
}

impl PartialSchema for Card {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some("A card, or its rank alone where the suit is unknown."))
            .pattern(Some("^(A|[2-9]|10|J|Q|K)[HCDS]?$"))
            .examples(["10H"])
            .into()
    }
}

impl ToSchema for Card {}
