//! The random times at which cases arrive in a run with a rate.

use std::time::{Duration, Instant};

use shotclock_core::Rng;

/// A match is begun this long before its case arrives, so that its request is on disk by then.
const LEAD: Duration = Duration::from_millis(200);

pub(crate) struct Pacer {
    rate: f64,
    /// The latest seed, and when it arrives.
    last: Option<(u64, Instant)>,
}

impl Pacer {
    pub fn new(rate: f64) -> Self {
        Self { rate, last: None }
    }

    /// Waits until it is time to begin this seed's matches, and returns when its case arrives.
    pub async fn arrival_of(&mut self, seed: u64) -> Instant {
        let arrival = match self.last {
            Some((last_seed, arrival)) if last_seed == seed => return arrival,
            Some((_, last)) => {
                let gap = -(1.0 - Rng::stream(seed, "arrival").unit()).ln() / self.rate;
                // If Shotclock has fallen behind, the later cases wait too. Catching up would be a burst of its own making.
                (last + Duration::from_secs_f64(gap)).max(Instant::now() + LEAD / 2)
            }
            None => Instant::now() + LEAD,
        };
        self.last = Some((seed, arrival));
        if arrival > Instant::now() + LEAD {
            tokio::time::sleep_until((arrival - LEAD).into()).await;
        }
        arrival
    }
}
