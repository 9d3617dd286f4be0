//! A shoe that deals its own cards: the burn, the cut card, and pauses for insurance.

use super::{Shoe, ShoeError, Source};
use crate::casino::{CasinoBets, DealerError, Decks, OpenRound, RoundResult, Stock, shuffled};
use crate::game::Card;

/// The cut card lies in front of this many cards.
const BEHIND_CUT_CARD: usize = 16;

/// Whole decks, in dealing order. The first card is the one turned up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealt {
    decks: Decks,
    cards: Vec<Card>,
    /// The seed, kept only if the shoe was asked to show it, since a seed reveals every card.
    pub shown_seed: Option<u64>,
}

impl Dealt {
    pub fn shuffled(decks: Decks, key: [u8; 32]) -> Self {
        Self { decks, cards: shuffled(decks, key), shown_seed: None }
    }

    /// `None` unless the cards are whole decks.
    pub fn in_order(cards: Vec<Card>) -> Option<Self> {
        let decks = Decks::new((cards.len() / 52).try_into().ok()?).ok()?;
        Stock::less(decks, cards.iter().copied()).ok()?;
        Some(Self { decks, cards, shown_seed: None })
    }

    /// This exposes the unseen cards, so only the store may call it.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub(super) fn decks(&self) -> Decks {
        self.decks
    }

    pub fn turned_up(&self) -> Card {
        self.cards[0]
    }

    /// How many cards were burned, which means discarded unseen, after the one turned up: its
    /// points, or ten if it has none.
    pub fn burned(&self) -> usize {
        match self.turned_up().points() {
            0 => 10,
            points => points.into(),
        }
    }

    /// The cards that rounds are dealt from, starting with the first round's.
    pub fn after_burn(&self) -> &[Card] {
        &self.cards[1 + self.burned()..]
    }

    /// Whether these rounds are the first that the cards deal, with enough left to finish `open`.
    pub(super) fn has_dealt(&self, results: &[RoundResult], open: Option<&OpenRound>) -> bool {
        let played: Vec<Card> = results.iter().flat_map(RoundResult::cards).collect();
        let can_finish = |rest: &[Card], open: &OpenRound| {
            open.is_asking() && rest.starts_with(&open.cards) && rest.len() >= 6
        };
        let rest = self.after_burn().strip_prefix(&played[..]);
        rest.is_some_and(|rest| open.is_none_or(|open| can_finish(rest, open)))
    }
}

impl Shoe {
    /// How many cards lie in front of the cut card. A tracked shoe knows of none.
    pub fn cards_to_cut_card(&self) -> Option<usize> {
        matches!(self.0.source, Source::Dealt(_))
            .then(|| self.cards_left().saturating_sub(BEHIND_CUT_CARD))
    }

    /// Whether the cut card has come out, which it does when a card behind it is needed.
    pub fn is_cut(&self) -> bool {
        matches!(self.0.source, Source::Dealt(_)) && self.cards_left() < BEHIND_CUT_CARD
    }

    /// Whether the last round began with the cut card already out.
    pub(super) fn has_played_past_cut_card(&self) -> bool {
        let last = self.0.results.last().map_or(0, |result| result.cards().count());
        self.cards_left() + last < BEHIND_CUT_CARD
    }

    /// Deals one round for the caller's `bets` and those of every seat. With `offer_insurance`, it
    /// pauses wherever someone can insure.
    pub fn deal(
        &mut self,
        bets: CasinoBets,
        errors: &[DealerError],
        offer_insurance: bool,
    ) -> Result<(), ShoeError> {
        let Source::Dealt(_) = self.0.source else { return Err(ShoeError::NotDealt) };
        self.begin(bets, errors)?;
        self.resume_dealing(offer_insurance)
    }

    /// Deals the open round to its end, or with `may_pause`, until someone has an offer to answer.
    pub(super) fn resume_dealing(&mut self, may_pause: bool) -> Result<(), ShoeError> {
        let Source::Dealt(dealt) = &self.0.source else { return Ok(()) };
        // The cut card leaves enough for any round.
        let next: Vec<Card> =
            dealt.after_burn()[self.played().count()..].iter().take(6).copied().collect();
        for card in next {
            if self.0.open.as_ref().is_none_or(|open| may_pause && open.is_asking()) {
                break;
            }
            self.play(card)?;
        }
        Ok(())
    }
}
