use super::{Chance, InputField, Limits, Note};

/// An assumption that an answer rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    Reading(Note),
    IndicatorsNotGiven,
    AssumesReplacedDeck(u32),
    UnusualLimits(Limits),
    BetRefused,
    UnverifiedRound,
    /// What was reported is not what the inputs predict.
    EdgeworkInDoubt {
        /// Seen cards differ from it. If not, the doubt comes from outcomes alone.
        cards_differ: bool,
        next: Next,
    },
    /// The decks that fit disagree on the next winner.
    BetUncertain {
        chance: Chance,
        /// The inputs most worth a second look.
        check: Vec<InputField>,
    },
    /// Four ranks were seen, and no single misread input explains them.
    CardsInDoubt,
    /// The reports contradict each other, so some were not counted.
    EvidenceDropped,
    /// Every deck that deals the seen cards has been replaced by now.
    DeckChangeDue,
    HistoryDoesNotFit,
    EarlyDeckChange,
}

/// What is left to do while the inputs are in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Bet,
    NewDeck,
    Nothing,
}

impl Next {
    pub(super) fn new(has_bet: bool, disarmed: bool) -> Self {
        match (has_bet, disarmed) {
            (_, true) => Self::Nothing,
            (true, false) => Self::Bet,
            (false, false) => Self::NewDeck,
        }
    }
}
