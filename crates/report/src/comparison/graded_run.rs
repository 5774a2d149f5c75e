//! One run, as much of it as a comparison needs.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::Value;
use shotclock_core::{CaseSet, Error, Failure, NamedAnswer, Result, Role};
use shotclock_record::{RunFile, Setup};
use shotclock_wording::message;

use crate::sections::case_rows::{CaseRow, each_row};
use crate::sections::cases::shortened;

pub(super) struct GradedRun {
    pub setup: Setup,
    pub set: CaseSet,
    pub release: String,
    /// In the order of the file.
    pub cases: Vec<GradedCase>,
    /// For each player, the ids of the models that replied.
    pub models: Vec<BTreeSet<String>>,
}

pub(super) struct GradedCase {
    /// A hash of its input and of which questions it asks.
    pub content: u64,
    pub line: u64,
    pub text: String,
    pub truth: String,
    pub weight: f64,
    /// By the place of each player.
    pub answers: Vec<Option<GradedAnswer>>,
}

#[derive(Clone)]
pub(super) struct GradedAnswer {
    pub text: String,
    pub is_right: bool,
    pub failure: Option<Failure>,
}

impl GradedRun {
    pub fn read(run: &RunFile) -> Result<Self> {
        let setup = run.graded_setup()?;
        let set = setup
            .source
            .cases()
            .ok_or_else(|| Error::Input(message!("compare-needs-cases", path = run.path())))?
            .clone();
        let mut contents = HashMap::new();
        run.each_case(setup.seed_range(), |seed, case| {
            let mut state: Value = serde_json::from_str(&case.state).unwrap_or_default();
            state.sort_all_objects();
            let asked: BTreeSet<_> = CaseSet::asked(&case.labels)
                .map(|(place, _)| &set.questions[place].id)
                .collect();
            contents.insert(
                seed,
                BuildHasherDefault::<DefaultHasher>::new().hash_one((state.to_string(), asked)),
            );
        })?;
        let (goal, labels) = (setup.goal()?, run.labels(setup.seed_range())?);
        let written = |answer: &NamedAnswer| {
            if answer.is_empty() {
                String::new()
            } else {
                set.written(answer)
            }
        };
        let graded = |row: CaseRow| {
            let answer_of = |name: &str| {
                let given = row
                    .answers
                    .iter()
                    .find(|answer| answer.player == name && answer.role != Role::Control)?;
                Some(GradedAnswer {
                    text: written(&given.answer),
                    is_right: given.is_right,
                    failure: given.failure,
                })
            };
            GradedCase {
                content: contents.get(&row.seed).copied().unwrap_or_default(),
                line: row.line,
                text: shortened(&row.text()),
                truth: written(if set.is_graded_by_agreement() {
                    &row.reference
                } else {
                    &row.labels
                }),
                weight: goal.case(0, labels.of(row.seed)).weight,
                answers: setup.entrants.iter().map(|entrant| answer_of(entrant.name())).collect(),
            }
        };
        let mut cases = Vec::new();
        each_row(run, None, |row| cases.push(graded(row)))?;
        cases.sort_by_key(|case| case.line);
        let mut models = vec![BTreeSet::new(); setup.entrants.len()];
        run.calls
            .each_call(|call| models[call.player].extend(call.reply.and_then(|reply| reply.model)))?;
        Ok(Self {
            release: run.origin()?.version,
            setup,
            set,
            cases,
            models,
        })
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.setup.entrants.iter().position(|entrant| entrant.name() == name)
    }
}

impl GradedAnswer {
    pub fn scores(&self) -> bool {
        self.is_right && self.failure.is_none()
    }
}
