//! The rule by which a hybrid chooses between its halves, whether it is played or worked out from stored answers.

use std::time::Duration;

use crate::decisions::clock::is_late;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HybridRule {
    /// The fast half answers. If its confidence is below this, the slow half is asked and answers instead.
    Cascade { below: f64 },
    /// Both are asked at once. The slow half's answer is used if it is usable and in time.
    Race,
}

impl HybridRule {
    /// How long after the ask the slow half is asked, if it is. A failure has no confidence.
    pub fn slow_start(self, fast_confidence: f64, fast_latency: Duration) -> Option<Duration> {
        match self {
            Self::Cascade { below } => (fast_confidence < below).then_some(fast_latency),
            Self::Race => Some(Duration::ZERO),
        }
    }

    /// Whether the slow half's reply, which came this long after the ask, replaces the fast half's.
    pub fn takes_slow(self, is_usable: bool, latency: Duration, deadline: Option<Duration>) -> bool {
        self != Self::Race || is_usable && !is_late(latency, deadline)
    }
}
