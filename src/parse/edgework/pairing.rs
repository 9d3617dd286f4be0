//! Which thing a modifier belongs to, in `2 dvi serial x3` or in `BOB lit FRK unlit`.

use super::meaning::{Lean, Meaning, Phrase};

/// A port with its count, or an indicator with its mark. Either may be missing.
pub struct Pair<'a> {
    pub thing: Option<Phrase<'a>>,
    pub modifier: Option<Phrase<'a>>,
    /// The modifier could as well belong to the thing before.
    pub unsure: bool,
}

fn lean(phrase: &Phrase<'_>) -> Option<Lean> {
    match phrase.meaning {
        Meaning::Count(_, lean) | Meaning::Mark { lean, .. } => Some(lean),
        _ => None,
    }
}

/// Pairs up a run of things and modifiers that has no comma in it.
///
/// A modifier between two things goes the way its form leans. Failing that it follows the run's
/// habit: modifiers come first if the run starts with one, and last if it only ends with one.
pub fn pair_up<'a>(run: &[Phrase<'a>]) -> Vec<Pair<'a>> {
    let leads = run.first().and_then(lean).is_some();
    let trails = !leads && run.last().and_then(lean).is_some();
    let mut pairs: Vec<Pair<'a>> = Vec::with_capacity(run.len());
    let mut phrases = run.iter().copied().peekable();
    while let Some(phrase) = phrases.next() {
        let Some(leaning) = lean(&phrase) else {
            pairs.push(Pair { thing: Some(phrase), modifier: None, unsure: false });
            continue;
        };
        let thing_ahead = phrases.peek().is_some_and(|next| lean(next).is_none());
        let goes_back = !thing_ahead || leaning == Lean::Back || leaning == Lean::Either && trails;
        match pairs.last_mut().filter(|last| last.modifier.is_none()) {
            Some(last) if goes_back => last.modifier = Some(phrase),
            free => {
                let unsure = free.is_some() && leaning == Lean::Either && !leads;
                let thing = phrases.next_if(|_| thing_ahead);
                pairs.push(Pair { thing, modifier: Some(phrase), unsure });
            }
        }
    }
    pairs
}
