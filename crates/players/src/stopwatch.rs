//! Measures a call by the time for which Shotclock was running.
//!
//! Ctrl-Z and a sleeping laptop stop the process without telling it. So a call that is waiting looks at the clock often,
//! and takes a long gap between two looks for a pause.

use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use tokio::time::Instant;

/// How often a waiting call looks at the clock.
const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// A longer gap between two looks is a pause, and not just a busy machine.
const SHORTEST_PAUSE: Duration = Duration::from_millis(300);

/// The stopwatch of one call. Something must be in [`sleep`](Self::sleep) for as long as the call is being timed.
pub(crate) struct Stopwatch(Mutex<State>);

struct State {
    last_look: Instant,
    /// On some systems, only the calendar clock moves while the machine sleeps.
    last_look_by_calendar: SystemTime,
    pauses: Vec<Pause>,
}

struct Pause {
    start: Instant,
    end: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        let state = State {
            last_look: Instant::now(),
            last_look_by_calendar: SystemTime::now(),
            pauses: Vec::new(),
        };
        Self(Mutex::new(state))
    }

    /// The time since `start`, less any pauses.
    pub fn elapsed_since(&self, start: Instant) -> Duration {
        let mut state = self.0.lock().unwrap();
        state.look();
        let paused = state
            .pauses
            .iter()
            .map(|pause| pause.end.saturating_duration_since(pause.start.max(start)))
            .sum();
        state.last_look.saturating_duration_since(start).saturating_sub(paused)
    }

    /// Waits until Shotclock has run for `length` since `start`.
    pub async fn sleep(&self, start: Instant, length: Duration) {
        loop {
            let remaining = length.saturating_sub(self.elapsed_since(start));
            if remaining.is_zero() {
                return;
            }
            tokio::time::sleep(remaining.min(LOOK_INTERVAL)).await;
        }
    }

    /// The total length of the pauses seen so far, or `None` if there were none.
    pub fn paused(&self) -> Option<Duration> {
        let state = self.0.lock().unwrap();
        state
            .pauses
            .iter()
            .map(|pause| pause.end - pause.start)
            .reduce(|total, length| total + length)
    }
}

impl State {
    fn look(&mut self) {
        let now = Instant::now();
        let calendar_now = SystemTime::now();
        let calendar_gap = calendar_now
            .duration_since(self.last_look_by_calendar)
            .unwrap_or_default();
        if (now - self.last_look).max(calendar_gap) > SHORTEST_PAUSE {
            self.pauses.push(Pause {
                start: self.last_look,
                end: now,
            });
        }
        self.last_look = now;
        self.last_look_by_calendar = calendar_now;
    }
}
