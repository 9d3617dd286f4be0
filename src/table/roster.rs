//! The people who have bet at a table, across all of its shoes.

use std::cmp::Reverse;

use crate::casino::{BySeat, CasinoBets, SeatName, SettledRound};

/// The most people whose standings a table keeps.
pub const MAX_PARTICIPANTS: usize = 200;

/// Who wrote a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    /// What the shoe calls them. It is the same in all of their messages, and is nobody else's.
    pub seat: SeatName,
    /// The caller's id for them.
    pub author: Option<String>,
    /// What to call them in a message. It is their text, not ours.
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Participant {
    pub person: Person,
    /// The sum of their settled rounds.
    pub net_cents: i64,
    /// Their bets on the last round that they played.
    pub last_bets: CasinoBets,
    /// The table's version after their last action.
    pub last_active: u64,
}

/// The participants, in the order of their first bets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster(pub Vec<Participant>);

impl Roster {
    pub fn get(&self, seat: &SeatName) -> Option<&Participant> {
        self.0.iter().find(|participant| participant.person.seat == *seat)
    }

    /// Best first. Of two who are level, the one who came earlier is first.
    pub fn standings(&self) -> Vec<&Participant> {
        let mut standings: Vec<&Participant> = self.0.iter().collect();
        standings.sort_by_key(|participant| Reverse(participant.net_cents));
        standings
    }

    /// Records that `person` has acted, under their latest name. In a full roster a newcomer takes
    /// the place of whoever has been away the longest and has none of the `seats`.
    pub(super) fn note(&mut self, person: &Person, version: u64, seats: &BySeat<CasinoBets>) {
        if let Some(known) = self.0.iter_mut().find(|it| it.person.seat == person.seat) {
            known.person.name = person.name.clone().or(known.person.name.take());
            known.last_active = version;
            return;
        }
        if self.0.len() >= MAX_PARTICIPANTS {
            let gone = self.least_active(|seat| !seats.contains_key(seat));
            self.0.retain(|it| Some(&it.person.seat) != gone.as_ref());
        }
        self.0.push(Participant {
            person: person.clone(),
            net_cents: 0,
            last_bets: CasinoBets::default(),
            last_active: version,
        });
    }

    /// The seat with no bet whose holder has gone the longest without an action.
    pub(super) fn longest_idle(&self, seats: &BySeat<CasinoBets>) -> Option<SeatName> {
        self.least_active(|seat| seats.get(seat).is_some_and(CasinoBets::is_empty))
    }

    fn least_active(&self, is_wanted: impl Fn(&SeatName) -> bool) -> Option<SeatName> {
        let wanted = self.0.iter().filter(|it| is_wanted(&it.person.seat));
        wanted.min_by_key(|it| it.last_active).map(|it| it.person.seat.clone())
    }

    pub(super) fn settle(&mut self, round: &SettledRound) {
        for participant in &mut self.0 {
            if let Some(settled) = round.bettors.seats.get(&participant.person.seat) {
                participant.net_cents = participant.net_cents.saturating_add(settled.net_cents());
                participant.last_bets = settled.bets.clone();
            }
        }
    }
}
