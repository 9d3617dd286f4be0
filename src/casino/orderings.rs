//! Counting the winners of a whole round quickly and exactly.
//!
//! The million sequences of six point values fall into 5,005 multisets. Every ordering of one
//! multiset can be drawn in the same number of ways, a product of falling factorials. So the
//! drawing rules are run once, to learn how many orderings of each multiset each side wins, and a
//! shoe then costs one weighted sum.
//!
//! A multiset is a *half* of the values 0-4 joined to a half of the values 5-9. There are only 462
//! halves, so their products are worked out once a shoe and shared.

use std::ops::Range;
use std::sync::LazyLock;

use crate::game::{Tally, Winner};

const PLACES: usize = 6;
const HALVES: usize = 462;
/// Where the halves of each size, 0 to 6 cards, begin when they are listed by size.
const STARTS: [usize; PLACES + 2] = [0, 1, 6, 21, 56, 126, 252, HALVES];

static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

/// A half, as a smaller one with one more card.
struct Half {
    parent: usize,
    value: usize,
    /// How many cards of `value` the parent has.
    taken: u64,
}

/// For each low half in turn, a cell for each high half that brings it to six cards.
struct Table {
    halves: Vec<Half>,
    banker: Vec<u32>,
    tie: Vec<u32>,
}

fn halves_of_size(size: usize) -> Range<usize> {
    STARTS[size]..STARTS[size + 1]
}

impl Table {
    fn new() -> Self {
        // A half's key has one base-7 digit for each value: how many cards have that value.
        let digit = |value: usize| 7_usize.pow(value as u32);
        let mut halves = vec![Half { parent: 0, value: 0, taken: 0 }];
        let mut keys = vec![0];
        for parent in 0..STARTS[PLACES] {
            for value in halves[parent].value..5 {
                let taken = (keys[parent] / digit(value) % 7) as u64;
                halves.push(Half { parent, value, taken });
                keys.push(keys[parent] + digit(value));
            }
        }

        // The cell of a multiset is the start of its low half's row plus its high half's column.
        let (mut row, mut column) = (vec![0; digit(5)], vec![0; digit(5)]);
        let mut cells = 0;
        for size in 0..=PLACES {
            for (place, key) in keys[halves_of_size(size)].iter().enumerate() {
                (row[*key], column[*key]) = (cells, place);
                cells += halves_of_size(PLACES - size).len();
            }
        }

        let (mut banker, mut tie) = (vec![0; cells], vec![0; cells]);
        let mut pending = vec![(Tally::default(), [0, 0], 0)];
        while let Some((tally, [low, high], placed)) = pending.pop() {
            if placed < PLACES {
                pending.extend((0..10).map(|points| {
                    let mut keys = [low, high];
                    keys[points / 5] += digit(points % 5);
                    (tally.with(points as u8), keys, placed + 1)
                }));
                continue;
            }
            match tally.leader() {
                Winner::Banker => banker[row[low] + column[high]] += 1,
                Winner::Tie => tie[row[low] + column[high]] += 1,
                Winner::Player => {}
            }
        }
        Self { halves, banker, tie }
    }

    /// The ordered ways to draw each half from cards with these counts.
    fn products(&self, counts: &[u64]) -> [u64; HALVES] {
        let mut products = [1; HALVES];
        for (place, half) in self.halves.iter().enumerate().skip(1) {
            products[place] = products[half.parent] * counts[half.value].saturating_sub(half.taken);
        }
        products
    }
}

/// The ordered six-card draws that Banker wins, and those that tie, from cards with these counts.
pub(super) fn banker_and_tie(counts: &[u64; 10]) -> (u64, u64) {
    let table = &*TABLE;
    let (low, high) = (table.products(&counts[..5]), table.products(&counts[5..]));
    let (mut banker, mut tie, mut cell) = (0, 0, 0);
    for size in 0..=PLACES {
        let highs = &high[halves_of_size(PLACES - size)];
        for low in &low[halves_of_size(size)] {
            banker += low * dot(&table.banker[cell..], highs);
            tie += low * dot(&table.tie[cell..], highs);
            cell += highs.len();
        }
    }
    (banker, tie)
}

fn dot(orderings: &[u32], products: &[u64]) -> u64 {
    orderings.iter().zip(products).map(|(count, product)| u64::from(*count) * product).sum()
}
