//! A serial number in one word. The edgework's grammar also reads those that are spelled out.

use crate::bomb::Serial;

/// A word with the shape of the game's own serial numbers, which nothing else has.
pub fn usual(word: &str) -> Option<Serial> {
    Serial::new(word).filter(|serial| serial.has_usual_shape())
}
