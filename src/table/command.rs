//! What a message at a table says, and what comes of it.

use crate::casino::{CasinoArea, CasinoBets, Decks, HouseRules, Offer, RulesError, ShoeError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableCommand {
    /// Dollars for each of these areas, where 0 takes a stake off. Other areas keep theirs.
    Bet(Vec<(CasinoArea, u32)>),
    Same,
    Clear,
    Deal,
    Insure(u32),
    /// It declines insurance. From someone who has no offer to answer, it is chatter.
    No,
    /// A bare `yes` or number, which does not say enough to buy insurance. It too may be chatter.
    Yes,
    /// With no choice, the decks and the rules stay as they are.
    NewShoe(Option<ShoeChoice>),
    Ask(TableQuery),
    Unclear(Unclear),
    Chatter,
}

impl TableCommand {
    /// Whether it leaves every table as it is.
    pub fn is_passive(&self) -> bool {
        matches!(self, Self::Yes | Self::Ask(_) | Self::Unclear(_) | Self::Chatter)
    }
}

/// What people may choose about a shoe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShoeChoice {
    pub decks: Decks,
    pub rules: HouseRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableQuery {
    Status,
    Roads,
    Odds,
    Standings,
    Rules,
    Help,
}

/// A message that is close to a command. It is answered with how to write that command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unclear {
    Bet,
    NamedTwice(CasinoArea),
    Insurance,
    /// This word after `new shoe` is not a rule.
    NotARule(String),
    /// A rule for Banker, a rate or the number of decks is given twice.
    RuleTwice,
    /// Houses mean either of two rules by "no commission".
    NoCommission,
    Decks,
    Rules(RulesError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableEffect {
    Acted(TableAct),
    Refused(TableRefusal),
    Answered(TableQuery),
    Unclear(Unclear),
    Ignored,
}

/// What was done, with whatever the table no longer shows afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableAct {
    /// The speaker's bets were set or cleared.
    Bet {
        before: CasinoBets,
        begins_shoe: bool,
    },
    Dealt {
        ends_pause: bool,
    },
    /// The speaker answered this offer. A stake of 0 declined it.
    Insured {
        offer: Offer,
        stake: u32,
        ends_pause: bool,
    },
    /// The speaker's own bets on the old shoe went back to them.
    NewShoe {
        returned: CasinoBets,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableRefusal {
    Shoe(ShoeError),
    /// There is no shoe to deal from, or it is finished.
    NoShoe,
    RoundInPlay,
    OthersHaveBets,
    NothingToClear,
    NothingToRepeat,
}

impl From<ShoeError> for TableRefusal {
    fn from(error: ShoeError) -> Self {
        Self::Shoe(error)
    }
}
