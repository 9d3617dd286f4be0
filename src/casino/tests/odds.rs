use std::collections::HashMap;

use fastrand::Rng;

use super::oracle::{self, Finish, OWN_TABLES};
use super::play::{any_rules, area, cards, decks, own_side_bet, row, rules};
use super::reported::quote;
use crate::casino::{
    BankerRule, Decks, HouseRules, NotHeld, Odds, PayTable, ReportedRound, SideBet, Stock,
};
use crate::game::{Area, Card, Deal, Rank, Side};

fn full_shoe(count: u8, rules: &HouseRules) -> Odds {
    Odds::new(&Stock::full(decks(count)), &Deal::default(), rules).unwrap()
}

#[track_caller]
fn assert_near(got: f64, published: f64, digits: i32) {
    assert!((got - published).abs() <= 0.5 / 10_f64.powi(digits), "{got} is not {published}");
}

/// The figures are Wizard of Odds'.
#[test]
fn the_published_counts_to_the_last_digit() {
    for (decks, ways, pair, edges) in [
        (
            8,
            [2_230_518_282_592_256, 2_292_252_566_437_888, 475_627_426_473_216],
            (31, 415),
            [1.2351, 1.0579, 14.3596, 10.3614, 10.3614],
        ),
        (
            6,
            [392_220_492_728_832, 403_095_751_234_560, 83_552_962_932_288],
            (23, 311),
            [1.2374, 1.0558, 14.4382, 11.2540, 11.2540],
        ),
        (
            1,
            [6_548_674_432, 6_737_232_640, 1_372_227_328],
            (1, 17),
            [1.2864, 1.0117, 15.7461, 29.4118, 29.4118],
        ),
    ] {
        let odds = full_shoe(decks, &HouseRules::default());
        assert_eq!([Area::Player, Area::Banker, Area::Tie].map(|area| odds.ways(area)), ways);
        assert_eq!(odds.total_ways(), ways.iter().sum::<u64>());
        assert_eq!(odds.ways(Area::PlayerPair) * pair.1, odds.total_ways() * pair.0);
        for (area, edge) in Area::ALL.into_iter().zip(edges) {
            assert_near(-100.0 * odds.expected_values().get(area).unwrap(), edge, 4);
        }
    }
}

/// The two bonus figures are Wizard of Odds', and Big Tiger's is advancedadvantageplay.com's. All
/// come from an enumeration outside this crate.
#[test]
fn the_edges_of_other_houses_to_the_last_digit() {
    let side_bet = |name, edge| (rules("commission", &[name]), name, edge);
    let tie_on_six = row(&[("winner", vec![2]), ("player_total", vec![6])], 4500);
    let at_45 =
        SideBet::own("tiger_tie".parse().unwrap(), PayTable::new(vec![tie_on_six]).unwrap());
    for (rules, name, edge) in [
        (rules("commission", &[]), "banker", 1.0579),
        (rules("half_on_six", &[]), "banker", 1.4581),
        (rules("ez", &[]), "banker", 1.0183),
        (HouseRules::new(BankerRule::Ez, 9, 11, []).unwrap(), "tie", 4.8440),
        (HouseRules::new(BankerRule::Ez, 8, 11, [at_45]).unwrap(), "tiger_tie", 11.4952),
        side_bet("either_pair", 13.7099),
        side_bet("dragon_7", 7.6113),
        side_bet("panda_8", 10.1876),
        side_bet("lucky_6", 16.6836),
        side_bet("player_bonus", 2.6517),
        side_bet("banker_bonus", 9.3731),
        side_bet("big_tiger", 15.2533),
        side_bet("small_tiger", 14.3325),
        side_bet("tiger_tie", 30.7354),
        side_bet("lucky_7", 18.2961),
        side_bet("big", 4.3457),
        side_bet("small", 5.2829),
    ] {
        assert_near(
            -100.0 * full_shoe(8, &rules).expected_values().get(area(name)).unwrap(),
            edge,
            4,
        );
    }
}

/// Tries every rank in every place that is left, and counts the ways to each outcome.
fn enumerate(dealt: &mut Vec<u8>, left: &mut [u64; 14]) -> HashMap<Finish, u64> {
    fn fill(
        dealt: &mut Vec<u8>,
        left: &mut [u64; 14],
        ways: u64,
        met: &mut impl FnMut(&[u8], u64),
    ) {
        if dealt.len() == 6 {
            return met(dealt, ways);
        }
        for rank in 1..14 {
            let held = left[rank];
            if held > 0 {
                left[rank] -= 1;
                dealt.push(rank as u8);
                fill(dealt, left, ways * held, met);
                dealt.pop();
                left[rank] += 1;
            }
        }
    }
    // Hashing each of five million deals would be slow in a debug build.
    let mut counts = vec![None; 1600];
    fill(dealt, left, 1, &mut |ranks, ways| {
        let outcome @ Finish { totals, drew, pairs } = oracle::play(ranks);
        let flags =
            drew[0] as usize + 2 * drew[1] as usize + 4 * pairs[0] as usize + 8 * pairs[1] as usize;
        counts[flags * 100 + (totals[0] * 10 + totals[1]) as usize]
            .get_or_insert((outcome, 0))
            .1 += ways;
    });
    counts.into_iter().flatten().collect()
}

#[track_caller]
fn assert_agrees(odds: &Odds, rules: &HouseRules, outcomes: &HashMap<Finish, u64>) {
    let total: u64 = outcomes.values().sum();
    assert_eq!(odds.total_ways(), total);
    assert!(odds.expected_values().iter().map(|(area, _)| area).eq(rules.areas()));
    for area in rules.areas() {
        let (mut wins, mut cents) = (0, 0);
        for (&outcome, &ways) in outcomes {
            let paid = oracle::cents(area.name(), outcome, rules);
            let is_banker_win = area.name() == "banker" && outcome.totals[1] > outcome.totals[0];
            wins += ways * u64::from(paid > 0 || is_banker_win);
            cents += i128::from(ways) * i128::from(paid);
        }
        let mean = cents as f64 / (i128::from(total) * 100) as f64;
        assert_eq!(
            (odds.ways(area), odds.expected_values().get(area)),
            (wins, Some(&mean)),
            "{area:?}"
        );
    }
}

#[test]
fn the_largest_shoe_overflows_nothing() {
    let outcomes = enumerate(&mut Vec::new(), &mut [64; 14]);
    let known = |banker| HouseRules::new(banker, 50, 50, SideBet::known().to_vec()).unwrap();
    let own = HouseRules::new(BankerRule::Ez, 1, 1, (0..16).map(own_side_bet)).unwrap();
    for rules in BankerRule::ALL.map(known).into_iter().chain([own, HouseRules::default()]) {
        assert_agrees(&full_shoe(16, &rules), &rules, &outcomes);
    }
    let endings: std::collections::HashSet<_> =
        outcomes.keys().map(|it| (it.totals, it.drew)).collect();
    assert_eq!(endings.len(), 205);
}

#[test]
fn random_pay_tables_on_depleted_shoes_agree_with_plain_enumeration() {
    let mut rng = Rng::with_seed(6);
    let card = |rank: u8| Card::new(Rank::new(rank).unwrap(), None);
    let own: Vec<SideBet> = (0..OWN_TABLES.len()).map(own_side_bet).collect();
    for case in 0..140 {
        // Few ranks keep the enumeration short; every shoe size from six cards up is met.
        let mut left = [0; 14];
        let size = if case % 2 == 0 { 6 + case / 20 } else { rng.usize(7..300) };
        let ranks: Vec<u8> =
            (0..if case % 2 == 0 { 13 } else { 6 }).map(|_| rng.u8(1..14)).collect();
        let mut shoe: Vec<u8> = (0..size).map(|_| *rng.choice(&ranks).unwrap()).collect();
        shoe.retain(|rank| {
            left[usize::from(*rank)] += 1;
            left[usize::from(*rank)] <= 64
        });
        left = left.map(|count| count.min(64));
        let used = Deal::of(shoe.iter().copied().map(card)).cards_dealt();
        // Half of the cases are before the first card, which has a method of its own.
        let mut dealt = shoe[..(case % 7).min(used) * (case / 2 % 2)].to_vec();
        dealt.iter().for_each(|rank| left[usize::from(*rank)] -= 1);
        let gone = (1..14).flat_map(|rank| vec![card(rank); 64 - left[usize::from(rank)] as usize]);
        let stock = Stock::less(Decks::MAX, gone).unwrap();
        let deal = Deal::of(dealt.iter().copied().map(card));

        let outcomes = enumerate(&mut dealt, &mut left);
        let some_own = rng.choose_multiple(own.iter().cloned(), 4);
        let every_bet = SideBet::known().iter().cloned().chain(some_own);
        let every_bet = HouseRules::new(BankerRule::ALL[case % 3], 9, 1, every_bet).unwrap();
        for rules in [HouseRules::default(), every_bet, any_rules(&mut rng)] {
            assert_agrees(&Odds::new(&stock, &deal, &rules).unwrap(), &rules, &outcomes);
        }
    }
}

/// The mean of `figure` over all the ways in which four cards from eight decks give these totals.
fn over_all_ways<const N: usize>(
    totals: [u8; 2],
    figure: impl Fn(&ReportedRound) -> [f64; N],
) -> [f64; N] {
    let card =
        |points: u8| Card::new(Rank::new(if points == 0 { 10 } else { points }).unwrap(), None);
    let (mut sums, mut all) = ([0.0; N], 0.0);
    for (a, b) in (0..10).flat_map(|a| (0..10).map(move |b| (a, b))) {
        let points = [a, b, (10 + totals[0] - a) % 10, (10 + totals[1] - b) % 10];
        let before =
            |place: usize| points[..place].iter().filter(|other| **other == points[place]).count();
        let ways: f64 = (0..4)
            .map(|place| (if points[place] == 0 { 128 } else { 32 } - before(place)) as f64)
            .product();
        let round = ReportedRound { cards: points.map(card).into(), ..ReportedRound::default() };
        let figures = figure(&round);
        sums = std::array::from_fn(|place| sums[place] + ways * figures[place]);
        all += ways;
    }
    sums.map(|sum| sum / all)
}

#[test]
fn the_published_figures_in_mid_round() {
    let chances = over_all_ways([0, 5], |round| {
        let stock = Stock::less(Decks::STANDARD, round.cards.clone()).unwrap();
        let odds = Odds::new(&stock, &Deal::of(round.cards.clone()), &round.rules).unwrap();
        [Area::Player, Area::Banker, Area::Tie].map(|area| *odds.probabilities().get(area).unwrap())
    });
    for (chance, published) in chances.into_iter().zip([0.319_950, 0.638_715, 0.041_335]) {
        assert_near(chance, published, 6);
    }
    let [insurance_wins] = over_all_ways([0, 5], |round| [quote(round).unwrap().probability]);
    assert_near(insurance_wins, 0.319_950, 6);
    let [edge] = over_all_ways([5, 6], |round| [quote(round).unwrap().expected_value]);
    assert_near(edge, 0.0844, 4);
}

#[test]
fn insurance_that_wins_on_a_tie_counts_the_tie() {
    // Player 9 against 0. Banker cannot win, and ties with any of the 31 nines among 411 cards.
    let round = ReportedRound { cards: cards("K K K K 9"), ..ReportedRound::default() };
    let quote = quote(&round).unwrap();
    assert_eq!((quote.side, quote.wins_on_tie), (Side::Player, true));
    assert_near(quote.probability, 31.0 / 411.0, 12);
    assert_near(quote.expected_value, (9.0 * 31.0 - 380.0) / 411.0, 12);
}

#[test]
fn insurance_is_priced_on_the_cards_that_are_left() {
    // Banker's 6 loses to Player's 2 with a four or a five. One deck has eight, and three are gone.
    let stock = Stock::less(decks(1), cards("4 4 5 9")).unwrap();
    let round = ReportedRound { cards: cards("2 6 3 K 7"), stock, ..ReportedRound::default() };
    assert_near(quote(&round).unwrap().probability, 5.0 / 43.0, 12);
}

#[test]
fn a_shoe_cannot_lose_cards_that_it_does_not_hold() {
    for (gone, missing) in [("A A A A A", "A"), ("AS AS", "AS"), ("A A A A AS", "A")] {
        assert_eq!(Stock::less(decks(1), cards(gone)), Err(NotHeld(missing.parse().unwrap())));
    }
    let all_but_five = Rank::all().flat_map(|rank| [Card::new(rank, None); 4]).skip(5);
    let stock = Stock::less(decks(1), all_but_five).unwrap();
    assert_eq!(Odds::new(&stock, &Deal::default(), &HouseRules::default()), None);
}
