//! The rules after `new shoe`, in any order: `ez dragon 7, 5-500`, `6 decks, tie pays 9`.

use crate::casino::{BankerRule, Decks, HouseRules, RulesError, SideBet, TableLimits};
use crate::parse::bets::area;
use crate::parse::markup::Plain;
use crate::parse::noun::placard::is_gap;
use crate::parse::noun::{amount, limits};
use crate::parse::token::{Cursor, Token};
use crate::table::{ShoeChoice, TableCommand, Unclear};

const NO_COMMISSION: [&str; 4] = ["no commission", "no - commission", "no comm", "commission free"];

const BANKER_RULES: [(&str, BankerRule); 6] = [
    ("commission", BankerRule::Commission),
    ("standard", BankerRule::Commission),
    ("usual", BankerRule::Commission),
    ("half_on_six", BankerRule::HalfOnSix),
    ("half_on_6", BankerRule::HalfOnSix),
    ("ez", BankerRule::Ez),
];

/// The rules that a message names.
#[derive(Default, PartialEq)]
struct NamedRules {
    banker: Option<BankerRule>,
    tie_pays: Option<u8>,
    pair_pays: Option<u8>,
    decks: Option<u8>,
    side_bets: Vec<SideBet>,
}

pub fn read(cursor: Cursor<'_>) -> TableCommand {
    if cursor.is_empty() {
        return TableCommand::NewShoe(None);
    }
    match choice(cursor) {
        Ok(Some(choice)) => TableCommand::NewShoe(Some(choice)),
        Ok(None) => TableCommand::Chatter,
        Err(unclear) => TableCommand::Unclear(unclear),
    }
}

/// Returns `None` for mere talk about a new shoe: a question, or several words and no rule among them.
fn choice(mut cursor: Cursor<'_>) -> Result<Option<ShoeChoice>, Unclear> {
    if cursor.last().is_some_and(|token| token.text == "?") {
        return Ok(None);
    }
    // The tokens that are not part of a rule can only be the limits.
    let (mut named, mut rest) = (NamedRules::default(), Vec::new());
    while let Some(&token) = cursor.first() {
        if !named.read_rule(&mut cursor)? {
            rest.push(token);
            cursor.advance(1);
        }
    }
    let is_amount = |token: &Token<'_>| amount::in_digits(&[*token], false).is_some();
    let has_limits = rest.iter().any(is_amount);
    let unknown: Vec<_> = rest.iter().filter(|it| !is_gap(it) && !is_amount(it)).collect();
    if named == NamedRules::default() && !has_limits && unknown.len() != 1 {
        return Ok(None);
    }
    if let Some(word) = unknown.first() {
        return Err(Unclear::NotARule(word.text.into()));
    }

    let usual = HouseRules::default();
    let rules = HouseRules::new(
        named.banker.unwrap_or(usual.banker()),
        named.tie_pays.unwrap_or(usual.tie_pays()),
        named.pair_pays.unwrap_or(usual.pair_pays()),
        named.side_bets,
    );
    let limits = has_limits.then(|| table_limits(&rest)).transpose();
    let rules = rules.and_then(|rules| Ok(rules.with_limits(limits?))).map_err(Unclear::Rules)?;
    let decks = named.decks.map_or(Ok(Decks::STANDARD), Decks::new).map_err(|_| Unclear::Decks)?;
    Ok(Some(ShoeChoice { decks, rules }))
}

impl NamedRules {
    /// Takes the rule at the cursor, and returns whether there is one.
    fn read_rule(&mut self, cursor: &mut Cursor<'_>) -> Result<bool, Unclear> {
        let others = SideBet::OTHER_NAMES.map(|(name, _)| name);
        let side_bets: Vec<_> = SideBet::known_names().chain(others).map(|it| (it, it)).collect();
        if cursor.eat_any(&NO_COMMISSION) {
            return Err(Unclear::NoCommission);
        } else if let Some(rule) = area(cursor, &BANKER_RULES) {
            set_once(&mut self.banker, rule)?;
        } else if let Some(name) = area(cursor, &side_bets) {
            self.side_bets.extend(SideBet::called(name));
        } else if cursor.eat_any(&["tie", "ties"]) {
            set_once(&mut self.tie_pays, rate(cursor)?)?;
        } else if cursor.eat_any(&["pair", "pairs"]) {
            set_once(&mut self.pair_pays, rate(cursor)?)?;
        } else if let Some((count, length)) = cursor.peek(deck_count) {
            set_once(&mut self.decks, count)?;
            cursor.advance(length);
        } else {
            return Ok(cursor.eat_any(&["rules", "side bets", "side bet"]));
        }
        Ok(true)
    }
}

fn set_once<T>(rule: &mut Option<T>, value: T) -> Result<(), Unclear> {
    rule.replace(value).map_or(Ok(()), |_| Err(Unclear::RuleTwice))
}

/// `9`, `pays 9 to 1`, `9:1`
fn rate(cursor: &mut Cursor<'_>) -> Result<u8, Unclear> {
    cursor.eat_any(&["pays", "pay"]);
    let rate = amount::read(cursor).and_then(|rate| rate.try_into().ok());
    cursor.eat_any(&["to 1", ": 1"]);
    rate.ok_or(Unclear::Rules(RulesError::Rate))
}

fn deck_count(cursor: &mut Cursor<'_>) -> Option<u8> {
    let count = amount::read(cursor)?.try_into().unwrap_or(u8::MAX);
    cursor.eat_any(&["decks", "deck", "- deck"]).then_some(count)
}

fn table_limits(tokens: &[Token<'_>]) -> Result<TableLimits, RulesError> {
    let text: String =
        tokens.iter().flat_map(|token| [if token.glued { "" } else { " " }, token.text]).collect();
    let (min, max) = limits::range(&Plain::new(&text)).map_err(|_| RulesError::Limits)?;
    TableLimits::new(min, max)
}
