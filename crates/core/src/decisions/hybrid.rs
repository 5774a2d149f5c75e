//! The rule by which a hybrid chooses between its halves, whether it is played, served or worked out from stored answers.

use std::time::Duration;

use crate::decisions::clock::is_late;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HybridRule {
    /// The fast half is unsure if its confidence is under this.
    pub below: f64,
    /// The slow half is asked if the fast half has not answered by then.
    pub after: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Half {
    Fast,
    Slow,
}

/// What the rule needs to know of one half's reply.
#[derive(Clone, Copy, Debug)]
pub struct HalfReply {
    /// From when that half was asked.
    pub latency: Duration,
    pub is_usable: bool,
    pub confidence: f64,
}

impl HalfReply {
    /// Stands for a reply that has not come yet.
    pub const PENDING: Self = Self {
        latency: Duration::MAX,
        is_usable: false,
        confidence: 0.0,
    };
}

impl HybridRule {
    /// Both halves are asked at once, and the fast one is never sure.
    pub const RACE: Self = Self {
        below: f64::INFINITY,
        after: Some(Duration::ZERO),
    };

    pub fn is_race(self) -> bool {
        self.below > 1.0
    }

    pub fn needs_confidence(self) -> bool {
        self.below > 0.0 && !self.is_race()
    }

    /// How long after the ask the slow half is asked, if it is. Nobody is asked once the deadline has passed.
    pub fn slow_start(self, fast: HalfReply, deadline: Option<Duration>) -> Option<Duration> {
        let overdue = self.after.filter(|&after| fast.latency > after);
        let start = overdue.or((!self.is_sure(fast)).then_some(fast.latency));
        start.filter(|&start| !is_late(start, deadline))
    }

    /// Whose reply is used, and how long after the ask. That is `Duration::MAX` if it depends on a pending reply.
    pub fn choose(self, fast: HalfReply, slow: HalfReply, deadline: Option<Duration>) -> (Half, Duration) {
        let Some(start) = self.slow_start(fast, deadline) else {
            return (Half::Fast, fast.latency);
        };
        let slow_time = start.saturating_add(slow.latency);
        let fast_time = match self.is_sure(fast) {
            true => fast.latency,
            false => fast.latency.max(slow_time.min(deadline.unwrap_or(Duration::MAX))),
        };
        match (fast.is_usable, slow.is_usable) {
            (false, true) => (Half::Slow, slow_time),
            (true, true) if slow_time <= fast_time => (Half::Slow, slow_time),
            (true, _) => (Half::Fast, fast_time),
            (false, false) => (Half::Slow, slow_time.max(fast.latency)),
        }
    }

    fn is_sure(self, fast: HalfReply) -> bool {
        fast.is_usable && (self.below == 0.0 || fast.confidence >= self.below)
    }
}
