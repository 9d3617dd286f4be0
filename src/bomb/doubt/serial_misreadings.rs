//! The ways to misread the serial number.

use super::bombs::Starts;
use super::weights;
use crate::bomb::{Limits, Order, Serial};

/// Letters and digits that are taken for each other, by eye or by ear.
const ALIKE: [(u8, u8); 9] = [
    (b'O', b'0'),
    (b'Q', b'0'),
    (b'D', b'0'),
    (b'I', b'1'),
    (b'Z', b'2'),
    (b'S', b'5'),
    (b'G', b'6'),
    (b'B', b'8'),
    (b'A', b'8'),
];

/// The characters of a serial number.
#[derive(Clone, Copy)]
struct Characters([u8; 6]);

impl Characters {
    fn of(serial: Serial) -> Self {
        Self(serial.to_string().into_bytes().try_into().unwrap_or([b'0'; 6]))
    }

    fn with(mut self, place: usize, character: u8) -> Self {
        self.0[place] = character;
        self
    }

    fn swapped(mut self, place: usize) -> Self {
        self.0.swap(place, place + 1);
        self
    }

    fn serial(self) -> Option<Serial> {
        Serial::new(str::from_utf8(&self.0).ok()?)
    }

    /// The others of its kind, letter or digit, that could stand at `place`.
    fn others(self, place: usize) -> impl Iterator<Item = u8> + Clone {
        let given = self.0[place];
        let kind = if given.is_ascii_digit() { b'0'..=b'9' } else { b'A'..=b'Z' };
        kind.filter(move |other| *other != given)
    }

    /// Whether the character at `place` has a say in the first card.
    fn counts(self, place: usize, limits: Limits) -> bool {
        // The next letter or digit along gives another letter, or a digit of the other parity.
        let next = match self.0[place] {
            last @ (b'Z' | b'9') => last - 1,
            other => other + 1,
        };
        let first = |characters: Self| Some(first_index(characters.serial()?, limits));
        first(self) != first(self.with(place, next))
    }
}

/// Where a first card at `first` moves to if a character that counts is `actual` and not `given`.
fn moved(first: u8, given: u8, actual: u8) -> u8 {
    let (letter, odd) = ((first - 1) % 26, (first - 1) / 26);
    if given.is_ascii_digit() {
        letter + 26 * ((odd + given + actual) % 2) + 1
    } else {
        (letter + 26 + actual - given) % 26 + 26 * odd + 1
    }
}

fn first_index(serial: Serial, limits: Limits) -> u8 {
    Order::first_index_for(serial, limits, 0)
}

/// Offers the serial numbers that one slip would have turned into `serial`, each with its first
/// index and its weight. A character that counts neither here nor `elsewhere` is passed over, and
/// so may be one that does not give a `wanted` index.
pub(super) fn near(
    serial: Serial,
    limits: Limits,
    elsewhere: &[Limits],
    wanted: Starts,
    mut offer: impl FnMut(Serial, u8, f64),
) {
    let (given, first) = (Characters::of(serial), first_index(serial, limits));
    let mut offer = |actual: Characters, weight: f64| {
        if let Some(actual) = actual.serial() {
            let is_odd = serial.is_usual() && !actual.is_usual();
            let factor = if is_odd { weights::UNUSUAL_SERIAL } else { 1.0 };
            offer(actual, first_index(actual, limits), weight * factor);
        }
    };
    for (place, character) in given.0.into_iter().enumerate() {
        let counts_here = given.counts(place, limits);
        if counts_here || elsewhere.iter().any(|limits| given.counts(place, *limits)) {
            let weight = weights::CHARACTER / 6.0 / given.others(place).count() as f64;
            let is_wanted =
                |other: &u8| !counts_here || wanted.contains(moved(first, character, *other));
            for other in given.others(place).filter(is_wanted) {
                offer(given.with(place, other), weight);
            }
        }
        let mixed_up = weights::CHARACTER_MIXED_UP / 6.0;
        for (one, other) in ALIKE.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            if one == character {
                offer(given.with(place, other), mixed_up);
            }
        }
        if place < 5 {
            offer(given.swapped(place), mixed_up);
        }
    }
}

/// Makes up serial numbers that start the deck anywhere, and differ little from the one given.
pub(super) struct Far {
    limits: Limits,
    /// The given characters, and those with the digit's parity turned.
    bases: [Option<Characters>; 2],
}

impl Far {
    pub fn new(given: Serial, limits: Limits) -> Self {
        let given = Characters::of(given);
        let digit = (0..6).find(|at| given.0[*at].is_ascii_digit() && given.counts(*at, limits));
        // Digits pair off as 0 and 1, 2 and 3, and so on.
        Self { limits, bases: [Some(given), digit.map(|at| given.with(at, given.0[at] ^ 1))] }
    }

    /// A serial number whose first deck starts at index `first`.
    pub fn starting_at(&self, first: u8) -> Option<Serial> {
        let (letter, odd) = ((first - 1) % 26, (first - 1) / 26);
        let mended = self.bases.into_iter().flatten().flat_map(|base| {
            let now = base.serial().map_or(1, |serial| first_index(serial, self.limits)) - 1;
            let places = (0..6).filter(move |at| now / 26 == odd && base.0[*at] >= b'A');
            places.map(move |at| base.with(at, b'A' + (base.0[at] - b'A' + 52 + letter - now) % 26))
        });
        // With one letter and five equal digits, every rule reads the same.
        let plain = Characters([b'2' - odd; 6]).with(0, b'A' + letter);
        mended
            .chain([plain])
            .filter_map(Characters::serial)
            .find(|serial| first_index(*serial, self.limits) == first)
    }
}
