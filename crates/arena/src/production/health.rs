//! Knows when a provider is down, so that requests need not wait for it.

use std::time::{Duration, Instant};

/// It is down after this many failures in a row, with no success for this long.
const FAILURES: u32 = 5;
const SILENCE: Duration = Duration::from_secs(1);
/// While it is down, one call goes to it after each pause, which grows with the outage.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Health {
    failures: u32,
    last_success: Option<Instant>,
    pub last_latency: Duration,
    outage: Option<Outage>,
}

struct Outage {
    began: Instant,
    last_call: Instant,
}

impl Health {
    pub fn admits_a_call(&mut self, now: Instant) -> bool {
        let Some(outage) = &mut self.outage else { return true };
        let pause = ((now - outage.began) / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        let is_due = now - outage.last_call >= pause;
        if is_due {
            outage.last_call = now;
        }
        is_due
    }

    /// Returns whether this ends an outage.
    pub fn note_success(&mut self, now: Instant, last_latency: Duration) -> bool {
        std::mem::replace(
            self,
            Self {
                last_success: Some(now),
                last_latency,
                ..Self::default()
            },
        )
        .is_down()
    }

    /// Returns whether this begins an outage.
    pub fn note_failure(&mut self, now: Instant) -> bool {
        self.failures = self.failures.saturating_add(1);
        let begins = !self.is_down() && self.failures >= FAILURES && self.has_been_silent_for(SILENCE, now);
        if begins {
            self.outage = Some(Outage {
                began: now,
                last_call: now,
            });
        }
        begins
    }

    pub fn is_down(&self) -> bool {
        self.outage.is_some()
    }

    pub fn has_been_silent_for(&self, time: Duration, now: Instant) -> bool {
        self.last_success.is_none_or(|last| now - last >= time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_failures_is_no_outage_and_an_outage_is_probed() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut health = Health::default();
        health.note_success(start, Duration::ZERO);
        assert!((0..20).all(|_| !health.note_failure(at(100))));
        assert!(health.note_failure(at(1000)));
        let admitted = (1000..2000).step_by(10).filter(|&ms| health.admits_a_call(at(ms)));
        assert_eq!(Vec::from_iter(admitted), [1500]);
        assert!(health.note_success(at(2000), Duration::ZERO) && health.admits_a_call(at(2000)));
    }
}
