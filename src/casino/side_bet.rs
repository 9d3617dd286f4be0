//! Side bets, and the pay tables that the service knows by name.

use std::sync::{Arc, LazyLock};

use super::Fact::{
    BankerCards, BankerTotal, Cards, Margin, Natural, PlayerCards, PlayerTotal, Winner,
};
use super::{BetName, Condition, Fact, PayRow, PayTable, Rate};
use crate::game;

/// A row of a known table: the facts that it asks for, and the cents that a dollar then gains.
type KnownRow = (&'static [(Fact, &'static [u8])], u32);

const PLAYER: (Fact, &[u8]) = (Winner, &[game::Winner::Player as u8]);
const BANKER: (Fact, &[u8]) = (Winner, &[game::Winner::Banker as u8]);
const TIE: (Fact, &[u8]) = (Winner, &[game::Winner::Tie as u8]);
const NATURAL: (Fact, &[u8]) = (Natural, &[1]);

/// The one known side bet that depends on the ranks of the cards, and so has no pay table.
const EITHER_PAIR: &str = "either_pair";

/// The rows of a bonus bet on one side, which pays on a natural or by the winning margin.
macro_rules! bonus {
    ($wins:ident) => {
        &[
            (&[$wins, NATURAL], 100),
            (&[TIE, NATURAL], 0),
            (&[$wins, (Margin, &[4])], 100),
            (&[$wins, (Margin, &[5])], 200),
            (&[$wins, (Margin, &[6])], 400),
            (&[$wins, (Margin, &[7])], 600),
            (&[$wins, (Margin, &[8])], 1000),
            (&[$wins, (Margin, &[9])], 3000),
        ]
    };
}

/// The known pay tables, in the order that answers list them. Stored shoes hold these by name.
const KNOWN: &[(&str, &[KnownRow])] = &[
    ("dragon_7", &[(&[BANKER, (BankerTotal, &[7]), (BankerCards, &[3])], 4000)]),
    ("panda_8", &[(&[PLAYER, (PlayerTotal, &[8]), (PlayerCards, &[3])], 2500)]),
    (
        "lucky_6",
        &[
            (&[BANKER, (BankerTotal, &[6]), (BankerCards, &[2])], 1200),
            (&[BANKER, (BankerTotal, &[6]), (BankerCards, &[3])], 2000),
        ],
    ),
    ("player_bonus", bonus!(PLAYER)),
    ("banker_bonus", bonus!(BANKER)),
    ("big_tiger", &[(&[BANKER, (BankerTotal, &[6]), (BankerCards, &[3])], 5000)]),
    ("small_tiger", &[(&[BANKER, (BankerTotal, &[6]), (BankerCards, &[2])], 2200)]),
    ("tiger_tie", &[(&[TIE, (BankerTotal, &[6])], 3500)]),
    (
        "lucky_7",
        &[
            (&[PLAYER, (PlayerTotal, &[7]), (PlayerCards, &[2])], 600),
            (&[PLAYER, (PlayerTotal, &[7]), (PlayerCards, &[3])], 1500),
        ],
    ),
    ("big", &[(&[(Cards, &[5, 6])], 54)]),
    ("small", &[(&[(Cards, &[4])], 150)]),
];

/// Banker's own pay table under [`BankerRule::HalfOnSix`](super::BankerRule::HalfOnSix).
pub(super) static HALF_ON_SIX: LazyLock<PayTable> =
    LazyLock::new(|| table(&[(&[BANKER, (BankerTotal, &[6])], 50), (&[BANKER], 100), (&[TIE], 0)]));

/// Banker's own pay table under [`BankerRule::Ez`](super::BankerRule::Ez).
pub(super) static EZ: LazyLock<PayTable> = LazyLock::new(|| {
    table(&[
        (&[BANKER, (BankerTotal, &[7]), (BankerCards, &[3])], 0),
        (&[BANKER], 100),
        (&[TIE], 0),
    ])
});

fn table(rows: &[KnownRow]) -> PayTable {
    let row = |&(terms, cents): &KnownRow| PayRow {
        when: terms.iter().fold(Condition::default(), |when, term| when.and(term.0, term.1)),
        pays: Rate::from_cents(cents).expect("a known rate is in range"),
    };
    PayTable::new(rows.iter().map(row).collect()).expect("every known row can match")
}

/// A further bet that a casino offers: a known one, or the house's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideBet {
    name: BetName,
    table: Option<Arc<PayTable>>,
    is_known: bool,
}

impl SideBet {
    /// What `either_pair` pays, in cents for a dollar.
    pub const EITHER_PAIR_PAYS: i64 = 500;

    /// Aliases of the known side bets, as (alias, name). One alias may stand for two bets.
    pub const OTHER_NAMES: [(&str, &str); 5] = [
        ("tiger", "lucky_6"),
        ("any_pair", EITHER_PAIR),
        ("fortune_7", "dragon_7"),
        ("dragon_bonus", "player_bonus"),
        ("dragon_bonus", "banker_bonus"),
    ];

    /// A house's own side bet. It may have the name of a known one.
    pub fn own(name: BetName, table: PayTable) -> Self {
        Self { name, table: Some(Arc::new(table)), is_known: false }
    }

    /// Every known side bet.
    pub fn known() -> &'static [Self] {
        static ALL: LazyLock<Vec<SideBet>> = LazyLock::new(|| {
            let tables = KNOWN.iter().map(|(_, rows)| Some(Arc::new(table(rows))));
            let named = SideBet::known_names().zip([None].into_iter().chain(tables));
            let known = |(name, table): (&str, _)| SideBet {
                name: name.parse().expect("a known name is well formed"),
                table,
                is_known: true,
            };
            named.map(known).collect()
        });
        &ALL
    }

    pub fn known_names() -> impl Iterator<Item = &'static str> + Clone {
        [EITHER_PAIR].into_iter().chain(KNOWN.iter().map(|(name, _)| *name))
    }

    /// The known side bets that have this name, as their own or as one of [`Self::OTHER_NAMES`].
    pub fn called(name: &str) -> impl Iterator<Item = Self> {
        let is_called = move |own: &str| own == name || Self::OTHER_NAMES.contains(&(name, own));
        Self::known().iter().filter(move |bet| is_called(bet.name.as_str())).cloned()
    }

    pub fn name(&self) -> BetName {
        self.name
    }

    /// `None` only for the known `either_pair`.
    pub fn table(&self) -> Option<&PayTable> {
        self.table.as_deref()
    }

    /// Whether its name alone says what it pays.
    pub fn is_known(&self) -> bool {
        self.is_known
    }
}
