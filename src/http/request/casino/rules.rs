//! The field `rules`: a table's payouts, side bets and limits.

use super::{named, one_or_many};
use crate::casino::{
    BankerRule, Condition, Fact, HouseRules, PayRow, PayTable, RATES, Rate, RulesError, SideBet,
    TableLimits,
};
use crate::game::Winner;
use crate::http::request::inputs::min_and_max;
use crate::http::request::scalar::{FLAG, choice, entries, text, whole};
use crate::http::request::{Fields, ParseResult, Shape, Value};
use crate::parse::markup::{MAX_TEXT, Plain};
use crate::parse::noun::limits;
use crate::parse::text::is_named;
use crate::wording::casino::refusal;

const RULES: Shape = Shape::Named {
    name: "HouseRulesInput",
    about: "A table's payouts, side bets and limits. What is absent is as at the module.",
    shape: &Shape::Object(|| Fields::described(rule_fields)),
};

const SIDE_BETS: Shape = Shape::List(&Shape::Named {
    name: "SideBetInput",
    about: "A name from `GET /v1/casino/side-bets`, or the house's own pay table.",
    shape: &Shape::OneOf(&[
        Shape::Text,
        Shape::Named {
            name: "PayTableInput",
            about: "A side bet that turns on how the round ends. It replaces a known one of its name.",
            shape: &Shape::Object(|| Fields::described(own_side_bet)),
        },
    ]),
});

const ROWS: Shape = Shape::List(&Shape::Named {
    name: "PayRowInput",
    about: "The first row that matches a round pays. A round that matches none loses.",
    shape: &Shape::Object(|| Fields::described(row)),
});

const CONDITION: Shape = Shape::Named {
    name: "PayConditionInput",
    about: "A round matches if each field that is given has its value, or one of its list.",
    shape: &Shape::Object(|| Fields::described(condition)),
};

const LIMITS: Shape = Shape::Named {
    name: "TableLimitsInput",
    about: "Text such as `5-500`, or an object. A stake on Player or Banker must lie within them, \
        and any other must not pass the maximum.",
    shape: &Shape::OneOf(&[Shape::Text, Shape::of::<TableLimits>()]),
};

/// What houses call a Banker bet that pays 1 to 1. Each name is used for two different rules.
const NO_COMMISSION: [&str; 4] = ["no_commission", "non_commission", "commission_free", "no_comm"];

pub fn rules(fields: &mut Fields<'_>) -> HouseRules {
    let read = |value: Value<'_>| {
        object(value, "any of banker, tie_pays, pair_pays, side_bets and limits", rule_fields)
    };
    fields.optional("rules", RULES.read_by(read)).unwrap_or_default()
}

fn object<T>(
    value: Value<'_>,
    with: &str,
    read: impl FnOnce(&mut Fields<'_>) -> Option<T>,
) -> ParseResult<T> {
    match value {
        Value::Object(entries) => Fields::nested(entries, read),
        _ => Err(format!("Give an object with {with}.")),
    }
}

fn rule_fields(fields: &mut Fields<'_>) -> Option<HouseRules> {
    let usual = HouseRules::default();
    let banker = fields.optional("banker", Shape::of::<BankerRule>().read_by(banker_rule));
    let tie = fields.optional("tie_pays", whole(RATES).about("To 1. 8 if absent."));
    let pair = fields.optional("pair_pays", whole(RATES).about("To 1. 11 if absent."));
    let side_bets = fields.optional("side_bets", SIDE_BETS.read_by(side_bets).about("Up to 16."));
    let limits = fields.optional("limits", LIMITS.read_by(limits));
    let rules = HouseRules::new(
        banker.unwrap_or(usual.banker()),
        tie.unwrap_or(usual.tie_pays()),
        pair.unwrap_or(usual.pair_pays()),
        side_bets.unwrap_or_default(),
    );
    let rules = rules.map_err(|error| fields.refuse("side_bets", refusal::rules(error)));
    Some(rules.ok()?.with_limits(limits))
}

fn banker_rule(value: Value<'_>) -> ParseResult<BankerRule> {
    match &value {
        Value::Text(typed) if NO_COMMISSION.iter().any(|name| is_named(typed, name)) => {
            Err("Houses mean one of two rules by no commission. Give half_on_six if a Banker win \
                 on 6 pays half, or ez if a win on a three-card 7 returns the stake."
                .into())
        }
        _ => choice(value, &BankerRule::ALL.map(|rule| (rule.name(), rule))),
    }
}

fn limits(value: Value<'_>) -> ParseResult<TableLimits> {
    let (min, max) = match value {
        Value::Object(entries) => Fields::nested(entries, min_and_max)?,
        value => {
            let wanted = "the minimum and the maximum in whole dollars, such as 5-500";
            let text = entries(MAX_TEXT, value, wanted)?.join(" to ");
            limits::range(&Plain::new(&text)).map_err(|_| format!("Give {wanted}."))?
        }
    };
    TableLimits::new(min, max).map_err(refusal::rules)
}

fn side_bets(value: Value<'_>) -> ParseResult<Vec<SideBet>> {
    let mut side_bets = Vec::new();
    for item in one_or_many(value) {
        match item {
            Value::Object(entries) => side_bets.extend(Fields::nested(entries, own_side_bet)?),
            names => side_bets.extend(known_side_bets(names)?),
        }
        // Repeats are dropped later. This only bounds the work of reading pay tables.
        if side_bets.len() > 4 * HouseRules::MAX_SIDE_BETS {
            return Err(refusal::rules(RulesError::TooManySideBets));
        }
    }
    Ok(side_bets)
}

fn known_side_bets(names: Value<'_>) -> ParseResult<Vec<SideBet>> {
    let mut known: Vec<_> =
        SideBet::known_names().chain(SideBet::OTHER_NAMES.map(|it| it.0)).collect();
    known.dedup();
    let names = named(names, &known.iter().map(|name| (*name, *name)).collect::<Vec<_>>())?;
    Ok(names.into_iter().flat_map(SideBet::called).collect())
}

/// With no `pays`, the object only names known side bets.
fn own_side_bet(fields: &mut Fields<'_>) -> Option<Vec<SideBet>> {
    let about = "1 to 32 of `a-z`, `0-9` and `_`. It is no main area's.";
    let name = Shape::Text.read_by(|name| Ok(text(name, "a name")?.trim().to_owned()));
    let name = fields.required("name", "Give the side bet's name.", name.about(about));
    let table = fields.optional("pays", ROWS.read_by(pay_table).about("1 to 32 rows."));
    let name = name?;
    let Some(table) = table else {
        let known = known_side_bets(Value::Text(name.into())).ok();
        fields.demand(
            "pays",
            known.is_some(),
            "Give the rows of a side bet that is not a known one.",
        );
        return known;
    };
    let name = name.parse().map_err(|error| fields.refuse("name", refusal::bet_name(error)));
    Some(vec![SideBet::own(name.ok()?, table)])
}

fn pay_table(value: Value<'_>) -> ParseResult<PayTable> {
    let rows = one_or_many(value).into_iter().take(PayTable::MAX_ROWS + 1).zip(1..);
    let rows = rows.map(|(value, number)| {
        object(value, "when and pays", row).map_err(|why| format!("Row {number}: {why}"))
    });
    PayTable::new(rows.collect::<ParseResult<_>>()?).map_err(refusal::pay_table)
}

fn row(fields: &mut Fields<'_>) -> Option<PayRow> {
    let when = CONDITION.read_by(|when| object(when, "facts such as winner and margin", condition));
    let when = fields.required("when", "Say when the row pays, or give {} for any round.", when);
    let about = "To 1, in hundredths at the finest. 0 returns the stake.";
    let pays =
        fields.required("pays", "Give the rate, to 1.", Shape::Decimal.read_by(rate).about(about));
    Some(PayRow { when: when?, pays: pays? })
}

fn rate(value: Value<'_>) -> ParseResult<Rate> {
    let rate = text(value, "").ok().and_then(|rate| rate.trim().parse().ok());
    rate.ok_or_else(|| format!("Give a rate from 0 to {}, with at most two decimals.", Rate::MAX))
}

fn condition(fields: &mut Fields<'_>) -> Option<Condition> {
    /// One value of this shape, or a list of them.
    macro_rules! any_of {
        ($shape:expr) => {
            const { Shape::OneOf(&[$shape, Shape::List(&$shape)]) }
        };
    }
    const WINNER: Shape = Shape::of::<Winner>();
    let mut when = Condition::default();
    for fact in Fact::ALL {
        let (shape, about) = match fact {
            Fact::Winner => (any_of!(WINNER), ""),
            Fact::PlayerTotal | Fact::BankerTotal => (any_of!(Shape::Whole { min: 0, max: 9 }), ""),
            Fact::PlayerCards | Fact::BankerCards => (any_of!(Shape::Whole { min: 2, max: 3 }), ""),
            Fact::Cards => (any_of!(Shape::Whole { min: 4, max: 6 }), "Of both hands together."),
            Fact::Margin => (any_of!(Shape::Whole { min: 0, max: 9 }), "Between the two totals."),
            Fact::Natural => (any_of!(Shape::Flag), "Either hand has one."),
        };
        let one = |value: Value<'_>| match fact {
            Fact::Winner => choice(value, &Winner::ALL.map(|winner| (winner.name(), winner as u8))),
            Fact::Natural => FLAG.read(value).map(u8::from),
            _ => whole(fact.values()).read(value),
        };
        let all = |values: Value<'_>| one_or_many(values).into_iter().map(one).collect();
        let values: Option<Vec<u8>> = fields.optional(fact.name(), shape.read_by(all).about(about));
        when = values.map_or(when, |values| when.and(fact, &values));
    }
    Some(when)
}
