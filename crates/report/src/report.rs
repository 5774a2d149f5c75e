//! A whole report.

use serde::Serialize;
use shotclock_core::Result;
use shotclock_record::{Experiment, RunFile};
use shotclock_wording::{Message, message};

use crate::chart::Chart;
use crate::section::Section;
use crate::sections::drill::DrillFindings;
use crate::sections::sweep_curves::Sweep;
use crate::sections::tournament::Tournament;
use crate::summary::Summary;
use crate::table::Table;
use crate::{cautions, charts, conditions, tables};

/// What a run shows. It is the object that `--json` prints.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Report {
    /// The verdict in plain sentences: who is ahead of whom, and what is still open.
    pub verdict: Vec<String>,
    /// The same sentences as data.
    pub findings: Vec<Message>,
    /// The figures that every kind of experiment has.
    #[serde(flatten)]
    pub summary: Summary,
    /// What a drill found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub drill: Option<DrillFindings>,
    /// What a sweep found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sweep: Option<Sweep>,
}

impl Report {
    /// Reads a run, finished or not.
    pub fn new(run: &RunFile) -> Result<Self> {
        let mut report = Self {
            verdict: Vec::new(),
            findings: Vec::new(),
            summary: Summary::read(run)?,
            drill: None,
            sweep: None,
        };
        match run.setup.experiment {
            Experiment::Tournament | Experiment::UntilDecided => report.summary.rate(),
            Experiment::Drill => {
                report.summary.rate();
                report.drill = Some(DrillFindings::read(run, &report.summary)?);
            }
            Experiment::Sweep { .. } => report.sweep = Sweep::new(&report.summary),
        }
        report.summary.sort_players();
        report.findings = report.judge();
        report.verdict = report.findings.iter().map(Message::to_string).collect();
        Ok(report)
    }

    /// The task, the clock and the sample, in a line or two.
    pub fn conditions(&self) -> Vec<String> {
        conditions::conditions(&self.summary, self.section().measures(&self.summary))
            .iter()
            .map(Message::to_string)
            .collect()
    }

    /// Every table that has anything to show.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = Vec::new();
        if self.summary.seeds > 0 {
            tables.extend(self.section().tables(&self.summary));
            tables.extend(tables::conduct(&self.summary));
        }
        tables.push(tables::spend(&self.summary));
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    /// Every chart that has anything to show.
    pub fn charts(&self) -> Vec<Chart> {
        self.section()
            .charts(&self.summary)
            .into_iter()
            .chain(charts::common(&self.summary))
            .collect()
    }

    fn section(&self) -> &dyn Section {
        match (&self.drill, &self.sweep) {
            (Some(drill), _) => drill,
            (_, Some(sweep)) => sweep,
            _ => &Tournament,
        }
    }

    fn judge(&self) -> Vec<Message> {
        let summary = &self.summary;
        if summary.seeds == 0 {
            return vec![message!("verdict-nothing-finished")];
        }
        // A comparison of one model with itself means nothing, so that warning comes first.
        [
            cautions::shared_models(summary),
            self.section().findings(summary),
            cautions::about_models(summary),
        ]
        .concat()
    }
}
