//! The classifier: multinomial logistic regression, with its weights in the binary.
//!
//! `weights.bin` holds a checksum of the examples that it was trained on, the size of one unit of
//! weight as an `f32`, both little-endian, and then a signed byte for each bucket and intent.

use super::features::{self, BUCKETS, ClassifiedWord, Feature};
use super::words_of;

const WEIGHTS: &[u8] = include_bytes!("weights.bin");
const HEADER: usize = 12;

macro_rules! intents {
    ($($intent:ident $name:literal),+ $(,)?) => {
        /// What a sentence is for. The corpus labels each message with one's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Intent {
            $($intent),+
        }

        impl Intent {
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$intent),+];

            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }
        }
    };
}

intents! {
    Chatter "chatter", Again "again", Why "why", Help "help", Yes "yes", No "no", Undo "undo",
    Solved "solved", Struck "struck", StruckOwnBet "struck_own_bet", Push "push", Refused "refused",
    New "new", AnotherModule "another_module", SwitchModule "switch_module", NewDeck "new_deck",
    Color "color", Limits "limits", Serial "serial", BobLit "bob_lit", BobUnlit "bob_unlit",
    PortsList "ports_list", PortsAdd "ports_add", PortsRemove "ports_remove",
    PortsCount "ports_count", PortsSwap "ports_swap",
}

impl Intent {
    pub(super) const QUERIES: [Self; 3] = [Self::Again, Self::Why, Self::Help];

    /// The intents that give or correct an input.
    #[rustfmt::skip]
    pub(super) const INPUTS: [Self; 8] = [
        Self::Color, Self::Limits, Self::Serial, Self::PortsList, Self::PortsAdd, Self::PortsRemove,
        Self::PortsCount, Self::PortsSwap,
    ];
}

/// A number for each of [`Intent::ALL`].
pub type Probabilities = [f32; Intent::ALL.len()];

pub(super) fn predict(features: &[Feature]) -> Probabilities {
    let unit = f32::from_le_bytes([WEIGHTS[8], WEIGHTS[9], WEIGHTS[10], WEIGHTS[11]]);
    let (rows, _) = WEIGHTS[HEADER..].as_chunks::<{ Intent::ALL.len() }>();
    let mut scores = [0.0; Intent::ALL.len()];
    for &(bucket, value) in features {
        for (score, weight) in
            scores.iter_mut().zip(rows.get(usize::from(bucket)).into_iter().flatten())
        {
            *score += f32::from(weight.cast_signed()) * unit * value;
        }
    }
    softmax(scores)
}

pub fn softmax(scores: Probabilities) -> Probabilities {
    let highest = scores.into_iter().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| (score - highest).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

/// One row of the corpus.
pub struct Example<'a> {
    pub intent: Intent,
    pub voice: &'a str,
    pub words: Vec<ClassifiedWord>,
}

/// The rows of a corpus, or the first that is not an intent, a voice and a message between tabs.
pub fn examples(corpus: &str) -> Result<Vec<Example<'_>>, &str> {
    corpus.lines().skip(1).map(|row| example(row).ok_or(row)).collect()
}

fn example(row: &str) -> Option<Example<'_>> {
    let [name, voice, message] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
    let intent = Intent::ALL.into_iter().find(|intent| intent.name() == name)?;
    Some(Example { intent, voice, words: words_of(message) })
}

/// The contents of `weights.bin` for weights that were trained on `examples`.
pub fn encode(examples: &[Example<'_>], weights: &[Probabilities; BUCKETS]) -> Vec<u8> {
    let weights = weights.as_flattened();
    let unit = weights.iter().fold(0.0, |most: f32, weight| most.max(weight.abs())) / 127.0;
    let bytes = weights.iter().map(|weight| ((weight / unit).round() as i8).cast_unsigned());
    checksum(examples).into_iter().chain(unit.to_le_bytes()).chain(bytes).collect()
}

fn checksum(examples: &[Example<'_>]) -> [u8; 8] {
    let add = |sum, example: &Example<'_>| {
        let sum = features::hash(sum, [example.intent as u8]);
        features::of(&example.words)
            .iter()
            .fold(sum, |sum, (bucket, _)| features::hash(sum, bucket.to_le_bytes()))
    };
    examples.iter().fold(0, add).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_were_trained_on_this_corpus_with_these_features() {
        let corpus =
            std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/intents.tsv"));
        let is_fresh = WEIGHTS.starts_with(&checksum(&examples(&corpus.unwrap()).unwrap()));
        assert!(is_fresh, "the weights are stale: cargo run --example train");
        assert_eq!(WEIGHTS.len(), HEADER + BUCKETS * Intent::ALL.len());
    }
}
