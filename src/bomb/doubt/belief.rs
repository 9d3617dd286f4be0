//! The conclusions drawn from a [`Case`]: which inputs to trust, and which decks remain possible.

use super::bombs::BombInputs;
use super::case::{Case, PastDeck};
use super::deck_case::DeckCase;
use super::evidence::CardOrder;
use super::forecast::PossibleDecks;
use super::hypotheses::{BombMistake, Hypotheses, Hypothesis};
use super::misreading::InputField;
use super::suspect::{self, Suspect};
use crate::bomb::{Advice, Limits, Next, Seen, Warning};

/// The most inputs that an uncertain bet asks the player to look at again.
const INPUTS_TO_CHECK: usize = 3;

/// The hypotheses that remain once all the evidence is counted.
pub(in crate::bomb) struct Belief<'a> {
    case: Case<'a>,
    current: DeckCase,
    hypotheses: Hypotheses,
    /// Some report contradicts the others, and is not counted.
    pub dropped_evidence: bool,
    /// An input that affects the next bet may be wrong.
    pub in_doubt: bool,
    /// Some card seen is not the one predicted.
    cards_differ: bool,
    /// Empty when nothing is in doubt, or when no single misreading explains the reports.
    pub suspects: Vec<Suspect>,
}

impl<'a> Belief<'a> {
    pub fn new(case: Case<'a>) -> Self {
        let indexes = PastDeck::most_informative(case.past).into_iter();
        let past: Vec<_> =
            indexes.map(|index| (index, DeckCase::past(&case.past[index]))).collect();
        let current = DeckCase::current(case.stated.clone(), case.sightings);
        let decks = || past.iter().map(|(_, deck)| deck).chain([&current]);
        let mut hypotheses = Hypotheses::new(&case, &past, &current, CardOrder::AsGiven);
        if hypotheses.mistakes() > 0 && decks().any(|deck| deck.evidence.has_other_order()) {
            let reordered = Hypotheses::new(&case, &past, &current, CardOrder::Any);
            if reordered.mistakes() < hypotheses.mistakes() {
                hypotheses = reordered;
            }
        }
        // A misreading of a past deck alone does not affect the next bet.
        let is_harmless = |hypothesis: &Hypothesis| {
            hypothesis.mistake == BombMistake::None
                && hypothesis.fits.iter().all(|fit| fit.misreading.is_none())
        };
        let in_doubt = hypotheses.list.is_empty() || !hypotheses.simplest().all(is_harmless);
        let dropped_evidence = hypotheses.dropped_a_deck
            || current.evidence.dropped
            || !hypotheses.list.is_empty()
                && hypotheses.simplest().all(|hypothesis| hypothesis.placed_wrong_bet);
        if !in_doubt {
            hypotheses.keep_simplest();
        }
        let suspects = match in_doubt {
            true => suspect::suspects(&case, &hypotheses, current.evidence.has_four_ranks),
            false => Vec::new(),
        };
        let given = BombInputs::given(case.inputs);
        let cards_differ =
            in_doubt && !decks().all(|deck| deck.has_fit_by_cards(given, hypotheses.order));
        Self { cards_differ, case, current, hypotheses, dropped_evidence, in_doubt, suspects }
    }

    pub fn has_four_ranks(&self) -> bool {
        self.current.evidence.has_four_ranks
    }

    /// Whether `input` can still be relied on. If there is doubt but no suspect, no input can.
    pub fn trusts(&self, input: InputField) -> bool {
        let blames = |suspect: &Suspect| suspect.input == input && suspect.past_deck.is_none();
        !self.in_doubt || !self.suspects.is_empty() && !self.suspects.iter().any(blames)
    }

    /// The limits to bet within, if they can be relied on.
    pub fn limits(&self) -> Option<Limits> {
        self.case.inputs.limits.filter(|_| self.trusts(InputField::Limits))
    }

    /// The decks that the remaining hypotheses predict.
    pub fn decks(&self) -> PossibleDecks {
        let fits = self.hypotheses.list.iter().flat_map(|hypothesis| {
            hypothesis.fits.iter().map(|fit| (fit.round, hypothesis.weight * fit.weight))
        });
        let mut sighted = Vec::with_capacity(32);
        sighted.extend(fits);
        PossibleDecks { sighted, rounds_since: self.case.rounds_since }
    }

    /// The same as [`Self::decks`], plus, at a low weight, every deck that deals the reported
    /// cards.
    pub fn decks_or_any(&self) -> PossibleDecks {
        let mut decks = self.decks();
        if !self.case.sightings.is_empty() || decks.sighted.is_empty() {
            let add = |round, weight| decks.sighted.push((round, weight));
            self.current.any_deck(self.hypotheses.order, add);
        }
        decks
    }

    /// The warning that the inputs are in doubt, or that the reported cards are, if no misreading
    /// explains them.
    pub fn doubt_warning(&self, next: Next) -> Option<Warning> {
        let mut seen = self.case.sightings.iter().filter_map(|it| it.press.seen.as_ref());
        let is_unexplained =
            seen.any(Seen::has_four_ranks) && self.suspects.is_empty() && next == Next::Bet;
        self.in_doubt.then_some(match is_unexplained {
            true => Warning::CardsInDoubt,
            false => Warning::EdgeworkInDoubt { cards_differ: self.cards_differ, next },
        })
    }

    /// The warning for a bet that is not certain, with the inputs most worth checking.
    pub fn bet_warning(&self, advice: &Advice) -> Option<Warning> {
        (!advice.chance.is_certain()).then(|| {
            let present = self.suspects.iter().filter(|suspect| suspect.past_deck.is_none());
            let likely = present.filter(|suspect| !suspect.chance.is_remote());
            let check = likely.map(|suspect| suspect.input).take(INPUTS_TO_CHECK).collect();
            Warning::BetUncertain { chance: advice.chance, check }
        })
    }
}
