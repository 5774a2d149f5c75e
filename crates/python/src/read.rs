//! Reads, verifies, exports and merges runs that are already on disk.

use shotclock_report::RunComparison;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use pyo3::prelude::*;
use shotclock::Games;
use shotclock_arena::ExportOptions;
use shotclock_core::Error;
use shotclock_record::RunFile;
use shotclock_report::{Report, ReportOptions};
use shotclock_tasks::SimulatorOptions;
use shotclock_wording::{Language, Message};

use crate::arguments::refuse_untrusted;
use crate::convert::{exception, json};

/// Returns what `shotclock report` prints, as JSON and as text. With no `lang`, only the text follows the locale.
#[pyfunction]
pub fn report(
    py: Python,
    path: PathBuf,
    options: Vec<(String, String)>,
    is_full: bool,
    lang: Option<&str>,
) -> PyResult<(String, String)> {
    let read = || {
        let chosen: Option<Language> = lang
            .map(str::parse)
            .transpose()
            .map_err(Message::verbatim)
            .map_err(Error::Input)?;
        let options = ReportOptions::parse(chosen.unwrap_or_default(), options)?;
        let mut report = Report::with_options(&RunFile::open(&path)?, &options)?;
        report.is_full = is_full;
        let data = json(&report);
        report.word_in(chosen.unwrap_or_else(Language::of_locale));
        Ok((data, report.to_string()))
    };
    py.detach(read).map_err(exception)
}

/// Returns what `shotclock compare` prints, as JSON, as text and as Markdown.
#[pyfunction]
pub fn compare(py: Python, runs: [PathBuf; 2], margin: Option<&str>, lang: &str) -> PyResult<(String, String, String)> {
    let read = || {
        let language = lang.parse().map_err(Message::verbatim).map_err(Error::Input)?;
        let comparison = RunComparison::new(&RunFile::open(&runs[0])?, &RunFile::open(&runs[1])?, margin, language)?;
        Ok((json(&comparison), comparison.to_string(), comparison.markdown()))
    };
    py.detach(read).map_err(exception)
}

/// Returns every answered case, as JSON.
#[pyfunction]
pub fn cases(py: Python, path: PathBuf, options: Vec<(String, String)>) -> PyResult<String> {
    let read = || {
        let deadline = ReportOptions::parse(Language::default(), options)?.deadline;
        let mut rows = Vec::new();
        shotclock_report::each_row(&RunFile::open(&path)?, deadline, |row| rows.push(row))?;
        Ok(json(&rows))
    };
    py.detach(read).map_err(exception)
}

/// Returns the players' names, and as JSON every attempt of every call, with its texts.
#[pyfunction]
pub fn calls(py: Python, path: PathBuf) -> PyResult<(Vec<String>, String)> {
    let read = || {
        let run = RunFile::open(&path)?;
        let mut matches = BTreeSet::new();
        run.calls.each_call(|call| _ = matches.insert(call.key.match_id))?;
        let calls: Result<Vec<_>, _> = matches.into_iter().map(|id| run.calls.of_match(id)).collect();
        let names = run.setup.entrants.into_iter().map(|entrant| entrant.spec.name);
        Ok((names.collect(), json(&calls?.concat())))
    };
    py.detach(read).map_err(exception)
}

/// Returns how many matches were played again, and the id of each that does not verify, with the reason.
#[pyfunction]
pub fn verify(
    py: Python,
    path: PathBuf,
    environment: Option<String>,
    trust: bool,
) -> PyResult<(u64, Vec<(u64, String)>)> {
    let options = SimulatorOptions {
        function: environment,
        is_trusted: trust,
        ..SimulatorOptions::default()
    };
    let check = || {
        let run = RunFile::open(&path)?;
        refuse_untrusted(shotclock_arena::simulator_trust_needed(&run, &options))?;
        let verification = shotclock_arena::verify(&run, &Games, &options)?;
        let faults = verification.faults.iter().map(|(id, why)| (*id, why.to_string()));
        Ok((verification.matches, faults.collect()))
    };
    py.detach(check).map_err(exception)
}

/// Writes a run's decisions to `out`, which the caller has made, and returns how many lines there are.
#[pyfunction]
pub fn export(
    py: Python,
    path: PathBuf,
    out: PathBuf,
    format: &str,
    players: Vec<String>,
    prompt: Option<PathBuf>,
) -> PyResult<u64> {
    let mut file = BufWriter::new(File::create(out)?);
    let write = || {
        let options = ExportOptions {
            format: format.parse().map_err(Error::Input)?,
            players,
            prompt,
        };
        shotclock_arena::export(&RunFile::open(&path)?, &Games, &options, &mut file)
    };
    py.detach(write).map_err(exception)
}

/// Returns what the user should know.
#[pyfunction]
pub fn merge(py: Python, shards: Vec<PathBuf>, out: PathBuf) -> PyResult<Vec<String>> {
    let notes = py.detach(|| shotclock_record::merge(&shards, &out));
    Ok(Language::English.lines(&notes.map_err(exception)?))
}
