//! A whole report.

use serde::Serialize;
use shotclock_core::Result;
use shotclock_record::{RACE, RunFile};
use shotclock_verdict::{NoPick, Pick};
use shotclock_wording::{Language, Message, list, message};

use crate::charts::by_deadline::{self, AtDeadline};
use crate::charts::chart::Chart;
use crate::charts::common as charts;
use crate::figures::experiment::Experiment;
use crate::figures::summary::Summary;
use crate::findings::cautions;
use crate::findings::explanation::{Explanation, explain};
use crate::findings::highlights::{self, Highlight};
use crate::findings::measured;
use crate::findings::pick as picking;
use crate::findings::pick::Choice;
use crate::options::ReportOptions;
use crate::sections::case_findings::{CaseFindings, CaseTally};
use crate::sections::drill::DrillFindings;
use crate::sections::section::Section;
use crate::sections::simulator;
use crate::sections::sweep_curves::Sweep;
use crate::sections::tournament::{Tournament, non_starters};
use crate::tables::common as tables;
use crate::tables::matches as match_tables;
use crate::tables::table::{Heading, Table};

/// What a run shows. It is the object that `--json` prints.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Report {
    /// The verdict in plain sentences: who is ahead of whom, and what is still open.
    pub verdict: Vec<String>,
    /// The same sentences as data.
    pub findings: Vec<Message>,
    /// In a tournament of several models, the one with the best result among them, or those that share it.
    pub champions: Vec<String>,
    /// Why each player won or lost.
    pub explanations: Vec<Explanation>,
    /// The matches that are worth watching.
    pub highlights: Vec<Highlight>,
    /// The heading and the definition of every column of the report's tables.
    pub columns: Vec<Heading>,
    /// For cases and drills, what to use, if anything is worth using.
    pub pick: Option<Pick>,
    /// The figures that every kind of experiment has.
    #[serde(flatten)]
    pub summary: Summary,
    /// What a run of cases found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cases: Option<CaseFindings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub drill: Option<DrillFindings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sweep: Option<Sweep>,
}

impl Report {
    /// Reads a run, finished or not.
    pub fn new(run: &RunFile) -> Result<Self> {
        Self::with_options(run, ReportOptions::default())
    }

    /// Reads a run, and grades its stored answers as the options say.
    pub fn with_options(run: &RunFile, options: ReportOptions) -> Result<Self> {
        let earlier = run.stage_with_more_seeds()?;
        let run = earlier.as_ref().unwrap_or(run);
        let mut case_tally = run
            .setup
            .source
            .cases()
            .map(|set| CaseTally::new(run, set))
            .transpose()?;
        let mut summary = Summary::read(run, options, |record| {
            case_tally.iter_mut().for_each(|tally| tally.add(record))
        })?;
        let cases = case_tally.map(|tally| tally.finish(run, &mut summary)).transpose()?;
        let mut drill = None;
        let mut sweep = None;
        match summary.format {
            Experiment::Sweep { .. } => sweep = Sweep::new(&summary),
            Experiment::Drill => {
                summary.rate();
                drill = Some(DrillFindings::read(run, &summary)?);
            }
            _ => {
                summary.rate();
                summary.ranking.set_aside(&non_starters(&summary.players));
            }
        }
        summary.sort_players();
        let choice = Choice::new(&summary, &summary.ranking, summary.setup.clock.deadline);
        let pick_findings = choice.findings();
        let pick = choice.pick;
        let is_order_moot = matches!(pick, Err(NoPick::NoneBeatsBaseline { .. }));
        pick.iter().for_each(|pick| summary.adopt_interval_of(pick));
        let mut report = Self {
            verdict: Vec::new(),
            findings: Vec::new(),
            champions: Vec::new(),
            explanations: Vec::new(),
            highlights: Vec::new(),
            columns: Vec::new(),
            pick: pick.ok(),
            summary,
            cases: cases.map(|cases| CaseFindings { is_order_moot, ..cases }),
            drill,
            sweep,
        };
        report.findings = report.judge(pick_findings);
        let summary = &report.summary;
        if matches!(summary.format, Experiment::Tournament | Experiment::UntilDecided) {
            let champions = summary.ranking.champions().into_iter();
            report.champions = champions.map(|champion| champion.name.clone()).collect();
            report.highlights = highlights::choose(summary);
        }
        report.word_in(options.language);
        Ok(report)
    }

    /// Words the report in a language, without reading the run again.
    pub fn word_in(&mut self, language: Language) {
        self.summary.language = language;
        self.verdict = language.lines(&self.findings);
        self.explanations = explain(&self.summary, |player| {
            self.section().explanation(&self.summary, player)
        });
        self.columns.clear();
        for column in self.tables().into_iter().flat_map(|table| table.columns) {
            if self.columns.iter().all(|known| known.id != column.id) {
                self.columns.push(column);
            }
        }
    }

    pub fn match_table(&self) -> Table {
        self.section()
            .match_table(&self.summary)
            .in_language(self.summary.language)
    }

    /// The task, the clock and the sample, in a few lines.
    pub fn conditions(&self) -> Vec<String> {
        self.section()
            .conditions(&self.summary)
            .iter()
            .chain(&measured::conditions(&self.summary))
            .map(|condition| condition.in_language(self.summary.language))
            .collect()
    }

    /// For cases and drills, what the report would say under each of a range of deadlines.
    pub fn at_deadlines(&self) -> Vec<AtDeadline> {
        by_deadline::at_deadlines(&self.summary)
    }

    /// Every table that has anything to show.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = Vec::new();
        if self.summary.seeds > 0 {
            tables.extend(self.section().tables(&self.summary));
            let after_rankings = tables.iter().take_while(|table| table.is_ranking).count();
            tables.insert(
                after_rankings,
                picking::hybrids_table(&self.summary, self.pick.as_ref()),
            );
            tables.extend(tables::conduct(&self.summary));
            if !self.highlights.is_empty() {
                tables.push(match_tables::first(&self.summary));
                tables.push(match_tables::worth_watching(&self.summary, &self.highlights));
            }
        }
        tables.push(tables::spend(&self.summary));
        tables.extend(measured::tables(&self.summary));
        let worded = tables.into_iter().map(|table| table.in_language(self.summary.language));
        worded.filter(|table| !table.rows.is_empty()).collect()
    }

    /// Every chart that has anything to show.
    pub fn charts(&self) -> Vec<Chart> {
        let own = self.section().charts(&self.summary);
        by_deadline::chart(&self.summary)
            .into_iter()
            .chain(own)
            .chain(charts::common(&self.summary))
            .collect()
    }

    fn section(&self) -> &dyn Section {
        match (&self.cases, &self.drill, &self.sweep) {
            (Some(cases), ..) => cases,
            (_, Some(drill), _) => drill,
            (.., Some(sweep)) => sweep,
            _ => &Tournament,
        }
    }

    fn judge(&self, pick_findings: Vec<Message>) -> Vec<Message> {
        let summary = &self.summary;
        if summary.seeds == 0 {
            return vec![message!("verdict-nothing-finished")];
        }
        // A comparison of one model with itself means nothing, so that warning comes first.
        let mut findings = cautions::shared_models(summary);
        if summary.models().next().is_some() {
            findings.extend(pick_findings);
        }
        findings.extend(self.section().findings(summary));
        let races: Vec<&str> = summary
            .players
            .iter()
            .filter(|player| player.kind == RACE)
            .map(|race| &*race.name)
            .collect();
        if summary.is_regraded && !races.is_empty() {
            findings.push(message!("caution-race-regraded", players = list(&races)));
        }
        findings.extend(measured::findings(summary));
        findings.extend(simulator::cautions(summary));
        findings.extend(cautions::about_models(summary));
        findings
    }
}
