//! Percentiles of latency.

use std::collections::BTreeMap;

use serde::Serialize;

/// Latencies in milliseconds, which are `None` if nothing was timed. A percentile is the lowest measured value that has
/// that share of the samples at or below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ts_rs::TS)]
pub struct Latency {
    pub mean: Option<f64>,
    pub p50: Option<f64>,
    /// The 95th percentile.
    pub p95: Option<f64>,
    /// The 99th percentile.
    pub p99: Option<f64>,
    pub max: Option<f64>,
}

/// A time in milliseconds, to the microsecond.
pub(crate) fn in_millis(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

/// How many samples there are of each latency, in microseconds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    pub fn add(&mut self, micros: u64, samples: u64) {
        *self.0.entry(micros).or_default() += samples;
    }

    pub fn add_all(&mut self, latencies: &[(u64, u32)]) {
        latencies
            .iter()
            .for_each(|&(micros, samples)| self.add(micros, samples.into()));
    }

    pub fn count_within(&self, micros: u64) -> u64 {
        self.0.range(..=micros).map(|(_, samples)| samples).sum()
    }

    pub fn summary(&self) -> Latency {
        let count = self.count_within(u64::MAX);
        let percentile = |percent: u64| {
            let mut seen = 0;
            let reached = self.0.iter().find(|&(_, samples)| {
                seen += samples;
                seen * 100 >= count * percent
            });
            reached.map(|(&micros, _)| micros as f64 / 1e3)
        };
        let total: f64 = self
            .0
            .iter()
            .map(|(&micros, &samples)| micros as f64 * samples as f64)
            .sum();
        let mean = (count > 0).then(|| total / count as f64 / 1e3);
        Latency {
            mean,
            p50: percentile(50),
            p95: percentile(95),
            p99: percentile(99),
            max: percentile(100),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.summary(), Latency::default());
        (1..=100).for_each(|millis| histogram.add(millis * 1000, 1));
        let Latency {
            mean,
            p50,
            p95,
            p99,
            max,
        } = histogram.summary();
        assert_eq!([mean, p50, p95, p99, max], [50.5, 50.0, 95.0, 99.0, 100.0].map(Some));
        assert_eq!(histogram.count_within(40_000), 40);
    }
}
