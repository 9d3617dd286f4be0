//! Which of two values in a sentence is the right one, and which is being corrected.

use super::Sentence;

/// They may stand between a marker and its value: `instead of the blue`.
#[rustfmt::skip]
const BETWEEN: [&str; 14] =
    ["a", "an", "the", "of", "than", "just", "only", "you", "u", "it", "was", "$", "\"", "really"];

/// Words before the value that is wrong, the surest first. `t` ends `isn't` and `wasn't`.
const MARKERS: [&[&str]; 2] = [
    &["not", "instead", "insted", "rather", "place", "isnt", "wasnt", "t", "no", "without"],
    &["said", "typed", "wrote", "told", "gave", "thought", "heard", "read", "from"],
];

/// A value, and the index of its first token.
pub type Found<T> = (T, usize);

impl Sentence<'_> {
    /// Whether a word of `markers` stands before the token at `at`.
    fn follows(&self, at: usize, markers: &[&str]) -> bool {
        let before = (0..at).rev().find(|at| !self.words.is(*at, &BETWEEN));
        // In `no wait, blue` and `no, it was blue`, the word denies what was said earlier.
        let is_interjection = self.words.is(before, &["no"]) && before.map(|it| it + 1) != Some(at);
        self.words.is(before, markers) && !is_interjection
    }

    pub(super) fn is_denied(&self, at: usize) -> bool {
        self.follows(at, MARKERS[0])
    }

    /// The right value, and the wrong one if the sentence gives it. With nothing to mark either,
    /// the wrong one comes first, as in `the dvi is a parallel`. `None` if there are more than two
    /// values, or if the only one is said to be wrong.
    pub(super) fn correction<T: Copy + PartialEq>(
        &self,
        found: &[Found<T>],
    ) -> Option<(T, Option<T>)> {
        let &(first, first_at) = found.first()?;
        let Some(&(second, _)) = found.iter().find(|(value, _)| *value != first) else {
            // `no blue` corrects to blue, where `not blue` does not.
            let is_wrong = self.is_denied(first_at) && !self.follows(first_at, &["no"]);
            return (!is_wrong).then_some((first, None));
        };
        if found.iter().any(|(value, _)| ![first, second].contains(value)) {
            return None;
        }
        let marked = |markers: &&[&str]| found.iter().rfind(|(_, at)| self.follows(*at, markers));
        let wrong = MARKERS.iter().find_map(marked).map_or(first, |(value, _)| *value);
        Some((if wrong == first { second } else { first }, Some(wrong)))
    }
}
