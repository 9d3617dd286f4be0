use arrayvec::ArrayVec;

use super::{Chance, Limits, Play};
use crate::game::{Area, Bets, Round, Winner};

/// The dollars that all 48 placards take on a side, and on Tie.
const ANY_PLACARD_CHIP: u32 = 100;
const ANY_PLACARD_TIE: u32 = 10;

/// The bet that disarms the module on one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The winner, or the likelier side where that is open.
    pub winner: Winner,
    /// A tie is possible too, so a small stake goes on Tie.
    pub covers_tie: bool,
    /// The chance that the bet disarms.
    pub chance: Chance,
    /// The limits to bet within, or `None` for a bet that all 48 placards take.
    pub limits: Option<Limits>,
    pub round: Option<Round>,
    pub card_indexes: Option<ArrayVec<u8, 6>>,
    /// The deck is known to be replaced after this round.
    pub last_of_deck: bool,
    /// The round follows from what was reported, so it holds only while the deck keeps its color.
    pub from_evidence: bool,
    /// A refused bet is still on the felt.
    pub clear_felt: bool,
}

impl Advice {
    pub fn new(play: &Play, limits: Limits) -> Self {
        Self {
            winner: play.round.winner(),
            covers_tie: false,
            chance: Chance::CERTAIN,
            limits: Some(limits),
            round: Some(play.round.clone()),
            card_indexes: Some(play.indexes.clone()),
            last_of_deck: play.after.is_spent(),
            from_evidence: false,
            clear_felt: false,
        }
    }

    /// One chip on the winner. A tie needs a chip on a side too, since Tie alone is refused.
    pub fn bet(&self) -> Bets {
        let chip = self.limits.map_or(ANY_PLACARD_CHIP, Limits::chip);
        let on_tie = match self.limits {
            _ if self.winner != Winner::Tie && !self.covers_tie => 0,
            None => ANY_PLACARD_TIE,
            Some(limits) if self.covers_tie => *limits.stakes_on(Area::Tie).start(),
            Some(_) => chip,
        };
        let side = match self.winner {
            Winner::Player | Winner::Tie => Area::Player,
            Winner::Banker => Area::Banker,
        };
        Bets::default().with(side, chip).with(Area::Tie, on_tie)
    }

    /// What the bet gains if `winner` wins.
    pub fn net_cents(&self) -> i64 {
        self.bet().net_cents_if(self.winner)
    }
}
