//! The inputs that may have been misread, according to the hypotheses with the fewest mistakes.

use super::case::Case;
use super::deck_case::is_usual_count;
use super::hypotheses::{BombMistake, Hypotheses};
use super::misreading::{InputField, Misreading, PortMisreading};
use crate::bomb::Chance;
use crate::bomb::rounds::RoundId;

/// A suspect lists this many corrections, or up to [`MOST_CORRECTIONS`] if each further one deals
/// other cards.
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
    /// A value that is not listed would fit too, and would deal other cards than the listed ones.
    pub has_more_decks: bool,
}

/// A deck that is gone, or is another module's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastDeckId {
    /// Counts from 1, over the session's past decks that left evidence.
    pub number: u16,
    pub of_other_module: bool,
}

/// One misreading that would explain what was reported. [`crate::bomb::Session::correct`] applies
/// it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    pub misreading: Misreading,
    /// The past deck whose input it is. Applying the correction then only discards that deck's
    /// evidence.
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

/// One misreading, with the summed weight of the hypotheses that need it.
struct Blame<'a> {
    misreading: &'a Misreading,
    past_deck: Option<usize>,
    weight: f64,
    /// The round that the current deck last showed, if this misreading is the true one.
    round: RoundId,
}

/// Lists the suspects, likeliest first. Four ranks rule out nearly every value of an input, so with
/// those the inputs with the fewest values come first: their fit is the least likely to be a
/// coincidence.
pub(super) fn suspects(
    case: &Case<'_>,
    hypotheses: &Hypotheses,
    has_four_ranks: bool,
) -> Vec<Suspect> {
    let mut blames = blames(hypotheses);
    let total: f64 = hypotheses.simplest().map(|hypothesis| hypothesis.weight).sum();
    let group = |blame: &Blame<'_>| (blame.past_deck, blame.misreading.input());
    blames.sort_by(|a, b| group(a).cmp(&group(b)).then(b.weight.total_cmp(&a.weight)));
    let mut suspects: Vec<Suspect> = blames
        .chunk_by(|a, b| group(a) == group(b))
        .filter_map(|blames| suspect(case, blames, total))
        .collect();
    if !has_four_ranks {
        suspects.sort_by_key(|suspect| std::cmp::Reverse(suspect.chance));
    } else {
        // Some count of solved modules fits almost any cards, so an unusual count goes last.
        suspects.sort_by_key(|suspect| {
            matches!(suspect.corrections[0].misreading,
                Misreading::Solved(count) if !is_usual_count(case.stated.solved, count))
        });
    }
    suspects
}

fn blames(hypotheses: &Hypotheses) -> Vec<Blame<'_>> {
    let mut blames: Vec<Blame<'_>> = Vec::new();
    for hypothesis in hypotheses.simplest() {
        let Some(round) = hypothesis.fits.first().map(|fit| fit.round) else { continue };
        if let BombMistake::One(misreading) = &hypothesis.mistake {
            blames.push(Blame { misreading, past_deck: None, weight: hypothesis.weight, round });
        }
        let own = hypothesis.fits.iter().map(|fit| (None, fit));
        for (past_deck, fit) in
            own.chain(hypothesis.past_misreadings.iter().map(|(at, fit)| (Some(*at), fit)))
        {
            let Some(misreading) = &fit.misreading else { continue };
            let weight = hypothesis.weight * fit.weight;
            match blames
                .iter_mut()
                .find(|blame| (blame.misreading, blame.past_deck) == (misreading, past_deck))
            {
                Some(same) => same.weight += weight,
                None => blames.push(Blame { misreading, past_deck, weight, round: fit.round }),
            }
        }
    }
    blames
}

/// Builds one suspect from `blames`, which concern the same input and are sorted by falling weight.
fn suspect(case: &Case<'_>, blames: &[Blame<'_>], total: f64) -> Option<Suspect> {
    let first = blames.first()?;
    let past_deck = first.past_deck.map(|index| PastDeckId {
        number: index as u16 + 1,
        of_other_module: case.past[index].limits.is_some(),
    });
    let chance = |weight: f64| Chance::new(weight, (total - weight).max(f64::MIN_POSITIVE));
    let mut kept: Vec<&Blame<'_>> = Vec::new();
    let mut has_more_decks = false;
    for blame in blames {
        let is_new = || kept.iter().all(|other| other.round != blame.round);
        let is_made_up =
            matches!(blame.misreading, Misreading::Ports { how: PortMisreading::Several, .. });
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
        let misreading = match *blame.misreading {
            Misreading::RoundsPlayed(then) if past_deck.is_none() => {
                Misreading::RoundsPlayed(then + case.rounds_since_to_count)
            }
            ref misreading => misreading.clone(),
        };
        Correction { misreading, past_deck, chance: chance(blame.weight) }
    };
    Some(Suspect {
        input: first.misreading.input(),
        past_deck,
        chance: chance(blames.iter().map(|blame| blame.weight).sum()),
        corrections: kept.into_iter().map(correction).collect(),
        has_more_decks,
    })
}
