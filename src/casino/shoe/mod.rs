//! A shoe, the people at it, and its rounds. Its cards come from the service's own shuffle
//! (`dealt`), or from someone who watches a shoe that is dealt elsewhere (`tracked`).
//!
//! Every step either succeeds or leaves the shoe as it was.

mod dealt;
mod tracked;
mod undo;

use std::mem;

use serde::Serialize;
use utoipa::ToSchema;

pub use self::dealt::Dealt;
pub use self::tracked::{MAX_ROUNDS, Tracked};
pub use self::undo::{Checkpoint, MAX_UNDO};
use super::{
    BetError, Bettors, BySeat, CasinoArea, CasinoBets, DealerError, Decks, HouseRules,
    InsuranceAnswer, MAX_NAMES, MAX_SEATS, NotHeld, Odds, Offer, OpenRound, PolicyError, Roads,
    RoundResult, SeatName, SettledRound, Stock, Total, UnfinishedRound,
};
use crate::game::{Card, Deal};

/// The most stakes in one shoe's history, which bounds the memory that showing it takes. It is
/// enough for every seat to bet on ten areas in every round that sixteen decks can give.
pub const MAX_STAKES: u32 = 110_000;

/// How much of [`MAX_STAKES`] one person's bets use. They count as at least ten, to allow for the
/// memory that the bettor's name takes.
fn stakes(bets: &CasinoBets) -> u32 {
    if bets.is_empty() { 0 } else { bets.placed().count().max(10) as u32 }
}

/// What a shoe is waiting for. Only a tracked shoe is ever `needs_card`: a round has begun, and
/// nobody has an offer to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShoeStatus {
    Ready,
    InsuranceOpen,
    Finished,
    NeedsCard,
}

/// Why a shoe does not take a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShoeError {
    /// The shoe is in this state, in which no round can begin and no bet can change.
    NotReady(ShoeStatus),
    Bet(BetError),
    /// All [`MAX_SEATS`] seats are taken.
    SeatsFull,
    /// [`MAX_NAMES`] different names have already bet on the shoe.
    NamesFull,
    /// The bets would take the shoe's history past [`MAX_STAKES`].
    StakesFull,
    NoSuchSeat,
    /// Nobody has an offer to answer.
    NoOffer,
    /// The answer was meant for another offer than the one that is open.
    OtherOffer,
    /// The seat has answered this offer, or has no bet on its side.
    SeatNotAsked,
    /// A stake came with no seat, and only seats have yet to answer.
    SeatNeeded,
    Insurance(Offer, PolicyError),
    /// The step is for a tracked shoe, and this one deals its own cards.
    NotTracked,
    /// The shoe is tracked, so it has no cards of its own to deal.
    NotDealt,
    NotHeld(NotHeld),
    /// Only the winner is known, and this bet depends on the cards. `None` is the caller's bet.
    BetNeedsCards(Option<SeatName>, CasinoArea),
    NothingToUndo,
}

/// Where a shoe's cards come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Dealt(Dealt),
    Tracked(Tracked),
}

/// A shoe's whole state, for storing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShoeParts {
    pub source: Source,
    pub rules: HouseRules,
    /// Each seat's bets for the next round.
    pub seats: BySeat<CasinoBets>,
    /// Every finished round, oldest first.
    pub results: Vec<RoundResult>,
    /// The totals of everyone who has bet on a finished round, seated or not.
    pub totals: Bettors<Total>,
    /// The latest finished rounds with their settlements: at least one, if there is any. Only an
    /// undo looks further back, so a store need not load the rest.
    pub history: Vec<SettledRound>,
    pub open: Option<OpenRound>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shoe(ShoeParts);

impl Shoe {
    /// A shoe before its first round.
    pub fn new(source: Source, rules: HouseRules) -> Self {
        Self(ShoeParts {
            source,
            rules,
            seats: BySeat::new(),
            results: Vec::new(),
            totals: Bettors::default(),
            history: Vec::new(),
            open: None,
        })
    }

    /// Rebuilds a stored shoe. Returns `None` unless its source can have dealt its rounds and its
    /// rules allow its bets.
    pub fn from_parts(parts: ShoeParts) -> Option<Self> {
        let shoe = Self(parts);
        let ShoeParts { source, rules, seats, results, history, open, .. } = &shoe.0;
        let is_from_source = match source {
            Source::Dealt(dealt) => dealt.has_dealt(results, open.as_ref()),
            Source::Tracked(_) => Stock::less(shoe.decks(), shoe.seen()).is_ok(),
        };
        let is_allowed = |bets| rules.check(bets).is_ok();
        let is_open = |open: &OpenRound| {
            let is_offer_due = |offer: Offer| usize::from(offer.after_cards) == open.cards.len();
            open.deal().next_card_to().is_some()
                && open.offer.is_none_or(|offer| is_offer_due(offer) && offer.after_cards > 0)
        };
        let is_valid = is_from_source
            && seats.values().all(is_allowed)
            && open.iter().flat_map(|open| open.bettors.all()).all(|it| is_allowed(&it.bets))
            && open.as_ref().is_none_or(is_open)
            && history.len() <= results.len()
            && history.last().map(|last| &last.result) == results.last();
        is_valid.then_some(shoe)
    }

    /// This exposes a dealt shoe's unseen cards, so only the store may call it.
    pub fn parts(&self) -> &ShoeParts {
        &self.0
    }

    /// Prepends to [`Shoe::history`] the earlier rounds that were left out when the shoe was
    /// loaded.
    pub fn prepend_history(&mut self, earlier: Vec<SettledRound>) {
        self.0.history.splice(..0, earlier);
    }

    pub fn source(&self) -> &Source {
        &self.0.source
    }

    pub fn rules(&self) -> &HouseRules {
        &self.0.rules
    }

    /// Every finished round, oldest first.
    pub fn results(&self) -> &[RoundResult] {
        &self.0.results
    }

    /// The latest finished rounds with their money, oldest first. A shoe that came from the store
    /// starts with only the last.
    pub fn history(&self) -> &[SettledRound] {
        &self.0.history
    }

    /// Each seat's bets for the next round.
    pub fn seats(&self) -> &BySeat<CasinoBets> {
        &self.0.seats
    }

    /// The totals of the caller, and of every name that has bet on a finished round.
    pub fn totals(&self) -> &Bettors<Total> {
        &self.0.totals
    }

    /// The sum of the caller's finished rounds.
    pub fn net_cents(&self) -> i64 {
        self.0.totals.caller.net_cents
    }

    /// The sum of the finished rounds played under this name. Leaving the table does not clear it.
    pub fn net_cents_of(&self, seat: &SeatName) -> i64 {
        self.0.totals.seats.get(seat).map_or(0, |total| total.net_cents)
    }

    pub fn decks(&self) -> Decks {
        match &self.0.source {
            Source::Dealt(dealt) => dealt.decks(),
            Source::Tracked(tracked) => tracked.decks,
        }
    }

    /// The cards of the finished rounds and the open one.
    fn played(&self) -> impl Iterator<Item = Card> {
        let on_felt = self.0.open.iter().flat_map(|open| &open.cards).copied();
        self.0.results.iter().flat_map(RoundResult::cards).chain(on_felt)
    }

    fn seen(&self) -> impl Iterator<Item = Card> {
        let before_play = match &self.0.source {
            Source::Dealt(dealt) => &dealt.cards()[..1],
            Source::Tracked(tracked) => &tracked.removed,
        };
        before_play.iter().copied().chain(self.played())
    }

    /// The cards that nobody at the table has seen, which include those that were burned.
    pub fn unseen(&self) -> Stock {
        Stock::less(self.decks(), self.seen()).expect("a shoe shows only cards that it held")
    }

    /// The cards still in a dealt shoe, or those of a tracked one that were not seen.
    pub fn cards_left(&self) -> usize {
        match &self.0.source {
            Source::Dealt(dealt) => dealt.after_burn().len() - self.played().count(),
            Source::Tracked(tracked) => {
                52 * usize::from(tracked.decks.count()) - self.seen().count()
            }
        }
    }

    pub fn status(&self) -> ShoeStatus {
        let is_finished = || match &self.0.source {
            Source::Dealt(_) => self.has_played_past_cut_card(),
            Source::Tracked(_) => self.cards_left() == 0 || self.0.results.len() >= MAX_ROUNDS,
        };
        match &self.0.open {
            Some(open) if open.is_asking() => ShoeStatus::InsuranceOpen,
            Some(_) => ShoeStatus::NeedsCard,
            None if is_finished() => ShoeStatus::Finished,
            None => ShoeStatus::Ready,
        }
    }

    /// The round that is waiting for an answer or a card.
    pub fn unfinished(&self) -> Option<UnfinishedRound> {
        self.0.open.clone()?.unfinished(&self.unseen())
    }

    /// The odds of the next round, from the cards seen alone.
    pub fn odds(&self) -> Option<Odds> {
        Odds::new(&self.unseen(), &Deal::default(), self.rules())
            .filter(|_| self.status() != ShoeStatus::Finished)
    }

    pub fn roads(&self) -> Roads {
        Roads::new(&self.0.results)
    }

    /// Seats someone if they are new, and makes these their bets for the next round.
    pub fn sit(&mut self, name: SeatName, bets: CasinoBets) -> Result<(), ShoeError> {
        self.check_bets(Some(&name), &bets)?;
        let ShoeParts { seats, totals, .. } = &mut self.0;
        if !seats.contains_key(&name) {
            let is_new = |name: &&SeatName| !totals.seats.contains_key(name);
            if seats.len() >= MAX_SEATS {
                return Err(ShoeError::SeatsFull);
            }
            if totals.seats.len() + seats.keys().chain([&name]).filter(is_new).count() > MAX_NAMES {
                return Err(ShoeError::NamesFull);
            }
        }
        seats.insert(name, bets);
        Ok(())
    }

    /// Frees a seat, and takes back its bets for the next round. Bets in play cannot be taken back.
    pub fn leave(&mut self, name: &SeatName) -> Result<(), ShoeError> {
        if self.0.open.as_ref().is_some_and(|open| open.bettors.seats.contains_key(name)) {
            return Err(ShoeError::NotReady(self.status()));
        }
        self.0.seats.remove(name).map(drop).ok_or(ShoeError::NoSuchSeat)
    }

    /// Takes an answer to the open offer, and any errors that the dealer has made in the round. A
    /// dealt shoe then deals on, once nobody else has yet to answer.
    pub fn insure(
        &mut self,
        answer: &InsuranceAnswer,
        errors: &[DealerError],
    ) -> Result<(), ShoeError> {
        let mut open =
            self.0.open.clone().filter(OpenRound::is_asking).ok_or(ShoeError::NoOffer)?;
        if answer.seat.as_ref().is_some_and(|seat| !self.0.seats.contains_key(seat)) {
            return Err(ShoeError::NoSuchSeat);
        }
        open.answer(answer)?;
        open.add_dealer_errors(errors);
        self.push_checkpoint(self.checkpoint(), Some(&open));
        self.0.open = Some(open);
        self.resume_dealing(true)
    }

    /// Checks that `seat`, or the caller if that is `None`, may make these `bets` in place of any
    /// present ones.
    fn check_bets(&self, seat: Option<&SeatName>, bets: &CasinoBets) -> Result<(), ShoeError> {
        self.rules().check(bets).map_err(ShoeError::Bet)?;
        let others = self.0.seats.iter().filter(|(name, _)| Some(*name) != seat);
        let taken =
            self.0.totals.all().map(|total| total.stakes).chain(others.map(|it| stakes(it.1)));
        let is_over = taken.fold(stakes(bets), u32::saturating_add) > MAX_STAKES;
        match self.status() {
            ShoeStatus::Ready if is_over && !bets.is_empty() => Err(ShoeError::StakesFull),
            ShoeStatus::Ready => Ok(()),
            status => Err(ShoeError::NotReady(status)),
        }
    }

    /// Begins a round with the caller's `bets` and those of every seat, which it uses up.
    fn begin(&mut self, bets: CasinoBets, errors: &[DealerError]) -> Result<(), ShoeError> {
        self.check_bets(None, &bets)?;
        let betting = self.0.seats.iter_mut().filter(|(_, bets)| !bets.is_empty());
        let seats = betting.map(|(name, bets)| (name.clone(), mem::take(bets))).collect();
        self.0
            .open
            .insert(OpenRound::new(&Bettors { caller: bets, seats }))
            .add_dealer_errors(errors);
        Ok(())
    }

    /// Gives the open round its next card, and settles the round if that was its last.
    fn play(&mut self, card: Card) -> Result<(), ShoeError> {
        let Some(open) = &mut self.0.open else { return Ok(()) };
        open.push(card);
        open.deal().round().map_or(Ok(()), |round| self.settle(RoundResult::Seen(round)))
    }

    fn settle(&mut self, result: RoundResult) -> Result<(), ShoeError> {
        let Some(open) = self.0.open.take() else { return Ok(()) };
        let settled = open.settle(result, self.rules())?;
        self.0.totals.add(&settled);
        self.0.results.push(settled.result.clone());
        self.0.history.push(settled);
        Ok(())
    }
}

impl Bettors<Total> {
    /// Counts a finished round for everyone who bet on it.
    pub fn add(&mut self, round: &SettledRound) {
        self.count(round, 1);
    }

    /// Adds a round to the totals with a `sign` of 1, or takes it out again with -1.
    fn count(&mut self, round: &SettledRound, sign: i32) {
        for (seat, settled) in round.bettors.iter().filter(|(_, it)| !it.bets.is_empty()) {
            let total = match seat {
                Some(name) => self.seats.entry(name.clone()).or_default(),
                None => &mut self.caller,
            };
            total.rounds = total.rounds.saturating_add_signed(sign);
            total.stakes = total.stakes.saturating_add_signed(sign * stakes(&settled.bets) as i32);
            total.net_cents = total.net_cents.saturating_add(i64::from(sign) * settled.net_cents());
        }
        self.seats.retain(|_, total| total.rounds > 0);
    }
}
