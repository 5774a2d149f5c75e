//! A whole report.

use serde::Serialize;
use shotclock_core::Result;
use shotclock_record::RunFile;
use shotclock_verdict::{NoPick, Pick};
use shotclock_wording::{Language, Message, list, message};

use crate::charts::by_deadline::{self, AtDeadline};
use crate::charts::chart::Chart;
use crate::charts::common as charts;
use crate::figures::experiment::Experiment;
use crate::figures::latency::in_millis;
use crate::figures::summary::Summary;
use crate::findings::agreement;
use crate::findings::cautions;
use crate::findings::explanation::{Explanation, explain};
use crate::findings::highlights::{self, Highlight};
use crate::findings::learned;
use crate::findings::load;
use crate::findings::measured;
use crate::findings::pick::Choice;
use crate::options::ReportOptions;
use crate::sections::case_findings::{CaseFindings, CaseTally};
use crate::sections::drill::DrillFindings;
use crate::sections::section::Section;
use crate::sections::shortlist::Shortlist;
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
    /// For cases, how many of those sentences the short report opens with.
    pub opening_length: usize,
    /// Whether there are requirements that no candidate meets.
    pub fails_requirements: bool,
    /// Whether the text and Markdown of a run of cases go beyond its opening, one table and two charts.
    #[serde(skip)]
    pub is_full: bool,
    #[serde(skip)]
    shortlist: Shortlist,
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
        Self::with_options(run, &ReportOptions::default())
    }

    /// Reads a run, and grades its stored answers as the options say.
    pub fn with_options(run: &RunFile, options: &ReportOptions) -> Result<Self> {
        let earlier = run.stage_with_more_seeds()?;
        let run = earlier.as_ref().unwrap_or(run);
        let labels = run.labels(run.setup.seed_range())?;
        let mut case_tally = run
            .setup
            .source
            .cases()
            .map(|set| CaseTally::new(run, set, &labels, options))
            .transpose()?;
        let mut summary = Summary::read(run, options, &labels, |record| {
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
        let pick_findings = choice.as_ref().map(Choice::findings).unwrap_or_default();
        let shortlist = choice
            .as_ref()
            .map(|choice| Shortlist::new(&choice.selection))
            .unwrap_or_default();
        let pick = choice.map_or(Err(NoPick::NoCandidate), |choice| choice.selection.pick);
        // Where no model is worth using, their order would only mislead.
        let shows_order = cases.is_some()
            && summary.models().next().is_some()
            && !summary.is_agreement()
            && !matches!(pick, Err(NoPick::NoneBeatsBaseline { .. }));
        pick.iter().for_each(|pick| summary.adopt_interval_of(&pick.winner));
        let mut report = Self {
            opening_length: 0,
            fails_requirements: matches!(pick, Err(NoPick::NoneMeetsRequirements)),
            is_full: false,
            shortlist,
            verdict: Vec::new(),
            findings: Vec::new(),
            champions: Vec::new(),
            explanations: Vec::new(),
            highlights: Vec::new(),
            columns: Vec::new(),
            pick: pick.ok(),
            summary,
            cases,
            drill,
            sweep,
        };
        report.findings = report.judge(pick_findings);
        report.opening_length = report.findings.len();
        let summary = &report.summary;
        if shows_order {
            report.findings.extend(summary.ranking_findings(false));
        }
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
        for column in self.all_tables().into_iter().flat_map(|table| table.columns) {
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

    /// For cases and drills, the deadlines that are worth trying, in milliseconds.
    pub fn deadline_stops(&self) -> Vec<f64> {
        by_deadline::stops(&self.summary).into_iter().map(in_millis).collect()
    }

    /// For cases and drills, what the report would say under each of a range of deadlines.
    pub fn at_deadlines(&self) -> Vec<AtDeadline> {
        by_deadline::at_deadlines(&self.summary)
    }

    /// Whether it shows only its opening, one table and two charts.
    pub fn is_short(&self) -> bool {
        self.cases.is_some() && !self.is_full
    }

    /// The sentences of the verdict that it shows.
    pub fn shown_verdict(&self) -> &[String] {
        if self.is_short() {
            &self.verdict[..self.opening_length]
        } else {
            &self.verdict
        }
    }

    /// The tables that it shows.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = self.all_tables();
        tables.truncate(if self.is_short() { 1 } else { usize::MAX });
        tables
    }

    fn all_tables(&self) -> Vec<Table> {
        let mut tables = Vec::new();
        if self.summary.seeds > 0 {
            if self.cases.is_some() || self.shortlist.has_worked_out_hybrid() {
                tables.push(self.shortlist.table(&self.summary));
            }
            tables.extend(self.section().tables(&self.summary));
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

    /// The charts that it shows.
    pub fn charts(&self) -> Vec<Chart> {
        let mut charts = if self.cases.is_some() {
            self.shortlist.charts(&self.summary)
        } else {
            Vec::new()
        };
        if !self.is_short() {
            charts.extend(by_deadline::chart(&self.summary));
            charts.extend(self.section().charts(&self.summary));
            charts.extend(charts::common(&self.summary));
        }
        charts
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
        findings.extend(agreement::findings(summary));
        findings.extend(self.section().findings(summary));
        let hybrids = summary.setup.entrants.iter().filter(|entrant| entrant.is_hybrid());
        let hybrids: Vec<&str> = hybrids.map(|hybrid| hybrid.name()).collect();
        if summary.is_regraded && !hybrids.is_empty() {
            findings.push(message!("caution-hybrid-regraded", players = list(&hybrids)));
        }
        if let Some(cases) = &self.cases {
            findings.extend(load::findings(summary));
            findings.extend(learned::findings(&summary.setup, &cases.set));
        }
        findings.extend(measured::findings(summary));
        findings.extend(simulator::cautions(summary));
        findings.extend(cautions::about_models(summary));
        findings
    }
}
