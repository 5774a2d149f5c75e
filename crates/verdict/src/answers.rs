//! Stored answers, which can be graded again against any deadline.

use std::time::Duration;

use shotclock_core::is_late;

/// One player's answer to one case or drill position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredAnswer {
    /// What it earns if it is in time. Higher is better.
    pub merit: f32,
    /// What it earns if it is late.
    pub unanswered_merit: f32,
    /// How long it took, in microseconds.
    pub latency_us: u32,
    /// What it cost, in US dollars.
    pub cost_usd: f32,
    /// How sure the player was. It is NaN if the player did not say, and 0 for a failure.
    pub confidence: f64,
    /// Whether it was a legal answer, right or wrong.
    pub is_usable: bool,
    /// Whether the player's `timeout` cut it off.
    pub has_timed_out: bool,
}

impl StoredAnswer {
    /// Whether it took longer than the deadline.
    pub fn latency(&self) -> Duration {
        Duration::from_micros(self.latency_us.into())
    }

    /// Whether the player's `timeout` cut it off while it could still have counted.
    pub fn is_cut_off_before(&self, deadline: Option<Duration>) -> bool {
        self.has_timed_out && deadline.is_none_or(|deadline| self.latency() < deadline)
    }

    /// What it earns under this deadline.
    pub fn merit_at(&self, deadline: Option<Duration>) -> f64 {
        f64::from(if is_late(self.latency(), deadline) {
            self.unanswered_merit
        } else {
            self.merit
        })
    }
}

/// A player with all its stored answers.
#[derive(Clone, Debug)]
pub struct PlayerAnswers {
    pub name: String,
    /// It is false for a control, and for a hybrid that was really played.
    pub can_be_picked: bool,
    /// Whether it is there only to show what a score is worth.
    pub is_control: bool,
    /// Whether it runs on this machine.
    pub is_local: bool,
    /// Whether it may be the fast half of a cascade.
    pub can_lead_cascade: bool,
    pub is_cost_known: bool,
    /// One for each case, in the run's order, which is random. A shorter list means that the player was cut short.
    pub answers: Vec<StoredAnswer>,
}

impl PlayerAnswers {
    /// What each answer earns under this deadline.
    pub fn merits(&self, deadline: Option<Duration>) -> impl Iterator<Item = f64> {
        self.answers.iter().map(move |answer| answer.merit_at(deadline))
    }

    /// What 1,000 of its answers cost in US dollars, if that is known.
    pub fn cost_per_1000_usd(&self) -> Option<f64> {
        let total_usd = self.answers.iter().map(|answer| f64::from(answer.cost_usd)).sum();
        (self.is_cost_known && !self.answers.is_empty()).then(|| per_1000(total_usd, self.answers.len()))
    }
}

/// The cost of 1,000 decisions, from the total for this many.
pub(crate) fn per_1000(total_usd: f64, cases: usize) -> f64 {
    1000.0 * total_usd / cases as f64
}
