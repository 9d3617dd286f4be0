//! Taking back a tracked shoe's last step.
//!
//! A step only ever adds cards, rounds, insurance and dealer errors. So it is undone by cutting
//! each back to the length that it had, and no copy of the shoe is kept.

use super::{MAX_SEATS, Shoe, ShoeError, Source};
use crate::casino::{OpenRound, SeatName};

/// The most steps that can be taken back in a row.
pub const MAX_UNDO: usize = 1000;

/// Where a tracked shoe stood before a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// How many rounds were finished.
    pub rounds: usize,
    /// If a round was open, how many cards it had, and how many dealer errors.
    pub open: Option<(u8, u8)>,
    /// Who lost their chance to insure by the step: the caller, as `None`, or a seat.
    pub answered: Vec<Option<SeatName>>,
}

fn yet_to_answer(open: &OpenRound) -> impl Iterator<Item = Option<SeatName>> {
    open.bettors.iter().filter(|(_, bettor)| bettor.may_insure).map(|(seat, _)| seat.cloned())
}

impl Shoe {
    /// The shoe's present state as a checkpoint. It assumes that the coming step closes the open
    /// offer for everyone.
    pub(super) fn checkpoint(&self) -> Checkpoint {
        let open = self.0.open.as_ref();
        Checkpoint {
            rounds: self.0.results.len(),
            open: open.map(|open| (open.cards.len() as u8, open.dealer_errors.len() as u8)),
            answered: open.into_iter().flat_map(yet_to_answer).collect(),
        }
    }

    /// Records a checkpoint, if the shoe is tracked. If the step left the same offer open, `after`
    /// is the round after the step.
    pub(super) fn push_checkpoint(
        &mut self,
        mut checkpoint: Checkpoint,
        after: Option<&OpenRound>,
    ) {
        let Source::Tracked(tracked) = &mut self.0.source else { return };
        let still_asked: Vec<_> = after.into_iter().flat_map(yet_to_answer).collect();
        checkpoint.answered.retain(|seat| !still_asked.contains(seat));
        tracked.checkpoints.push(checkpoint);
        tracked.checkpoints.drain(..tracked.checkpoints.len().saturating_sub(MAX_UNDO));
    }

    /// Takes back the last round, cards or answer. The shoe must hold its whole
    /// [`history`](Self::history).
    ///
    /// Seats get back the bets that the step used. One that has left since is seated again if there
    /// is room, and one that sat down since stays.
    pub fn undo(&mut self) -> Result<(), ShoeError> {
        let shoe = &mut self.0;
        let Source::Tracked(tracked) = &mut shoe.source else { return Err(ShoeError::NotTracked) };
        let is_whole = shoe.history.len() == shoe.results.len();
        let checkpoint =
            tracked.checkpoints.pop_if(|_| is_whole).ok_or(ShoeError::NothingToUndo)?;

        // Take back the rounds that the step finished or began, and return their bets to the seats.
        shoe.results.truncate(checkpoint.rounds);
        let settled = shoe.history.split_off(shoe.results.len());
        settled.iter().for_each(|round| shoe.totals.count(round, -1));
        let mut undone = settled.into_iter().map(OpenRound::from).chain(shoe.open.take());
        let reopened = checkpoint.open.and_then(|lengths| Some((undone.next()?, lengths)));
        let in_play = reopened.iter().flat_map(|(round, _)| round.bettors.seats.keys());
        let returned = undone.flat_map(|round| round.bettors.seats);
        let returned = returned.map(|(name, bettor)| (name, Some(bettor.bets)));
        for (name, bets) in in_play.map(|name| (name.clone(), None)).chain(returned) {
            if shoe.seats.len() < MAX_SEATS || shoe.seats.contains_key(&name) {
                let seat = shoe.seats.entry(name).or_default();
                *seat = bets.unwrap_or_else(|| seat.clone());
            }
        }
        let Some((mut round, (cards, errors))) = reopened else { return Ok(()) };

        // Cut the round that was open back to the checkpoint, and reopen its offer.
        let is_same_offer = round.cards.len() == usize::from(cards);
        let still_asked: Vec<_> = yet_to_answer(&round).filter(|_| is_same_offer).collect();
        round.cards.truncate(cards.into());
        round.dealer_errors.truncate(errors.into());
        round.open_offer();
        round.bettors.all_mut().for_each(|bettor| bettor.may_insure = false);
        for seat in checkpoint.answered.iter().chain(&still_asked) {
            if let Some(bettor) = round.bettors.get_mut(seat.as_ref()) {
                bettor.may_insure = true;
                bettor.insurance.retain(|cover| cover.offer.after_cards < cards);
            }
        }
        shoe.open = Some(round);
        Ok(())
    }
}
