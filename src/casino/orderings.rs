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

use multiversion::multiversion;

use crate::game::{Tally, Winner};

const PLACES: usize = 6;
const HALVES: usize = 462;
/// Where the halves of each size, 0 to 6 cards, begin when they are listed by size.
const STARTS: [usize; PLACES + 2] = [0, 1, 6, 21, 56, 126, 252, HALVES];
const LOW_BITS: u64 = u32::MAX as u64;

static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

/// A half, as a smaller one with one more card.
#[derive(Clone, Copy, Default)]
struct Half {
    parent: u8,
    /// Six times that card's value, plus how many of that value the parent has.
    step: u8,
}

struct Table {
    halves: Vec<Half>,
    /// For each multiset, the orderings that Banker wins in the low 32 bits, and the ties above.
    ///
    /// The cells are in blocks by the size of the low half. In a block, the smaller half picks the
    /// row and the larger the column, which makes the rows long.
    cells: Vec<u64>,
}

fn of_size(size: usize) -> Range<usize> {
    STARTS[size]..STARTS[size + 1]
}

/// Of the low and the high half's `things`, the one for the row and the one for the column.
fn row_and_column<T>(low_size: usize, [low, high]: [T; 2]) -> [T; 2] {
    if low_size <= PLACES / 2 { [low, high] } else { [high, low] }
}

impl Table {
    fn new() -> Self {
        // A half's key has one base-7 digit for each value: how many cards have that value.
        let digit = |value: u8| 7_usize.pow(value.into());
        let (mut halves, mut keys) = (vec![Half::default()], vec![0]);
        for parent in 0..STARTS[PLACES] {
            for value in halves[parent].step / 6..5 {
                let taken = (keys[parent] / digit(value) % 7) as u8;
                halves.push(Half { parent: parent as u8, step: value * 6 + taken });
                keys.push(keys[parent] + digit(value));
            }
        }

        let mut half_of_key = vec![0; digit(5)];
        keys.iter().enumerate().for_each(|(half, key)| half_of_key[*key] = half);
        let mut orderings = vec![[0; HALVES]; HALVES];
        let mut pending = vec![(Tally::default(), [0, 0], 0)];
        while let Some((tally, keys, placed)) = pending.pop() {
            if placed == PLACES {
                orderings[half_of_key[keys[0]]][half_of_key[keys[1]]] += match tally.leader() {
                    Winner::Player => 0,
                    Winner::Banker => 1,
                    Winner::Tie => 1 << 32,
                };
                continue;
            }
            pending.extend((0..10).map(|points| {
                let mut keys = keys;
                keys[usize::from(points / 5)] += digit(points % 5);
                (tally.with(points), keys, placed + 1)
            }));
        }

        let mut cells = Vec::new();
        for size in 0..=PLACES {
            let [rows, columns] = row_and_column(size, [of_size(size), of_size(PLACES - size)]);
            for (row, column) in rows.flat_map(|row| columns.clone().map(move |c| (row, c))) {
                let [low, high] = row_and_column(size, [row, column]);
                cells.push(orderings[low][high]);
            }
        }
        Self { halves, cells }
    }

    /// The ordered ways to draw each low half, and each high half, from cards with these counts.
    fn products(&self, counts: &[u64; 10]) -> [[u64; HALVES]; 2] {
        let mut left = [[0; 2]; 32];
        for (step, left) in left.iter_mut().enumerate().take(5 * PLACES) {
            let (value, taken) = (step / PLACES, (step % PLACES) as u64);
            *left = [value, value + 5].map(|value| counts[value].saturating_sub(taken));
        }
        let mut products = [[1; HALVES]; 2];
        let [low, high] = &mut products;
        for (place, half) in (1..HALVES).zip(&self.halves[1..HALVES]) {
            let (parent, left) = (usize::from(half.parent), left[usize::from(half.step) % 32]);
            (low[place], high[place]) = (low[parent] * left[0], high[parent] * left[1]);
        }
        products
    }
}

/// The ordered six-card draws that Banker wins, and those that tie, from cards with these counts.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn banker_and_tie(counts: &[u64; 10]) -> (u64, u64) {
    let [low, high] = &TABLE.products(counts);
    let (mut banker, mut tie, mut cells) = (0, 0, &TABLE.cells[..]);
    for size in 0..=PLACES {
        let [rows, columns] =
            row_and_column(size, [&low[of_size(size)], &high[of_size(PLACES - size)]]);
        // Five of 64 cards, or four of 256, fit 32 bits. Told so, the compiler does half the work.
        let narrow = (1..=4).contains(&size);
        for product in rows {
            let sums = if narrow {
                dot::<LOW_BITS>(cells, columns)
            } else {
                dot::<{ u64::MAX }>(cells, columns)
            };
            banker += product * sums.0;
            tie += product * sums.1;
            cells = &cells[columns.len()..];
        }
    }
    (banker, tie)
}

/// Both counts in a row of cells, weighted by products that have no bits outside `BITS`.
///
/// It is inlined so that it gains the wider vectors of its caller, where the processor has them.
#[inline(always)]
fn dot<const BITS: u64>(cells: &[u64], products: &[u64]) -> (u64, u64) {
    cells.iter().zip(products).fold((0, 0), |(banker, tie), (cell, product)| {
        (banker + (cell & LOW_BITS) * (product & BITS), tie + (cell >> 32) * (product & BITS))
    })
}
