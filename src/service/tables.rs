//! Casino tables in the store. A table's shoe lives in the table's own record, so that one write
//! both applies a message and remembers its id.

use std::collections::VecDeque;

use super::{Channel, Conversation, Failure, Id, Precondition, Stale, Versioned, shuffle_key};
use crate::casino::MAX_NAME_CHARS;
use crate::table::{Person, Shuffle, Table, TableCommand, TableEffect};
use crate::wording::table::{ALREADY_HEARD, reply};

/// How many commands are remembered by their ids. A round of a full table takes up to 153.
const RECENT: usize = 200;

/// The most bytes of replies that are kept with those ids. The longest reply fits.
const REPLY_BYTES: usize = 6 * 1024;

/// The seat of the one player at a table whose messages have no author.
const LONE_SEAT: &str = "guest";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableRecord {
    pub table: Table,
    /// The hashes of the latest commands' ids, newest first.
    pub(super) recent: VecDeque<u64>,
    /// The answers to the first few of `recent`.
    pub(super) answers: VecDeque<TableAnswer>,
}

/// A message, as a table needs it.
pub struct TableMessage {
    pub person: Person,
    pub command: TableCommand,
    /// The hash of its id.
    pub id: Option<u64>,
    /// The seed of a shoe that it begins.
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableAnswer {
    pub text: String,
    pub has_acted: bool,
    pub is_ignored: bool,
}

/// The person behind a message. Their seat is named by `author`, or by its hash if it is no name
/// for a seat.
pub fn person(author: Option<String>, name: Option<&str>) -> Person {
    let seat = author.as_deref().map_or(LONE_SEAT.parse(), |author| {
        let own = author.parse().ok().filter(|_| author != LONE_SEAT);
        own.map_or_else(|| Id::hash_of([author.as_bytes()]).to_string().parse(), Ok)
    });
    let on_one_line = |c: char| if c.is_control() { ' ' } else { c };
    let name = name.map(|name| name.chars().take(MAX_NAME_CHARS).map(on_one_line).collect());
    Person { seat: seat.expect("a word or a hash is a name for a seat"), author, name }
}

impl TableRecord {
    /// The answer that a message with this id had, if it is recent.
    pub fn recall(&self, message: &TableMessage) -> Option<TableAnswer> {
        let place = self.recent.iter().position(|id| Some(*id) == message.id)?;
        let brief =
            || TableAnswer { text: ALREADY_HEARD.into(), has_acted: false, is_ignored: false };
        Some(self.answers.get(place).cloned().unwrap_or_else(brief))
    }

    /// Answers a new message, and returns whether there is anything to store. A shoe that it begins
    /// is shuffled by `key`.
    pub fn handle(&mut self, message: &TableMessage, key: [u8; 32]) -> (TableAnswer, bool) {
        let TableMessage { person, command, id, seed } = message;
        let effect = self.table.handle(person, command, Shuffle { key, seed: *seed });
        let answer = TableAnswer {
            text: reply(&self.table, person, &effect),
            has_acted: matches!(effect, TableEffect::Acted(_)),
            is_ignored: effect == TableEffect::Ignored,
        };
        // A refusal is remembered too, or a late bet that is sent again would land on the next round.
        let id = id.filter(|_| answer.has_acted || matches!(effect, TableEffect::Refused(_)));
        if let Some(id) = id {
            self.remember(id, answer.clone());
        }
        let is_changed = answer.has_acted || id.is_some();
        (answer, is_changed)
    }

    fn remember(&mut self, id: u64, answer: TableAnswer) {
        self.recent.push_front(id);
        self.recent.truncate(RECENT);
        self.answers.push_front(answer);
        while self.answers.iter().map(|it| it.text.len()).sum::<usize>() > REPLY_BYTES {
            self.answers.pop_back();
        }
        self.answers.truncate(RECENT);
    }
}

impl Conversation for TableRecord {
    fn version(&self) -> u64 {
        self.table.version
    }
}

impl Channel<'_, TableRecord> {
    /// The answer, and the table as it stands. The table has the id of its present shoe.
    pub async fn say(
        &self,
        message: &TableMessage,
        precondition: &Precondition,
    ) -> Result<Result<(TableAnswer, Versioned<Table>), Stale>, Failure> {
        let key = shuffle_key(message.seed)?;
        let handle = |record: &mut TableRecord| {
            let (answer, is_changed) = match record.recall(message) {
                Some(answer) => (answer, false),
                None if precondition.allows(record.version()) => record.handle(message, key),
                None => return (Err(Stale(record.version())), false),
            };
            (Ok((answer, record.table.clone())), is_changed)
        };
        let (handled, expires_at) = match message.command {
            TableCommand::NewShoe(_) => self.restart(handle).await?,
            _ if message.command.is_passive() => {
                let (mut record, expires_at) = self.load().await?;
                (handle(&mut record).0, expires_at)
            }
            _ => self.update(handle).await?,
        };
        Ok(handled.map(|(answer, table)| {
            let (id, version) = (self.id.with_number(table.shoes), table.version);
            (answer, Versioned { id, version, expires_at, value: table, fingerprint: None })
        }))
    }
}
