//! What a hybrid of two models would have done, worked out from their stored answers.

use std::time::Duration;

use shotclock_core::{Half, HybridRule};

use crate::answers::{PlayerAnswers, StoredAnswer};
use crate::goal::Scored;

#[derive(Clone, Copy)]
pub(super) struct Hybrid<'a> {
    pub fast: &'a PlayerAnswers,
    pub slow: &'a PlayerAnswers,
    pub rule: HybridRule,
}

/// What a hybrid does with one case.
pub struct Outcome {
    pub scored: Scored,
    pub cost_usd: f64,
    pub asks_slow: bool,
    pub uses_slow: bool,
}

impl<'a> Hybrid<'a> {
    /// The player as `run` takes it.
    pub fn spec(&self) -> String {
        let halves = format!("{}+{}", self.fast.name_as_half, self.slow.name_as_half);
        match self.rule {
            rule if rule.is_race() => format!("race:{halves}"),
            HybridRule { below, after: None } => format!("cascade:{halves},below={below}"),
            HybridRule {
                below,
                after: Some(after),
            } => format!("cascade:{halves},below={below},after={}ms", after.as_millis()),
        }
    }

    /// Both halves' answers to each case that they share.
    pub fn answers(self) -> impl Iterator<Item = [&'a StoredAnswer; 2]> {
        let shared = self.fast.answers.iter().zip(&self.slow.answers).enumerate();
        shared.map(|(place, (fast, slow))| [self.fast.failed_attempts.get(&place).unwrap_or(fast), slow])
    }

    pub fn cases(&self) -> usize {
        self.fast.answers.len().min(self.slow.answers.len())
    }

    pub fn known_cost(&self, usd: f64) -> Option<f64> {
        (self.fast.is_cost_known && self.slow.is_cost_known).then_some(usd)
    }
}

/// Follows the rule on one case.
pub fn work_out(rule: HybridRule, [fast, slow]: [&StoredAnswer; 2], deadline: Option<Duration>) -> Outcome {
    let asks_slow = rule.slow_start(fast.as_half(), deadline).is_some();
    let (half, latency) = rule.choose(fast.as_half(), slow.as_half(), deadline);
    let scored = [fast, slow][half as usize].scored_after(latency, deadline);
    Outcome {
        scored,
        cost_usd: f64::from(fast.cost_usd) + if asks_slow { slow.cost_usd.into() } else { 0.0 },
        asks_slow,
        uses_slow: half == Half::Slow && scored.is_answered,
    }
}
