//! A single model or a hybrid that was weighed.

use serde::Serialize;
use shotclock_core::HybridRule;

use crate::answers::PlayerAnswers;
use crate::stats::Interval;

/// Costs are stored to about seven figures, so two that differ by less than this share are the same.
const COST_TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Candidate {
    /// A player's name, or a hybrid's spec as `run` takes it.
    pub player: String,
    /// Its mean merit. For a hybrid that was worked out, this and `late` cover only the held-out half of the cases,
    /// since the other half chose it. Only the pick's own interval is widened.
    pub score: Interval,
    /// How many cases `score` covers.
    pub cases: u64,
    /// Its mean merit over every case that it answered. A real run reproduces this.
    pub score_on_all_cases: f64,
    pub score_on_held_out_cases: Option<Interval>,
    /// The share of cases with no usable answer by the deadline.
    pub late: f64,
    pub latency_p95_ms: f64,
    /// What 1,000 decisions cost in US dollars, if that is known.
    pub cost_per_1000_usd: Option<f64>,
    /// For a hybrid that was worked out, the share of cases on which it uses its slow half's answer.
    pub slow_share: Option<f64>,
    pub hybrid: Option<Halves>,
    pub requirements: Vec<CheckedRequirement>,
}

/// What a hybrid is made of.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Halves {
    pub fast: String,
    pub slow: String,
    /// It is `None` for a race.
    pub below: Option<f64>,
    pub after_ms: Option<f64>,
}

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct CheckedRequirement {
    pub term: String,
    /// It is `None` if no case bears on it, as with the precision of a label that was never given.
    pub measured: Option<Interval>,
    pub is_met: bool,
    /// Whether its whole interval meets it too.
    pub is_shown: bool,
}

impl Candidate {
    pub fn meets_requirements(&self) -> bool {
        self.requirements.iter().all(|requirement| requirement.is_met)
    }

    /// Whether it is a hybrid that was never played.
    pub fn is_worked_out(&self) -> bool {
        self.slow_share.is_some()
    }

    pub(super) fn costs_less_than(&self, other: &Self) -> bool {
        self.cost_per_1000_usd
            .zip(other.cost_per_1000_usd)
            .is_some_and(|(own, other)| costs_less(own, other))
    }
}

impl Halves {
    pub(super) fn new(rule: HybridRule, [fast, slow]: [&PlayerAnswers; 2]) -> Self {
        Self {
            fast: fast.name.clone(),
            slow: slow.name.clone(),
            below: (!rule.is_race()).then_some(rule.below),
            after_ms: rule.after.map(|after| after.as_micros() as f64 / 1e3),
        }
    }
}

pub(super) fn costs_less(a: f64, b: f64) -> bool {
    a < b * (1.0 - COST_TOLERANCE)
}
