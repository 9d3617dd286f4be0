//! The ways in which a round can end, and the facts about them that a pay table may ask for.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::game::{Side, Tally, Winner, named_enum};

named_enum! {
    /// A fact about how a round ended. Each has a small number for its value.
    pub enum Fact {
        /// The winner's place in [`Winner::ALL`].
        Winner = "winner",
        PlayerTotal = "player_total",
        BankerTotal = "banker_total",
        PlayerCards = "player_cards",
        BankerCards = "banker_cards",
        /// The cards of both hands together.
        Cards = "cards",
        /// The higher total less the lower.
        Margin = "margin",
        /// 1 if either hand has a natural, and otherwise 0.
        Natural = "natural",
    }
}

impl Fact {
    /// The values that it can have.
    pub fn values(self) -> RangeInclusive<u8> {
        match self {
            Self::Winner => 0..=2,
            Self::PlayerTotal | Self::BankerTotal | Self::Margin => 0..=9,
            Self::PlayerCards | Self::BankerCards => 2..=3,
            Self::Cards => 4..=6,
            Self::Natural => 0..=1,
        }
    }

    /// The bit that stands for this fact having `value`, in a set of facts. Each fact has ten.
    pub(super) fn bit(self, value: u8) -> u128 {
        1 << (self as u8 * 10 + value)
    }
}

/// How a round ended, by each hand's total and whether it drew. That settles every bet but those
/// on pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ending {
    /// The hand's total, plus ten if it has a third card.
    pub player: u8,
    pub banker: u8,
}

/// The endings that the drawing rules allow, each with the set of its facts.
static ALL: LazyLock<[(Ending, u128); Ending::COUNT]> = LazyLock::new(|| {
    // Only the totals of the first four cards matter, so the second card of each hand counts 0.
    let digit = |number: u16, place| (number / 10_u16.pow(place) % 10) as u8;
    let deals = (0..10_000).map(|n| [digit(n, 0), digit(n, 1), 0, 0, digit(n, 2), digit(n, 3)]);
    let tallies = deals.map(|points| points.into_iter().fold(Tally::default(), Tally::with));
    let endings: std::collections::BTreeSet<Ending> = tallies.map(Ending::new).collect();
    let endings: Vec<_> = endings.into_iter().map(|ending| (ending, ending.facts())).collect();
    endings.try_into().expect("the drawing rules allow 205 endings")
});

impl Ending {
    pub const COUNT: usize = 205;

    pub fn new(finished: Tally) -> Self {
        let hand = |side| finished.total(side) + 10 * u8::from(finished.has_third_card(side));
        Self { player: hand(Side::Player), banker: hand(Side::Banker) }
    }

    /// Every ending with its [`facts`](Self::facts), sorted.
    pub fn all() -> &'static [(Self, u128); Self::COUNT] {
        &ALL
    }

    pub fn cards(self) -> u8 {
        4 + self.player / 10 + self.banker / 10
    }

    pub fn winner(self) -> Winner {
        Winner::between(self.player % 10, self.banker % 10)
    }

    /// The [bits](Fact::bit) of all that is true of this ending.
    pub fn facts(self) -> u128 {
        let (player, banker) = (self.player % 10, self.banker % 10);
        let value = |fact| match fact {
            Fact::Winner => self.winner() as u8,
            Fact::PlayerTotal => player,
            Fact::BankerTotal => banker,
            Fact::PlayerCards => 2 + self.player / 10,
            Fact::BankerCards => 2 + self.banker / 10,
            Fact::Cards => self.cards(),
            Fact::Margin => player.abs_diff(banker),
            Fact::Natural => u8::from(self.cards() == 4 && player.max(banker) >= 8),
        };
        Fact::ALL.into_iter().map(|fact| fact.bit(value(fact))).sum()
    }
}
