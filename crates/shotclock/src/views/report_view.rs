//! A run's report, as the page shows it.

use serde::Serialize;
use shotclock_core::Result;
use shotclock_record::RunFile;
use shotclock_report::{AtDeadline, Chart, Report, ReportOptions, Table};

#[derive(Serialize, ts_rs::TS)]
pub struct ReportView {
    title: String,
    /// The report, without its matches, which can be many.
    pub report: Report,
    conditions: Vec<String>,
    tables: Vec<Table>,
    charts: Vec<Chart>,
    matches_total: u64,
    /// For cases and drills, the stops of a slider of deadlines.
    by_deadline: Vec<AtDeadline>,
}

impl ReportView {
    pub fn new(run: &RunFile, options: ReportOptions) -> Result<Self> {
        let mut report = Report::with_options(run, options)?;
        let conditions = report.conditions();
        let tables = report.tables();
        report.summary.matches.clear();
        Ok(Self {
            title: run.setup.title(),
            conditions,
            tables,
            charts: report.charts(),
            by_deadline: Vec::new(),
            matches_total: report.summary.matches_total,
            report,
        })
    }

    /// Fills in the slider's stops, each of which takes a pass over the answers.
    pub fn add_deadlines(&mut self) {
        self.by_deadline = self.report.at_deadlines();
    }
}
