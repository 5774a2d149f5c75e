//! A run's report, as the page shows it.

use serde::Serialize;
use shotclock_core::{Result, Scene};
use shotclock_report::{AtDeadline, Chart, Report, Table};

use crate::look::fixed_colours;

#[derive(Serialize, ts_rs::TS)]
pub struct ReportView {
    title: String,
    /// The report, without its matches, which can be many.
    pub report: Report,
    conditions: Vec<String>,
    tables: Vec<Table>,
    charts: Vec<Chart>,
    /// The same charts on white.
    light_charts: Vec<Scene>,
    matches_total: u64,
    /// For cases and drills, the stops of a slider of deadlines.
    by_deadline: Vec<AtDeadline>,
}

impl ReportView {
    /// Shows a report in the language that it is worded in.
    pub fn new(mut report: Report) -> Result<Self> {
        report.summary.colours = fixed_colours()?;
        let conditions = report.conditions();
        let tables = report.tables();
        report.summary.matches = Vec::new();
        let charts = report.charts();
        let mut light_charts: Vec<Scene> = charts.iter().map(|chart| chart.scene.clone()).collect();
        light_charts.iter_mut().for_each(Scene::lighten);
        Ok(Self {
            title: report.summary.setup.title().in_language(report.summary.language),
            conditions,
            tables,
            charts,
            light_charts,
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
