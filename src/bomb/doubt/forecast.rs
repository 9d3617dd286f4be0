//! Forecasts the next round from the decks that fit the evidence.

use arrayvec::ArrayVec;

use crate::bomb::rounds::RoundId;
use crate::bomb::{Advice, Chance, Deck, DeckFacts, Limits, Order, Position};
use crate::game::{Card, Deal, Round, Winner};

/// Rounds past the end of a deck are not precomputed, so only this many decks are played that far.
const MOST_PLAYED_PAST_END: usize = 8;

/// The decks that could be on the table.
pub(in crate::bomb) struct PossibleDecks {
    /// The rounds that the last sighting could have been, each with its weight.
    pub(super) sighted: Vec<(RoundId, f64)>,
    /// The rounds dealt since, counting that one.
    pub rounds_since: u16,
}

/// One deck's next round.
#[derive(Clone, Copy)]
struct DeckForecast {
    deck: Deck,
    winner: Winner,
    is_last: bool,
    weight: f64,
}

impl PossibleDecks {
    pub fn are_spent(&self) -> bool {
        self.sighted.iter().all(|(round, _)| round.rounds_left() <= self.rounds_since)
    }

    /// The bet that is likeliest to disarm. It assumes that the deck has not changed color, so
    /// spent decks are left out unless all are spent.
    pub fn advice(&self, limits: Option<Limits>) -> Option<Advice> {
        let rounds = if self.are_spent() { self.past_the_end() } else { self.unspent() };
        let weight = |winner| -> f64 {
            rounds.iter().filter(|round| round.winner == winner).map(|round| round.weight).sum()
        };
        let [player, banker, tie] = [Winner::Player, Winner::Banker, Winner::Tie].map(weight);
        let winner = match unanimous(rounds.iter().map(|round| round.winner)) {
            Some(winner) => winner,
            None if banker > player => Winner::Banker,
            None => Winner::Player,
        };
        let (round, card_indexes) = common_cards(rounds.first()?.deck, &rounds);
        Some(Advice {
            winner,
            covers_tie: winner != Winner::Tie && tie > 0.0,
            chance: Chance::new(player.max(banker) + tie, player.min(banker)),
            limits,
            round,
            card_indexes,
            last_of_deck: rounds.iter().all(|round| round.is_last),
            from_evidence: true,
            clear_felt: false,
        })
    }

    fn unspent(&self) -> Vec<DeckForecast> {
        let mut rounds = Vec::with_capacity(self.sighted.len());
        rounds.extend(self.sighted.iter().filter_map(|&(sighted, weight)| {
            let round = sighted.later(self.rounds_since)?;
            let is_last = round.rounds_left() == 1;
            Some(DeckForecast { deck: round.deck(), winner: round.winner(), is_last, weight })
        }));
        rounds
    }

    /// The likeliest decks, as if they had not been replaced.
    fn past_the_end(&self) -> Vec<DeckForecast> {
        let mut likeliest = self.sighted.clone();
        likeliest.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut decks: Vec<(Deck, f64)> = Vec::new();
        for (round, weight) in likeliest {
            let alike = decks.iter().position(|(deck, _)| state(*deck) == state(round.deck()));
            match alike {
                Some(index) => decks[index].1 += weight,
                None if decks.len() < MOST_PLAYED_PAST_END => decks.push((round.deck(), weight)),
                None => {}
            }
        }
        let play_on = |(deck, weight): (Deck, f64)| {
            let deck = (0..self.rounds_since).fold(deck, |deck, _| deck.play().after);
            DeckForecast { deck, winner: deck.play().round.winner(), is_last: true, weight }
        };
        decks.into_iter().map(play_on).collect()
    }

    /// The facts that all the decks share. Cards never reveal the color of an unshuffled deck.
    pub fn facts(&self) -> DeckFacts {
        let rounds = || self.sighted.iter().map(|(round, _)| *round);
        let orders = || rounds().map(|round| round.deck().order());
        let positions =
            || rounds().map(|round| Some(round.deck_after(self.rounds_since)?.position()));
        let shared =
            |of: fn(Position) -> Option<u16>| unanimous(positions().map(|at| of(at?))).flatten();
        let color = |order| match order {
            Order::Shuffled { color, .. } => Some(color),
            Order::Unshuffled => None,
        };
        DeckFacts {
            color: unanimous(orders().map(color)).flatten(),
            first_card_index: unanimous(orders().map(Order::first_index)),
            multiplier: unanimous(orders().map(Order::multiplier)).flatten(),
            unshuffled: unanimous(orders().map(|order| order == Order::Unshuffled)),
            rounds_played: unanimous(
                rounds().map(|round| round.rounds_before() + self.rounds_since),
            ),
            cards_dealt: shared(|at| Some(at.cards_dealt)),
            previous_card_index: unanimous(positions().map(|at| at?.previous_card_index)).flatten(),
        }
    }
}

/// Decks in the same state deal the same cards from there on.
fn state(deck: Deck) -> (Option<u8>, u8) {
    let order = deck.order();
    (order.multiplier(), order.index_after(deck.position().previous_card_index))
}

/// The next round if every deck deals the same ranks, with the suits that they share. The card
/// indexes come too, if every deck has the same ones.
fn common_cards(first: Deck, all: &[DeckForecast]) -> (Option<Round>, Option<ArrayVec<u8, 6>>) {
    let play = first.play();
    let mut cards: ArrayVec<Card, 6> = play.round.cards().collect();
    let mut played = vec![state(first)];
    for DeckForecast { deck, .. } in all {
        let state = state(*deck);
        if played.contains(&state) {
            continue;
        }
        played.push(state);
        for (card, theirs) in cards.iter_mut().zip(deck.play().round.cards()) {
            if card.rank() != theirs.rank() {
                return (None, None);
            }
            *card = Card::new(card.rank(), card.suit().filter(|_| *card == theirs));
        }
    }
    (Deal::of(cards).round(), (played.len() == 1).then_some(play.indexes))
}

/// The value that all items have, or `None` if they differ or there are none.
fn unanimous<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
