use serde::Serialize;

const BINS: usize = 10;

/// How well stated chances match what came true.
#[derive(Clone, Debug, Default)]
pub struct Calibration {
    /// For each tenth of the range: forecasts, their sum, and how many came true.
    bins: [(u64, f64, u64); BINS],
    squared_error: f64,
    questions: u64,
}

/// One point of a reliability chart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bin {
    pub stated: f64,
    pub observed: f64,
    pub forecasts: u64,
}

impl Calibration {
    /// Adds one question: the chance given to each option, and whether that option was the right one.
    pub fn add(&mut self, options: impl IntoIterator<Item = (f64, bool)>) {
        self.questions += 1;
        for (chance, right) in options {
            self.squared_error += (chance - f64::from(u8::from(right))).powi(2);
            let (forecasts, stated, came_true) = &mut self.bins[((chance * BINS as f64) as usize).min(BINS - 1)];
            (*forecasts, *stated, *came_true) = (*forecasts + 1, *stated + chance, *came_true + u64::from(right));
        }
    }

    /// From 0 for certainty that is always right, to 2 for certainty that is always wrong.
    pub fn brier(&self) -> Option<f64> {
        (self.questions > 0).then(|| self.squared_error / self.questions as f64)
    }

    pub fn bins(&self) -> Vec<Bin> {
        let bin = |&(forecasts, stated, came_true): &(u64, f64, u64)| Bin {
            stated: stated / forecasts as f64,
            observed: came_true as f64 / forecasts as f64,
            forecasts,
        };
        self.bins.iter().filter(|(forecasts, ..)| *forecasts > 0).map(bin).collect()
    }
}
