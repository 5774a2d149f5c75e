//! What a new file starts with.

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use rusqlite::{Connection, params};
use serde_json::{Value, json};
use shotclock_core::Task;
use tempfile::TempPath;

use crate::caps::Caps;
use crate::format;
use crate::new_file::draft_beside;
use crate::setup::{Entrant, Setup};

/// What a new file starts with.
pub struct Header<'a> {
    subject: Value,
    caps: Caps,
    engine: &'a [u8],
    /// The seeds of all of the run's cases, and the task that has them.
    cases: Option<(Range<u64>, &'a dyn Task)>,
}

impl<'a> Header<'a> {
    /// The start of a run. `engine` is the gzipped `engine.wasm` that is to play its replays in the page.
    pub fn of_run(setup: &Setup, caps: Caps, task: &'a dyn Task, engine: &'a [u8]) -> Self {
        let cases = setup
            .cases
            .as_ref()
            .map(|cases| (setup.first_seed..setup.first_seed + cases.count, task));
        Self {
            subject: json!(setup),
            caps,
            engine,
            cases,
        }
    }

    /// The start of a merged run, whose shards bring the engine and any cases with them.
    pub(crate) fn of_merged(setup: &Setup, caps: Caps) -> Self {
        Self {
            subject: json!(setup),
            caps,
            engine: &[],
            cases: None,
        }
    }

    /// The start of a file that holds only calls, in which `writers` are asked to write bots.
    pub fn of_writing(writers: &[Entrant], caps: Caps) -> Self {
        Self {
            subject: json!({ "writers": writers }),
            caps,
            engine: &[],
            cases: None,
        }
    }

    /// Writes a whole file under a temporary name, in the same folder as `path`.
    pub(crate) fn write_draft(&self, path: &Path) -> Result<TempPath, Box<dyn Error>> {
        let draft = draft_beside(path)?.into_temp_path();
        let db = Connection::open(&draft)?;
        // A draft that fails is deleted, so it needs no journal. The run's first commit flushes it to disk.
        db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")?;
        db.pragma_update(None, "application_id", format::APPLICATION_ID)?;
        db.pragma_update(None, "user_version", format::VERSION)?;
        db.execute_batch(include_str!("schema.sql"))?;
        let values = params![self.subject, json!(self.caps), env!("CARGO_PKG_VERSION")];
        db.execute("INSERT INTO run (setup, caps, program) VALUES (?, ?, ?)", values)?;
        db.execute("INSERT INTO engine VALUES (?)", [self.engine])?;
        if let Some((seeds, task)) = &self.cases {
            let mut insert = db.prepare("INSERT INTO cases VALUES (?, ?, ?, ?, ?)")?;
            for seed in seeds.clone() {
                let case = task.case(seed).ok_or("the task has no cases")??;
                insert.execute(params![seed, case.line, case.labels, case.state, case.questions])?;
            }
        }
        db.execute_batch("COMMIT")?;
        Ok(draft)
    }
}
