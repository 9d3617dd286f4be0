use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::StoredArea;
use crate::casino::{
    BankerRule, Condition, HouseRules, PayRow, PayTable, Rate, SideBet, TableLimits,
};
use crate::service::stored::stored_enum;

stored_enum!(StoredBankerRule for BankerRule { Commission, HalfOnSix, Ez });

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRules {
    banker: StoredBankerRule,
    tie_pays: u8,
    pair_pays: u8,
    side_bets: Vec<StoredArea>,
    /// The rows of each side bet that is the house's own. The others are known by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tables: BTreeMap<StoredArea, Vec<StoredRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<(u32, u32)>,
}

/// Each fact's name with the values that it may have, and the cents that a dollar then gains.
#[derive(Serialize, Deserialize)]
struct StoredRow(Vec<(String, Vec<u8>)>, u32);

impl StoredRules {
    pub fn new(rules: &HouseRules) -> Self {
        let own = rules.side_bets().iter().filter(|bet| !bet.is_known());
        let table = |bet: &SideBet| {
            Some((
                StoredArea::new(bet.name().as_str()),
                bet.table()?.rows().iter().map(StoredRow::new).collect(),
            ))
        };
        Self {
            banker: rules.banker().into(),
            tie_pays: rules.tie_pays(),
            pair_pays: rules.pair_pays(),
            side_bets: rules
                .side_bets()
                .iter()
                .map(|bet| StoredArea::new(bet.name().as_str()))
                .collect(),
            tables: own.filter_map(table).collect(),
            limits: rules.limits().map(|limits| (limits.min(), limits.max())),
        }
    }

    pub fn read(self) -> Option<HouseRules> {
        let side_bet = |name: &StoredArea| match self.tables.get(name) {
            Some(rows) => {
                let table = PayTable::new(rows.iter().map(StoredRow::read).collect::<Option<_>>()?);
                Some(SideBet::own(name.read()?, table.ok()?))
            }
            None => SideBet::called(&name.read::<String>()?).next(),
        };
        let side_bets: Vec<SideBet> = self.side_bets.iter().map(side_bet).collect::<Option<_>>()?;
        let limits = self.limits.map(|(min, max)| TableLimits::new(min, max)).transpose().ok()?;
        let rules = HouseRules::new(self.banker.into(), self.tie_pays, self.pair_pays, side_bets);
        Some(rules.ok()?.with_limits(limits))
    }
}

impl StoredRow {
    fn new(PayRow { when, pays }: &PayRow) -> Self {
        Self(
            when.terms().map(|(fact, values)| (fact.name().into(), values)).collect(),
            pays.cents(),
        )
    }

    fn read(&self) -> Option<PayRow> {
        let when = self.0.iter().try_fold(Condition::default(), |when, (fact, values)| {
            Some(when.and(fact.parse().ok()?, values))
        });
        Some(PayRow { when: when?, pays: Rate::from_cents(self.1).ok()? })
    }
}
