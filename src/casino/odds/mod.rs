//! The exact odds of every bet, for any shoe and at any stage of a round.

mod endings;
mod winners;

use self::endings::Endings;
use super::rules::Payout;
use super::{ByArea, CasinoArea, HouseRules, Stock};
use crate::game::{Area, Deal, Hand, LOST, Rank, Side, Winner};

/// Exact counts of the ordered ways to fill what is left of a round's six card places.
///
/// A round that ends early still has its places filled, so that all ways are equally likely.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    total: u64,
    prices: ByArea<Price>,
}

/// The counts behind the odds of one area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Price {
    wins: u64,
    /// What a dollar gains, summed over all the ways.
    cents: i128,
}

impl Odds {
    /// `stock` is what is left after `deal`. `None` if it cannot fill the places.
    pub fn new(stock: &Stock, deal: &Deal, rules: &HouseRules) -> Option<Self> {
        let draw = Draw { cards: stock.size(), places: 6 - deal.cards_dealt() as u64 };
        if draw.cards < draw.places {
            return None;
        }
        let (total, by_points) = (draw.ways(), stock.by_points());
        let count_endings = || Endings::new(deal.tally(), by_points, draw);
        // Counting every ending takes several times as long as counting the winners.
        let needs_endings = deal.cards_dealt() > 0
            || rules.payouts().any(|(_, payout)| matches!(payout, Payout::Table(_)));
        let mut endings = needs_endings.then(count_endings);
        let winners = endings.as_ref().map_or_else(
            || {
                let [banker, tie] = winners::banker_and_tie(&by_points);
                [total - banker - tie, banker, tie]
            },
            Endings::by_winner,
        );

        let pair = |side| one_pair(deal.hand(side), stock, draw);
        let mut price = |payout| match payout {
            Payout::ByWinner(cents) => {
                let cases = [0, 1, 2].map(|winner| (winners[winner], cents[winner]));
                let gains = cases.iter().filter(|(_, cents)| *cents > 0);
                Price { wins: gains.map(|(ways, _)| ways).sum(), cents: sum(cases) }
            }
            Payout::Pair(hand, pays) => {
                let either =
                    || pair(Side::Player) + pair(Side::Banker) - two_pairs(deal, stock, draw);
                let wins = hand.map_or_else(either, pair);
                Price { wins, cents: sum([(wins, pays), (total - wins, LOST)]) }
            }
            Payout::Table(table) => {
                let (wins, returns) =
                    endings.get_or_insert_with(count_endings).wins_and_returns(table);
                Price { wins, cents: returns + sum([(total, LOST)]) }
            }
        };
        let mut prices: ByArea<Price> =
            rules.payouts().map(|(area, payout)| (area, price(payout))).collect();
        // Banker's ways are those in which the hand wins, whatever the house then pays.
        prices.0[Area::Banker as usize].1.wins = winners[Winner::Banker as usize];
        Some(Self { total, prices })
    }

    pub fn total_ways(&self) -> u64 {
        self.total
    }

    /// The ways in which `area` wins. A side bet that the house does not take has none.
    pub fn ways(&self, area: impl Into<CasinoArea>) -> u64 {
        self.prices.get(area).map_or(0, |price| price.wins)
    }

    /// The chance that each of the house's areas wins.
    pub fn probabilities(&self) -> ByArea<f64> {
        self.prices.map(|_, price| price.wins as f64 / self.total as f64)
    }

    /// The mean gain of a dollar on each of the house's areas, in dollars.
    pub fn expected_values(&self) -> ByArea<f64> {
        self.prices.map(|_, price| self.mean_dollars(price.cents))
    }

    /// The mean, in dollars, of a payout in cents that depends on the winner alone.
    pub(super) fn mean(&self, cents: impl Fn(Winner) -> i64) -> f64 {
        self.mean_dollars(sum(
            Winner::ALL.map(|winner| (self.ways(Area::from(winner)), cents(winner)))
        ))
    }

    fn mean_dollars(&self, cents: i128) -> f64 {
        cents as f64 / (i128::from(self.total) * 100) as f64
    }
}

/// The cents over all cases, each of which is a count of ways and what they gain.
fn sum<const N: usize>(cases: [(u64, i64); N]) -> i128 {
    cases.iter().map(|&(ways, cents)| i128::from(ways) * i128::from(cents)).sum()
}

/// Card places that are still to be filled, and how many cards there are to fill them.
#[derive(Clone, Copy)]
struct Draw {
    cards: u64,
    places: u64,
}

impl Draw {
    /// The ordered ways to fill the places, which is a falling factorial.
    fn ways(self) -> u64 {
        (0..self.places).map(|gone| self.cards - gone).product()
    }

    fn after(self, filled: u64) -> Self {
        Self { cards: self.cards - filled, places: self.places - filled }
    }
}

/// The ways in which `hand` is a pair. Every place is as likely as any other to get a given card,
/// so the hand's own can be filled first.
fn one_pair(hand: &Hand, stock: &Stock, draw: Draw) -> u64 {
    let pairs: u64 = Rank::all().map(|rank| pairs_of(rank, stock.count(rank), hand)).sum();
    pairs * draw.after(cards_due(hand)).ways()
}

/// The ways in which both hands are pairs.
fn two_pairs(deal: &Deal, stock: &Stock, draw: Draw) -> u64 {
    let [player, banker] = Side::ALL.map(|side| deal.hand(side));
    let any_banker: u64 = Rank::all().map(|rank| pairs_of(rank, stock.count(rank), banker)).sum();
    let with_player_pair_of = |rank| {
        let held = stock.count(rank);
        let left = held.saturating_sub(cards_due(player));
        let bankers = any_banker - pairs_of(rank, held, banker) + pairs_of(rank, left, banker);
        pairs_of(rank, held, player) * bankers
    };
    let pairs: u64 = Rank::all().map(with_player_pair_of).sum();
    pairs * draw.after(cards_due(player) + cards_due(banker)).ways()
}

/// The ways to make `hand` a pair of `rank`, of which the shoe has `held`.
fn pairs_of(rank: Rank, held: u64, hand: &Hand) -> u64 {
    match hand.cards() {
        [] => held * held.saturating_sub(1),
        [first] => held * u64::from(first.rank() == rank),
        [first, ..] => u64::from(hand.is_pair() && first.rank() == rank),
    }
}

/// How many of its first two cards a hand still lacks.
fn cards_due(hand: &Hand) -> u64 {
    2_u64.saturating_sub(hand.cards().len() as u64)
}
