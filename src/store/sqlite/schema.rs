//! Opening a database: its settings, its tables and its format number.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::store::BoxError;

/// The format of the tables, kept in `PRAGMA user_version`. Documents carry their own.
const FORMAT: u32 = 1;

/// How long to wait for a lock that another program holds.
const LOCK_WAIT: Duration = Duration::from_secs(1);

/// Folding the log into the database stalls the writer for two flushes, so it is done only at
/// 10,000 pages, by when many of them have been written more than once.
/// The writer's 16 MB cache holds the inner pages of a million rows. Temporary files are kept in
/// memory, since there may be no folder for them.
const WRITER: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA wal_autocheckpoint = 10000;
    PRAGMA journal_size_limit = 67108864;
    PRAGMA cache_size = -16000;
    PRAGMA temp_store = MEMORY;
";

/// Triggers keep the count of rows, since counting a million of them takes too long to do for
/// each new one.
///
/// The sweep's index is on `sweep_at`, which a write leaves alone, so that a write changes one page
/// and not three. The sweep moves it up to `expires_at` when it finds a row that was renewed.
const TABLES: &str = "
    CREATE TABLE documents (
        key        TEXT PRIMARY KEY,
        version    INTEGER NOT NULL,
        expires_at INTEGER NOT NULL,
        sweep_at   INTEGER NOT NULL,
        body       BLOB NOT NULL
    );
    CREATE INDEX documents_to_sweep ON documents (sweep_at);
    CREATE TRIGGER sweep_sooner AFTER UPDATE OF expires_at ON documents WHEN new.expires_at < new.sweep_at
        BEGIN UPDATE documents SET sweep_at = new.expires_at WHERE rowid = new.rowid; END;
    CREATE TABLE census (documents INTEGER NOT NULL);
    INSERT INTO census VALUES (0);
    CREATE TRIGGER count_in AFTER INSERT ON documents
        BEGIN UPDATE census SET documents = documents + 1; END;
    CREATE TRIGGER count_out AFTER DELETE ON documents
        BEGIN UPDATE census SET documents = documents - 1; END;
";

/// Opens the database for writing, and sets it up if it is new. One that is not ours, or is newer
/// than this release, is left as it is.
pub fn open(path: &Path) -> Result<Connection, BoxError> {
    // SQLite would say only "unable to open", or fall back to reading. The system says why.
    open_private(path)?;
    let mut connection = connect(path)?;
    check_format(set_up(&mut connection)?)?;
    connection.execute_batch(WRITER)?;
    #[cfg(unix)]
    hide_from_others(path);
    Ok(connection)
}

/// Opens a file for appending, or creates it for its owner alone, since a database holds every
/// session's id. SQLite gives the `-wal` and `-shm` files the database's mode.
pub fn open_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)
}

/// A database that was restored or made by an earlier release may be open to all. What its owner
/// and its group may do is left as it is.
#[cfg(unix)]
fn hide_from_others(database: &Path) {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    for file in ["", "-wal", "-shm"].map(|suffix| beside(database, suffix)) {
        if let Ok(mode) = file.metadata().map(|metadata| metadata.mode())
            && mode & 0o007 != 0
            && let Err(cause) = set_permissions(&file, Permissions::from_mode(mode & !0o007))
        {
            tracing::warn!(%cause, "{} is open to every user of this host", file.display());
        }
    }
}

/// The path of a file that goes with a database.
pub fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Sets up an empty file as a backup. One that is not finished is thrown away, so it needs no journal.
pub fn open_copy(path: &Path) -> rusqlite::Result<Connection> {
    let mut connection = connect(path)?;
    set_up(&mut connection)?;
    connection.execute_batch("PRAGMA journal_mode = OFF; PRAGMA cache_size = -16000")?;
    Ok(connection)
}

/// Opens a database that is ours already, and sets nothing up.
pub fn open_existing(path: &Path) -> Result<Connection, BoxError> {
    path.metadata()?;
    let connection = connect(path)?;
    check_format(format_of(&connection)?)?;
    Ok(connection)
}

pub fn open_in_memory() -> rusqlite::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    set_up(&mut connection)?;
    connection.execute_batch(WRITER)?;
    Ok(connection)
}

fn check_format(format: u32) -> Result<(), BoxError> {
    match format {
        FORMAT => Ok(()),
        0 => Err("it is another program's database".into()),
        newer => {
            Err(format!("it has format {newer}, and this release reads format {FORMAT}").into())
        }
    }
}

pub fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(LOCK_WAIT)?;
    // On macOS, `fsync` leaves a write in the drive's cache, and only `F_FULLFSYNC` flushes that.
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    Ok(connection)
}

/// Creates the tables in an empty database. Returns the format that it then has.
fn set_up(connection: &mut Connection) -> rusqlite::Result<u32> {
    // A write copies, sums and flushes a whole page for a row of some 200 bytes. This takes effect
    // only in a new database.
    connection.pragma_update(None, "page_size", 1024)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let tables: u32 =
        transaction.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
    let format = format_of(&transaction)?;
    if format == 0 && tables == 0 {
        transaction.execute_batch(TABLES)?;
        write_format(&transaction)?;
        transaction.commit()?;
        return Ok(FORMAT);
    }
    Ok(format)
}

/// It is 0 for a database that is not ours.
fn format_of(connection: &Connection) -> rusqlite::Result<u32> {
    let format = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let is_ours = format != FORMAT || connection.table_exists(None, "census")?;
    Ok(if is_ours { format } else { 0 })
}

pub fn write_format(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "user_version", FORMAT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_asks_for_the_fullest_flush_that_the_system_has() {
        let folder = tempfile::tempdir().unwrap();
        let connection = open(&folder.path().join("test.db")).unwrap();
        let value = |pragma| connection.pragma_query_value(None, pragma, |row| row.get(0));
        assert_eq!(["synchronous", "fullfsync"].map(value), [Ok(2), Ok(1)]);
    }
}
