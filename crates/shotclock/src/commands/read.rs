//! `report` and `verify`.

use std::path::Path;

use shotclock_arena::report::format::count;
use shotclock_arena::report::{MatchLog, Report};
use shotclock_arena::store::RunFile;
use shotclock_arena::{Error, Result};

use crate::cli::ReportArgs;
use crate::terminal::{print, say};

/// How many faulty matches get a line of their own.
const FAULTS_SHOWN: usize = 20;

pub fn report(args: &ReportArgs) -> Result<()> {
    let run = RunFile::open(&args.run)?;
    match args.match_id {
        Some(id) => print(&MatchLog::new(&run, id)?, args.json),
        None => print(&Report::new(&run)?, args.json),
    }
}

pub fn verify(path: &Path) -> Result<()> {
    let verification = shotclock_arena::verify(&RunFile::open(path)?)?;
    let matches = count(verification.matches, "match");
    if verification.faults.is_empty() {
        return print(&format!("Verified {matches}: each replay gives its stored result and hash.\n"), false);
    }
    verification.faults.iter().take(FAULTS_SHOWN).for_each(|(id, why)| say(format_args!("match {id}: {why}")));
    Err(Error::Failed(format!("{} of {matches} did not verify", verification.faults.len())))
}
