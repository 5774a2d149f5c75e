//! A run's report, as the page shows it.

use serde::Serialize;
use shotclock_core::Result;
use shotclock_record::RunFile;
use shotclock_report::{Chart, Report, Table};

#[derive(Serialize, ts_rs::TS)]
pub struct ReportView {
    title: String,
    /// The report, without its matches, which can be many.
    pub report: Report,
    conditions: Vec<String>,
    tables: Vec<Table>,
    charts: Vec<Chart>,
    matches_total: usize,
}

impl ReportView {
    pub fn new(run: &RunFile) -> Result<Self> {
        let mut report = Report::new(run)?;
        Ok(Self {
            title: run.setup.title(),
            conditions: report.conditions(),
            tables: report.tables(),
            charts: report.charts(),
            matches_total: std::mem::take(&mut report.summary.matches).len(),
            report,
        })
    }
}
