//! Gives a run's stored results to the rules that judge them.

use std::ops::Range;

use shotclock_core::{CaseSet, Failure, Input, Result};
use shotclock_core::{Figure, Unit};
use shotclock_core::{Rng, near_copy_key};
use shotclock_verdict::CaseTraits;
use shotclock_verdict::{Goal, StoppingRule, StoredAnswer};

use crate::call_rows::AskKey;
use crate::match_rows::{MatchRecord, SeatRecord};
use crate::run_file::RunFile;
use crate::setup::Entrant;
use crate::setup::Setup;
use crate::source::TaskSource;
use crate::truths::REFERENCE_ASK;

/// The labels of some cases in a row.
#[derive(Default)]
pub struct CaseLabels {
    first_seed: u64,
    questions: usize,
    labels: Vec<u8>,
    /// Each case's `labels` as they are stored.
    asked: Vec<u8>,
    /// If a player learns from the cases, the half that each is in, which it shares with its near copies.
    is_for_tuning: Vec<bool>,
}

impl CaseLabels {
    /// Describes the case of this seed, which has this place among those that count.
    pub fn traits(&self, goal: &Goal, seed: u64, place: usize) -> CaseTraits {
        let usual = goal.case(place, self.of(seed));
        let is_for_tuning = self.is_for_tuning.get(seed.saturating_sub(self.first_seed) as usize);
        CaseTraits {
            is_for_tuning: *is_for_tuning.unwrap_or(&usual.is_for_tuning),
            ..usual
        }
    }

    /// The option that scores for each question. It is empty for a seed that is no case.
    pub fn of(&self, seed: u64) -> &[u8] {
        self.labels.get(self.span(seed)).unwrap_or_default()
    }

    /// What [`Truths`](crate::Truths) needs to know of a case.
    pub fn asked(&self, seed: u64) -> &[u8] {
        self.asked.get(self.span(seed)).unwrap_or_default()
    }

    fn span(&self, seed: u64) -> Range<usize> {
        let start = seed.saturating_sub(self.first_seed) as usize * self.questions;
        start..start + self.questions
    }
}

impl RunFile {
    /// The setup, as the labels that the run has now make it.
    pub fn graded_setup(&self) -> Result<Setup> {
        let mut setup = self.setup.clone();
        if let TaskSource::Cases(set) = &mut setup.source {
            set.without_label = self.truths()?.without_label;
            if set.is_graded_by_agreement() {
                setup.metric.label = Some("Agreement".into());
                setup.figures = vec![Figure::new("agreement", "Agreement", Unit::Rate)];
            }
        }
        Ok(setup)
    }

    pub fn labels(&self, seeds: Range<u64>) -> Result<CaseLabels> {
        let Some(set) = self.setup.source.cases() else {
            return Ok(CaseLabels::default());
        };
        let mut labels = CaseLabels {
            first_seed: seeds.start,
            questions: set.questions.len(),
            ..CaseLabels::default()
        };
        let has_learner = self.setup.entrants.iter().any(Entrant::is_learned);
        let halves = Rng::stream(self.setup.first_seed, "halves");
        let truths = self.truths()?;
        self.select_cases(has_learner, seeds, |seed, case| {
            let key = || near_copy_key(&serde_json::from_str(&case.state).unwrap_or_default());
            labels
                .is_for_tuning
                .extend(has_learner.then(|| halves.branch(key()).below(2) == 0));
            labels
                .labels
                .extend(set.by_question(&case.labels, truths.scoring(seed, &case.labels).as_deref()));
            labels.asked.extend(case.labels);
        })?;
        Ok(labels)
    }

    /// Gives the rule these seeds, which must be finished.
    pub fn add_seeds_to(&self, rule: &mut StoppingRule, seeds: Range<u64>) -> Result<()> {
        let goal = self.setup.goal()?;
        let labels = self.labels(seeds.clone())?;
        let mut records = Vec::new();
        self.each_match_of(seeds, |record| records.push(record))?;
        for matches in records.chunk_by(|a, b| a.seed == b.seed) {
            if self.setup.source.cases().is_none() {
                rule.add_seed(&Vec::from_iter(matches.iter().map(MatchRecord::scores)));
                continue;
            }
            let labels = labels.of(matches[0].seed);
            rule.add_case(goal.case(0, labels), |player| {
                let seat = matches
                    .iter()
                    .map(|record| &record.seats[0])
                    .find(|seat| seat.player == player)?;
                Some(seat.stored_answer(&goal, labels)?.scored(self.setup.clock.deadline))
            });
        }
        Ok(())
    }
}

impl Setup {
    /// Whether this ask is not scored, since its answer stands in for a logged one.
    pub fn is_reference(&self, ask: AskKey) -> bool {
        ask.ask == REFERENCE_ASK && ask.match_id > 0 && self.source.cases().is_some()
    }
}

impl SeatRecord {
    /// Its one answer, in time or not, if that was usable.
    pub fn picks(&self) -> Option<&[u8]> {
        match &self.graded.as_ref()?.input {
            Input::Answer(picks) => Some(picks),
            _ => None,
        }
    }

    /// Its one decision, with no cost as yet, if that can be graded again.
    pub fn stored_answer(&self, goal: &Goal, labels: &[u8]) -> Option<StoredAnswer> {
        let graded = self.graded.as_ref()?;
        let picks = self.picks();
        let questions = CaseSet::asked(labels).map(|(question, _)| question);
        Some(StoredAnswer {
            merit: graded.in_time as f32,
            unanswered_merit: graded.if_late as f32,
            latency_us: self.slowest_latency().as_micros().try_into().unwrap_or(u32::MAX),
            cost_usd: 0.0,
            confidence: picks.map_or(0.0, |_| graded.confidence.unwrap_or(f64::NAN)),
            labels: goal.required_among(questions.zip(picks.into_iter().flatten().copied())),
            is_usable: picks.is_some(),
            has_timed_out: graded.input == Input::Failed(Failure::Timeout),
        })
    }
}
