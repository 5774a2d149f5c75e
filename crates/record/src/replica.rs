//! A run that is kept on one machine while another plays it.
//!
//! Each commit is relayed before whatever waits for it goes ahead, so losing the playing machine costs no more than
//! `kill -9` does.

use std::path::Path;

use rusqlite::Connection;
use shotclock_core::{Error, Result};
use shotclock_wording::message;

use crate::commit::Commit;
use crate::database::OPEN_EXISTING;
use crate::format;
use crate::header::Header;
use crate::writer::Writer;

/// The copy that is kept. Between commits it is one whole file, which the playing machine starts from.
pub struct Replica(Writer);

impl Replica {
    /// Takes up the run at `path`, or starts it.
    pub fn open(path: &Path, header: &Header) -> Result<Self> {
        let replica = Self(Writer::open_or_create(path, header)?);
        // This folds in the log of any writer that was killed.
        replica.write(|db| Ok(db.execute_batch("PRAGMA journal_mode = DELETE")?))?;
        replica.write(|db| Ok(format::migrate(db)?))?;
        Ok(replica)
    }

    /// Makes a commit that the playing machine has relayed.
    pub fn apply(&self, commit: &str) -> Result<()> {
        self.write(|db| Ok(serde_json::from_str::<Commit>(commit)?.apply(db)?))
    }

    fn write(&self, change: impl FnOnce(&mut Connection) -> Result<(), Box<dyn std::error::Error>>) -> Result<()> {
        let path = self.0.path();
        let db = Connection::open_with_flags(path, OPEN_EXISTING).map_err(Into::into);
        db.and_then(|mut db| change(&mut db))
            .map_err(|why| Error::Failed(message!("cannot-write", path, why = why.to_string())))
    }
}
