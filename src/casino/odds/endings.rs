//! Counting the ways to each of a round's 205 endings, which prices any pay table.
//!
//! In mid-round, few enough cards are due to try them all. A whole round is counted by
//! inclusion-exclusion. The third cards are drawn first, since every place is as likely as any
//! other to get a given card. The ways to deal the first four cards without them are all the ways,
//! less those that use the one or the other, plus those that use both.
//!
//! That arithmetic is in `f64`, which every processor multiplies in vectors. It is exact: each
//! number is a whole number of ways, and with sixteen decks none reaches 2^53.

#![allow(clippy::needless_range_loop, reason = "each index is a card's value or a hand's total")]

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};
use std::sync::LazyLock;

use multiversion::multiversion;

use super::Draw;
use crate::casino::PayTable;
use crate::casino::ending::Ending;
use crate::game::{Side, Tally};

/// A number for each point value of a card, or for each total of a hand.
type Ten<T> = [T; 10];

/// A number for each [`Ending`], by its `player` and then its `banker`.
type Grid<T> = [[T; 20]; 20];

/// Player draws on the first six totals, and only against the first eight of Banker's.
const PLAYER_DRAWS: usize = 6;
const NO_NATURAL: usize = 8;

/// The ways to each of [`Ending::all`].
pub(super) struct Endings([u64; Ending::COUNT]);

impl Endings {
    /// `left` are the shoe's cards of each value, after the cards of `tally`.
    pub fn new(tally: Tally, mut left: Ten<u64>, draw: Draw) -> Self {
        let ending = |place: usize| Ending::all()[place].0;
        if tally == Tally::default() {
            let ways = whole_round(&left.map(|count| count as f64), &DRAWING_RULES);
            let unused_places = [4, 5, 6].map(|cards| draw.after(cards).ways());
            return Self(from_fn(|place| {
                let ending @ Ending { player, banker } = ending(place);
                let ways = ways[usize::from(player)][usize::from(banker)] as i64;
                ways as u64 * unused_places[usize::from(ending.cards() - 4)]
            }));
        }
        let mut ways = Grid::default();
        enumerate_rest(tally, &mut left, draw, 1, &mut ways);
        Self(from_fn(|at| ways[usize::from(ending(at).player)][usize::from(ending(at).banker)]))
    }

    /// The ways to each winner.
    pub fn by_winner(&self) -> [u64; 3] {
        let mut winners = [0; 3];
        for ((ending, _), ways) in Ending::all().iter().zip(&self.0) {
            winners[ending.winner() as usize] += ways;
        }
        winners
    }

    /// The ways in which a dollar on `table` gains, and the cents that come back over all ways.
    pub fn wins_and_returns(&self, table: &PayTable) -> (u64, i128) {
        weighted_sums(&self.0, table.returns())
    }
}

/// Computes [`Endings::wins_and_returns`]. The ways are split into halves of 32 bits, so that each
/// sum of products fits in 64.
#[multiversion(targets("x86_64+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn weighted_sums(ways: &[u64; Ending::COUNT], returns: &[u32; Ending::COUNT]) -> (u64, i128) {
    let (mut wins, mut low, mut high) = (0, 0, 0);
    for (&ways, &cents) in ways.iter().zip(returns) {
        wins += if cents > 100 { ways } else { 0 };
        low += u64::from(ways as u32) * u64::from(cents);
        high += (ways >> 32) * u64::from(cents);
    }
    (wins, (i128::from(high) << 32) + i128::from(low))
}

/// Plays a round in progress to every end, by trying each value for each card that is due.
fn enumerate_rest(
    tally: Tally,
    left: &mut Ten<u64>,
    draw: Draw,
    ways: u64,
    endings: &mut Grid<u64>,
) {
    if tally.next_card_to().is_none() {
        let Ending { player, banker } = Ending::new(tally);
        endings[usize::from(player)][usize::from(banker)] += ways * draw.ways();
        return;
    }
    for points in 0..10 {
        let held = left[points];
        if held > 0 {
            left[points] -= 1;
            enumerate_rest(tally.with(points as u8), left, draw.after(1), ways * held, endings);
            left[points] += 1;
        }
    }
}

/// A number for each of a hand's first `N` totals. Arithmetic on it is element by element, and
/// compiles to vector instructions.
#[derive(Clone, Copy)]
struct Lanes<const N: usize = 10>([f64; N]);

macro_rules! for_each_total {
    ($($operation:ident $method:ident),+) => {$(
        impl<const N: usize> $operation for Lanes<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for total in 0..N {
                    self.0[total] = self.0[total].$method(other.0[total]);
                }
                self
            }
        }
    )+};
}

for_each_total!(Add add, Sub sub, Mul mul);

#[inline(always)]
fn splat<const N: usize>(number: f64) -> Lanes<N> {
    Lanes([number; N])
}

impl Lanes {
    #[inline(always)]
    fn below_naturals(&self) -> Lanes<NO_NATURAL> {
        let [first @ .., _eight, _nine] = self.0;
        Lanes(first)
    }
}

/// The drawing rules as tables, read off [`Tally`].
struct DrawingRules {
    /// Who gets the fifth card, by Player's total and Banker's.
    fifth_card_to: Ten<Ten<Option<Side>>>,
    /// 1 where Banker draws and 0 where it stands, by Player's third card and Banker's total.
    banker_draws: Ten<Lanes<NO_NATURAL>>,
}

static DRAWING_RULES: LazyLock<DrawingRules> = LazyLock::new(|| {
    let due = |points: &[usize]| {
        points.iter().fold(Tally::default(), |tally, card| tally.with(*card as u8)).next_card_to()
    };
    DrawingRules {
        fifth_card_to: from_fn(|player| from_fn(|banker| due(&[player, banker, 0, 0]))),
        banker_draws: from_fn(|third| {
            Lanes(from_fn(|banker| u8::from(due(&[0, banker, 0, 0, third]).is_some()).into()))
        }),
    }
});

/// `ONE_HOT[sum]` is 1 at the total that points with this sum make, and 0 at the others.
static ONE_HOT: [Lanes; 30] = {
    let (mut only, mut sum) = ([Lanes([0.0; 10]); 30], 0);
    while sum < 30 {
        only[sum].0[sum % 10] = 1.0;
        sum += 1;
    }
    only
};

/// Counts of the ordered ways to deal the first four cards of a round.
struct FirstCards {
    /// By a card's value and a total: the other cards that make that total with it.
    partners: Ten<Lanes>,
    /// By a total: the two-card hands that have it.
    hands: Lanes,
    /// By Player's total and Banker's: the deals that give them.
    deals: Ten<Lanes>,
    /// By a card's value and the two totals: those deals that use one given card of that value.
    deals_using: Ten<Ten<Lanes>>,
}

impl FirstCards {
    const NONE: Self = {
        let none = Lanes([0.0; 10]);
        Self { partners: [none; 10], hands: none, deals: [none; 10], deals_using: [[none; 10]; 10] }
    };

    /// Counts them for a shoe with these `counts` of each value. This and the other methods are
    /// inlined so that they gain the wider vectors of their caller.
    #[inline(always)]
    fn count(&mut self, counts: &Ten<f64>) {
        for card in 0..10 {
            for other in 0..10 {
                self.partners[card].0[(card + other) % 10] = counts[other] - ONE_HOT[card].0[other];
            }
            self.hands = self.hands + splat(counts[card]) * self.partners[card];
        }
        for card in 0..10 {
            // The deals in which this card is the first of a given hand, by that hand's total and
            // the other's. It may be the first or the second, in either hand.
            let mut leading = [splat(0.0); 10];
            for total in 0..10 {
                let others = self.hands_without(card, (10 + total - card) % 10);
                leading[total] = splat(self.partners[card].0[total]) * others;
                self.deals[total] = self.deals[total] + splat(counts[card]) * leading[total];
            }
            for player in 0..10 {
                for banker in 0..10 {
                    self.deals_using[card][player].0[banker] =
                        2.0 * (leading[player].0[banker] + leading[banker].0[player]);
                }
            }
        }
    }

    /// By a total: the two-card hands that use neither of two given cards with these values.
    #[inline(always)]
    fn hands_without(&self, a: usize, b: usize) -> Lanes {
        self.hands - splat(2.0) * (self.partners[a] + self.partners[b] - ONE_HOT[a + b])
    }

    /// By Banker's total: the deals that give Player this total, and use neither of two given cards
    /// with these values.
    #[inline(always)]
    fn deals_without(&self, a: usize, b: usize, player: usize) -> Lanes<NO_NATURAL> {
        let (together, hands) = (&ONE_HOT[a + b], self.hands_without(a, b));
        let in_one_hand = splat(together.0[player]) * hands.below_naturals()
            + splat(hands.0[player]) * together.below_naturals();
        let using_both = splat(2.0) * in_one_hand
            + splat(4.0) * (self.one_each(a, b, player) + self.one_each(b, a, player));
        self.deals[player].below_naturals()
            - self.deals_using[a][player].below_naturals()
            - self.deals_using[b][player].below_naturals()
            + using_both
    }

    /// By Banker's total: the ways to complete both hands, where each has one given card, so that
    /// Player has this total. No card can be used twice.
    #[inline(always)]
    fn one_each(&self, players: usize, bankers: usize, player: usize) -> Lanes<NO_NATURAL> {
        let (together, shared) =
            (&ONE_HOT[players + bankers], &ONE_HOT[10 + player + bankers - players]);
        splat(self.partners[players].0[player] - together.0[player])
            * (self.partners[bankers].below_naturals()
                - together.below_naturals()
                - shared.below_naturals())
    }
}

/// The ways to deal the cards of each ending, and no more cards, from a shoe with these `counts`.
#[multiversion(targets("x86_64+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn whole_round(counts: &Ten<f64>, rules: &DrawingRules) -> Grid<f64> {
    let mut first = FirstCards::NONE;
    first.count(counts);
    let mut ways = [[0.0; 20]; 20];

    // Player stands.
    for player in 0..10 {
        for banker in 0..10 {
            let deals = first.deals[player].0[banker];
            match rules.fifth_card_to[player][banker] {
                None => ways[player][banker] = deals,
                Some(Side::Banker) => {
                    for third in 0..10 {
                        let deals = deals - first.deals_using[third][player].0[banker];
                        ways[player][10 + (banker + third) % 10] += counts[third] * deals;
                    }
                }
                Some(Side::Player) => {}
            }
        }
    }

    // Player draws. These are by Player's final total and Banker's first one, and where Banker
    // draws, by that card before them.
    let (mut banker_stands, mut banker_draws) = ([splat(0.0); 10], [[splat(0.0); 10]; 10]);
    for fifth in 0..10 {
        let stands = splat(counts[fifth]) * (splat(1.0) - rules.banker_draws[fifth]);
        for player in 0..PLAYER_DRAWS {
            let total = (player + fifth) % 10;
            let deals = first.deals[player] - first.deals_using[fifth][player];
            banker_stands[total] = banker_stands[total] + stands * deals.below_naturals();
        }
    }
    for a in 0..10 {
        for b in a..10 {
            // Each pair of values is dealt in both orders below, which counts equal ones twice.
            let thirds = counts[a] * if a == b { (counts[a] - 1.0) / 2.0 } else { counts[b] };
            for player in 0..PLAYER_DRAWS {
                let deals = splat(thirds) * first.deals_without(a, b, player);
                for (fifth, sixth) in [(a, b), (b, a)] {
                    let sum = &mut banker_draws[sixth][(player + fifth) % 10];
                    *sum = *sum + rules.banker_draws[fifth] * deals;
                }
            }
        }
    }
    for player in 0..10 {
        for banker in 0..NO_NATURAL {
            ways[10 + player][banker] = banker_stands[player].0[banker];
            for sixth in 0..10 {
                ways[10 + player][10 + (banker + sixth) % 10] +=
                    banker_draws[sixth][player].0[banker];
            }
        }
    }
    ways
}
