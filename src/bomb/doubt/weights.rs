//! The prior weight of each mistake, relative to 1 for the inputs as given. docs/doubt.md has the
//! same table.
//!
//! An input's weight is divided among its misreadings. If each had the same weight, the serial
//! number's hundred misreadings would outweigh the color's three.

/// Another color.
pub const COLOR: f64 = 0.02;

pub const PORT_MISSED: f64 = 0.012;
pub const PORT_ADDED: f64 = 0.005;
/// One port taken for another.
pub const PORT_MISTAKEN: f64 = 0.002;
/// Two ports that share a plate, both missed.
pub const PLATE_MISSED: f64 = 0.001;

/// A letter for another letter, or a digit for another digit.
pub const CHARACTER: f64 = 0.03;
/// A letter for a digit that looks like it or the reverse, or two neighbors swapped.
pub const CHARACTER_MIXED_UP: f64 = 0.002;

/// A placard that shares a number with the one given.
pub const ONE_LIMIT: f64 = 0.016;
pub const BOTH_LIMITS: f64 = 0.004;

/// BOB lit or unlit. It counts only with 8 or 9 ports.
pub const BOB: f64 = 0.02;

/// A count of solved modules that is up to [`NEAR_COUNT`] off, or was given for a first deck.
pub const SOLVED: f64 = 0.02;
pub const NEAR_COUNT: u32 = 3;
/// One round more or fewer, once a round has been played.
pub const ONE_ROUND: f64 = 0.002;

/// Any other value of one input.
pub const ANY_VALUE: f64 = 0.0005;
/// Any deck at all, as when several inputs are wrong.
pub const ANY_DECK: f64 = 0.0005;
/// The advised bet was refused, though the limits are right.
pub const WRONG_BET: f64 = 0.001;

// The rest are factors on the weights above.

/// Player's cards were given from left to right, which puts the third card first.
pub const OTHER_ORDER: f64 = 0.05;
/// Any deck at all, and at another round than the one stated.
pub const OTHER_ROUND: f64 = 0.05;
/// A deck was replaced before or after its last round, or by one of its own color.
pub const ODD_CHANGE: f64 = 0.1;
/// The advised bet was taken, though this placard would refuse it.
pub const ODD_STAKE: f64 = 0.25;
/// The serial number is one that only mods make, though the one given is not.
pub const UNUSUAL_SERIAL: f64 = 0.05;
/// The decks are unshuffled, where no ports were given.
pub const UNSHUFFLED: f64 = 0.01;
