/// A bit set of first indexes. A first index, 1 to 52, is the card that a shuffled deck starts at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FirstIndexes(u64);

impl FirstIndexes {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn insert(&mut self, first: u8) {
        self.0 |= 1 << first;
    }

    pub fn contains(self, first: u8) -> bool {
        self.0 >> first & 1 == 1
    }
}
