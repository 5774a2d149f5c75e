//! What a task's score measures.

use serde::{Deserialize, Serialize};

/// What a score measures, and which way is better.
///
/// Rankings and run files work with a score's *merit*, which is the score itself if higher is better and its negative
/// if not. So nothing but this type needs to know which way a task counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    /// What is measured, such as "Regret". It is `None` for a plain score, which its unit describes well enough.
    pub label: Option<String>,
    /// What a score counts, such as "goals".
    pub unit: String,
    pub higher_is_better: bool,
    /// The lowest score that is possible, if there is one.
    pub lowest: Option<f64>,
    /// The highest score that is possible, if there is one.
    pub highest: Option<f64>,
}

impl Metric {
    /// A plain score of any sign and size, of which more is better.
    pub fn unbounded(unit: &str) -> Self {
        Self {
            label: None,
            unit: unit.to_owned(),
            higher_is_better: true,
            lowest: None,
            highest: None,
        }
    }

    pub fn merit(&self, score: f64) -> f64 {
        // Subtracting from zero never gives -0.
        if self.higher_is_better { score } else { 0.0 - score }
    }

    pub fn score(&self, merit: f64) -> f64 {
        self.merit(merit)
    }

    /// The nearest merit that a score can have.
    pub fn clamp_merit(&self, merit: f64) -> f64 {
        let score = self.score(merit).max(self.lowest.unwrap_or(f64::NEG_INFINITY));
        self.merit(score.min(self.highest.unwrap_or(f64::INFINITY)))
    }

    /// The merit from which the scale of these is measured. A user's rewards can lie anywhere, so for them that is
    /// the lowest possible, or else the lowest seen. A cost is measured from zero.
    pub fn origin(&self, merits: impl Iterator<Item = f64>) -> f64 {
        let lowest = self.lowest.or_else(|| merits.reduce(f64::min));
        lowest.filter(|_| self.higher_is_better).unwrap_or(0.0)
    }

    /// How far apart two scores can be, if there are both bounds.
    pub fn range(&self) -> Option<f64> {
        Some(self.highest? - self.lowest?)
    }
}
