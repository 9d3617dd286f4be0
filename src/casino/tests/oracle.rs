//! The game and its payouts, written out afresh so that the engine has something to be held to.

use std::sync::LazyLock;

use fastrand::Rng;

use crate::casino::{BankerRule, HouseRules};

/// All that any bet depends on, for Player and then Banker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Finish {
    pub totals: [u8; 2],
    pub drew: [bool; 2],
    pub pairs: [bool; 2],
}

/// Plays cards by rank, 1 to 13.
pub fn play(ranks: &[u8]) -> Finish {
    let value = |place: usize| if ranks[place] > 9 { 0 } else { ranks[place] };
    let (player, banker) = ((value(0) + value(2)) % 10, (value(1) + value(3)) % 10);
    let mut thirds = [None; 2];
    if player < 6 && banker < 8 {
        let stands_from = [4, 4, 5, 5, 6, 6, 7, 7, 3, 4][usize::from(value(4))];
        thirds = [Some(value(4)), if banker < stands_from { Some(value(5)) } else { None }];
    } else if player < 8 && banker < 6 {
        thirds[1] = Some(value(4));
    }
    Finish {
        totals: [(player + thirds[0].unwrap_or(0)) % 10, (banker + thirds[1].unwrap_or(0)) % 10],
        drew: [thirds[0].is_some(), thirds[1].is_some()],
        pairs: [ranks[0] == ranks[2], ranks[1] == ranks[3]],
    }
}

/// The cents that a dollar on the area of this name gains.
pub fn cents(area: &str, outcome: Finish, rules: &HouseRules) -> i64 {
    let Finish { totals: [player, banker], drew, pairs } = outcome;
    let to_one = |wins: bool, rate: u8| if wins { 100 * i64::from(rate) } else { -100 };
    let bonus = |own: u8, other: u8, drew: bool| match own >= 8 && !drew {
        true if own == other => 0,
        true => to_one(own > other, 1),
        false if own >= other + 4 => {
            to_one(true, [1, 2, 4, 6, 10, 30][usize::from(own - other - 4)])
        }
        false => -100,
    };
    match area {
        "player" | "banker" if player == banker => 0,
        "player" => to_one(player > banker, 1),
        "banker" if player > banker => -100,
        "banker" => match rules.banker() {
            BankerRule::Commission => 95,
            BankerRule::HalfOnSix if banker == 6 => 50,
            BankerRule::Ez if banker == 7 && drew[1] => 0,
            BankerRule::HalfOnSix | BankerRule::Ez => 100,
        },
        "tie" => to_one(player == banker, rules.tie_pays()),
        "player_pair" => to_one(pairs[0], rules.pair_pays()),
        "banker_pair" => to_one(pairs[1], rules.pair_pays()),
        "either_pair" => to_one(pairs[0] || pairs[1], 5),
        "dragon_7" => to_one(banker == 7 && drew[1] && player < 7, 40),
        "panda_8" => to_one(player == 8 && drew[0] && banker < 8, 25),
        "lucky_6" => to_one(banker == 6 && player < 6, if drew[1] { 20 } else { 12 }),
        "player_bonus" => bonus(player, banker, drew[0]),
        "banker_bonus" => bonus(banker, player, drew[1]),
        "big_tiger" => to_one(banker == 6 && player < 6 && drew[1], 50),
        "small_tiger" => to_one(banker == 6 && player < 6 && !drew[1], 22),
        "tiger_tie" => to_one(banker == 6 && player == 6, 35),
        "lucky_7" => to_one(player == 7 && banker < 7, if drew[0] { 15 } else { 6 }),
        "big" if drew[0] || drew[1] => 54,
        "small" if !drew[0] && !drew[1] => 150,
        "big" | "small" => -100,
        own => {
            let rows = &OWN_TABLES[own.strip_prefix("own_").unwrap().parse::<usize>().unwrap()];
            let holds = |(name, values): &OracleTerm| values.contains(&fact(name, outcome));
            rows.iter().find(|(when, _)| when.iter().all(holds)).map_or(-100, |row| row.1.into())
        }
    }
}

/// A fact's name, and the values that a row takes for it.
pub type OracleTerm = (&'static str, Vec<u8>);
pub type OracleRow = (Vec<OracleTerm>, u32);

/// The random pay tables `own_0`, `own_1` and so on. Some of their rows can never match.
pub static OWN_TABLES: LazyLock<Vec<Vec<OracleRow>>> = LazyLock::new(|| {
    let facts = [
        ("winner", 0..3),
        ("player_total", 0..10),
        ("banker_total", 0..10),
        ("player_cards", 2..4),
        ("banker_cards", 2..4),
        ("cards", 4..7),
        ("margin", 0..10),
        ("natural", 0..2),
    ];
    let mut rng = Rng::with_seed(25);
    let row = |rng: &mut Rng| {
        let terms = (0..rng.usize(1..5)).map(|_| {
            let (name, values) = rng.choice(&facts).unwrap();
            (*name, (0..rng.usize(1..4)).map(|_| rng.u8(values.clone())).collect())
        });
        (terms.collect(), [0, 500_000, rng.u32(..200), rng.u32(..9000)][rng.usize(..4)])
    };
    (0..64).map(|_| (0..rng.usize(4..=32)).map(|_| row(&mut rng)).collect()).collect()
});

fn fact(name: &str, Finish { totals: [player, banker], drew, .. }: Finish) -> u8 {
    match name {
        "winner" if player == banker => 2,
        "winner" => u8::from(banker > player),
        "player_total" => player,
        "banker_total" => banker,
        "player_cards" => 2 + u8::from(drew[0]),
        "banker_cards" => 2 + u8::from(drew[1]),
        "cards" => 4 + u8::from(drew[0]) + u8::from(drew[1]),
        "margin" => player.max(banker) - player.min(banker),
        "natural" => u8::from(player > 7 && !drew[0] || banker > 7 && !drew[1]),
        other => panic!("{other} is no fact"),
    }
}
