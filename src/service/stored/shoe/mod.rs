//! A shoe in the store. It holds its shuffled cards, its settled sums and the terms of its
//! insurance, so no later change to the shuffle or the rates can rewrite any of them.
//!
//! The money of past rounds is nearly all of a busy shoe, so it is kept as one text, the
//! [ledger](ledger), and only its last line is decoded. Everything else that a bet, a deal, the
//! odds and the roads need stands beside it.
//!
//! Formats 1 and 2 have `rounds` in place of `results`, `totals` and the ledger. Format 1 has no
//! rules, seed, seats or terms of insurance.

mod area;
mod format_2;
mod ledger;
mod open_round;
mod rules;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::area::StoredArea;
use self::ledger::{Ledger, LedgerWriter};
pub use self::open_round::StoredBets;
use self::open_round::StoredOpenRound;
use self::rules::StoredRules;
use super::cards::StoredCards;
use super::read_optional;
use crate::casino::{
    Bettors, BySeat, Checkpoint, Dealt, Decks, HouseRules, RoundResult, SeatName, SettledRound,
    Shoe, ShoeParts, Source, Total, Tracked,
};
use crate::game::Deal;
use crate::service::{Document, Failure};

/// A shoe with its whole history. The rounds before the last stay encoded until they are asked for.
#[derive(Clone, Debug)]
pub struct ShoeRecord {
    pub shoe: Shoe,
    /// The rounds that come before [`Shoe::history`].
    earlier: Ledger,
}

impl From<Shoe> for ShoeRecord {
    fn from(shoe: Shoe) -> Self {
        Self { shoe, earlier: Ledger::default() }
    }
}

impl ShoeRecord {
    /// Decodes the earlier rounds, so that [`Shoe::history`] has them all.
    pub fn load_history(&mut self) -> Result<(), Failure> {
        let results = self.shoe.results();
        let earlier = self.earlier.read(&results[..results.len() - self.shoe.history().len()]);
        self.shoe.prepend_history(earlier.ok_or(Failure::Damaged)?);
        self.earlier = Ledger::default();
        Ok(())
    }
}

impl Document for ShoeRecord {
    const KIND: &'static str = "shoe";
    // Seats can change their bets without end, but that does not make the shoe grow.
    const IS_CAPPED: bool = false;
    type Stored = StoredShoe;

    fn to_stored(&self) -> StoredShoe {
        StoredShoe::new(&self.shoe, &self.earlier, self.shoe.history())
    }

    fn from_stored(stored: StoredShoe) -> Option<Self> {
        stored.read()
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredShoe {
    /// A dealt shoe's.
    #[serde(skip_serializing_if = "Option::is_none")]
    cards: Option<StoredCards>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shown_seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tracked: Option<StoredTracked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<StoredRules>,
    /// Every name in the shoe. Those that have played come first, and keep their places.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
    /// Each seat's bets for the next round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    seats: StoredSeats<StoredBets>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<StoredOpenRound>,
    /// Each round's cards or else its winner, with a comma after it.
    #[serde(default)]
    results: String,
    /// The rounds, cents and stakes of the caller, and then of each name that has played.
    #[serde(default)]
    totals: Vec<(u32, i64, u32)>,
    /// The areas that the ledger refers to.
    #[serde(default)]
    areas: Vec<StoredArea>,
    #[serde(default)]
    ledger: String,
    #[serde(default, skip_serializing)]
    rounds: Vec<format_2::StoredRound>,
}

#[derive(Serialize, Deserialize)]
struct StoredTracked {
    decks: u8,
    removed: StoredCards,
    checkpoints: Vec<StoredCheckpoint>,
}

/// The rounds, the open round's counts of cards and of errors, and the bettors' numbers.
#[derive(Serialize, Deserialize)]
struct StoredCheckpoint(usize, Option<(u8, u8)>, Vec<usize>);

/// A value for each seat, by the place of its name in the shoe's `names`.
type StoredSeats<T> = Vec<(usize, T)>;

fn read_seats<T, S>(
    seats: StoredSeats<S>,
    names: &[SeatName],
    read: impl Fn(S) -> Option<T>,
) -> Option<BySeat<T>> {
    seats.into_iter().map(|(at, value)| Some((names.get(at)?.clone(), read(value)?))).collect()
}

impl StoredShoe {
    /// A shoe with the money of its last round alone, for a document that holds a shoe and must not
    /// grow with its rounds. [`StoredShoe::into_shoe`] reads it back.
    pub fn without_history(shoe: &Shoe) -> Self {
        let history = shoe.history();
        Self::new(shoe, &Ledger::default(), &history[history.len().saturating_sub(1)..])
    }

    /// `None` if it is damaged.
    pub fn into_shoe(self) -> Option<Shoe> {
        self.read().map(|record| record.shoe)
    }

    fn new(shoe: &Shoe, earlier: &Ledger, later: &[SettledRound]) -> Self {
        let ShoeParts { source, rules, seats, results, totals, history: _, open } = shoe.parts();
        let mut ledger = LedgerWriter::after(earlier);
        later.iter().for_each(|round| ledger.push(round));
        let LedgerWriter { mut names, areas, text } = ledger;
        totals.seats.keys().for_each(|name| _ = names.number(name));
        let seat_totals = names.list.iter().map(|name| totals.seats.get(name).copied());
        let totals = [totals.caller].into_iter().chain(seat_totals.map(Option::unwrap_or_default));
        let totals = totals.map(|total| (total.rounds, total.net_cents, total.stakes)).collect();

        let (cards, shown_seed, tracked) = match source {
            Source::Dealt(dealt) => {
                (Some(StoredCards::new(dealt.cards().iter().copied())), dealt.shown_seed, None)
            }
            Source::Tracked(Tracked { decks, removed, checkpoints }) => {
                let checkpoint = |Checkpoint { rounds, open, answered }: &Checkpoint| {
                    let answered = answered.iter().map(|seat| names.bettor(seat.as_ref()));
                    StoredCheckpoint(*rounds, *open, answered.collect())
                };
                let tracked = StoredTracked {
                    decks: decks.count(),
                    removed: StoredCards::new(removed.iter().copied()),
                    checkpoints: checkpoints.iter().map(checkpoint).collect(),
                };
                (None, None, Some(tracked))
            }
        };
        Self {
            cards,
            shown_seed,
            tracked,
            rules: (*rules != HouseRules::default()).then(|| StoredRules::new(rules)),
            seats: names.seats(seats, StoredBets::new),
            open: open.as_ref().map(|round| StoredOpenRound::new(round, &mut names)),
            names: names.list.iter().map(ToString::to_string).collect(),
            results: write_results(results),
            totals,
            areas: areas.list.iter().map(|area| StoredArea::new(area.name())).collect(),
            ledger: text,
            rounds: Vec::new(),
        }
    }

    fn read(self) -> Option<ShoeRecord> {
        let names: Vec<SeatName> =
            self.names.iter().map(|name| name.parse().ok()).collect::<Option<_>>()?;
        let mut results = read_results(&self.results)?;
        let mut totals = self.totals.iter().map(|&(rounds, net_cents, stakes)| Total {
            rounds,
            net_cents,
            stakes,
        });
        let caller = totals.next().unwrap_or_default();
        let have_played = names.get(..totals.len())?;
        let mut totals =
            Bettors { caller, seats: have_played.iter().cloned().zip(totals).collect() };

        let mut earlier = Ledger {
            names: have_played.into(),
            areas: self.areas.iter().map(StoredArea::read).collect::<Option<_>>()?,
            text: self.ledger,
        };
        let mut history = Vec::new();
        if let Some(last) = results.last() {
            history.push(earlier.pop(last)?);
        }
        for round in self.rounds {
            let round = round.read(&names)?;
            totals.add(&round);
            results.push(round.result.clone());
            history.push(round);
        }

        let source = match (self.cards, self.tracked) {
            (Some(cards), None) => {
                let mut dealt = Dealt::in_order(cards.read()?)?;
                dealt.shown_seed = self.shown_seed;
                Source::Dealt(dealt)
            }
            (None, Some(tracked)) => Source::Tracked(tracked.read(&names)?),
            _ => return None,
        };
        let open = read_optional(self.open, |open| open.read(&source, &results, &names))?;
        let rules = self.rules.map_or(Some(HouseRules::default()), StoredRules::read)?;
        let seats = read_seats(self.seats, &names, StoredBets::read)?;
        let parts = ShoeParts { source, rules, seats, results, totals, history, open };
        Some(ShoeRecord { shoe: Shoe::from_parts(parts)?, earlier })
    }
}

impl StoredTracked {
    fn read(self, names: &[SeatName]) -> Option<Tracked> {
        let checkpoint = |StoredCheckpoint(rounds, open, answered)| {
            let answered = answered.into_iter().map(|number| ledger::bettor(number, names));
            Some(Checkpoint { rounds, open, answered: answered.collect::<Option<_>>()? })
        };
        Some(Tracked {
            decks: Decks::new(self.decks).ok()?,
            removed: self.removed.read()?,
            checkpoints: self.checkpoints.into_iter().map(checkpoint).collect::<Option<_>>()?,
        })
    }
}

fn write_results(results: &[RoundResult]) -> String {
    let mut text = String::new();
    for result in results {
        match result {
            RoundResult::Seen(round) => text += StoredCards::new(round.cards()).as_str(),
            RoundResult::WinnerOnly(winner) => text += winner.name(),
        }
        text.push(',');
    }
    text
}

fn read_results(text: &str) -> Option<Vec<RoundResult>> {
    let result = |text: &str| match text.parse() {
        Ok(winner) => Some(RoundResult::WinnerOnly(winner)),
        Err(_) => text.parse::<Deal>().ok()?.finish().ok().map(RoundResult::Seen),
    };
    text.split_terminator(',').map(result).collect()
}
