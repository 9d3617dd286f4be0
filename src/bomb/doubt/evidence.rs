//! What was reported of one deck, and the rounds that fit it.

use super::case::Sighting;
use super::weights;
use crate::bomb::rounds::{RoundId, RoundSet};
use crate::bomb::seen::MatchingRounds;
use crate::bomb::{Outcome, Press};
use crate::game::Winner;

/// How to read Player's cards when two of each hand were reported. Player's third card lies to the
/// left of the first two, so someone reading from left to right names it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CardOrder {
    /// The cards are in dealing order, provided that some deck deals them so.
    AsGiven,
    /// The cards are in dealing order, or from left to right.
    Any,
}

/// The rounds that a deck's last sighting could have been, going by all of its sightings.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    rounds: MatchingRounds,
    /// The rounds that match the cards alone. It is set only if an outcome has narrowed `rounds`.
    by_cards: Option<Box<RoundSet>>,
    /// Some deck deals four ranks in the order in which they were given.
    pub has_four_ranks: bool,
    /// Some report contradicts the others, and is not counted.
    pub dropped: bool,
}

impl Evidence {
    /// Counts seen cards from the newest round back, until one contradicts the later ones. An
    /// outcome counts only if it agrees with the cards, since a misplaced bet is likelier than an
    /// invented card.
    pub fn new(sightings: &[Sighting]) -> Self {
        let last = sightings.last().map_or(0, |last| last.rounds_before);
        let newest_first = || {
            sightings
                .iter()
                .rev()
                .map(|seen| (last.saturating_sub(seen.rounds_before), &seen.press))
        };
        let mut evidence = Self {
            rounds: RoundSet::all().clone().into(),
            by_cards: None,
            has_four_ranks: false,
            dropped: false,
        };
        for (ago, seen) in
            newest_first().filter_map(|(ago, press)| Some((ago, press.seen.as_ref()?)))
        {
            let mut fitting = seen.matching_rounds();
            if !evidence.advance_and_check(&mut fitting, ago) {
                break;
            }
            evidence.rounds.intersect(&fitting);
            evidence.has_four_ranks |= seen.has_four_ranks();
        }
        evidence.has_four_ranks &= !evidence.rounds.as_given.is_empty();
        for (ago, press) in newest_first() {
            // Four ranks already settle the outcome, so it is only checked for a contradiction.
            if let Some(mut fitting) = with_outcome(press)
                && evidence.advance_and_check(&mut fitting, ago)
                && !evidence.has_four_ranks
            {
                evidence.by_cards.get_or_insert_with(|| evidence.rounds.widest().clone().into());
                evidence.rounds.intersect(&fitting);
            }
        }
        evidence
    }

    /// Advances the rounds that match a report from `ago` rounds back, and returns whether any of
    /// them agrees with the evidence so far.
    fn advance_and_check(&mut self, fitting: &mut MatchingRounds, ago: u16) -> bool {
        fitting.advance(ago);
        let agrees = self.rounds.widest().intersects(fitting.widest());
        self.dropped |= !agrees;
        agrees
    }

    /// Whether [`CardOrder::Any`] lets in more rounds.
    pub fn has_other_order(&self) -> bool {
        self.has_four_ranks && self.rounds.any_order.is_some()
    }

    pub fn rounds(&self, order: CardOrder) -> &RoundSet {
        if order == CardOrder::AsGiven && self.has_four_ranks {
            &self.rounds.as_given
        } else {
            self.rounds.widest()
        }
    }

    pub fn by_cards(&self, order: CardOrder) -> &RoundSet {
        self.by_cards.as_deref().unwrap_or(self.rounds(order))
    }

    /// The likelihood of the reports, given that one of [`Evidence::rounds`] was dealt.
    pub fn likelihood(&self, round: RoundId) -> f64 {
        if self.rounds.as_given.contains(round) { 1.0 } else { weights::OTHER_ORDER }
    }
}

/// The rounds on which the bet that was placed has the outcome that was reported.
fn with_outcome(press: &Press) -> Option<MatchingRounds> {
    let bets = press.placed.bets()?;
    let mut rounds = RoundSet::default();
    for winner in Winner::ALL {
        if Outcome::of_net(bets.net_cents_if(winner)) == press.outcome {
            rounds |= RoundSet::won_by(winner);
        }
    }
    Some(rounds.into())
}
