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
    /// The same charts laid out for a phone, and those on white.
    narrow_charts: Vec<Scene>,
    light_narrow_charts: Vec<Scene>,
    matches_total: u64,
    /// For cases and drills, the stops of a slider of deadlines.
    deadline_stops_ms: Vec<f64>,
    /// The verdict at each of those, in a saved report, which has no server to ask.
    by_deadline: Vec<AtDeadline>,
}

impl ReportView {
    /// Shows a report in the language that it is worded in.
    pub fn new(mut report: Report) -> Result<Self> {
        report.summary.colours = fixed_colours()?;
        report.is_full = true;
        let conditions = report.conditions();
        let tables = report.tables();
        report.summary.matches = Vec::new();
        let charts = report.charts();
        report.summary.has_narrow_charts = true;
        let narrow_charts = report.charts();
        Ok(Self {
            title: report.summary.setup.title().in_language(report.summary.language),
            conditions,
            tables,
            light_charts: charts.iter().map(on_white).collect(),
            light_narrow_charts: narrow_charts.iter().map(on_white).collect(),
            narrow_charts: narrow_charts.into_iter().map(|chart| chart.scene).collect(),
            charts,
            deadline_stops_ms: report.deadline_stops(),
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

fn on_white(chart: &Chart) -> Scene {
    let mut scene = chart.scene.clone();
    scene.lighten();
    scene
}
