//! SQLite's errors, sorted by what can be done about them.

use std::io;

use rusqlite::{ErrorCode, ffi};

use crate::store::StoreError;

pub enum SqliteError {
    NoSpace(String),
    Damaged(String),
    /// The transaction was written whole, and only its flush failed. Any other is rolled back.
    Unflushed(String),
    Other(String),
}

impl From<rusqlite::Error> for SqliteError {
    fn from(error: rusqlite::Error) -> Self {
        let cause = error.to_string();
        match error.sqlite_error().map(|error| (error.code, error.extended_code.get())) {
            // A quota that is used up shows as a failed write.
            Some(
                (ErrorCode::DiskFull, _) | (_, ffi::SQLITE_IOERR_WRITE | ffi::SQLITE_IOERR_SHMSIZE),
            ) => Self::NoSpace(cause),
            Some((ErrorCode::DatabaseCorrupt, _)) => Self::Damaged(cause),
            Some((_, ffi::SQLITE_IOERR_FSYNC)) => Self::Unflushed(cause),
            _ => Self::Other(cause),
        }
    }
}

/// The only file that is written beside SQLite's own is the reserve.
impl From<io::Error> for SqliteError {
    fn from(error: io::Error) -> Self {
        Self::NoSpace(format!("the disk has no space for the database to grow: {error}"))
    }
}

impl From<SqliteError> for StoreError {
    fn from(error: SqliteError) -> Self {
        match error {
            SqliteError::NoSpace(cause) | SqliteError::Other(cause) => Self::Unavailable(cause),
            SqliteError::Damaged(cause) => Self::Damaged(cause),
            SqliteError::Unflushed(cause) => Self::OutcomeUnknown(cause),
        }
    }
}
