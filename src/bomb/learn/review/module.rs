//! One module's game, replayed from what it logged. Any of its lines may be missing.

use arrayvec::ArrayVec;

use super::mistaken_deck::MistakenDecks;
use super::{Cause, LoggedDeck, ReviewedPress, Wager};
use crate::bomb::learn::Slip;
use crate::bomb::learn::slip::{slip_behind_refusal, tie_not_backed};
use crate::bomb::{Color, Column, Deck, Limits, Order, Outcome, Placement};
use crate::game::{Bets, Card, Deal, Round};

/// What one of the module's lines says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleEvent {
    /// A module's first line.
    Limits(Limits),
    NewDeck {
        color: Color,
        solved: u32,
    },
    Unshuffled,
    FirstIndex(u8),
    Multiplier(u8),
    /// The deck is pressed.
    Bet(Bets),
    Misstacked,
    Card(Card),
    /// The last line of a press.
    Ended(Outcome),
}

/// A deck of which only some lines have been read so far.
#[derive(Clone, Copy, Debug)]
struct PendingDeck {
    color: Color,
    solved: u32,
    first: Option<u8>,
    replaces: Option<Deck>,
}

/// A press of which only some lines have been read so far.
#[derive(Clone, Debug)]
struct PendingPress {
    placement: Placement,
    cards: ArrayVec<Card, 6>,
}

#[derive(Clone, Debug)]
pub struct ModuleReview {
    number: u32,
    limits: Option<Limits>,
    /// The first deck that the log gives in full, before any round.
    first_deck: Option<LoggedDeck>,
    presses: Vec<ReviewedPress>,
    has_gaps: bool,
    announced: Option<PendingDeck>,
    deck: Option<LoggedDeck>,
    mistaken_decks: MistakenDecks,
    open: Option<PendingPress>,
}

impl ModuleReview {
    pub fn new(number: u32) -> Self {
        Self {
            number,
            limits: None,
            first_deck: None,
            presses: Vec::new(),
            has_gaps: false,
            announced: None,
            deck: None,
            mistaken_decks: MistakenDecks::default(),
            open: None,
        }
    }

    /// The N of the log's `[Baccarat #N]`.
    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn limits(&self) -> Option<Limits> {
        self.limits
    }

    pub fn first_deck(&self) -> Option<LoggedDeck> {
        self.first_deck
    }

    pub fn presses(&self) -> &[ReviewedPress] {
        &self.presses
    }

    /// The last press, if the log does not follow it to its end.
    pub fn unfinished(&self) -> Option<Wager> {
        self.open.as_ref().map(|open| self.wager(open.placement))
    }

    pub fn is_disarmed(&self) -> bool {
        self.presses.iter().any(|press| press.outcome == Outcome::Disarmed)
    }

    /// Misstacked chips strike before the first card, so an unfinished press may count.
    pub fn strikes(&self) -> usize {
        let unfinished = self.open.as_ref().is_some_and(|open| open.placement.misstacked);
        self.presses.iter().map(|press| press.causes().len()).sum::<usize>()
            + usize::from(unfinished)
    }

    /// Whether some of its lines are missing, or do not fit the others.
    pub fn has_gaps(&self) -> bool {
        self.has_gaps || self.limits.is_none() || self.first_deck.is_none()
    }

    pub fn take(&mut self, event: ModuleEvent) {
        match event {
            ModuleEvent::Limits(limits) => self.limits = Some(limits),
            ModuleEvent::NewDeck { color, solved } => {
                let replaces = self.deck.take().map(|old| old.deck);
                self.has_gaps |=
                    self.open.take().is_some() || replaces.is_some_and(|old| !old.is_spent());
                self.announced = Some(PendingDeck { color, solved, first: None, replaces });
            }
            ModuleEvent::FirstIndex(index) => {
                self.announced.iter_mut().for_each(|deck| deck.first = Some(index));
            }
            ModuleEvent::Unshuffled => self.finish_deck(|_| Some(Order::Unshuffled)),
            ModuleEvent::Multiplier(by) => {
                self.finish_deck(|PendingDeck { color, first, .. }| {
                    let first = first.filter(|first| (1..=52).contains(first))?;
                    let mut row =
                        Column::all().map(|column| Order::Shuffled { color, column, first });
                    row.find(|order| order.multiplier() == Some(by))
                })
            }
            ModuleEvent::Bet(bets) => {
                let placement = Placement { bets, misstacked: false };
                self.has_gaps |=
                    self.open.replace(PendingPress { placement, cards: ArrayVec::new() }).is_some();
                self.deck.take_if(|logged| logged.deck.is_spent());
            }
            ModuleEvent::Misstacked => {
                self.open.iter_mut().for_each(|open| open.placement.misstacked = true)
            }
            ModuleEvent::Card(card) => {
                let pushed = self.open.as_mut().map(|open| open.cards.try_push(card));
                self.has_gaps |= !matches!(pushed, Some(Ok(())));
            }
            ModuleEvent::Ended(outcome) => match self.open.take() {
                Some(open) => self.end(&open, outcome),
                None => self.has_gaps = true,
            },
        }
    }

    fn wager(&self, placement: Placement) -> Wager {
        Wager { placement, limits: self.limits, deck: self.deck }
    }

    fn finish_deck(&mut self, order: impl FnOnce(PendingDeck) -> Option<Order>) {
        let laid = self.announced.take().and_then(|announced| Some((announced, order(announced)?)));
        self.has_gaps |= laid.is_none();
        self.deck = laid.map(|(PendingDeck { color, solved, replaces, .. }, order)| {
            let deck = Deck::new(order);
            self.mistaken_decks = MistakenDecks::new(deck, solved, replaces);
            let is_first = solved == 0 && self.limits.is_some() && self.presses.is_empty();
            LoggedDeck { deck, color, solved: (!is_first).then_some(solved) }
        });
        self.first_deck = self.first_deck.or(self.deck);
    }

    fn end(&mut self, open: &PendingPress, outcome: Outcome) {
        let mut press = match outcome {
            Outcome::Refused => self.refuse(open.placement.bets),
            Outcome::Disarmed | Outcome::BreakEven | Outcome::Lost => self.deal(open, outcome),
        };
        self.has_gaps |= press.wager.deck.is_none();
        if self.kept_refused_chips(&press) {
            press.slips.insert(0, Slip::ChipsLeftOnFelt);
        }
        self.presses.push(press);
    }

    fn refuse(&mut self, bets: Bets) -> ReviewedPress {
        if let Some(logged) = self.deck {
            self.mistaken_decks.refused(logged.deck);
        }
        let slips =
            self.limits.and_then(|limits| slip_behind_refusal(bets, limits)).into_iter().collect();
        let wager = self.wager(Placement { bets, misstacked: false });
        ReviewedPress {
            wager,
            outcome: Outcome::Refused,
            round: None,
            slips,
            possible_slips: Vec::new(),
        }
    }

    fn deal(&mut self, open: &PendingPress, outcome: Outcome) -> ReviewedPress {
        let PendingPress { placement, cards } = open;
        self.sync_deck(cards, placement.bets, outcome);
        let wager = self.wager(*placement);
        let round = match &mut self.deck {
            Some(logged) => {
                let play = logged.deck.play();
                logged.deck = play.after;
                Some(play.round)
            }
            None => Deal::of(cards.iter().copied())
                .round()
                .filter(|round| outcome_on(round, placement.bets) == outcome),
        };
        let possible_slips: Vec<Slip> = self.mistaken_decks.dealt(placement.bets).collect();
        let mut press =
            ReviewedPress { wager, outcome, round, slips: Vec::new(), possible_slips: Vec::new() };
        if let Some(round) = press.round.as_ref().filter(|_| outcome != Outcome::Disarmed) {
            press.slips.extend(tie_not_backed(placement.bets, round.winner()));
            if press.causes().contains(&Cause::WrongSide) {
                press.possible_slips = possible_slips;
            }
        }
        press
    }

    /// Moves the deck on to the round that these cards and this outcome belong to. That is its
    /// next, unless lines are missing. A deck that has no such round is forgotten.
    fn sync_deck(&mut self, cards: &[Card], bets: Bets, outcome: Outcome) {
        let is_dealt_by = |deck: &Deck| {
            let round = deck.play().round;
            let mut dealt = round.cards();
            outcome_on(&round, bets) == outcome
                && cards.iter().all(|card| dealt.any(|actual| card.describes(actual)))
        };
        let found = self.deck.and_then(|logged| {
            let mut stages = logged.deck.stages().filter(|deck| !deck.is_spent());
            Some(LoggedDeck { deck: stages.find(is_dealt_by)?, ..logged })
        });
        if found.is_none() || found != self.deck {
            (self.deck, self.mistaken_decks, self.has_gaps) =
                (found, MistakenDecks::default(), true);
        }
    }

    /// Whether `press` was refused or misstacked, and still held all the chips of a bet refused
    /// just before it.
    fn kept_refused_chips(&self, press: &ReviewedPress) -> bool {
        let Placement { bets, misstacked } = press.wager.placement;
        let refused = self.presses.last().filter(|last| last.outcome == Outcome::Refused);
        let left = refused.map(|last| last.wager.placement.bets).unwrap_or_default();
        (press.outcome == Outcome::Refused || misstacked)
            && left != Bets::default()
            && left.placed().all(|(area, dollars)| bets.on(area) >= dollars)
    }
}

/// How a bet that the module takes comes out on `round`.
fn outcome_on(round: &Round, bets: Bets) -> Outcome {
    Outcome::of_net(bets.net_cents(round))
}
