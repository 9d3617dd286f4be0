//! Counting the ways in which Banker wins or ties a whole round, which is all that the usual rules
//! need.
//!
//! The million sequences of six point values fall into 5,005 multisets. Every ordering of one
//! multiset can be drawn in the same number of ways, a product of falling factorials. So the
//! drawing rules are run once, to learn who wins the orderings of each multiset, and the ways to
//! one result from any shoe are then one sum over the multisets.
//!
//! A multiset is a *half* of the values 0-4 joined to a half of the values 5-9. There are only 462
//! halves, so their products are worked out once a shoe and shared.
//!
//! Sizes are constants wherever a loop is hot, which lets the compiler unroll and vectorize it.

use std::ops::Range;
use std::sync::LazyLock;

use multiversion::multiversion;

use crate::game::{Tally, Winner};

const PLACES: usize = 6;
const VALUES: usize = 5;
const HALVES: usize = 462;
/// Halves are listed by size, and then by their highest value. This is where each size begins.
const STARTS: [usize; PLACES + 2] = [0, 1, 6, 21, 56, 126, 252, HALVES];
/// For each size, how many halves have no card above each value.
const UP_TO: [[usize; VALUES]; PLACES] = [
    [1, 1, 1, 1, 1],
    [1, 2, 3, 4, 5],
    [1, 3, 6, 10, 15],
    [1, 4, 10, 20, 35],
    [1, 5, 15, 35, 70],
    [1, 6, 21, 56, 126],
];
/// Rows are padded with empty cells to a multiple of this, so that vector loops end evenly.
const LANES: usize = 8;

static MULTISETS: LazyLock<Multisets> = LazyLock::new(Multisets::new);

struct Multisets {
    /// For each half, how many cards of its highest value come before the last of them.
    repeats: [u32; HALVES],
    /// For each of [`Winner::ALL`] and each multiset, how many of its orderings have that winner.
    ///
    /// The multisets are in blocks by the size of the low half. In a block, the smaller half picks the row
    /// and the larger the column.
    orderings: [Vec<u16>; 3],
}

fn of_size(size: usize) -> Range<usize> {
    STARTS[size]..STARTS[size + 1]
}

/// Of the low and the high half's `things`, the one for the row and the one for the column.
fn row_and_column<T>(low_size: usize, [low, high]: [T; 2]) -> [T; 2] {
    if low_size < PLACES / 2 { [low, high] } else { [high, low] }
}

impl Multisets {
    fn new() -> Self {
        // A half's key has one base-7 digit for each value: how many cards have that value.
        let digit = |value: usize| 7_usize.pow(value as u32);
        let (mut repeats, mut keys) = ([0; HALVES], vec![0]);
        for (start, parents) in STARTS.into_iter().zip(UP_TO) {
            for (value, parents) in parents.into_iter().enumerate() {
                for parent in start..start + parents {
                    repeats[keys.len()] = (keys[parent] / digit(value)) as u32;
                    keys.push(keys[parent] + digit(value));
                }
            }
        }
        let mut half_of_key = vec![0; digit(VALUES)];
        keys.iter().enumerate().for_each(|(half, key)| half_of_key[*key] = half);

        let (mut place_of, mut cells) = (vec![[0_u16; HALVES]; HALVES], 0_u16);
        for size in 0..=PLACES {
            let [rows, columns] = row_and_column(size, [of_size(size), of_size(PLACES - size)]);
            for row in rows {
                for column in columns.clone() {
                    let [low, high] = row_and_column(size, [row, column]);
                    place_of[low][high] = cells;
                    cells += 1;
                }
                cells = cells.next_multiple_of(LANES as u16);
            }
        }

        let mut orderings = Winner::ALL.map(|_| vec![0; cells.into()]);
        let mut pending = vec![(Tally::default(), [0, 0], 0)];
        while let Some((tally, keys, placed)) = pending.pop() {
            if placed == PLACES {
                let multiset = place_of[half_of_key[keys[0]]][half_of_key[keys[1]]];
                orderings[tally.leader() as usize][usize::from(multiset)] += 1;
                continue;
            }
            pending.extend((0..2 * VALUES).map(|points| {
                let mut keys = keys;
                keys[points / VALUES] += digit(points % VALUES);
                (tally.with(points as u8), keys, placed + 1)
            }));
        }
        Self { repeats, orderings }
    }
}

/// The ordered six-card draws that Banker wins, and those that tie. `counts` are the shoe's cards
/// of each value.
pub(super) fn banker_and_tie(counts: &[u64; 2 * VALUES]) -> [u64; 2] {
    // The first half has no cards, and one way to draw them. The rest are filled from it.
    let mut products = Products { low: [1; _], high: [1; _] };
    let (counts, _) = counts.as_chunks();
    for (products, counts) in [&mut products.low, &mut products.high].into_iter().zip(counts) {
        fill_halves(products, counts, &MULTISETS.repeats);
    }
    [Winner::Banker, Winner::Tie]
        .map(|won| sum_blocks(&products, &MULTISETS.orderings[won as usize]))
}

type HalfProducts = [u64; HALVES + LANES];

/// The ordered ways to draw each low half, and each high half, from one shoe.
#[repr(align(64))]
struct Products {
    low: HalfProducts,
    high: HalfProducts,
}

#[multiversion(targets("x86_64+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn fill_halves(products: &mut HalfProducts, counts: &[u64; VALUES], repeats: &[u32; HALVES]) {
    add_a_card::<0>(products, counts, repeats);
    add_a_card::<1>(products, counts, repeats);
    add_a_card::<2>(products, counts, repeats);
    add_a_card::<3>(products, counts, repeats);
    add_a_card::<4>(products, counts, repeats);
    add_a_card::<5>(products, counts, repeats);
}

/// From the halves of `SIZE` cards to those of one more. This and [`block`] are inlined so that
/// they gain the wider vectors of their callers, where the processor has them.
#[inline(always)]
fn add_a_card<const SIZE: usize>(
    products: &mut HalfProducts,
    counts: &[u64; VALUES],
    repeats: &[u32; HALVES],
) {
    let mut start = STARTS[SIZE + 1];
    for value in 0..VALUES {
        for parent in 0..UP_TO[SIZE][value] {
            // This wraps only where the value has run out already, and so the parent's ways are 0.
            let left = (counts[value] as u32).wrapping_sub(repeats[start + parent]);
            products[start + parent] = products[STARTS[SIZE] + parent] * u64::from(left);
        }
        start += UP_TO[SIZE][value];
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn sum_blocks(products: &Products, mut cells: &[u16]) -> u64 {
    let (Products { low, high }, cells) = (products, &mut cells);
    block::<1, 216>(low, &high[STARTS[6]..], cells)
        + block::<5, 128>(&low[STARTS[1]..], &high[STARTS[5]..], cells)
        + block::<15, 72>(&low[STARTS[2]..], &high[STARTS[4]..], cells)
        + block::<35, 40>(&high[STARTS[3]..], &low[STARTS[3]..], cells)
        + block::<15, 72>(&high[STARTS[2]..], &low[STARTS[4]..], cells)
        + block::<5, 128>(&high[STARTS[1]..], &low[STARTS[5]..], cells)
        + block::<1, 216>(high, &low[STARTS[6]..], cells)
}

/// Takes one block off `cells`, and sums each cell times its row's product and its column's.
///
/// A column is summed in 32 bits. The largest sum is of three high cards, of which sixteen decks
/// have 320, in 120 arrangements: 320 x 319 x 318 x 120, or 3.9 billion.
#[inline(always)]
fn block<const ROWS: usize, const COLUMNS: usize>(
    rows: &[u64],
    columns: &[u64],
    cells: &mut &[u16],
) -> u64 {
    let rows: [u32; ROWS] = std::array::from_fn(|row| rows[row] as u32);
    let (own, rest) = cells.split_at(ROWS * COLUMNS);
    *cells = rest;
    let (own, _) = own.as_chunks::<COLUMNS>();
    let mut sums = [0_u32; COLUMNS];
    for (column, sum) in sums.iter_mut().enumerate() {
        for row in 0..ROWS {
            *sum += u32::from(own[row][column]) * rows[row];
        }
    }
    sums.iter().zip(&columns[..COLUMNS]).map(|(sum, product)| u64::from(*sum) * product).sum()
}
