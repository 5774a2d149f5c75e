//! `report --html`: the page, with a run's findings and some of its replays or cases inside.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use shotclock_core::{Error, Result};
use shotclock_record::RunFile;
use shotclock_report::{MatchLine, Report};
use shotclock_wording::{Language, count, message};

use crate::terminal::say;
use crate::views::match_view::MatchView;
use crate::views::report_view::ReportView;
use crate::views::saved_cases::SavedCase;

/// The first matches are embedded up to these limits, so that the file stays fit to send.
const MOST_MATCHES: u64 = 300;
const MOST_EMBEDDED_BYTES: usize = 3 << 20;

/// What a saved report holds beside the page.
#[derive(Serialize, ts_rs::TS)]
pub struct EmbeddedRun {
    #[serde(rename = "dossier")]
    report: ReportView,
    japanese: ReportView,
    /// The page opens in this language, or else in its reader's.
    language: Option<Language>,
    matches: Vec<MatchLine>,
    viewings: Vec<MatchView>,
    cases: Vec<SavedCase>,
}

pub fn save(run: &RunFile, report: Report, language: Option<Language>, out: &Path) -> Result<()> {
    let is_report = |text: String| text.contains(r#"<script id="shotclock-data""#);
    if out.symlink_metadata().is_ok() && !fs::read_to_string(out).is_ok_and(is_report) {
        return Err(Error::Input(message!("html-exists", path = out)));
    }
    let (page, contents) = saved_page(run, report, language)?;
    fs::write(out, page).map_err(|why| Error::Failed(message!("cannot-write", path = out, why)))?;
    say(format_args!("Wrote {}, with {contents}", out.display()));
    Ok(())
}

/// Returns the page, and says what it holds.
pub fn saved_page(run: &RunFile, report: Report, language: Option<Language>) -> Result<(String, String)> {
    let deadline = report.summary.setup.clock.deadline;
    let mut embedded = EmbeddedRun {
        report: view_in(Language::English, report.clone())?,
        japanese: view_in(Language::Japanese, report)?,
        language,
        matches: Vec::new(),
        viewings: Vec::new(),
        cases: Vec::new(),
    };
    let contents = match &embedded.report.report.cases {
        Some(findings) => {
            embedded.cases = SavedCase::choose(run, findings, deadline, MOST_EMBEDDED_BYTES)?;
            count(embedded.cases.len() as u64, "case")
        }
        None => {
            embedded.add_replays(run, deadline)?;
            count(embedded.viewings.len() as u64, "replay")
        }
    };
    Ok((
        shotclock_page::with_data(&serde_json::json!(embedded).to_string()),
        contents,
    ))
}

fn view_in(language: Language, mut report: Report) -> Result<ReportView> {
    report.word_in(language);
    let mut view = ReportView::new(report)?;
    view.add_deadlines();
    Ok(view)
}

impl EmbeddedRun {
    fn add_replays(&mut self, run: &RunFile, deadline: Option<Duration>) -> Result<()> {
        let report = &self.report.report;
        let worst = report.drill.iter().flat_map(|drill| &drill.worst);
        let highlights = report.highlights.iter().map(|highlight| highlight.match_id);
        let linked: BTreeSet<u64> = worst.map(|blunder| blunder.match_id).chain(highlights).collect();
        let mut viewings = BTreeMap::new();
        for id in linked {
            viewings.insert(id, MatchView::stored(run, id, deadline)?);
        }
        let mut bytes = 0;
        for id in run.match_ids(0, MOST_MATCHES)? {
            let viewing = MatchView::stored(run, id, deadline)?;
            bytes += serde_json::json!((&viewing.replay, &viewing.log)).to_string().len();
            if bytes > MOST_EMBEDDED_BYTES && !viewings.is_empty() {
                break;
            }
            viewings.insert(id, viewing);
        }
        self.matches = MatchLine::read(run, viewings.keys().copied(), deadline)?;
        self.viewings = viewings.into_values().collect();

        Ok(())
    }
}
