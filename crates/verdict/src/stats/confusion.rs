//! Which answers were given to which labels.

use std::collections::BTreeMap;

/// A confusion matrix for one question. Only the cells that occur are kept, since there can be many options.
#[derive(Clone, Debug)]
pub struct Confusion {
    options: usize,
    counts: BTreeMap<(usize, Option<usize>), u64>,
}

/// How often one option came up.
#[derive(Clone, Copy, Default)]
struct OptionTotals {
    /// As both the label and the answer.
    pub right: u64,
    pub as_label: u64,
    pub as_answer: u64,
}

impl Confusion {
    /// Starts an empty matrix for a question with this many options.
    pub fn new(options: usize) -> Self {
        Self {
            options,
            counts: BTreeMap::new(),
        }
    }

    /// Adds one case. `answer` is `None` if there was no usable answer, which counts as wrong.
    ///
    /// # Panics
    ///
    /// If the label or the answer is not one of the options.
    pub fn add(&mut self, label: usize, answer: Option<usize>) {
        assert!(label.max(answer.unwrap_or(0)) < self.options, "no such option");
        *self.counts.entry((label, answer)).or_default() += 1;
    }

    /// Returns the mean F1 of the options that occur as a label or as an answer, or `None` if there are no cases.
    pub fn macro_f1(&self) -> Option<f64> {
        let mut totals = self.totals();
        totals.retain(|option| option.as_label + option.as_answer > 0);
        let f1 = |option: &OptionTotals| 2.0 * option.right as f64 / (option.as_label + option.as_answer) as f64;
        (!totals.is_empty()).then(|| totals.iter().map(f1).sum::<f64>() / totals.len() as f64)
    }

    /// Returns each label and answer that occurred together, and how many times, in order of label and then answer.
    pub fn counts(&self) -> impl Iterator<Item = (usize, Option<usize>, u64)> {
        self.counts
            .iter()
            .map(|(&(label, answer), &times)| (label, answer, times))
    }

    fn totals(&self) -> Vec<OptionTotals> {
        let mut totals = vec![OptionTotals::default(); self.options];
        for (label, answer, times) in self.counts() {
            totals[label].as_label += times;
            if let Some(answer) = answer {
                totals[answer].as_answer += times;
            }
            if answer == Some(label) {
                totals[label].right += times;
            }
        }
        totals
    }
}
