//! The five areas of the felt, and what they pay. Stakes are whole dollars and results whole cents.

use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use super::{Round, Side, Winner, named_enum};

/// What a losing dollar gains, in cents.
pub const LOST: i64 = -100;

named_enum! {
    /// One of the five places that every felt has, and the only ones that the module has.
    #[derive(PartialOrd, Ord)]
    pub enum Area {
        Player = "player",
        Banker = "banker",
        Tie = "tie",
        PlayerPair = "player_pair",
        BankerPair = "banker_pair",
    }
}

impl Area {
    /// The cents that a winning dollar gains at the module, and at a casino with no rules of its own.
    pub fn pays(self) -> i64 {
        match self {
            Self::Player => 100,
            Self::Banker => 95,
            Self::Tie => 800,
            Self::PlayerPair | Self::BankerPair => 1100,
        }
    }

    /// For a pair area, the hand that it bets on.
    pub fn pair_of(self) -> Option<Side> {
        match self {
            Self::Player | Self::Banker | Self::Tie => None,
            Self::PlayerPair => Some(Side::Player),
            Self::BankerPair => Some(Side::Banker),
        }
    }

    /// What a dollar here gains or loses. For a pair area, `pair` says whether its hand is one.
    pub fn cents_per_dollar(self, winner: Winner, pair: bool) -> i64 {
        match self {
            Self::PlayerPair | Self::BankerPair if pair => self.pays(),
            _ if self == winner.into() => self.pays(),
            Self::Player | Self::Banker if winner == Winner::Tie => 0,
            _ => LOST,
        }
    }

    /// What a dollar here gains or loses on a finished round.
    pub fn cents_on(self, round: &Round) -> i64 {
        let pair = self.pair_of().is_some_and(|side| round.hand(side).is_pair());
        self.cents_per_dollar(round.winner(), pair)
    }
}

impl From<Side> for Area {
    fn from(side: Side) -> Self {
        match side {
            Side::Player => Self::Player,
            Side::Banker => Self::Banker,
        }
    }
}

impl From<Winner> for Area {
    fn from(winner: Winner) -> Self {
        winner.side().map_or(Self::Tie, Self::from)
    }
}

/// The schema of an object that may have a `value` under each of these `names`, and always has one
/// for the `required` areas.
pub fn area_schema<'a>(
    description: &str,
    value: impl Into<RefOr<Schema>>,
    names: impl IntoIterator<Item = &'a str>,
    required: &[Area],
) -> ObjectBuilder {
    let (object, value) = (ObjectBuilder::new().description(Some(description)), value.into());
    let object = required.iter().fold(object, |object, area| object.required(area.name()));
    names.into_iter().fold(object, |object, name| object.property(name, value.clone()))
}
