//! All 7,293 rounds that the module can deal, and bit sets of them.
//!
//! A set has a byte for each deck and a bit for each of its rounds. The rounds that match what a
//! player saw are the intersection of a few precomputed sets, and advancing by a round is a bit
//! shift.

use std::ops::{BitAndAssign, BitOrAssign};
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::{Deck, Order};
use crate::game::{Card, Round, Side, Winner};

pub(super) const DECKS: usize = 1249;
/// No deck has more rounds.
pub(super) const MOST_ROUNDS: u16 = 7;

const WORDS: usize = DECKS.div_ceil(8);

/// A deck's index in [`Order::all`].
fn deck_number(order: Order) -> u16 {
    let Order::Shuffled { color, column, first } = order else { return DECKS as u16 - 1 };
    (color as u16 * 6 + u16::from(column.number() - 1)) * 52 + u16::from(first - 1)
}

/// One round of one deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RoundId {
    deck: u16,
    rounds_before: u8,
}

impl RoundId {
    pub fn rounds_before(self) -> u16 {
        self.rounds_before.into()
    }

    /// The deck just before this round.
    pub fn deck(self) -> Deck {
        self.row().stages[usize::from(self.rounds_before)]
    }

    pub fn winner(self) -> Winner {
        self.row().winners[usize::from(self.rounds_before)]
    }

    /// The rounds that the deck has left, counting this one.
    pub fn rounds_left(self) -> u16 {
        self.row().winners.len() as u16 - self.rounds_before()
    }

    /// The round that comes `rounds` later, if the deck lasts that long.
    pub fn later(self, rounds: u16) -> Option<Self> {
        (rounds < self.rounds_left())
            .then(|| Self { rounds_before: self.rounds_before + rounds as u8, ..self })
    }

    /// The deck `rounds` later, up to the moment when it is replaced.
    pub fn deck_after(self, rounds: u16) -> Option<Deck> {
        self.row().stages.get(usize::from(self.rounds_before) + usize::from(rounds)).copied()
    }

    fn row(self) -> &'static RoundRow {
        &TABLE.rows[usize::from(self.deck)]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RoundSet([u64; WORDS]);

impl RoundSet {
    const EMPTY: Self = Self([0; WORDS]);

    pub fn all() -> &'static Self {
        &TABLE.all
    }

    pub fn won_by(winner: Winner) -> &'static Self {
        &TABLE.wins[winner as usize]
    }

    pub fn with_total(side: Side, total: u8) -> &'static Self {
        TABLE.hands[side as usize].totals.get(usize::from(total)).unwrap_or(&Self::EMPTY)
    }

    /// Keeps the rounds in which card number `place`, from 0, of `side` is `card`. `None` matches
    /// any card.
    pub fn keep_card(&mut self, side: Side, place: usize, card: Option<Card>) {
        let sets = &TABLE.hands[side as usize].places[place];
        let Some(card) = card else { return *self &= &sets.dealt };
        *self &= &sets.ranks[card.rank().index()];
        if let Some(suit) = card.suit() {
            *self &= &sets.suits[suit as usize];
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (ours, theirs)| any | ours & theirs) != 0
    }

    pub fn contains(&self, round: RoundId) -> bool {
        self.byte(round.deck) >> round.rounds_before & 1 == 1
    }

    pub fn of_deck(&self, order: Order) -> impl Iterator<Item = RoundId> {
        let deck = deck_number(order);
        let mut bits = self.byte(deck);
        std::iter::from_fn(move || {
            let rounds_before = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
            bits &= bits - 1;
            Some(RoundId { deck, rounds_before })
        })
    }

    pub fn for_each(&self, mut visit: impl FnMut(RoundId)) {
        for (place, &(mut word)) in self.0.iter().enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros() as u8;
                word &= word - 1;
                visit(RoundId {
                    deck: place as u16 * 8 + u16::from(bit / 8),
                    rounds_before: bit % 8,
                });
            }
        }
    }

    /// Replaces each round with the one that its deck deals `rounds` later, if it lasts that long.
    pub fn advance(&mut self, rounds: u16) {
        if rounds >= MOST_ROUNDS {
            *self = Self::EMPTY;
        } else if rounds > 0 {
            let within_deck = u64::from_ne_bytes([u8::MAX << rounds; 8]);
            for (word, dealt) in self.0.iter_mut().zip(&TABLE.all.0) {
                *word = *word << rounds & within_deck & dealt;
            }
        }
    }

    fn byte(&self, deck: u16) -> u8 {
        (self.0[usize::from(deck / 8)] >> (deck % 8 * 8)) as u8
    }

    fn insert(&mut self, RoundId { deck, rounds_before }: RoundId) {
        self.0[usize::from(deck / 8)] |= 1 << (deck % 8 * 8 + u16::from(rounds_before));
    }
}

impl Default for RoundSet {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl BitAndAssign<&Self> for RoundSet {
    fn bitand_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours &= theirs);
    }
}

impl BitOrAssign<&Self> for RoundSet {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

/// Every round of every deck, computed on first use.
#[derive(Default)]
struct RoundTable {
    rows: Vec<RoundRow>,
    all: RoundSet,
    /// By [`Side`].
    hands: [Box<HandSets>; 2],
    /// By [`Winner`].
    wins: [RoundSet; 3],
}

struct RoundRow {
    /// The deck before each round, and after its last.
    stages: ArrayVec<Deck, { MOST_ROUNDS as usize + 1 }>,
    winners: ArrayVec<Winner, { MOST_ROUNDS as usize }>,
}

/// The rounds in which one hand has each card and each total.
#[derive(Default)]
struct HandSets {
    places: [Box<PlaceSets>; 3],
    totals: [RoundSet; 10],
}

/// The rounds in which a hand's first, second or third card is dealt at all, and has each rank and
/// each suit.
#[derive(Default)]
struct PlaceSets {
    dealt: RoundSet,
    ranks: [RoundSet; 13],
    suits: [RoundSet; 4],
}

static TABLE: LazyLock<RoundTable> = LazyLock::new(|| {
    let mut table = RoundTable::default();
    for order in Order::all() {
        let mut row =
            RoundRow { stages: Deck::new(order).stages().collect(), winners: ArrayVec::new() };
        for (deck, rounds_before) in row.stages.iter().filter(|deck| !deck.is_spent()).zip(0..) {
            let round = deck.play().round;
            row.winners.push(round.winner());
            table.insert(RoundId { deck: deck_number(order), rounds_before }, &round);
        }
        table.rows.push(row);
    }
    table
});

impl RoundTable {
    fn insert(&mut self, id: RoundId, round: &Round) {
        self.all.insert(id);
        self.wins[round.winner() as usize].insert(id);
        for (side, sets) in Side::ALL.into_iter().zip(&mut self.hands) {
            let hand = round.hand(side);
            sets.totals[usize::from(hand.total())].insert(id);
            for (card, place) in hand.cards().iter().zip(&mut sets.places) {
                place.dealt.insert(id);
                place.ranks[card.rank().index()].insert(id);
                if let Some(suit) = card.suit() {
                    place.suits[suit as usize].insert(id);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::recorded::DECKS as RECORDED;

    fn count(set: &RoundSet) -> usize {
        let mut count = 0;
        set.for_each(|_| count += 1);
        count
    }

    #[test]
    fn each_order_has_its_own_row() {
        for order in Order::all() {
            assert_eq!(RoundSet::all().of_deck(order).next().unwrap().deck(), Deck::new(order));
        }
    }

    #[test]
    fn sets_hold_as_many_rounds_as_the_recordings() {
        assert_eq!(count(RoundSet::all()), 7293);
        for later in 0..10 {
            let mut ties = RoundSet::won_by(Winner::Tie).clone();
            ties.advance(later);
            let recorded = RECORDED
                .iter()
                .flat_map(|deck| deck.rounds.iter().rev().skip(later.into()))
                .filter(|round| round.winner == "tie");
            assert_eq!(count(&ties), recorded.count());
        }
    }
}
