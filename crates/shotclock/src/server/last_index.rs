//! Keeps the index of the run whose cases were last looked at.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use shotclock_core::Result;
use shotclock_record::{RunFile, Setup};
use shotclock_report::CaseIndex;

type Version = (PathBuf, Setup, (String, u64, u64));

#[derive(Default)]
pub struct LastIndex(Mutex<Option<(Version, Arc<CaseIndex>)>>);

impl LastIndex {
    /// Reads the run again only if it is another, or has changed.
    pub fn of(&self, run: &RunFile) -> Result<Arc<CaseIndex>> {
        let version = (run.path().to_owned(), run.setup.clone(), run.revision()?);
        let mut last = self.0.lock().unwrap();
        let index = match last.take().filter(|(indexed, _)| *indexed == version) {
            Some((_, index)) => index,
            None => Arc::new(CaseIndex::read(run)?),
        };
        *last = Some((version, index.clone()));
        Ok(index)
    }
}
