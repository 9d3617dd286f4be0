//! A copy of a database that is in use, or that is damaged.
//!
//! It is made row by row, from one snapshot. `VACUUM INTO` fails whole at one damaged page, and
//! SQLite's backup interface starts again at each write, and so never finishes on a busy store.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::ErrorKind;
use std::path::{self, Path};

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::schema;
use crate::store::BoxError;

/// The table and its two indexes each list every row. A listing ends at a damaged page, so the
/// next one is tried, and then each from its other end.
const ORDERS: [&str; 6] = ["rowid", "key", "sweep_at", "rowid DESC", "key DESC", "sweep_at DESC"];

/// The documents that a backup could not read. Their keys are secrets, so only kinds are told.
pub struct LostDocuments {
    count: usize,
    /// False if the damage hides how many rows there are.
    is_exact: bool,
    by_kind: BTreeMap<String, usize>,
}

/// Copies what the database holds at one moment, and returns what it had to leave out.
///
/// A backup holds every session's id, so only its owner may read it. It gets its name only when it
/// is on the disk, and never takes the name of another file.
pub fn back_up(database: &Path, destination: &Path) -> Result<Option<LostDocuments>, BoxError> {
    let exists = || BoxError::from("that file exists");
    if destination.try_exists()? {
        return Err(exists());
    }
    let source = schema::open_existing(database)?;
    let destination = path::absolute(destination)?;
    let folder = destination.parent().ok_or_else(exists)?;
    let partial = tempfile::Builder::new().suffix(".partial").tempfile_in(folder)?;
    let snapshot = source.unchecked_transaction()?;
    let lost = copy(&snapshot, &mut schema::open_copy(partial.path())?)?;
    partial.as_file().sync_all()?;
    match partial.persist_noclobber(&destination) {
        Ok(_) => Ok(lost),
        Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Err(exists()),
        Err(failed) => Err(failed.error.into()),
    }
}

fn copy(source: &Connection, target: &mut Connection) -> rusqlite::Result<Option<LostDocuments>> {
    let mut rows = BTreeSet::new();
    let is_exact = ORDERS.iter().any(|order| {
        for_each(source, &format!("SELECT rowid FROM documents ORDER BY {order}"), |row| {
            rows.insert(row.get::<_, i64>(0)?);
            Ok(())
        })
    });
    let (target, mut unread) = (target.transaction()?, BTreeSet::new());
    let mut read = source.prepare("SELECT * FROM documents WHERE rowid = ?1")?;
    for row in rows {
        let columns = |row: &rusqlite::Row| (0..5).map(|column| row.get(column)).collect();
        let is_copied = match read.query_row::<Vec<Value>, _, _>([row], columns) {
            // A row that breaks a constraint is damaged too.
            Ok(values) => {
                target
                    .prepare_cached("INSERT OR IGNORE INTO documents VALUES (?1, ?2, ?3, ?4, ?5)")?
                    .execute(params_from_iter(values))?
                    == 1
            }
            Err(_) => false,
        };
        unread.extend((!is_copied).then_some(row));
    }
    target.commit()?;
    if is_exact && unread.is_empty() {
        return Ok(None);
    }
    let mut by_kind = BTreeMap::new();
    for_each(source, "SELECT rowid, key FROM documents ORDER BY key", |row| {
        if unread.contains(&row.get(0)?)
            && let Some((kind, _id)) = row.get::<_, String>(1)?.split_once(':')
        {
            *by_kind.entry(kind.to_owned()).or_default() += 1;
        }
        Ok(())
    });
    Ok(Some(LostDocuments { count: unread.len(), is_exact, by_kind }))
}

/// Gives `take` each row up to the first that cannot be read, and returns whether that was all.
fn for_each(
    source: &Connection,
    query: &str,
    take: impl FnMut(&rusqlite::Row) -> rusqlite::Result<()>,
) -> bool {
    let all = |mut query: rusqlite::Statement| query.query_map([], take)?.collect();
    let read: rusqlite::Result<()> = source.prepare(query).and_then(all);
    read.is_ok()
}

impl fmt::Display for LostDocuments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at_least = if self.is_exact { "" } else { "at least " };
        write!(
            f,
            "the store is damaged, and the copy lacks {at_least}{} of its documents",
            self.count
        )?;
        self.by_kind.iter().try_for_each(|(kind, count)| write!(f, "; {kind}: {count}"))
    }
}
