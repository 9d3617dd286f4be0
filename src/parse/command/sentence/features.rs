//! A sentence's features, which training and serving share. Each is hashed into one of a fixed
//! number of buckets, so the model needs no vocabulary.

use std::ops::RangeInclusive;

pub const BUCKETS: usize = 1 << 15;

const CHARACTER_GRAMS: RangeInclusive<usize> = 2..=5;

/// Only so many of a sentence's classes are paired, since the pairs grow as their square.
const MOST_PAIRED: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassifiedWord {
    /// In lower case, or the class of a noun whose value does not matter.
    pub text: String,
    /// What the noun readers or the lexicon take it for.
    pub class: Option<&'static str>,
}

/// A bucket, and the value that is added to it.
pub type Feature = (u16, f32);

/// One group holds the whole sentence, 1-2-grams of the words and of their classes, and each
/// ordered pair of classes. The other holds character 2-5-grams within each word. Each group is
/// scaled to length 1, so that a long sentence is no surer than a short one.
pub fn of(words: &[ClassifiedWord]) -> Vec<Feature> {
    let mut of_words = Vec::with_capacity(4 * words.len() + 4);
    let texts = words.iter().map(|word| word.text.as_str());
    let classes = words.iter().map(|word| word.class.unwrap_or(&word.text));
    for stream in [texts.collect::<Vec<_>>(), classes.collect()] {
        let mut before = "^";
        for word in stream.into_iter().chain(["$"]) {
            of_words.push(bucket(hash(hash(1, word), " ")));
            of_words.push(bucket(hash(hash(hash(2, before), " "), word)));
            before = word;
        }
    }
    of_words.push(bucket(words.iter().fold(5, |so_far, word| hash(so_far, &word.text))));
    let classes: Vec<&str> = words.iter().filter_map(|word| word.class).take(MOST_PAIRED).collect();
    for (at, first) in classes.iter().enumerate() {
        of_words
            .extend(classes[at + 1..].iter().map(|second| bucket(hash(hash(4, first), second))));
    }
    let mut of_characters = Vec::with_capacity(32 * words.len());
    for word in words.iter().filter(|word| word.class != Some(&word.text)) {
        let padded = [b" ", word.text.as_bytes(), b" "].concat();
        for length in CHARACTER_GRAMS {
            of_characters.extend(padded.windows(length).map(|gram| bucket(hash(3, gram))));
        }
    }
    [of_words, of_characters].into_iter().flat_map(normalized).collect()
}

fn normalized(mut buckets: Vec<u16>) -> impl Iterator<Item = Feature> {
    buckets.sort_unstable();
    buckets.dedup();
    let value = (buckets.len() as f32).sqrt().recip();
    buckets.into_iter().map(move |bucket| (bucket, value))
}

/// FNV-1a, going on from `state`.
pub fn hash(state: u64, bytes: impl AsRef<[u8]>) -> u64 {
    let step = |state: u64, byte: &u8| (state ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    bytes.as_ref().iter().fold(state ^ 0xcbf2_9ce4_8422_2325, step)
}

fn bucket(hash: u64) -> u16 {
    ((hash ^ hash >> 29) as usize % BUCKETS) as u16
}
