//! What a new file starts with.

use std::error::Error;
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
    /// The first seed, and the task whose cases are stored from there on.
    cases: Option<(u64, &'a dyn Task)>,
}

impl<'a> Header<'a> {
    /// The start of a run. `engine` is the gzipped `engine.wasm` that is to play its replays in the page.
    pub fn of_run(setup: &Setup, caps: Caps, task: Option<&'a dyn Task>) -> Self {
        Self {
            subject: json!(setup),
            caps,
            cases: task.map(|task| (setup.first_seed, task)),
        }
    }

    /// The start of a file that holds only calls, in which `writers` are asked to write bots.
    pub fn of_writing(writers: &[Entrant], caps: Caps) -> Self {
        Self {
            subject: json!({ "writers": writers }),
            caps,

            cases: None,
        }
    }

    /// Writes a whole file under a temporary name, in the same folder as `path`.
    pub(crate) fn write_draft(&self, path: &Path) -> Result<TempPath, Box<dyn Error>> {
        let draft = draft_beside(path)?.into_temp_path();
        let db = Connection::open(&draft)?;
        // A draft that fails is deleted, so it needs no journal. The run's first commit flushes it to disk.
        db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")?;
        format::create(&db)?;
        let values = params![self.subject, json!(self.caps), env!("CARGO_PKG_VERSION")];
        db.execute("INSERT INTO run (setup, caps, program) VALUES (?, ?, ?)", values)?;

        if let Some((first_seed, task)) = self.cases {
            let mut insert = db.prepare("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?)")?;
            for (seed, case) in (first_seed..).zip(task.cases()) {
                let case = case?;
                let logged = case.logged.map(|logged| json!(logged));
                insert.execute(params![
                    seed,
                    case.line,
                    case.labels,
                    case.state,
                    case.questions,
                    logged
                ])?;
            }
        }
        db.execute_batch("COMMIT")?;
        Ok(draft)
    }
}
