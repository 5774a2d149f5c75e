//! Measured values with their uncertainty.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// Every interval and verdict has this error rate.
pub const ALPHA: f64 = 0.05;

/// Above this many degrees of freedom, Student's t matches the normal distribution to three figures.
const LARGE_SAMPLE: f64 = 2000.0;

/// A measured value with its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
    /// The error rests on this many degrees of freedom.
    pub freedom: f64,
}

/// A value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Interval {
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// Returns the 95% interval.
    pub fn interval(&self) -> Interval {
        self.interval_at(ALPHA)
    }

    /// Returns the interval that misses the truth with a chance of `alpha`.
    pub fn interval_at(&self, alpha: f64) -> Interval {
        let margin = self.error * self.quantile(1.0 - alpha / 2.0);
        Interval {
            value: self.value,
            low: self.value - margin,
            high: self.value + margin,
        }
    }

    /// Corrects a value that moves in steps of this size for continuity, so that it is tested as if it were half a
    /// step smaller. Without that, equal players are told apart up to 5.4% of the time.
    pub fn in_whole_steps(self, step: f64) -> Self {
        let steps = (self.value / step).abs().max(1.0);
        Self {
            error: self.error * steps / (steps - 0.5),
            ..self
        }
    }

    /// Returns the chance of a value this far from zero, on either side, if the true value were zero.
    pub fn p_value(&self) -> f64 {
        if self.value == 0.0 {
            return 1.0;
        }
        let distance = (self.value / self.error).abs();
        2.0 * self
            .student()
            .map_or_else(|| Normal::standard().sf(distance), |t| t.sf(distance))
    }

    /// Returns the factor by which the sample must grow for a true gap of this size to be detected at `alpha`, four
    /// times in five.
    pub fn growth_to_detect(&self, alpha: f64) -> f64 {
        if self.value == 0.0 {
            return f64::INFINITY;
        }
        // A larger sample also knows its own error better, which matters most where it starts tiny.
        let needed = |factor: f64| {
            let grown = Self {
                freedom: self.freedom * factor,
                ..*self
            };
            ((grown.quantile(1.0 - alpha / 2.0) + grown.quantile(0.8)) * self.error / self.value).powi(2)
        };
        let at_least = needed(f64::INFINITY).max(1.0);
        let mut factors = std::iter::successors(Some(at_least), |factor| Some(factor * 1.1)).take(100);
        factors
            .find(|&factor| factor >= needed(factor))
            .unwrap_or(f64::INFINITY)
    }

    fn quantile(&self, p: f64) -> f64 {
        self.student()
            .map_or_else(|| Normal::standard().inverse_cdf(p), |t| t.inverse_cdf(p))
    }

    fn student(&self) -> Option<StudentsT> {
        StudentsT::new(0.0, 1.0, self.freedom)
            .ok()
            .filter(|_| self.freedom < LARGE_SAMPLE)
    }
}

impl Interval {
    /// Returns whether a value lies within the interval.
    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Converts the interval to another scale, through an increasing function.
    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self {
            value: f(self.value),
            low: f(self.low),
            high: f(self.high),
        }
    }
}

/// Returns which findings hold by Holm's method, so that the chance of any false one among them is at most [`ALPHA`].
pub fn holm(p_values: &[f64]) -> Vec<bool> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut holds = vec![false; order.len()];
    for (passed, &index) in order.iter().enumerate() {
        holds[index] = p_values[index] * (order.len() - passed) as f64 <= ALPHA;
        if !holds[index] {
            break;
        }
    }
    holds
}
