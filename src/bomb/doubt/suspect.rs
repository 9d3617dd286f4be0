//! The inputs to blame, read off the theories that take the fewest mistakes.

use super::deck_case::is_usual_count;
use super::theories::{Fault, Theories};
use super::{Case, InputField, Misreading, PortMisreading};
use crate::bomb::Chance;
use crate::bomb::rounds::RoundId;

/// A suspect lists this many corrections, and up to [`MOST_CORRECTIONS`] if the rest deal other cards.
const CORRECTIONS: usize = 6;
const MOST_CORRECTIONS: usize = 8;

/// An input that would explain what was reported, if it were misread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    pub input: InputField,
    /// The deck whose input it is, unless that is the one on the table.
    pub past_deck: Option<PastDeckId>,
    pub chance: Chance,
    /// Likeliest first, and never empty.
    pub corrections: Vec<Correction>,
    /// Some value that deals other cards than these would fit too.
    pub has_more_decks: bool,
}

/// A deck that is gone, or is another module's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastDeckId {
    /// From 1, among the session's past decks that showed something.
    pub number: u16,
    pub of_other_module: bool,
}

/// One slip that would explain what was reported. [`crate::bomb::Session::correct`] mends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    pub slip: Misreading,
    /// The deck whose input it is. Mending that only stops its cards from counting.
    pub past_deck: Option<PastDeckId>,
    pub chance: Chance,
}

impl Suspect {
    /// The first suspect's first correction, and then all the others, likeliest first.
    pub fn likeliest_corrections(suspects: &[Self]) -> Vec<&Correction> {
        let mut all: Vec<_> = suspects.iter().flat_map(|suspect| &suspect.corrections).collect();
        if let [_, others @ ..] = &mut all[..] {
            others.sort_by_key(|correction| std::cmp::Reverse(correction.chance));
        }
        all
    }
}

struct Blame<'a> {
    slip: &'a Misreading,
    past_deck: Option<usize>,
    weight: f64,
    /// What the deck on the table then is.
    round: RoundId,
}

/// Four ranks rule out nearly every value of an input, so there the inputs with the fewest values
/// come first: such a fit is least likely to be chance. Otherwise the heaviest come first.
pub(super) fn suspects(case: &Case<'_>, theories: &Theories, has_four_ranks: bool) -> Vec<Suspect> {
    let mut blames = blames(theories);
    let total: f64 = theories.simplest().map(|theory| theory.weight).sum();
    let group = |blame: &Blame<'_>| (blame.past_deck, fewest_values_first(blame.slip.input()));
    blames.sort_by(|a, b| group(a).cmp(&group(b)).then(b.weight.total_cmp(&a.weight)));
    let mut suspects: Vec<Suspect> = blames
        .chunk_by(|a, b| group(a) == group(b))
        .filter_map(|blames| suspect(case, blames, total))
        .collect();
    if !has_four_ranks {
        suspects.sort_by_key(|suspect| std::cmp::Reverse(suspect.chance));
    } else {
        // Some count of solved modules fits almost any cards.
        suspects.sort_by_key(|suspect| {
            matches!(suspect.corrections[0].slip,
                Misreading::Solved(count) if !is_usual_count(case.stated.solved, count))
        });
    }
    suspects
}

fn fewest_values_first(input: InputField) -> u8 {
    match input {
        InputField::Indicators => 0,
        InputField::Color => 1,
        InputField::Ports => 2,
        InputField::RoundsPlayed => 3,
        InputField::Solved => 4,
        InputField::Limits => 5,
        InputField::Serial => 6,
    }
}

fn blames(theories: &Theories) -> Vec<Blame<'_>> {
    let mut blames: Vec<Blame<'_>> = Vec::new();
    for theory in theories.simplest() {
        let Some(round) = theory.fits.first().map(|fit| fit.round) else { continue };
        if let Fault::One(slip) = &theory.fault {
            blames.push(Blame { slip, past_deck: None, weight: theory.weight, round });
        }
        let own = theory.fits.iter().map(|fit| (None, fit));
        for (past_deck, fit) in
            own.chain(theory.past_slips.iter().map(|(at, fit)| (Some(*at), fit)))
        {
            let Some(slip) = &fit.slip else { continue };
            let weight = theory.weight * fit.weight;
            match blames.iter_mut().find(|blame| (blame.slip, blame.past_deck) == (slip, past_deck))
            {
                Some(same) => same.weight += weight,
                None => blames.push(Blame { slip, past_deck, weight, round: fit.round }),
            }
        }
    }
    blames
}

/// `blames` are of one input, heaviest first.
fn suspect(case: &Case<'_>, blames: &[Blame<'_>], total: f64) -> Option<Suspect> {
    let first = blames.first()?;
    let past_deck = first.past_deck.map(|place| PastDeckId {
        number: place as u16 + 1,
        of_other_module: case.past[place].limits.is_some(),
    });
    let chance = |weight: f64| Chance::new(weight, (total - weight).max(f64::MIN_POSITIVE));
    let mut kept: Vec<&Blame<'_>> = Vec::new();
    let mut has_more_decks = false;
    for blame in blames {
        let is_new = || kept.iter().all(|other| other.round != blame.round);
        let is_made_up =
            matches!(blame.slip, Misreading::Ports { how: PortMisreading::Several, .. });
        // Every correction of a past deck does the same, so one is enough.
        let wanted = match kept.len() {
            1.. if past_deck.is_some() => false,
            ..CORRECTIONS => !is_made_up || is_new(),
            CORRECTIONS..MOST_CORRECTIONS => is_new(),
            MOST_CORRECTIONS.. => false,
        };
        if wanted {
            kept.push(blame);
        } else {
            has_more_decks |= is_new();
        }
    }
    let correction = |blame: &Blame<'_>| {
        let slip = match *blame.slip {
            Misreading::RoundsPlayed(then) if past_deck.is_none() => {
                Misreading::RoundsPlayed(then + case.rounds_since_to_count)
            }
            ref slip => slip.clone(),
        };
        Correction { slip, past_deck, chance: chance(blame.weight) }
    };
    Some(Suspect {
        input: first.slip.input(),
        past_deck,
        chance: chance(blames.iter().map(|blame| blame.weight).sum()),
        corrections: kept.into_iter().map(correction).collect(),
        has_more_decks,
    })
}
