//! A finished round as formats 1 and 2 stored it. It is read, and never written.

use serde::Deserialize;

use super::open_round::StoredCover;
use super::{StoredArea, StoredSeats, ledger, read_seats};
use crate::casino::{Bettors, RoundResult, SeatName, SettledRound, Settlement};
use crate::game::{Card, Deal};
use crate::service::stored::cards::StoredCards;

#[derive(Deserialize)]
pub(super) struct StoredRound {
    cards: StoredCards,
    /// The caller's: the area, its dollars and its result in cents.
    bets: Vec<(StoredArea, u32, i64)>,
    insurance: SettledCovers,
    /// Each area that some seat bet on, and what a dollar there gained in cents.
    #[serde(default)]
    paid: Vec<(StoredArea, i64)>,
    /// The dollars on each of the `paid` areas, and the insurance.
    #[serde(default)]
    seats: StoredSeats<(Vec<u32>, SettledCovers)>,
}

/// Each with its result in cents.
type SettledCovers = Vec<(StoredCover, i64)>;

impl StoredRound {
    pub fn read(self, names: &[SeatName]) -> Option<SettledRound> {
        let cards = self.cards.read()?;
        let seat = |(stakes, insurance): (Vec<u32>, _)| {
            let bets = self.paid.iter().zip(stakes).map(|((area, paid), dollars)| {
                Some((area.clone(), dollars, paid.checked_mul(dollars.into())?))
            });
            settlement(bets.collect::<Option<_>>()?, insurance, &cards)
        };
        let bettors = Bettors {
            seats: read_seats(self.seats, names, seat)?,
            caller: settlement(self.bets, self.insurance, &cards)?,
        };
        let result = RoundResult::Seen(Deal::of(cards).round()?);
        Some(SettledRound { result, bettors, dealer_errors: Vec::new() })
    }
}

fn settlement(
    bets: Vec<(StoredArea, u32, i64)>,
    insurance: SettledCovers,
    cards: &[Card],
) -> Option<Settlement> {
    let bets = bets.into_iter().map(|(area, on, cents)| Some((area.read()?, on, cents)));
    let insurance = insurance.into_iter().map(|(cover, cents)| Some((cover.read(cards)?, cents)));
    ledger::settlement(&bets.collect::<Option<Vec<_>>>()?, insurance.collect::<Option<_>>()?)
}
