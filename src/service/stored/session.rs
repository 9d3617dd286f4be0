//! A session in the store: how it began, and its changes.

use serde::{Deserialize, Serialize};

use super::cards::StoredCards;
use super::setup::{StoredColor, StoredSetup};
use super::stored_enum;
use crate::bomb::{
    Change, Limits, NewDeck, Outcome, PastDeck, Placed, Press, Seen, SeenHand, Session, Sighting,
    Start,
};
use crate::game::{Area, Bets, Side, Winner};
use crate::service::Document;

stored_enum!(StoredOutcome for Outcome { Disarmed, BreakEven, Lost, Refused });
stored_enum!(StoredWinner for Winner { Player, Banker, Tie });

#[derive(Serialize, Deserialize)]
pub struct StoredSession {
    start: StoredSetup,
    rounds: u16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_decks: Vec<StoredDeck>,
    changes: Vec<StoredChange>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredChange {
    Round(StoredPress),
    Deck {
        color: StoredColor,
        solved: u32,
    },
    DeckAnnounced {
        color: Option<StoredColor>,
        solved: Option<u32>,
    },
    /// The dollars on each of `BET_AREAS`.
    Bet([u32; 5]),
    OtherDecks(Vec<StoredDeck>),
    Correction {
        setup: StoredSetup,
        #[serde(skip_serializing_if = "Option::is_none")]
        rounds: Option<u16>,
    },
    ForgetDeck(u16),
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPress {
    outcome: StoredOutcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    as_advised: Option<bool>,
    /// The dollars on Player, Banker and Tie, if the bet is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    bet: Option<[u32; 3]>,
    /// Player's cards and Banker's, without those that were missed.
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<[StoredCards; 2]>,
    /// For each hand, the places of its missed cards.
    #[serde(default, skip_serializing_if = "is_default")]
    missed: [Vec<usize>; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    totals: [Option<u8>; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<StoredWinner>,
}

/// A deck of another module on the bomb.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredDeck {
    limits: Option<(u32, u32)>,
    color: StoredColor,
    solved: Option<u32>,
    /// Each with the count of rounds before it.
    sightings: Vec<(u16, StoredPress)>,
    replaced: Option<(StoredColor, u16)>,
}

const BET_AREAS: [Area; 5] =
    [Area::Player, Area::Banker, Area::Tie, Area::PlayerPair, Area::BankerPair];

/// The dollars on the first `N` of `BET_AREAS`.
fn stakes<const N: usize>(bets: Bets) -> [u32; N] {
    std::array::from_fn(|place| bets.on(BET_AREAS[place]))
}

fn bets<const N: usize>(stakes: [u32; N]) -> Bets {
    BET_AREAS.into_iter().zip(stakes).fold(Bets::default(), |bets, (area, on)| bets.with(area, on))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Document for Session {
    const KIND: &'static str = "session";
    const IS_CAPPED: bool = true;
    type Stored = StoredSession;

    fn to_stored(&self) -> StoredSession {
        let Start { setup, rounds_played, other_decks } = self.start();
        StoredSession {
            start: StoredSetup::new(setup),
            rounds: *rounds_played,
            other_decks: other_decks.iter().map(StoredDeck::new).collect(),
            changes: self.changes().iter().map(StoredChange::new).collect(),
        }
    }

    fn from_stored(stored: StoredSession) -> Option<Self> {
        let StoredSession { start, rounds, other_decks, changes } = stored;
        let other_decks = other_decks.into_iter().map(StoredDeck::read).collect::<Option<_>>()?;
        let start = Start { setup: start.read()?, rounds_played: rounds, other_decks };
        Some(Self::restore(
            start,
            changes.into_iter().map(StoredChange::read).collect::<Option<_>>()?,
        ))
    }
}

impl StoredChange {
    pub fn new(change: &Change) -> Self {
        match change {
            Change::Round(press) => Self::Round(StoredPress::new(press)),
            Change::Deck { color, solved } => {
                Self::Deck { color: (*color).into(), solved: *solved }
            }
            Change::DeckAnnounced(NewDeck { color, solved }) => {
                Self::DeckAnnounced { color: color.map(Into::into), solved: *solved }
            }
            Change::Bet(bets) => Self::Bet(stakes(*bets)),
            Change::OtherDecks(decks) => {
                Self::OtherDecks(decks.iter().map(StoredDeck::new).collect())
            }
            Change::Correction { setup, rounds_played } => {
                Self::Correction { setup: StoredSetup::new(setup), rounds: *rounds_played }
            }
            Change::ForgetDeck(number) => Self::ForgetDeck(*number),
        }
    }

    pub fn read(self) -> Option<Change> {
        Some(match self {
            Self::Round(press) => Change::Round(press.read()?),
            Self::Deck { color, solved } => Change::Deck { color: color.into(), solved },
            Self::DeckAnnounced { color, solved } => {
                Change::DeckAnnounced(NewDeck { color: color.map(Into::into), solved })
            }
            Self::Bet(stakes) => Change::Bet(bets(stakes)),
            Self::OtherDecks(decks) => {
                Change::OtherDecks(decks.into_iter().map(StoredDeck::read).collect::<Option<_>>()?)
            }
            Self::Correction { setup, rounds } => {
                Change::Correction { setup: setup.read()?, rounds_played: rounds }
            }
            Self::ForgetDeck(number) => Change::ForgetDeck(number),
        })
    }
}

impl StoredPress {
    fn new(Press { outcome, placed, seen }: &Press) -> Self {
        let hands =
            seen.as_ref().map(|seen| [Side::Player, Side::Banker].map(|side| seen.hand(side)));
        let cards = |hand: &SeenHand| StoredCards::new(hand.cards.iter().flatten().copied());
        let missed = |hand: &SeenHand| {
            (0..hand.cards.len()).filter(|at| hand.cards[*at].is_none()).collect()
        };
        Self {
            outcome: (*outcome).into(),
            as_advised: placed.as_advised(),
            bet: placed.bets().map(stakes),
            seen: hands.map(|hands| hands.map(cards)),
            missed: hands.map(|hands| hands.map(missed)).unwrap_or_default(),
            totals: hands.map(|hands| hands.map(|hand| hand.total)).unwrap_or_default(),
            winner: seen.as_ref().and_then(Seen::winner).map(Into::into),
        }
    }

    fn read(self) -> Option<Press> {
        let placed = match self.as_advised {
            None => Placed::Unknown,
            Some(false) => self.bet.map(bets).map_or(Placed::NotAsAdvised, Placed::Own),
            Some(true) => Placed::AsAdvised(bets(self.bet?)),
        };
        let seen = match &self.seen {
            Some(cards) => {
                let hand = |of: usize| seen_hand(&cards[of], &self.missed[of], self.totals[of]);
                Some(Seen::restore(hand(0)?, hand(1)?, self.winner.map(Into::into)))
            }
            None => None,
        };
        Some(Press { outcome: self.outcome.into(), placed, seen })
    }
}

fn seen_hand(cards: &StoredCards, missed: &[usize], total: Option<u8>) -> Option<SeenHand> {
    let mut cards = cards.read()?.into_iter();
    let mut hand = SeenHand { total, ..SeenHand::default() };
    for place in 0..cards.len() + missed.len() {
        let card = if missed.contains(&place) { None } else { Some(cards.next()?) };
        hand.cards.try_push(card).ok()?;
    }
    Some(hand)
}

impl StoredDeck {
    fn new(PastDeck { color, solved, limits, sightings, replaced }: &PastDeck) -> Self {
        let sighting = |one: &Sighting| (one.rounds_before, StoredPress::new(&one.press));
        Self {
            limits: limits.map(|limits| (limits.min(), limits.max())),
            color: (*color).into(),
            solved: *solved,
            sightings: sightings.iter().map(sighting).collect(),
            replaced: replaced.map(|(color, rounds)| (color.into(), rounds)),
        }
    }

    fn read(self) -> Option<PastDeck> {
        let sighting = |(rounds_before, press): (u16, StoredPress)| {
            Some(Sighting { rounds_before, press: press.read()? })
        };
        Some(PastDeck {
            color: self.color.into(),
            solved: self.solved,
            limits: self.limits.map(|(min, max)| Limits::new(min, max)).transpose().ok()?,
            sightings: self.sightings.into_iter().map(sighting).collect::<Option<_>>()?,
            replaced: self.replaced.map(|(color, rounds)| (color.into(), rounds)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bomb::tests::random_session;

    #[test]
    fn any_session_comes_back_as_it_was() {
        let mut rng = fastrand::Rng::with_seed(12);
        let mut all = String::new();
        for _ in 0..60 {
            let session = random_session(&mut rng, 12, |_| {});
            let text = serde_json::to_string(&session.to_stored()).unwrap();
            assert_eq!(Session::from_stored(serde_json::from_str(&text).unwrap()), Some(session));
            all += &text;
        }
        for part in
            ["other_decks", "forget_deck", "correction", "missed", "totals", "winner", "bet"]
        {
            assert!(all.contains(part), "{part}");
        }
    }

    #[test]
    fn a_stored_correction_that_changed_nothing_is_still_a_change() {
        let setup = r#"{"serial": "AB3CD7", "ports": [1], "limits": [25, 5000], "color": "red"}"#;
        let stored = format!(
            r#"{{"start": {setup}, "rounds": 0,
                "changes": [{{"round": {{"outcome": "refused"}}}}, {{"correction": {{"setup": {setup}}}}}]}}"#
        );
        let mut session = Session::from_stored(serde_json::from_str(&stored).unwrap()).unwrap();
        assert_eq!(session.outlook().warnings, []);
        session.undo().unwrap();
        assert_eq!(session.outlook().warnings, [crate::bomb::Warning::BetRefused]);
    }

    #[test]
    fn a_round_that_could_not_have_been_stored_is_damage() {
        for fields in [
            r#""seen": ["J 9", "two ace"]"#,
            r#""seen": ["J 9 2 2", "2 A"]"#,
            r#""seen": ["J", ""], "missed": [[7], []]"#,
            r#""as_advised": true"#,
        ] {
            let press: StoredPress =
                serde_json::from_str(&format!(r#"{{"outcome": "lost", {fields}}}"#)).unwrap();
            assert_eq!(press.read(), None, "{fields}");
        }
    }
}
