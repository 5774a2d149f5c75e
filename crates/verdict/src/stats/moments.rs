//! A mean and its error, from scores that are seen once and not kept.

use crate::stats::estimate::Estimate;

/// The totals from which a mean and its error follow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    count: u64,
    sum: f64,
    sum_of_squares: f64,
    sum_of_cubes: f64,
}

impl Moments {
    pub fn add(&mut self, score: f64) {
        self.count += 1;
        self.sum += score;
        self.sum_of_squares += score * score;
        self.sum_of_cubes += score * score * score;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Returns the mean, or `None` if there are no scores.
    ///
    /// A few seeds can all miss a rare disaster, and then look far steadier than they are. So the spread includes one
    /// imaginary seed, `reach / 3` from the mean, whose weight fades as real seeds are added.
    pub fn mean(&self, reach: f64) -> Option<Estimate> {
        let count = self.count as f64;
        let value = (self.count > 0).then(|| self.sum / count)?;
        let squares = (self.sum_of_squares - self.sum * value).max(0.0);
        Some(Estimate {
            value,
            error: (squares + (reach / 3.0).powi(2)).sqrt() / count,
            freedom: count,
        })
    }

    /// Returns the lower end of the mean's interval at `alpha`, moved down if the scores have a long tail of bad ones.
    ///
    /// A sample that misses that tail has both too high a mean and too small a spread. The allowance for this is the
    /// first term of the Cornish-Fisher expansion of Student's t.
    pub fn cautious_low(&self, reach: f64, alpha: f64) -> Option<f64> {
        let mean = self.mean(reach)?;
        let low = mean.interval_at(alpha).low;
        let cubes = self.sum_of_cubes - 3.0 * mean.value * self.sum_of_squares + 2.0 * mean.value.powi(2) * self.sum;
        let skew_of_mean = cubes / (mean.error * self.count as f64).powi(3);
        let quantile = (mean.value - low) / mean.error;
        Some(low + mean.error * skew_of_mean.min(0.0) * (2.0 * quantile * quantile + 1.0) / 6.0)
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(scores: I) -> Self {
        let mut moments = Self::default();
        scores.into_iter().for_each(|score| moments.add(score));
        moments
    }
}
