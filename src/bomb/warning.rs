use super::{Chance, InputField, Limits, Note};

/// Something that the player should know before relying on an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The parser was unsure of part of the edgework.
    Reading(Note),
    /// A lit BOB would change the deck, and nothing was said of the indicators.
    IndicatorsNotGiven,
    /// This many solved modules were counted, which is right only if the deck replaced another.
    AssumesReplacedDeck(u32),
    /// No placard has these limits.
    UnusualLimits(Limits),
    BetRefused,
    /// A round was reported with neither its cards nor its bet, so it cannot be checked.
    UnverifiedRound,
    /// What was reported is not what the inputs predict.
    EdgeworkInDoubt {
        /// Some seen card differs from the prediction. If false, the doubt comes from outcomes
        /// alone.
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
    /// By the inputs, the deck would have been replaced within the rounds that were reported.
    HistoryDoesNotFit,
    /// A new deck was reported, though by the inputs the old one had rounds left.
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
