//! A casino table in the store. Of its shoe's rounds it keeps the cards, and the money of the last
//! one alone, so the record does not grow with the evening.

use serde::{Deserialize, Serialize};

use super::read_optional;
use super::shoe::{StoredBets, StoredShoe};
use crate::service::tables::person;
use crate::service::{Document, TableAnswer, TableRecord};
use crate::table::{Participant, Person, Roster, Table};

#[derive(Serialize, Deserialize)]
pub struct StoredTable {
    version: u64,
    shoes: u32,
    shoe: Option<StoredShoe>,
    roster: Vec<StoredParticipant>,
    recent: Vec<u64>,
    /// Whether the message acted, and its reply.
    answers: Vec<(bool, String)>,
}

/// The author, the name, the net in cents, the last round's bets, and the version when they last
/// acted. Their seat follows from the author.
#[derive(Serialize, Deserialize)]
struct StoredParticipant(Option<String>, Option<String>, i64, StoredBets, u64);

impl Document for TableRecord {
    const KIND: &'static str = "table";
    // Every part of the record has a bound of its own.
    const IS_CAPPED: bool = false;
    type Stored = StoredTable;

    fn to_stored(&self) -> StoredTable {
        let Table { version, shoes, shoe, roster } = &self.table;
        StoredTable {
            version: *version,
            shoes: *shoes,
            shoe: shoe.as_ref().map(StoredShoe::without_history),
            roster: roster.0.iter().map(StoredParticipant::new).collect(),
            recent: self.recent.iter().copied().collect(),
            answers: self.answers.iter().map(|it| (it.has_acted, it.text.clone())).collect(),
        }
    }

    fn from_stored(stored: StoredTable) -> Option<Self> {
        let StoredTable { version, shoes, shoe, roster, recent, answers } = stored;
        let shoe = read_optional(shoe, StoredShoe::into_shoe)?;
        let roster =
            Roster(roster.into_iter().map(StoredParticipant::read).collect::<Option<_>>()?);
        let answer = |(has_acted, text)| TableAnswer { text, has_acted, is_ignored: false };
        Some(Self {
            table: Table { version, shoes, shoe, roster },
            recent: recent.into(),
            answers: answers.into_iter().map(answer).collect(),
        })
    }
}

impl StoredParticipant {
    fn new(Participant { person, net_cents, last_bets, last_active }: &Participant) -> Self {
        let Person { seat: _, author, name } = person.clone();
        Self(author, name, *net_cents, StoredBets::new(last_bets), *last_active)
    }

    fn read(self) -> Option<Participant> {
        let Self(author, name, net_cents, last_bets, last_active) = self;
        let (person, last_bets) = (person(author, name.as_deref()), last_bets.read()?);
        Some(Participant { person, net_cents, last_bets, last_active })
    }
}
