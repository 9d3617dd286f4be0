//! The ways to misread the serial number.

use super::first_indexes::FirstIndexes;
use super::weights;
use crate::bomb::{Limits, Order, Serial};

/// Letters and digits that are taken for each other, by eye or by ear.
const LOOKALIKES: [(u8, u8); 9] = [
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

    /// Whether the character at `place` affects the first index.
    fn matters(self, place: usize, limits: Limits) -> bool {
        // Any neighbor will do as a probe: it is another letter, or a digit of the other parity.
        let next = match self.0[place] {
            last @ (b'Z' | b'9') => last - 1,
            other => other + 1,
        };
        let first = |characters: Self| Some(first_index(characters.serial()?, limits));
        first(self) != first(self.with(place, next))
    }
}

/// The index that `first` becomes if a character that affects it is `actual` and not `given`. A
/// letter sets the index within 1 to 26, and an odd digit adds 26.
fn moved_index(first: u8, given: u8, actual: u8) -> u8 {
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

/// Visits the serial numbers that one misreading would have turned into `serial`, each with its
/// first index and its weight. A character is skipped if it affects the first index neither under
/// `limits` nor under any of `elsewhere`, the other modules' limits. A serial number whose index is
/// not in `wanted` may be skipped too.
pub(super) fn visit_all(
    serial: Serial,
    limits: Limits,
    elsewhere: &[Limits],
    wanted: FirstIndexes,
    mut visit: impl FnMut(Serial, u8, f64),
) {
    let (given, first) = (Characters::of(serial), first_index(serial, limits));
    let mut visit = |actual: Characters, weight: f64| {
        if let Some(actual) = actual.serial() {
            let is_odd = serial.is_usual() && !actual.is_usual();
            let factor = if is_odd { weights::UNUSUAL_SERIAL } else { 1.0 };
            visit(actual, first_index(actual, limits), weight * factor);
        }
    };
    for (place, character) in given.0.into_iter().enumerate() {
        let matters_here = given.matters(place, limits);
        if matters_here || elsewhere.iter().any(|limits| given.matters(place, *limits)) {
            let weight = weights::CHARACTER / 6.0 / given.others(place).count() as f64;
            let is_wanted = |other: &u8| {
                !matters_here || wanted.contains(moved_index(first, character, *other))
            };
            for other in given.others(place).filter(is_wanted) {
                visit(given.with(place, other), weight);
            }
        }
        let mixed_up = weights::CHARACTER_MIXED_UP / 6.0;
        for (one, other) in LOOKALIKES.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            if one == character {
                visit(given.with(place, other), mixed_up);
            }
        }
        if place < 5 {
            visit(given.swapped(place), mixed_up);
        }
    }
}

/// Makes up a serial number close to the given one for any first index. It is the correction
/// offered where no single misreading reaches that index.
pub(super) struct MadeUpSerials {
    limits: Limits,
    /// The given characters, and the same with the parity of the deciding digit flipped.
    bases: [Option<Characters>; 2],
}

impl MadeUpSerials {
    pub fn new(given: Serial, limits: Limits) -> Self {
        let given = Characters::of(given);
        let digit = (0..6).find(|at| given.0[*at].is_ascii_digit() && given.matters(*at, limits));
        // Digits pair off as 0 and 1, 2 and 3, and so on.
        Self { limits, bases: [Some(given), digit.map(|at| given.with(at, given.0[at] ^ 1))] }
    }

    /// A serial number whose first deck starts at index `first`.
    pub fn starting_at(&self, first: u8) -> Option<Serial> {
        let (letter, odd) = ((first - 1) % 26, (first - 1) / 26);
        let candidates = self.bases.into_iter().flatten().flat_map(|base| {
            let now = base.serial().map_or(1, |serial| first_index(serial, self.limits)) - 1;
            let places = (0..6).filter(move |at| now / 26 == odd && base.0[*at] >= b'A');
            places.map(move |at| base.with(at, b'A' + (base.0[at] - b'A' + 52 + letter - now) % 26))
        });
        // With one letter and five equal digits, every rule reads the same.
        let fallback = Characters([b'2' - odd; 6]).with(0, b'A' + letter);
        candidates
            .chain([fallback])
            .filter_map(Characters::serial)
            .find(|serial| first_index(*serial, self.limits) == first)
    }
}
