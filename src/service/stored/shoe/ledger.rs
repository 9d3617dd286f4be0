//! The money of a shoe's finished rounds, as one text with a line for each.
//!
//! A line is a JSON array of numbers, and ends in `;`. The text has no character that JSON escapes,
//! so it passes through the document's parser and writer at nearly the speed of a copy.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::StoredSeats;
use crate::casino::{
    Bettors, BySeat, CasinoArea, CasinoBets, Cover, DealerError, Offer, RoundResult, SeatName,
    SettledRound, Settlement,
};
use crate::game::Side;

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    /// The lines refer to names and areas by their places in these lists.
    pub names: Vec<SeatName>,
    pub areas: Vec<CasinoArea>,
    pub text: String,
}

/// One round: the areas that were bet on, the insurance that was bought, the stakes, and the
/// [codes](error_code) of the dealer's errors. Each area and insurance has what a dollar gained on it.
#[derive(Serialize, Deserialize)]
struct LedgerLine(Vec<(usize, i64)>, Vec<(LineOffer, i64)>, Vec<LineStakes>, Vec<u8>);

/// After how many cards, whether on Banker, the cents that it pays, and whether a tie wins.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct LineOffer(u8, bool, u16, bool);

/// Dollars on each of the line's areas and then on each insurance, and the [`bettor`]s who staked
/// exactly those.
#[derive(Serialize, Deserialize)]
struct LineStakes(Vec<u32>, Vec<usize>);

/// A bettor's number is 0 for the caller, and otherwise one more than the place of their name.
pub(super) fn bettor(number: usize, names: &[SeatName]) -> Option<Option<SeatName>> {
    number.checked_sub(1).map_or(Some(None), |place| names.get(place).cloned().map(Some))
}

pub(super) fn error_code(error: DealerError) -> u8 {
    match error {
        DealerError::DealtBeforeInsuranceClosed => 0,
        DealerError::BetsNotPlaced => 1,
        DealerError::StakeOnWrongSide => 2,
        DealerError::InsuranceOnWrongSide => 3,
        DealerError::MisdealNotFixed => 4,
        DealerError::ThirdCardOnWrongSide => 5,
    }
}

pub(super) fn read_errors(codes: &[u8]) -> Option<Vec<DealerError>> {
    let error = |code: &u8| DealerError::ALL.into_iter().find(|it| error_code(*it) == *code);
    codes.iter().map(error).collect()
}

impl Ledger {
    /// Decodes every line. `None` unless there is a sound one for each of the `results`.
    pub fn read(&self, results: &[RoundResult]) -> Option<Vec<SettledRound>> {
        let mut lines = self.text.split_terminator(';');
        let rounds = results.iter().map(|result| self.read_line(lines.next()?, result)).collect();
        if lines.next().is_none() { rounds } else { None }
    }

    /// Takes off the last line, which is that of `result`, and decodes it.
    pub fn pop(&mut self, result: &RoundResult) -> Option<SettledRound> {
        let lines = self.text.strip_suffix(';')?;
        let start = lines.rfind(';').map_or(0, |end| end + 1);
        let round = self.read_line(&lines[start..], result);
        self.text.truncate(start);
        round
    }

    fn read_line(&self, line: &str, result: &RoundResult) -> Option<SettledRound> {
        let LedgerLine(areas, offers, stakes, errors) = serde_json::from_str(line).ok()?;
        let mut bettors = Bettors::default();
        for LineStakes(dollars, numbers) in stakes {
            let (on_areas, on_offers) = dollars.split_at_checked(areas.len())?;
            let (mut bets, mut insurance) = (Vec::new(), Vec::new());
            for (&(place, rate), &dollars) in areas.iter().zip(on_areas).filter(|it| *it.1 > 0) {
                bets.push((*self.areas.get(place)?, dollars, rate.checked_mul(dollars.into())?));
            }
            for (&(offer, rate), &stake) in offers.iter().zip(on_offers).filter(|it| *it.1 > 0) {
                insurance
                    .push((Cover { offer: offer.into(), stake }, rate.checked_mul(stake.into())?));
            }
            let settled = settlement(&bets, insurance)?;
            for number in numbers {
                match bettor(number, &self.names)? {
                    Some(name) => _ = bettors.seats.insert(name, settled.clone()),
                    None => bettors.caller = settled.clone(),
                }
            }
        }
        Some(SettledRound { result: result.clone(), bettors, dealer_errors: read_errors(&errors)? })
    }
}

/// `bets` are each area with its dollars and its result in cents.
pub(super) fn settlement(
    bets: &[(CasinoArea, u32, i64)],
    insurance: Vec<(Cover, i64)>,
) -> Option<Settlement> {
    let cents = |area| bets.iter().find(|bet| bet.0 == area).map_or(0, |bet| bet.2);
    let bets = CasinoBets::new(bets.iter().map(|&(area, dollars, _)| (area, dollars))).ok()?;
    let areas = bets.placed().map(|(area, _)| (area, cents(area))).collect();
    Some(Settlement { bets, areas, insurance })
}

/// Gives each value a number that it keeps: its place in a list that only grows.
pub(super) struct Numbering<T> {
    pub list: Vec<T>,
    places: BTreeMap<T, usize>,
}

impl<T: Clone + Ord> Numbering<T> {
    fn new(list: &[T]) -> Self {
        Self { list: list.into(), places: list.iter().cloned().zip(0..).collect() }
    }

    pub fn number(&mut self, value: &T) -> usize {
        *self.places.entry(value.clone()).or_insert_with(|| {
            self.list.push(value.clone());
            self.list.len() - 1
        })
    }
}

impl Numbering<SeatName> {
    /// The number that [`bettor`] reads.
    pub fn bettor(&mut self, seat: Option<&SeatName>) -> usize {
        seat.map_or(0, |name| 1 + self.number(name))
    }

    pub fn seats<T, S>(&mut self, seats: &BySeat<T>, write: impl Fn(&T) -> S) -> StoredSeats<S> {
        seats.iter().map(|(name, value)| (self.number(name), write(value))).collect()
    }
}

/// A ledger to which rounds are being added.
pub(super) struct LedgerWriter {
    pub names: Numbering<SeatName>,
    pub areas: Numbering<CasinoArea>,
    pub text: String,
}

impl LedgerWriter {
    pub fn after(Ledger { names, areas, text }: &Ledger) -> Self {
        Self { names: Numbering::new(names), areas: Numbering::new(areas), text: text.clone() }
    }

    pub fn push(&mut self, SettledRound { bettors, dealer_errors, .. }: &SettledRound) {
        // A dollar gains the same for everyone in a round, and each offer comes at its own stage.
        let (mut areas, mut offers) = (BTreeMap::new(), BTreeMap::new());
        for settled in bettors.all() {
            for ((area, dollars), (_, cents)) in settled.bets.placed().zip(settled.areas.iter()) {
                areas.insert(area, cents / i64::from(dollars));
            }
            for (Cover { offer, stake }, cents) in &settled.insurance {
                let rate = cents.checked_div((*stake).into()).unwrap_or(0);
                offers.insert(offer.after_cards, (LineOffer::from(*offer), rate));
            }
        }
        let mut stakes = BTreeMap::<Vec<u32>, Vec<usize>>::new();
        for (seat, settled) in bettors.iter().filter(|(_, it)| !it.bets.is_empty()) {
            let insured = |stage: &u8| {
                let cover = settled.insurance.iter().find(|it| it.0.offer.after_cards == *stage);
                cover.map_or(0, |(cover, _)| cover.stake)
            };
            let dollars = areas.keys().map(|area| settled.bets.on(*area));
            let dollars = dollars.chain(offers.keys().map(insured)).collect();
            stakes.entry(dollars).or_default().push(self.names.bettor(seat));
        }
        let line = LedgerLine(
            areas.iter().map(|(area, rate)| (self.areas.number(area), *rate)).collect(),
            offers.into_values().collect(),
            stakes.into_iter().map(|(dollars, bettors)| LineStakes(dollars, bettors)).collect(),
            dealer_errors.iter().copied().map(error_code).collect(),
        );
        self.text += &serde_json::to_string(&line).expect("lists of numbers are JSON");
        self.text.push(';');
    }
}

impl From<Offer> for LineOffer {
    fn from(Offer { after_cards, side, pays, wins_on_tie }: Offer) -> Self {
        Self(after_cards, side == Side::Banker, pays, wins_on_tie)
    }
}

impl From<LineOffer> for Offer {
    fn from(LineOffer(after_cards, is_banker, pays, wins_on_tie): LineOffer) -> Self {
        let side = if is_banker { Side::Banker } else { Side::Player };
        Self { after_cards, side, pays, wins_on_tie }
    }
}
