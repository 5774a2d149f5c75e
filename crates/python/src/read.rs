//! Runs that are already on disk.

use std::path::PathBuf;

use pyo3::prelude::*;
use shotclock_arena::report::Report;
use shotclock_arena::store::RunFile;

use crate::{exception, json};

/// What `shotclock report` prints: as JSON, and as text.
#[pyfunction]
pub fn report(py: Python, path: PathBuf) -> PyResult<(String, String)> {
    let read = || Report::new(&RunFile::open(&path)?).map(|report| (json(&report), report.to_string()));
    py.detach(read).map_err(exception)
}

/// The entrants' names, and as JSON every attempt of every call, with its texts.
#[pyfunction]
pub fn calls(py: Python, path: PathBuf) -> PyResult<(Vec<String>, String)> {
    let read = || {
        let (run, mut matches) = (RunFile::open(&path)?, Vec::new());
        run.each_call(|call| matches.push(call.key.match_id))?;
        matches.dedup();
        let calls = matches.into_iter().map(|id| run.match_calls(id)).collect::<Result<Vec<_>, _>>()?;
        Ok((run.setup.entrants.iter().map(|entrant| entrant.name().to_owned()).collect(), json(&calls.concat())))
    };
    py.detach(read).map_err(exception)
}

/// Returns what the user should know.
#[pyfunction]
pub fn merge(py: Python, shards: Vec<PathBuf>, out: PathBuf) -> PyResult<Vec<String>> {
    py.detach(|| shotclock_arena::merge(&shards, &out)).map_err(exception)
}
