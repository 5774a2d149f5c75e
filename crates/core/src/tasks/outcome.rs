//! A seat's result, and the statistics that go with it.

use std::borrow::Cow;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// One seat's result.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Higher is better.
    pub score: f64,
    /// Why the match ended, as a short `snake_case` name.
    pub ending: &'static str,
    /// There is one value for each of the game's [`figures`](crate::Rules::figures), in their order.
    pub figures: Vec<Ratio>,
}

/// A sum and the number of samples in it, so that matches can be pooled without averaging averages.
///
/// It is stored as `[sum, count]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Ratio {
    pub sum: f64,
    pub count: f64,
}

impl Ratio {
    pub const fn new(sum: f64, count: f64) -> Self {
        Self { sum, count }
    }

    pub fn of(sample: impl Into<f64>) -> Self {
        Self::new(sample.into(), 1.0)
    }

    /// Returns the mean, or `None` if there are no samples.
    pub fn mean(self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.count += other.count;
    }
}

impl From<[f64; 2]> for Ratio {
    fn from([sum, count]: [f64; 2]) -> Self {
        Self { sum, count }
    }
}

impl From<Ratio> for [f64; 2] {
    fn from(ratio: Ratio) -> Self {
        [ratio.sum, ratio.count]
    }
}

/// How one of a game's statistics is named and shown. A run stores its own copy, so that it outlives the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// JSON and CSV use this name.
    pub key: Cow<'static, str>,
    /// Tables use this heading.
    pub label: Cow<'static, str>,
    /// How the figure's [`Ratio`] becomes a number.
    pub unit: Unit,
}

impl Figure {
    /// Makes a figure for a game's rules.
    pub const fn new(key: &'static str, label: &'static str, unit: Unit) -> Self {
        Self {
            key: Cow::Borrowed(key),
            label: Cow::Borrowed(label),
            unit,
        }
    }
}

/// How a figure's [`Ratio`] is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// The mean lies between 0 and 1, and is shown as a percentage.
    Rate,
    Mean,
    /// The sum is shown.
    Total,
}

/// A way in which moves can be made in a player's place. A report warns of it when it made many of a model's moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caution {
    /// This name never changes, so a report can translate the warning by it.
    pub id: Cow<'static, str>,
    /// The [`Unit::Total`] figures with these keys add up to the number of such moves.
    pub figure_keys: Cow<'static, [Cow<'static, str>]>,
    /// These words name what made the moves, such as "its playbook".
    pub made_by: Cow<'static, str>,
}

#[cfg(test)]
mod tests {
    use super::Ratio;

    #[test]
    fn a_ratio_is_stored_as_a_pair() {
        assert_eq!(serde_json::to_string(&Ratio::new(3.0, 4.0)).unwrap(), "[3.0,4.0]");
        assert_eq!(serde_json::from_str::<Ratio>("[3,4]").unwrap(), Ratio::new(3.0, 4.0));
    }
}
