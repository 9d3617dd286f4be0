//! The phrases that the casino's chat messages are made of.

use crate::casino::{
    BankerRule, CasinoArea, CasinoBets, Cover, Fact, HouseRules, PayRow, SeatName, SideBet,
    TableLimits,
};
use crate::game::{Hand, Winner};
use crate::wording::{self, cards, dollars, joined, listed, money};

/// The most characters of a name that a message repeats. A Discord id has up to 20.
const NAME_CHARS: usize = 20;

/// An area's name with spaces and capitals: `Player Pair`, `Dragon 7`.
pub fn area(area: CasinoArea) -> String {
    let capitalized = |word: &str| {
        let (first, rest) = word.split_at(word.len().min(1));
        first.to_ascii_uppercase() + rest
    };
    joined(area.name().split('_').map(capitalized), " ")
}

pub fn name(name: &SeatName) -> String {
    name.as_str().trim().chars().take(NAME_CHARS).collect()
}

/// `+$95`, `-$1,000`, `+$0.95`, `$0`
pub fn gain(cents: i64) -> String {
    let sign = match cents {
        ..0 => "-",
        0 => "",
        1.. => "+",
    };
    format!("{sign}{}", money(cents))
}

/// `$100 on Banker`
pub fn bet(on: CasinoArea, stake: u32) -> String {
    format!("{} on {}", dollars(stake.into()), area(on))
}

pub fn bets(bets: &CasinoBets) -> String {
    joined(bets.placed().map(|(area, stake)| bet(area, stake)), ", ")
}

/// `$20 at 3 to 1`
pub fn cover(cover: Cover) -> String {
    format!("{} at {} to 1", dollars(cover.stake.into()), cover.offer.rate())
}

/// `Player 2H 3H (5), Banker 6H KH (6).`
pub fn hands(player: &Hand, banker: &Hand) -> String {
    let hand = |hand: &Hand| match hand.cards() {
        [] => "has no cards".into(),
        some => format!("{} ({})", cards(some), hand.total()),
    };
    format!("Player {}, Banker {}.", hand(player), hand(banker))
}

/// `wins 24.61%, expected value +7.38%`
pub fn price(probability: f64, expected_value: f64) -> String {
    format!("wins {:.2}%, expected value {:+.2}%", 100.0 * probability, 100.0 * expected_value)
}

pub fn rules(rules: &HouseRules) -> String {
    let banker = match rules.banker() {
        BankerRule::Commission => "0.95 to 1",
        BankerRule::HalfOnSix => "1 to 1, but half on a 6",
        BankerRule::Ez => "1 to 1, but a three-card 7 returns the stake",
    };
    let (tie, pair) = (rules.tie_pays(), rules.pair_pays());
    let mut text = format!("Banker pays {banker}. Tie pays {tie} to 1, and a pair {pair} to 1.");
    if !rules.side_bets().is_empty() {
        let named = rules.side_bets().iter().map(|bet| area(CasinoArea::Side(bet.name())));
        text += &format!(" Side bets: {}.", joined(named, ", "));
    }
    if let Some(table_limits) = rules.limits() {
        text += &format!(" Limits: {}.", limits(table_limits));
    }
    text
}

/// `$5 to $500`
pub fn limits(limits: TableLimits) -> String {
    format!("{} to {}", dollars(limits.min().into()), dollars(limits.max().into()))
}

/// What a side bet pays: `Pays 35 to 1 if it is a tie and Banker has 6.`
pub fn pay_table(bet: &SideBet) -> String {
    let Some(table) = bet.table() else {
        return format!("Pays {} to 1 if either hand is a pair.", SideBet::EITHER_PAIR_PAYS / 100);
    };
    let row = |PayRow { when, pays }: &PayRow| {
        let terms = listed(when.terms().map(|(fact, values)| term(fact, &values)));
        let when =
            if terms.is_empty() { "on any other round".into() } else { format!("if {terms}") };
        match pays.cents() {
            0 => format!("Returns the stake {when}."),
            _ => format!("Pays {pays} to 1 {when}."),
        }
    };
    joined(table.rows().iter().map(row), " ")
}

fn term(fact: Fact, values: &[u8]) -> String {
    let any = joined(values, " or ");
    let won = |place: &u8| match Winner::ALL[usize::from(*place)].side() {
        Some(side) => format!("{} wins", wording::side(side)),
        None => "it is a tie".into(),
    };
    match fact {
        Fact::Winner => joined(values.iter().map(won), " or "),
        Fact::PlayerTotal => format!("Player has {any}"),
        Fact::BankerTotal => format!("Banker has {any}"),
        Fact::PlayerCards => format!("Player holds {any} cards"),
        Fact::BankerCards => format!("Banker holds {any} cards"),
        Fact::Cards => format!("the round has {any} cards"),
        Fact::Margin => format!("the margin is {any}"),
        Fact::Natural if values == [1] => "there is a natural".into(),
        Fact::Natural => "there is no natural".into(),
    }
}
