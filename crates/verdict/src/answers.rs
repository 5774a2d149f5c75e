//! Stored answers, which can be graded again against any deadline.

use std::collections::BTreeMap;
use std::time::Duration;

use shotclock_core::{HalfReply, HybridRule, is_late};

use crate::goal::{CaseTraits, Goal, Scored};

/// Everyone's answers to a run's cases or drill positions.
#[derive(Clone, Debug)]
pub struct Answers {
    pub players: Vec<PlayerAnswers>,
    /// In the run's order, which is random.
    pub cases: Vec<CaseTraits>,
    pub goal: Goal,
    /// Set if the merits are agreement with the player in use, since some cases have no label.
    pub agreement: Option<Agreement>,
}

/// Hashes that are equal for answers that count as the same.
#[derive(Clone, Debug, Default)]
pub struct Agreement {
    /// For each player, one for each case that it answered.
    pub answers: Vec<Vec<u64>>,
    /// One for each case that has a label, in the run's order.
    pub labels: Vec<Option<u64>>,
}

/// One player's answer to one case or drill position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredAnswer {
    /// What it earns if it is in time. Higher is better.
    pub merit: f32,
    /// What it earns if it is late.
    pub unanswered_merit: f32,
    pub latency_us: u32,
    pub cost_usd: f32,
    /// How sure the player was. It is NaN if the player did not say, and 0 for a failure.
    pub confidence: f64,
    /// Has a bit set for each requirement whose label it gives.
    pub labels: u16,
    /// Whether it was a legal answer, right or wrong.
    pub is_usable: bool,
    /// Whether the player's `timeout` cut it off.
    pub has_timed_out: bool,
}

/// A player with all its stored answers.
#[derive(Clone, Debug, Default)]
pub struct PlayerAnswers {
    pub name: String,
    /// How a hybrid's spec refers to it.
    pub name_as_half: String,
    /// Whether it is a single model, which can be picked or be half of a hybrid that is worked out.
    pub is_model: bool,
    /// For a hybrid of two models that was really played, its rule and the places of its halves.
    pub hybrid: Option<(HybridRule, [usize; 2])>,
    /// Whether it is there only to show what a score is worth.
    pub is_control: bool,
    /// Whether it runs on this machine.
    pub is_local: bool,
    pub is_cost_known: bool,
    /// One for each case, in order. A shorter list means that the player was cut short.
    pub answers: Vec<StoredAnswer>,
    /// By the place of its case, each first attempt that the provider failed. A hybrid's fast half gets no second.
    pub failed_attempts: BTreeMap<usize, StoredAnswer>,
}

impl StoredAnswer {
    pub fn latency(&self) -> Duration {
        Duration::from_micros(self.latency_us.into())
    }

    /// Whether the player's `timeout` cut it off while it could still have counted.
    pub fn is_cut_off_before(&self, deadline: Option<Duration>) -> bool {
        self.has_timed_out && deadline.is_none_or(|deadline| self.latency() < deadline)
    }

    pub fn scored(&self, deadline: Option<Duration>) -> Scored {
        self.scored_after(self.latency(), deadline)
    }

    /// Scores it as if it had been given this long after the ask.
    pub(crate) fn scored_after(&self, latency: Duration, deadline: Option<Duration>) -> Scored {
        let is_late = is_late(latency, deadline);
        let is_answered = self.is_usable && !is_late;
        Scored {
            merit: f64::from(if is_late { self.unanswered_merit } else { self.merit }),
            latency_us: latency.as_micros().try_into().unwrap_or(u32::MAX),
            is_answered,
            labels: if is_answered { self.labels } else { 0 },
        }
    }

    pub(crate) fn as_half(&self) -> HalfReply {
        HalfReply {
            latency: self.latency(),
            is_usable: self.is_usable,
            confidence: self.confidence,
        }
    }
}

impl PlayerAnswers {
    pub fn scored(&self, deadline: Option<Duration>) -> impl Iterator<Item = Scored> {
        self.answers.iter().map(move |answer| answer.scored(deadline))
    }

    /// What 1,000 of its answers cost in US dollars, if that is known.
    pub fn cost_per_1000_usd(&self) -> Option<f64> {
        let total_usd: f64 = self.answers.iter().map(|answer| f64::from(answer.cost_usd)).sum();
        (self.is_cost_known && !self.answers.is_empty()).then(|| 1000.0 * total_usd / self.answers.len() as f64)
    }

    pub(crate) fn has_confidence(&self) -> bool {
        self.answers.iter().all(|answer| !answer.confidence.is_nan())
    }
}
