//! A seed deals the same shoe in every release, so every step from key to order is fixed here:
//! a library's shuffle is free to change between its versions, and ChaCha20 is not.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Decks;
use crate::game::{Card, Rank, Suit};

/// Fisher-Yates from the last card down, over the ChaCha20 stream of `key`.
pub fn shuffled(decks: Decks, key: [u8; 32]) -> Vec<Card> {
    let suit = |suit| Rank::all().map(move |rank| Card::new(rank, Some(suit)));
    let mut cards: Vec<Card> = (0..decks.count()).flat_map(|_| Suit::ALL).flat_map(suit).collect();
    let mut stream = ChaCha20Rng::from_seed(key);
    for last in (1..cards.len()).rev() {
        cards.swap(last, below(last as u32 + 1, || stream.next_u32()) as usize);
    }
    cards
}

/// A uniform number under `bound`, by rejection sampling: words past the last whole multiple of
/// `bound` would favor low numbers, so they are drawn again.
fn below(bound: u32, mut word: impl FnMut() -> u32) -> u32 {
    let fair = u32::MAX - u32::MAX % bound;
    loop {
        let word = word();
        if word < fair {
            return word % bound;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_that_would_bias_the_draw_are_skipped() {
        // 4,294,967,290 is the last multiple of ten that a word can hold.
        let mut words = [4_294_967_295, 4_294_967_290, 4_294_967_289].into_iter();
        assert_eq!(super::below(10, || words.next().unwrap()), 9);
    }
}
