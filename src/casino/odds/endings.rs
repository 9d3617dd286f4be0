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
use std::sync::LazyLock;

use multiversion::multiversion;

use super::Draw;
use crate::casino::PayTable;
use crate::casino::ending::Ending;
use crate::game::{Side, Tally};

/// A figure for each point value of a card, or for each total of a hand.
type Ten<T> = [T; 10];

/// A figure for each [`Ending`], by its `player` and then its `banker`.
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
        play_on(tally, &mut left, draw, 1, &mut ways);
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
        weigh(&self.0, table.returns())
    }
}

/// The ways are split into halves of 32 bits, so that each sum of products fits in 64.
#[multiversion(targets("x86_64+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn weigh(ways: &[u64; Ending::COUNT], returns: &[u32; Ending::COUNT]) -> (u64, i128) {
    let (mut wins, mut low, mut high) = (0, 0, 0);
    for (&ways, &cents) in ways.iter().zip(returns) {
        wins += if cents > 100 { ways } else { 0 };
        low += u64::from(ways as u32) * u64::from(cents);
        high += (ways >> 32) * u64::from(cents);
    }
    (wins, (i128::from(high) << 32) + i128::from(low))
}

/// Plays a round in progress to every end, by trying each value for each card that is due.
fn play_on(tally: Tally, left: &mut Ten<u64>, draw: Draw, ways: u64, endings: &mut Grid<u64>) {
    if tally.next_card_to().is_none() {
        let Ending { player, banker } = Ending::new(tally);
        endings[usize::from(player)][usize::from(banker)] += ways * draw.ways();
        return;
    }
    for points in 0..10 {
        let held = left[points];
        if held > 0 {
            left[points] -= 1;
            play_on(tally.with(points as u8), left, draw.after(1), ways * held, endings);
            left[points] += 1;
        }
    }
}

/// The drawing rules as tables, read off [`Tally`].
struct DrawingRules {
    /// Who gets the fifth card, by Player's total and Banker's.
    fifth_card_to: Ten<Ten<Option<Side>>>,
    /// 1 where Banker draws and 0 where it stands, by Player's third card and Banker's total.
    banker_draws: Ten<Ten<f64>>,
}

static DRAWING_RULES: LazyLock<DrawingRules> = LazyLock::new(|| {
    let due = |points: &[usize]| {
        points.iter().fold(Tally::default(), |tally, card| tally.with(*card as u8)).next_card_to()
    };
    DrawingRules {
        fifth_card_to: from_fn(|player| from_fn(|banker| due(&[player, banker, 0, 0]))),
        banker_draws: from_fn(|third| {
            from_fn(|banker| u8::from(due(&[0, banker, 0, 0, third]).is_some()).into())
        }),
    }
});

/// `SAME[a][b]` is 1 where `a` and `b` have the same last digit, and otherwise 0.
const SAME: [Ten<f64>; 30] = {
    let (mut same, mut a) = ([[0.0; 10]; 30], 0);
    while a < 30 {
        same[a][a % 10] = 1.0;
        a += 1;
    }
    same
};

/// Counts of the ordered ways to deal the first four cards of a round.
struct FirstCards {
    /// By a card's value and a total: the other cards that make that total with it.
    partners: Ten<Ten<f64>>,
    /// By a total: the two-card hands that have it.
    hands: Ten<f64>,
    /// By Player's total and Banker's: the deals that give them.
    deals: Ten<Ten<f64>>,
    /// By a card's value and the two totals: those deals that use one given card of that value.
    deals_using: Ten<Ten<Ten<f64>>>,
}

impl FirstCards {
    /// This and the other methods are inlined so that they gain the wider vectors of their caller.
    #[inline(always)]
    fn new(counts: &Ten<f64>) -> Self {
        let mut first = Self {
            partners: Default::default(),
            hands: Default::default(),
            deals: Default::default(),
            deals_using: Default::default(),
        };
        for card in 0..10 {
            for other in 0..10 {
                let partners = counts[other] - SAME[card][other];
                first.partners[card][(card + other) % 10] = partners;
                first.hands[(card + other) % 10] += counts[card] * partners;
            }
        }
        for card in 0..10 {
            // The deals in which this card is the first of a given hand, by that hand's total and
            // the other's.
            let mut leading = [[0.0; 10]; 10];
            for other in 0..10 {
                let total = (card + other) % 10;
                let other_hands = first.hands_without(card, other);
                for other_total in 0..10 {
                    let deals = first.partners[card][total] * other_hands[other_total];
                    leading[total][other_total] = deals;
                    first.deals[total][other_total] += counts[card] * deals;
                }
            }
            for player in 0..10 {
                for banker in 0..10 {
                    first.deals_using[card][player][banker] =
                        2.0 * (leading[player][banker] + leading[banker][player]);
                }
            }
        }
        first
    }

    /// By a total: the two-card hands that use neither of two given cards with these values.
    #[inline(always)]
    fn hands_without(&self, a: usize, b: usize) -> Ten<f64> {
        let mut hands = self.hands;
        for total in 0..10 {
            hands[total] -=
                2.0 * (self.partners[a][total] + self.partners[b][total] - SAME[a + b][total]);
        }
        hands
    }

    /// By Player's total and Banker's, where Player draws: the deals that use neither of two given
    /// cards with these values.
    #[inline(always)]
    fn deals_without(&self, a: usize, b: usize) -> [[f64; NO_NATURAL]; PLAYER_DRAWS] {
        let (together, hands) = (&SAME[a + b], self.hands_without(a, b));
        let mut deals = [[0.0; NO_NATURAL]; PLAYER_DRAWS];
        for player in 0..PLAYER_DRAWS {
            // One of the two cards is Player's and the other Banker's. Their partners are further
            // cards, and not the same one.
            let apart = |players: usize, bankers: usize, banker: usize| {
                let shared = SAME[10 + player + bankers - players][banker];
                (self.partners[players][player] - together[player])
                    * (self.partners[bankers][banker] - together[banker] - shared)
            };
            for banker in 0..NO_NATURAL {
                let in_one_hand =
                    together[player] * hands[banker] + together[banker] * hands[player];
                let both = 2.0 * in_one_hand + 4.0 * (apart(a, b, banker) + apart(b, a, banker));
                let either =
                    self.deals_using[a][player][banker] + self.deals_using[b][player][banker];
                deals[player][banker] = self.deals[player][banker] - either + both;
            }
        }
        deals
    }
}

/// The ways to deal the cards of each ending, and no more cards, from a shoe with these `counts`.
#[multiversion(targets("x86_64+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn whole_round(counts: &Ten<f64>, rules: &DrawingRules) -> Grid<f64> {
    let first = FirstCards::new(counts);
    let drew = |total: usize, third: usize| 10 + (total + third) % 10;
    let mut ways = [[0.0; 20]; 20];

    for player in 0..10 {
        for banker in 0..10 {
            let deals = first.deals[player][banker];
            let with =
                |third: usize| counts[third] * (deals - first.deals_using[third][player][banker]);
            match rules.fifth_card_to[player][banker] {
                None => ways[player][banker] = deals,
                Some(Side::Banker) => {
                    (0..10).for_each(|third| ways[player][drew(banker, third)] += with(third));
                }
                Some(Side::Player) => (0..10).for_each(|third| {
                    let stands = 1.0 - rules.banker_draws[third][banker];
                    ways[drew(player, third)][banker] += stands * with(third);
                }),
            }
        }
    }

    for sixth in 0..10 {
        // By Player's final total and Banker's total before this card.
        let mut sums = [[0.0; NO_NATURAL]; 10];
        for fifth in 0..10 {
            let thirds = counts[fifth] * (counts[sixth] - SAME[fifth][sixth]);
            for (player, deals) in first.deals_without(fifth, sixth).iter().enumerate() {
                let sums = &mut sums[(player + fifth) % 10];
                for banker in 0..NO_NATURAL {
                    sums[banker] += thirds * rules.banker_draws[fifth][banker] * deals[banker];
                }
            }
        }
        for (player, sums) in sums.iter().enumerate() {
            for (banker, sum) in sums.iter().enumerate() {
                ways[10 + player][drew(banker, sixth)] += sum;
            }
        }
    }
    ways
}
