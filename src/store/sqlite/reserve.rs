//! Disk space that is set aside, so that a full disk can always be recovered from.
//!
//! SQLite writes to a log, and grows the database only when it folds the log in. If the disk fills
//! in between, the log can be neither folded in nor added to, and even a delete fails for good. So
//! a file beside the database holds the space that folding will need, and some more for deletes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::schema;

/// The file grows by this much at a time.
const STEP: u64 = 256 * 1024;

pub struct Reserve {
    database: PathBuf,
    path: PathBuf,
    file: File,
}

impl Reserve {
    pub fn beside(database: &Path) -> io::Result<Self> {
        let path = schema::beside(database, "-reserve");
        Ok(Self { database: database.into(), file: schema::open_private(&path)?, path })
    }

    /// Holds the space that the database's file lacks of `size` bytes, or leaves things as they are.
    pub fn cover(&mut self, size: u64) -> io::Result<()> {
        let lacking = size.saturating_sub(fs::metadata(&self.database)?.len());
        let held = self.file.metadata()?.len();
        let added = (0..lacking.saturating_sub(held).div_ceil(STEP)).try_for_each(|_| {
            // A file system that compresses would set nothing aside for zeros.
            let mut filler = vec![0; STEP as usize];
            fastrand::fill(&mut filler);
            self.file.write_all(&filler)
        });
        added.or_else(|error| self.file.set_len(held).and(Err(error)))
    }

    pub fn release(&mut self) -> io::Result<()> {
        self.file.set_len(0)
    }
}

impl Drop for Reserve {
    fn drop(&mut self) {
        // A file that is left behind is used again at the next start.
        let _ = fs::remove_file(&self.path);
    }
}
