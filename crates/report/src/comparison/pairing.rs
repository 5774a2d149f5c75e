//! Pairs two runs' cases by their content, and finds what differs.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crate::figures::latency::in_millis;
use serde::Serialize;
use shotclock_core::{CaseSet, Failure};
use shotclock_verdict::{Change, ChangeVerdict};
use shotclock_wording::{Message, message, millis};

use super::graded_run::{GradedAnswer, GradedCase, GradedRun};
use crate::figures::provenance::Provenance;

pub(super) struct SharedCases<'a> {
    runs: &'a [GradedRun; 2],
    pairs: Vec<[&'a GradedCase; 2]>,
}

#[derive(Serialize)]
pub(super) struct PlayerChange {
    pub name: String,
    pub result: ChangeVerdict,
    /// How many cases it answered in both runs.
    pub cases: usize,
    pub more_cases: Option<u64>,
    pub score: Change,
    /// The share of answers that score, in time or not.
    pub right: Change,
    pub late: Change,
    /// The models that replied in each run.
    pub models: [Vec<String>; 2],
    pub has_model_changed: bool,
    pub has_prompt_changed: bool,
    pub changed_options: Vec<String>,
    pub broken: Vec<ChangedCase>,
    pub fixed: Vec<ChangedCase>,
}

/// A case that scores in only one of the runs. Its line and its label are the new run's.
#[derive(Serialize)]
pub(super) struct ChangedCase {
    pub line: u64,
    pub text: String,
    pub label: String,
    pub answers: [String; 2],
    pub failures: [Option<Failure>; 2],
}

impl<'a> SharedCases<'a> {
    /// Copies are paired in the order of their files.
    pub fn new(runs: &'a [GradedRun; 2]) -> Self {
        let mut unpaired = HashMap::<u64, VecDeque<&GradedCase>>::new();
        runs[0]
            .cases
            .iter()
            .for_each(|case| unpaired.entry(case.content).or_default().push_back(case));
        let pair = |new: &'a GradedCase| Some([unpaired.get_mut(&new.content)?.pop_front()?, new]);
        Self {
            runs,
            pairs: runs[1].cases.iter().filter_map(pair).collect(),
        }
    }

    /// It is `None` if the player answered no case in both runs.
    pub fn change_of(&self, name: &str, margin: f64, players: usize) -> Option<PlayerChange> {
        let places = [self.runs[0].place_of(name)?, self.runs[1].place_of(name)?];
        let answers = |&[old, new]: &[&'a GradedCase; 2]| {
            Some((
                new,
                [old.answers[places[0]].as_ref()?, new.answers[places[1]].as_ref()?],
            ))
        };
        let answered: Vec<_> = self.pairs.iter().filter_map(answers).collect();
        let share = |counts: fn(&GradedAnswer) -> bool| {
            Change::of(&Vec::from_iter(
                answered.iter().map(|(case, both)| (both.map(counts), case.weight)),
            ))
        };
        let changed = |scores: [bool; 2]| {
            let cases = answered
                .iter()
                .filter(|(_, both)| both.map(GradedAnswer::scores) == scores);
            Vec::from_iter(cases.map(|&(case, both)| ChangedCase::new(case, both)))
        };
        let score = share(GradedAnswer::scores)?;
        let (result, more_cases) = score.judge(margin, players);
        let [old, new] = [0, 1].map(|run| Provenance::of(&self.runs[run].setup.entrants[places[run]]));
        let models = [(0, &old), (1, &new)].map(|(run, asked)| match &self.runs[run].models[places[run]] {
            replied if replied.is_empty() => Vec::from_iter(asked.model.iter().chain(&asked.revision).cloned()),
            replied => Vec::from_iter(replied.iter().cloned()),
        });
        let is_reworded = wording(&self.runs[0].set) != wording(&self.runs[1].set);
        Some(PlayerChange {
            name: name.to_owned(),
            result,
            cases: answered.len(),
            more_cases,
            score,
            right: share(|answer| answer.is_right)?,
            late: share(|answer| answer.failure.is_some())?,
            has_model_changed: models[0] != models[1],
            models,
            has_prompt_changed: old.prompt_hash != new.prompt_hash
                || is_reworded && !self.runs[1].setup.entrants[places[1]].is_learned(),
            changed_options: old.differing_options(&new).map(str::to_owned).collect(),
            broken: changed([true, false]),
            fixed: changed([false, true]),
        })
    }

    /// Says how the runs' conditions differ.
    pub fn differences(&self) -> Vec<Message> {
        let [old, new] = self.runs;
        let shared = self.pairs.len();
        let relabelled = self
            .pairs
            .iter()
            .filter(|[old, new]| old.truth.to_lowercase() != new.truth.to_lowercase())
            .count();
        let grader = |run: &'a GradedRun| (run.set.is_graded_by_agreement(), run.set.is_open(), &run.set.compared);
        let deadline = |run: &GradedRun| {
            run.setup
                .clock
                .deadline
                .map_or(message!("compare-no-deadline"), |time| {
                    Message::verbatim(millis(in_millis(time)))
                })
        };
        let differences = [
            (
                old.set.hash != new.set.hash
                    && (old.set.count != new.set.count || shared < new.cases.len().min(old.cases.len())),
                message!("compare-files-differ", old = old.set.count, new = new.set.count, shared),
            ),
            (grader(old) != grader(new), message!("compare-graders-differ")),
            (relabelled > 0, message!("compare-labels-differ", count = relabelled)),
            (
                deadline(old) != deadline(new),
                message!("compare-deadlines-differ", old = deadline(old), new = deadline(new)),
            ),
            (old.setup.rate != new.setup.rate, message!("compare-rates-differ")),
            (
                old.release != new.release,
                message!("compare-releases-differ", old = &old.release, new = &new.release),
            ),
        ];
        differences
            .into_iter()
            .filter_map(|(differs, sentence)| differs.then_some(sentence))
            .collect()
    }
}

/// All that a run tells every model besides a case.
fn wording(set: &CaseSet) -> (&str, BTreeSet<[&str; 3]>) {
    let texts = set.questions.iter().flat_map(|question| {
        let options = question
            .options
            .iter()
            .map(|option| [&*question.id, &option.id, &option.text]);
        options.chain([[&*question.id, "", &question.text]])
    });
    (&set.brief, texts.collect())
}

impl ChangedCase {
    fn new(case: &GradedCase, answers: [&GradedAnswer; 2]) -> Self {
        Self {
            line: case.line,
            text: case.text.clone(),
            label: case.truth.clone(),
            answers: answers.map(|answer| answer.text.clone()),
            failures: answers.map(|answer| answer.failure),
        }
    }
}
