//! The manual's tables. Every cell is asked of the engine, so the two cannot disagree.

use super::dollars;
use super::steps::{digit_rule, letter_rule};
use crate::bomb::{Color, Column, Deck, Limits, Order, card_at};
use crate::game::{Area, Rank, Tally, Winner};

/// A table whose rows each begin with their heading.
pub struct ManualTable {
    /// What a page calls it when it includes it.
    pub name: String,
    pub caption: String,
    pub heads: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl ManualTable {
    pub(super) fn new(
        name: &str,
        caption: &str,
        heads: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            name: name.into(),
            caption: caption.into(),
            heads: heads.into_iter().map(|head| head.to_string()).collect(),
            rows: rows.into_iter().collect(),
        }
    }
}

pub fn tables() -> impl Iterator<Item = ManualTable> {
    [letters(), digits(), multipliers(), cards(), drawing(), stakes(), unshuffled_winners()]
        .into_iter()
        .chain(Color::ALL.map(first_winners))
}

fn row(head: impl ToString, cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    [head.to_string()].into_iter().chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}

/// One of the module's table limits for each minimum.
fn minimums() -> impl Iterator<Item = Limits> {
    let mut limits: Vec<Limits> = Limits::placards().collect();
    limits.dedup_by_key(|limits| Limits::min(*limits));
    limits.into_iter()
}

fn letters() -> ManualTable {
    let rows = minimums()
        .map(|limits| row(dollars(limits.min().into()), [letter_rule(limits.letter_rule())]));
    ManualTable::new("letter", "The letter", ["Minimum", "Take the"], rows)
}

fn digits() -> ManualTable {
    let rule_at = |ratio: u32| Some((ratio, Limits::new(5, 5 * ratio).ok()?.digit_rule()));
    let rules: Vec<_> = (1..=1000).filter_map(rule_at).collect();
    let rows = rules.chunk_by(|(_, one), (_, next)| one == next).map(|run| {
        let ((least, rule), (most, _)) = (run[0], run[run.len() - 1]);
        let ratios = match most {
            1000 => format!("over {}", least - 1),
            most => format!("up to {most}"),
        };
        row(ratios, [digit_rule(rule)])
    });
    ManualTable::new("digit", "The digit", ["Max ÷ min", "Take the"], rows)
}

fn multiplier(color: Color, column: Column) -> u8 {
    Order::Shuffled { color, column, first: 1 }.multiplier().unwrap_or(1)
}

fn multipliers() -> ManualTable {
    let rows = Column::all().map(|column| {
        let head = format!("{} {}", column.number(), column.port().label());
        row(head, Color::ALL.map(|color| multiplier(color, column)))
    });
    ManualTable::new(
        "multiplier",
        "The multiplier",
        row("Column", Color::ALL.map(Color::name)),
        rows,
    )
}

fn cards() -> ManualTable {
    // The indexes run through the suits in the order of the heads.
    let rows = Rank::all().map(|rank| {
        let indexes = (1..=52).filter(|index| card_at(*index).rank() == rank);
        row(format!("{} ({})", rank.symbol(), rank.points()), indexes)
    });
    // U+FE0E keeps a phone from drawing the suits as emoji.
    let suits = ['♥', '♣', '♦', '♠'].map(|suit| format!("{suit}\u{FE0E}"));
    ManualTable::new("cards", "The index of each card", row("Rank (points)", suits), rows)
}

fn drawing() -> ManualTable {
    let choice = |points: &[u8]| {
        let tally = points.iter().copied().fold(Tally::default(), Tally::with);
        if tally.next_card_to().is_some() { "D" } else { "S" }
    };
    let rows = (0..=7).map(|total| {
        let after_third = (0..=9).map(|third| choice(&[0, total, 0, 0, third]));
        row(total, [choice(&[7, total, 0, 0])].into_iter().chain(after_third))
    });
    let heads = row("Banker has", row("No card", 0..=9));
    let caption = "Banker draws (D) or stands (S), by the points of Player’s third card";
    ManualTable::new("drawing", caption, heads, rows)
}

fn stakes() -> ManualTable {
    let rows = minimums().map(|limits| {
        let stakes = [limits.chip(), *limits.stakes_on(Area::Tie).start()];
        row(dollars(limits.min().into()), stakes.map(|stake| dollars(stake.into())))
    });
    ManualTable::new("stakes", "The chip", ["Minimum", "Use the chip", "Least on Tie"], rows)
}

fn next_winner(deck: Deck) -> &'static str {
    match deck.play().round.winner() {
        Winner::Player => "P",
        Winner::Banker => "B",
        Winner::Tie => "T",
    }
}

fn first_winners(color: Color) -> ManualTable {
    let rows = (1..=52).map(|first| {
        let deck = |column| Deck::new(Order::Shuffled { color, column, first });
        row(first, Column::all().map(deck).map(next_winner))
    });
    let head = |column: Column| format!("{} ×{}", column.number(), multiplier(color, column));
    let (name, caption) = (format!("winners-{}", color.name()), format!("{} deck", color.name()));
    ManualTable::new(&name, &caption, row("First index", Column::all().map(head)), rows)
}

fn unshuffled_winners() -> ManualTable {
    let rounds = || Deck::new(Order::Unshuffled).stages().filter(|deck| !deck.is_spent());
    let heads = row("Round", 1..=rounds().count());
    let winners = row("Winner", rounds().map(next_winner));
    ManualTable::new("winners-unshuffled", "unshuffled deck", heads, [winners])
}
