//! Stores the labels that are given after a run.

use std::path::Path;

use rusqlite::params;
use serde_json::json;
use shotclock_core::{Error, NamedAnswer, Result};
use shotclock_wording::message;

use crate::journal::{close, open_for_writing};
use crate::writer::Writer;

/// Stores all of these labels or none, by their cases' seeds. `None` takes back the label that was given.
pub fn store_labels(path: &Path, labels: &[(u64, Option<NamedAnswer>)]) -> Result<()> {
    let _writer = Writer::open(path)?;
    let store = || -> rusqlite::Result<()> {
        let mut db = open_for_writing(path)?;
        let transaction = db.transaction()?;
        for (seed, label) in labels {
            transaction.execute(
                "INSERT INTO given_labels VALUES (?, ?)",
                params![seed, label.as_ref().map(|it| json!(it))],
            )?;
        }
        transaction.commit().map(|()| close(db))
    };
    store().map_err(|why| Error::Failed(message!("cannot-write", path, why = why.to_string())))
}
