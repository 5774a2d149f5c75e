//! Measures how late this machine wakes the threads that time calls. A busy machine adds that to every latency.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;

const INTERVAL: Duration = Duration::from_millis(10);
/// Timers are this coarse even on an idle machine.
const TIMER_GRAIN: Duration = Duration::from_millis(2);
/// A longer delay is a pause, such as Ctrl-Z, which no latency includes.
const SHORTEST_PAUSE: Duration = Duration::from_millis(300);
/// The mean is over about this many of the latest wakings.
const WAKINGS: u32 = 16;

pub(crate) struct Lag(Arc<Mutex<Duration>>);

impl Lag {
    /// Measures for as long as the threads last.
    pub fn watch(threads: &Runtime) -> Self {
        let lag = Self(Arc::default());
        let mean = lag.0.clone();
        threads.spawn(async move {
            loop {
                let start = Instant::now();
                tokio::time::sleep(INTERVAL).await;
                let delay = start.elapsed().saturating_sub(INTERVAL + TIMER_GRAIN);
                if delay < SHORTEST_PAUSE {
                    let mut mean = mean.lock().unwrap();
                    *mean = (*mean * (WAKINGS - 1) + delay) / WAKINGS;
                }
            }
        });
        lag
    }

    pub fn recent(&self) -> Duration {
        *self.0.lock().unwrap()
    }
}
