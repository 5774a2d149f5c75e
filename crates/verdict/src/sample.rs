//! One player's merits in a solo contest, summed up, and the gap between two players.

use crate::stats::{ALPHA, Estimate, Interval, Moments, proportion};
use shotclock_core::Metric;

/// What an interval needs to know about some merits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    moments: Moments,
    /// How far from zero the furthest merit is.
    reach: f64,
    has_partial_credit: bool,
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(merits: I) -> Self {
        let mut sample = Self::default();
        for merit in merits {
            sample.moments.add(merit);
            sample.reach = sample.reach.max(merit.abs());
            sample.has_partial_credit |= merit != 0.0 && merit != 1.0;
        }
        sample
    }
}

impl Sample {
    pub fn count(&self) -> u64 {
        self.moments.count()
    }

    /// The mean merit. Merits that are all zero show nothing of the scale, so they borrow `usual_reach`.
    pub fn interval(&self, metric: &Metric, usual_reach: f64) -> Option<Interval> {
        let mean = self.moments.mean(first_reach([self.reach, usual_reach]))?;
        Some(if self.is_right_or_wrong(metric) {
            proportion(mean.value, self.count(), ALPHA)
        } else {
            mean.interval().map(|merit| metric.clamp_merit(merit))
        })
    }

    /// Widens the `ordinary` interval of the best of this many rivals. The best was probably lucky, so the lower end
    /// must hold for all of them at once.
    pub fn interval_of_winner(
        &self,
        ordinary: Interval,
        metric: &Metric,
        usual_reach: f64,
        rivals: usize,
    ) -> Option<Interval> {
        let alpha = ALPHA / rivals as f64;
        let low = if self.is_right_or_wrong(metric) {
            proportion(ordinary.value, self.count(), alpha).low
        } else {
            metric.clamp_merit(
                self.moments
                    .cautious_low(first_reach([self.reach, usual_reach]), alpha)?,
            )
        };
        Some(Interval {
            low: low.min(ordinary.low),
            ..ordinary
        })
    }

    pub fn is_right_or_wrong(&self, metric: &Metric) -> bool {
        metric.higher_is_better && metric.lowest == Some(0.0) && metric.highest == Some(1.0) && !self.has_partial_credit
    }
}

/// How far from zero the furthest of these merits is.
pub(crate) fn reach(merits: impl Iterator<Item = f64>) -> f64 {
    merits.map(f64::abs).fold(0.0, f64::max)
}

/// The first of these reaches that is not zero, or else 1.
pub(crate) fn first_reach(reaches: [f64; 2]) -> f64 {
    reaches.into_iter().find(|&reach| reach > 0.0).unwrap_or(1.0)
}

/// How far the first merit of each pair is ahead of the second, or `None` if there are no pairs.
pub(crate) fn paired_gap(pairs: impl Iterator<Item = (f64, f64)>) -> Option<Estimate> {
    let mut gaps = Moments::default();
    let mut reach = 0.0_f64;
    for (a, b) in pairs {
        gaps.add(a - b);
        reach = reach.max(a.abs()).max(b.abs());
    }
    gaps.mean(reach)
}
