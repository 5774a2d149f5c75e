//! What a run file holds about an answer that can be graded again under another deadline.

use serde::{Deserialize, Serialize};
use shotclock_core::{Graded, Input, Metric, Ratio};

/// The one answer of a case or a drill's position, with its result on each side of a deadline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradedRecord {
    /// The answer as it was given, even if it was late.
    pub input: Input,
    /// Its merit if it counts as in time.
    pub in_time: f64,
    /// Its merit if it counts as late.
    pub if_late: f64,
    /// The task's figures in those two events, if they differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub figures: Option<[Vec<Ratio>; 2]>,
    /// How sure the player was, from 0 to 1, if it gave probabilities.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

impl GradedRecord {
    pub(crate) fn new(graded: &Graded, metric: &Metric) -> Self {
        let Graded { in_time, if_late, .. } = graded;
        Self {
            input: graded.input.clone(),
            in_time: metric.merit(in_time.score),
            if_late: metric.merit(if_late.score),
            figures: (in_time.figures != if_late.figures).then(|| [in_time.figures.clone(), if_late.figures.clone()]),
            confidence: None,
        }
    }
}
