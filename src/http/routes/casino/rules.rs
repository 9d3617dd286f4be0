//! House rules as an answer. A request takes the same form back.

use serde::Serialize;
use utoipa::ToSchema;

use crate::casino::{BankerRule, Fact, HouseRules, PayRow, PayTable, SideBet, TableLimits};
use crate::game::Winner;

/// A table's payouts and limits, and the side bets that it takes.
#[derive(Serialize, ToSchema)]
#[schema(as = HouseRules)]
pub struct RulesReply {
    banker: BankerRule,
    /// To 1.
    tie_pays: u8,
    /// To 1, on Player Pair and Banker Pair.
    pair_pays: u8,
    side_bets: Vec<SideBetReply>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    limits: Option<TableLimits>,
}

/// A known side bet's name, or the house's own pay table.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = SideBet)]
enum SideBetReply {
    Known(String),
    Own(OwnSideBet),
}

#[derive(Serialize, ToSchema)]
struct OwnSideBet {
    name: String,
    pays: Vec<RowReply>,
}

/// The first row that matches a round pays. A round that matches none loses.
#[derive(Serialize, ToSchema)]
#[schema(as = PayRow)]
pub(super) struct RowReply {
    /// The facts that a round must have, by name. Each is a value, or a list of those that will do.
    #[schema(value_type = Object)]
    when: serde_json::Map<String, serde_json::Value>,
    /// To 1. 0 returns the stake.
    #[schema(value_type = f64)]
    pays: serde_json::Value,
}

impl RowReply {
    pub fn all(table: &PayTable) -> Vec<Self> {
        table.rows().iter().map(Self::new).collect()
    }

    fn new(PayRow { when, pays }: &PayRow) -> Self {
        let term = |(fact, values): (Fact, Vec<u8>)| {
            let shown = |value: &u8| -> serde_json::Value {
                match fact {
                    Fact::Winner => Winner::ALL[usize::from(*value)].name().into(),
                    Fact::Natural => (*value == 1).into(),
                    _ => (*value).into(),
                }
            };
            let values = match &values[..] {
                [one] => shown(one),
                several => several.iter().map(shown).collect(),
            };
            (fact.name().to_owned(), values)
        };
        let pays = match pays.cents() {
            cents if cents % 100 == 0 => (cents / 100).into(),
            cents => (f64::from(cents) / 100.0).into(),
        };
        Self { when: when.terms().map(term).collect(), pays }
    }
}

impl From<&HouseRules> for RulesReply {
    fn from(rules: &HouseRules) -> Self {
        let side_bet = |bet: &SideBet| {
            let name = bet.name().to_string();
            match bet.table().filter(|_| !bet.is_known()) {
                Some(table) => SideBetReply::Own(OwnSideBet { name, pays: RowReply::all(table) }),
                None => SideBetReply::Known(name),
            }
        };
        Self {
            banker: rules.banker(),
            tie_pays: rules.tie_pays(),
            pair_pays: rules.pair_pays(),
            side_bets: rules.side_bets().iter().map(side_bet).collect(),
            limits: rules.limits(),
        }
    }
}
