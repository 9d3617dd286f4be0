//! Simulates the deck that a player would expect after making one slip.
//!
//! A log holds a player's bets but not their working. A slip stays plausible as long as every bet
//! on a deck backs the winner that the slip predicts.

use crate::bomb::deck::card_at;
use crate::bomb::learn::Slip;
use crate::bomb::learn::slip::{card_counted_upwards, wrong_start_decks};
use crate::bomb::{Deck, Order};
use crate::game::{Area, Bets, Round, Winner};

#[derive(Clone, Copy, Debug)]
struct MistakenDeck {
    slip: Slip,
    order: Order,
    previous: Option<u8>,
}

impl MistakenDeck {
    fn new(slip: Slip, deck: Deck) -> Self {
        Self { slip, order: deck.order(), previous: deck.position().previous_card_index }
    }

    /// The winner that this player would back on the next round.
    fn next_winner(&mut self) -> Winner {
        let card =
            if self.slip == Slip::SuitRunsBackwards { card_counted_upwards } else { card_at };
        let draw = || {
            let index = self.order.index_after(self.previous);
            self.previous = Some(index);
            card(index)
        };
        match Round::play(draw).winner() {
            Winner::Banker if self.slip == Slip::ShortenedManual => Winner::Player,
            winner => winner,
        }
    }
}

/// The slips that still fit the bets on one deck, likeliest first.
#[derive(Clone, Debug, Default)]
pub struct MistakenDecks(Vec<MistakenDeck>);

impl MistakenDecks {
    /// For a fresh `deck`, which took the place of `replaced` if there was one.
    pub fn new(deck: Deck, solved: u32, replaced: Option<Deck>) -> Self {
        let wrong_starts = wrong_start_decks(deck.order(), solved).into_iter();
        let decks = std::iter::once((Slip::ShortenedManual, deck))
            .chain(wrong_starts.map(|(slip, order)| (slip, Deck::new(order))))
            .chain(replaced.map(|old| (Slip::DeckChangeMissed, old)))
            .chain([(Slip::SuitRunsBackwards, deck)]);
        Self(decks.map(|(slip, deck)| MistakenDeck::new(slip, deck)).collect())
    }

    /// Records a refused bet. A player who follows the shortened manual goes on as if a round had
    /// been dealt.
    pub fn refused(&mut self, deck: Deck) {
        match self.0.iter_mut().find(|mistaken| mistaken.slip == Slip::RoundSkipped) {
            Some(mistaken) => _ = mistaken.next_winner(),
            None => self.0.insert(0, MistakenDeck::new(Slip::RoundSkipped, deck.play().after)),
        }
    }

    /// Plays a round, and returns the slips that lead to `bets` on it.
    pub fn dealt(&mut self, bets: Bets) -> impl Iterator<Item = Slip> {
        let backed = match (bets.on(Area::Tie), bets.on(Area::Player)) {
            (1.., _) => Winner::Tie,
            (0, 1..) => Winner::Player,
            (0, 0) => Winner::Banker,
        };
        self.0.retain_mut(|mistaken| mistaken.next_winner() == backed);
        self.0.iter().map(|mistaken| mistaken.slip)
    }
}
