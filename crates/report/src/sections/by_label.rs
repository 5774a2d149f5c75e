//! Each player's recall and precision for each label.

use std::collections::BTreeMap;

use shotclock_core::{CaseSet, Ratio};
use shotclock_wording::{message, percent, whole};

use crate::figures::standing::{LabelResult, Standing};
use crate::figures::summary::Summary;
use crate::tables::draft::{Column, Draft};

/// A player with more labels than this shows those that it misses most. JSON has them all.
const LABELS_SHOWN: usize = 6;

/// One player's answers in time, by question and option.
#[derive(Default)]
pub(super) struct LabelTally(BTreeMap<(usize, u8), Totals>);

#[derive(Default)]
struct Totals {
    cases: u64,
    false_alarms: u64,
    recall: Ratio,
    precision: Ratio,
}

impl LabelTally {
    pub fn add(&mut self, question: usize, label: u8, answer: Option<u8>, weight: f64) {
        let is_right = answer == Some(label);
        let share = Ratio::new(if is_right { weight } else { 0.0 }, weight);
        let as_label = self.0.entry((question, label)).or_default();
        as_label.cases += 1;
        as_label.recall += share;
        if let Some(answer) = answer {
            let as_answer = self.0.entry((question, answer)).or_default();
            as_answer.precision += share;
            as_answer.false_alarms += u64::from(!is_right);
        }
    }

    pub fn results(&self, set: &CaseSet) -> BTreeMap<String, LabelResult> {
        let result = |totals: &Totals| LabelResult {
            cases: totals.cases,
            recall: totals.recall.mean(),
            precision: totals.precision.mean(),
            false_alarms: totals.false_alarms,
        };
        self.0
            .iter()
            .map(|(&(question, value), totals)| (set.label_name(question, value), result(totals)))
            .collect()
    }
}

pub(super) fn table(summary: &Summary) -> Draft {
    type Row<'a> = (&'a Standing, &'a String, &'a LabelResult);
    let mut rows: Vec<Row> = Vec::new();
    let mut has_more = false;
    for model in summary.models() {
        let mut labels: Vec<_> = model.by_label.iter().flatten().collect();
        labels.sort_by(|(_, a), (_, b)| a.recall.unwrap_or(1.0).total_cmp(&b.recall.unwrap_or(1.0)));
        has_more |= labels.len() > LABELS_SHOWN;
        rows.extend(
            labels
                .into_iter()
                .take(LABELS_SHOWN)
                .map(|(label, result)| (model, label, result)),
        );
    }
    let columns = vec![
        Column::player(|(model, ..): &Row| &model.name),
        Column::words(message!("column-label"), |&(_, label, _): &Row| label.clone()),
        Column::figure(message!("column-cases"), |(.., result): &Row| whole(result.cases)),
        Column::optional(message!("column-recall"), percent, |(.., result): &Row| result.recall),
        Column::optional(message!("column-precision"), percent, |(.., result): &Row| {
            result.precision
        }),
    ];
    Draft::new(message!("table-by-label"), &rows, columns)
        .with_note(has_more.then(|| message!("note-by-label", count = LABELS_SHOWN)))
}
