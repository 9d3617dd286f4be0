use arrayvec::ArrayVec;

use super::{Limits, Play};
use crate::game::{Area, Bets, Round, Winner};

/// The bet that disarms the module on one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub winner: Winner,
    /// The limits to bet within, or `None` for a bet that all 48 placards take.
    pub limits: Option<Limits>,
    pub round: Option<Round>,
    pub card_indexes: Option<ArrayVec<u8, 6>>,
    /// The deck is known to be replaced after this round.
    pub last_of_deck: bool,
    /// The round follows from seen cards, so it holds only while the deck keeps its color.
    pub from_cards: bool,
    /// A refused bet is still on the felt.
    pub clear_felt: bool,
}

impl Advice {
    pub fn new(play: &Play, limits: Limits) -> Self {
        Self {
            winner: play.round.winner(),
            limits: Some(limits),
            round: Some(play.round.clone()),
            card_indexes: Some(play.indexes.clone()),
            last_of_deck: play.after.is_spent(),
            from_cards: false,
            clear_felt: false,
        }
    }

    /// One chip on the winner. A tie needs a chip on a side too, since Tie alone is refused.
    pub fn bet(&self) -> Bets {
        let (chip, on_tie) = self.limits.map_or((100, 10), |limits| (limits.chip(), limits.chip()));
        match self.winner {
            Winner::Player => Bets::default().with(Area::Player, chip),
            Winner::Banker => Bets::default().with(Area::Banker, chip),
            Winner::Tie => Bets::default().with(Area::Player, chip).with(Area::Tie, on_tie),
        }
    }

    pub fn net_cents(&self) -> i64 {
        let gain = |(area, dollars): (Area, u32)| {
            i64::from(dollars) * area.cents_per_dollar(self.winner, false)
        };
        self.bet().placed().map(gain).sum()
    }
}
