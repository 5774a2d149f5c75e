//! Whether the probabilities that a player states are borne out.

use serde::Serialize;

const BINS: usize = 10;

/// How well stated probabilities match what turned out to be true.
#[derive(Clone, Debug, Default)]
pub struct Calibration {
    /// One for each tenth of the range of probabilities.
    bins: [BinTotals; BINS],
    squared_error: f64,
    questions: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct BinTotals {
    forecasts: u64,
    stated: f64,
    came_true: u64,
}

/// One point of a reliability chart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Bin {
    /// The mean probability that was stated.
    pub stated: f64,
    /// This share of those forecasts came true.
    pub observed: f64,
    pub forecasts: u64,
}

impl Calibration {
    /// Adds one question: the chance given to each option, and whether that option was the right one.
    pub fn add(&mut self, options: impl IntoIterator<Item = (f64, bool)>) {
        self.questions += 1;
        for (chance, right) in options {
            self.squared_error += (chance - f64::from(u8::from(right))).powi(2);
            let bin = &mut self.bins[((chance * BINS as f64) as usize).min(BINS - 1)];
            bin.forecasts += 1;
            bin.stated += chance;
            bin.came_true += u64::from(right);
        }
    }

    /// Returns the Brier score, from 0 for certainty that is always right to 2 for certainty that is always wrong.
    pub fn brier(&self) -> Option<f64> {
        (self.questions > 0).then(|| self.squared_error / self.questions as f64)
    }

    /// Returns a point for each tenth of the range that has any forecasts.
    pub fn bins(&self) -> Vec<Bin> {
        let bin = |&BinTotals {
                       forecasts,
                       stated,
                       came_true,
                   }: &BinTotals| Bin {
            stated: stated / forecasts as f64,
            observed: came_true as f64 / forecasts as f64,
            forecasts,
        };
        self.bins
            .iter()
            .filter(|totals| totals.forecasts > 0)
            .map(bin)
            .collect()
    }
}
