//! Finds a run's cases by their answers, without reading the run each time.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shotclock_core::{NamedAnswer, Result, Role, is_late};
use shotclock_record::RunFile;

use super::case_findings::CONFIDENT;
use super::case_rows::{CaseRow, each_row};

/// Some of the cases that pass a filter.
#[derive(Clone, Debug, Default, Serialize, ts_rs::TS)]
pub struct CasePage {
    pub total: u64,
    pub cases: Vec<CaseRow>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct CaseFilter {
    pub shown: Shown,
    /// The player whose answer is judged. By default, the answers of all but the controls are.
    pub player: Option<String>,
    /// An option's id, or `QUESTION.OPTION`.
    pub label: Option<String>,
    pub answer: Option<String>,
    /// Text that the case must hold, in any letter case.
    pub text: Option<String>,
    pub line: Option<u64>,
    /// The bounds of an answer's confidence.
    pub least: Option<f64>,
    pub most: Option<f64>,
    pub order: CaseOrder,
    /// The deadline to grade the answers against, in place of the run's own.
    #[serde(skip)]
    pub deadline: Option<Duration>,
}

/// What a case's answers must be like for it to be listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    #[default]
    All,
    AnyWrong,
    AllWrong,
    ConfidentlyWrong,
    /// They are not all the same.
    Disagree,
    /// At least one is late or unusable.
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum CaseOrder {
    #[default]
    Run,
    Line,
    MostSure,
    LeastSure,
}

#[derive(Default)]
pub struct CaseIndex {
    cases: Vec<IndexedCase>,
    players: Vec<String>,
    /// The id of each different answer, by its JSON. An id is a place in `distinct`.
    answer_ids: HashMap<String, usize>,
    distinct: Vec<NamedAnswer>,
    deadline: Option<Duration>,
}

struct IndexedCase {
    seed: u64,
    line: u64,
    lowercase_text: String,
    /// The ids of its labels, and of the answer of the player in use.
    truths: [usize; 2],
    answers: Vec<IndexedAnswer>,
}

struct IndexedAnswer {
    player: usize,
    is_control: bool,
    /// The id of the answer, or `None` if the reply could not be used.
    given: Option<usize>,
    /// The place of the case's first answer that counts as the same.
    same_as: usize,
    is_right: bool,
    latency: Duration,
    confidence: Option<f64>,
}

impl Shown {
    pub const ALL: [Self; 6] = [
        Self::All,
        Self::AnyWrong,
        Self::AllWrong,
        Self::ConfidentlyWrong,
        Self::Disagree,
        Self::Failed,
    ];
}

impl CaseIndex {
    pub fn read(run: &RunFile) -> Result<Self> {
        let mut index = Self::empty(run, None);
        each_row(run, None, |row| index.add(&row))?;
        Ok(index)
    }

    pub fn empty(run: &RunFile, deadline: Option<Duration>) -> Self {
        let players = run
            .setup
            .entrants
            .iter()
            .map(|entrant| entrant.name().to_owned())
            .collect();
        Self {
            players,
            deadline: deadline.or(run.setup.clock.deadline),
            ..Self::default()
        }
    }

    pub fn add(&mut self, row: &CaseRow) {
        let mut answers = Vec::with_capacity(row.answers.len());
        for answer in &row.answers {
            answers.push(IndexedAnswer {
                player: self
                    .players
                    .iter()
                    .position(|name| *name == answer.player)
                    .unwrap_or_default(),
                is_control: answer.role == Role::Control,
                given: (!answer.answer.is_empty()).then(|| self.answer_id(&answer.answer)),
                same_as: row
                    .answers
                    .iter()
                    .position(|other| other.comparable == answer.comparable)
                    .unwrap_or_default(),
                is_right: answer.is_right,
                latency: Duration::from_micros((answer.latency_ms * 1e3).round() as u64),
                confidence: answer.confidence,
            });
        }
        let truths = [self.answer_id(&row.labels), self.answer_id(&row.reference)];
        self.cases.push(IndexedCase {
            seed: row.seed,
            line: row.line,
            lowercase_text: row.text().to_lowercase(),
            truths,
            answers,
        });
    }

    fn answer_id(&mut self, answer: &NamedAnswer) -> usize {
        *self
            .answer_ids
            .entry(serde_json::to_string(answer).unwrap_or_default())
            .or_insert_with(|| {
                self.distinct.push(answer.clone());
                self.distinct.len() - 1
            })
    }

    /// Reads up to `limit` of the cases that pass the filter, after the first `offset`.
    pub fn page(&self, run: &RunFile, filter: &CaseFilter, offset: u64, limit: u64) -> Result<CasePage> {
        let seeds = self.find(filter);
        let mut cases = Vec::new();
        for &seed in seeds.iter().skip(offset as usize).take(limit as usize) {
            cases.extend(CaseRow::read(run, seed..seed + 1, filter.deadline)?);
        }
        Ok(CasePage {
            total: seeds.len() as u64,
            cases,
        })
    }

    /// Returns the seeds of the cases that pass the filter, in its order.
    pub fn find(&self, filter: &CaseFilter) -> Vec<u64> {
        let having = |part: &String| Vec::from_iter(self.distinct.iter().map(|answer| has_part(answer, part)));
        let [with_label, with_answer] = [&filter.label, &filter.answer].map(|part| part.as_ref().map(having));
        let text = filter.text.as_deref().unwrap_or_default().to_lowercase();
        let player = filter
            .player
            .as_ref()
            .map(|name| self.players.iter().position(|own| own == name));
        let is_judged =
            |answer: &&IndexedAnswer| player.map_or(!answer.is_control, |place| place == Some(answer.player));
        let is_wanted = |answer: &&IndexedAnswer| {
            let is_shown = match filter.shown {
                Shown::All | Shown::Disagree => true,
                Shown::AnyWrong | Shown::AllWrong => !answer.is_right,
                Shown::ConfidentlyWrong => {
                    !answer.is_right && answer.given.is_some() && answer.confidence >= Some(CONFIDENT)
                }
                Shown::Failed => answer.given.is_none() || is_late(answer.latency, filter.deadline.or(self.deadline)),
            };
            is_shown
                && with_answer
                    .as_ref()
                    .is_none_or(|wanted| answer.given.is_some_and(|given| wanted[given]))
                && filter.least.is_none_or(|least| answer.confidence >= Some(least))
                && filter
                    .most
                    .is_none_or(|most| answer.confidence.is_some_and(|own| own <= most))
        };
        let has_conditions =
            filter.shown != Shown::All || with_answer.is_some() || filter.least.or(filter.most).is_some();
        let sort_key = |case: &IndexedCase| {
            let judged = || case.answers.iter().filter(is_judged);
            let differs = |first: &IndexedAnswer| {
                case.answers
                    .iter()
                    .any(|other| !other.is_control && other.same_as != first.same_as)
            };
            let passes = filter.line.is_none_or(|line| line == case.line)
                && with_label
                    .as_ref()
                    .is_none_or(|wanted| case.truths.iter().any(|&truth| wanted[truth]))
                && (!has_conditions || judged().any(|answer| is_wanted(&answer)))
                && (filter.shown != Shown::AllWrong || judged().all(|answer| !answer.is_right))
                && (filter.shown != Shown::Disagree || judged().next().is_some_and(differs))
                && case.lowercase_text.contains(&text);
            let confidences = judged().filter(is_wanted).filter_map(|answer| answer.confidence);
            passes.then(|| match filter.order {
                CaseOrder::Run => 0.0,
                CaseOrder::Line => case.line as f64,
                CaseOrder::MostSure => confidences.map(|sure| -sure).fold(f64::INFINITY, f64::min),
                CaseOrder::LeastSure => confidences.fold(f64::INFINITY, f64::min),
            })
        };
        let mut found: Vec<(f64, u64)> = self
            .cases
            .iter()
            .filter_map(|case| Some((sort_key(case)?, case.seed)))
            .collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, seed)| seed).collect()
    }
}

fn has_part(answer: &NamedAnswer, wanted: &str) -> bool {
    let is_it = |(question, part): (&String, &Value)| {
        part == wanted
            || wanted
                .strip_prefix(question)
                .and_then(|rest| rest.strip_prefix('.'))
                .is_some_and(|id| part == id)
    };
    answer.iter().any(is_it)
}
