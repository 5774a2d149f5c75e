//! One player's merits in a solo contest, summed up, and the gap between two players.

use shotclock_core::Metric;

use crate::stats::{ALPHA, Estimate, Interval, Moments, proportion};

/// What an interval needs to know about some merits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    moments: Moments,
    /// How far from zero the furthest merit is.
    reach: f64,
    has_partial_credit: bool,
}

/// Takes each merit with its weight.
impl FromIterator<(f64, f64)> for Sample {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(merits: I) -> Self {
        let mut sample = Self::default();
        merits.into_iter().for_each(|(merit, weight)| sample.add(merit, weight));
        sample
    }
}

impl Sample {
    pub fn add(&mut self, merit: f64, weight: f64) {
        self.moments.add(merit, weight);
        self.reach = self.reach.max(merit.abs());
        self.has_partial_credit |= merit != 0.0 && merit != 1.0;
    }

    pub fn count(&self) -> u64 {
        self.moments.count()
    }

    /// The mean of merits that are all 0 or 1.
    pub fn share(&self, alpha: f64) -> Option<Interval> {
        // If the heavy cases are also the hard ones, the spread is wider than their weights alone suggest.
        let Estimate { value, error, .. } = self.moments.mean(0.0)?;
        let value = value.clamp(0.0, 1.0);
        let by_spread = if value > 0.0 && value < 1.0 {
            value * (1.0 - value) / error.powi(2)
        } else {
            f64::INFINITY
        };
        Some(proportion(value, self.moments.effective_count().min(by_spread), alpha))
    }

    /// The mean merit. Merits that are all zero show nothing of the scale, so they borrow `usual_reach`.
    pub fn interval(&self, metric: &Metric, usual_reach: f64) -> Option<Interval> {
        if self.is_right_or_wrong(metric) {
            return self.share(ALPHA);
        }
        let mean = self.moments.mean(first_reach([self.reach, usual_reach]))?;
        Some(mean.interval().map(|merit| metric.clamp_merit(merit)))
    }

    /// The lower end for the best of this many rivals. The best was probably lucky, so it must hold for all at once.
    pub fn low_of_winner(&self, metric: &Metric, usual_reach: f64, rivals: usize) -> Option<f64> {
        let alpha = ALPHA / rivals as f64;
        Some(match self.is_right_or_wrong(metric) {
            true => self.share(alpha)?.low,
            false => metric.clamp_merit(
                self.moments
                    .cautious_low(first_reach([self.reach, usual_reach]), alpha)?,
            ),
        })
    }

    pub fn is_right_or_wrong(&self, metric: &Metric) -> bool {
        metric.higher_is_better && metric.lowest == Some(0.0) && metric.highest == Some(1.0) && !self.has_partial_credit
    }
}

/// How far one player is ahead of another on the same cases.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub estimate: Estimate,
    /// The most that one case could move it.
    step: f64,
}

impl Gap {
    /// Takes both merits and the weight of each case. It is `None` if there are no cases.
    pub fn of(cases: impl Iterator<Item = (f64, f64, f64)>) -> Option<Self> {
        let mut gaps = Moments::default();
        let mut reach = 0.0_f64;
        for (a, b, weight) in cases {
            gaps.add(a - b, weight);
            reach = reach.max(a.abs()).max(b.abs());
        }
        let reach = first_reach([reach, 1.0]);
        Some(Self {
            estimate: gaps.mean(reach)?,
            step: gaps.step() * reach,
        })
    }

    /// The estimate to test against zero.
    pub fn tested(&self) -> Estimate {
        self.estimate.in_whole_steps(self.step)
    }

    /// How far the first player is from losing `margin`, which is the estimate to test against zero.
    ///
    /// If it really lost that much, more cases would differ than are seen to, so the error includes those.
    pub fn room_within(&self, margin: f64) -> Estimate {
        let value = self.estimate.value + margin;
        let unseen_variance = value.clamp(0.0, margin) * self.step;
        Estimate {
            value,
            error: (self.estimate.error.powi(2) + unseen_variance).sqrt(),
            ..self.estimate
        }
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
