//! The share of trials that succeed.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::stats::estimate::Interval;

/// Returns Wilson's interval, with a correction for continuity, for a share of one or more trials. It misses the truth
/// with a chance of about `alpha` at most, even near 0 and 1, where a t interval is far too narrow.
pub fn proportion(share: f64, trials: f64, alpha: f64) -> Interval {
    let z = Normal::standard().inverse_cdf(1.0 - alpha / 2.0);
    let lower_end = |share: f64| {
        let share = share - 0.5 / trials;
        if share <= 0.0 {
            return 0.0;
        }
        let margin = z * (trials * share * (1.0 - share) + z * z / 4.0).sqrt();
        (trials * share + z * z / 2.0 - margin) / (trials + z * z)
    };
    Interval {
        value: share,
        low: lower_end(share),
        high: 1.0 - lower_end(1.0 - share),
    }
}
