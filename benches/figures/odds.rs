use std::hint::black_box;
use std::time::Instant;

use crate::samples::interleaved;
use baccarat_solver::casino::{
    BankerRule, Condition, Decks, Fact, HouseRules, Odds, PayRow, PayTable, Rate, SideBet, Stock,
    shuffled,
};
use baccarat_solver::game::{Area, Deal};

/// Ways for Player, Banker and Tie, the plain way: every value in each of the six places.
fn nested_loops(mut left: [u64; 10]) -> [u64; 3] {
    let mut wins = [0; 3];
    // Tries each value that is left in one place.
    macro_rules! each {
        ($card:ident, $ways:ident, $body:expr) => {
            for $card in 0..10 {
                if left[$card] > 0 {
                    let $ways = $ways * left[$card];
                    left[$card] -= 1;
                    $body;
                    left[$card] += 1;
                }
            }
        };
    }
    let ways = 1;
    each!(
        a,
        ways,
        each!(
            b,
            ways,
            each!(
                c,
                ways,
                each!(
                    d,
                    ways,
                    each!(
                        e,
                        ways,
                        each!(f, ways, { wins[winner((a + c) % 10, (b + d) % 10, e, f)] += ways })
                    )
                )
            )
        )
    );
    wins
}

fn winner(mut player: usize, mut banker: usize, fifth: usize, sixth: usize) -> usize {
    /// Banker's least total that stands, by Player's third card.
    const STANDS: [usize; 10] = [4, 4, 5, 5, 6, 6, 7, 7, 3, 4];
    if player < 6 && banker < 8 {
        player = (player + fifth) % 10;
        if banker < STANDS[fifth] {
            banker = (banker + sixth) % 10;
        }
    } else if player < 8 && banker < 6 {
        banker = (banker + fifth) % 10;
    }
    if player == banker { 2 } else { usize::from(banker > player) }
}

fn exact(stock: &Stock, rules: &HouseRules) -> [u64; 3] {
    let odds = black_box(Odds::new(stock, &Deal::default(), rules).unwrap());
    [Area::Player, Area::Banker, Area::Tie].map(|area| odds.ways(area))
}

/// A side bet with the most rows, each of which pays its own rate.
fn longest_table(number: u8) -> SideBet {
    let row = |row: u8| {
        let banker = [0, 1, 2].map(|next| (row / 10 * 3 + next + number) % 10);
        let banker = if row < 30 { &banker[..] } else { &banker[..1] };
        PayRow {
            when: Condition::default()
                .and(Fact::PlayerTotal, &[row % 10])
                .and(Fact::BankerTotal, banker),
            pays: Rate::from_cents(50 * u32::from(row)).unwrap(),
        }
    };
    let table = PayTable::new((0..32).map(row).collect()).unwrap();
    SideBet::own(format!("own_{number}").parse().unwrap(), table)
}

pub fn against_nested_loops() {
    let dealt_into = |seed: u8| {
        let dealt = shuffled(Decks::STANDARD, [seed; 32]).into_iter().take(usize::from(seed) * 6);
        Stock::less(Decks::STANDARD, dealt).unwrap()
    };
    let shoes: Vec<Stock> = (0..50).map(dealt_into).collect();
    let answers: Vec<[u64; 3]> = shoes.iter().map(|shoe| nested_loops(shoe.by_points())).collect();
    let per_second = |passes: usize, count: &dyn Fn(&Stock) -> [u64; 3]| {
        let started = Instant::now();
        for (shoe, answer) in shoes.iter().zip(&answers).cycle().take(passes * shoes.len()) {
            assert_eq!(count(black_box(shoe)), *answer);
        }
        (passes * shoes.len()) as f64 / started.elapsed().as_secs_f64()
    };
    let usual = HouseRules::default();
    let every_bet = HouseRules::new(BankerRule::Ez, 8, 11, (0..16).map(longest_table)).unwrap();
    let [ours, with_side_bets, loops] = interleaved([
        &mut || per_second(2000, &|shoe| exact(shoe, &usual)),
        &mut || per_second(400, &|shoe| exact(shoe, &every_bet)),
        &mut || per_second(2, &|shoe| nested_loops(shoe.by_points())),
    ]);
    ours.compare("exact odds / six nested loops", &loops, "shoes a second");
    with_side_bets.compare(
        "with EZ and 16 side bets of 32 rows / the same loops",
        &loops,
        "shoes a second",
    );
}
