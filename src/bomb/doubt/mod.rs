//! One mechanism for doubt: a weighted list of what the truth may be.
//!
//! The list starts as the inputs as given, each slip in them, and any deck at all. Every report
//! strikes out what does not fit. The bet, its chance, the suspects and the deck's facts are read
//! off what is left. docs/doubt.md describes it from the outside.

mod bombs;
mod deck_case;
mod evidence;
mod forecast;
mod misreading;
mod past_deck;
mod port_misreadings;
mod serial_misreadings;
mod suspect;
#[cfg(test)]
mod tests;
mod theories;
mod weights;

pub(super) use deck_case::Stated;
pub use evidence::Sighting;
pub(super) use forecast::PossibleDecks;
pub use misreading::{InputField, Misreading, PortMisreading, PortsClue};
pub use past_deck::PastDeck;
pub use suspect::{Correction, PastDeckId, Suspect};

use bombs::BombInputs;
use deck_case::DeckCase;
use evidence::CardOrder;
use theories::{Fault, Theories, Theory};

use super::{Advice, Draft, Limits, Next, Seen, Warning};
use crate::game::Bets;

/// The most inputs that an uncertain bet asks the player to look at again.
const INPUTS_TO_CHECK: usize = 3;

/// The inputs, and all that was reported since.
pub(super) struct Case<'a> {
    /// The bomb and the placard. Its color and counts are not looked at.
    pub inputs: &'a Draft,
    /// Oldest first.
    pub past: &'a [PastDeck],
    /// The deck on the table.
    pub stated: Stated,
    pub sightings: &'a [Sighting],
    /// The rounds dealt since the deck stood where `stated` says.
    pub rounds_since: u16,
    /// How many of those a corrected count of rounds should include.
    pub rounds_since_to_count: u16,
    /// The advised bets that were refused, and those that were taken.
    pub refused: &'a [Bets],
    pub taken: &'a [Bets],
}

/// What is left of the list.
pub(super) struct Belief<'a> {
    case: Case<'a>,
    current: DeckCase,
    theories: Theories,
    dropped_evidence: bool,
    in_doubt: bool,
    /// Some card seen is not the one predicted.
    cards_differ: bool,
    /// Empty when nothing is in doubt, or when no single slip explains the reports.
    pub suspects: Vec<Suspect>,
}

impl<'a> Belief<'a> {
    pub fn new(case: Case<'a>) -> Self {
        let places = PastDeck::most_telling(case.past).into_iter();
        let past: Vec<_> = places.map(|place| (place, DeckCase::past(&case.past[place]))).collect();
        let current = DeckCase::current(case.stated.clone(), case.sightings);
        let decks = || past.iter().map(|(_, deck)| deck).chain([&current]);
        let mut theories = Theories::new(&case, &past, &current, CardOrder::AsGiven);
        if theories.mistakes() > 0 && decks().any(|deck| deck.evidence.has_other_order()) {
            let reordered = Theories::new(&case, &past, &current, CardOrder::Any);
            if reordered.mistakes() < theories.mistakes() {
                theories = reordered;
            }
        }
        // A slip on a deck that is gone has no bearing on the next bet.
        let is_harmless = |theory: &Theory| {
            theory.fault == Fault::None && theory.fits.iter().all(|fit| fit.slip.is_none())
        };
        let in_doubt = theories.list.is_empty() || !theories.simplest().all(is_harmless);
        let dropped_evidence = theories.dropped_a_deck
            || current.evidence.dropped
            || !theories.list.is_empty() && theories.simplest().all(|theory| theory.mistap);
        if !in_doubt {
            theories.keep_simplest();
        }
        let suspects = match in_doubt {
            true => suspect::suspects(&case, &theories, current.evidence.has_four_ranks),
            false => Vec::new(),
        };
        let given = BombInputs::given(case.inputs);
        let cards_differ =
            in_doubt && !decks().all(|deck| deck.has_fit_by_cards(given, theories.order));
        Self { cards_differ, case, current, theories, dropped_evidence, in_doubt, suspects }
    }

    /// Whether an input that bears on the next bet may be wrong.
    pub fn is_in_doubt(&self) -> bool {
        self.in_doubt
    }

    pub fn has_dropped_evidence(&self) -> bool {
        self.dropped_evidence
    }

    pub fn has_four_ranks(&self) -> bool {
        self.current.evidence.has_four_ranks
    }

    /// Whether `input` can still be relied on. In doubt and with no suspect, none can.
    pub fn trusts(&self, input: InputField) -> bool {
        let blames = |suspect: &Suspect| suspect.input == input && suspect.past_deck.is_none();
        !self.in_doubt || !self.suspects.is_empty() && !self.suspects.iter().any(blames)
    }

    /// The limits to bet within, if they can be relied on.
    pub fn limits(&self) -> Option<Limits> {
        self.case.inputs.limits.filter(|_| self.trusts(InputField::Limits))
    }

    /// The decks of the theories that are left.
    pub fn decks(&self) -> PossibleDecks {
        let fits = self.theories.list.iter().flat_map(|theory| {
            theory.fits.iter().map(|fit| (fit.round, theory.weight * fit.weight))
        });
        let mut sighted = Vec::with_capacity(32);
        sighted.extend(fits);
        PossibleDecks { sighted, rounds_since: self.case.rounds_since }
    }

    /// Those, and at a low weight any deck that deals what was reported of this one.
    pub fn decks_or_any(&self) -> PossibleDecks {
        let mut decks = self.decks();
        if !self.case.sightings.is_empty() || decks.sighted.is_empty() {
            let add = |round, weight| decks.sighted.push((round, weight));
            self.current.any_deck(self.theories.order, add);
        }
        decks
    }

    /// That the inputs are in doubt, if they are, or the cards if no slip in the inputs explains them.
    pub fn doubt_warning(&self, next: Next) -> Option<Warning> {
        let mut seen = self.case.sightings.iter().filter_map(|it| it.press.seen.as_ref());
        let is_unexplained =
            seen.any(Seen::has_four_ranks) && self.suspects.is_empty() && next == Next::Bet;
        self.in_doubt.then_some(match is_unexplained {
            true => Warning::CardsInDoubt,
            false => Warning::EdgeworkInDoubt { cards_differ: self.cards_differ, next },
        })
    }

    /// That the bet may fail, if it may.
    pub fn bet_warning(&self, advice: &Advice) -> Option<Warning> {
        (!advice.chance.is_certain()).then(|| {
            let present = self.suspects.iter().filter(|suspect| suspect.past_deck.is_none());
            let likely = present.filter(|suspect| !suspect.chance.is_remote());
            let check = likely.map(|suspect| suspect.input).take(INPUTS_TO_CHECK).collect();
            Warning::BetUncertain { chance: advice.chance, check }
        })
    }
}
