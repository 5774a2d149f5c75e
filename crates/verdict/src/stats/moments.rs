//! A weighted mean and its error, from scores that are seen once and not kept.

use super::estimate::Estimate;

/// The totals from which a mean and its error follow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    count: u64,
    heaviest: f64,
    /// The sums of `weight` and of `weight * score`.
    weighted: [f64; 2],
    /// The sums of `weight²` times each power of the score, from the 0th to the 3rd.
    powers: [f64; 4],
}

impl Moments {
    /// Adds a score that counts `weight` times in the mean, and once as evidence.
    pub fn add(&mut self, score: f64, weight: f64) {
        self.count += 1;
        self.heaviest = self.heaviest.max(weight);
        self.weighted[0] += weight;
        self.weighted[1] += weight * score;
        let mut term = weight * weight;
        for sum in &mut self.powers {
            *sum += term;
            term *= score;
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many scores of equal weight would be worth as much, by Kish's formula.
    pub fn effective_count(&self) -> f64 {
        self.weighted[0].powi(2) / self.powers[0]
    }

    /// The heaviest score's share of all the weight.
    pub fn step(&self) -> f64 {
        self.heaviest / self.weighted[0]
    }

    /// Returns the mean, or `None` if there are no scores.
    ///
    /// A few seeds can all miss a rare disaster, and then look far steadier than they are. So the spread includes one
    /// imaginary seed, `reach / 3` from the mean, whose weight fades as real seeds are added.
    pub fn mean(&self, reach: f64) -> Option<Estimate> {
        let value = (self.count > 0).then(|| self.weighted[1] / self.weighted[0])?;
        let squares = (self.powers[2] - 2.0 * value * self.powers[1] + value * value * self.powers[0]).max(0.0);
        Some(Estimate {
            value,
            error: (squares + (self.heaviest * reach / 3.0).powi(2)).sqrt() / self.weighted[0],
            freedom: self.effective_count(),
        })
    }

    /// Returns the lower end of the mean's interval at `alpha`, moved down if the scores have a long tail of bad ones.
    /// The scores must all weigh 1.
    ///
    /// A sample that misses that tail has both too high a mean and too small a spread. The allowance for this is the
    /// first term of the Cornish-Fisher expansion of Student's t.
    pub fn cautious_low(&self, reach: f64, alpha: f64) -> Option<f64> {
        let mean = self.mean(reach)?;
        let low = mean.interval_at(alpha).low;
        let cubes = self.powers[3] - 3.0 * mean.value * self.powers[2] + 2.0 * mean.value.powi(2) * self.powers[1];
        let skew_of_mean = cubes / (mean.error * self.count as f64).powi(3);
        let quantile = (mean.value - low) / mean.error;
        Some(low + mean.error * skew_of_mean.min(0.0) * (2.0 * quantile * quantile + 1.0) / 6.0)
    }
}
