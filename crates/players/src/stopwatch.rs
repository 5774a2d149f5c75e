//! Measures a call by the time for which Shotclock was running.
//!
//! Ctrl-Z and a sleeping laptop stop the process without telling it. So a call that is waiting looks at the clock often,
//! and takes a long gap between two looks for a pause.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use tokio::time::Instant;

/// How often a waiting call looks at the clock.
const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// A longer gap between two looks is a pause, and not just a busy machine.
const SHORTEST_PAUSE: Duration = Duration::from_millis(300);

/// The stopwatch of one call. Something must be in [`sleep`](Self::sleep) for as long as the call is being timed.
pub(crate) struct Stopwatch {
    /// By both clocks, since on some systems only the calendar's moves while the machine sleeps.
    last_look: Mutex<(Instant, SystemTime)>,
    pauses: Mutex<Vec<Range<Instant>>>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            last_look: Mutex::new((Instant::now(), SystemTime::now())),
            pauses: Mutex::default(),
        }
    }

    /// The time since `start`, less any pauses.
    pub fn elapsed_since(&self, start: Instant) -> Duration {
        let (now, date) = (Instant::now(), SystemTime::now());
        let (last, last_date) = std::mem::replace(&mut *self.last_look.lock().unwrap(), (now, date));
        let mut pauses = self.pauses.lock().unwrap();
        if (now - last).max(date.duration_since(last_date).unwrap_or_default()) > SHORTEST_PAUSE {
            pauses.push(last..now);
        }
        // Subtracting a later instant gives zero.
        let paused = pauses.iter().map(|pause| pause.end - pause.start.max(start)).sum();
        (now - start).saturating_sub(paused)
    }

    /// Waits until Shotclock has run for `length` since `start`.
    pub async fn sleep(&self, start: Instant, length: Duration) {
        while let Some(remaining) = length.checked_sub(self.elapsed_since(start)) {
            tokio::time::sleep(remaining.min(LOOK_INTERVAL)).await;
        }
    }

    pub fn has_seen_a_pause(&self) -> bool {
        !self.pauses.lock().unwrap().is_empty()
    }
}
