//! A live match's schedule, and how well it was kept.

use std::thread;
use std::time::{Duration, Instant};

use shotclock_record::Timing;

/// A match in which a tick or an answer was held up for longer than this did not keep real time.
const TOLERANCE: Duration = Duration::from_millis(100);

/// Measures wall time, less the time for which the world has stood still.
pub(super) struct Timekeeper {
    started: Instant,
    /// When the present tick was due.
    pub due: Duration,
    stopped: Duration,
    simulator_lag: Duration,
    tick_lateness: Vec<Duration>,
    /// The longest that an answer landed after its latency had passed.
    answer_held_up: Duration,
    /// A person cannot play a match again as a model can, so a stall only pauses theirs.
    has_a_person: bool,
    /// False once the match has to be played again.
    pub has_kept_time: bool,
}

impl Timekeeper {
    pub fn start(has_a_person: bool) -> Self {
        Self {
            started: Instant::now(),
            due: Duration::ZERO,
            stopped: Duration::ZERO,
            simulator_lag: Duration::ZERO,
            tick_lateness: Vec::new(),
            answer_held_up: Duration::ZERO,
            has_a_person,
            has_kept_time: true,
        }
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.stopped)
    }

    /// Sleeps until the next tick is due.
    pub fn wait_until(&mut self, due: Duration) {
        self.due = due;
        thread::sleep(due.saturating_sub(self.now()));
        let lateness = self.now().saturating_sub(due);
        self.tick_lateness.push(lateness);
        if lateness > TOLERANCE && self.has_a_person {
            self.stand_still(lateness);
        }
        self.note_delay(lateness);
    }

    pub fn stand_still(&mut self, time: Duration) {
        self.stopped += time;
    }

    /// Stands still for whatever a simulator took beyond its tick, so that the ticks after it are not rushed.
    pub fn allow_for_simulator(&mut self, overrun: Duration) {
        self.stand_still(overrun);
        self.simulator_lag += overrun;
    }

    pub fn note_answer_held_up(&mut self, time: Duration) {
        self.answer_held_up = self.answer_held_up.max(time);
        self.note_delay(time);
    }

    fn note_delay(&mut self, delay: Duration) {
        self.has_kept_time &= delay <= TOLERANCE || self.has_a_person;
    }

    pub fn summary(mut self) -> Timing {
        let drift = self
            .tick_lateness
            .last()
            .map_or(0.0, |last| last.div_duration_f64(self.due));
        self.tick_lateness.sort();
        let millis = |time: Duration| time.as_micros() as f64 / 1e3;
        let percentile = |percent: usize| {
            let count = (self.tick_lateness.len() * percent).div_ceil(100);
            self.tick_lateness[..count].last().copied().map_or(0.0, millis)
        };
        Timing {
            take: 1,
            lateness_p99_ms: percentile(99),
            lateness_max_ms: percentile(100),
            drift,
            answer_held_up_ms: millis(self.answer_held_up),
            stopped_ms: millis(self.stopped),
            simulator_lag_ms: millis(self.simulator_lag),
        }
    }
}
